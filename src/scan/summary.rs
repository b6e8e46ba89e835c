//! Counting outcomes.

use super::{Grain, Scan};
use crate::{error::Result, record::Batch, rules::Outcome};

/// How many records have each outcome.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub struct Summary {
    pub(crate) outcomes: [u64; 5],
    pub(crate) errors: u64,
}

impl Summary {
    /// The records that were judged.
    pub fn records(&self) -> u64 {
        self.outcomes.iter().sum()
    }

    /// Those with this outcome.
    pub fn count(&self, outcome: Outcome) -> u64 {
        self.outcomes[outcome as usize]
    }

    /// The records, chunks and files that could not be read.
    pub fn errors(&self) -> u64 {
        self.errors
    }

    pub(crate) fn add(&mut self, outcomes: [u64; 5]) {
        self.outcomes.iter_mut().zip(outcomes).for_each(|(sum, count)| *sum += count);
    }
}

impl Scan<'_> {
    /// Counts the outcomes. On a record file of positions this runs at the speed of memory.
    ///
    /// # Errors
    /// As [`Self::on_event`] says.
    pub fn summary(&self) -> Result<Summary> {
        let (judge, mut summary) = (&self.judge, Summary::default());
        let add = |part: &mut Summary, batch: &Batch| judge.count(batch).map(|outcomes| part.add(outcomes));
        let errors = self.fold(Grain::Coarse, &add, &mut |part| {
            summary.add(part.outcomes);
            Ok(())
        })?;
        Ok(Summary { errors, ..summary })
    }
}
