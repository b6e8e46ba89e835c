//! What is said of each player.

use std::{cmp::Ordering, collections::BTreeMap};

use serde::Serialize;

use super::{Performance, Profile, RoundResult, TimeUse, WinsLossesDraws, ratings::Rating};
use crate::record::{Termination, WonBy};

/// One line of the standings.
#[derive(Debug, Default, Clone, Serialize)]
#[non_exhaustive]
pub struct Player {
    /// The name, as the records most often spell it. Letter case makes no other player.
    pub name: String,
    /// All the games that they played, also those without a result.
    pub games: u64,
    /// Those that they played against themselves. Each counts twice among their games, once with each colour.
    #[serde(skip)]
    pub games_against_self: u64,
    /// Their results with either colour.
    #[serde(flatten)]
    pub total: WinsLossesDraws,
    /// Those with Black.
    pub as_black: WinsLossesDraws,
    /// Those with White.
    pub as_white: WinsLossesDraws,
    /// Their rating, to a tenth; `None` without a result against another named player.
    pub elo: Option<f64>,
    /// The lower end of its 95% interval, against the pool's mean or its anchors; `None` in a pool that is too large.
    pub elo_low: Option<f64>,
    /// The upper end.
    pub elo_high: Option<f64>,
    /// The set of players that a chain of games links them to, from 1 for the largest. Ratings compare only within a pool.
    pub pool: Option<usize>,
    /// Their results by how the files say that the games ended.
    pub terminations: BTreeMap<Termination, WinsLossesDraws>,
    /// Whether they have [too few](super::RatingSettings::min_games) rated games to be ranked, while others have enough.
    pub provisional: bool,
    /// The time that they took, if it [was counted](super::Settings::times) and the files give it.
    pub time: Option<TimeUse>,
    /// Their wins by how they came about; empty unless that [was counted](super::Settings::how_won).
    pub won_by: BTreeMap<WonBy, u64>,
    /// Likewise, their losses.
    pub lost_by: BTreeMap<WonBy, u64>,
    /// If the scan [proves](crate::Scan::prove) unfinished games, their results if each proved one counted.
    pub by_proofs: Option<WinsLossesDraws>,
    /// Their place by points and [tie-breaks](super::RatingSettings::tie_breaks), from 1. Equal players share one.
    pub rank: u32,
    /// 1 for a win and ½ for a draw, also by a forfeit or a bye.
    pub points: f64,
    /// The sum of their opponents' points, once for each game with a result. A bye or a forfeit counts as a game against
    /// somebody with as many points as they have themselves.
    pub buchholz: f64,
    /// Their Sonneborn-Berger: the same sum, with each game weighted by their score in it.
    pub berger: f64,
    /// Their forfeits, which are not among their games.
    pub forfeits: WinsLossesDraws,
    /// Likewise, their byes.
    pub byes: WinsLossesDraws,
    /// What they had in each of the [rounds](super::Statistics::rounds), in that order.
    pub rounds: Vec<RoundResult>,
    /// How they did against the ratings that the files give.
    pub performance: Option<Box<Performance>>,
    /// Their form and their openings, if they are the filter's player or [all have one](super::Settings::profiles).
    pub profile: Option<Box<Profile>>,
}

/// One player's results against another.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Encounter {
    /// Whose side it is seen from.
    pub player: String,
    /// Whom they met.
    pub opponent: String,
    /// How it went.
    #[serde(flatten)]
    pub score: WinsLossesDraws,
    /// The likelihood of superiority: the chance, by all games, that the player is the stronger of the two.
    pub los: Option<f64>,
}

impl Player {
    pub(super) fn set_rating(&mut self, rating: Rating) {
        let to_tenths = |elo: f64| Some((elo * 10.0).round() / 10.0);
        self.elo = to_tenths(rating.elo);
        self.elo_low = rating.margin.and_then(|margin| to_tenths(rating.elo - margin));
        self.elo_high = rating.margin.and_then(|margin| to_tenths(rating.elo + margin));
        self.pool = Some(rating.pool + 1);
    }

    /// Their cell in a Swiss table, such as `12b1`. It is empty if they had nothing in that round.
    pub fn in_round(&self, round: &str) -> String {
        let texts: Vec<&str> =
            self.rounds.iter().filter(|own| own.round == round).map(|own| &*own.text).collect();
        texts.join(" ")
    }

    /// The 95% interval of their rating.
    pub fn interval(&self) -> Option<(f64, f64)> {
        self.elo_low.zip(self.elo_high)
    }

    /// Pool by pool, the largest first, and within each the best first.
    pub(super) fn order(&self, other: &Self) -> Ordering {
        let pool_of = |player: &Self| player.pool.unwrap_or(usize::MAX);
        let elo_of = |player: &Self| player.elo.unwrap_or(0.0);
        (pool_of(self).cmp(&pool_of(other)))
            .then(elo_of(other).total_cmp(&elo_of(self)))
            .then_with(|| self.name.cmp(&other.name))
    }

    pub(super) fn has_won_or_lost_all(&self) -> bool {
        self.elo.is_some() && self.total.draws == 0 && self.total.wins.min(self.total.losses) == 0
    }
}
