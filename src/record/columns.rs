//! The columns of a batch, and typed views of them. `docs/record-file.md` specifies each.

use bytemuck::Pod;

use super::{DateOrder, Detail, Entries, Facts, Flags, RawRecord};
use crate::{
    board::{LANES, LaneWords, Size, Stones},
    kernel::Span,
    names::named,
    rules::Move,
};

named! {
    /// The columns, in the order of their numbers in the record file.
    pub(crate) enum Column ("column") {
        Sizes = "sizes",
        Boards = "boards",
        Groups = "groups",
        Flags = "flags",
        MoveEnds = "move ends",
        MoveSums = "move checksums",
        Moves = "moves",
        TextEnds = "text ends",
        Texts = "texts",
        BlackPlayer = "black players",
        WhitePlayer = "white players",
        Event = "events",
        Date = "dates",
        Source = "sources",
        Index = "indices",
        Facts = "facts",
        EntryEnds = "annotation ends",
        Entries = "annotations",
    }
}

impl Column {
    pub const COUNT: usize = Self::ALL.len();

    pub fn of(detail: Detail) -> Self {
        Self::ALL[Self::BlackPlayer as usize + detail as usize]
    }
}

/// An entry of the `sizes` column.
#[derive(Clone, Copy, Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(super) struct SizeEntry {
    pub rows: u16,
    pub cols: u16,
    pub count: u32,
}

/// The boards of one size.
#[derive(Clone, Copy)]
pub(crate) struct Group<'a> {
    pub size: Size,
    pub len: usize,
    pub blocks: &'a [LaneWords],
}

impl Group<'_> {
    /// Whether every stone is on a point of one of the boards, and alone there.
    pub(super) fn is_sound(&self) -> bool {
        let words = self.size.words();
        let mut strays = [0; LANES];
        for word in 0..words {
            let outside = !self.size.mask(word);
            for block in self.blocks.chunks_exact(2 * words) {
                for (lane, strays) in strays.iter_mut().enumerate() {
                    let black = block[word][lane];
                    let white = block[words + word][lane];
                    *strays |= black & white | (black | white) & outside;
                }
            }
        }
        let last_block = &self.blocks[self.blocks.len() - 2 * words..];
        let lanes_used = (self.len - 1) % LANES + 1;
        let mut spare_words = last_block.iter().flat_map(|lanes| &lanes[lanes_used..]);
        strays == [0; LANES] && spare_words.all(|&word| word == 0)
    }
}

/// Boards of one size, being collected.
pub(crate) struct OwnedGroup {
    pub size: Size,
    pub len: usize,
    pub blocks: Vec<LaneWords>,
}

impl OwnedGroup {
    pub fn new(size: Size) -> Self {
        Self { size, len: 0, blocks: Vec::new() }
    }

    /// Makes room for an empty board, and returns its block and its lane.
    #[inline]
    pub fn new_board(&mut self) -> (&mut [LaneWords], usize) {
        let block_len = 2 * self.size.words();
        let start = self.len / LANES * block_len;
        let lane = self.len % LANES;
        if lane == 0 {
            self.blocks.resize(start + block_len, [0; LANES]);
        }
        self.len += 1;
        (&mut self.blocks[start..], lane)
    }

    pub fn lend(&self) -> Group<'_> {
        Group { size: self.size, len: self.len, blocks: &self.blocks }
    }
}

/// A batch's boards, grouped by size.
pub(crate) struct Boards<'a> {
    pub groups: Vec<Group<'a>>,
    /// Each record's group and its place there; empty if there is one group.
    pub(super) places: Vec<(u32, u32)>,
}

impl<'a> Boards<'a> {
    /// The group of a record's board, and the board's place in it.
    #[inline]
    pub fn place(&self, record: usize) -> (usize, usize) {
        self.places.get(record).map_or((0, record), |&(group, board)| (group as usize, board as usize))
    }

    #[inline]
    pub fn get(&self, record: usize) -> Stones<'a> {
        let (group, board) = self.place(record);
        Stones::in_blocks(self.groups[group].size, self.groups[group].blocks, board)
    }

    /// The boards of some records side by side, as a kernel needs them.
    pub fn gather(&self, records: impl Iterator<Item = usize>) -> Vec<OwnedGroup> {
        let mut gathered: Vec<_> = self.groups.iter().map(|group| OwnedGroup::new(group.size)).collect();
        for record in records {
            let (block, lane) = gathered[self.place(record).0].new_board();
            self.get(record).copy_into(block, lane);
        }
        gathered.retain(|group| group.len > 0);
        gathered
    }
}

/// A column with a value for each record, or one value for all, or none when all are zero.
#[derive(Clone, Copy)]
pub(crate) struct Values<'a, T>(pub(super) &'a [T]);

impl<T: Pod> Values<'_, T> {
    #[inline]
    pub fn get(self, record: usize) -> T {
        self.0.get(record).or(self.0.first()).copied().unwrap_or_else(T::zeroed)
    }

    /// The value, if the column says that all records share it.
    pub fn shared(self) -> Option<T> {
        (self.0.len() <= 1).then(|| self.get(0))
    }
}

impl Values<'_, Flags> {
    /// The flags of the first record, if all are games or all positions, and all name the same rule or none.
    pub fn shared_kind(self) -> Option<Flags> {
        let first = self.get(0);
        // Without an early exit, this compiles to vector instructions.
        self.0.iter().fold(true, |all, flags| all & flags.is_of_kind(first)).then_some(first)
    }
}

/// Every record's moves.
#[derive(Clone, Copy)]
pub(crate) struct Moves<'a> {
    /// Where each record's moves end; empty if no record has any.
    pub(super) ends: &'a [u32],
    pub(super) moves: &'a [Move],
}

impl<'a> Moves<'a> {
    #[inline]
    pub fn get(self, record: usize) -> &'a [Move] {
        self.span(record, record)
    }

    /// Where the moves of each of the batch's `records` lie in [`Self::bits`].
    pub fn spans(self, records: usize) -> Vec<Span> {
        let mut spans = vec![Span::default(); records];
        let mut start = 0;
        for (span, &end) in spans.iter_mut().zip(self.ends) {
            *span = Span { start: std::mem::replace(&mut start, end), end };
        }
        spans
    }

    /// All of them, as the kernels take them.
    pub fn bits(self) -> &'a [u16] {
        bytemuck::cast_slice(self.moves)
    }

    /// The moves of the records from `first` to `last`, inclusive.
    #[inline]
    pub(super) fn span(self, first: usize, last: usize) -> &'a [Move] {
        // Before record 0 comes `usize::MAX`, which has no end, and so gives 0.
        let end = |record: usize| self.ends.get(record).map_or(0, |&end| end as usize);
        &self.moves[end(first.wrapping_sub(1))..end(last)]
    }
}

/// The records of a batch whose columns have been verified.
pub(crate) struct RawRecords<'a> {
    pub len: usize,
    pub boards: Boards<'a>,
    pub flags: Values<'a, Flags>,
    pub facts: Values<'a, Facts>,
    pub moves: Moves<'a>,
    /// Where each record's entries end; empty if no record has any, or the job has no use for them.
    pub(super) entry_ends: &'a [u32],
    pub(super) entries: &'a [u8],
    /// The different texts; the first is the empty one.
    pub strings: Vec<&'a str>,
    /// The same as players' names, which aliases may have changed.
    pub names: Vec<&'a str>,
    /// For each [`Detail`], indices into `strings`.
    pub(super) details: [Values<'a, u16>; 5],
    /// An index for each record, or none if they count up from `first_index`.
    pub(super) indices: &'a [u64],
    pub(super) first_index: u64,
    /// As in [`Batch::fallbacks`](super::Batch::fallbacks).
    pub(super) fallbacks: [&'a str; 5],
    pub(super) date_order: Option<DateOrder>,
}

impl<'a> RawRecords<'a> {
    #[inline(always)]
    pub fn get(&self, record: usize) -> RawRecord<'a> {
        let mut texts = self.fallbacks;
        for (text, which) in texts.iter_mut().zip(Detail::ALL) {
            let is_name = matches!(which, Detail::BlackPlayer | Detail::WhitePlayer);
            let own = if is_name { &self.names } else { &self.strings }[self.string_id(which, record)];
            if !own.is_empty() {
                *text = own;
            }
        }
        let entry_end = |record: usize| self.entry_ends.get(record).map_or(0, |&end| end as usize);
        RawRecord {
            flags: self.flags.get(record),
            facts: self.facts.get(record),
            entries: Entries(&self.entries[entry_end(record.wrapping_sub(1))..entry_end(record)]),
            stones: self.boards.get(record),
            moves: self.moves.get(record),
            texts,
            date_order: self.date_order,
            index: self.index(record),
        }
    }

    #[inline]
    pub fn index(&self, record: usize) -> u64 {
        self.indices.get(record).copied().unwrap_or(self.first_index.wrapping_add(record as u64))
    }

    /// Whether any record has tags or annotations that the job can see.
    #[inline]
    pub fn has_entries(&self) -> bool {
        !self.entries.is_empty()
    }

    /// Whether its column says that all records have the same text.
    pub fn shares(&self, which: Detail) -> bool {
        self.details[which as usize].shared().is_some()
    }

    /// The place in `strings` of one of a record's texts.
    #[inline]
    pub fn string_id(&self, which: Detail, record: usize) -> usize {
        self.details[which as usize].get(record).into()
    }

    pub fn iter(&self) -> impl Iterator<Item = RawRecord<'a>> {
        (0..self.len).map(|record| self.get(record))
    }
}
