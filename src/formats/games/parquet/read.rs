//! Reading records from a table with the columns of a CSV file.

use std::sync::Arc;

use bytes::Bytes;
use parquet::{
    errors::Result as ParquetResult,
    file::{metadata::ParquetMetaDataReader, reader::ChunkReader},
    schema::types::SchemaDescriptor,
};

use super::{
    budget::Budget,
    cells::{CellReader, KnownColumn},
    failure::{damaged, guarded},
    pages::Pages,
};
use crate::{
    error::{Error, ErrorKind, Result, bail},
    formats::{
        feed::Feed,
        games::{
            codec::FileInfo,
            fields::{self, Column, Field, Setting},
        },
        text::{LONGEST, too_long},
        unpack::Expansion,
        whole::Whole,
    },
};

/// The most bytes in the footer, which describes the columns and is decoded whole.
const LARGEST_FOOTER: u32 = 64 << 20;

pub(super) fn read(whole: Whole, input: &FileInfo, feed: &mut dyn Feed) -> Result<()> {
    // The crate must own what it reads from.
    match whole {
        Whole::File(file) => read_table(file.try_clone()?, input, feed),
        Whole::Bytes(bytes) => read_table(Bytes::copy_from_slice(bytes), input, feed),
    }
}

fn read_table(file: impl ChunkReader + 'static, input: &FileInfo, feed: &mut dyn Feed) -> Result<()> {
    check_footer(&file)?;
    let metadata = guarded(|| ParquetMetaDataReader::new().parse_and_finish(&file))?;
    let columns = wanted_columns(metadata.file_metadata().schema_descr(), input);
    if !columns.iter().any(holds_stones) {
        let cause = "this table has no `moves` or `black_stones`; `convert` writes tables that can be read back, `judge` only verdicts";
        return input.holds_no_games(Error::new(ErrorKind::Unsupported, cause), feed);
    }
    feed.parse_with(fields::packed_parser(Setting::of(input)));
    let expansion = Expansion::default();
    expansion.set_packed(file.len());
    let (file, budget) = (Arc::new(file), Arc::new(Budget::default()));
    for group in metadata.row_groups() {
        let reader = |column: &KnownColumn| {
            let pages = Pages::new(&file, &budget, group.column(column.leaf), group.num_rows().try_into()?)?;
            Ok(column.reader(Box::new(pages)))
        };
        let mut readers = guarded(|| columns.iter().map(reader).collect::<ParquetResult<Vec<_>>>())?;
        read_group(&mut readers, &budget, &expansion, feed)?;
        budget.release_all();
    }
    Ok(())
}

/// A file ends with the length of its footer, and the signature. The crate reports any other end.
fn check_footer(file: &impl ChunkReader) -> Result<()> {
    let Some(start) = file.len().checked_sub(8) else { return Ok(()) };
    if let [a, b, c, d, b'P', b'A', b'R', b'1'] = guarded(|| file.get_bytes(start, 8))?[..]
        && u32::from_le_bytes([a, b, c, d]) > LARGEST_FOOTER
    {
        bail!(Limit, "the footer of this table is larger than the limit of 64 MiB");
    }
    Ok(())
}

fn read_group(
    readers: &mut [Box<dyn CellReader>],
    budget: &Budget,
    expansion: &Expansion,
    feed: &mut dyn Feed,
) -> Result<()> {
    let mut raw = Vec::new();
    loop {
        let rows = decode_rows(readers)?;
        if rows == 0 {
            return Ok(());
        }
        for _ in 0..rows {
            let fault = guarded(|| pack_row(readers, &mut raw))?;
            expansion.add_unpacked(raw.len() as u64 + 1)?;
            match fault {
                Some(error) => feed.bad_record(error)?,
                None => feed.record(None, &raw)?,
            }
        }
        budget.release_rows();
    }
}

/// Decodes the next rows of every column, and returns how many.
fn decode_rows(readers: &mut [Box<dyn CellReader>]) -> Result<usize> {
    let mut rows = None;
    for reader in readers {
        let cells = guarded(|| reader.decode_cells())?;
        if *rows.get_or_insert(cells) != cells {
            return Err(damaged());
        }
    }
    Ok(rows.unwrap_or(0))
}

/// Returns what is wrong with the row, if anything is.
fn pack_row(readers: &mut [Box<dyn CellReader>], raw: &mut Vec<u8>) -> ParquetResult<Option<Error>> {
    raw.clear();
    let mut fault = None;
    for reader in readers {
        fault = fault.or(reader.pack_next_cell(raw)?);
    }
    Ok(if raw.len() > LONGEST { Some(too_long("row")) } else { fault })
}

fn wanted_columns(schema: &SchemaDescriptor, input: &FileInfo) -> Vec<KnownColumn> {
    let leaves = 0..schema.num_columns();
    // No field is a struct or a map, so each of their leaves is a tag under its whole path.
    let is_alone = |leaf: usize| {
        let shares_root = |other| {
            other < leaves.end && schema.get_column_root_idx(other) == schema.get_column_root_idx(leaf)
        };
        let column = schema.column(leaf);
        let is_in_struct = column.path().parts().len() > 1 && column.max_rep_level() == 0;
        !is_in_struct && !shares_root(leaf.wrapping_sub(1)) && !shares_root(leaf + 1)
    };
    let name_of = |leaf| {
        if is_alone(leaf) {
            schema.get_column_root(leaf).name().into()
        } else {
            schema.column(leaf).path().string()
        }
    };
    let names: Vec<String> = leaves.clone().map(name_of).collect();
    let columns = Column::all(&names.iter().map(String::as_str).collect::<Vec<_>>(), input.options);
    let known = |(leaf, column)| {
        let column = match column {
            Column::Field(field) if schema.column(leaf).max_rep_level() > 0 => Column::Field(field.as_list()),
            other => other,
        };
        KnownColumn::new(column, schema, leaf, input.options.encoding)
    };
    leaves.clone().zip(columns).filter(|(_, column)| *column != Column::Unread).map(known).collect()
}

fn holds_stones(known: &KnownColumn) -> bool {
    matches!(known.column, Column::Field(Field::Moves | Field::BlackStones | Field::Board))
}
