//! Checking every byte of a chunk, and that its columns agree with one another.

use super::{RecordFile, layout::ChunkHeader};
use crate::{
    board::Size,
    error::{Result, bail},
    kernel::checksum,
    record::Batch,
    rules::{LineBoard, split_setup},
};

impl RecordFile {
    /// Returns the number of records in the chunk.
    pub fn verify_chunk(&self, number: usize) -> Result<usize> {
        self.with_batch(number, |batch| {
            batch.some_moves(&(0..batch.len).collect::<Vec<_>>())?;
            verify_records(batch)?;
            let chunk = self.chunk(number)?;
            let mut ranges = Vec::new();
            for entry in chunk.entries {
                let range = chunk.range(entry)?;
                if checksum(&chunk.bytes[range.clone()]) != entry.checksum {
                    bail!("the checksum of its column {} does not match", entry.id);
                }
                ranges.push(range);
            }
            ranges.sort_by_key(|range| range.start);
            ranges.push(chunk.bytes.len()..chunk.bytes.len());
            let mut end = size_of::<ChunkHeader>() + size_of_val(chunk.entries);
            for range in ranges {
                if chunk.bytes.get(end..range.start).is_none_or(|gap| gap.iter().any(|&byte| byte != 0)) {
                    bail!("the padding between its columns is not zero");
                }
                end = range.end;
            }
            Ok(batch.len)
        })
    }
}

fn verify_records(batch: &Batch) -> Result<()> {
    let records = batch.records()?;
    let mut lines = LineBoard::new(Size::STANDARD);
    for number in 0..records.len {
        let record = records.get(number);
        let agrees = if record.flags.is_game() {
            lines.reset(record.size());
            let (setup, played) = split_setup(record.moves);
            if !setup.iter().all(|&stone| lines.play(stone)) || played.iter().any(|stone| stone.is_setup()) {
                bail!("one of its games has a set-up stone that is misplaced, or comes after a move");
            }
            let placed = setup.iter().chain(played.iter().filter(|&&stone| lines.play(stone)));
            let on_board = placed.map(|stone| record.stones.has(stone.target(), stone.colour()));
            let (count, all) = on_board.fold((0, true), |(count, all), found| (count + 1, all && found));
            all && count
                == crate::Colour::ALL.iter().map(|&colour| record.stones.count(colour)).sum::<usize>()
        } else {
            record.moves.is_empty()
        };
        if !agrees {
            bail!("one of its boards differs from the moves beside it");
        }
    }
    Ok(())
}
