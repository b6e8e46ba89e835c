use std::{
    fs::File,
    io::Read,
    path::{Path, PathBuf},
};

use super::{
    Console, Status,
    args::{Inputs, by_extension},
};
use crate::{
    Error,
    error::Result,
    formats, render,
    search::Filter,
    stats::{Key, Settings, Tally},
};

/// Count results, lengths, openings and heat maps, and rate the players
#[derive(clap::Args)]
#[command(after_help = "Examples:
  fivescan stats tournament/
  fivescan stats games.five --by year --player 'Ann Lee' --format json")]
pub(super) struct Args {
    /// What to print [default: as the extension of -o says, else text]
    #[arg(long)]
    format: Option<Style>,
    /// Also give the results of each group
    #[arg(long, value_name = "KEY")]
    by: Option<Key>,
    /// How many first moves make an opening
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = clap::value_parser!(u8).range(1..=16))]
    opening_plies: u8,
    /// How many of the commonest openings to list
    #[arg(long, value_name = "N", default_value_t = Tally::TOP)]
    top: usize,
    /// Print the raw counts, for a later --merge
    #[arg(long, conflicts_with = "format")]
    partial: bool,
    /// Take the inputs as outputs of --partial, and add them up
    #[arg(long, conflicts_with_all = ["by", "opening_plies", "Filter", "rule", "size", "from", "shard"])]
    merge: bool,
    /// Write to this file, not to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    inputs: Inputs,
    #[command(flatten)]
    filter: Filter,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Style {
    Text,
    Json,
    Csv,
}

impl Args {
    pub fn run(self, console: &Console) -> Result<Status> {
        let scan = self.inputs.scan(console)?;
        let sink = self.inputs.sink(self.output.as_deref())?;
        let settings =
            Settings { by: self.by, trust: self.filter.trust(), opening_plies: self.opening_plies.into() };
        let (tally, settings) =
            if self.merge { self.merged(console)? } else { (scan.tally(settings, &self.filter)?, settings) };
        if self.partial {
            return sink.finish(tally.to_partial(settings) + "\n", console).map(|()| Status::Done);
        }
        let figures = tally.figures(settings, self.top);
        match self.format.or_else(|| by_extension(self.output.as_deref())).unwrap_or(Style::Text) {
            Style::Text => sink.finish(render::stats::text(&figures), console)?,
            Style::Json => sink.finish_json(&figures, console)?,
            Style::Csv => sink.finish(render::stats::csv(&figures), console)?,
        }
        Ok(Status::Done)
    }

    fn merged(&self, console: &Console) -> Result<(Tally, Settings)> {
        let (mut tally, mut settings) = (Tally::default(), None);
        for path in self.inputs.paths() {
            let mut merge =
                |stream: &mut dyn Read| tally.merge_partials(&mut settings, formats::decoded(stream));
            let merged = if path == Path::new("-") {
                merge(&mut std::io::stdin())
            } else {
                File::open(path).map_err(Error::from).and_then(|mut file| merge(&mut file))
            };
            merged.map_err(|error| error.in_file(path.display()))?;
        }
        if tally.errors > 0 {
            console.error(&Error::invalid(format!(
                "the parts had {} when they were made",
                render::terminal::counted(tally.errors, "error")
            )));
        }
        Ok((tally, settings.unwrap_or_default()))
    }
}
