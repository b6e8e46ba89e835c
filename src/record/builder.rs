//! Filling a batch, record by record.

use std::ops::Range;

use bytemuck::Pod;
use foldhash::HashMap;

use super::{Batch, Column, Detail, Draft, Flags, RawRecord, batch::SizeEntry};
use crate::{
    board::{Colour, LANES, LaneWords, Size},
    kernel::checksum,
    rules::Move,
};

/// A batch that owns its columns. They lie as in a chunk of the record file, each at a multiple of 64 bytes.
pub(crate) struct OwnedBatch {
    pub len: usize,
    data: Vec<LaneWords>,
    pub ranges: [Range<usize>; Column::COUNT],
}

impl OwnedBatch {
    pub fn bytes(&self) -> &[u8] {
        bytemuck::cast_slice(&self.data)
    }

    pub fn lend(&self) -> Batch<'_> {
        let columns = self.ranges.clone().map(|range| &self.bytes()[range]);
        Batch { len: self.len, columns, unverified: Default::default(), origin: ("", 0) }
    }

    fn put<T: Pod>(&mut self, column: Column, values: &[T]) {
        let (bytes, start): (&[u8], _) = (bytemuck::cast_slice(values), self.bytes().len());
        self.data.resize(self.data.len() + bytes.len().div_ceil(size_of::<LaneWords>()), [0; LANES]);
        let range = start..start + bytes.len();
        bytemuck::cast_slice_mut(&mut self.data)[range.clone()].copy_from_slice(bytes);
        self.ranges[column as usize] = range;
    }

    /// Stores a value once if all records share it, and not at all if it is zero.
    fn put_values<T: Pod + PartialEq>(&mut self, column: Column, values: &[T]) {
        let shared = values.first().filter(|&first| values.iter().all(|value| value == first));
        self.put(column, shared.map_or(values, |&first| &values[..usize::from(first != T::zeroed())]));
    }
}

struct OwnedGroup {
    size: Size,
    len: usize,
    blocks: Vec<LaneWords>,
}

#[derive(Default)]
pub(crate) struct Builder {
    groups: Vec<OwnedGroup>,
    group_of_size: HashMap<Size, u16>,
    group_ids: Vec<u16>,
    flags: Vec<Flags>,
    move_ends: Vec<u32>,
    moves: Vec<Move>,
    text_ids: HashMap<Box<str>, u16>,
    text_ends: Vec<u32>,
    text_bytes: Vec<u8>,
    texts: [Vec<u16>; 5],
    indices: Vec<u64>,
    board_bytes: usize,
}

impl Builder {
    pub fn len(&self) -> usize {
        self.flags.len()
    }

    /// Whether the batch should be finished: it has enough records, or large ones.
    pub fn is_full(&self) -> bool {
        const MOST_BYTES: usize = 1 << 20;
        self.len() >= Batch::MOST
            || self.board_bytes + 2 * self.moves.len() + self.text_bytes.len() >= MOST_BYTES
    }

    /// Adds a checked draft. With an empty `source`, its origin is the record file that will hold it.
    pub fn push_draft(&mut self, draft: &Draft, source: &str, index: u64) {
        let size = draft.size;
        let (block, lane) = self.new_board(size);
        let (black, white) = block.split_at_mut(size.words());
        for stone in draft.moves.iter().filter(|stone| size.contains(stone.target())) {
            let (word, bit) = size.place(stone.target());
            let (black, white) = (&mut black[word][lane], &mut white[word][lane]);
            let new = bit & !(*black | *white);
            let new_white = if stone.colour() == Colour::White { new } else { 0 };
            *black |= new ^ new_white;
            *white |= new_white;
        }
        let [black, white, event, date] = draft.texts.each_ref().map(String::as_str);
        let moves = if draft.flags.is_game() { &draft.moves[..] } else { &[] };
        self.push_details(draft.flags, moves, [black, white, event, date, source], index);
    }

    pub fn push(&mut self, record: &RawRecord) {
        let (block, lane) = self.new_board(record.size());
        record.stones.copy_into(block, lane);
        self.push_details(record.flags, record.moves, record.texts, record.index);
    }

    /// Makes room for an empty board, and returns its block and its lane.
    fn new_board(&mut self, size: Size) -> (&mut [LaneWords], usize) {
        let id = match self.group_ids.last() {
            Some(&last) if self.groups[usize::from(last)].size == size => last,
            _ => *self.group_of_size.entry(size).or_insert_with(|| {
                self.groups.push(OwnedGroup { size, len: 0, blocks: Vec::new() });
                self.groups.len() as u16 - 1
            }),
        };
        self.group_ids.push(id);
        let (group, block) = (&mut self.groups[usize::from(id)], 2 * size.words());
        let (start, lane) = (group.len / LANES * block, group.len % LANES);
        if lane == 0 {
            group.blocks.resize(start + block, [0; LANES]);
            self.board_bytes += block * size_of::<LaneWords>();
        }
        group.len += 1;
        (&mut group.blocks[start..], lane)
    }

    fn push_details(&mut self, flags: Flags, moves: &[Move], texts: [&str; 5], index: u64) {
        self.flags.push(flags);
        self.moves.extend_from_slice(moves);
        self.move_ends.push(self.moves.len() as u32);
        self.indices.push(index);
        for (which, text) in texts.into_iter().enumerate() {
            let id = if text.is_empty() { 0 } else { self.text_id(which, text) };
            self.texts[which].push(id);
        }
    }

    fn text_id(&mut self, which: usize, text: &str) -> u16 {
        let end =
            |id: u16| self.text_ends.get(usize::from(id).wrapping_sub(1)).map_or(0, |&end| end as usize);
        let is_text = |&&id: &&u16| id != 0 && &self.text_bytes[end(id - 1)..end(id)] == text.as_bytes();
        if let Some(&id) = self.texts[which].last().filter(is_text).or_else(|| self.text_ids.get(text)) {
            return id;
        }
        self.text_bytes.extend(text.as_bytes());
        self.text_ends.push(self.text_bytes.len() as u32);
        self.text_ids.insert(text.into(), self.text_ends.len() as u16);
        self.text_ends.len() as u16
    }

    /// The batch so far, if it has any record. The builder starts afresh.
    pub fn finish(&mut self) -> Option<OwnedBatch> {
        let this = std::mem::take(self);
        let first_index = *this.indices.first()?;
        let room = (this.board_bytes + 2 * this.moves.len() + 32 * this.len()) / size_of::<LaneWords>();
        let mut batch =
            OwnedBatch { len: this.len(), data: Vec::with_capacity(room), ranges: Default::default() };
        let entry = |group: &OwnedGroup| SizeEntry {
            rows: group.size.rows() as u16,
            cols: group.size.cols() as u16,
            count: group.len as u32,
        };
        batch.put(Column::Sizes, &this.groups.iter().map(entry).collect::<Vec<_>>());
        batch.put_values(Column::Groups, &this.group_ids);
        batch.put_values(Column::Flags, &this.flags);
        let start = batch.bytes().len();
        this.groups.iter().for_each(|group| batch.data.extend(&group.blocks));
        batch.ranges[Column::Boards as usize] = start..batch.bytes().len();
        if !this.moves.is_empty() {
            let mut start = 0;
            let sum = |ends: &[u32]| {
                let end = ends[ends.len() - 1] as usize;
                checksum(bytemuck::cast_slice(&this.moves[std::mem::replace(&mut start, end)..end]))
            };
            batch.put(Column::MoveEnds, &this.move_ends);
            batch.put(Column::MoveSums, &this.move_ends.chunks(LANES).map(sum).collect::<Vec<_>>());
            batch.put(Column::Moves, &this.moves);
        }
        batch.put(Column::TextEnds, &this.text_ends);
        batch.put(Column::Texts, &this.text_bytes);
        for which in Detail::ALL {
            batch.put_values(Column::of(which), &this.texts[which as usize]);
        }
        if this.texts[Detail::Source as usize].iter().any(|&source| source != 0) {
            let counts_up =
                this.indices.iter().zip(0..).all(|(&index, n)| index == first_index.wrapping_add(n));
            batch.put(Column::Index, if counts_up { &this.indices[..1] } else { &this.indices });
        }
        Some(batch)
    }
}
