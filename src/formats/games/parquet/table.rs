//! Rows as columns. This is the part of writing that can run on any thread.

use super::{
    column::{Column, ColumnType},
    point_names::PointName,
};
use crate::{
    board::{Colour, Size},
    formats::games::fields::{Extras, stones_of},
    game::Game,
    record::{Detail, RawRecord, Record},
    row::{Cell, Cells, Row, items},
    rules::Rule,
};

/// Some rows of a file.
#[derive(Default)]
pub(crate) struct Table {
    pub(super) columns: Vec<Column>,
    pub(super) rows: usize,
    /// The column that the next cell of the current row goes to.
    next_column: usize,
    /// What the names of the current nested row begin with.
    prefix: String,
}

impl Table {
    /// A table that only has the columns of `example`, or else those of `R`.
    pub fn blank<R: Row>(example: Option<&R>) -> Self {
        let mut table = Self::default();
        R::cells(example, &mut table);
        table
    }

    /// Likewise, those of [`Self::push_game`].
    pub fn blank_game() -> Self {
        let mut table = Self::default();
        table.push_game(&Record::new(&Game::new(Size::STANDARD, Rule::Freestyle)));
        table
    }

    pub fn push(&mut self, row: &impl Row) {
        self.next_column = 0;
        Row::cells(Some(row), self);
        self.rows += 1;
    }

    /// Adds the record's row, and after it all that it takes to read the record back.
    pub fn push_game(&mut self, record: &Record) {
        self.push(record);
        self.add_game(&record.raw);
        self.add_extras(&record.raw);
    }

    /// The column of the next cell. The first row makes the columns, and every row has the same.
    #[inline]
    fn column(&mut self, name: &'static str, column_type: ColumnType) -> &mut Column {
        let index = self.next_column;
        self.next_column += 1;
        if index == self.columns.len() {
            self.columns.push(Column::new([&self.prefix, name].concat(), column_type));
        }
        &mut self.columns[index]
    }

    fn add_game(&mut self, record: &RawRecord) {
        self.put("event", Cell::Text(Some(record.text(Detail::Event))));
        self.put("date", Cell::Text(Some(record.text(Detail::Date))));
        self.put("to_move", Cell::Word(record.flags.to_move().map(Colour::name)));

        let is_game = record.flags.is_game();
        let setup = record.setup();
        let lists_stones = !is_game || !setup.is_empty();
        for (name, colour) in [("black_stones", Colour::Black), ("white_stones", Colour::White)] {
            let points = stones_of(&setup, colour).map(|stone| stone.target());
            self.put(name, Cell::Points(items(&mut lists_stones.then_some(points))));
        }

        let mut due = record.first_to_move();
        let moves = record.played().iter().map(|&stone| {
            let name = PointName::of_move(stone, due);
            due = stone.colour().other();
            name
        });
        self.column("moves", ColumnType::PointList).push_points(is_game.then_some(moves));
    }

    fn add_extras(&mut self, record: &RawRecord) {
        let extras = Extras::of(record);
        self.put("book_plies", Cell::Number(extras.book_plies.map(|plies| plies as usize)));
        self.put("sample", Cell::Word(extras.sample));
        self.put("tags", Cell::Json(extras.tags.as_deref()));
        self.put("annotations", Cell::Json(extras.annotations.as_deref()));
        self.put("opening", Cell::Word(record.opening_name()));
        self.put("iso_date", Cell::Text(record.iso_date().map(|date| date.to_string()).as_deref()));
    }
}

impl Cells for Table {
    #[inline(always)]
    fn put(&mut self, name: &'static str, cell: Cell) {
        match cell {
            Cell::Text(text) | Cell::Json(text) => self.column(name, ColumnType::Text).push_text(text),
            Cell::Word(word) => self.column(name, ColumnType::Text).push_word(word),
            Cell::Flag(flag) => self.column(name, ColumnType::Flag).push_number(flag.map(i64::from)),
            Cell::Number(number) => {
                self.column(name, ColumnType::Int32).push_number(number.map(|n| n as i64))
            }
            Cell::LargeNumber(number) => {
                self.column(name, ColumnType::Int64).push_number(number.map(|n| n as i64));
            }
            Cell::SignedNumber(number) => {
                self.column(name, ColumnType::Int32).push_number(number.map(i64::from))
            }
            Cell::Words(words) => self.column(name, ColumnType::TextList).push_words(words),
            Cell::Numbers(numbers) => self.column(name, ColumnType::Int32List).push_numbers(numbers),
            Cell::Points(points) => {
                let names = points.map(|points| points.map(PointName::of_point));
                self.column(name, ColumnType::PointList).push_points(names);
            }
        }
    }

    fn nest<R: Row>(&mut self, name: &'static str, row: Option<&R>) {
        let outer = self.prefix.len();
        self.prefix.extend([name, "_"]);
        R::cells(row, self);
        self.prefix.truncate(outer);
    }
}
