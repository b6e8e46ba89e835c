//! A record's verdict as a row for scripts: what `fivescan judge` prints as CSV and as JSON.
//!
//! These append straight to bytes and allocate nothing, which makes them quicker than serializing a [`Record`]
//! with a general library; `benches/judge.rs` measures by how much.
//!
//! ```
//! use fivescan::{Game, Record, Rule, Size, rows};
//!
//! let game = Game::parse("h8 i9", Size::STANDARD, Rule::Renju)?;
//! let mut row = Vec::new();
//! rows::write_csv(&Record::new(&game), &mut row);
//! assert_eq!(row, b",,15,15,renju,unfinished,,,2,,,,,,");
//! # Ok::<(), fivescan::Error>(())
//! ```

mod positions;

use serde::{Serialize, Serializer, ser::SerializeMap};

use crate::{
    board::Point,
    formats::escape,
    record::{FieldSink, Record},
};

pub(crate) use positions::PositionRows;

/// The form of the lines that [`Scan::write_rows`](crate::Scan::write_rows) makes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Style {
    /// That of [`write_csv`].
    Csv,
    /// That of [`write_json`].
    Json,
}

impl Style {
    #[inline]
    pub(crate) fn write_line(self, record: &Record, out: &mut Vec<u8>) {
        match self {
            Self::Csv => write_csv(record, out),
            Self::Json => write_json(record, out),
        }
        out.push(b'\n');
    }
}

/// The names of the fields, between commas and without a line end.
pub fn csv_header() -> String {
    let mut names = Names(Vec::new());
    Record::blank().visit_fields(&mut names);
    names.0.join(",")
}

/// Appends the fields of [`csv_header`], without a line end. Text that a spreadsheet would take for a formula
/// gets an apostrophe in front.
pub fn write_csv(record: &Record, out: &mut Vec<u8>) {
    record.visit_fields(&mut Csv(out));
    // Every field ends with a comma.
    out.pop();
}

/// As [`csv_header`], for the rows of a search, which also have `match_ply`.
pub fn match_csv_header() -> String {
    let mut names = Names(Vec::new());
    visit_match(&Record::blank(), &mut names);
    names.0.join(",")
}

/// As [`write_csv`], with the fields of [`match_csv_header`].
pub fn write_match_csv(record: &Record, out: &mut Vec<u8>) {
    visit_match(record, &mut Csv(out));
    out.pop();
}

fn visit_match(record: &Record, sink: &mut impl FieldSink) {
    record.visit_first_fields(sink);
    sink.number("match_ply", record.match_ply().map(|ply| ply as u32));
    record.visit_last_fields(sink);
}

/// Appends a JSON object, without a line end.
pub fn write_json(record: &Record, out: &mut Vec<u8>) {
    out.push(b'{');
    record.visit_fields(&mut Json(out));
    // Every field ends with a comma.
    out.pop();
    out.push(b'}');
}

#[inline]
fn write_number(out: &mut Vec<u8>, number: u64) {
    out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
}

#[inline]
fn write_word(word: &str, out: &mut Vec<u8>) {
    out.extend_from_slice(word.as_bytes());
}

struct Names(Vec<&'static str>);

impl FieldSink for Names {
    fn text(&mut self, name: &'static str, _: Option<&str>) {
        self.0.push(name);
    }

    fn words(&mut self, name: &'static str, _: impl Iterator<Item = &'static str>) {
        self.0.push(name);
    }

    fn large_number(&mut self, name: &'static str, _: Option<u64>) {
        self.0.push(name);
    }

    fn points(&mut self, name: &'static str, _: Option<impl Iterator<Item = Point>>) {
        self.0.push(name);
    }
}

struct Csv<'a>(&'a mut Vec<u8>);

impl Csv<'_> {
    #[inline(always)]
    fn field<T>(&mut self, value: Option<T>, write: impl FnOnce(&mut Vec<u8>, T)) {
        if let Some(value) = value {
            write(self.0, value);
        }
        self.0.push(b',');
    }
}

impl FieldSink for Csv<'_> {
    #[inline(always)]
    fn text(&mut self, _: &'static str, value: Option<&str>) {
        self.field(value, escape::csv);
    }

    #[inline(always)]
    fn word(&mut self, _: &'static str, value: Option<&'static str>) {
        self.field(value, |out, word| write_word(word, out));
    }

    #[inline(always)]
    fn words(&mut self, _: &'static str, values: impl Iterator<Item = &'static str>) {
        self.field(Some(values), |out, words| escape::joined(out, words, b" ", write_word));
    }

    #[inline(always)]
    fn large_number(&mut self, _: &'static str, value: Option<u64>) {
        self.field(value, write_number);
    }

    #[inline(always)]
    fn points(&mut self, _: &'static str, values: Option<impl Iterator<Item = Point>>) {
        self.field(values, |out, points| escape::joined(out, points, b" ", Point::write));
    }
}

struct Json<'a>(&'a mut Vec<u8>);

impl Json<'_> {
    #[inline(always)]
    fn field<T>(&mut self, name: &'static str, value: Option<T>, write: impl FnOnce(&mut Vec<u8>, T)) {
        self.0.push(b'"');
        write_word(name, self.0);
        write_word("\":", self.0);
        match value {
            Some(value) => write(self.0, value),
            None => write_word("null", self.0),
        }
        self.0.push(b',');
    }
}

impl FieldSink for Json<'_> {
    #[inline(always)]
    fn text(&mut self, name: &'static str, value: Option<&str>) {
        self.field(name, value, escape::json);
    }

    #[inline(always)]
    fn word(&mut self, name: &'static str, value: Option<&'static str>) {
        self.field(name, value, |out, word| {
            out.push(b'"');
            write_word(word, out);
            out.push(b'"');
        });
    }

    #[inline(always)]
    fn words(&mut self, name: &'static str, values: impl Iterator<Item = &'static str>) {
        self.field(name, Some(values), |out, words| escape::json_words(out, words, write_word));
    }

    #[inline(always)]
    fn large_number(&mut self, name: &'static str, value: Option<u64>) {
        self.field(name, value, write_number);
    }

    #[inline(always)]
    fn points(&mut self, name: &'static str, values: Option<impl Iterator<Item = Point>>) {
        self.field(name, values, |out, points| escape::json_words(out, points, Point::write));
    }
}

/// A map with the fields of [`write_json`].
impl Serialize for Record<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut entries = Entries { map: serializer.serialize_map(None)?, result: Ok(()) };
        self.visit_fields(&mut entries);
        entries.result?;
        entries.map.end()
    }
}

struct Entries<Map: SerializeMap> {
    map: Map,
    /// The first failure, after which nothing more is written.
    result: Result<(), Map::Error>,
}

impl<Map: SerializeMap> Entries<Map> {
    fn add(&mut self, name: &'static str, value: impl Serialize) {
        if self.result.is_ok() {
            self.result = self.map.serialize_entry(name, &value);
        }
    }
}

impl<Map: SerializeMap> FieldSink for Entries<Map> {
    fn text(&mut self, name: &'static str, value: Option<&str>) {
        self.add(name, value);
    }

    fn words(&mut self, name: &'static str, values: impl Iterator<Item = &'static str>) {
        self.add(name, values.collect::<Vec<_>>());
    }

    fn large_number(&mut self, name: &'static str, value: Option<u64>) {
        self.add(name, value);
    }

    fn points(&mut self, name: &'static str, values: Option<impl Iterator<Item = Point>>) {
        self.add(name, values.map(Iterator::collect::<Vec<_>>));
    }
}
