use std::path::PathBuf;

use super::{Console, Status, args::Inputs, destination::Destination};
use crate::{
    error::Result,
    formats::Target,
    scan::{Grain, copy},
};

/// Make a record file, which every command reads fastest
#[derive(clap::Args)]
#[command(after_help = "Example:\n  fivescan pack tournaments/ more-games.sgf -o all.five")]
pub(super) struct Args {
    #[command(flatten)]
    inputs: Inputs,
    /// The record file to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Write the file even if some input cannot be read
    #[arg(long)]
    skip_bad: bool,
}

impl Args {
    pub fn run(self, console: &Console) -> Result<Status> {
        let (scan, path, rule) = (self.inputs.scan(console)?, Some(self.output.as_path()), self.inputs.rule);
        let mut destination =
            Destination::open(Target::Five, path, false, || self.inputs.sink(path), console)?;
        destination.put_chosen(&scan, Grain::Fine, |batch, chosen| {
            copy(batch, rule).map(|copy| chosen.extend(copy))
        })?;
        destination.finish(self.skip_bad).map(|()| Status::Done)
    }
}
