//! The rows of a scan as Arrow tables.

use super::{Grain, Scan};
use crate::{
    error::Result,
    formats::parquet::{self, Table},
    record::Batch,
};

impl Scan<'_> {
    /// Delivers each table with whether any of its rows has a finding.
    pub(crate) fn tables(&self, deliver: &mut dyn FnMut(Table, bool) -> Result<()>) -> Result<()> {
        let judge = &self.judge;
        let add = |part: &mut Vec<(Table, bool)>, batch: &Batch| {
            let rows: Vec<_> = judge.judge(batch)?.rows().collect();
            part.push((parquet::table(&rows, false)?, rows.iter().any(|row| !row.findings.is_empty())));
            Ok(())
        };
        self.fold(Grain::Fine, &add, &mut |part| {
            part.into_iter().try_for_each(|(table, is_flawed)| deliver(table, is_flawed))
        })
        .map(drop)
    }
}
