//! Records on their way to a file of any format.

use std::{
    fs::File,
    io::{BufWriter, Seek, Write},
    path::{Path, PathBuf},
};

use super::{
    portion::{Portion, Sequence},
    target::Target,
};
use crate::{
    board::Size,
    error::{Error, ErrorKind, Hint, Result, bail},
    files::{Output, OutputFolder, without_folders},
    formats::{
        self, Compression, Exercise, Format, Library, Loss, Losses, MergedTree, npz,
        parquet::{ParquetWriter, Table},
    },
    record::Record,
    store::{RecordFile, RecordFileWriter},
};

/// Writes records in any format of [`Format::WRITABLE`].
///
/// Give it records one by one with [`Self::write`], or all of a scan with [`Scan::write`](crate::Scan::write),
/// which encodes them on every core. Then call [`Self::finish`]: a file appears only then, and whole.
///
/// ```
/// use fivescan::{Colour, Format, Game, Record, Rule, Size, Writer};
///
/// let game = Game::parse("h8 i9", Size::STANDARD, Rule::Renju)?;
/// let mut sgf = Vec::new();
/// let mut writer = Writer::new(&mut sgf, Format::Sgf)?;
/// writer.write(&Record::new(&game).with_player(Colour::Black, "Ann"))?;
/// writer.finish()?;
/// assert!(String::from_utf8_lossy(&sgf).contains("PB[Ann]"));
/// # Ok::<(), fivescan::Error>(())
/// ```
pub struct Writer<'a> {
    format: Format,
    container: Container<'a>,
    records: u64,
    samples: u64,
    errors: u64,
    /// Whether the output must have every record that was meant for it.
    must_be_whole: bool,
    hides_folders: bool,
    path: Option<PathBuf>,
    /// The size of the first record's board.
    first_size: Option<Size>,
    losses: Losses,
    /// What keeps others from appending to the same file meanwhile.
    lock: Option<File>,
}

enum Container<'a> {
    RecordFile(Box<RecordFileWriter<Target<'a>>>),
    Parquet(Box<ParquetWriter<Target<'a>>>),
    /// One record after another.
    Sequence(Target<'a>),
    /// The same, with commas between them and brackets around.
    JsonArray(Target<'a>),
    /// An array's header holds its length, and a stream cannot go back to it, so the array waits in memory.
    WaitingArray {
        target: Target<'a>,
        boards: Vec<u8>,
    },
    Samples {
        target: Target<'a>,
        arrays: Box<npz::Arrays>,
    },
    Tree {
        target: Target<'a>,
        tree: MergedTree,
    },
    Library {
        target: Target<'a>,
        library: Box<Library>,
    },
    /// A file for each record.
    Folder(OutputFolder),
}

/// What a [`Writer`] has written.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Written {
    /// How many records.
    pub records: u64,
    /// How many training samples they made, in a format that holds a sample for each move.
    pub samples: Option<u64>,
    /// What they had and the format has no place for.
    pub losses: Vec<Loss>,
}

impl<'a> Writer<'a> {
    /// A writer of the file at `path`. An older file there stays as it is until [`Self::finish`]. If the name
    /// ends in `.gz`, `.zst` or `.lz4`, the file is compressed.
    ///
    /// # Errors
    /// If the format cannot be written, or nothing can be written there.
    pub fn create(path: impl AsRef<Path>, format: Format) -> Result<Self> {
        check_writable(format)?;
        let path = path.as_ref();
        // A record file is taken for the whole of its input, so not even a new one is written in part.
        let must_be_whole = path.is_file() || format == Format::Five;
        Ok(Self { must_be_whole, path: Some(path.into()), ..Self::of_file(path, format)? })
    }

    fn of_file(path: &Path, format: Format) -> Result<Self> {
        let output = Output::create(path)?;
        if let Some(compression) = Compression::named_by(output.path()) {
            return Self::of_target(Target::Compressed(compression.encoder(output)?.into()), format);
        }
        if format == Format::Npy && !output.is_regular_file() {
            return Err(
                Error::new(ErrorKind::Refused, "npy cannot be written to a pipe").with_hint(Hint::File)
            );
        }
        Self::of_target(Target::File(output), format)
    }

    /// A writer to a stream, which it buffers. For `npy` it holds all the boards in memory until the end.
    ///
    /// # Errors
    /// If the format cannot be written, or the stream fails.
    pub fn new(stream: impl Write + Send + 'a, format: Format) -> Result<Self> {
        check_writable(format)?;
        Self::of_target(Target::Stream(BufWriter::new(Box::new(stream))), format)
    }

    /// A writer of a file for each record, into a folder that is new or empty. The files are named `00000000.sgf`
    /// and so on. The input of an [`Exercise`] is named `00000000.in`, and has its answer beside it as `.out`.
    ///
    /// # Errors
    /// Unless the format is `psq`, `sgf`, `grid` or an exercise; if something else is at `path`; or if nothing can be
    /// written there.
    pub fn create_folder(path: impl AsRef<Path>, format: Format) -> Result<Self> {
        let path = path.as_ref();
        let refuse = |cause: String| Err(Error::new(ErrorKind::Refused, cause).in_file(path.display()));
        if !matches!(format, Format::Psq | Format::Sgf | Format::Grid | Format::Baekjoon | Format::Xo) {
            return refuse(format!("this names a folder, but {format} is written as one file"));
        }
        let is_empty_folder = path.read_dir().is_ok_and(|mut entries| entries.next().is_none());
        if path.exists() && !is_empty_folder {
            return refuse(format!("{format} needs a new or empty folder, for a file per game"));
        }
        let container = Container::Folder(OutputFolder::create(path)?);
        Ok(Self { path: Some(path.into()), ..Self::of_container(container, format) })
    }

    /// A writer of a record file that starts with the records at `path`, if there are any. That file stays as it is
    /// until [`Self::finish`]. Another such writer in the same folder waits for this one.
    ///
    /// # Errors
    /// If what is there is no record file or is damaged, or nothing can be written there.
    pub fn append(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let output = Output::create(path)?;
        let lock = output.lock_folder()?;
        let mut file = RecordFileWriter::new(Target::File(output))?;
        if path.exists() {
            file.copy(&RecordFile::open(path)?)?;
        }
        let writer = Self::of_container(Container::RecordFile(Box::new(file)), Format::Five);
        Ok(Self { must_be_whole: true, path: Some(path.into()), lock, ..writer })
    }

    /// If `is_allowed`, [`Self::finish`] writes the file even though some records could not be read or written.
    #[must_use]
    pub fn skip_bad(self, is_allowed: bool) -> Self {
        Self { must_be_whole: self.must_be_whole && !is_allowed, ..self }
    }

    /// Writes each record's source [`without_folders`], for a file that others will get.
    #[must_use]
    pub fn without_folders(self) -> Self {
        Self { hides_folders: true, ..self }
    }

    /// What it makes of each record before that is encoded.
    pub(crate) fn preparation(&self) -> for<'r> fn(Record<'r>) -> Record<'r> {
        if self.hides_folders {
            |record| record.with_source(without_folders(record.source()), record.index())
        } else {
            |record| record
        }
    }

    /// Has a new writer of SGF merge its games into one tree, which it holds in memory until the end. Games on
    /// another board, or from other set-up stones, get another tree.
    ///
    /// # Errors
    /// Unless it writes one SGF file.
    pub fn merge_tree(self) -> Result<Self> {
        match self.container {
            Container::Sequence(target) if self.format == Format::Sgf => {
                Ok(Self { container: Container::Tree { target, tree: MergedTree::default() }, ..self })
            }
            Container::Library { .. } => Ok(self),
            _ => bail!(Unsupported, "only one sgf or lib file can hold games as a tree"),
        }
    }

    /// Has a writer of `lib` write its text in the code page with this label, such as `gbk`. RenLib knows only the code
    /// page of its computer. The default is UTF-8, and [`Self::finish`] fails if a text does not fit.
    ///
    /// # Errors
    /// If there is no such code page, or the format is another, as those are all in UTF-8.
    pub fn encoding(mut self, label: &str) -> Result<Self> {
        match &mut self.container {
            Container::Library { library, .. } => library.set_encoding(label)?,
            _ => bail!(Unsupported, "only lib is written in a code page; {} is always UTF-8", self.format),
        }
        Ok(self)
    }

    fn of_target(mut target: Target<'a>, format: Format) -> Result<Self> {
        let container = match (format, &target) {
            (Format::Five, _) => Container::RecordFile(Box::new(RecordFileWriter::new(target)?)),
            (Format::Parquet, _) => {
                Container::Parquet(Box::new(ParquetWriter::new(target, Table::blank_game())?))
            }
            (Format::Json, _) => {
                target.write_all(b"[")?;
                Container::JsonArray(target)
            }
            (Format::Lib, _) => Container::Library { target, library: Box::default() },
            (Format::Npz, _) => Container::Samples { target, arrays: npz::Arrays::new()?.into() },
            (Format::Npy, Target::Stream(_) | Target::Compressed(_)) => {
                Container::WaitingArray { target, boards: Vec::new() }
            }
            _ => {
                target.write_all(&formats::header(format, 0, Size::STANDARD))?;
                Container::Sequence(target)
            }
        };
        Ok(Self::of_container(container, format))
    }

    fn of_container(container: Container<'a>, format: Format) -> Self {
        Self {
            format,
            container,
            records: 0,
            samples: 0,
            errors: 0,
            must_be_whole: false,
            hides_folders: false,
            path: None,
            first_size: None,
            losses: Losses::default(),
            lock: None,
        }
    }

    /// The format that it writes.
    pub fn format(&self) -> Format {
        self.format
    }

    /// How many records it has taken.
    pub fn records(&self) -> u64 {
        self.records
    }

    /// Writes one record.
    ///
    /// # Errors
    /// Of the kind [`ErrorKind::Refused`] or [`ErrorKind::Limit`] if the format cannot hold the record. Nothing of
    /// it has been written then, and the writer can go on. After any other error, such as a second size of
    /// board for a format that holds one, it cannot.
    pub fn write(&mut self, record: &Record) -> Result<()> {
        let record = &self.preparation()(*record);
        record.raw.check_texts()?;
        // These two gather single records by themselves.
        match &mut self.container {
            Container::RecordFile(file) => file.push(record.raw)?,
            Container::Parquet(file) => file.push_record(record)?,
            _ => return self.put_whole(Portion::of(self.format, std::iter::once(*record))),
        }
        self.losses.add(formats::losses(self.format, &record.raw));
        self.records += 1;
        Ok(())
    }

    /// As [`Self::put`], unless the format has refused one of the portion's records.
    pub(crate) fn put_whole(&mut self, portion: Portion) -> Result<()> {
        match portion.refusals().first() {
            Some(refusal) => Err(refusal.clone()),
            None => self.put(portion),
        }
    }

    /// Writes a portion that was made for this writer's format.
    pub(crate) fn put(&mut self, portion: Portion) -> Result<()> {
        match (portion, &mut self.container) {
            (Portion::Batch(None), _) => {}
            (Portion::Batch(Some(batch)), Container::RecordFile(file)) => {
                file.push_batch(&batch)?;
                self.records += batch.len as u64;
            }
            (Portion::Table { table, records, losses }, Container::Parquet(file)) => {
                self.losses.add(losses);
                file.push(table)?;
                self.records += records as u64;
            }
            (Portion::Sequence(sequence), _) => self.put_sequence(sequence)?,
            _ => unreachable!("a portion is made for the writer's format"),
        }
        Ok(())
    }

    fn put_sequence(&mut self, sequence: Sequence) -> Result<()> {
        self.check_room_for(&sequence)?;
        let starts = [0].into_iter().chain(sequence.ends.iter().copied());
        let records = starts.zip(&sequence.ends).map(|(start, &end)| &sequence.bytes[start..end]);
        match &mut self.container {
            Container::Sequence(target) => target.write_all(&sequence.bytes)?,
            Container::JsonArray(target) => {
                for (number, line) in (self.records..).zip(records) {
                    target.write_all(if number == 0 { b"\n" } else { b",\n" })?;
                    target.write_all(line.trim_ascii_end())?;
                }
            }
            Container::WaitingArray { boards, .. } => boards.extend(&sequence.bytes),
            Container::Samples { arrays, .. } => {
                sequence.arrays.iter().try_for_each(|rows| arrays.push(rows))?
            }
            Container::Tree { tree, .. } => records.into_iter().try_for_each(|game| tree.add(game))?,
            Container::Library { library, .. } => {
                sequence.trees.into_iter().try_for_each(|tree| library.add(tree))?
            }
            Container::Folder(folder) => {
                let extension = if Exercise::of(self.format).is_some() { "in" } else { self.format.name() };
                for (number, record) in (self.records..).zip(records) {
                    folder.write(&format!("{number:08}.{extension}"), record)?;
                }
                for (number, answer) in (self.records..).zip(&sequence.answers) {
                    folder.write(&format!("{number:08}.out"), answer)?;
                }
            }
            Container::RecordFile(_) | Container::Parquet(_) => {
                unreachable!("these get portions of their own")
            }
        }
        self.records += sequence.records;
        self.samples += sequence.samples;
        self.losses.add(sequence.losses);
        Ok(())
    }

    /// Checks that the output can hold these records beside those that it has.
    fn check_room_for(&mut self, sequence: &Sequence) -> Result<()> {
        for (size, error) in &sequence.first_of_size {
            let first = *self.first_size.get_or_insert(*size);
            if *size != first && self.format.has_one_size() {
                return Err(error.clone());
            }
        }
        let is_one_file = matches!(self.container, Container::Sequence(_));
        if self.format == Format::Psq && is_one_file && self.records + sequence.records > 1 {
            return Err(
                Error::new(ErrorKind::Unsupported, "a psq file holds one game").with_hint(Hint::Folder)
            );
        }
        Ok(())
    }

    /// Notes that some records that were meant for this writer could not be read or written.
    /// [`Scan::write`](crate::Scan::write) does so by itself.
    pub fn count_errors(&mut self, errors: u64) {
        self.errors += errors;
    }

    /// Ends the output, and puts a file or a folder in place. A writer that is dropped instead leaves none.
    ///
    /// # Errors
    /// If the output fails, or if a scan had only errors and no record to give. A mistyped input thus costs no file.
    /// Unless [`Self::skip_bad`] allows it, any error keeps a file from being replaced, and a record file from being
    /// written.
    pub fn finish(self) -> Result<Written> {
        Ok(Self::finish_together(vec![self])?.remove(0))
    }

    /// As [`Self::finish`], for the parts of one output. No file is put in place unless all can be.
    ///
    /// # Errors
    /// As [`Self::finish`].
    pub fn finish_together(mut writers: Vec<Self>) -> Result<Vec<Written>> {
        let records = writers.iter().map(Self::records).sum();
        for writer in &writers {
            if let Some(refusal) = writer.refusal(records) {
                return Err(writer.path.iter().fold(refusal, |error, path| error.in_file(path.display())));
            }
        }
        let _locks: Vec<_> = writers.iter_mut().map(|writer| writer.lock.take()).collect();
        let (written, files): (Vec<_>, Vec<_>) = writers.into_iter().map(Self::end).collect::<Result<_>>()?;
        Output::commit_together(files.into_iter().flatten().collect())?;
        Ok(written)
    }

    /// Writes what is left, and gives the file that is then to be put in place.
    fn end(mut self) -> Result<(Written, Option<Output>)> {
        let final_header =
            || formats::header(self.format, self.records, self.first_size.unwrap_or(Size::STANDARD));
        let file = match self.container {
            Container::RecordFile(file) => file.finish()?.finish()?,
            Container::Parquet(file) => file.finish()?.finish()?,
            Container::Sequence(Target::File(mut output)) if self.format == Format::Npy => {
                output.rewind()?;
                output.write_all(&final_header())?;
                Some(output)
            }
            Container::Sequence(target) => target.finish()?,
            Container::JsonArray(mut target) => {
                target.write_all(b"\n]\n")?;
                target.finish()?
            }
            Container::WaitingArray { mut target, boards } => {
                target.write_all(&final_header())?;
                target.write_all(&boards)?;
                target.finish()?
            }
            Container::Samples { mut target, arrays } => {
                arrays.finish(self.first_size.unwrap_or(Size::STANDARD), &mut target)?;
                target.finish()?
            }
            Container::Tree { mut target, tree } => {
                tree.write(&mut target)?;
                target.finish()?
            }
            Container::Library { mut target, library } => {
                let (bytes, losses) = library.finish()?;
                self.losses.add(losses);
                target.write_all(&bytes)?;
                target.finish()?
            }
            Container::Folder(folder) => folder.commit().map(|()| None)?,
        };
        let samples = self.format.holds_samples().then_some(self.samples);
        Ok((Written { records: self.records, samples, losses: self.losses.iter().collect() }, file))
    }

    /// `records` are those of the whole output.
    fn refusal(&self, records: u64) -> Option<Error> {
        let refused = |cause| Error::new(ErrorKind::Refused, cause);
        match (self.errors, records) {
            (0, _) => None,
            (_, 0) => Some(refused("not written, as there were errors and no records for it")),
            _ => self.must_be_whole.then(|| {
                refused("not written, as some input could not be read or converted").with_hint(Hint::SkipBad)
            }),
        }
    }
}

fn check_writable(format: Format) -> Result<()> {
    if !Format::WRITABLE.contains(&format) {
        bail!(Unsupported, "{format} can be read, but not written");
    }
    Ok(())
}

impl std::fmt::Debug for Writer<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Writer")
            .field("format", &self.format)
            .field("records", &self.records)
            .finish_non_exhaustive()
    }
}
