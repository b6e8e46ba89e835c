//! The scores of a match, and what follows from their mean and variance.

use crate::results::{Z_95, normal_below};
use crate::stats::ratings::ELO_PER_STRENGTH;

/// Normalized Elo for each standard deviation that a game's mean score is above a half.
pub(super) const NELO_PER_DEVIATION: f64 = 2.0 * ELO_PER_STRENGTH;

/// The results of a match, from one player's side.
///
/// ```
/// let sample = fivescan::stats::Sample::Games { wins: 110, losses: 46, draws: 44 };
/// assert_eq!(sample.elo().map(f64::round), Some(115.0));
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Sample {
    /// Games, each by itself.
    Games {
        /// Those won.
        wins: u64,
        /// Those lost.
        losses: u64,
        /// Those drawn.
        draws: u64,
    },
    /// Pairs of games that gave 0, ½, 1, 1½ and 2 points.
    Pairs([u64; 5]),
}

impl Sample {
    /// Each possible score from 0 to 1, and how often it came.
    pub(super) fn scores(self) -> Vec<(f64, f64)> {
        let counts = match self {
            Self::Games { wins, losses, draws } => vec![losses, draws, wins],
            Self::Pairs(counts) => counts.into(),
        };
        let best = (counts.len() - 1) as f64;
        (0..).zip(counts).map(|(points, count)| (f64::from(points) / best, count as f64)).collect()
    }

    /// How many games make one score.
    pub(super) fn games_each(self) -> f64 {
        if matches!(self, Self::Pairs(_)) { 2.0 } else { 1.0 }
    }

    /// The mean score, and the variance of that mean.
    fn estimate(self) -> Option<(f64, f64)> {
        let scores = self.scores();
        let count: f64 = scores.iter().map(|(_, count)| count).sum();
        let (mean, variance) = mean_and_variance(&scores);
        (count > 0.0).then_some((mean, variance / count))
    }

    /// The lead in Elo; `None` unless both sides have scored.
    pub fn elo(self) -> Option<f64> {
        elo_of(self.estimate()?.0)
    }

    /// The ends of the lead's 95% interval; `None` for one that has no bound.
    pub fn elo_interval(self) -> [Option<f64>; 2] {
        [-Z_95, Z_95].map(|z| self.estimate().and_then(|(mean, variance)| elo_of(mean + z * variance.sqrt())))
    }

    /// The lead in normalized Elo, which does not depend on how many games are drawn; `None` if all scores are equal.
    pub fn normalized_elo(self) -> Option<f64> {
        let (mean, variance) = mean_and_variance(&self.scores());
        Some((mean - 0.5) / (self.games_each() * variance).sqrt() * NELO_PER_DEVIATION)
            .filter(|elo| elo.is_finite())
    }

    /// The likelihood of superiority, from 0 to 1.
    pub fn los(self) -> f64 {
        self.estimate().map_or(0.5, |(mean, variance)| normal_below(mean - 0.5, variance))
    }
}

/// Of values with their weights.
pub(super) fn mean_and_variance(scores: &[(f64, f64)]) -> (f64, f64) {
    let total: f64 = scores.iter().map(|(_, weight)| weight).sum();
    let mean = scores.iter().map(|(score, weight)| score * weight).sum::<f64>() / total;
    (mean, scores.iter().map(|(score, weight)| (score - mean).powi(2) * weight).sum::<f64>() / total)
}

fn elo_of(score: f64) -> Option<f64> {
    Some(ELO_PER_STRENGTH * (score / (1.0 - score)).ln()).filter(|elo| elo.is_finite())
}
