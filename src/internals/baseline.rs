//! What the benchmarks measure against, and on.

use std::path::Path;

use crate::{
    Board, By, Point, Result, Rule, Size, Verdict,
    generate::Recipe,
    rules::plain::Plain,
    store::{Output, Writer},
};

/// A board as the cell-by-cell judge holds it.
pub struct PlainBoard(Plain);

impl PlainBoard {
    /// A copy of `board`.
    pub fn new(board: &Board) -> Self {
        Self(Plain::of(board.stones()))
    }

    /// As [`crate::judge_board`].
    pub fn judge(&self, rule: Rule) -> Verdict {
        self.0.judge_position(rule)
    }

    /// As [`crate::forbidden_points`].
    pub fn forbidden_points(&mut self) -> Vec<(Point, By)> {
        self.0.forbidden_points()
    }
}

/// As `fivescan generate` on 15×15.
pub fn generate(path: &Path, count: u64, rule: Rule, positions: bool) -> Result<()> {
    let mut writer = Writer::new(Output::create(path)?)?;
    Recipe { count, size: Size::STANDARD, rule, seed: 0, positions }
        .run(crate::scan::all_threads(), |batch| writer.push(&batch))?;
    writer.finish()?.0.commit()
}
