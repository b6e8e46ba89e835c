use std::{ops::ControlFlow, path::PathBuf};

use super::{Console, Status, args::Inputs};
use crate::{
    Error, Event,
    error::{Result, bail},
    record::{Batch, OwnedBatch},
    render::{diagram::Diagram, svg, terminal},
    scan::{Grain, copy},
};

/// Draw one record, with its move numbers
#[derive(clap::Args)]
#[command(after_help = "Examples:
  fivescan show game.psq
  fivescan show games.sgf --index 3 --ply 20 -o move20.svg")]
pub(super) struct Args {
    #[command(flatten)]
    inputs: Inputs,
    /// Which record of the input, from 0
    #[arg(long, default_value_t = 0, value_name = "N")]
    index: u64,
    /// Draw the board after this many moves [default: all]
    #[arg(long, value_name = "N")]
    ply: Option<usize>,
    /// Write to this file, as a picture if its name ends in .svg
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Args {
    pub fn run(self, console: &Console) -> Result<Status> {
        let sink = self.inputs.sink(self.output.as_deref())?;
        let scan = self.inputs.scan(console)?.on_event(|event| {
            if !matches!(event, Event::Note(_)) {
                console.event(&event);
            }
            ControlFlow::Continue(())
        });
        let (batch, number) = self.find(&scan)?;
        let judged = scan.judge.judge(&batch.lend())?;
        let row = judged.row(number);
        if scan.judge.has_assumed() {
            console.note(&crate::record::Judge::assumption());
        }
        let plies = row.plies().unwrap_or(0);
        if let Some(ply) = self.ply.filter(|&ply| ply > plies) {
            bail!("there is no move {ply}: this record has {}", terminal::counted(plies as u64, "move"));
        }
        let diagram = Diagram::of(&row, self.ply.unwrap_or(plies));
        if self
            .output
            .as_ref()
            .and_then(|path| path.extension())
            .is_some_and(|extension| extension.eq_ignore_ascii_case("svg"))
        {
            let title = format!("{}: {}", terminal::place(&row), row.story());
            return sink.finish(svg::document(&diagram, &title), console).map(|()| Status::Done);
        }
        let mut text = terminal::record(&row, &diagram, true, sink.has_colour());
        text.extend(row.findings().map(|finding| format!("{finding}: {}.\n", row.explain(finding))));
        sink.finish(text, console).map(|()| Status::Done)
    }

    /// The batch that holds the record, and its place there. Reading stops at it.
    fn find(&self, scan: &crate::Scan) -> Result<(OwnedBatch, usize)> {
        // In one text file, a record's index counts the unreadable ones before it too, as in `judge`.
        let is_one_file = matches!(&self.inputs.paths[..], [only] if only.is_file());
        let file = self.inputs.paths.first().filter(|_| is_one_file).map(|path| path.to_string_lossy());
        let (mut passed, mut found) = (0, None);
        let add = |part: &mut Vec<OwnedBatch>, batch: &Batch| copy(batch, None).map(|copy| part.extend(copy));
        let result = scan.fold(Grain::Fine, &add, &mut |part| {
            for batch in part {
                let records = batch.lend().records()?;
                let place = |number: usize| match records.get(number) {
                    record if file.as_deref() == Some(record.text(crate::record::Detail::Source)) => {
                        record.index
                    }
                    _ => passed + number as u64,
                };
                if let Some(number) = (0..batch.len).find(|&number| place(number) == self.index) {
                    found = Some((batch, number));
                    return Err(Error::invalid("found"));
                }
                passed += batch.len as u64;
            }
            Ok(())
        });
        found.map_or_else(
            || {
                result.and_then(|_| {
                    bail!(
                        "there is no record {}, counting from 0: the input has {}",
                        self.index,
                        terminal::counted(passed, "readable record")
                    )
                })
            },
            Ok,
        )
    }
}
