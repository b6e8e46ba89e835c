//! Where a game was won and lost.

use std::fmt;

use serde::Serialize;

use super::Solution;
use crate::{
    board::{Colour, Point},
    row::{Cell, Cells, Row, items, serialize_as_row},
    rules::Move,
};

/// The turning points of a game, by [forced wins](super::Solver::forced_win).
#[derive(Debug, Default, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Review {
    /// `None` in a game that nobody won, or whose winner had no forced win at their last turn, or had one from the
    /// end of the book.
    pub losing_move: Option<LosingMove>,
    /// The wins that were let go, in order.
    pub missed: Vec<MissedWin>,
    /// The sides that were shown to have a forced win at some turn.
    pub had_win: Vec<Colour>,
    /// The moves before which the budget could not tell whether their player had one.
    pub open_plies: Vec<usize>,
}

/// The loser's earliest move after which the winner had a forced win at each of their turns. If the loser is proved to
/// have been lost already, the winner's quiet move before it won too, and the blame goes a turn earlier.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct LosingMove {
    /// Its number, from 1.
    pub ply: usize,
    /// Who played it.
    pub colour: Colour,
    /// The move.
    pub played: Move,
    /// Whether the winner is proved to have had no win at the turn before. If not, it is only the earliest move that
    /// could be shown to lose.
    pub settled: bool,
    /// The win that it allowed; `None` if the move lost by itself, as a foul does.
    pub win: Option<Solution>,
    /// What could have been played instead.
    pub defence: Defence,
}

/// Whether some other move would have left the winner no forced win.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Defence {
    /// This one would.
    Holds(Point),
    /// The budget ran out.
    Unknown,
}

/// A forced win that its player no longer had at their next turn.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct MissedWin {
    /// The number of the move that let it go, from 1.
    pub ply: usize,
    /// Who played it.
    pub colour: Colour,
    /// The move.
    #[serde(rename = "move")]
    pub played: Move,
    /// Whether the win is proved to be gone. If not, the budget ran out before one was found again.
    pub settled: bool,
    /// The win.
    pub win: Solution,
}

impl Defence {
    /// The move, if one was found.
    pub fn point(self) -> Option<Point> {
        match self {
            Self::Holds(point) => Some(point),
            Self::Unknown => None,
        }
    }
}

/// The columns that `fivescan review` adds.
impl Row for Review {
    fn cells(review: Option<&Self>, cells: &mut impl Cells) {
        let missed = review.and_then(|review| serde_json::to_string(&review.missed).ok());
        let mut had_win = review.map(|review| review.had_win.iter().map(|colour| colour.name()));
        cells.nest("losing_move", review.and_then(|review| review.losing_move.as_ref()));
        cells.put("missed", Cell::Json(missed.as_deref()));
        cells.put("had_win", Cell::Words(items(&mut had_win)));
        cells.put(
            "open_plies",
            Cell::Numbers(items(&mut review.map(|review| review.open_plies.iter().copied()))),
        );
    }
}

impl Row for LosingMove {
    fn cells(losing: Option<&Self>, cells: &mut impl Cells) {
        cells.put("ply", Cell::Number(losing.map(|losing| losing.ply)));
        cells.put("colour", Cell::Word(losing.map(|losing| losing.colour.name())));
        cells.put("move", Cell::Text(losing.map(|losing| losing.played.to_string()).as_deref()));
        cells.put("settled", Cell::Flag(losing.map(|losing| losing.settled)));
        cells.nest("win", losing.and_then(|losing| losing.win.as_ref()));
        cells.nest("defence", losing.map(|losing| &losing.defence));
    }
}

impl Row for Defence {
    fn cells(defence: Option<&Self>, cells: &mut impl Cells) {
        let status = |defence: &Self| match defence {
            Self::Holds(_) => "holds",
            Self::Unknown => "unknown",
        };
        let point = defence.and_then(|defence| defence.point());
        cells.put("status", Cell::Word(defence.map(status)));
        cells.put("move", Cell::Text(point.map(|point| point.to_string()).as_deref()));
    }
}

serialize_as_row!(Review);

fn write_line(win: &Solution, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    win.line().into_iter().flatten().try_for_each(|point| write!(f, " {point}"))
}

/// In sentences.
impl fmt::Display for LosingMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}'s {} loses", self.colour.title(), self.played)?;
        if let Some(win) = &self.win {
            f.write_str(" to")?;
            write_line(win, f)?;
        }
        match self.defence {
            Defence::Holds(point) => write!(f, ". {point} holds."),
            Defence::Unknown => f.write_str(". Whether another move holds is open."),
        }?;
        f.write_str(if self.settled { "" } else { " Whether the game was lost earlier is open." })
    }
}

/// In sentences.
impl fmt::Display for MissedWin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let verb = if self.settled { "lets go" } else { "may let go" };
        write!(f, "{}'s {} {verb} the win", self.colour.title(), self.played)?;
        write_line(&self.win, f)?;
        f.write_str(".")
    }
}
