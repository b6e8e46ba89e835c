//! What the user has said about the inputs.

use encoding_rs::Encoding;

use super::Format;
use crate::{
    board::{Point, Size},
    names::named,
    record::RuleChoice,
};

named! {
    /// How a move in numbers names its point. Rows count from the top, and columns from the left.
    #[non_exhaustive]
    pub enum Pairs ("way to read pairs") {
        /// The row and then the column, from 0.
        RowCol0 = "row-col-0",
        /// The row and then the column, from 1.
        RowCol1 = "row-col-1",
        /// The column and then the row, from 0.
        ColRow0 = "col-row-0",
        /// The column and then the row, from 1.
        ColRow1 = "col-row-1",
        /// One number for each move: its row times the number of columns, plus its column, all from 0.
        Cell0 = "cell-0",
    }
}

impl Pairs {
    /// The number of the first row and of the first column.
    pub(crate) fn origin(self) -> i64 {
        matches!(self, Self::RowCol1 | Self::ColRow1).into()
    }

    pub(crate) fn point(self, [a, b]: [i64; 2], size: Size) -> Point {
        let (row, col) = if matches!(self, Self::ColRow0 | Self::ColRow1) { (b, a) } else { (a, b) };
        size.move_at(row - self.origin(), col - self.origin())
    }
}

/// Settings that take the place of a guess.
#[derive(Debug, Default, Clone, Copy)]
pub(crate) struct ReadOptions {
    pub format: Option<Format>,
    /// The size of records that state none.
    pub size: Option<Size>,
    /// The encoding of text that is not Unicode.
    pub encoding: Option<&'static Encoding>,
    /// The inputs are expected to be the cờ caro exercise, which settles what would be ambiguous.
    pub caro_exercise: bool,
    pub pairs: Option<Pairs>,
    /// Each line of a tree is a record.
    pub reads_variations: bool,
    /// A user who names a rule has also said that the inputs are five in a row.
    pub rules: RuleChoice,
    /// The job has no use for tags and annotations.
    pub skips_annotations: bool,
    /// It does need rounds and ratings.
    pub keeps_table_tags: bool,
}
