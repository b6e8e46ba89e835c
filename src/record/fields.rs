//! The fields of a record's row. This list is the only one: JSON, CSV, Parquet and Arrow all follow it.

use super::{Finding, Record, Termination};
use crate::{
    board::Colour,
    row::{Cell, Cells, Row, items, serialize_as_row},
    rules::{By, Line, Outcome, Rule},
};

/// The row that `fivescan judge` prints.
impl Row for Record<'_> {
    #[inline(always)]
    fn cells(record: Option<&Self>, cells: &mut impl Cells) {
        // A record that has never been in a file has no source, and so no place in one.
        let filed = record.filter(|record| !record.source().is_empty());
        let size = record.map(Record::size);
        let verdict = record.map(Record::verdict);
        let mut line = verdict.and_then(|verdict| verdict.line).map(Line::points);
        let mut findings = record.map(|record| record.findings().map(Finding::name));
        cells.put("source", Cell::Text(filed.map(Record::source)));
        cells.put("index", Cell::LargeNumber(filed.map(Record::index)));
        cells.put("rows", Cell::Number(size.map(|size| size.rows())));
        cells.put("cols", Cell::Number(size.map(|size| size.cols())));
        cells.put("rule", Cell::Word(record.and_then(Record::rule).map(Rule::name)));
        cells.put("outcome", Cell::Word(verdict.map(|verdict| verdict.outcome.name())));
        cells.put("by", Cell::Word(verdict.and_then(|verdict| verdict.by).map(By::name)));
        cells.put("ply", Cell::Number(verdict.and_then(|verdict| verdict.ply).map(|ply| ply as usize)));
        cells.put("plies", Cell::Number(record.and_then(Record::plies)));
        cells.put("line", Cell::Points(items(&mut line)));
        cells.put("recorded", Cell::Word(record.and_then(Record::recorded).map(Outcome::name)));
        cells.put("black_player", Cell::Text(record.and_then(|record| record.player(Colour::Black))));
        cells.put("white_player", Cell::Text(record.and_then(|record| record.player(Colour::White))));
        cells.put("findings", Cell::Words(items(&mut findings)));
        cells.put("termination", Cell::Word(record.and_then(Record::termination).map(Termination::name)));
    }
}

serialize_as_row!(Record<'_>);

/// The row that `fivescan find` prints: that of the record, and its [`match_ply`](Record::match_ply).
#[derive(Debug, Clone, Copy)]
pub struct Found<'a>(pub Record<'a>);

impl Row for Found<'_> {
    #[inline]
    fn cells(found: Option<&Self>, cells: &mut impl Cells) {
        let record = found.map(|found| &found.0);
        Record::cells(record, cells);
        cells.put("match_ply", Cell::Number(record.and_then(Record::match_ply)));
    }
}
