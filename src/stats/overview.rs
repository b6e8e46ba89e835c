//! The figures that are given for the whole input and for each group.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{Results, Score, WinsLossesDraws, counts::Counts};
use crate::{
    board::Colour,
    record::{Finding, Termination},
    rules::{By, Outcome},
};

/// The totals of some records.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Overview {
    /// All of them.
    pub records: u64,
    /// Those with an order of moves, other than samples, forfeits and byes.
    pub games: u64,
    /// Those without one, other than samples.
    pub positions: u64,
    /// By their outcome on the board.
    pub outcomes: BTreeMap<Outcome, u64>,
    /// Those that [were played](crate::Record::play), by their result, which may be a recorded one.
    pub results: Results,
    /// Black's score, if any has a result.
    pub black_score: Option<Score>,
    /// The results from one player's side: the filter's player, or in a group by player, opponent or colour, the
    /// group's.
    pub player_results: Option<WinsLossesDraws>,
    /// That player's score.
    pub player_score: Option<Score>,
    /// By what decided the outcome.
    pub endings: BTreeMap<By, u64>,
    /// How many have each finding.
    pub findings: BTreeMap<Finding, u64>,
    /// How many have any.
    pub records_with_findings: u64,
    /// The lengths of the games.
    pub lengths: Lengths,
    /// By how their files say that they ended.
    pub terminations: BTreeMap<Termination, u64>,
    /// How many are training samples, each a position within a game.
    pub samples: u64,
    /// How many are [forfeits](crate::Play::Forfeit).
    pub forfeits: u64,
    /// How many are [byes](crate::Play::Bye).
    pub byes: u64,
}

/// The number of moves in a game. Each figure is `None` if there is no game.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Lengths {
    /// The mean.
    pub mean: Option<f64>,
    /// The shortest.
    pub min: Option<u32>,
    /// The least length that a tenth of the games do not exceed.
    pub p10: Option<u32>,
    /// Likewise, a quarter.
    pub p25: Option<u32>,
    /// Likewise, half.
    pub median: Option<u32>,
    /// Likewise, three quarters.
    pub p75: Option<u32>,
    /// Likewise, nine tenths.
    pub p90: Option<u32>,
    /// The longest.
    pub max: Option<u32>,
    /// The games of each length.
    pub histogram: BTreeMap<u32, u64>,
}

/// Pairs each value of an enum with its count.
pub(super) fn by_value<T: Copy + Ord>(values: &[T], counts: &[u64]) -> BTreeMap<T, u64> {
    values.iter().copied().zip(counts.iter().copied()).collect()
}

impl Overview {
    pub(super) fn of(counts: &Counts) -> Self {
        let records = counts.records();
        let games = counts.lengths.values().sum();
        let results = Results::from(counts.results);
        let player_results = counts.own.as_own();
        Self {
            records,
            games,
            positions: records.saturating_sub(games + counts.samples + counts.forfeits + counts.byes),
            outcomes: by_value(Outcome::ALL, &counts.outcomes),
            results,
            black_score: results.score(Colour::Black),
            player_results,
            player_score: player_results.and_then(WinsLossesDraws::score),
            endings: by_value(By::ALL, &counts.endings),
            findings: by_value(Finding::ALL, &counts.findings),
            records_with_findings: counts.flawed,
            lengths: Lengths::of(&counts.lengths, games),
            terminations: by_value(Termination::ALL, &counts.terminations),
            samples: counts.samples,
            forfeits: counts.forfeits,
            byes: counts.byes,
        }
    }
}

impl Lengths {
    fn of(histogram: &BTreeMap<u32, u64>, games: u64) -> Self {
        let percentile = |percent: u128| {
            let mut seen = 0;
            histogram.iter().find_map(|(&plies, &count)| {
                seen += u128::from(count);
                (100 * seen >= percent * u128::from(games)).then_some(plies)
            })
        };
        let moves: f64 = histogram.iter().map(|(&plies, &count)| f64::from(plies) * count as f64).sum();
        Self {
            mean: (games > 0).then(|| moves / games as f64),
            min: percentile(0),
            p10: percentile(10),
            p25: percentile(25),
            median: percentile(50),
            p75: percentile(75),
            p90: percentile(90),
            max: percentile(100),
            histogram: histogram.clone(),
        }
    }
}
