//! Reading records from a table with the columns of a CSV file.

use std::{
    cell::Cell,
    fs::File,
    io::Write,
    panic::{self, AssertUnwindSafe},
    sync::{Arc, Once},
};

use arrow_array::{Array, ArrayRef, cast::AsArray};
use arrow_cast::display::{ArrayFormatter, FormatOptions};
use parquet::arrow::{ProjectionMask, arrow_reader::ParquetRecordBatchReaderBuilder};

use super::failed;
use crate::{
    error::{Error, Result, bail},
    formats::{
        Feed,
        container::check_expansion,
        detect,
        fields::{self, Field},
        text::{LONGEST, too_long},
    },
};

/// Runs a step of the `parquet` crate, which panics on some damaged files. That becomes an error, and the
/// panic's own message is held back.
fn guarded<T, E: std::error::Error + 'static>(step: impl FnOnce() -> Result<T, E>) -> Result<T> {
    thread_local!(static IS_GUARDED: Cell<bool> = const { Cell::new(false) });
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            if !IS_GUARDED.get() {
                report(panic);
            }
        }));
    });
    IS_GUARDED.set(true);
    let result = panic::catch_unwind(AssertUnwindSafe(step));
    IS_GUARDED.set(false);
    result.map_err(|_| Error::invalid("this Parquet file is damaged"))?.map_err(failed)
}

pub(in crate::formats) fn read(file: &File, is_named: bool, source: &str, feed: &mut dyn Feed) -> Result<()> {
    let (packed, mut unpacked, file) = (file.metadata()?.len(), 0, file.try_clone()?);
    let builder = guarded(|| ParquetRecordBatchReaderBuilder::try_new(file))?;
    let known = builder
        .schema()
        .fields()
        .iter()
        .enumerate()
        .filter_map(|(number, column)| Some((number, Field::named(column.name())?)));
    let (numbers, columns): (Vec<usize>, Vec<Field>) = known.unzip();
    if !columns.iter().any(|field| matches!(field, Field::Moves | Field::BlackStones)) {
        if is_named {
            bail!(
                "this table has no `moves` or `black_stones`; `convert` writes tables that can be read back, `judge` only verdicts"
            );
        }
        feed.remark(detect::PASSED_OVER, 1, source);
        return Ok(());
    }
    let wanted = ProjectionMask::roots(builder.parquet_schema(), numbers);
    let mut tables = guarded(|| builder.with_projection(wanted).build())?;
    feed.parse_with(Arc::new(fields::unpack));
    let mut raw = Vec::new();
    while let Some(table) = guarded(|| tables.next().transpose())? {
        let cells = columns
            .iter()
            .zip(table.columns())
            .map(|(&field, column)| Cells::new(field, column))
            .collect::<Result<Vec<_>>>()?;
        for row in 0..table.num_rows() {
            raw.clear();
            cells.iter().try_for_each(|cells| cells.pack(row, &mut raw))?;
            unpacked += raw.len() as u64 + 1;
            check_expansion(packed, unpacked)?;
            if raw.len() > LONGEST { feed.bad_record(too_long("row")) } else { feed.record(None, &raw) }?;
        }
    }
    Ok(())
}

/// A column of any type, as the text that the other tables have.
struct Cells<'a> {
    field: Field,
    column: &'a ArrayRef,
    /// A list's items, or else the column itself.
    values: ArrayFormatter<'a>,
    /// Where each list starts among its items.
    starts: Option<Vec<usize>>,
}

impl<'a> Cells<'a> {
    fn new(field: Field, column: &'a ArrayRef) -> Result<Self> {
        let small = column
            .as_list_opt::<i32>()
            .map(|list| (list.values(), list.offsets().iter().map(|&at| at as usize).collect()));
        let large = column
            .as_list_opt::<i64>()
            .map(|list| (list.values(), list.offsets().iter().map(|&at| at as usize).collect()));
        let (values, starts) =
            small.or(large).map_or((column, None), |(values, starts)| (values, Some(starts)));
        const OPTIONS: FormatOptions = FormatOptions::new();
        Ok(Self { field, column, values: ArrayFormatter::try_new(values, &OPTIONS).map_err(failed)?, starts })
    }

    fn pack(&self, row: usize, raw: &mut Vec<u8>) -> Result<()> {
        if self.column.is_valid(row) {
            fields::pack(raw, self.field, "");
            for item in self.starts.as_ref().map_or(row..row + 1, |starts| starts[row]..starts[row + 1]) {
                write!(raw, "{} ", self.values.value(item))?;
            }
        }
        Ok(())
    }
}
