use std::path::PathBuf;

use fivescan::Format;

use crate::{Status, args::Inputs, console::Console, destination::Destination, failure::Result};

/// Make a record file, which every command reads fastest
#[derive(clap::Args)]
#[command(after_help = "Example:\n  fivescan pack tournaments/ more-games.sgf -o all.five")]
pub struct Args {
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
        let scan = self.inputs.scan(console)?;
        scan.check_output(&self.output)?;
        let mut destination = Destination::open(Format::Five, Some(&self.output), console)?;
        scan.write(&mut destination.writer)?;
        destination.finish(self.skip_bad)?;
        Ok(Status::Done)
    }
}
