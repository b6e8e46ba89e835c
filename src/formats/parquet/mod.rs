//! Verdicts as Arrow columns, and Parquet files of them.

mod read;

use std::{io::Write, sync::Arc};

use arrow_array::{
    ArrayRef, Int32Array, Int64Array, RecordBatch, StringArray,
    builder::{ListBuilder, StringBuilder},
};
use parquet::{arrow::ArrowWriter, basic::Compression, file::properties::WriterProperties};
pub(super) use read::read;

use super::fields;
use crate::{
    board::{Colour, Point},
    error::{Error, Result},
    record::{Detail, Record},
    rules::Move,
};

pub(crate) type Table = RecordBatch;

fn failed(error: impl std::error::Error + 'static) -> Error {
    // A failure of the output comes back wrapped.
    let mut causes = std::iter::successors(Some(&error as &dyn std::error::Error), |error| error.source());
    let ours =
        causes.find_map(|cause| cause.downcast_ref::<std::io::Error>()?.get_ref()?.downcast_ref::<Error>());
    ours.cloned().unwrap_or_else(|| Error::invalid(error.to_string()))
}

/// The fields of `judge` as columns; `with_records` adds all that it takes to read the records back.
pub(crate) fn table(rows: &[Record], with_records: bool) -> Result<RecordBatch> {
    fn text<'a>(rows: &[Record<'a>], get: impl Fn(&Record<'a>) -> Option<&'a str>) -> ArrayRef {
        Arc::new(rows.iter().map(|row| get(row).filter(|text| !text.is_empty())).collect::<StringArray>())
    }
    fn list<Items: IntoIterator>(
        rows: &[Record],
        get: impl Fn(&Record) -> Option<Items>,
        write: impl Fn(Items::Item, &mut Vec<u8>),
    ) -> ArrayRef {
        let (mut lists, mut word) = (ListBuilder::new(StringBuilder::new()), Vec::new());
        for items in rows.iter().map(get) {
            let is_there = items.is_some();
            for item in items.into_iter().flatten() {
                word.clear();
                write(item, &mut word);
                lists.values().append_value(String::from_utf8_lossy(&word));
            }
            lists.append(is_there);
        }
        Arc::new(lists.finish())
    }
    let number = |get: &dyn Fn(&Record) -> Option<usize>| {
        Arc::new(rows.iter().map(|row| get(row).map(|n| n as i32)).collect::<Int32Array>()) as ArrayRef
    };
    let index = |row: &Record| (!row.source().is_empty()).then(|| row.index() as i64);
    let mut columns = vec![
        ("source", text(rows, |row| Some(row.source()))),
        ("index", Arc::new(rows.iter().map(index).collect::<Int64Array>())),
        ("rows", number(&|row| Some(row.size().rows()))),
        ("cols", number(&|row| Some(row.size().cols()))),
        ("rule", text(rows, |row| Some(row.rule.name()))),
        ("outcome", text(rows, |row| Some(row.verdict.outcome.name()))),
        ("by", text(rows, |row| row.verdict.by.map(|by| by.name()))),
        ("ply", number(&|row| row.verdict.ply.map(|ply| ply as usize))),
        ("plies", number(&|row| row.plies())),
        ("line", list(rows, |row| row.verdict.line.map(|line| line.points()), Point::write)),
        ("recorded", text(rows, |row| row.recorded().map(|result| result.name()))),
        ("black_player", text(rows, |row| row.player(Colour::Black))),
        ("white_player", text(rows, |row| row.player(Colour::White))),
        (
            "findings",
            list(rows, |row| Some(row.findings()), |finding, out| out.extend(finding.name().as_bytes())),
        ),
    ];
    if with_records {
        let stones = |colour| {
            let of = |row: &Record| {
                Some(row.raw.setup()).filter(|setup| !setup.is_empty() || row.plies().is_none())
            };
            list(
                rows,
                |row| of(row).map(|setup| setup.into_iter().filter(move |stone| stone.colour() == colour)),
                Move::write,
            )
        };
        let moves = |row: &Record| {
            let played = row.raw.played();
            let due = [super::write::first_to_move(&row.raw)]
                .into_iter()
                .chain(played.iter().map(|stone| stone.colour().other()));
            row.plies().map(|_| played.iter().copied().zip(due).collect::<Vec<_>>())
        };
        columns.extend([
            ("event", text(rows, |row| Some(row.raw.text(Detail::Event)))),
            ("date", text(rows, |row| Some(row.raw.text(Detail::Date)))),
            ("to_move", text(rows, |row| row.raw.flags.to_move().map(Colour::name))),
            ("black_stones", stones(Colour::Black)),
            ("white_stones", stones(Colour::White)),
            ("moves", list(rows, moves, |(stone, due), out| fields::write_moves(&[stone], due, b"", out))),
        ]);
    }
    RecordBatch::try_from_iter_with_nullable(columns.into_iter().map(|(name, column)| (name, column, true)))
        .map_err(failed)
}

/// Writes tables as they come, holding at most one row group in memory.
pub(crate) struct ParquetWriter<W: Write + Send>(ArrowWriter<W>);

impl<W: Write + Send> ParquetWriter<W> {
    const GROUP_BYTES: usize = 16 << 20;

    pub fn new(out: W, with_records: bool) -> Result<Self> {
        let properties = WriterProperties::builder().set_compression(Compression::SNAPPY).build();
        ArrowWriter::try_new(out, table(&[], with_records)?.schema(), Some(properties))
            .map(Self)
            .map_err(failed)
    }

    pub fn push(&mut self, table: &RecordBatch) -> Result<()> {
        self.0.write(table).map_err(failed)?;
        if self.0.memory_size() > Self::GROUP_BYTES { self.0.flush().map_err(failed) } else { Ok(()) }
    }

    pub fn finish(self) -> Result<W> {
        self.0.into_inner().map_err(failed)
    }
}
