//! Reading records from a table with the columns of a CSV file. The `column` module explains the levels.

use bytes::Bytes;
use parquet::{
    column::reader::{ColumnReader, ColumnReaderImpl},
    data_type::DataType,
    errors::Result as ParquetResult,
    file::reader::{FileReader, RowGroupReader, SerializedFileReader},
    schema::types::{ColumnDescPtr, SchemaDescriptor},
};

use super::{
    cell_text::CellText,
    column::NEW_ROW,
    failure::{damaged, guarded},
};
use crate::{
    error::{Error, ErrorKind, Result},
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

/// The rows that are decoded at once: few enough for their moves to stay in the cache.
const ROWS_AT_ONCE: usize = 128;

pub(super) fn read(whole: Whole, input: &FileInfo, feed: &mut dyn Feed) -> Result<()> {
    let file = guarded(|| open(whole))?;
    let columns = wanted_columns(file.metadata().file_metadata().schema_descr(), input);
    if !columns.iter().any(KnownColumn::holds_stones) {
        let cause = "this table has no `moves` or `black_stones`; `convert` writes tables that can be read back, `judge` only verdicts";
        return input.holds_no_games(Error::new(ErrorKind::Unsupported, cause), feed);
    }
    feed.parse_with(fields::packed_parser(Setting::of(input)));
    let expansion = Expansion::default();
    expansion.set_packed(whole.length()?);
    for index in 0..file.num_row_groups() {
        let group = guarded(|| file.get_row_group(index))?;
        read_group(&*group, &columns, &expansion, feed)?;
    }
    Ok(())
}

fn open(whole: Whole) -> ParquetResult<Box<dyn FileReader>> {
    // The crate must own what it reads from.
    Ok(match whole {
        Whole::File(file) => Box::new(SerializedFileReader::new(file.try_clone()?)?),
        Whole::Bytes(bytes) => Box::new(SerializedFileReader::new(Bytes::copy_from_slice(bytes))?),
    })
}

fn read_group(
    group: &dyn RowGroupReader,
    columns: &[KnownColumn],
    expansion: &Expansion,
    feed: &mut dyn Feed,
) -> Result<()> {
    let mut readers = Vec::new();
    for column in columns {
        readers.push(guarded(|| column.reader(group))?);
    }
    let mut raw = Vec::new();
    loop {
        let rows = decode_rows(&mut readers)?;
        if rows == 0 {
            return Ok(());
        }
        for _ in 0..rows {
            let is_whole = guarded(|| pack_row(&mut readers, &mut raw))?;
            expansion.add_unpacked(raw.len() as u64 + 1)?;
            if raw.len() > LONGEST {
                feed.bad_record(too_long("row"))?;
            } else if !is_whole {
                feed.bad_record(Error::invalid("a move is null or blank within a list; a pass is \"--\""))?;
            } else {
                feed.record(None, &raw)?;
            }
        }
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

/// Returns whether no move is missing.
fn pack_row(readers: &mut [Box<dyn CellReader>], raw: &mut Vec<u8>) -> ParquetResult<bool> {
    raw.clear();
    let mut is_whole = true;
    for reader in readers {
        is_whole &= reader.pack_next_cell(raw)?;
    }
    Ok(is_whole)
}

/// A column that is read, as a field or as a tag.
#[derive(Clone)]
struct KnownColumn {
    column: Column,
    /// Its place among the file's leaves, which are the columns that hold values.
    leaf: usize,
    descriptor: ColumnDescPtr,
    is_nullable: bool,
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
    let columns =
        Column::all(&names.iter().map(String::as_str).collect::<Vec<_>>(), input.options.skips_annotations);
    let known = |(leaf, column)| {
        let descriptor = schema.column(leaf);
        let column = match column {
            Column::Field(field) if descriptor.max_rep_level() > 0 => Column::Field(field.as_list()),
            other => other,
        };
        KnownColumn { column, leaf, descriptor, is_nullable: schema.get_column_root(leaf).is_optional() }
    };
    leaves.clone().zip(columns).filter(|(_, column)| *column != Column::Unread).map(known).collect()
}

impl KnownColumn {
    fn holds_stones(&self) -> bool {
        matches!(self.column, Column::Field(Field::Moves | Field::BlackStones | Field::Board))
    }

    fn reader(&self, group: &dyn RowGroupReader) -> ParquetResult<Box<dyn CellReader>> {
        Ok(match group.get_column_reader(self.leaf)? {
            ColumnReader::BoolColumnReader(reader) => TypedCells::boxed(self, reader),
            ColumnReader::Int32ColumnReader(reader) => TypedCells::boxed(self, reader),
            ColumnReader::Int64ColumnReader(reader) => TypedCells::boxed(self, reader),
            ColumnReader::Int96ColumnReader(reader) => TypedCells::boxed(self, reader),
            ColumnReader::FloatColumnReader(reader) => TypedCells::boxed(self, reader),
            ColumnReader::DoubleColumnReader(reader) => TypedCells::boxed(self, reader),
            ColumnReader::ByteArrayColumnReader(reader) => TypedCells::boxed(self, reader),
            ColumnReader::FixedLenByteArrayColumnReader(reader) => TypedCells::boxed(self, reader),
        })
    }
}

/// The cells of one column in one row group, whatever their type.
trait CellReader {
    /// Decodes the next [`ROWS_AT_ONCE`] cells or fewer, and returns how many.
    fn decode_cells(&mut self) -> ParquetResult<usize>;
    /// Adds the next decoded cell to a packed record, unless it is null. A list's items are joined by spaces.
    /// Returns whether no move is missing from it.
    fn pack_next_cell(&mut self, raw: &mut Vec<u8>) -> ParquetResult<bool>;
}

struct TypedCells<T: DataType> {
    column: KnownColumn,
    reader: ColumnReaderImpl<T>,
    definitions: Vec<i16>,
    repetitions: Vec<i16>,
    values: Vec<T::T>,
    next_entry: usize,
    next_value: usize,
}

impl<T: DataType<T: CellText>> TypedCells<T> {
    fn boxed(column: &KnownColumn, reader: ColumnReaderImpl<T>) -> Box<dyn CellReader> {
        Box::new(Self {
            column: column.clone(),
            reader,
            definitions: Vec::new(),
            repetitions: Vec::new(),
            values: Vec::new(),
            next_entry: 0,
            next_value: 0,
        })
    }
}

impl<T: DataType<T: CellText>> CellReader for TypedCells<T> {
    fn decode_cells(&mut self) -> ParquetResult<usize> {
        self.definitions.clear();
        self.repetitions.clear();
        self.values.clear();
        self.next_entry = 0;
        self.next_value = 0;
        let (cells, _, entries) = self.reader.read_records(
            ROWS_AT_ONCE,
            Some(&mut self.definitions),
            Some(&mut self.repetitions),
            &mut self.values,
        )?;
        // A column stores no levels of a kind that would all be zero.
        self.definitions.resize(entries, 0);
        self.repetitions.resize(entries, 0);
        Ok(cells)
    }

    fn pack_next_cell(&mut self, raw: &mut Vec<u8>) -> ParquetResult<bool> {
        let KnownColumn { column, descriptor, is_nullable, .. } = &self.column;
        let first = self.next_entry;
        let entries = 1 + self.repetitions[first + 1..].iter().take_while(|&&level| level != NEW_ROW).count();
        self.next_entry += entries;
        let definitions = &self.definitions[first..first + entries];
        if *is_nullable && definitions[0] == 0 {
            return Ok(true);
        }
        // Only an entry at the highest level has a value.
        let highest = descriptor.max_def_level();
        let count = definitions.iter().filter(|&&level| level == highest).count();
        let values = &self.values[self.next_value..][..count];
        self.next_value += count;
        match column {
            Column::Field(field) => fields::pack(raw, *field, ""),
            Column::Tag(name) => fields::pack_tag(raw, name, ""),
            Column::Unread => {}
        }
        // Null or blank items may pad a list. Within it, skipping one would swap the colours after it.
        let mut has_gap = definitions[..count].iter().any(|&level| level != highest);
        let mut is_after_blank = false;
        let start = raw.len();
        for value in values {
            // A dictionary lets a few bytes repeat a long text many times. The row is refused in any case.
            if raw.len() > LONGEST {
                break;
            }
            let before = raw.len();
            value.write(descriptor, raw)?;
            let is_blank = raw[before..].trim_ascii_start().is_empty();
            has_gap |= is_after_blank && !is_blank;
            is_after_blank |= is_blank;
            raw.push(b' ');
        }
        raw.truncate(start.max(raw.len() - 1));
        Ok(!has_gap || *column != Column::Field(Field::Moves))
    }
}
