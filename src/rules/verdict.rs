use crate::{
    board::{Colour, Direction, Point},
    names::named,
};

named! {
    /// Who has won.
    pub enum Outcome ("outcome") {
        /// Black has won.
        Black = "black",
        /// White has won.
        White = "white",
        /// The board is full and nobody has won; as a recorded result, any draw.
        Draw = "draw",
        /// Nothing on the board ends the game.
        Unfinished = "unfinished",
        /// Each colour has a winning run, and there is no order of moves to say whose came first.
        Both = "both",
    }
}

impl Outcome {
    /// The outcome of a board, given whether Black has a winning run, whether White has, and whether it is full.
    #[inline]
    pub(crate) const fn of([black, white, full]: [bool; 3]) -> Self {
        match (black, white, full) {
            (true, true, _) => Self::Both,
            (true, false, _) => Self::Black,
            (false, true, _) => Self::White,
            (false, false, true) => Self::Draw,
            (false, false, false) => Self::Unfinished,
        }
    }

    /// Whether a game can have this as its result.
    pub(crate) const fn is_result(self) -> bool {
        matches!(self, Self::Black | Self::White | Self::Draw)
    }

    /// The same result, had the players held each other's stones.
    pub(crate) const fn swapped(self) -> Self {
        match self {
            Self::Black => Self::White,
            Self::White => Self::Black,
            other => other,
        }
    }
}

impl From<Colour> for Outcome {
    fn from(winner: Colour) -> Self {
        match winner {
            Colour::Black => Self::Black,
            Colour::White => Self::White,
        }
    }
}

named! {
    /// What decided the outcome.
    #[non_exhaustive]
    pub enum By ("ending") {
        /// A winning run.
        Five = "five",
        /// A full board.
        Full = "full",
        /// Black's foul of six or more in a row.
        Overline = "overline",
        /// Black's foul of two fours with one stone.
        DoubleFour = "double-four",
        /// Black's foul of two threes with one stone.
        DoubleThree = "double-three",
        /// A move on a taken point or off the board.
        Illegal = "illegal",
    }
}

/// A winning run. Lines sort by their first stones in reading order, then by direction.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Line {
    pub(crate) first: Point,
    pub(crate) direction: Direction,
    pub(crate) length: u8,
    pub(crate) colour: Colour,
}

impl Line {
    /// Whose run it is.
    pub fn colour(self) -> Colour {
        self.colour
    }

    /// The way it goes from its first stone.
    pub fn direction(self) -> Direction {
        self.direction
    }

    /// Its stones, from the leftmost, or from the top one if it is vertical.
    pub fn points(self) -> impl ExactSizeIterator<Item = Point> + DoubleEndedIterator + Clone {
        (0..i32::from(self.length)).map(move |steps| self.first.step(self.direction, steps))
    }
}

/// The judgement of a position or a game.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Verdict {
    /// Who has won.
    pub outcome: Outcome,
    /// How, unless it is unfinished.
    pub by: Option<By>,
    /// The move that ended a game, from 1.
    pub ply: Option<u32>,
    /// The winning run; of several, the first in [`Line`]'s order.
    pub line: Option<Line>,
}

impl Verdict {
    pub(crate) const UNFINISHED: Self =
        Self { outcome: Outcome::Unfinished, by: None, ply: None, line: None };

    /// The verdict of a board on which the stones alone decide.
    #[inline]
    pub(crate) const fn new(outcome: Outcome, line: Option<Line>) -> Self {
        let by = match outcome {
            Outcome::Unfinished => None,
            Outcome::Draw => Some(By::Full),
            _ => Some(By::Five),
        };
        Self { outcome, by, ply: None, line }
    }

    /// The verdict when `loser` plays a forbidden or illegal move.
    pub(crate) fn forfeit(loser: Colour, by: By) -> Self {
        Self { outcome: loser.other().into(), by: Some(by), ply: None, line: None }
    }

    /// The same verdict, reached by move number `ply` if it ends the game.
    #[inline]
    pub(crate) fn at(self, ply: usize) -> Self {
        Self { ply: self.by.map(|_| ply as u32), ..self }
    }
}
