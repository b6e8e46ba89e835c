//! A record that outlives its scan.

use super::{DateOrder, Facts, Flags, Judgement, OwnedEntries, RawRecord, Record};
use crate::{
    board::{Board, Size, Symmetry},
    game::Game,
    rules::{Move, Rule},
};

/// A copy of a [`Record`] that borrows nothing.
///
/// ```
/// use fivescan::{OwnedRecord, Scan};
///
/// let mut kept = Vec::new();
/// Scan::new(["data/games.jsonl"]).for_each(|record| kept.push(OwnedRecord::from(record)))?;
/// assert_eq!(kept[1].record().index(), 1);
/// # Ok::<(), fivescan::Error>(())
/// ```
#[derive(Clone)]
pub struct OwnedRecord {
    flags: Flags,
    pub(crate) facts: Facts,
    pub(crate) entries: OwnedEntries,
    board: Board,
    moves: Box<[Move]>,
    texts: [Box<str>; 5],
    date_order: Option<DateOrder>,
    index: u64,
    judgement: Judgement,
}

impl OwnedRecord {
    /// A game that has nothing but these stones.
    pub(crate) fn of_line(size: Size, rule: Option<Rule>, stones: &[Move]) -> Self {
        let game = Game::from_stones(size, rule.unwrap_or(Rule::Freestyle), stones.into(), None);
        let mut record = Record::new(&game);
        record.raw.flags.set_rule(rule);
        record.into()
    }

    /// The same, with all its moves from the book.
    pub(crate) fn of_book_line(size: Size, rule: Option<Rule>, stones: &[Move]) -> Self {
        let mut line = Self::of_line(size, rule, stones);
        line.facts.book_plies = line.record().moves().len() as u16;
        line
    }

    /// A copy of `record` with its stones turned, and with these entries.
    pub(crate) fn turned(record: &Record, symmetry: Symmetry, entries: OwnedEntries) -> Self {
        let Game { rule, stones, first, .. } = record.game();
        let stones = stones.into_iter().map(|stone| stone.turned(record.size(), symmetry)).collect();
        let game = Game::from_stones(record.size(), rule, stones, first);
        Self {
            entries,
            moves: if record.raw.flags.is_game() { game.stones.into() } else { Box::default() },
            board: game.board,
            judgement: Judgement { verdict: game.verdict, ..record.judgement },
            ..Self::from(*record)
        }
    }

    /// Lends the record.
    pub fn record(&self) -> Record<'_> {
        let raw = RawRecord {
            flags: self.flags,
            facts: self.facts,
            entries: self.entries.lend(),
            stones: self.board.stones(),
            moves: &self.moves,
            texts: self.texts.each_ref().map(|text| &**text),
            date_order: self.date_order,
            index: self.index,
        };
        Record { raw, judgement: self.judgement }
    }

    /// About how much memory it takes.
    pub(crate) fn bytes(&self) -> usize {
        let texts: usize = self.texts.iter().map(|text| text.len()).sum();
        let board = 2 * size_of::<u64>() * self.board.size().words();
        size_of::<Self>() + self.entries.bytes.len() + board + size_of_val(&*self.moves) + texts
    }

    /// Adds a tag, or another value to one that the record has.
    pub fn add_tag(&mut self, name: &str, value: &str) {
        self.entries.push_tag(name, value);
    }
}

impl From<Record<'_>> for OwnedRecord {
    fn from(record: Record<'_>) -> Self {
        Self {
            flags: record.raw.flags,
            facts: record.raw.facts,
            entries: OwnedEntries { bytes: record.raw.entries.0.into(), ..OwnedEntries::default() },
            board: record.board(),
            moves: record.raw.moves.into(),
            texts: record.raw.texts.map(Box::from),
            date_order: record.raw.date_order,
            index: record.index(),
            judgement: record.judgement,
        }
    }
}

impl std::fmt::Debug for OwnedRecord {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.record().fmt(f)
    }
}
