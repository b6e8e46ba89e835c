//! Checking every byte of a chunk, and that its columns agree with one another.

use super::{RecordFile, chunk::Chunk, layout::ChunkHeader};
use crate::{
    board::{Colour, Size},
    error::{Result, bail},
    kernel::checksum,
    parallel::{in_order, thread_count},
    record::{Batch, RawRecord},
    rules::{LineBoard, split_setup},
};

impl RecordFile {
    /// Checks every byte of every chunk on `threads` threads, where 0 is one for each core. It gives `each_chunk`,
    /// in order, the number of a sound chunk's records, or what is wrong with a damaged one.
    ///
    /// The file is sound if every chunk is and [`Self::damage`] has nothing.
    ///
    /// # Errors
    /// Only if no thread can be started.
    pub fn verify(&self, threads: usize, mut each_chunk: impl FnMut(Result<u64>)) -> Result<()> {
        in_order(
            thread_count(threads),
            |submit| (0..self.chunks()).try_for_each(submit),
            |number| self.verify_chunk(number),
            |verified| {
                each_chunk(verified);
                Ok(())
            },
        )
    }

    pub(super) fn verify_chunk(&self, number: usize) -> Result<u64> {
        self.with_batch(number, |batch| {
            // This compares the checksums of each eight games' moves, which a full read has no use for.
            batch.moves_of(&(0..batch.len).collect::<Vec<_>>())?;
            verify_records(batch)?;
            verify_bytes(&self.chunk(number)?)?;
            Ok(batch.len as u64)
        })
    }
}

/// Checks every column, also those that this release does not know, and the padding between them.
fn verify_bytes(chunk: &Chunk) -> Result<()> {
    let mut ranges = Vec::new();
    for entry in chunk.entries {
        let range = chunk.range(entry)?;
        if checksum(&chunk.bytes[range.clone()]) != entry.checksum {
            bail!(Damaged, "the checksum of its column {} does not match", entry.id);
        }
        ranges.push(range);
    }
    ranges.sort_by_key(|range| range.start);
    ranges.push(chunk.bytes.len()..chunk.bytes.len());
    let mut end = size_of::<ChunkHeader>() + size_of_val(chunk.entries);
    for range in ranges {
        let padding = chunk.bytes.get(end..range.start);
        if padding.is_none_or(|padding| padding.iter().any(|&byte| byte != 0)) {
            bail!(Damaged, "the padding between its columns is not zero");
        }
        end = range.end;
    }
    Ok(())
}

fn verify_records(batch: &Batch) -> Result<()> {
    let mut board = LineBoard::new(Size::STANDARD);
    for record in batch.records()?.iter() {
        let agrees = if record.flags.is_game() {
            moves_give_board(&record, &mut board)?
        } else {
            record.moves.is_empty()
        };
        if !record.entries.is_well_formed() {
            bail!(Damaged, "the annotations of one of its records are malformed");
        }
        if !agrees {
            bail!(Damaged, "one of its boards differs from the moves beside it");
        }
    }
    Ok(())
}

/// Whether playing a game's moves on `board` gives the final board that is stored with them.
fn moves_give_board(game: &RawRecord, board: &mut LineBoard) -> Result<bool> {
    board.reset(game.size());
    let (setup, played) = split_setup(game.moves);
    if !setup.iter().all(|&stone| board.play(stone)) || played.iter().any(|stone| stone.is_setup()) {
        bail!(Damaged, "one of its games has a set-up stone that is misplaced, or comes after a move");
    }
    let mut placed = 0;
    for stone in setup.iter().chain(played.iter().filter(|&&stone| board.play(stone))) {
        if !game.stones.has(stone.target(), stone.colour()) {
            return Ok(false);
        }
        placed += 1;
    }
    Ok(placed == game.stones.count(Colour::Black) + game.stones.count(Colour::White))
}
