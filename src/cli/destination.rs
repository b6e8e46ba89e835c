//! Writing records in any format, for every command that saves some.

use std::{
    io::{Seek, Write},
    path::Path,
};

use super::{Console, sink::Sink};
use crate::{
    Error, Kernel, Size,
    error::{Result, bail},
    formats::{
        Losses, Target,
        parquet::{self, ParquetWriter, Table},
    },
    record::{Judge, OwnedBatch, Text},
    store::{Output, Writer},
};

/// A batch, and its records in the target format.
pub(super) struct Encoded {
    batch: OwnedBatch,
    bytes: Vec<u8>,
    /// For each record, its size and where it ends in `bytes`, or why it could not be written.
    ends: Vec<Result<(Size, usize)>>,
    losses: Losses,
    table: Option<Table>,
    /// Whether the table's verdicts needed a rule that no one named.
    has_assumed: bool,
}

impl Encoded {
    pub fn of(batch: OwnedBatch, target: Target) -> Result<Self> {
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
        let judge = Judge::new(None, Kernel::best());
        let as_table = || parquet::table(&judge.judge(&batch.lend())?.rows().collect::<Vec<_>>(), true);
        let table = (target == Target::Parquet).then(as_table).transpose()?;
        Ok(Self { has_assumed: judge.has_assumed(), batch, bytes, ends, losses, table })
    }
}

enum Place {
    Stream(Sink),
    RecordFile(Box<Writer<Sink>>),
    Parquet(Box<ParquetWriter<Sink>>),
    /// A file per record, gathered in a temporary folder that is renamed at the end.
    Folder(tempfile::TempDir),
}

/// Records on their way to a file of any format.
pub(super) struct Destination<'a> {
    target: Target,
    path: Option<&'a Path>,
    place: Place,
    console: &'a Console,
    pub records: u64,
    first_size: Option<Size>,
    has_assumed: bool,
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
            (Target::Parquet, _) => Place::Parquet(ParquetWriter::new(sink()?, true)?.into()),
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
        Ok(Self {
            target,
            path,
            place,
            console,
            records: 0,
            first_size: None,
            has_assumed: false,
            losses: Losses::default(),
        })
    }

    pub fn put_batch(&mut self, batch: OwnedBatch) -> Result<()> {
        self.put(Encoded::of(batch, self.target)?)
    }

    pub fn put(&mut self, encoded: Encoded) -> Result<()> {
        if let Place::RecordFile(writer) = &mut self.place {
            self.records += encoded.batch.len as u64;
            return writer.push(&encoded.batch);
        }
        if let (Place::Parquet(writer), Some(table)) = (&mut self.place, &encoded.table) {
            self.records += encoded.batch.len as u64;
            self.has_assumed |= encoded.has_assumed;
            return writer.push(table);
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
            Place::Parquet(writer) => writer.finish()?.finish("", self.console)?,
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
        if self.has_assumed {
            self.console.note(&Judge::assumption());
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
