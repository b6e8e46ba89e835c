//! Rows as CSV and JSON.
//!
//! These append straight to bytes and allocate nothing. Each `put` is inlined where the variant of its cell is
//! known, so only one arm of its `match` remains.

use super::pen::Pen;
use crate::{
    formats::escape,
    row::{Cell, Cells, Row},
};

/// The names of the columns, with a line end.
pub(super) fn csv_header<R: Row>(example: Option<&R>) -> String {
    let mut names = Names::default();
    R::cells(example, &mut names);
    names.0.join(",") + "\n"
}

/// Text that a spreadsheet would take for a formula gets an apostrophe in front.
#[inline(always)]
pub(super) fn write_csv(row: &impl Row, out: &mut Vec<u8>) {
    let mut buffer = [0; _];
    let mut csv = Csv { pen: Pen::new(out, &mut buffer), is_first: true };
    Row::cells(Some(row), &mut csv);
    csv.pen.flush();
}

#[inline(always)]
pub(super) fn write_json(row: &impl Row, out: &mut Vec<u8>) {
    let mut buffer = [0; _];
    let mut json = Json { pen: Pen::new(out, &mut buffer), is_first: true };
    json.pen.bytes(b"{");
    Row::cells(Some(row), &mut json);
    json.pen.bytes(b"}");
    json.pen.flush();
}

/// The items of a list. A macro, unlike a closure, is sure to be inlined.
#[inline(always)]
fn write_items(cell: Cell, pen: &mut Pen, between: &[u8; 1], quote: &str) {
    macro_rules! write_each {
        ($items:ident, $quote:expr, $item:ident => $write:expr) => {
            for (place, $item) in $items.enumerate() {
                pen.make_room();
                if place > 0 {
                    pen.bytes(between);
                }
                pen.text($quote);
                $write;
                pen.text($quote);
            }
        };
    }
    match cell {
        Cell::Words(Some(words)) => write_each!(words, quote, word => pen.text(word)),
        Cell::Points(Some(points)) => write_each!(points, quote, point => pen.point(point)),
        Cell::Numbers(Some(numbers)) => write_each!(numbers, "", number => pen.number(number as u64)),
        _ => {}
    }
}

#[derive(Default)]
struct Names(Vec<String>);

impl Cells for Names {
    fn put(&mut self, name: &'static str, _: Cell) {
        self.0.push(name.into());
    }

    fn nest<R: Row>(&mut self, name: &'static str, _: Option<&R>) {
        let mut inner = Self::default();
        R::cells(None, &mut inner);
        self.0.extend(inner.0.iter().map(|inner| format!("{name}_{inner}")));
    }
}

struct Csv<'a> {
    pen: Pen<'a>,
    is_first: bool,
}

impl Cells for Csv<'_> {
    #[inline(always)]
    fn put(&mut self, _: &'static str, cell: Cell) {
        let pen = &mut self.pen;
        pen.make_room();
        if !std::mem::take(&mut self.is_first) {
            pen.bytes(b",");
        }
        match cell {
            Cell::Text(Some(text)) if escape::is_plain_in_csv(text) => pen.text(text),
            Cell::Text(Some(text)) | Cell::Json(Some(text)) => escape::csv(pen.flush(), text),
            Cell::Word(Some(word)) => pen.text(word),
            Cell::Flag(Some(flag)) => pen.text(if flag { "true" } else { "false" }),
            Cell::Number(Some(number)) => pen.number(number as u64),
            Cell::LargeNumber(Some(number)) => pen.number(number),
            Cell::SignedNumber(Some(number)) => pen.text(itoa::Buffer::new().format(number)),
            list_or_null => write_items(list_or_null, pen, b" ", ""),
        }
    }

    fn nest<R: Row>(&mut self, _: &'static str, row: Option<&R>) {
        R::cells(row, self);
    }
}

struct Json<'a> {
    pen: Pen<'a>,
    is_first: bool,
}

impl Json<'_> {
    #[inline(always)]
    fn write_key(&mut self, name: &'static str) {
        self.pen.make_room();
        if !std::mem::take(&mut self.is_first) {
            self.pen.bytes(b",");
        }
        self.write_plain(name);
        self.pen.bytes(b":");
        self.pen.make_room();
    }

    #[inline(always)]
    fn write_plain(&mut self, text: &str) {
        self.pen.bytes(b"\"");
        self.pen.text(text);
        self.pen.bytes(b"\"");
    }
}

impl Cells for Json<'_> {
    #[inline(always)]
    fn put(&mut self, name: &'static str, cell: Cell) {
        self.write_key(name);
        let pen = &mut self.pen;
        match cell {
            Cell::Text(Some(text)) if !escape::is_plain_in_json(text) => escape::json(pen.flush(), text),
            Cell::Text(Some(text)) | Cell::Word(Some(text)) => self.write_plain(text),
            Cell::Json(Some(text)) => pen.text(text),
            Cell::Flag(Some(flag)) => pen.text(if flag { "true" } else { "false" }),
            Cell::Number(Some(number)) => pen.number(number as u64),
            Cell::LargeNumber(Some(number)) => pen.number(number),
            Cell::SignedNumber(Some(number)) => pen.text(itoa::Buffer::new().format(number)),
            Cell::Words(Some(_)) | Cell::Points(Some(_)) | Cell::Numbers(Some(_)) => {
                pen.bytes(b"[");
                write_items(cell, pen, b",", "\"");
                pen.bytes(b"]");
            }
            _null => pen.bytes(b"null"),
        }
    }

    fn nest<R: Row>(&mut self, name: &'static str, row: Option<&R>) {
        self.write_key(name);
        match row {
            Some(row) => write_json(row, self.pen.flush()),
            None => self.pen.bytes(b"null"),
        }
    }
}
