//! Who won, and the score that follows from it.

use serde::{Deserialize, Serialize};

use crate::{board::Colour, record::Counted};

/// The normal quantile of a two-sided 95% interval.
pub(crate) const Z_95: f64 = 1.959_963_984_540_054;

/// The chance that a normal variable with mean 0 is below `value`. Without any variance, 0 is half below.
pub(crate) fn normal_below(value: f64, variance: f64) -> f64 {
    if value == 0.0 { 0.5 } else { libm::erfc(-value / (2.0 * variance.max(0.0)).sqrt()) / 2.0 }
}

/// Records by their [`result`](crate::Record::result).
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Results {
    /// Won by Black.
    pub black: u64,
    /// Won by White.
    pub white: u64,
    /// Drawn.
    pub draw: u64,
    /// Without a result.
    pub unknown: u64,
    /// With a recorded result that the moves refute. They count for nobody.
    pub disputed: u64,
}

/// A side's share of the points, a draw being half a point, with Wilson's 95% interval.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Score {
    /// From 0 to 1.
    pub score: f64,
    /// The lower end of the interval.
    pub low: f64,
    /// The upper end.
    pub high: f64,
}

/// Such as `52.1% (50.2-54.0)`.
impl std::fmt::Display for Score {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{:.1}% ({:.1}-{:.1})", 100.0 * self.score, 100.0 * self.low, 100.0 * self.high)
    }
}

impl Results {
    /// All of them.
    pub fn games(self) -> u64 {
        self.with_result() + self.unknown + self.disputed
    }

    /// Those that were won or drawn.
    pub(crate) fn with_result(self) -> u64 {
        self.black + self.white + self.draw
    }

    /// The side that they favour beyond chance, where this is one of `tests` such questions. Of all those, any has a
    /// wrong answer only one time in twenty (Bonferroni).
    pub(crate) fn favour(self, tests: usize) -> Option<Colour> {
        let side = if self.black > self.white { Colour::Black } else { Colour::White };
        let lead = self.black.abs_diff(self.white);
        let chance = 2.0 * normal_below(-(lead as f64), self.with_result() as f64);
        (chance < 0.05 / tests.max(1) as f64).then_some(side)
    }

    /// Whether they show an even game: the whole 95% interval of Black's score is within `margin` of a half.
    pub fn are_balanced(self, margin: f64) -> bool {
        self.black_score().is_some_and(|black| 0.5 - margin <= black.low && black.high <= 0.5 + margin)
    }

    /// The score of `side`, if any game has a result.
    pub fn score(self, side: Colour) -> Option<Score> {
        let black = self.black_score()?;
        Some(match side {
            Colour::Black => black,
            Colour::White => Score { score: 1.0 - black.score, low: 1.0 - black.high, high: 1.0 - black.low },
        })
    }

    fn black_score(self) -> Option<Score> {
        let games = self.with_result() as f64;
        if games == 0.0 {
            return None;
        }
        let score = (self.black as f64 + self.draw as f64 / 2.0) / games;
        let spread = Z_95 * Z_95 / games;
        let margin = (spread * score * (1.0 - score) + spread * spread / 4.0).sqrt();
        let bound = |margin: f64| ((score + spread / 2.0 + margin) / (1.0 + spread)).clamp(0.0, 1.0);
        Some(Score { score, low: bound(-margin), high: bound(margin) })
    }
}

/// Records by how they are [`Counted`], in that order.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct ResultCounts(pub [u64; 5]);

impl ResultCounts {
    #[inline]
    pub fn add(&mut self, result: Counted) {
        self.0[result as usize] += 1;
    }

    pub fn add_many(&mut self, result: Counted, games: u64) {
        self.0[result as usize] += games;
    }

    /// Of counts in which a player has always had Black: that player's results, if there are any games.
    pub fn as_own(self) -> Option<WinsLossesDraws> {
        (self.games() > 0).then(|| WinsLossesDraws::of(self.into(), Colour::Black))
    }

    pub fn merge(&mut self, other: Self) {
        self.0 = std::array::from_fn(|result| self.0[result].saturating_add(other.0[result]));
    }

    pub fn games(self) -> u64 {
        self.0.into_iter().fold(0, u64::saturating_add)
    }
}

impl From<ResultCounts> for Results {
    fn from(ResultCounts([black, white, draw, unknown, disputed]): ResultCounts) -> Self {
        Self { black, white, draw, unknown, disputed }
    }
}

/// Games with a result, from one player's side.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct WinsLossesDraws {
    /// Those won.
    pub wins: u64,
    /// Those lost.
    pub losses: u64,
    /// Those drawn.
    pub draws: u64,
}

impl WinsLossesDraws {
    pub(crate) fn of(results: Results, side: Colour) -> Self {
        match side {
            Colour::Black => Self { wins: results.black, losses: results.white, draws: results.draw },
            Colour::White => Self { wins: results.white, losses: results.black, draws: results.draw },
        }
    }

    pub(crate) fn add(&mut self, other: Self) {
        self.wins += other.wins;
        self.losses += other.losses;
        self.draws += other.draws;
    }

    /// Counts a game in which the player got this many half points.
    pub(crate) fn add_game(&mut self, half_points: u8) {
        *[&mut self.losses, &mut self.draws, &mut self.wins][usize::from(half_points)] += 1;
    }

    /// All of them.
    pub fn games(self) -> u64 {
        self.wins + self.losses + self.draws
    }

    /// 1 for each win, and ½ for each draw.
    pub fn points(self) -> f64 {
        self.wins as f64 + self.draws as f64 / 2.0
    }

    /// The player's score, if there are any.
    pub fn score(self) -> Option<Score> {
        Results { black: self.wins, white: self.losses, draw: self.draws, ..Results::default() }.black_score()
    }
}
