//! The answer of a search.

use serde::{Serialize, Serializer, ser::SerializeStruct};

use crate::board::Point;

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

/// Its status, its length and its line, as in the JSON of `fivescan analyze`.
impl Serialize for Solution {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Solution", 3)?;
        fields.serialize_field("status", self.status())?;
        fields.serialize_field("length", &self.length())?;
        fields.serialize_field("line", &self.line())?;
        fields.end()
    }
}
