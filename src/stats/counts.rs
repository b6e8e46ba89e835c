//! The plain counts, which are kept for the whole input and for each group.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{
    record::{Finding, OutcomeCounts, Record, Termination},
    rules::{By, Outcome},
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

/// Games that Black won, White won, were drawn, and have no result.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct ResultCounts(pub [u64; 4]);

impl ResultCounts {
    const UNKNOWN: usize = 3;

    #[inline]
    pub fn add(&mut self, result: Option<Outcome>) {
        self.0[result.map_or(Self::UNKNOWN, |result| result as usize)] += 1;
    }

    pub fn merge(&mut self, other: Self) {
        add_each(&mut self.0, &other.0);
    }

    pub fn games(self) -> u64 {
        self.0.into_iter().fold(0, u64::saturating_add)
    }
}

#[derive(Debug, Default, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Counts {
    pub outcomes: OutcomeCounts,
    pub results: ResultCounts,
    pub endings: [u64; By::ALL.len()],
    #[serde(deserialize_with = "padded")]
    pub findings: [u64; Finding::ALL.len()],
    /// Records with any finding.
    pub flawed: u64,
    /// Games by their number of moves.
    pub lengths: BTreeMap<u32, u64>,
    #[serde(default)]
    pub terminations: [u64; Termination::ALL.len()],
    #[serde(default)]
    pub samples: u64,
    /// In a group of one player's games: their results, counted as if they had always had Black.
    #[serde(default)]
    pub own: ResultCounts,
}

/// A saved tally may be from before the last kinds were added.
fn padded<'de, D: serde::Deserializer<'de>, const N: usize>(deserializer: D) -> Result<[u64; N], D::Error> {
    let mut counts = Vec::deserialize(deserializer)?;
    counts.resize(counts.len().max(N), 0);
    counts.try_into().map_err(|_| serde::de::Error::custom("too many kinds of findings"))
}

impl Counts {
    #[inline]
    pub fn add(&mut self, record: &Record) {
        self.outcomes[record.verdict().outcome as usize] += 1;
        self.results.add(record.result());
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
        self.samples += u64::from(record.is_sample());
        if let Some(plies) = record.plies() {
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
