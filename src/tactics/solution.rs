//! The answer of a search.

use crate::{
    board::Point,
    row::{Cell, Cells, Row, items, serialize_as_row},
};

/// Whether the side to move has a forced win. `Win` and `None` are proofs.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Solution {
    /// It has one.
    #[non_exhaustive]
    Win {
        /// The number of attacking moves; 0 if five can be made at once.
        length: u32,
        /// Attacks and replies in turn, up to the last attack. At length 0, the point that makes five.
        line: Vec<Point>,
    },
    /// It has none.
    None,
    /// The budget ran out first.
    Unknown,
}

impl Solution {
    /// `win`, `none` or `unknown`.
    pub fn status(&self) -> &'static str {
        match self {
            Self::Win { .. } => "win",
            Self::None => "none",
            Self::Unknown => "unknown",
        }
    }

    /// The length of the win, if it is one.
    pub fn length(&self) -> Option<u32> {
        match self {
            Self::Win { length, .. } => Some(*length),
            _ => None,
        }
    }

    /// The line of the win, if it is one.
    pub fn line(&self) -> Option<&[Point]> {
        match self {
            Self::Win { line, .. } => Some(line),
            _ => None,
        }
    }
}

impl Row for Solution {
    fn cells(solution: Option<&Self>, cells: &mut impl Cells) {
        let mut line = solution.and_then(Self::line).map(|line| line.iter().copied());
        cells.put("status", Cell::Word(solution.map(Self::status)));
        cells.put("length", Cell::Number(solution.and_then(Self::length).map(|length| length as usize)));
        cells.put("line", Cell::Points(items(&mut line)));
    }
}

serialize_as_row!(Solution);
