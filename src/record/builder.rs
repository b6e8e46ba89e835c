//! Filling a batch, record by record.

use std::ops::Range;

use bytemuck::Pod;
use foldhash::HashMap;

use super::{
    Batch, Column, Detail, Draft, Entries, Facts, Flags, RawRecord,
    columns::{OwnedGroup, SizeEntry},
};
use crate::{
    board::{Colour, LANES, LaneWords, Size},
    kernel::{Placer, checksum},
    rules::Move,
    short,
};

/// A batch is finished at about this size, so that one of large records stays small enough to hand around.
const MOST_BYTES: usize = 1 << 20;

/// A batch that owns its columns. They lie as in a chunk of the record file, each at a multiple of 64 bytes.
pub(crate) struct OwnedBatch {
    pub len: usize,
    data: Vec<LaneWords>,
    /// Where each column lies in [`Self::bytes`].
    pub ranges: [Range<usize>; Column::COUNT],
}

impl OwnedBatch {
    pub fn bytes(&self) -> &[u8] {
        bytemuck::cast_slice(&self.data)
    }

    pub fn lend(&self) -> Batch<'_> {
        let columns = self.ranges.clone().map(|range| &self.bytes()[range]);
        Batch {
            len: self.len,
            columns,
            unverified: Default::default(),
            fallbacks: Default::default(),
            new_names: &[],
            date_order: None,
            first_in_file: 0,
        }
    }

    fn put<T: Pod>(&mut self, column: Column, values: &[T]) {
        let bytes: &[u8] = bytemuck::cast_slice(values);
        let start = self.bytes().len();
        let range = start..start + bytes.len();
        self.data.resize(range.end.div_ceil(size_of::<LaneWords>()), [0; LANES]);
        bytemuck::cast_slice_mut(&mut self.data)[range.clone()].copy_from_slice(bytes);
        self.ranges[column as usize] = range;
    }

    /// Stores a value once if all records share it, and not at all if it is zero.
    fn put_values<T: Pod + PartialEq>(&mut self, column: Column, values: &[T]) {
        let Some(&first) = values.first() else { return };
        if values.iter().any(|&value| value != first) {
            self.put(column, values);
        } else if first != T::zeroed() {
            self.put(column, &[first]);
        }
    }
}

/// The different texts of a batch, numbered from 1.
#[derive(Default)]
struct Texts {
    ids: HashMap<Box<str>, u16>,
    ends: Vec<u32>,
    bytes: Vec<u8>,
}

impl Texts {
    fn get(&self, id: u16) -> &[u8] {
        let end = |id: u16| self.ends.get(usize::from(id).wrapping_sub(1)).map_or(0, |&end| end as usize);
        &self.bytes[end(id.saturating_sub(1))..end(id)]
    }

    /// The number of `text`. It is mostly `likely`, the one of the record before, which spares hashing it.
    #[inline]
    fn id(&mut self, text: &str, likely: u16) -> u16 {
        if text.is_empty() {
            return 0;
        }
        if short::are_equal(self.get(likely), text.as_bytes()) {
            return likely;
        }
        if let Some(&id) = self.ids.get(text) {
            return id;
        }
        self.bytes.extend(text.as_bytes());
        self.ends.push(self.bytes.len() as u32);
        let id = self.ends.len() as u16;
        self.ids.insert(text.into(), id);
        id
    }
}

#[derive(Default)]
pub(crate) struct Builder {
    groups: Vec<OwnedGroup>,
    group_of_size: HashMap<Size, u16>,
    group_ids: Vec<u16>,
    board_bytes: usize,
    placer: Placer,
    flags: Vec<Flags>,
    facts: Vec<Facts>,
    entry_ends: Vec<u32>,
    entries: Vec<u8>,
    move_ends: Vec<u32>,
    moves: Vec<Move>,
    texts: Texts,
    /// For each [`Detail`], the number of each record's text.
    details: [Vec<u16>; 5],
    indices: Vec<u64>,
}

impl Builder {
    pub fn len(&self) -> usize {
        self.flags.len()
    }

    /// Whether the batch should be finished: it has enough records, or large ones.
    pub fn is_full(&self) -> bool {
        self.len() >= Batch::MOST || self.bytes() >= MOST_BYTES
    }

    fn bytes(&self) -> usize {
        self.board_bytes + size_of_val(&self.moves[..]) + self.texts.bytes.len() + self.entries.len()
    }

    /// Adds a checked draft. With an empty `source`, its source is the record file that will hold it.
    pub fn push_draft(&mut self, draft: &Draft, source: &str, index: u64) {
        let size = draft.size;
        let id = self.add_board(size);
        let (block, lane) = self.groups[id].new_board();
        if !self.placer.place(bytemuck::cast_slice(&draft.moves), size, block, lane) {
            place_one_by_one(&draft.moves, size, block, lane);
        }
        let [black, white, event, date] = draft.texts.each_ref().map(String::as_str);
        let moves = if draft.flags.is_game() { &draft.moves[..] } else { &[] };
        self.push_details(draft.flags, moves, [black, white, event, date, source], index);
        self.push_extras(draft.facts, draft.entries.lend());
    }

    pub fn push(&mut self, record: &RawRecord) {
        let id = self.add_board(record.size());
        let (block, lane) = self.groups[id].new_board();
        record.stones.copy_into(block, lane);
        self.push_details(record.flags, record.moves, record.texts, record.index);
        self.push_extras(record.facts, record.entries);
    }

    fn group_id(&mut self, size: Size) -> u16 {
        if let Some(&last) = self.group_ids.last()
            && self.groups[usize::from(last)].size == size
        {
            return last;
        }
        *self.group_of_size.entry(size).or_insert_with(|| {
            self.groups.push(OwnedGroup::new(size));
            self.groups.len() as u16 - 1
        })
    }

    /// Counts one more board, and returns the place of its group.
    #[inline(always)]
    fn add_board(&mut self, size: Size) -> usize {
        let id = self.group_id(size);
        self.group_ids.push(id);
        if self.groups[usize::from(id)].len.is_multiple_of(LANES) {
            self.board_bytes += 2 * size.words() * size_of::<LaneWords>();
        }
        id.into()
    }

    #[inline(always)]
    fn push_details(&mut self, flags: Flags, moves: &[Move], texts: [&str; 5], index: u64) {
        self.flags.push(flags);
        self.moves.extend_from_slice(moves);
        self.move_ends.push(self.moves.len() as u32);
        self.indices.push(index);
        for (ids, text) in self.details.iter_mut().zip(texts) {
            let likely = ids.last().copied().unwrap_or(0);
            ids.push(self.texts.id(text, likely));
        }
    }

    fn push_extras(&mut self, facts: Facts, entries: Entries) {
        self.facts.push(facts);
        if !entries.0.is_empty() {
            self.entries.extend_from_slice(entries.0);
        }
        self.entry_ends.push(self.entries.len() as u32);
    }

    /// The batch so far, if it has any record. The builder starts afresh.
    pub fn finish(&mut self) -> Option<OwnedBatch> {
        (self.len() > 0).then(|| std::mem::take(self).into_batch())
    }

    fn into_batch(self) -> OwnedBatch {
        // The small columns take under 40 bytes a record.
        let room = (self.bytes() + 40 * self.len()) / size_of::<LaneWords>();
        let mut batch =
            OwnedBatch { len: self.len(), data: Vec::with_capacity(room), ranges: Default::default() };
        let size_entry = |group: &OwnedGroup| SizeEntry {
            rows: group.size.rows() as u16,
            cols: group.size.cols() as u16,
            count: group.len as u32,
        };
        batch.put(Column::Sizes, &self.groups.iter().map(size_entry).collect::<Vec<_>>());
        batch.put_values(Column::Groups, &self.group_ids);
        batch.put_values(Column::Flags, &self.flags);

        let boards_start = batch.bytes().len();
        for group in &self.groups {
            batch.data.extend(&group.blocks);
        }
        batch.ranges[Column::Boards as usize] = boards_start..batch.bytes().len();

        if !self.moves.is_empty() {
            batch.put(Column::MoveEnds, &self.move_ends);
            batch.put(Column::MoveSums, &self.move_checksums());
            batch.put(Column::Moves, &self.moves);
        }
        batch.put(Column::TextEnds, &self.texts.ends);
        batch.put(Column::Texts, &self.texts.bytes);
        for which in Detail::ALL {
            batch.put_values(Column::of(which), &self.details[which as usize]);
        }
        if self.details[Detail::Source as usize].iter().any(|&source| source != 0) {
            let counts_up = self.indices.is_sorted_by(|&index, &next| next == index.wrapping_add(1));
            batch.put(Column::Index, if counts_up { &self.indices[..1] } else { &self.indices });
        }
        batch.put_values(Column::Facts, &self.facts);
        if !self.entries.is_empty() {
            batch.put(Column::EntryEnds, &self.entry_ends);
            batch.put(Column::Entries, &self.entries);
        }
        batch
    }

    /// The checksum of the moves of each eight records.
    fn move_checksums(&self) -> Vec<u32> {
        let mut checksums = Vec::new();
        let mut start = 0;
        for ends in self.move_ends.chunks(LANES) {
            let end = ends[ends.len() - 1] as usize;
            checksums.push(checksum(bytemuck::cast_slice(&self.moves[start..end])));
            start = end;
        }
        checksums
    }
}

/// A stone that is off the board, or on a taken point, is left out.
#[cold]
fn place_one_by_one(stones: &[Move], size: Size, block: &mut [LaneWords], lane: usize) {
    block.iter_mut().for_each(|words| words[lane] = 0);
    for stone in stones.iter().filter(|stone| size.contains(stone.target())) {
        let (word, bit) = size.place(stone.target());
        let word_of = |colour: Colour| colour as usize * size.words() + word;
        if block[word_of(stone.colour().other())][lane] & bit == 0 {
            block[word_of(stone.colour())][lane] |= bit;
        }
    }
}
