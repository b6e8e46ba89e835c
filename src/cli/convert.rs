use std::path::PathBuf;

use super::{
    Console, Status,
    args::{Inputs, by_extension},
    destination::{Destination, Encoded},
};
use crate::{
    error::{Result, bail},
    formats::Target,
    record::Batch,
    scan::{Grain, copy, refuse_partial},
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
        let add = |part: &mut Vec<Encoded>, batch: &Batch| {
            self.filter.apply(judge, batch, |batch| {
                part.extend(copy(batch, judge.rule)?.map(|batch| Encoded::of(batch, target)).transpose()?);
                Ok(())
            })
        };
        let errors = scan.fold(Grain::Fine, &add, &mut |part| {
            part.into_iter().try_for_each(|encoded| destination.put(encoded))
        })?;
        // Nor should an input that gave nothing but errors cost the user an existing file.
        if let Some(path) = path.filter(|_| target == Target::Five || destination.records == 0) {
            refuse_partial(path, errors, self.skip_bad)?;
        }
        destination.finish().map(|()| Status::Done)
    }
}
