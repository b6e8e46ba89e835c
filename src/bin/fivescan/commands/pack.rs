use std::path::PathBuf;

use fivescan::Format;

use crate::{
    Status,
    console::Console,
    destination::{Destination, format_by_extension},
    failure::{Failure, Result},
    inputs::Inputs,
};

/// Make a record file, which every command reads fastest
#[derive(clap::Args)]
#[command(after_help = "Example:\n  fivescan pack tournaments/ more-games.sgf -o all.five")]
pub struct Args {
    #[command(flatten)]
    inputs: Inputs,
    /// The record file to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Add to the records that the file has; it stays as it is until the new one is whole
    #[arg(long)]
    append: bool,
    /// Write the file even if some input cannot be read
    #[arg(long)]
    skip_bad: bool,
}

impl Args {
    pub fn run(self, console: &Console) -> Result<Status> {
        let scan = self.inputs.scan(console)?;
        scan.check_output(&self.output)?;
        let has_extension = self.output.extension().is_some() || self.output.is_dir();
        let format = if has_extension { format_by_extension(&self.output)? } else { Format::Five };
        if format != Format::Five {
            let cause = format!("`pack` writes a record file, named .five; `convert` writes {format}");
            return Err(Failure::new(cause).in_file(&self.output));
        }
        let mut destination = if self.append {
            Destination::append(&self.output, console)?
        } else {
            Destination::open(format, Some(&self.output), console)?
        };
        scan.write(&mut destination.writer)?;
        destination.finish(self.skip_bad)?;
        Ok(Status::Done)
    }
}
