//! A record that outlives its scan.

use super::{Flags, Judgement, RawRecord, Record};
use crate::{board::Board, rules::Move};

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
    board: Board,
    moves: Box<[Move]>,
    texts: [Box<str>; 5],
    index: u64,
    judgement: Judgement,
}

impl OwnedRecord {
    /// Lends the record.
    pub fn record(&self) -> Record<'_> {
        let raw = RawRecord {
            flags: self.flags,
            stones: self.board.stones(),
            moves: &self.moves,
            texts: self.texts.each_ref().map(|text| &**text),
            index: self.index,
        };
        Record { raw, judgement: self.judgement }
    }
}

impl From<Record<'_>> for OwnedRecord {
    fn from(record: Record<'_>) -> Self {
        Self {
            flags: record.raw.flags,
            board: record.board(),
            moves: record.raw.moves.into(),
            texts: record.raw.texts.map(Box::from),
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
