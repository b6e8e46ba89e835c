//! A record as its file has it, before it is judged.

use super::{Date, DateOrder, Entries, Entry, Facts, Flags, RuleChoice, WrittenDate};
use crate::{
    board::{Colour, Size, Stones},
    error::{Error, Result, bail, record_at},
    rules::{Move, RenjuOpening, as_setup, side_by_count, side_to_move, split_setup},
};

/// The most bytes in a name, an event or a date.
pub(crate) const LONGEST_DETAIL: usize = 1024;
/// The most bytes in a source: enough for a path through the deepest archives.
pub(super) const LONGEST_SOURCE: usize = 1 << 17;

/// The most bytes in the entries of a record that a program has made. No reader makes as many.
const MOST_ENTRY_BYTES: usize = 128 << 20;

/// Holds names, events and dates to their limit.
pub(crate) fn check_details<'a>(mut texts: impl Iterator<Item = &'a str>) -> Result<()> {
    if texts.any(|text| text.len() > LONGEST_DETAIL) {
        bail!(Limit, "a name, event or date is longer than the limit of {LONGEST_DETAIL} bytes");
    }
    Ok(())
}

/// The texts that a record can have. One that is missing is empty.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Detail {
    BlackPlayer,
    WhitePlayer,
    Event,
    Date,
    Source,
}

impl Detail {
    pub const ALL: [Self; 5] = [Self::BlackPlayer, Self::WhitePlayer, Self::Event, Self::Date, Self::Source];

    pub fn player(colour: Colour) -> Self {
        match colour {
            Colour::Black => Self::BlackPlayer,
            Colour::White => Self::WhitePlayer,
        }
    }
}

/// One record of a batch.
#[derive(Clone, Copy)]
pub(crate) struct RawRecord<'a> {
    pub flags: Flags,
    pub facts: Facts,
    /// Its tags, and what is said about its moves.
    pub entries: Entries<'a>,
    /// The position, or every stone of the game.
    pub stones: Stones<'a>,
    /// A game's set-up stones and moves; empty for a position.
    pub moves: &'a [Move],
    /// A text for each [`Detail`].
    pub texts: [&'a str; 5],
    /// How the user has said that its date is to be read.
    pub date_order: Option<DateOrder>,
    /// The record's place in its source, from 0.
    pub index: u64,
}

impl<'a> RawRecord<'a> {
    pub fn size(&self) -> Size {
        self.stones.size
    }

    pub fn text(&self, which: Detail) -> &'a str {
        self.texts[which as usize]
    }

    /// Whether it has come from a file, and was not generated or built by a program.
    pub fn has_source(&self) -> bool {
        !self.text(Detail::Source).is_empty()
    }

    /// Names this record in `error`, if it has a name.
    pub fn blame(&self, error: Error) -> Error {
        if !self.has_source() {
            return error;
        }
        error.within(record_at(self.index)).in_file(self.text(Detail::Source))
    }

    /// Holds the texts to the limits that readers have, for a record that a program has put together.
    pub fn check_texts(&self) -> Result<()> {
        let [details @ .., source] = self.texts;
        if source.len() > LONGEST_SOURCE {
            bail!(Limit, "a source is longer than the limit of {LONGEST_SOURCE} bytes");
        }
        if self.entries.0.len() > MOST_ENTRY_BYTES {
            bail!(Limit, "its tags and annotations are longer than the limit of 128 MiB");
        }
        check_details(details.into_iter())
    }

    /// The same record, with the rule that `rules` gives it.
    #[inline]
    pub fn under(mut self, rules: RuleChoice) -> Self {
        if rules.is_given() {
            self.flags.set_rule(rules.of(self.flags));
        }
        self
    }

    /// The moves without the set-up stones.
    #[inline]
    pub fn played(&self) -> &'a [Move] {
        split_setup(self.moves).1
    }

    /// How many of its first moves came from an opening book.
    pub fn book_plies(&self) -> usize {
        self.played().len().min(self.facts.book_plies.into())
    }

    /// Whether a comment or a mark is on a move after its last, as in a training sample.
    pub fn has_notes_beyond_moves(&self) -> bool {
        let is_note = |entry| matches!(entry, Entry::Comment(_) | Entry::Mark(..));
        self.entries.iter().any(|(ply, entry)| is_note(entry) && ply > self.played().len())
    }

    pub fn written_date(&self) -> Option<WrittenDate> {
        let text = Some(self.text(Detail::Date)).filter(|text| !text.is_empty())?;
        WrittenDate::read(text, self.date_order)
    }

    pub fn iso_date(&self) -> Option<Date> {
        Some(self.written_date()?.date)
    }

    pub fn opening_name(&self) -> Option<&'static str> {
        RenjuOpening::of(self.size(), self.moves).map(RenjuOpening::name)
    }

    /// The stones that are there without having been played: all of them, in a position.
    pub fn setup(&self) -> Vec<Move> {
        if self.flags.is_game() {
            split_setup(self.moves).0.to_vec()
        } else {
            as_setup(self.stones).collect()
        }
    }

    /// Whose turn it is at the end.
    pub fn to_move(self) -> Colour {
        let stated = self.flags.to_move();
        if self.flags.is_game() {
            return side_to_move(self.moves, stated);
        }
        stated.unwrap_or_else(|| {
            side_by_count(self.stones.count(Colour::Black), self.stones.count(Colour::White))
        })
    }

    /// Whose turn it was before the first move.
    pub fn first_to_move(&self) -> Colour {
        side_to_move(split_setup(self.moves).0, self.flags.to_move())
    }
}
