//! Which result a game counts with.

use super::Flags;
use crate::{board::Colour, names::named, rules::Outcome};

named! {
    /// Which gives a game's result where the record and the board contradict each other.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum Trust ("source of results") {
        /// Neither does. The game is disputed, and counts for nobody.
        #[default]
        Neither = "neither",
        /// The result that the file claims.
        Record = "record",
        /// The outcome on the board.
        Board = "board",
        /// The same, and in an unfinished game the result that the scan [proves](crate::Scan::prove).
        Proof = "proof",
    }
}

impl Trust {
    #[inline]
    pub(crate) fn count(self, flags: Flags, outcome: Outcome) -> Counted {
        match (flags.recorded_given(outcome), self) {
            (None, _) => outcome.into(),
            (Some(recorded), _) if recorded == outcome || !outcome.is_result() => recorded.into(),
            (Some(recorded), Self::Record) => recorded.into(),
            (Some(_), Self::Board | Self::Proof) => outcome.into(),
            (Some(_), Self::Neither) => Counted::Disputed,
        }
    }
}

named! {
    /// A game's result for one of its sides.
    pub enum SideResult ("result of a side") {
        /// That side won.
        Win = "win",
        /// It lost.
        Loss = "loss",
        /// The game was drawn.
        Draw = "draw",
    }
}

impl SideResult {
    /// `result` is `Black`, `White` or `Draw`.
    #[inline]
    pub(crate) fn of(result: Outcome, side: Colour) -> Self {
        match result {
            Outcome::Draw => Self::Draw,
            _ if result == side.into() => Self::Win,
            _ => Self::Loss,
        }
    }
}

/// The heading under which a record is counted among results.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Counted {
    Black,
    White,
    Draw,
    Unknown,
    Disputed,
}

impl From<Outcome> for Counted {
    #[inline]
    fn from(outcome: Outcome) -> Self {
        match outcome {
            Outcome::Black => Self::Black,
            Outcome::White => Self::White,
            Outcome::Draw => Self::Draw,
            Outcome::Unfinished | Outcome::Both => Self::Unknown,
        }
    }
}

impl Counted {
    /// In the order of their numbers.
    pub const ALL: [Self; 5] = [Self::Black, Self::White, Self::Draw, Self::Unknown, Self::Disputed];

    #[inline]
    pub fn result(self) -> Option<Outcome> {
        match self {
            Self::Black => Some(Outcome::Black),
            Self::White => Some(Outcome::White),
            Self::Draw => Some(Outcome::Draw),
            Self::Unknown | Self::Disputed => None,
        }
    }

    /// What the player of `colour` got, from 0 to 2.
    pub fn half_points(self, colour: Colour) -> Option<u8> {
        match self.seen_from(colour) {
            Self::Black => Some(2),
            Self::Draw => Some(1),
            Self::White => Some(0),
            Self::Unknown | Self::Disputed => None,
        }
    }

    /// As if the player of `side` had had Black.
    #[inline]
    pub fn seen_from(self, side: Colour) -> Self {
        match (self, side) {
            (Self::Black, Colour::White) => Self::White,
            (Self::White, Colour::White) => Self::Black,
            _ => self,
        }
    }
}
