//! The jobs that take each game once.

use std::io;

use super::{
    Event, Scan,
    again::in_spill,
    held::HeldBatch,
    run::{CallersError, Pass},
    write::{portion_of, select_for_writing},
};
use crate::{
    error::{Error, Result, bail},
    record::{Batch, Finding, Record, Selection},
    search::{
        Duplicate, DuplicateCounts, Entries, Fate, Kinds, Partitions, Sameness, Sources, WiderKinds, shard_of,
    },
    write::{Portion, Writer},
};

/// The records of a batch that are compared.
struct Candidates {
    batch: HeldBatch,
    selection: Selection,
    /// Empty if the job has no use for them.
    entries: Entries,
}

/// Where the records go.
struct Outlet<'a> {
    needs_verdicts: bool,
    on_duplicate: &'a mut dyn FnMut(Duplicate) -> Result<()>,
    /// It gets what is new in each batch.
    keep: &'a mut dyn FnMut(&[Record]) -> Result<()>,
    counts: DuplicateCounts,
}

impl Outlet<'_> {
    /// `fates` has an item for each record.
    fn put(
        &mut self,
        candidates: &Candidates,
        fates: impl Iterator<Item = io::Result<Fate>>,
        sources: &mut Sources,
    ) -> Result<()> {
        let Candidates { batch, selection, .. } = candidates;
        let records = batch.lend()?.records_among(selection.numbers())?;
        let mut kept = Vec::with_capacity(selection.len());
        for (record, fate) in selection.iter(&records).zip(fates) {
            match fate.map_err(in_spill)? {
                Fate::Kept => kept.push(record),
                Fate::KeptWithoutResult => {
                    self.counts.results_removed += 1;
                    kept.push(without_result(record));
                }
                Fate::Dropped(repeat) => {
                    let duplicate = sources.describe(&record, repeat).map_err(in_spill)?;
                    self.counts.duplicates += 1;
                    self.counts.conflicts += u64::from(duplicate.conflict.is_some());
                    self.counts.other_players += u64::from(!duplicate.same_players);
                    (self.on_duplicate)(duplicate)?;
                }
            }
        }
        self.counts.records += selection.len() as u64;
        self.counts.kept += kept.len() as u64;
        (self.keep)(&kept)
    }
}

fn without_result(mut record: Record) -> Record {
    record.raw.flags.set_recorded(None);
    record.raw.facts.set_termination(None);
    record.judgement.findings = record.judgement.findings.without(Finding::ResultMismatch);
    record
}

impl Scan<'_> {
    /// Calls `each` with the first of every set of records that are the same up to symmetry, in order, on the
    /// calling thread. If the others of its set contradict its recorded result, it comes without one.
    ///
    /// [`Sameness::Game`] keeps the moves of every such record in memory, unless [`Self::memory`] sets a limit. The wider
    /// meanings read the input twice, and keep its moves in the system's temporary folder meanwhile.
    ///
    /// Each [shard](Self::shard) reads the whole input here, and takes its share by the final board, so that no two
    /// shards keep the same game.
    ///
    /// # Errors
    /// As [`Self::on_event`] says.
    pub fn unique(&self, sameness: Sameness, mut each: impl FnMut(Record<'_>)) -> Result<DuplicateCounts> {
        let keep = &mut |kept: &[Record]| {
            kept.iter().copied().filter(|record| self.judge.admits(record)).for_each(&mut each);
            Ok(())
        };
        let mut outlet = Outlet {
            needs_verdicts: true,
            on_duplicate: &mut |_| Ok(()),
            keep,
            counts: DuplicateCounts::default(),
        };
        self.drop_duplicates(sameness, &mut outlet).map(|_errors| outlet.counts)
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
        let mut outlet = Outlet {
            needs_verdicts: Portion::needs_verdicts(format),
            on_duplicate: &mut |duplicate| failure.keep(on_duplicate(duplicate)),
            keep: &mut |kept| self.put(portion_of(&self.judge, format, kept.iter().copied()), writer),
            counts: DuplicateCounts::default(),
        };
        let scanned = self.drop_duplicates(sameness, &mut outlet);
        let counts = outlet.counts;
        writer.count_errors(failure.or(scanned)?);
        Ok(counts)
    }

    /// This and the next two return the number of errors.
    fn drop_duplicates(&self, sameness: Sameness, outlet: &mut Outlet) -> Result<u64> {
        let memory = self.memory.unwrap_or(usize::MAX);
        let mut wider = WiderKinds::new(memory);
        // Unless the result is part of the key, the very last record may contradict that of the first.
        let errors = if sameness == Sameness::Game && self.memory.is_none() {
            self.in_one_pass(&mut wider, outlet)?
        } else {
            self.in_two_passes(sameness, memory, &mut wider, outlet)?
        };
        wider.count(&mut outlet.counts).map_err(in_spill)?;
        Ok(errors)
    }

    /// Workers make the entries, and the calling thread looks them up in order.
    fn in_one_pass(&self, wider: &mut WiderKinds, outlet: &mut Outlet) -> Result<u64> {
        let sameness = Sameness::Game;
        let mut kinds = Kinds::new(sameness);
        let mut sources = Sources::new(usize::MAX);
        let wants = Wants { sameness, entries: true, verdicts: outlet.needs_verdicts };
        self.each_candidates(self.whole_pass(&self.inputs), wants, &mut |mut candidates| {
            candidates.entries.number(&mut 0, &mut sources)?;
            wider.add(&candidates.entries.wider)?;
            outlet.put(&candidates, candidates.entries.iter().map(|entry| Ok(kinds.see(entry))), &mut sources)
        })
    }

    /// The first pass spills the entries, and the second knows the fate of each record.
    fn in_two_passes(
        &self,
        sameness: Sameness,
        memory: usize,
        wider: &mut WiderKinds,
        outlet: &mut Outlet,
    ) -> Result<u64> {
        let (copy, mut errors) = self.copy_if_streamed()?;
        let pass = Pass {
            frees_pages: true,
            ..self.whole_pass(copy.as_ref().map_or(&self.inputs[..], |copy| copy))
        };
        let mut partitions = Partitions::new(sameness, memory);
        let mut sources = Sources::new(memory / 32);
        let mut records = 0;
        errors += self.each_candidates(
            pass,
            Wants { sameness, entries: true, verdicts: false },
            &mut |mut candidates| {
                candidates.entries.number(&mut records, &mut sources).map_err(in_spill)?;
                wider.add(&candidates.entries.wider).map_err(in_spill)?;
                candidates.entries.iter().try_for_each(|entry| partitions.add(entry)).map_err(in_spill)
            },
        )?;

        let mut fates = partitions
            .find_fates(|| self.tell(Event::Progress { records, share: Some(1.0) }))
            .map_err(in_spill)?;
        let wants = Wants { sameness, entries: false, verdicts: outlet.needs_verdicts };
        self.each_candidates(Pass { is_repeated: true, ..pass }, wants, &mut |candidates| {
            let ordinals = outlet.counts.records..outlet.counts.records + candidates.selection.len() as u64;
            outlet.put(&candidates, ordinals.map(|ordinal| fates.take(ordinal)), &mut sources)
        })?;
        if outlet.counts.records != records {
            bail!("the input changed while it was being read");
        }
        Ok(errors)
    }

    fn each_candidates(
        &self,
        pass: Pass,
        wants: Wants,
        each: &mut dyn FnMut(Candidates) -> Result<()>,
    ) -> Result<u64> {
        let judge = &self.judge;
        let filter = &self.filter;
        let shard = self.shard;
        let choose = |batch: &Batch| {
            let Some((records, mut selection)) = select_for_writing(judge, filter, wants.verdicts, batch)?
            else {
                return Ok(None);
            };
            if let Some(shard) = shard {
                let is_own =
                    |number: u32| shard_of(&records.get(number as usize), shard.count) == shard.index;
                selection.chosen.retain(|&(number, _)| is_own(number));
            }
            let mut entries = Entries::default();
            if wants.entries {
                selection.iter(&records).for_each(|record| entries.push(&record.raw, wants.sameness));
            }
            Ok(Some((selection, entries)))
        };
        let add = |part: &mut Vec<Candidates>, mut held: HeldBatch| {
            let found = held.with(choose)?;
            part.extend(found.map(|(selection, entries)| Candidates { batch: held, selection, entries }));
            Ok(())
        };
        self.run(pass, &add, &mut |part| part.into_iter().try_for_each(&mut *each))
    }
}

/// What a pass needs of each record.
#[derive(Clone, Copy)]
struct Wants {
    sameness: Sameness,
    entries: bool,
    verdicts: bool,
}
