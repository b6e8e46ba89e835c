//! Which columns the table has.

use crate::names::named;

named! {
    /// A column, or a few that belong together, which the table of positions can have or lack.
    #[non_exhaustive]
    pub enum Column ("optional column") {
        /// The position, up to symmetry.
        Key = "key",
        /// Where the side to move wins at once.
        Wins = "wins",
        /// Where the other side would.
        Threats = "threats",
        /// The points that are forbidden to the side to move.
        Forbidden = "forbidden",
        /// What the move made.
        Makes = "makes",
        /// `black_stones` and `white_stones`.
        Stones = "stones",
        /// `milliseconds`, the time that the move took.
        Time = "time",
        /// The engine's score for the move.
        Evaluation = "evaluation",
        /// The shortest win by consecutive fours.
        Vcf = "vcf",
    }
}

/// The optional columns of a table. The default has those up to [`Column::Makes`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[must_use]
pub struct Columns {
    set: u32,
    pub(crate) budget: Option<u64>,
}

impl Default for Columns {
    fn default() -> Self {
        Self { set: (1 << Column::Stones as u32) - 1, budget: None }
    }
}

impl Columns {
    /// These and `column`.
    pub fn with(self, column: Column) -> Self {
        Self { set: self.set | 1 << column as u32, ..self }
    }

    /// These without `column`.
    pub fn without(self, column: Column) -> Self {
        Self { set: self.set & !(1 << column as u32), ..self }
    }

    /// The [budget](crate::Solver::budget) of each search for [`Column::Vcf`].
    pub fn budget(self, moves: u64) -> Self {
        Self { budget: Some(moves), ..self }
    }

    /// Whether `column` is among them.
    #[inline]
    pub fn has(self, column: Column) -> bool {
        self.set >> column as u32 & 1 != 0
    }

    pub(crate) fn need_rule(self) -> bool {
        use Column::{Forbidden, Makes, Threats, Vcf, Wins};
        [Wins, Threats, Forbidden, Makes, Vcf].into_iter().any(|column| self.has(column))
    }

    pub(crate) fn need_annotations(self) -> bool {
        self.has(Column::Time) || self.has(Column::Evaluation)
    }
}
