use std::path::PathBuf;

use fivescan::Format;

use crate::{
    Status,
    args::{Proving, one_of},
    console::Console,
    destination::{CodePage, Destination},
    failure::{Result, fail},
    inputs::Inputs,
};

/// Write records in another format
#[derive(clap::Args)]
#[command(after_help = "Examples:
  fivescan convert tournament.zip -o games.sgf
  fivescan convert games.five --to psq -o games/
  fivescan convert selfplay/ --clean -o train.binpack.lz4
  fivescan convert games.five --player Ann --merge-tree -o games-of-ann.sgf
  fivescan convert study.sgf --to-encoding gbk -o study.lib")]
pub struct Args {
    #[command(flatten)]
    proving: Proving,
    #[command(flatten)]
    inputs: Inputs,
    /// The format to write [default: as the extension of -o says]
    #[arg(long, value_name = "FORMAT", ignore_case = true, value_parser = one_of(Format::WRITABLE, Format::name))]
    to: Option<Format>,
    /// Write to this file, not to standard output; a folder, such as games/, gets a file for each record
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    code_page: CodePage,
    /// Write the games as one SGF tree, in which they share their common moves
    #[arg(long)]
    merge_tree: bool,
    /// Write the file even if some input cannot be read
    #[arg(long)]
    skip_bad: bool,
}

impl Args {
    pub fn run(self, console: &Console) -> Result<Status> {
        let path = self.output.as_deref();
        let scan = self.proving.apply(self.inputs.scan(console)?);
        if let Some(path) = path {
            scan.check_output(path)?;
        }
        let named_format = match (path, self.to) {
            (Some(path), None) if !path.is_dir() => Format::for_output(path)?,
            _ => path.and_then(Format::from_extension),
        };
        let Some(format) = self.to.or(named_format).or(self.merge_tree.then_some(Format::Sgf)) else {
            fail!("say which format to write, with --to or with an extension such as -o games.sgf");
        };
        let mut destination =
            self.code_page.apply(Destination::open(format, path, console)?, &self.inputs)?;
        if self.merge_tree {
            destination.writer = destination.writer.merge_tree()?;
        }
        scan.write(&mut destination.writer)?;
        destination.finish(self.skip_bad)?;
        Ok(Status::Done)
    }
}
