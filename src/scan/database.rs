//! Record files that stay open, for many questions.

use std::{io::BufWriter, sync::Arc};

use super::{Scan, input::Input};
use crate::{error::Result, formats::Format, store::RecordFile, write::Writer};

/// Records to ask many questions of, from any thread. Each has a place, from 0, that stays as files are added
/// and removed.
///
/// It remembers the outcomes that [`Scan::next_moves`] works out, at a byte for each record. A clone shares the files, and does not see what is added later.
///
/// ```
/// use fivescan::{Database, Scan};
///
/// let mut database = Database::default();
/// database.add(Scan::new(["data/games.jsonl"]).pack_temporarily()?);
/// assert_eq!(database.scan().summary()?.records(), database.records());
/// assert_eq!(database.scan().nth(7)?.unwrap().record().index(), 7);
/// # Ok::<(), fivescan::Error>(())
/// ```
#[derive(Debug, Default, Clone)]
pub struct Database {
    files: Vec<Arc<RecordFile>>,
    records: u64,
    next_place: u64,
}

impl Database {
    /// Adds the records of `file` after the others.
    pub fn add(&mut self, mut file: RecordFile) {
        file.first_place = Some(self.next_place);
        file.outcomes.resize_with(file.chunks(), Default::default);
        self.records += file.places();
        self.next_place += file.places();
        self.files.push(Arc::new(file));
    }

    /// The place that the first record of the next file will have.
    pub fn next_place(&self) -> u64 {
        self.next_place
    }

    /// Removes the file whose first record has this place, if there is one.
    pub fn remove(&mut self, first_place: u64) {
        let removed = self.files.extract_if(.., |file| file.first_place == Some(first_place));
        self.records -= removed.map(|file| file.places()).sum::<u64>();
    }

    /// How many records it has.
    pub fn records(&self) -> u64 {
        self.records
    }

    /// A scan of them all.
    pub fn scan<'a>(&self) -> Scan<'a> {
        Scan::of(self.files.iter().cloned().map(Input::Open).collect())
    }
}

impl Scan<'_> {
    /// Writes every record to a record file without a name in the system's temporary folder, which is gone once it is dropped.
    /// What cannot be read is left out.
    ///
    /// # Errors
    /// If that folder fails, nothing could be read, or as [`Self::on_event`] says.
    pub fn pack_temporarily(&self) -> Result<RecordFile> {
        let file = tempfile::tempfile()?;
        let mut writer = Writer::new(BufWriter::new(&file), Format::Five)?;
        self.write(&mut writer)?;
        writer.finish()?;
        RecordFile::of_file(&file, "packed")
    }
}
