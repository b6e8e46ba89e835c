//! The plain counts, which are kept for the whole input and for each group.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{
    record::{Finding, OutcomeCounts, Record, Termination},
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
    #[inline]
    pub fn add(&mut self, record: &Record) {
        self.outcomes[record.verdict().outcome as usize] += 1;
        self.results.add(record.counted());
        if let Some(by) = record.verdict().by {
            self.endings[by as usize] += 1;
        }
        for finding in record.findings() {
            self.findings[finding as usize] += 1;
        }
        self.flawed += u64::from(record.has_findings());
        if let Some(termination) = record.termination() {
            self.terminations[termination as usize] += 1;
        }
        if record.is_sample() {
            self.samples += 1;
        } else if let Some(plies) = record.plies() {
            *self.lengths.entry(plies as u32).or_default() += 1;
        }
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
