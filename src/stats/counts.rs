//! The plain counts, which are also kept for each group of `--by`.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::add_each;
use crate::{
    record::{Finding, Record},
    rules::{By, Outcome},
};

/// The normal quantile of a two-sided 95% interval.
pub(super) const Z: f64 = 1.959_963_984_540_054;

/// Games that Black won, White won, were drawn, and have no result.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Results(pub [u64; 4]);

/// A side's share of the points, a draw being half a point, with Wilson's 95% interval.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub(crate) struct Score {
    pub score: f64,
    pub low: f64,
    pub high: f64,
}

impl Results {
    #[inline]
    pub fn add(&mut self, result: Option<Outcome>) {
        self.0[result.map_or(3, |result| result as usize)] += 1;
    }

    pub fn merge(&mut self, other: Self) {
        add_each(&mut self.0, &other.0);
    }

    pub fn games(self) -> u64 {
        self.0.iter().sum()
    }

    pub fn black_score(self) -> Option<Score> {
        let [black, white, draws, _] = self.0.map(|count| count as f64);
        let games = Some(black + white + draws).filter(|&games| games > 0.0)?;
        let (score, spread) = ((black + draws / 2.0) / games, Z * Z / games);
        let margin = (spread * score * (1.0 - score) + spread * spread / 4.0).sqrt();
        let [low, high] = [-margin, margin]
            .map(|margin| ((score + spread / 2.0 + margin) / (1.0 + spread)).clamp(0.0, 1.0));
        Some(Score { score, low, high })
    }
}

#[derive(Debug, Default, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Counts {
    pub outcomes: [u64; 5],
    pub results: Results,
    pub endings: [u64; By::ALL.len()],
    pub findings: [u64; Finding::ALL.len()],
    /// Records with any finding.
    pub flawed: u64,
    /// Games by their number of moves.
    pub lengths: BTreeMap<u32, u64>,
}

impl Counts {
    #[inline]
    pub fn add(&mut self, row: &Record, result: Option<Outcome>) {
        self.outcomes[row.verdict.outcome as usize] += 1;
        self.results.add(result);
        row.verdict.by.inspect(|&by| self.endings[by as usize] += 1);
        row.findings().for_each(|finding| self.findings[finding as usize] += 1);
        self.flawed += u64::from(!row.findings.is_empty());
        row.plies().inspect(|&plies| *self.lengths.entry(plies as u32).or_default() += 1);
    }

    pub fn merge(&mut self, other: &Self) {
        add_each(&mut self.outcomes, &other.outcomes);
        self.results.merge(other.results);
        add_each(&mut self.endings, &other.endings);
        add_each(&mut self.findings, &other.findings);
        self.flawed += other.flawed;
        other.lengths.iter().for_each(|(&plies, &games)| *self.lengths.entry(plies).or_default() += games);
    }
}
