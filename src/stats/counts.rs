//! The plain counts, which are kept for the whole input and for each group.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{
    board::Colour,
    record::{Counted, Facts, Finding, Judgement, OutcomeCounts, Play, Record, Termination},
    results::ResultCounts,
    rules::By,
};

pub(super) fn total(counts: impl IntoIterator<Item = u64>) -> u64 {
    counts.into_iter().fold(0, u64::saturating_add)
}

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
    /// Of the records that were played.
    pub results: ResultCounts,
    pub forfeits: u64,
    pub byes: u64,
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
        self.add_without_length(&record.judgement, record.raw.facts, record.counted(), record.play());
        if let Some(plies) = record.plies().filter(|_| !record.is_sample() && record.play() == Play::Played) {
            *self.lengths.entry(plies as u32).or_default() += 1;
        }
    }

    pub fn add_own(&mut self, record: &Record, side: Colour) {
        if record.play() == Play::Played {
            self.own.add(record.counted().seen_from(side));
        }
    }

    #[inline(always)]
    pub fn add_without_length(&mut self, judgement: &Judgement, facts: Facts, result: Counted, play: Play) {
        let Judgement { verdict, findings, .. } = *judgement;
        self.outcomes[verdict.outcome as usize] += 1;
        match play {
            Play::Played => self.results.add(result),
            Play::Forfeit => self.forfeits += 1,
            Play::Bye => self.byes += 1,
        }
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
        self.forfeits += other.forfeits;
        self.byes += other.byes;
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
