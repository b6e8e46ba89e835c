//! The jobs that give records to a caller's code.

use std::{path::Path, sync::Arc};

use rayon::prelude::*;

use super::{
    Scan,
    held::{Content, HeldBatch},
    input::Input,
    run::{CallersError, Pass, Reach, stopped},
};
use crate::{
    error::{Error, Result},
    record::{OwnedRecord, Record, Selection},
    store::RecordFile,
};

/// The most records in one part of a fold on several threads. A caller's work on a record may be slow, and with
/// a part for each batch, a small input would keep only one core busy.
const MOST_IN_PART: usize = 512;

impl Scan<'_> {
    /// Calls `each` with every record, in order, on the calling thread.
    ///
    /// ```
    /// fivescan::Scan::new(["data/games.jsonl"]).for_each(|record| {
    ///     println!("game {}: {}", record.index(), record.verdict().outcome);
    /// })?;
    /// # Ok::<(), fivescan::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`Self::on_event`] says.
    pub fn for_each(&self, mut each: impl FnMut(Record<'_>)) -> Result<()> {
        self.try_for_each(|record| {
            each(record);
            Ok(())
        })
    }

    /// As [`Self::for_each`], until `each` fails.
    ///
    /// # Errors
    /// That of `each`, or as [`Self::on_event`] says.
    pub fn try_for_each<E: From<Error>>(
        &self,
        mut each: impl FnMut(Record<'_>) -> Result<(), E>,
    ) -> Result<(), E> {
        self.visit(|record| if self.judge.admits(&record) { each(record) } else { Ok(()) })
    }

    /// As [`Self::try_for_each`], also with the records that have no verdict for want of a rule.
    fn visit<E: From<Error>>(&self, each: impl FnMut(Record<'_>) -> Result<(), E>) -> Result<(), E> {
        self.visit_in(self.pass(self.grain_for_listing(), Reach::Whole), each)
    }

    pub(super) fn visit_in<E: From<Error>>(
        &self,
        pass: Pass,
        mut each: impl FnMut(Record<'_>) -> Result<(), E>,
    ) -> Result<(), E> {
        let judge = &self.judge;
        let filter = &self.filter;
        let add = |part: &mut Vec<(HeldBatch, Selection)>, mut held: HeldBatch| {
            let selection = held.with(|batch| {
                Ok(filter.select_with_ruleless(judge, batch)?.map(|(_, selection)| selection))
            })?;
            part.extend(selection.map(|selection| (held, selection)));
            Ok(())
        };
        let mut failure = CallersError::new();
        let scanned = self.run(pass, &add, &mut |part| {
            for (held, selection) in part {
                let records = held.lend()?.records_among(selection.numbers())?;
                failure.keep(selection.iter(&records).try_for_each(&mut each))?;
            }
            Ok(())
        });
        failure.or(scanned).map(drop)
    }

    /// The record at place `index`, from 0, if there is one. Reading stops there, and in a record file or a
    /// [`Database`](super::Database) without a filter it starts there too.
    ///
    /// In a scan of one file without a filter, the place is the record's [`index`](Record::index) in that file,
    /// which counts unreadable records too. Otherwise it counts the records that a scan gives.
    ///
    /// # Errors
    /// If that record needs a rule and has none, or as [`Self::on_event`] says.
    pub fn nth(&self, index: u64) -> Result<Option<OwnedRecord>> {
        if let Some(files) = self.only_record_files() {
            return self.look_up(&files, index);
        }
        let only_file = match &self.inputs[..] {
            [Input::Path(path)] if path.is_file() && self.filter.passes_all() => Some(path.as_path()),
            _ => None,
        };
        let only_source = only_file.map(Path::to_string_lossy);
        let mut passed = 0;
        self.first(|record| {
            let place = if only_source.as_deref() == Some(record.source()) { record.index() } else { passed };
            passed += 1;
            place == index
        })
    }

    /// The inputs, if every record of theirs counts, and they are a database or one sound record file.
    fn only_record_files(&self) -> Option<Vec<Arc<RecordFile>>> {
        let open = |input: &Input| match input {
            Input::Open(file) => Some(file.clone()),
            Input::Path(path)
                if self.inputs.len() == 1
                    && self.options.format.is_none()
                    && !self.options.reads_variations =>
            {
                RecordFile::open(path).ok().filter(|file| file.damage().is_none()).map(Arc::new)
            }
            _ => None,
        };
        (self.filter.passes_all() && self.shard.is_none()).then(|| self.inputs.iter().map(open).collect())?
    }

    fn look_up(&self, files: &[Arc<RecordFile>], place: u64) -> Result<Option<OwnedRecord>> {
        let within = |file: &Arc<RecordFile>| {
            let place = place.checked_sub(file.first_place.unwrap_or(0))?;
            let chunk = file.chunk_with(place)?;
            Some((file.clone(), chunk, (place - file.records_before(chunk)) as usize))
        };
        let Some((file, chunk, number)) = files.iter().find_map(within) else { return Ok(None) };
        let content = Content::Chunk { file: file.clone(), number: chunk, unverified: None };
        let found = HeldBatch::new(content, Arc::new(self.view.clone())).with(|batch| {
            let records = batch.records()?;
            let selection = self.judge.judge(&records, number..records.len.min(number + 1));
            Ok(selection.iter(&records).next().map(OwnedRecord::from))
        });
        match found {
            Ok(found) => found.map(|found| self.admitted(found)).transpose(),
            Err(error) => self.tell_errors(&[file.blame_chunk(chunk, error)]).map(|()| None),
        }
    }

    /// Fails if the one record that was asked for needs a rule.
    fn admitted(&self, found: OwnedRecord) -> Result<OwnedRecord> {
        self.judge.ruleless.take_error();
        self.judge.admits(&found.record());
        self.judge.ruleless.take_error().map_or(Ok(found), Err)
    }

    /// The first record with this [`source`](Record::source) and [`index`](Record::index), also if it has been
    /// packed with others since. Reading stops there.
    ///
    /// # Errors
    /// As [`Self::nth`].
    pub fn record_from(&self, source: &str, index: u64) -> Result<Option<OwnedRecord>> {
        self.first(|record| record.index() == index && record.source() == source)
    }

    fn first(&self, mut is_wanted: impl FnMut(&Record) -> bool) -> Result<Option<OwnedRecord>> {
        let mut found = None;
        let scanned = self.visit(|record| {
            if !is_wanted(&record) {
                return Ok(());
            }
            found = Some(OwnedRecord::from(record));
            Err(stopped())
        });
        let Some(found) = found else { return scanned.map(|()| None) };
        self.admitted(found).map(Some)
    }

    /// Folds the records into one value, on every core.
    ///
    /// The records are cut into parts. Each part begins as `start()`, and `add` puts its records into it on some
    /// thread. `merge` then puts the parts into the whole, in the order of the input, on the calling thread.
    ///
    /// ```
    /// let moves = fivescan::Scan::new(["data/games.jsonl"]).fold(
    ///     || 0,
    ///     |moves, record| *moves += record.moves().len(),
    ///     |whole, part| *whole += part,
    /// )?;
    /// assert!(moves > 0);
    /// # Ok::<(), fivescan::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`Self::on_event`] says.
    pub fn fold<T: Send>(
        &self,
        start: impl Fn() -> T + Sync,
        add: impl Fn(&mut T, Record<'_>) + Sync,
        mut merge: impl FnMut(&mut T, T),
    ) -> Result<T> {
        let mut whole = start();
        self.fold_in_parts(&start, add, |part| {
            merge(&mut whole, part);
            Ok::<(), Error>(())
        })?;
        Ok(whole)
    }

    /// As [`Self::fold`], for a result that is too large to keep, such as a line of text for each record.
    /// `deliver` gets each part in order, and only a few parts exist at a time.
    ///
    /// # Errors
    /// That of `deliver`, or as [`Self::on_event`] says.
    pub fn fold_in_parts<T: Send, E: From<Error>>(
        &self,
        start: impl Fn() -> T + Sync,
        add: impl Fn(&mut T, Record<'_>) + Sync,
        mut deliver: impl FnMut(T) -> Result<(), E>,
    ) -> Result<(), E> {
        let judge = &self.judge;
        let filter = &self.filter;
        let is_parallel = self.threads > 1;
        let add_batch = |parts: &mut Vec<T>, held: HeldBatch| {
            let Some((records, selection)) = filter.select(judge, &held.lend()?)? else { return Ok(()) };
            let add_at = |mut part: T, place: usize| {
                add(&mut part, selection.get(&records, place));
                part
            };
            let places = 0..selection.len();
            if is_parallel {
                parts.par_extend(places.into_par_iter().with_max_len(MOST_IN_PART).fold(&start, add_at));
            } else {
                parts.push(places.fold(start(), add_at));
            }
            Ok(())
        };
        let mut failure = CallersError::new();
        let grain = self.grain_for_listing();
        let scanned = self.run(self.pass(grain, Reach::Whole), &add_batch, &mut |parts| {
            failure.keep(parts.into_iter().try_for_each(&mut deliver))
        });
        failure.or(scanned).map(drop)
    }
}
