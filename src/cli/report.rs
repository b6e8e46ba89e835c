use std::{cell::RefCell, ops::ControlFlow, path::PathBuf};

use super::{Console, Status, args::Inputs};
use crate::{
    Event,
    error::Result,
    record::{Batch, Builder, OwnedBatch},
    render::report::{self, MOST_GAMES, MOST_OPENINGS},
    scan::{Grain, copy},
    search::Filter,
    stats::{Settings, Tally},
};

/// Write the statistics as one HTML page that needs no network
#[derive(clap::Args)]
#[command(after_help = "Example:\n  fivescan report tournament.zip --title 'Winter Cup' -o cup.html")]
pub(super) struct Args {
    /// The page to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// The page's title [default: the names of the inputs]
    #[arg(long)]
    title: Option<String>,
    /// How many first moves make an opening
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = clap::value_parser!(u8).range(1..=16))]
    opening_plies: u8,
    #[command(flatten)]
    inputs: Inputs,
    #[command(flatten)]
    filter: Filter,
}

#[derive(Default)]
struct Part {
    tally: Tally,
    /// The first records with findings.
    flawed: Builder,
    /// A record that may turn out to be the only one.
    lone: Option<OwnedBatch>,
}

impl Args {
    pub fn run(self, console: &Console) -> Result<Status> {
        const MOST_ERRORS: usize = 10;
        let errors = RefCell::new(Vec::new());
        let scan = self.inputs.scan(console)?.on_event(|event| {
            if let Event::Error(error) = event
                && errors.borrow().len() < MOST_ERRORS
            {
                errors.borrow_mut().push(error.to_string());
            }
            console.event(&event);
            ControlFlow::Continue(())
        });
        let sink = self.inputs.sink(Some(&self.output))?;
        let (judge, settings) = (
            &scan.judge,
            Settings { by: None, trust: self.filter.trust(), opening_plies: self.opening_plies.into() },
        );
        let add = |part: &mut Part, batch: &Batch| {
            self.filter.apply(judge, batch, |batch| {
                let mut tally = Tally::default();
                tally.add(judge, settings, batch)?;
                if tally.flawed() > 0 && part.flawed.len() < MOST_GAMES {
                    let judged = judge.judge(batch)?;
                    judged
                        .rows()
                        .filter(|row| !row.findings.is_empty())
                        .take(MOST_GAMES)
                        .for_each(|row| part.flawed.push(&row.raw));
                }
                part.lone = if batch.len == 1 { copy(batch, None)? } else { None };
                part.tally.merge(&tally);
                Ok(())
            })
        };
        let mut all = Part::default();
        let error_count = scan.fold(Grain::Coarse, &add, &mut |mut part| {
            all.tally.merge(&part.tally);
            all.lone = part.lone.or(all.lone.take());
            if let Some(flawed) = part.flawed.finish().filter(|_| all.flawed.len() < MOST_GAMES) {
                let records = flawed.lend().records()?;
                (0..records.len).for_each(|number| all.flawed.push(&records.get(number)));
            }
            Ok(())
        })?;
        all.tally.errors = error_count;

        let figures = all.tally.figures(settings, MOST_OPENINGS);
        let shown = if figures.overview.records == 1 { all.lone } else { all.flawed.finish() };
        let judged = shown.as_ref().map(|batch| judge.judge(&batch.lend())).transpose()?;
        let names = self.inputs.paths.iter().filter_map(|path| {
            Some(std::path::absolute(path).ok()?.file_name()?.to_string_lossy().into_owned())
        });
        let title = self
            .title
            .clone()
            .unwrap_or_else(|| names.filter(|name| name != "-").collect::<Vec<_>>().join(", "));
        let title = if title.is_empty() { "Five in a row" } else { &title };
        sink.finish(
            report::page(title, &figures, judged.iter().flat_map(|judged| judged.rows()), &errors.borrow())?,
            console,
        )?;
        console.note(&format!("wrote {}", self.output.display()));
        Ok(Status::Done)
    }
}
