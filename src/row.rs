//! A row: named, typed cells. Whatever lists its cells once can be written in every format of rows.

use serde::{Serialize, Serializer, ser::SerializeMap};

use crate::board::Point;

/// One value of a row. Its variant is the type of its column, and `None` is null.
pub enum Cell<'a> {
    /// A user's text, which may need escapes.
    Text(Option<&'a str>),
    /// One of a few fixed words, which need none.
    Word(Option<&'static str>),
    /// True or false.
    Flag(Option<bool>),
    /// A number that fits 31 bits.
    Number(Option<usize>),
    /// One that fits 63.
    LargeNumber(Option<u64>),
    /// One that may be negative.
    SignedNumber(Option<i32>),
    /// A list of fixed words.
    Words(Option<&'a mut dyn Iterator<Item = &'static str>>),
    /// A list of numbers that fit 31 bits.
    Numbers(Option<&'a mut dyn Iterator<Item = usize>>),
    /// A list of points, each by its name.
    Points(Option<&'a mut dyn Iterator<Item = Point>>),
    /// The JSON of a value that has no flat form. A table has it as text.
    Json(Option<&'a str>),
}

/// The items of a list that may be null, as a [`Cell`] takes them.
#[inline(always)]
pub(crate) fn items<'a, T>(
    list: &'a mut Option<impl Iterator<Item = T> + 'a>,
) -> Option<&'a mut dyn Iterator<Item = T>> {
    list.as_mut().map(|items| items as _)
}

/// Something that is written as a row. A pair of rows is a row too, so a job adds its columns to those of a
/// [`Record`](crate::Record) by writing `(record, answer)`.
pub trait Row {
    /// Gives `cells` the same columns for every row of a table. For `None` they are all null, which is how a header
    /// learns them.
    fn cells(row: Option<&Self>, cells: &mut impl Cells);
}

/// Takes the cells of a [`Row`], in order. Each format of rows is one of these.
pub trait Cells {
    /// Takes the cell of the column `name`.
    fn put(&mut self, name: &'static str, cell: Cell);

    /// Takes a row within the row. JSON has it as an object, and a table as columns such as `vcf_length`.
    fn nest<R: Row>(&mut self, name: &'static str, row: Option<&R>);
}

impl<R: Row> Row for &R {
    #[inline]
    fn cells(row: Option<&Self>, cells: &mut impl Cells) {
        R::cells(row.copied(), cells);
    }
}

/// `None` has the same columns, all null.
impl<R: Row> Row for Option<R> {
    #[inline]
    fn cells(row: Option<&Self>, cells: &mut impl Cells) {
        R::cells(row.and_then(Option::as_ref), cells);
    }
}

impl<A: Row, B: Row> Row for (A, B) {
    #[inline]
    fn cells(row: Option<&Self>, cells: &mut impl Cells) {
        A::cells(row.map(|row| &row.0), cells);
        B::cells(row.map(|row| &row.1), cells);
    }
}

/// Has each of these rows serialize as a map of its cells.
macro_rules! serialize_as_row {
    ($($row:ty),+) => {$(
        impl serde::Serialize for $row {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                $crate::row::AsMap(self).serialize(serializer)
            }
        }
    )+};
}
pub(crate) use serialize_as_row;

pub(crate) struct AsMap<'a, R>(pub &'a R);

impl<R: Row> Serialize for AsMap<'_, R> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut entries = Entries { map: serializer.serialize_map(None)?, result: Ok(()) };
        R::cells(Some(self.0), &mut entries);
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

impl<Map: SerializeMap> Cells for Entries<Map> {
    fn put(&mut self, name: &'static str, cell: Cell) {
        match cell {
            Cell::Text(text) | Cell::Word(text) => self.add(name, text),
            Cell::Flag(flag) => self.add(name, flag),
            Cell::Number(number) => self.add(name, number),
            Cell::LargeNumber(number) => self.add(name, number),
            Cell::SignedNumber(number) => self.add(name, number),
            Cell::Words(words) => self.add(name, words.map(Vec::from_iter)),
            Cell::Numbers(numbers) => self.add(name, numbers.map(Vec::from_iter)),
            Cell::Points(points) => self.add(name, points.map(Vec::from_iter)),
            Cell::Json(text) => self.add(name, text.and_then(|text| text.parse::<serde_json::Value>().ok())),
        }
    }

    fn nest<R: Row>(&mut self, name: &'static str, row: Option<&R>) {
        self.add(name, row.map(AsMap));
    }
}
