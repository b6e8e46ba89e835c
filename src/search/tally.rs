//! The statistics of the records that a filter lets through.

use super::Filter;
use crate::{
    error::Result,
    record::Batch,
    scan::{Grain, Scan},
    stats::{Settings, Tally},
};

impl Scan<'_> {
    pub(crate) fn tally(&self, settings: Settings, filter: &Filter) -> Result<Tally> {
        let (judge, mut all) = (&self.judge, Tally::default());
        let add = |part: &mut Tally, batch: &Batch| {
            filter.apply(judge, batch, |batch| part.add(judge, settings, batch))
        };
        let errors = self.fold(Grain::Coarse, &add, &mut |part| {
            all.merge(&part);
            Ok(())
        })?;
        all.errors = errors;
        Ok(all)
    }
}
