//! The fields of a record's row. This list is the only one: JSON, CSV and Parquet all follow it.

use std::sync::LazyLock;

use super::{Finding, Record, Termination};
use crate::{
    board::{Colour, Point, Size},
    game::Game,
    rules::{By, Line, Outcome, Rule},
};

/// Receives the fields of a row, in order. `None` is a field that does not apply to the record.
pub(crate) trait FieldSink {
    /// A user's text, which may need escapes.
    fn text(&mut self, name: &'static str, value: Option<&str>);
    /// One of a few fixed words, which need none.
    fn word(&mut self, name: &'static str, value: Option<&'static str>) {
        self.text(name, value);
    }
    fn words(&mut self, name: &'static str, values: impl Iterator<Item = &'static str>);
    /// A number that fits 31 bits.
    #[inline(always)]
    fn number(&mut self, name: &'static str, value: Option<u32>) {
        self.large_number(name, value.map(u64::from));
    }
    fn large_number(&mut self, name: &'static str, value: Option<u64>);
    fn points(&mut self, name: &'static str, values: Option<impl Iterator<Item = Point>>);
}

impl Record<'_> {
    /// Gives `sink` the same fields for every record.
    #[inline]
    pub(crate) fn visit_fields(&self, sink: &mut impl FieldSink) {
        self.visit_first_fields(sink);
        self.visit_last_fields(sink);
    }

    /// Scripts rely on the place of each column. So a table with columns of its own has them before these fields,
    /// and a new field goes last.
    #[inline]
    pub(crate) fn visit_last_fields(&self, sink: &mut impl FieldSink) {
        sink.word("termination", self.termination().map(Termination::name));
    }

    #[inline]
    pub(crate) fn visit_first_fields(&self, sink: &mut impl FieldSink) {
        // A record that has never been in a file has no source, and so no place in one.
        let source = Some(self.source()).filter(|source| !source.is_empty());
        sink.text("source", source);
        sink.large_number("index", source.map(|_| self.index()));
        sink.number("rows", Some(self.size().rows() as u32));
        sink.number("cols", Some(self.size().cols() as u32));
        sink.word("rule", self.rule().map(Rule::name));
        sink.word("outcome", Some(self.verdict().outcome.name()));
        sink.word("by", self.verdict().by.map(By::name));
        sink.number("ply", self.verdict().ply);
        sink.number("plies", self.plies().map(|plies| plies as u32));
        sink.points("line", self.verdict().line.map(Line::points));
        sink.word("recorded", self.recorded().map(Outcome::name));
        sink.text("black_player", self.player(Colour::Black));
        sink.text("white_player", self.player(Colour::White));
        sink.words("findings", self.findings().map(Finding::name));
    }
}

impl Record<'static> {
    /// An empty game. Visiting its fields gives their names and types.
    pub(crate) fn blank() -> Self {
        static EMPTY: LazyLock<Game> = LazyLock::new(|| Game::new(Size::STANDARD, Rule::Freestyle));
        Self::new(&EMPTY)
    }
}
