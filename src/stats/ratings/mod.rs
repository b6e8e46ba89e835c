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
    record::comparable,
};

pub(super) const ELO_PER_STRENGTH: f64 = 400.0 / std::f64::consts::LN_10;

/// How ratings are worked out from a [`Tally`](super::Tally). The default is Gomocup's way.
#[derive(Debug, Clone)]
pub struct RatingSettings {
    pub(super) anchors: Vec<(String, f64)>,
    pub(super) fits_advantage: bool,
    pub(super) min_games: u64,
}

impl Default for RatingSettings {
    fn default() -> Self {
        Self { anchors: Vec::new(), fits_advantage: false, min_games: Self::MIN_GAMES }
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
