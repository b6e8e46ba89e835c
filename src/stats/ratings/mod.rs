//! Elo ratings by maximum likelihood, as Gomocup fits them, and how certain they are.
//!
//! A *strength* is a rating in natural units: a lead of 1 means odds of e to 1.

mod dense;
mod fit;
mod network;

use serde::Serialize;

pub(super) use fit::{Fit, Meeting, Rating};
pub(super) use network::MOST_IN_CORE;

use crate::{
    error::{Result, bail, quoted},
    names::named,
    record::comparable,
};

pub(super) const ELO_PER_STRENGTH: f64 = 400.0 / std::f64::consts::LN_10;

named! {
    /// What tells players with equal points apart.
    #[non_exhaustive]
    pub enum TieBreak ("tie-break") {
        /// The higher [`buchholz`](super::Player::buchholz).
        Buchholz = "buchholz",
        /// The higher [`berger`](super::Player::berger).
        Berger = "berger",
        /// Their wins less their losses against one another, if all of them have met on the board.
        Direct = "direct",
        /// More games won on the board.
        Wins = "wins",
    }
}

named! {
    /// The order in which players are shown.
    pub enum StandingsOrder ("order of the standings") {
        /// By points and tie-breaks, as suits one event.
        Rank = "rank",
        /// By rating and pool, with provisional players apart, as suits a mixed collection.
        Rating = "rating",
    }
}

/// How ratings and ranks are worked out from a [`Tally`](super::Tally). By default, ratings are fitted as Gomocup does.
#[derive(Debug, Clone)]
pub struct RatingSettings {
    pub(super) anchors: Vec<(String, f64)>,
    pub(super) fits_advantage: bool,
    pub(super) min_games: u64,
    pub(super) tie_breaks: Vec<TieBreak>,
    pub(super) order: Option<StandingsOrder>,
}

impl Default for RatingSettings {
    fn default() -> Self {
        Self {
            anchors: Vec::new(),
            fits_advantage: false,
            min_games: Self::MIN_GAMES,
            tie_breaks: TieBreak::ALL.into(),
            order: None,
        }
    }
}

impl RatingSettings {
    /// The default of [`Self::min_games`].
    pub const MIN_GAMES: u64 = 5;

    /// Holds a player's rating at `elo`, in place of holding the mean of their pool at 1600.
    ///
    /// # Errors
    /// If `elo` is not within 100,000 of zero, or the player has another anchor already.
    pub fn anchor(mut self, name: &str, elo: f64) -> Result<Self> {
        if !(-1e5..=1e5).contains(&elo) {
            bail!(Limit, "an anchor's rating must be a number from -100000 to 100000");
        }
        if self.anchors.iter().any(|(other, rating)| comparable(other) == comparable(name) && *rating != elo)
        {
            bail!("{} has two anchors", quoted(name));
        }
        self.anchors.push((name.into(), elo));
        Ok(self)
    }

    /// The tie-breaks, in the order in which they are asked. The default is [`TieBreak::ALL`].
    #[must_use]
    pub fn tie_breaks(self, tie_breaks: impl IntoIterator<Item = TieBreak>) -> Self {
        Self { tie_breaks: tie_breaks.into_iter().collect(), ..self }
    }

    /// Chooses the [order](super::Statistics::order), which otherwise follows from the games' events.
    #[must_use]
    pub fn order(self, order: impl Into<Option<StandingsOrder>>) -> Self {
        Self { order: order.into(), ..self }
    }

    /// Also fits what it is worth to have Black.
    #[must_use]
    pub fn first_move_advantage(self) -> Self {
        Self { fits_advantage: true, ..self }
    }

    /// Marks players with fewer rated games as [`provisional`](super::Player::provisional).
    #[must_use]
    pub fn min_games(self, min_games: u64) -> Self {
        Self { min_games, ..self }
    }
}

/// What having Black is worth.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Advantage {
    /// In rating points.
    pub elo: f64,
    /// The lower end of its 95% interval.
    pub elo_low: f64,
    /// The upper end.
    pub elo_high: f64,
}
