//! Noticing a date whose day and month could be each other, for a job that uses dates as dates.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::held::HeldBatch;
use crate::{
    error::{Hint, Result},
    record::Detail,
};

#[derive(Default)]
pub(super) struct AmbiguousDates {
    are_met: AtomicBool,
}

impl AmbiguousDates {
    pub fn see(&self, held: &mut HeldBatch) -> Result<()> {
        if self.are_met.load(Relaxed) {
            return Ok(());
        }
        held.with(|batch| {
            let records = batch.records_among(std::iter::empty())?;
            let mut is_new = vec![true; records.strings.len()];
            let mut dates = (0..records.len)
                .filter(|&number| std::mem::take(&mut is_new[records.string_id(Detail::Date, number)]))
                .filter_map(|number| records.get(number).written_date());
            self.are_met.fetch_or(dates.any(|date| date.is_ambiguous), Relaxed);
            Ok(())
        })
    }

    pub fn note(self, hint_words: fn(Hint) -> String) -> Option<String> {
        self.are_met.into_inner().then(|| {
            format!(
                "in some dates the day and the month cannot be told apart: one such as 01.02.2024 was read day first, \
                 and of one such as 01/02/2024 only the year was used; {}",
                hint_words(Hint::DateOrder)
            )
        })
    }
}
