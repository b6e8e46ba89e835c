//! The jobs that count: outcomes, statistics and next moves.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::{
    Scan,
    held::HeldBatch,
    matches::words_of,
    run::{Grain, Pass, Reach},
};
use crate::{
    error::Result,
    record::{Batch, Judge, OutcomeCounts, OwnedRecord, Record},
    rules::Outcome,
    search::{Filter, NextMoveCounts, NextMoves, Position},
    stats::{RatingSettings, Settings, Statistics, Tally},
};

/// How many records have each outcome.
#[derive(Debug, Default, Clone)]
pub struct Summary {
    outcomes: OutcomeCounts,
    errors: u64,
    /// A record that was alone in its batch, and so may be the only one.
    sole: Option<OwnedRecord>,
}

impl Summary {
    /// The records that were judged.
    pub fn records(&self) -> u64 {
        self.outcomes.iter().sum()
    }

    /// Those with this outcome.
    pub fn count(&self, outcome: Outcome) -> u64 {
        self.outcomes[outcome as usize]
    }

    /// The records, chunks and files that could not be read.
    pub fn errors(&self) -> u64 {
        self.errors
    }

    /// The record, if there is exactly one. A program can so show a single game in full, and read its input only once.
    pub fn sole_record(&self) -> Option<Record<'_>> {
        self.sole.as_ref().filter(|_| self.records() == 1).map(OwnedRecord::record)
    }

    fn add(&mut self, outcomes: OutcomeCounts) {
        for (sum, count) in self.outcomes.iter_mut().zip(outcomes) {
            *sum += count;
        }
    }

    fn add_batch(&mut self, judge: &Judge, filter: &Filter, batch: &Batch) -> Result<()> {
        if filter.passes_all() && batch.len > 1 && judge.has_rules_for(batch.flags()?) {
            self.add(judge.count(batch)?);
        } else if let Some((records, selection)) = filter.select(judge, batch)? {
            for (_, judgement) in &selection.chosen {
                self.outcomes[judgement.verdict.outcome as usize] += 1;
            }
            if selection.len() == 1 {
                self.sole = Some(selection.get(&records, 0).into());
            }
        }
        Ok(())
    }
}

/// By the counts.
impl PartialEq for Summary {
    fn eq(&self, other: &Self) -> bool {
        (self.outcomes, self.errors) == (other.outcomes, other.errors)
    }
}

impl Scan<'_> {
    /// Counts the outcomes. On a record file of positions this runs at the speed of memory.
    ///
    /// # Errors
    /// As [`Self::on_event`] says.
    pub fn summary(&self) -> Result<Summary> {
        let judge = &self.judge;
        let filter = &self.filter;
        let add = |part: &mut Summary, held: HeldBatch| part.add_batch(judge, filter, &held.lend()?);
        let mut whole = Summary::default();
        let errors = self.run(self.pass(Grain::Coarse, Reach::Bare), &add, &mut |part| {
            whole.add(part.outcomes);
            whole.sole = whole.sole.take().or(part.sole);
            Ok(())
        })?;
        Ok(Summary { errors, ..whole })
    }

    /// Counts results, lengths, openings and heat maps, and rates the players. For groups, longer openings or
    /// merging, see [`Self::tally`].
    ///
    /// # Errors
    /// As [`Self::on_event`] says.
    pub fn statistics(&self) -> Result<Statistics> {
        self.tally(&Settings::default())?.statistics(Statistics::COMMON_OPENINGS, &RatingSettings::default())
    }

    /// The counts behind the statistics, which can be saved and merged with others.
    ///
    /// # Errors
    /// As [`Self::on_event`] says.
    pub fn tally(&self, settings: &Settings) -> Result<Tally> {
        let judge = &self.judge;
        let filter = &self.filter;
        // A rating means something only among all the players, so the filter's names leave no game out of the fit.
        let field = filter.for_all_players();
        // Once the whole has its first records, no part needs to copy any.
        let later_settings = settings.clone().first_records(0);
        let is_later = AtomicBool::new(false);
        let (prover, proof_budget) = (self.prover(), self.proof_budget());
        let add = |part: &mut Option<Tally>, held: HeldBatch| {
            let settings = if is_later.load(Relaxed) { &later_settings } else { settings };
            let tally = part.get_or_insert_with(|| Tally::new(settings, judge.trust, proof_budget));
            let batch = held.lend()?;
            if filter.passes_all() && prover.is_none() {
                tally.add_batch(judge, &batch)?;
            } else if let Some((records, mut selection)) =
                field.as_ref().unwrap_or(filter).select(judge, &batch)?
            {
                // Proofs that overrule also count for the ratings, so then the games of all players need them.
                let for_all = prover.iter().find(|prover| prover.overrules());
                let proofs = for_all.map(|prover| prover.adjudicate_all(&records, &mut selection));
                if field.is_some() {
                    tally.add_to_field(&records, &selection);
                    filter.keep_own_players(&records, &mut selection);
                }
                if let Some(prover) = &prover {
                    let mut proofs =
                        proofs.unwrap_or_else(|| prover.adjudicate_all(&records, &mut selection)).into_iter();
                    for (number, record) in selection.numbers().zip(selection.iter(&records)) {
                        let adjudication = proofs.find(|proof| proof.0 == number).and_then(|proof| proof.1);
                        tally.add_proof(&record, adjudication.as_ref());
                    }
                }
                if !selection.is_empty() {
                    tally.add_selection(judge, &records, &selection);
                }
            }
            Ok(())
        };
        let mut whole = Tally::new(settings, judge.trust, proof_budget);
        whole.note_filter(filter.to_string());
        let reach = if settings.reads_annotations() && !self.view.skips_annotations {
            Reach::Whole
        } else {
            Reach::Table
        };
        let pass = Pass {
            reads_dates: settings.reads_dates() || filter.takes_sides(),
            ..self.pass(Grain::Coarse, reach)
        };
        let errors = self.run(pass, &add, &mut |part| {
            part.map_or(Ok(()), |part| whole.merge(&part))?;
            is_later.store(whole.first_records().len() == settings.first_records, Relaxed);
            Ok(())
        })?;
        whole.add_errors(errors);
        self.shard_set().into_iter().for_each(|shard| whole.note_shard(shard));
        Ok(whole)
    }

    /// What was played next from `position`, how often, and how it scored. It takes the place of any position in
    /// the filter.
    ///
    /// Only boards of one size are counted: that of the option `size`, or else the one with the most such games.
    ///
    /// # Errors
    /// If the position does not fit that size, or as [`Self::on_event`] says.
    pub fn next_moves(&self, position: &Position) -> Result<NextMoves> {
        self.next_move_counts(position)?.finish()
    }

    /// The counts behind [`Self::next_moves`], which can be merged with those of other shards.
    ///
    /// # Errors
    /// As [`Self::next_moves`].
    pub fn next_move_counts(&self, position: &Position) -> Result<NextMoveCounts> {
        let size = self.options.size;
        size.map_or(Ok(()), |size| position.check_fits(size))?;
        let judge = &self.judge;
        let filter = self.filter.clone().position(position.clone());
        let start = || NextMoveCounts::new(position, size, &filter);
        let add = |part: &mut Option<NextMoveCounts>, held: HeldBatch| {
            part.get_or_insert_with(start).add_batch(judge, &filter, &held.lend()?, held.known_outcomes())
        };
        let mut whole = start();
        whole.filter = words_of(&self.filter.without_position());
        self.run(self.pass(Grain::Coarse, Reach::Bare), &add, &mut |part| {
            part.map_or(Ok(()), |part| whole.merge(part))
        })?;
        Ok(whole)
    }
}
