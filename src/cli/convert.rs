use std::{
    io::{Seek, Write},
    path::{Path, PathBuf},
};

use super::{
    Console, Status,
    args::{Inputs, by_extension},
    sink::Sink,
};
use crate::{
    Error, Size,
    error::{Result, bail},
    formats::{Losses, Target},
    record::{Batch, OwnedBatch, Text},
    scan::{Grain, copy, refuse_partial},
    search::Filter,
    store::{Output, Writer},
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

/// A batch, and its records in the target format.
struct Encoded {
    batch: OwnedBatch,
    bytes: Vec<u8>,
    /// For each record, its size and where it ends in `bytes`, or why it could not be written.
    ends: Vec<Result<(Size, usize)>>,
    losses: Losses,
}

impl Encoded {
    fn of(batch: OwnedBatch, target: Target) -> Result<Self> {
        let (mut bytes, mut ends, mut losses) = (Vec::new(), Vec::new(), Losses::default());
        if !matches!(target, Target::Five | Target::Parquet) {
            let records = batch.lend().records()?;
            for record in (0..records.len).map(|number| records.get(number)) {
                losses.add(target.losses(&record));
                let name = |error: Error| {
                    error.within(format_args!("record {}", record.index)).in_file(record.text(Text::Source))
                };
                ends.push(
                    target.write(&record, &mut bytes).map(|()| (record.size(), bytes.len())).map_err(name),
                );
            }
        }
        Ok(Self { batch, bytes, ends, losses })
    }
}

enum Place {
    Stream(Sink),
    RecordFile(Box<Writer<Sink>>),
    /// A file per record, gathered in a temporary folder that is renamed at the end.
    Folder(tempfile::TempDir),
}

/// Records on their way to a file of any format.
pub(super) struct Destination<'a> {
    target: Target,
    path: Option<&'a Path>,
    place: Place,
    console: &'a Console,
    records: u64,
    first_size: Option<Size>,
    losses: Losses,
}

impl<'a> Destination<'a> {
    /// `is_folder` matters only for `psq`, which holds one game a file.
    pub fn open(
        target: Target,
        path: Option<&'a Path>,
        is_folder: bool,
        sink: impl FnOnce() -> Result<Sink>,
        console: &'a Console,
    ) -> Result<Self> {
        let place = match (target, path.filter(|&path| path != Path::new("-"))) {
            (Target::Five | Target::Npy | Target::Parquet, None) => {
                bail!("{target} is not text, so give a file with -o")
            }
            (Target::Five, _) => Place::RecordFile(Writer::new(sink()?)?.into()),
            (Target::Psq, Some(path)) if is_folder => {
                if path.exists() && path.read_dir().map_or(true, |mut entries| entries.next().is_some()) {
                    return Err(Error::new("psq needs a new or empty folder, for a file per game")
                        .in_file(path.display()));
                }
                let parent = std::path::absolute(path)?.parent().map(Path::to_owned).unwrap_or_default();
                Place::Folder(tempfile::Builder::new().prefix(".fivescan").tempdir_in(parent)?)
            }
            _ => {
                let mut sink = sink()?;
                sink.put(target.header(0, Size::STANDARD), console)?;
                Place::Stream(sink)
            }
        };
        Ok(Self { target, path, place, console, records: 0, first_size: None, losses: Losses::default() })
    }

    pub fn put_batch(&mut self, batch: OwnedBatch) -> Result<()> {
        self.put(Encoded::of(batch, self.target)?)
    }

    fn put(&mut self, encoded: Encoded) -> Result<()> {
        if let Place::RecordFile(writer) = &mut self.place {
            self.records += encoded.batch.len as u64;
            return writer.push(&encoded.batch);
        }
        self.losses.add(encoded.losses);
        let mut start = 0;
        for end in encoded.ends {
            let Ok((size, end)) = end.inspect_err(|error| self.console.error(error)) else { continue };
            let first = *self.first_size.get_or_insert(size);
            match (self.target, &self.place) {
                (Target::Npy | Target::Moves, _) if size != first => bail!(
                    "{} holds boards of one size, but there are {first} and {size}; use jsonl",
                    self.target
                ),
                (_, Place::Folder(folder)) => std::fs::write(
                    folder.path().join(format!("{:08}.psq", self.records)),
                    &encoded.bytes[start..end],
                )?,
                (Target::Psq, _) if self.records > 0 => {
                    bail!("a psq file holds one game; for more, give a folder: --to psq -o games/")
                }
                _ => {}
            }
            (start, self.records) = (end, self.records + 1);
        }
        if let Place::Stream(sink) = &mut self.place {
            sink.put(&encoded.bytes, self.console)?;
        }
        Ok(())
    }

    pub fn finish(self) -> Result<()> {
        match self.place {
            Place::RecordFile(writer) => writer.finish()?.0.finish("", self.console)?,
            Place::Stream(Sink::File(mut output)) if self.target == Target::Npy => {
                output.rewind()?;
                output.write_all(
                    &self.target.header(self.records, self.first_size.unwrap_or(Size::STANDARD)),
                )?;
                Output::commit(output)?;
            }
            Place::Stream(sink) => sink.finish("", self.console)?,
            Place::Folder(folder) => self.path.map_or(Ok(()), |path| std::fs::rename(folder.path(), path))?,
        }
        let lost = self.losses.names();
        if !lost.is_empty() {
            self.console.note(&format!(
                "{} cannot hold, and so leaves out: {}",
                self.target,
                lost.join("; ")
            ));
        }
        self.path.inspect(|path| self.console.wrote(self.records, path));
        Ok(())
    }
}
