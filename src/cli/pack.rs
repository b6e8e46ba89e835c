use std::path::PathBuf;

use super::{Console, Status, args::Inputs};
use crate::{error::Result, scan::copy};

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
        self.inputs.protect_from(&self.output)?;
        let rule = self.inputs.rule;
        let records =
            self.inputs.scan(console)?.save(&self.output, self.skip_bad, &|batch| copy(batch, rule))?;
        console.wrote(records, &self.output);
        Ok(Status::Done)
    }
}
