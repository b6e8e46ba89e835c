//! Records as columns. This is the part of writing that can run on any thread.

use super::{
    column::{Column, ColumnType},
    point_names::PointName,
};
use crate::{
    board::{Colour, Point},
    formats::games::fields::{Extras, stones_of},
    record::{Detail, FieldSink, RawRecord, Record},
};

/// Which columns a table has.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Columns {
    Verdicts,
    /// After the verdicts, all that it takes to read the records back.
    WithGames,
}

/// Some rows of a file.
pub(crate) struct Table {
    pub(super) kind: Columns,
    pub(super) columns: Vec<Column>,
    pub(super) rows: usize,
    /// The column that the next field of the current row goes to.
    next_column: usize,
}

impl Table {
    pub fn new(kind: Columns) -> Self {
        Self { kind, columns: Vec::new(), rows: 0, next_column: 0 }
    }

    pub fn push(&mut self, record: &Record) {
        self.next_column = 0;
        let has_games = self.kind == Columns::WithGames;
        record.visit_first_fields(self);
        if has_games {
            self.add_game(&record.raw);
        }
        record.visit_last_fields(self);
        if has_games {
            self.add_extras(&record.raw);
        }
        self.rows += 1;
    }

    /// The column of the next field. The first row makes the columns, and every row has the same fields.
    #[inline]
    fn column(&mut self, name: &'static str, column_type: ColumnType) -> &mut Column {
        let index = self.next_column;
        self.next_column += 1;
        if index == self.columns.len() {
            self.columns.push(Column::new(name, column_type));
        }
        &mut self.columns[index]
    }

    fn add_extras(&mut self, record: &RawRecord) {
        let extras = Extras::of(record);
        self.number("book_plies", extras.book_plies);
        self.word("sample", extras.sample);
        self.text("tags", extras.tags.as_deref());
        self.text("annotations", extras.annotations.as_deref());
        self.word("opening", record.opening_name());
        self.text("iso_date", record.iso_date().map(|date| date.to_string()).as_deref());
    }

    fn add_game(&mut self, record: &RawRecord) {
        self.text("event", Some(record.text(Detail::Event)));
        self.text("date", Some(record.text(Detail::Date)));
        self.word("to_move", record.flags.to_move().map(Colour::name));

        let is_game = record.flags.is_game();
        let setup = record.setup();
        let lists_stones = !is_game || !setup.is_empty();
        for (name, colour) in [("black_stones", Colour::Black), ("white_stones", Colour::White)] {
            let points = stones_of(&setup, colour).map(|stone| stone.target());
            self.points(name, lists_stones.then_some(points));
        }

        let mut due = record.first_to_move();
        let moves = record.played().iter().map(|&stone| {
            let name = PointName::of_move(stone, due);
            due = stone.colour().other();
            name
        });
        self.column("moves", ColumnType::PointList).push_points(is_game.then_some(moves));
    }
}

impl FieldSink for Table {
    fn text(&mut self, name: &'static str, value: Option<&str>) {
        self.column(name, ColumnType::Text).push_text(value);
    }

    fn word(&mut self, name: &'static str, value: Option<&'static str>) {
        self.column(name, ColumnType::Text).push_word(value);
    }

    fn words(&mut self, name: &'static str, values: impl Iterator<Item = &'static str>) {
        self.column(name, ColumnType::TextList).push_words(values);
    }

    fn number(&mut self, name: &'static str, value: Option<u32>) {
        self.column(name, ColumnType::Int32).push_number(value.map(i64::from));
    }

    fn large_number(&mut self, name: &'static str, value: Option<u64>) {
        self.column(name, ColumnType::Int64).push_number(value.map(|number| number as i64));
    }

    fn points(&mut self, name: &'static str, values: Option<impl Iterator<Item = Point>>) {
        let names = values.map(|points| points.map(PointName::of_point));
        self.column(name, ColumnType::PointList).push_points(names);
    }
}
