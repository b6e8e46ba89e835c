//! How long players thought.

use serde::{Deserialize, Serialize};

use super::by_player::Sum;
use crate::record::{Entry, Record};

/// The time that a player took, over the moves whose time is known. Book moves are not among them.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TimeUse {
    /// How many such moves there are.
    pub moves: u64,
    /// Their time together.
    pub milliseconds: u64,
    /// The time of the slowest.
    pub longest_milliseconds: u64,
}

impl TimeUse {
    /// The milliseconds of an average move.
    pub fn mean(self) -> f64 {
        self.milliseconds as f64 / self.moves.max(1) as f64
    }

    /// Black's and White's.
    pub(super) fn of(record: &Record) -> [Self; 2] {
        let mut both = [Self::default(); 2];
        for (ply, entry) in record.raw.entries.iter().filter(|&(ply, _)| ply > record.book_plies()) {
            if let (Entry::Milliseconds(time), Some(played)) = (entry, record.moves().get(ply - 1)) {
                let milliseconds = time.into();
                both[played.colour() as usize].add(Self {
                    moves: 1,
                    milliseconds,
                    longest_milliseconds: milliseconds,
                });
            }
        }
        both
    }

    pub(super) fn add(&mut self, other: Self) {
        self.moves = self.moves.saturating_add(other.moves);
        self.milliseconds = self.milliseconds.saturating_add(other.milliseconds);
        self.longest_milliseconds = self.longest_milliseconds.max(other.longest_milliseconds);
    }

    pub(super) fn if_any(self) -> Option<Self> {
        (self.moves > 0).then_some(self)
    }
}

impl Sum for TimeUse {
    fn merge(&mut self, other: Self) {
        self.add(other);
    }

    /// It does not keep their number.
    fn games(self) -> u64 {
        0
    }
}
