//! The records of a batch that a job is to work on.

use super::{Counted, Judgement, RawRecords, Record, RuleChoice};

/// Some records of a batch, in order, each with its judgement. It borrows nothing, so it can go to another
/// thread beside its batch.
#[derive(Default)]
pub(crate) struct Selection {
    /// Each record's number in the batch, and its judgement.
    pub chosen: Vec<(u32, Judgement)>,
    pub rules: RuleChoice,
}

impl Selection {
    /// All of `records` records, for a job that only copies them.
    pub fn unjudged(records: usize, rules: RuleChoice) -> Self {
        Self { chosen: (0..records as u32).map(|number| (number, Judgement::none())).collect(), rules }
    }

    pub fn len(&self) -> usize {
        self.chosen.len()
    }

    pub fn is_empty(&self) -> bool {
        self.chosen.is_empty()
    }

    /// The number in the batch of each chosen record.
    pub fn numbers(&self) -> impl ExactSizeIterator<Item = usize> {
        self.chosen.iter().map(|&(number, _)| number as usize)
    }

    /// Likewise, with its judgement.
    #[inline]
    pub fn judgements(&self) -> impl Iterator<Item = (usize, &Judgement)> {
        self.chosen.iter().map(|(number, judgement)| (*number as usize, judgement))
    }

    /// How each chosen record counts.
    pub fn results(&self, records: &RawRecords) -> Vec<Counted> {
        let result_of = |(number, judgement): (usize, &Judgement)| judgement.count(records.flags.get(number));
        self.judgements().map(result_of).collect()
    }

    /// The chosen record at `place`, from the `records` of its batch.
    #[inline(always)]
    pub fn get<'a>(&self, records: &RawRecords<'a>, place: usize) -> Record<'a> {
        let (number, judgement) = self.chosen[place];
        Record { raw: records.get(number as usize).under(self.rules), judgement }
    }

    pub fn iter<'a>(&self, records: &RawRecords<'a>) -> impl Iterator<Item = Record<'a>> {
        (0..self.len()).map(
            #[inline(always)]
            |place| self.get(records, place),
        )
    }
}
