//! Writing records in any format, for every command that saves some.

use std::{
    io::{Seek, Write},
    path::Path,
};

use super::{Console, sink::Sink};
use crate::{
    Error, Kernel, Scan, Size,
    error::{Result, bail},
    formats::{
        Losses, Target,
        parquet::{self, ParquetWriter, Table},
    },
    record::{Batch, Detail, Judge, OwnedBatch},
    scan::Grain,
    store::{OutputFolder, Writer},
};

/// A batch, and its records in the target format.
struct Encoded {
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
    fn of(batch: OwnedBatch, target: Target) -> Result<Self> {
        let (mut bytes, mut ends, mut losses) = (Vec::new(), Vec::new(), Losses::default());
        if !matches!(target, Target::Five | Target::Parquet) {
            let records = batch.lend().records()?;
            for record in (0..records.len).map(|number| records.get(number)) {
                losses.add(target.losses(&record));
                let name = |error: Error| {
                    error.within(format_args!("record {}", record.index)).in_file(record.text(Detail::Source))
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
    /// A file per record.
    Folder(OutputFolder),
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
                    return Err(Error::invalid("psq needs a new or empty folder, for a file per game")
                        .in_file(path.display()));
                }
                Place::Folder(OutputFolder::create(path)?)
            }
            _ => {
                let mut sink = sink()?;
                // Its header is written again at the end, with the number of boards.
                if target == Target::Npy && !matches!(&sink, Sink::File(output) if output.is_replacement()) {
                    bail!("npy cannot be written to a pipe; give a file with -o");
                }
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

    /// Adds the batches that `choose` makes of each batch of a scan.
    pub fn put_chosen(
        &mut self,
        scan: &Scan,
        grain: Grain,
        choose: impl Fn(&Batch, &mut Vec<OwnedBatch>) -> Result<()> + Sync,
    ) -> Result<()> {
        let target = self.target;
        let add = |part: &mut Vec<Encoded>, batch: &Batch| {
            let mut chosen = Vec::new();
            choose(batch, &mut chosen)?;
            chosen
                .into_iter()
                .try_for_each(|batch| Encoded::of(batch, target).map(|encoded| part.push(encoded)))
        };
        scan.fold(grain, &add, &mut |part| part.into_iter().try_for_each(|encoded| self.put_encoded(encoded)))
            .map(drop)
    }

    pub fn put(&mut self, batch: OwnedBatch) -> Result<()> {
        self.put_encoded(Encoded::of(batch, self.target)?)
    }

    fn put_encoded(&mut self, encoded: Encoded) -> Result<()> {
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
                (_, Place::Folder(folder)) => {
                    folder.write(&format!("{:08}.psq", self.records), &encoded.bytes[start..end])?
                }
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

    /// Puts the file in place. A record file of what could be read would pass for the whole, so that takes
    /// `skip_bad`.
    pub fn finish(self, skip_bad: bool) -> Result<()> {
        if let Some(path) = self.path.filter(|_| self.console.errors() > 0) {
            let refuse = |cause| Err(Error::invalid(cause).in_file(path.display()));
            if self.records == 0 {
                return refuse("not written, as there were errors and no records for it");
            }
            if self.target == Target::Five && !skip_bad {
                return refuse("not written, as some input could not be read; --skip-bad writes the rest");
            }
        }
        match self.place {
            Place::RecordFile(writer) => writer.finish()?.0.finish("", self.console)?,
            Place::Parquet(writer) => writer.finish()?.finish("", self.console)?,
            Place::Stream(Sink::File(mut output)) if self.target == Target::Npy => {
                output.rewind()?;
                output.write_all(
                    &self.target.header(self.records, self.first_size.unwrap_or(Size::STANDARD)),
                )?;
                output.commit()?;
            }
            Place::Stream(sink) => sink.finish("", self.console)?,
            Place::Folder(folder) => folder.commit()?,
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
