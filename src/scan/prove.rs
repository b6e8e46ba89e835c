//! Proving the results of unfinished games, for the jobs that list, count or write them.

use rayon::prelude::*;

use super::{Scan, solvers::Solvers};
use crate::{
    error::Error,
    record::{Judge, Need, OwnedRecord, RawRecords, Record, Selection, Termination, Trust},
    rules::Outcome,
    tactics::{Adjudication, Solver},
};

/// The tags of a game whose result was written in by a proof: that proof, and any result that it replaces.
const PROOF_TAG: &str = "proof";
const OVERRULED_TAG: &str = "overruled";

pub(super) struct Prover<'a> {
    solvers: Solvers<'a>,
    judge: &'a Judge,
    is_parallel: bool,
}

impl Prover<'_> {
    /// `None` if the board decides the game. A search needs a rule, so a record without one may be an error.
    pub fn adjudicate(&self, record: &Record) -> Option<Adjudication> {
        if record.verdict().outcome != Outcome::Unfinished {
            return None;
        }
        if let Some(proved) = record.foregone() {
            return Some(Adjudication::Proved(proved));
        }
        if !self.judge.admits_with_rule(record, Need::Search) {
            return Some(Adjudication::Open);
        }
        self.solvers.lend(|solver| solver.adjudicate(&record.game()))
    }

    /// Whether a proved result counts in place of a recorded one.
    pub fn overrules(&self) -> bool {
        self.judge.trust == Trust::Proof
    }

    /// What `prove` gives for each record of a selection. A batch can hold a whole input, so idle workers help.
    fn map<T: Send>(
        &self,
        records: &RawRecords,
        selection: &Selection,
        prove: impl Fn(Record) -> T + Sync,
    ) -> Vec<T> {
        let at = |place| prove(selection.get(records, place));
        let places = 0..selection.len();
        if self.is_parallel {
            places.into_par_iter().with_max_len(16).map(at).collect()
        } else {
            places.map(at).collect()
        }
    }

    /// The adjudication of each record, with its number. Where proofs overrule, they become the results of the selection.
    pub fn adjudicate_all(
        &self,
        records: &RawRecords,
        selection: &mut Selection,
    ) -> Vec<(usize, Option<Adjudication>)> {
        let all = self.map(records, selection, |record| {
            (!record.is_sample()).then(|| self.adjudicate(&record)).flatten()
        });
        if self.overrules() {
            for ((_, judgement), adjudication) in selection.chosen.iter_mut().zip(&all) {
                judgement.adjudicated =
                    adjudication.as_ref().and_then(Adjudication::proved).map(|proved| proved.result);
            }
        }
        selection.numbers().zip(all).collect()
    }

    /// For each record that is to be written with a proved result, a copy that has it.
    pub fn with_results(&self, records: &RawRecords, selection: &Selection) -> Vec<Option<OwnedRecord>> {
        self.map(records, selection, |record| {
            let is_open_to_proof = !record.is_sample() && (record.recorded().is_none() || self.overrules());
            let adjudication = is_open_to_proof.then(|| self.adjudicate(&record))??;
            let proved = adjudication.proved().filter(|proved| record.recorded() != Some(proved.result))?;
            let mut copy = OwnedRecord::from(
                record.with_recorded(proved.result).with_termination(Termination::Adjudication),
            );
            let proof =
                [proved.by.to_string()].into_iter().chain(proved.line.iter().map(ToString::to_string));
            copy.add_tag(PROOF_TAG, &proof.collect::<Vec<_>>().join(" "));
            let earlier = record
                .recorded()
                .map(Outcome::name)
                .into_iter()
                .chain(record.termination().map(Termination::name));
            if let earlier @ [_, ..] = &earlier.collect::<Vec<_>>()[..] {
                copy.add_tag(OVERRULED_TAG, &earlier.join(" "));
            }
            Some(copy)
        })
    }
}

impl Scan<'_> {
    /// Has these jobs [adjudicate](Solver::adjudicate) unfinished games, with solvers like `model`:
    ///
    /// - [`Self::fold_with_proofs`] gives each proof.
    /// - [`Self::tally`] and [`Self::head_to_head`] also say what the figures would be by the proofs.
    /// - [`Self::write`] gives a proved result to games that have none.
    ///
    /// A proof replaces a recorded result only if the option `trust` is `proof`. Filters never see it.
    #[must_use]
    pub fn prove(self, model: Solver) -> Self {
        Self { prover: Some(model), ..self }
    }

    pub(super) fn prover(&self) -> Option<Prover<'_>> {
        let solvers = Solvers::like(self.prover.as_ref()?, self.threads);
        Some(Prover { solvers, judge: &self.judge, is_parallel: self.threads > 1 })
    }

    pub(super) fn proof_budget(&self) -> Option<u64> {
        Some(self.prover.as_ref()?.given_budget().unwrap_or(Solver::DEFAULT_PROOF_BUDGET))
    }

    /// As [`Self::fold_in_parts`]. If the scan is to [prove](Self::prove), each unfinished record comes with its
    /// adjudication.
    ///
    /// # Errors
    /// As [`Self::fold_in_parts`].
    pub fn fold_with_proofs<T: Send, E: From<Error>>(
        &self,
        start: impl Fn() -> T + Sync,
        add: impl Fn(&mut T, Record<'_>, Option<Adjudication>) + Sync,
        deliver: impl FnMut(T) -> Result<(), E>,
    ) -> Result<(), E> {
        let prover = self.prover();
        let add = |part: &mut T, record: Record| {
            add(part, record, prover.as_ref().and_then(|prover| prover.adjudicate(&record)))
        };
        self.fold_in_parts(start, add, deliver)
    }
}
