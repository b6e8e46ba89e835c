//! A search as a whole: a position, a pattern and filters, each of which may be absent.

use super::{Filter, Pattern, Position, position::Reached};
use crate::{
    error::Result,
    record::{Batch, Judge, Record},
};

#[derive(Default)]
pub(crate) struct Query {
    pub position: Option<Position>,
    pub pattern: Option<Pattern>,
    pub filter: Filter,
}

/// How a record matches.
pub(crate) struct Match {
    /// In a game, the first ply that has the position, or else the pattern.
    pub ply: Option<usize>,
    pub(super) reached: Option<Reached>,
}

impl Query {
    /// Calls `found` with each record of the batch that matches.
    pub fn run(&self, judge: &Judge, batch: &Batch, mut found: impl FnMut(&Record, Match)) -> Result<()> {
        let mut sift = |batch: &Batch, reached: &[Reached]| {
            for (number, row) in
                judge.judge(batch)?.rows().enumerate().filter(|(_, row)| self.filter.accepts(row))
            {
                let pattern_ply = match self.pattern.as_ref().map(|pattern| pattern.first_ply(&row.raw)) {
                    Some(None) => continue,
                    ply => ply.flatten().filter(|_| row.raw.flags.is_game()),
                };
                let reached = reached.get(number).copied();
                found(&row, Match { ply: reached.map_or(pattern_ply, |reached| reached.ply), reached });
            }
            Ok(())
        };
        match &self.position {
            Some(position) => position
                .search(judge.kernel, batch)?
                .map_or(Ok(()), |(matches, reached)| sift(&matches.lend(), &reached)),
            None => sift(batch, &[]),
        }
    }
}
