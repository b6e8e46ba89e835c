//! What a format leaves out of a record that it writes.

use std::fmt;

use crate::{
    board::Size,
    record::{Detail, RawRecord},
};

/// Something that a record had, and that the format it was written in has no place for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Loss {
    /// The order in which a game's stones were played.
    MoveOrder,
    /// The size of the board, which must be given to read the records back.
    Size,
    /// The rule, which must be given to judge the records as before.
    Rule,
    /// The result that the record claimed.
    Result,
    /// The players' names.
    Players,
    /// The event and the date.
    EventAndDate,
    /// The side to move, where the record stated it.
    SideToMove,
    /// The exact point of a move off the board. The move stays off the board.
    OffBoardPoint,
}

impl Loss {
    const ALL: [Self; 8] = [
        Self::MoveOrder,
        Self::Size,
        Self::Rule,
        Self::Result,
        Self::Players,
        Self::EventAndDate,
        Self::SideToMove,
        Self::OffBoardPoint,
    ];

    /// Whether `record` has this to lose.
    #[inline]
    fn affects(self, record: &RawRecord) -> bool {
        let has = |detail| !record.text(detail).is_empty();
        match self {
            Self::MoveOrder => record.flags.is_game(),
            Self::Size => record.size() != Size::STANDARD,
            Self::Rule => record.flags.rule().is_some(),
            Self::Result => record.flags.recorded().is_some(),
            Self::Players => has(Detail::BlackPlayer) || has(Detail::WhitePlayer),
            Self::EventAndDate => has(Detail::Event) || has(Detail::Date),
            Self::SideToMove => record.flags.to_move().is_some(),
            Self::OffBoardPoint => {
                let mut points = record.moves.iter().filter_map(|stone| stone.point());
                points.any(|point| !record.size().contains(point))
            }
        }
    }
}

impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::MoveOrder => "the order of moves",
            Self::Size => "board sizes",
            Self::Rule => "rules",
            Self::Result => "recorded results",
            Self::Players => "players",
            Self::EventAndDate => "events and dates",
            Self::SideToMove => "the side to move",
            Self::OffBoardPoint => "where a move off the board was",
        })
    }
}

/// A set of [`Loss`]es, a bit for each.
#[derive(Debug, Default, Clone, Copy)]
pub(crate) struct Losses(u16);

impl Losses {
    /// What `record` loses in a format that has no place for any of `left_out`.
    #[inline]
    pub(super) fn of(record: &RawRecord, left_out: &[Loss]) -> Self {
        let mut losses = Self::default();
        for &loss in left_out {
            if loss.affects(record) {
                losses.add(loss.into());
            }
        }
        losses
    }

    /// What `record` loses in a format that holds only the final board.
    pub(super) fn of_all_but_stones(record: &RawRecord) -> Self {
        let left_out =
            [Loss::MoveOrder, Loss::Rule, Loss::Result, Loss::Players, Loss::EventAndDate, Loss::SideToMove];
        Self::of(record, &left_out)
    }

    pub fn add(&mut self, other: Self) {
        self.0 |= other.0;
    }

    pub fn iter(self) -> impl Iterator<Item = Loss> {
        Loss::ALL.into_iter().filter(move |&loss| self.0 & Self::from(loss).0 != 0)
    }
}

impl From<Loss> for Losses {
    fn from(loss: Loss) -> Self {
        Self(1 << loss as u16)
    }
}
