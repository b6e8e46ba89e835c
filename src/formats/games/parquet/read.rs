//! Reading records from a table with the columns of a CSV file. The `column` module explains the levels.

use std::sync::Arc;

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
            fields::{self, Field},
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
    let columns = known_columns(file.metadata().file_metadata().schema_descr());
    if !columns.iter().any(|column| matches!(column.field, Field::Moves | Field::BlackStones)) {
        let cause = "this table has no `moves` or `black_stones`; `convert` writes tables that can be read back, `judge` only verdicts";
        return input.holds_no_games(Error::new(ErrorKind::Unsupported, cause), feed);
    }
    feed.parse_with(Arc::new(fields::parse_packed));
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
            guarded(|| pack_row(&mut readers, &mut raw))?;
            expansion.add_unpacked(raw.len() as u64 + 1)?;
            if raw.len() > LONGEST {
                feed.bad_record(too_long("row"))?;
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

fn pack_row(readers: &mut [Box<dyn CellReader>], raw: &mut Vec<u8>) -> ParquetResult<()> {
    raw.clear();
    for reader in readers {
        reader.pack_next_cell(raw)?;
    }
    Ok(())
}

/// A column whose name is that of a field.
#[derive(Clone)]
struct KnownColumn {
    field: Field,
    /// Its place among the file's leaves, which are the columns that hold values.
    leaf: usize,
    descriptor: ColumnDescPtr,
    is_nullable: bool,
}

fn known_columns(schema: &SchemaDescriptor) -> Vec<KnownColumn> {
    let mut columns = Vec::new();
    let leaves: Vec<usize> = (0..schema.num_columns()).collect();
    for leaves in leaves.chunk_by(|&a, &b| schema.get_column_root_idx(a) == schema.get_column_root_idx(b)) {
        // A struct or a map has several leaves. No field has such a form.
        let &[leaf] = leaves else { continue };
        let root = schema.get_column_root(leaf);
        if let Some(field) = Field::named(root.name()) {
            columns.push(KnownColumn {
                field,
                leaf,
                descriptor: schema.column(leaf),
                is_nullable: root.is_optional(),
            });
        }
    }
    columns
}

impl KnownColumn {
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
    fn pack_next_cell(&mut self, raw: &mut Vec<u8>) -> ParquetResult<()>;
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

    fn pack_next_cell(&mut self, raw: &mut Vec<u8>) -> ParquetResult<()> {
        let KnownColumn { field, descriptor, is_nullable, .. } = &self.column;
        let first = self.next_entry;
        let entries = 1 + self.repetitions[first + 1..].iter().take_while(|&&level| level != NEW_ROW).count();
        self.next_entry += entries;
        let definitions = &self.definitions[first..first + entries];
        if *is_nullable && definitions[0] == 0 {
            return Ok(());
        }
        // Only an entry at the highest level has a value.
        let highest = descriptor.max_def_level();
        let count = definitions.iter().filter(|&&level| level == highest).count();
        let values = &self.values[self.next_value..][..count];
        self.next_value += count;
        fields::pack(raw, *field, "");
        for value in values {
            // A dictionary lets a few bytes repeat a long text many times. The row is refused in any case.
            if raw.len() > LONGEST {
                break;
            }
            value.write(descriptor, raw)?;
            raw.push(b' ');
        }
        Ok(())
    }
}
