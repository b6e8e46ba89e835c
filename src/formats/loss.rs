//! What a format leaves out of a record that it writes.

use std::fmt;

use crate::{
    board::Size,
    record::{Detail, Entry, RawRecord},
};

/// Something that a record had, and that the format it was written in has no place for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Loss {
    /// The order in which a game's stones were played.
    MoveOrder,
    /// The size of the board, which must be given to read the records back.
    Size,
    /// The rule, which must be given to judge the records as before.
    Rule,
    /// The result that the record claimed.
    Result,
    /// The players' names.
    Players,
    /// The event and the date.
    EventAndDate,
    /// The side to move, where the record stated it.
    SideToMove,
    /// The exact point of a move off the board. The move stays off the board.
    OffBoardPoint,
    /// How the game ended.
    Termination,
    /// The tags.
    Tags,
    /// The comments and marks on moves.
    Comments,
    /// The times of moves.
    Times,
    /// The evaluations of moves.
    Evaluations,
    /// The moves that an engine weighed.
    Candidates,
    /// Which moves came from an opening book.
    Book,
    /// That a record is a training sample.
    Sample,
    /// The other lines of a tree.
    Variations,
    /// Some characters of a text, such as a comma that would end a name.
    Spelling,
    /// The game as a whole, which has become a sample for each of its moves.
    WholeGames,
    /// A foul, an illegal move, and the moves after the end of a game, none of which should be learnt.
    UnsoundMoves,
    /// The edge of a board that is smaller than the only size that the format has.
    Edge,
    /// A pass, and the moves after it.
    Passes,
    /// Marks other than labels and crosses, and all but the first label or mark on a point.
    OtherMarks,
    /// A game that repeats another or is its beginning, and so is no line of a tree.
    SharedLines,
    /// That text is in UTF-8, which a library cannot say. RenLib takes it to be in the code page of its computer.
    Unicode,
}

/// Every loss in the order of its declaration, with its words.
const WORDS: &[(Loss, &str)] = &[
    (Loss::MoveOrder, "the order of moves"),
    (Loss::Size, "board sizes"),
    (Loss::Rule, "rules"),
    (Loss::Result, "recorded results"),
    (Loss::Players, "players"),
    (Loss::EventAndDate, "events and dates"),
    (Loss::SideToMove, "the side to move"),
    (Loss::OffBoardPoint, "where a move off the board was"),
    (Loss::Termination, "terminations"),
    (Loss::Tags, "tags"),
    (Loss::Comments, "comments and marks"),
    (Loss::Times, "move times"),
    (Loss::Evaluations, "evaluations"),
    (Loss::Candidates, "candidate moves"),
    (Loss::Book, "which moves are from the book"),
    (Loss::Sample, "that a record is a training sample"),
    (Loss::Variations, "variations"),
    (Loss::Spelling, "some characters of names or other text"),
    (Loss::WholeGames, "whole games, as each move becomes a sample"),
    (Loss::UnsoundMoves, "fouls, illegal moves and moves after the end"),
    (Loss::Edge, "the edge of a smaller board"),
    (Loss::Passes, "passes and the moves after them"),
    (Loss::OtherMarks, "marks other than one label and one cross on a point"),
    (Loss::SharedLines, "games that only repeat or begin another"),
    (Loss::Unicode, "that its text is UTF-8, where RenLib expects a code page"),
];

impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(WORDS[*self as usize].1)
    }
}

/// A set of [`Loss`]es, a bit for each.
#[derive(Debug, Default, Clone, Copy)]
pub(crate) struct Losses(u32);

impl Losses {
    /// All that `record` has to lose. A format takes from this what it keeps, so that whatever records gain later
    /// is named as lost until a format says otherwise.
    #[inline]
    pub(super) fn of(record: &RawRecord) -> Self {
        let has = |detail| !record.text(detail).is_empty();
        let mut losses = Self::default()
            .with(Loss::MoveOrder, record.flags.is_game())
            .with(Loss::Size, record.size() != Size::STANDARD)
            .with(Loss::Rule, record.flags.rule().is_some())
            .with(Loss::Result, record.flags.recorded().is_some())
            .with(Loss::Players, has(Detail::BlackPlayer) || has(Detail::WhitePlayer))
            .with(Loss::EventAndDate, has(Detail::Event) || has(Detail::Date))
            .with(Loss::SideToMove, record.flags.to_move().is_some())
            .with(Loss::Termination, record.facts.termination().is_some())
            .with(Loss::Book, record.book_plies() > 0)
            .with(Loss::Sample, record.facts.is_sample());
        for (_, entry) in record.entries.iter() {
            let loss = match entry {
                Entry::Tag(..) => Loss::Tags,
                Entry::Mark(..) | Entry::Comment(_) => Loss::Comments,
                Entry::Milliseconds(_) => Loss::Times,
                Entry::Evaluation(_) => Loss::Evaluations,
                Entry::Candidate(_) => Loss::Candidates,
                Entry::Variations(_) => Loss::Variations,
                Entry::Node | Entry::Pinned(..) => continue,
            };
            losses = losses.with(loss, true);
        }
        losses
    }

    /// What `record` loses in a format that holds only the final board.
    pub(super) fn of_all_but_stones(record: &RawRecord) -> Self {
        Self::of(record).without(&[Loss::Size])
    }

    /// What `record` loses in a format that has a field for everything.
    pub(crate) fn of_tree(record: &RawRecord) -> Self {
        Self::default().with(Loss::Variations, record.entries.has_variations())
    }

    #[inline]
    fn set_of(losses: &[Loss]) -> u32 {
        losses.iter().fold(0, |set, &loss| set | 1 << loss as u32)
    }

    #[inline]
    pub(crate) fn with(self, loss: Loss, is_lost: bool) -> Self {
        Self(self.0 | u32::from(is_lost) << loss as u32)
    }

    #[inline]
    pub(super) fn without(self, kept: &[Loss]) -> Self {
        Self(self.0 & !Self::set_of(kept))
    }

    #[inline]
    pub(super) fn only(self, lost: &[Loss]) -> Self {
        Self(self.0 & Self::set_of(lost))
    }

    pub fn add(&mut self, other: Self) {
        self.0 |= other.0;
    }

    pub fn iter(self) -> impl Iterator<Item = Loss> {
        WORDS.iter().map(|&(loss, _)| loss).filter(move |&loss| self.0 & Self::set_of(&[loss]) != 0)
    }
}
