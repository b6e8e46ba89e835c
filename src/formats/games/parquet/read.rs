//! Reading records from a table with the columns of a CSV file. The `column` module explains the levels.

use std::sync::Arc;

use bytes::Bytes;
use parquet::{
    column::reader::{ColumnReader, ColumnReaderImpl, get_column_reader},
    data_type::{AsBytes, DataType},
    errors::Result as ParquetResult,
    file::{
        metadata::{ParquetMetaDataReader, RowGroupMetaData},
        reader::ChunkReader,
    },
    schema::types::{ColumnDescPtr, SchemaDescriptor},
};

use super::{
    budget::{Budget, ROWS_AT_ONCE},
    cell_text::CellText,
    column::NEW_ROW,
    failure::{damaged, guarded},
    pages::{PageFile, Pages},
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

pub(super) fn read(whole: Whole, input: &FileInfo, feed: &mut dyn Feed) -> Result<()> {
    // The crate must own what it reads from.
    match whole {
        Whole::File(file) => read_table(file.try_clone()?, input, feed),
        Whole::Bytes(bytes) => read_table(Bytes::copy_from_slice(bytes), input, feed),
    }
}

fn read_table(file: impl ChunkReader + 'static, input: &FileInfo, feed: &mut dyn Feed) -> Result<()> {
    let metadata = guarded(|| ParquetMetaDataReader::new().parse_and_finish(&file))?;
    let columns = wanted_columns(metadata.file_metadata().schema_descr(), input);
    if !columns.iter().any(KnownColumn::holds_stones) {
        let cause = "this table has no `moves` or `black_stones`; `convert` writes tables that can be read back, `judge` only verdicts";
        return input.holds_no_games(Error::new(ErrorKind::Unsupported, cause), feed);
    }
    feed.parse_with(fields::packed_parser(Setting::of(input)));
    let expansion = Expansion::default();
    expansion.set_packed(file.len());
    let file = Arc::new(PageFile { file, budget: Budget::default() });
    for group in metadata.row_groups() {
        let mut readers = guarded(|| {
            columns.iter().map(|column| column.reader(&file, group)).collect::<ParquetResult<Vec<_>>>()
        })?;
        read_group(&mut readers, &file.budget, &expansion, feed)?;
        file.budget.release_all();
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

    fn reader(
        &self,
        file: &Arc<PageFile<impl ChunkReader + 'static>>,
        group: &RowGroupMetaData,
    ) -> ParquetResult<Box<dyn CellReader>> {
        let pages = Pages::new(file, group.column(self.leaf), group.num_rows().try_into()?)?;
        Ok(match get_column_reader(self.descriptor.clone(), Box::new(pages)) {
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
    /// Returns what is wrong with it, if anything is.
    fn pack_next_cell(&mut self, raw: &mut Vec<u8>) -> ParquetResult<Option<Error>>;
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

    fn pack_next_cell(&mut self, raw: &mut Vec<u8>) -> ParquetResult<Option<Error>> {
        let KnownColumn { column, descriptor, is_nullable, .. } = &self.column;
        let first = self.next_entry;
        let entries = 1 + self.repetitions[first + 1..].iter().take_while(|&&level| level != NEW_ROW).count();
        self.next_entry += entries;
        let definitions = &self.definitions[first..first + entries];
        if *is_nullable && definitions[0] == 0 {
            return Ok(None);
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
        // Null or blank items may pad a list. Within it, one stands for something that is missing.
        let mut has_gap = definitions[..count].iter().any(|&level| level != highest);
        let mut is_after_blank = false;
        let start = raw.len();
        for value in values {
            // A dictionary lets a few bytes repeat a long text many times, so this stops before it is copied.
            if raw.len() + value.as_bytes().len() > LONGEST {
                return Ok(Some(too_long("row")));
            }
            let before = raw.len();
            value.write(descriptor, raw)?;
            let is_blank = raw[before..].trim_ascii_start().is_empty();
            has_gap |= is_after_blank && !is_blank;
            is_after_blank |= is_blank;
            raw.push(b' ');
        }
        raw.truncate(start.max(raw.len() - 1));
        let cause = match column {
            _ if !has_gap => return Ok(None),
            Column::Field(Field::Moves) => "a move is null or blank within a list; a pass is \"--\"",
            Column::Field(Field::BlackStones | Field::WhiteStones) => {
                "a stone is null or blank within a list"
            }
            Column::Field(Field::Board) => "a cell of the board is null or blank within a list",
            _ => return Ok(None),
        };
        Ok(Some(Error::invalid(cause)))
    }
}
