//! The cells of a column, as the fields of packed records. The `column` module explains the levels.

use std::{cell::OnceCell, rc::Rc};

use encoding_rs::Encoding;
use parquet::{
    basic::{Repetition, Type as PhysicalType},
    column::{
        page::PageReader,
        reader::{ColumnReader, ColumnReaderImpl, get_column_reader},
    },
    data_type::{AsBytes, DataType},
    errors::Result as ParquetResult,
    schema::types::{ColumnDescPtr, SchemaDescriptor},
};

use super::{budget::ROWS_AT_ONCE, cell_text::CellText, column::NEW_ROW};
use crate::{
    error::{Error, quoted},
    formats::{
        games::fields::{self, Column, Field},
        text::{LONGEST, Pieces, too_long},
    },
};

/// A column that is read, as a field or as a tag.
#[derive(Clone)]
pub(super) struct KnownColumn {
    pub column: Column,
    /// Its place among the file's leaves, which are the columns that hold values.
    pub leaf: usize,
    descriptor: ColumnDescPtr,
    is_nullable: bool,
    /// From this definition level on, an entry is an item of a list, if only a null one. `None` if it holds no lists.
    item_level: Option<i16>,
    given_encoding: Option<&'static Encoding>,
    /// Chosen by the first rows that are not ASCII, and kept for all row groups.
    decoder: Rc<OnceCell<Pieces>>,
}

impl KnownColumn {
    pub fn new(
        column: Column,
        schema: &SchemaDescriptor,
        leaf: usize,
        encoding: Option<&'static Encoding>,
    ) -> Self {
        Self {
            column,
            leaf,
            descriptor: schema.column(leaf),
            is_nullable: schema.get_column_root(leaf).is_optional(),
            item_level: item_level(schema, leaf),
            given_encoding: encoding,
            decoder: Rc::default(),
        }
    }

    pub fn reader(&self, pages: Box<dyn PageReader>) -> Box<dyn CellReader> {
        match get_column_reader(self.descriptor.clone(), pages) {
            ColumnReader::BoolColumnReader(reader) => TypedCells::boxed(self, reader),
            ColumnReader::Int32ColumnReader(reader) => TypedCells::boxed(self, reader),
            ColumnReader::Int64ColumnReader(reader) => TypedCells::boxed(self, reader),
            ColumnReader::Int96ColumnReader(reader) => TypedCells::boxed(self, reader),
            ColumnReader::FloatColumnReader(reader) => TypedCells::boxed(self, reader),
            ColumnReader::DoubleColumnReader(reader) => TypedCells::boxed(self, reader),
            ColumnReader::ByteArrayColumnReader(reader) => TypedCells::boxed(self, reader),
            ColumnReader::FixedLenByteArrayColumnReader(reader) => TypedCells::boxed(self, reader),
        }
    }

    /// If the column is a list in which each place matters, what is wrong when one is missing.
    fn cause_of_gap(&self) -> Option<&'static str> {
        match self.column {
            Column::Field(Field::Moves) => Some("a move is null or blank within a list; a pass is \"--\""),
            Column::Field(Field::BlackStones | Field::WhiteStones) => {
                Some("a stone is null or blank within a list")
            }
            Column::Field(Field::Board) => Some("a cell of the board is null or blank within a list"),
            _ => None,
        }
    }

    /// Whether it is a list of points as numbers. Each point then gets brackets, so that `[112] [128]` is not taken
    /// for the pair `[112 128]`.
    fn has_numbered_points(&self) -> bool {
        matches!(self.column, Column::Field(Field::Moves | Field::BlackStones | Field::WhiteStones))
            && self.item_level.is_some()
            && !matches!(
                self.descriptor.physical_type(),
                PhysicalType::BYTE_ARRAY | PhysicalType::FIXED_LEN_BYTE_ARRAY
            )
    }
}

/// The definition level of the outermost list on the way to a leaf. Each part of that way adds a level, unless it is
/// required.
fn item_level(schema: &SchemaDescriptor, leaf: usize) -> Option<i16> {
    let mut part = schema.get_column_root(leaf);
    let mut level = 0;
    let column = schema.column(leaf);
    let mut names = column.path().parts().iter().skip(1);
    loop {
        match part.get_basic_info().repetition() {
            Repetition::REPEATED => return Some(level + 1),
            Repetition::OPTIONAL => level += 1,
            Repetition::REQUIRED => {}
        }
        let name = names.next().filter(|_| part.is_group())?;
        part = part.get_fields().iter().find(|field| field.name() == name)?;
    }
}

/// The cells of one column in one row group, whatever their type.
pub(super) trait CellReader {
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

/// The entries of one cell.
struct Cell<'a, Value> {
    definitions: &'a [i16],
    repetitions: &'a [i16],
    /// One for each entry at the highest definition level.
    values: &'a [Value],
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

    /// Appends the items of a cell, each followed by a space. In a list where places matter, null or blank items may
    /// pad the end. In any other, a null is written as such.
    fn write_items(&self, cell: Cell<T::T>, raw: &mut Vec<u8>) -> ParquetResult<Option<Error>> {
        let KnownColumn { descriptor, item_level, .. } = &self.column;
        let (highest, cause_of_gap) = (descriptor.max_def_level(), self.column.cause_of_gap());
        let has_brackets = self.column.has_numbered_points();
        let mut values = cell.values.iter();
        let mut is_after_blank = false;
        for (&definition, &repetition) in cell.definitions.iter().zip(cell.repetitions) {
            let value = if definition == highest { values.next() } else { None };
            // A dictionary lets a few bytes repeat a long text many times, so this stops before it is copied.
            if raw.len() + value.map_or(0, |value| value.as_bytes().len()) > LONGEST {
                return Ok(Some(too_long("row")));
            }
            let continues_point = has_brackets && repetition > 1;
            let before = raw.len();
            match value {
                Some(value) if has_brackets => {
                    if continues_point && !is_after_blank {
                        raw.truncate(before - "] ".len());
                    }
                    raw.push(if continues_point { b' ' } else { b'[' });
                    value.write(descriptor, raw)?;
                    raw.extend(b"] ");
                }
                Some(value) => {
                    value.write(descriptor, raw)?;
                    raw.push(b' ');
                }
                None if cause_of_gap.is_none() && item_level.is_some_and(|level| definition >= level) => {
                    raw.extend(b"null ");
                }
                None => {}
            }
            let is_blank = value.is_none() || (!has_brackets && raw[before..].trim_ascii_start().is_empty());
            let is_gap = if is_blank { continues_point && !is_after_blank } else { is_after_blank };
            if let Some(cause) = cause_of_gap.filter(|_| is_gap) {
                return Ok(Some(Error::invalid(cause)));
            }
            is_after_blank |= is_blank;
        }
        Ok(None)
    }

    /// Turns what `raw` has from `start` on into UTF-8, or returns why that cannot be done.
    fn decode_text(&self, raw: &mut Vec<u8>, start: usize) -> Option<Error> {
        let KnownColumn { decoder, given_encoding, descriptor, .. } = &self.column;
        let decoder =
            decoder.get_or_init(|| Pieces::new(self.values.iter().map(AsBytes::as_bytes), *given_encoding));
        let bytes = raw.split_off(start);
        let outcome = decoder.decode(&bytes).map(|text| raw.extend(text.as_bytes()));
        outcome
            .err()
            .map(|error| error.within(format_args!("column {}", quoted(&descriptor.path().parts()[0]))))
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
        let first = self.next_entry;
        self.next_entry +=
            1 + self.repetitions[first + 1..].iter().take_while(|&&level| level != NEW_ROW).count();
        let definitions = &self.definitions[first..self.next_entry];
        if self.column.is_nullable && definitions[0] == 0 {
            return Ok(None);
        }
        let highest = self.column.descriptor.max_def_level();
        let count = definitions.iter().filter(|&&level| level == highest).count();
        let values = &self.values[self.next_value..][..count];
        self.next_value += count;
        match &self.column.column {
            Column::Field(field) => fields::pack(raw, *field, ""),
            Column::Tag(name) => fields::pack_tag(raw, name, ""),
            Column::Unread => {}
        }
        let start = raw.len();
        let cell = Cell { definitions, repetitions: &self.repetitions[first..self.next_entry], values };
        let fault = self.write_items(cell, raw)?;
        raw.truncate(start.max(raw.len() - 1));
        Ok(if fault.is_some() || raw[start..].is_ascii() { fault } else { self.decode_text(raw, start) })
    }
}
