//! How players did against the ratings that their files give.

use serde::{Deserialize, Serialize};

use super::by_player::Sum;

/// A player's games with a result against opponents whose rating the files give.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Performance {
    /// The rating that would be expected to score so against those opponents' mean. It is at most 800 from that.
    pub rating: f64,
    /// How many games there are.
    pub games: u64,
    /// The opponents' mean rating.
    pub opponents_rating: f64,
    /// Of the games in which the player has a rating too, if there are any.
    pub expectation: Option<Expectation>,
}

/// What the ratings of both sides predict for some games, and what came of them.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Expectation {
    /// How many games there are.
    pub games: u64,
    /// The player's own mean rating in them.
    pub own_rating: f64,
    /// The points that they got.
    pub points: f64,
    /// The points that were expected.
    pub expected: f64,
}

/// Whole numbers, so that the order of the games makes no difference.
#[derive(Debug, Default, Clone, Copy, Serialize, Deserialize)]
pub(super) struct RatedGames {
    /// With the opponents' ratings.
    against_rated: RatingSum,
    /// With the player's own.
    both_rated: RatingSum,
    expected_millionths: u64,
}

#[derive(Debug, Default, Clone, Copy, Serialize, Deserialize)]
struct RatingSum {
    games: u64,
    half_points: u64,
    ratings: u64,
}

impl RatingSum {
    fn merge(&mut self, other: Self) {
        self.games = self.games.saturating_add(other.games);
        self.half_points = self.half_points.saturating_add(other.half_points);
        self.ratings = self.ratings.saturating_add(other.ratings);
    }

    fn mean(self) -> f64 {
        self.ratings as f64 / self.games as f64
    }
}

impl RatedGames {
    pub fn of_game(half_points: u8, own: Option<u32>, opponent: u32) -> Self {
        let with =
            |rating: u32| RatingSum { games: 1, half_points: half_points.into(), ratings: rating.into() };
        let expected = |own: u32| 1.0 / (1.0 + libm::exp10((f64::from(opponent) - f64::from(own)) / 400.0));
        Self {
            against_rated: with(opponent),
            both_rated: own.map(with).unwrap_or_default(),
            expected_millionths: own.map_or(0, |own| (1e6 * expected(own)).round() as u64),
        }
    }

    pub fn work_out(self) -> Option<Performance> {
        const LARGEST_LEAD: f64 = 800.0;
        let Self { against_rated: all, both_rated: both, .. } = self;
        let to_tenths = |rating: f64| (10.0 * rating).round() / 10.0;
        let score = (all.half_points as f64 / 2.0 / all.games as f64).min(1.0);
        let lead = (400.0 * libm::log10(score / (1.0 - score))).clamp(-LARGEST_LEAD, LARGEST_LEAD);
        (all.games > 0).then(|| Performance {
            rating: to_tenths(all.mean() + lead),
            games: all.games,
            opponents_rating: to_tenths(all.mean()),
            expectation: (both.games > 0).then(|| Expectation {
                games: both.games,
                own_rating: to_tenths(both.mean()),
                points: both.half_points as f64 / 2.0,
                expected: (self.expected_millionths as f64 / 1e4).round() / 100.0,
            }),
        })
    }
}

impl Sum for RatedGames {
    fn merge(&mut self, other: Self) {
        self.against_rated.merge(other.against_rated);
        self.both_rated.merge(other.both_rated);
        self.expected_millionths = self.expected_millionths.saturating_add(other.expected_millionths);
    }

    fn games(self) -> u64 {
        self.against_rated.games
    }
}
