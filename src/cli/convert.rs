use std::path::PathBuf;

use super::{
    Console, Status,
    args::{Inputs, by_extension},
    destination::Destination,
};
use crate::{
    error::{Result, bail},
    formats::Target,
    scan::{Grain, copy},
    search::Filter,
};

/// Write records in another format
#[derive(clap::Args)]
#[command(after_help = "Examples:
  fivescan convert tournament.zip -o games.sgf
  fivescan convert games.five --to psq -o games/")]
pub(super) struct Args {
    #[command(flatten)]
    inputs: Inputs,
    /// The format to write [default: as the extension of -o says]
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    to: Option<Target>,
    /// Write to this file, not to standard output; for many games as psq, a new or empty folder
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Write a record file even if some input cannot be read
    #[arg(long)]
    skip_bad: bool,
    #[command(flatten)]
    filter: Filter,
}

impl Args {
    pub fn run(self, console: &Console) -> Result<Status> {
        let path = self.output.as_deref();
        let Some(target) = self.to.or_else(|| by_extension(path)) else {
            bail!("say which format to write, with --to or with an extension such as -o games.sgf");
        };
        let scan = self.inputs.scan(console)?;
        let is_folder = by_extension::<Target>(path).is_none();
        let mut destination = Destination::open(target, path, is_folder, || self.inputs.sink(path), console)?;
        let judge = &scan.judge;
        destination.put_chosen(&scan, Grain::Fine, |batch, chosen| {
            self.filter.apply(judge, batch, |batch| copy(batch, judge.rule).map(|copy| chosen.extend(copy)))
        })?;
        destination.finish(self.skip_bad).map(|()| Status::Done)
    }
}
