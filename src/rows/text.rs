//! Rows as CSV and JSON.
//!
//! These append straight to bytes and allocate nothing. Each `put` is inlined where the variant of its cell is
//! known, so only one arm of its `match` remains.

use crate::{
    board::Point,
    formats::escape,
    row::{Cell, Cells, Row},
    short,
};

/// The names of the columns, with a line end.
pub(super) fn csv_header<R: Row>() -> String {
    let mut names = Names::default();
    R::cells(None, &mut names);
    names.0.join(",") + "\n"
}

/// Text that a spreadsheet would take for a formula gets an apostrophe in front.
///
/// As an argument of its own, `out` is known to be written through no other pointer, so its length stays in a register.
#[inline(never)]
pub(super) fn write_csv(row: &impl Row, out: &mut Vec<u8>) {
    Row::cells(Some(row), &mut Csv { out, is_first: true });
}

#[inline(never)]
pub(super) fn write_json(row: &impl Row, out: &mut Vec<u8>) {
    out.push(b'{');
    Row::cells(Some(row), &mut Json { out, is_first: true });
    out.push(b'}');
}

#[inline(always)]
fn write_number(number: usize, out: &mut Vec<u8>) {
    short::append_number(out, number as u64);
}

#[inline(always)]
fn write_word(word: &str, out: &mut Vec<u8>) {
    short::append(out, word.as_bytes());
}

#[inline(always)]
fn write_points(points: &mut dyn Iterator<Item = Point>, between: &[u8], out: &mut Vec<u8>) {
    let Some(first) = points.next() else { return };
    first.write(out);
    for point in points {
        out.extend_from_slice(between);
        point.write(out);
    }
}

#[inline]
fn write_flag(flag: bool, out: &mut Vec<u8>) {
    write_word(if flag { "true" } else { "false" }, out);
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
    out: &'a mut Vec<u8>,
    is_first: bool,
}

impl Cells for Csv<'_> {
    #[inline(always)]
    fn put(&mut self, _: &'static str, cell: Cell) {
        let out = &mut *self.out;
        if !std::mem::take(&mut self.is_first) {
            out.push(b',');
        }
        match cell {
            Cell::Text(Some(text)) | Cell::Json(Some(text)) => escape::csv(out, text),
            Cell::Word(Some(word)) => write_word(word, out),
            Cell::Flag(Some(flag)) => write_flag(flag, out),
            Cell::Number(Some(number)) => write_number(number, out),
            Cell::LargeNumber(Some(number)) => short::append_number(out, number),
            Cell::Words(Some(words)) => escape::joined(out, words, b" ", write_word),
            Cell::Numbers(Some(numbers)) => escape::joined(out, numbers, b" ", write_number),
            Cell::Points(Some(points)) => write_points(points, b" ", out),
            _null => {}
        }
    }

    fn nest<R: Row>(&mut self, _: &'static str, row: Option<&R>) {
        R::cells(row, self);
    }
}

struct Json<'a> {
    out: &'a mut Vec<u8>,
    is_first: bool,
}

impl Json<'_> {
    #[inline(always)]
    fn write_key(&mut self, name: &'static str) {
        write_word(if std::mem::take(&mut self.is_first) { "\"" } else { ",\"" }, self.out);
        write_word(name, self.out);
        write_word("\":", self.out);
    }
}

impl Cells for Json<'_> {
    #[inline(always)]
    fn put(&mut self, name: &'static str, cell: Cell) {
        self.write_key(name);
        let out = &mut *self.out;
        match cell {
            Cell::Text(Some(text)) => escape::json(out, text),
            Cell::Json(Some(text)) => write_word(text, out),
            Cell::Word(Some(word)) => {
                out.push(b'"');
                write_word(word, out);
                out.push(b'"');
            }
            Cell::Flag(Some(flag)) => write_flag(flag, out),
            Cell::Number(Some(number)) => write_number(number, out),
            Cell::LargeNumber(Some(number)) => short::append_number(out, number),
            Cell::Words(Some(words)) => escape::json_words(out, words, write_word),
            Cell::Points(Some(points)) => escape::json_words(out, points, Point::write),
            Cell::Numbers(Some(numbers)) => {
                out.push(b'[');
                escape::joined(out, numbers, b",", write_number);
                out.push(b']');
            }
            _null => write_word("null", out),
        }
    }

    fn nest<R: Row>(&mut self, name: &'static str, row: Option<&R>) {
        self.write_key(name);
        match row {
            Some(row) => write_json(row, self.out),
            None => write_word("null", self.out),
        }
    }
}
