//! The plain counts, which are kept for the whole input and for each group.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{
    record::{Counted, Facts, Finding, Judgement, OutcomeCounts, Record, Termination},
    results::ResultCounts,
    rules::By,
};

pub(super) fn add_each(sums: &mut [u64], counts: &[u64]) {
    for (sum, count) in sums.iter_mut().zip(counts) {
        *sum = sum.saturating_add(*count);
    }
}

pub(super) fn add_by_key<Key: Copy + Ord>(sums: &mut BTreeMap<Key, u64>, counts: &BTreeMap<Key, u64>) {
    for (&key, count) in counts {
        *sums.entry(key).or_default() += count;
    }
}

#[derive(Debug, Default, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Counts {
    pub outcomes: OutcomeCounts,
    pub results: ResultCounts,
    pub endings: [u64; By::ALL.len()],
    pub findings: [u64; Finding::ALL.len()],
    /// Records with any finding.
    pub flawed: u64,
    /// Games by their number of moves. A sample is no game.
    pub lengths: BTreeMap<u32, u64>,
    pub terminations: [u64; Termination::ALL.len()],
    pub samples: u64,
    /// Where the games are seen from one player's side: that player's results, counted as if they had always had Black.
    pub own: ResultCounts,
}

impl Counts {
    pub fn add(&mut self, record: &Record) {
        self.add_without_length(&record.judgement, record.raw.facts, record.counted());
        if let Some(plies) = record.plies().filter(|_| !record.is_sample()) {
            *self.lengths.entry(plies as u32).or_default() += 1;
        }
    }

    #[inline(always)]
    pub fn add_without_length(&mut self, judgement: &Judgement, facts: Facts, result: Counted) {
        let Judgement { verdict, findings, .. } = *judgement;
        self.outcomes[verdict.outcome as usize] += 1;
        self.results.add(result);
        self.endings[verdict.by.unwrap_or(By::Five) as usize] += u64::from(verdict.by.is_some());
        for finding in findings.iter() {
            self.findings[finding as usize] += 1;
        }
        self.flawed += u64::from(!findings.is_empty());
        if let Some(termination) = facts.termination() {
            self.terminations[termination as usize] += 1;
        }
        self.samples += u64::from(facts.is_sample());
    }

    pub fn merge(&mut self, other: &Self) {
        add_each(&mut self.outcomes, &other.outcomes);
        self.results.merge(other.results);
        add_each(&mut self.endings, &other.endings);
        add_each(&mut self.findings, &other.findings);
        self.flawed += other.flawed;
        add_each(&mut self.terminations, &other.terminations);
        self.samples += other.samples;
        self.own.merge(other.own);
        add_by_key(&mut self.lengths, &other.lengths);
    }

    pub fn records(&self) -> u64 {
        self.outcomes.into_iter().fold(0, u64::saturating_add)
    }
}
