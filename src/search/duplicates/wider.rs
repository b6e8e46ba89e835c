//! Counting the kinds that a wider [`Sameness`] would find.
//!
//! No record is dropped for this, so a hash of 64 bits stands for each key. Among 100 million records, a count is off
//! by one about once in a thousand runs.

use std::{hash::BuildHasher, io, sync::OnceLock};

use foldhash::{HashSet, quality::FixedState};

use super::{
    DuplicateCounts, Sameness,
    spill::{List, Spill},
};
use crate::{
    board::{Colour, Size, Symmetry},
    record::RawRecord,
    rules::Move,
};

/// The hashes are dealt out to this many lists, and only those of one list are in a table at a time.
const LISTS: usize = 256;

/// The hashes of some records, under each sameness that is wider than the one in use.
#[derive(Default)]
pub(crate) struct WiderHashes {
    moves: Vec<u64>,
    positions: Vec<u64>,
}

impl WiderHashes {
    /// `form` is the canonical form of `record` under `sameness`.
    pub fn push(&mut self, record: &RawRecord, form: &[u8], sameness: Sameness) {
        if sameness < Sameness::Moves {
            self.moves.push(FixedState::default().hash_one((record.size(), form)));
        }
        if sameness < Sameness::Position {
            self.positions.push(position_hash(record));
        }
    }
}

pub(crate) struct WiderKinds {
    spill: Spill,
    block_bytes: usize,
    moves: Vec<List>,
    positions: Vec<List>,
}

impl WiderKinds {
    /// It takes about a tenth of `memory`.
    pub fn new(memory: usize) -> Self {
        let lists = || std::iter::repeat_with(List::default).take(LISTS).collect();
        Self {
            spill: Spill::new(memory / 64),
            block_bytes: (memory / 32 / LISTS).min(1 << 14),
            moves: lists(),
            positions: lists(),
        }
    }

    pub fn add(&mut self, WiderHashes { moves, positions }: &WiderHashes) -> io::Result<()> {
        for (lists, hashes) in [(&mut self.moves, moves), (&mut self.positions, positions)] {
            for hash in hashes {
                self.spill.push(&mut lists[*hash as usize % LISTS], &hash.to_ne_bytes(), self.block_bytes)?;
            }
        }
        Ok(())
    }

    /// Fills in how many of the kept records each wider sameness would drop.
    pub fn count(mut self, counts: &mut DuplicateCounts) -> io::Result<()> {
        let mut block = Vec::new();
        let mut seen = HashSet::<[u8; 8]>::default();
        for (lists, more) in
            [(self.moves, &mut counts.more_by_moves), (self.positions, &mut counts.more_by_position)]
        {
            let mut kinds = 0;
            for mut list in lists {
                self.spill.put_away(&mut list)?;
                while self.spill.take(&mut list, &mut block)? {
                    seen.extend(block.as_chunks::<8>().0);
                }
                kinds += seen.len() as u64;
                seen.clear();
            }
            // A sameness that is no wider has no hashes.
            *more = if kinds == 0 { 0 } else { counts.kept.saturating_sub(kinds) };
        }
        Ok(())
    }
}

/// One of `count` shards, which is the same on every machine. It goes by the final board, so that the shards' counts
/// under every sameness add up to those of the whole.
pub(crate) fn shard_of(record: &RawRecord, count: usize) -> usize {
    ((u128::from(position_hash(record)) * count as u128) >> 64) as usize
}

/// The same for all turned and mirrored copies of a final board. A sum needs no order, so no stones are sorted.
fn position_hash(record: &RawRecord) -> u64 {
    let size = record.size();
    let table = table_for(size);
    let mut sums = [0_u64; 8];
    for &colour in Colour::ALL {
        for point in record.stones.points(colour) {
            let hashes = match table {
                Some(table) => table[size.cell(point)][colour as usize],
                None => image_hashes(size, Move::set_up(colour, point)),
            };
            sums = std::array::from_fn(|symmetry| sums[symmetry].wrapping_add(hashes[symmetry]));
        }
    }
    sums.into_iter().map(mixed).fold(size_hash(size), u64::wrapping_add)
}

/// The hash of a stone's image under each symmetry, and 0 for those that the board lacks.
fn image_hashes(size: Size, stone: Move) -> [u64; 8] {
    let mut hashes = [0; 8];
    for (hash, symmetry) in hashes.iter_mut().zip(Symmetry::all(size)) {
        *hash = mixed(bytemuck::cast::<Move, u16>(stone.turned(size, symmetry)).into());
    }
    hashes
}

/// The [`image_hashes`] of both colours on each point.
type Table = [[[u64; 8]; 2]];

/// Only square boards have one, as those of all sizes would take too much memory.
fn table_for(size: Size) -> Option<&'static Table> {
    static TABLES: [OnceLock<Box<Table>>; Size::MAX + 1] = [const { OnceLock::new() }; _];
    let of_point =
        |point| [Colour::Black, Colour::White].map(|colour| image_hashes(size, Move::set_up(colour, point)));
    (size.rows() == size.cols())
        .then(|| &**TABLES[size.rows()].get_or_init(|| size.points().map(of_point).collect()))
}

fn size_hash(size: Size) -> u64 {
    mixed((size.rows() as u64) << 32 | (size.cols() as u64) << 16)
}

/// One step of SplitMix64. A hasher from a library need not give the same value on another machine.
fn mixed(value: u64) -> u64 {
    let value = value.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let value = (value ^ value >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let value = (value ^ value >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ value >> 31
}
