//! The jobs that take each game once.

use super::{
    Scan,
    held::HeldBatch,
    run::{CallersError, Grain, Reach},
    write::select_for_writing,
};
use crate::{
    error::{Error, Result},
    record::{Record, Selection},
    search::{CanonicalForm, Duplicate, DuplicateCounts, Sameness, SeenRecords},
    write::{Portion, Writer},
};

/// The records of a batch that pass the filter, each with its canonical form.
struct Candidates {
    batch: HeldBatch,
    selection: Selection,
    forms: Vec<CanonicalForm>,
}

impl Scan<'_> {
    /// Calls `each` with the first of every set of records that are the same up to symmetry, in order, on the
    /// calling thread. It keeps the moves of every such record in memory.
    ///
    /// # Errors
    /// As [`Self::on_event`] says.
    pub fn unique(&self, sameness: Sameness, mut each: impl FnMut(Record<'_>)) -> Result<DuplicateCounts> {
        self.drop_duplicates(sameness, true, &mut |_| Ok(()), &mut |kept| {
            kept.iter().copied().for_each(&mut each);
            Ok(())
        })
        .map(|(counts, _errors)| counts)
    }

    /// Gives the records of [`Self::unique`] to `writer`, and tells `on_duplicate` of each of the others.
    ///
    /// # Errors
    /// That of `on_duplicate`, or as [`Self::write`].
    pub fn write_unique<E: From<Error>>(
        &self,
        sameness: Sameness,
        writer: &mut Writer,
        mut on_duplicate: impl FnMut(Duplicate<'_>) -> Result<(), E>,
    ) -> Result<DuplicateCounts, E> {
        let format = writer.format();
        let mut failure = CallersError::new();
        let scanned = self.drop_duplicates(
            sameness,
            Portion::needs_verdicts(format),
            &mut |duplicate| failure.keep(on_duplicate(duplicate)),
            &mut |kept| self.put(Portion::of(format, kept.iter().copied()), writer),
        );
        let (counts, errors) = failure.or(scanned)?;
        writer.count_errors(errors);
        Ok(counts)
    }

    /// Workers find the canonical forms, and the calling thread looks them up in order. `keep` gets what is new in
    /// each batch. Returns the counts, and the number of errors.
    fn drop_duplicates(
        &self,
        sameness: Sameness,
        needs_verdicts: bool,
        on_duplicate: &mut dyn FnMut(Duplicate) -> Result<()>,
        keep: &mut dyn FnMut(&[Record]) -> Result<()>,
    ) -> Result<(DuplicateCounts, u64)> {
        let judge = &self.judge;
        let filter = &self.filter;
        let add = |part: &mut Vec<Candidates>, mut held: HeldBatch| {
            let found = held.with(|batch| {
                let Some((records, selection)) = select_for_writing(judge, filter, needs_verdicts, batch)?
                else {
                    return Ok(None);
                };
                let forms =
                    selection.iter(&records).map(|record| CanonicalForm::of(&record.raw, sameness)).collect();
                Ok(Some((selection, forms)))
            })?;
            part.extend(found.map(|(selection, forms)| Candidates { batch: held, selection, forms }));
            Ok(())
        };
        let mut seen = SeenRecords::new(sameness);
        let mut counts = DuplicateCounts::default();
        let errors = self.run(Grain::Fine, Reach::Whole, &add, &mut |part| {
            for Candidates { batch, selection, forms } in part {
                let records = batch.lend()?.records_among(selection.numbers())?;
                let mut kept = Vec::with_capacity(selection.len());
                for (record, form) in selection.iter(&records).zip(forms) {
                    let Some(duplicate) = seen.see(form, &record.raw) else {
                        kept.push(record);
                        continue;
                    };
                    counts.conflicts += u64::from(duplicate.conflict.is_some());
                    counts.other_players += u64::from(!duplicate.same_players);
                    on_duplicate(duplicate)?;
                }
                counts.records += selection.len() as u64;
                counts.kept += kept.len() as u64;
                keep(&kept)?;
            }
            Ok(())
        })?;
        counts.duplicates = counts.records - counts.kept;
        Ok((counts, errors))
    }
}
