//! For the Python package and the benchmarks in this repository, which are built with the library. This
//! is no part of its interface, and may change in any release.

mod arrays;
mod baseline;

pub use arrays::{Planes, Records, forbidden_cells, judge_cells};
pub use baseline::{PlainBoard, generate};

use crate::{
    Error, Result, Scan,
    search::Filter,
    stats::{Settings, Tally},
};

/// The rows of a scan, as Arrow tables with the schema of the first, which is empty.
#[cfg(feature = "parquet")]
pub fn tables(scan: &Scan) -> Result<Vec<arrow_array::RecordBatch>> {
    let mut tables = vec![crate::formats::parquet::table(&[], false)?];
    scan.tables(&mut |table, _| {
        tables.push(table);
        Ok(())
    })?;
    Ok(tables)
}

/// What `stats --partial` prints.
pub fn partial_stats(scan: &Scan, by: Option<&str>, trust: &str, opening_plies: usize) -> Result<String> {
    if !(1..=crate::stats::Opening::LONGEST).contains(&opening_plies) {
        return Err(Error::invalid("opening_plies must be from 1 to 16"));
    }
    let settings = Settings { by: by.map(str::parse).transpose()?, trust: trust.parse()?, opening_plies };
    Ok(scan.tally(settings, &Filter::default())?.to_partial(settings))
}

/// What `stats --merge` prints: with `finish` as `--format json`, and else as `--partial`.
pub fn merge_stats(parts: &[String], finish: bool) -> Result<String> {
    let (mut tally, mut settings) = (Tally::default(), None);
    parts.iter().try_for_each(|part| tally.merge_partials(&mut settings, part.as_bytes()))?;
    let settings = settings.unwrap_or_default();
    if !finish {
        return Ok(tally.to_partial(settings));
    }
    serde_json::to_string(&tally.figures(settings, Tally::TOP))
        .map_err(|error| Error::invalid(error.to_string()))
}
