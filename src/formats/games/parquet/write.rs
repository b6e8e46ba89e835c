//! Tables into a file.
//!
//! A file is a series of row groups, each of which holds one column after another. Tables arrive with all
//! their columns at once, so each column of a group is encoded into memory until the group is full.

use std::{
    io::Write,
    mem,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use bytes::Bytes;
use parquet::{
    basic::Compression,
    column::{
        page::{CompressedPage, PageWriteSpec, PageWriter},
        writer::{ColumnWriter, get_column_writer, get_typed_column_writer_mut},
    },
    data_type::{BoolType, ByteArrayType, Int32Type, Int64Type},
    errors::Result as ParquetResult,
    file::{
        properties::{EnabledStatistics, WriterProperties},
        writer::{SerializedFileWriter, SerializedPageWriter, TrackedWrite},
    },
    schema::{
        parser::parse_message_type,
        types::{ColumnPath, Type},
    },
};

use super::{
    column::{Column, ColumnType, ITEM, NEW_ROW},
    failure::write_failed,
    table::Table,
};
use crate::{
    error::{Result, bail},
    record::Record,
};

/// A row group ends once it has about this many bytes, or this many rows.
const GROUP_BYTES: usize = 16 << 20;
const GROUP_ROWS: usize = 1 << 20;
const PENDING_ROWS: usize = 1024;

/// Writes tables as they come, holding at most one row group in memory.
pub(crate) struct ParquetWriter<W: Write + Send> {
    file: SerializedFileWriter<W>,
    column_types: Vec<ColumnType>,
    group: RowGroup,
    /// Single records gather here, as encoding pays only for many at once.
    pending: Table,
}

#[derive(Default)]
struct RowGroup {
    /// Empty until the group has rows.
    columns: Vec<ColumnEncoder>,
    rows: usize,
    estimated_bytes: usize,
}

impl<W: Write + Send> ParquetWriter<W> {
    /// Every table must have the columns of `blank`.
    pub fn new(out: W, blank: Table) -> Result<Self> {
        let columns = blank.columns;
        let column_types = columns.iter().map(|column| column.column_type).collect();
        let schema = schema_of(&columns).map_err(write_failed)?;
        let file = SerializedFileWriter::new(out, schema.into(), properties_of(&columns).into());
        Ok(Self {
            file: file.map_err(write_failed)?,
            column_types,
            group: RowGroup::default(),
            pending: Table::default(),
        })
    }

    pub fn push_record(&mut self, record: &Record) -> Result<()> {
        self.pending.push_game(record);
        if self.pending.rows < PENDING_ROWS { Ok(()) } else { self.encode_pending() }
    }

    pub fn push(&mut self, table: Table) -> Result<()> {
        self.encode_pending()?;
        self.encode(&table)
    }

    fn encode_pending(&mut self) -> Result<()> {
        let pending = mem::take(&mut self.pending);
        self.encode(&pending)
    }

    fn encode(&mut self, table: &Table) -> Result<()> {
        if table.rows == 0 {
            return Ok(());
        }
        if !table.columns.iter().map(|column| &column.column_type).eq(&self.column_types) {
            bail!("these rows have other columns than the file");
        }
        if self.group.rows == 0 {
            self.start_group();
        }
        for (encoder, column) in self.group.columns.iter_mut().zip(&table.columns) {
            encoder.encode(column).map_err(write_failed)?;
            self.group.estimated_bytes += column.estimated_bytes();
        }
        self.group.rows += table.rows;
        if self.group.estimated_bytes >= GROUP_BYTES || self.group.rows >= GROUP_ROWS {
            self.write_group().map_err(write_failed)?;
        }
        Ok(())
    }

    pub fn finish(mut self) -> Result<W> {
        self.encode_pending()?;
        if self.group.rows > 0 {
            self.write_group().map_err(write_failed)?;
        }
        self.file.into_inner().map_err(write_failed)
    }

    fn start_group(&mut self) {
        for descriptor in self.file.schema_descr().columns() {
            let pages = PagesInMemory::new();
            let writer = get_column_writer(
                descriptor.clone(),
                self.file.properties().clone(),
                Box::new(pages.clone()),
            );
            self.group.columns.push(ColumnEncoder { writer, pages });
        }
    }

    fn write_group(&mut self) -> ParquetResult<()> {
        let mut group = self.file.next_row_group()?;
        for ColumnEncoder { writer, pages } in mem::take(&mut self.group).columns {
            let summary = writer.close()?;
            group.append_column(&pages.take()?, summary)?;
        }
        group.close()?;
        Ok(())
    }
}

fn schema_of(columns: &[Column]) -> ParquetResult<Type> {
    let fields: String = columns.iter().map(declaration).collect();
    parse_message_type(&format!("message records {{ {fields} }}"))
}

/// A column in Parquet's schema language.
fn declaration(column: &Column) -> String {
    let name = &column.name;
    match column.column_type {
        ColumnType::Flag => format!("optional boolean {name};"),
        ColumnType::Int32 => format!("optional int32 {name};"),
        ColumnType::Int32List => {
            format!("optional group {name} (LIST) {{ repeated group list {{ optional int32 item; }} }}")
        }
        ColumnType::Int64 => format!("optional int64 {name};"),
        ColumnType::Text => format!("optional binary {name} (STRING);"),
        ColumnType::TextList | ColumnType::PointList => {
            format!(
                "optional group {name} (LIST) {{ repeated group list {{ optional binary item (STRING); }} }}"
            )
        }
    }
}

fn properties_of(columns: &[Column]) -> WriterProperties {
    let mut properties = WriterProperties::builder().set_compression(Compression::SNAPPY);
    // The least and the greatest item of a list help no query, and finding them takes much of the time.
    for column in columns.iter().filter(|column| column.is_list()) {
        let items = ColumnPath::new(vec![column.name.clone(), "list".into(), "item".into()]);
        properties = properties.set_column_statistics_enabled(items, EnabledStatistics::None);
    }
    properties.build()
}

/// One column of the current row group.
struct ColumnEncoder {
    writer: ColumnWriter<'static>,
    pages: PagesInMemory,
}

impl ColumnEncoder {
    fn encode(&mut self, column: &Column) -> ParquetResult<()> {
        let writer = &mut self.writer;
        let definitions = Some(&column.definitions[..]);
        let repetitions = column.is_list().then_some(&column.repetitions[..]);
        match column.column_type {
            ColumnType::Flag => {
                let flags: Vec<bool> = column.numbers.iter().map(|&number| number != 0).collect();
                get_typed_column_writer_mut::<BoolType>(writer).write_batch(&flags, definitions, None)?;
            }
            ColumnType::Int32 | ColumnType::Int32List => {
                let numbers: Vec<i32> = column.numbers.iter().map(|&number| number as i32).collect();
                get_typed_column_writer_mut::<Int32Type>(writer).write_batch(
                    &numbers,
                    definitions,
                    repetitions,
                )?;
            }
            ColumnType::Int64 => {
                get_typed_column_writer_mut::<Int64Type>(writer).write_batch(
                    &column.numbers,
                    definitions,
                    None,
                )?;
            }
            ColumnType::Text | ColumnType::TextList => {
                let writer = get_typed_column_writer_mut::<ByteArrayType>(writer);
                writer.write_batch(&column.texts, definitions, repetitions)?;
            }
            ColumnType::PointList => self.encode_points(column)?,
        }
        Ok(())
    }

    /// Spells the points out a few rows at a time, so that their handles stay in the cache.
    fn encode_points(&mut self, column: &Column) -> ParquetResult<()> {
        const ENTRIES_AT_ONCE: usize = 512;
        let writer = get_typed_column_writer_mut::<ByteArrayType>(&mut self.writer);
        let mut points = column.points.iter();
        let mut values = Vec::new();
        let mut start = 0;
        while start < column.repetitions.len() {
            let end = next_row_start(&column.repetitions, start + ENTRIES_AT_ONCE);
            let definitions = &column.definitions[start..end];
            let items = definitions.iter().filter(|&&level| level == ITEM).count();
            values.clear();
            values.extend(points.by_ref().take(items).map(|name| name.to_value()));
            writer.write_batch(&values, Some(definitions), Some(&column.repetitions[start..end]))?;
            start = end;
        }
        Ok(())
    }
}

/// The first entry at or after `from` that starts a row, or else the end.
fn next_row_start(repetitions: &[i16], from: usize) -> usize {
    (from..repetitions.len()).find(|&entry| repetitions[entry] == NEW_ROW).unwrap_or(repetitions.len())
}

/// The encoded pages of a column. The crate's writer owns one handle to them and never gives it back, so they
/// are shared.
#[derive(Clone)]
struct PagesInMemory(Arc<Mutex<TrackedWrite<Vec<u8>>>>);

impl PagesInMemory {
    fn new() -> Self {
        Self(Arc::new(Mutex::new(TrackedWrite::new(Vec::new()))))
    }

    fn lock(&self) -> MutexGuard<'_, TrackedWrite<Vec<u8>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn take(&self) -> ParquetResult<Bytes> {
        let pages = mem::replace(&mut *self.lock(), TrackedWrite::new(Vec::new()));
        Ok(pages.into_inner()?.into())
    }
}

impl PageWriter for PagesInMemory {
    fn write_page(&mut self, page: CompressedPage) -> ParquetResult<PageWriteSpec> {
        SerializedPageWriter::new(&mut self.lock()).write_page(page)
    }

    fn close(&mut self) -> ParquetResult<()> {
        Ok(())
    }
}
