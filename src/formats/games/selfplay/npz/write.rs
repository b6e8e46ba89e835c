//! From records to the rows of the arrays.

use super::SOFT_TARGETS;
use crate::{
    board::{Colour, Size, Symmetry},
    error::{Result, bail},
    formats::{
        games::{
            playing_order::check_on_board,
            selfplay::sample::{Excerpt, Sample, is_single, keeping_tag, result_code, samples_of},
        },
        loss::{Loss, Losses},
    },
    record::{Candidate, RawRecord},
    rules::Move,
};

fn soft_targets(record: &RawRecord) -> Option<[f32; 3]> {
    let text = record.entries.tag(SOFT_TARGETS).filter(|_| is_single(record))?;
    text.split(' ').map(|number| number.parse().ok()).collect::<Option<Vec<f32>>>()?.try_into().ok()
}

fn targets(record: &RawRecord, mover: Colour) -> Result<[f32; 3]> {
    if let Some(targets) = soft_targets(record) {
        return Ok(targets);
    }
    let result = result_code(record, mover, "npz")?;
    Ok([2, 0, 1].map(|code| f32::from(code == result)))
}

pub(crate) fn write(record: &RawRecord, excerpt: &Excerpt, out: &mut Vec<u8>) -> Result<()> {
    let size = record.size();
    if size.rows() != size.cols() {
        bail!(Refused, "npz cannot hold a {size} board, only square ones");
    }
    check_on_board(record, "npz")?;
    let targets = [targets(record, Colour::Black)?, targets(record, Colour::White)?];
    let played = record.played();
    let mut planes = Planes::new(size, excerpt.turn);
    planes.place(&record.setup());
    let mut placed = 0;
    for sample in samples_of(record, excerpt, "npz")? {
        planes.place(&played[placed..sample.ply]);
        placed = sample.ply;
        let mover = played.get(sample.ply).map_or_else(|| record.to_move(), |next| next.colour());
        planes.write(mover, out);
        out.extend(f32::to_le_bytes(if mover == Colour::Black { -1.0 } else { 1.0 }));
        out.extend(targets[mover as usize].iter().flat_map(|chance| chance.to_le_bytes()));
        write_weights(&sample, size, excerpt.turn, out);
    }
    Ok(())
}

/// A bit for each point, from the highest of each byte.
struct Planes {
    size: Size,
    turn: Symmetry,
    /// Black's plane, and then White's.
    bytes: Vec<u8>,
}

impl Planes {
    fn new(size: Size, turn: Symmetry) -> Self {
        Self { size, turn, bytes: vec![0; 2 * size.area().div_ceil(8)] }
    }

    /// A pass, or a move on a taken point, adds no stone.
    fn place(&mut self, stones: &[Move]) {
        let plane = self.bytes.len() / 2;
        let cell_of = self.turn.cells(self.size);
        for stone in stones.iter().filter(|stone| self.size.contains(stone.target())) {
            let cell = cell_of(stone.target());
            let taken = self.bytes[cell / 8] | self.bytes[plane + cell / 8];
            self.bytes[stone.colour() as usize * plane + cell / 8] |= 0x80 >> (cell % 8) & !taken;
        }
    }

    fn write(&self, mover: Colour, out: &mut Vec<u8>) {
        let plane = self.bytes.len() / 2;
        out.resize(out.len() + plane - 1, 0xff);
        out.push(0xff << (8 * plane - self.size.area()));
        for colour in [mover, mover.other()] {
            out.extend_from_slice(&self.bytes[colour as usize * plane..][..plane]);
        }
    }
}

/// Without weights, all goes to the move that was played.
fn write_weights(sample: &Sample, size: Size, turn: Symmetry, out: &mut Vec<u8>) {
    let start = out.len();
    out.resize(start + 2 * (size.area() + 1), 0);
    let others = sample.others.iter().rev().map(|other| (other, 0));
    for (candidate, otherwise) in others.chain(sample.played.iter().map(|played| (played, u16::MAX))) {
        let weight = candidate.weight.unwrap_or(otherwise);
        let cell = candidate.point.map_or(size.area(), |point| size.cell(turn.apply(size, point)));
        out[start + 2 * cell..][..2].copy_from_slice(&weight.to_le_bytes());
    }
}

pub(super) fn losses(record: &RawRecord) -> Losses {
    let next_ply = record.played().len() + 1;
    let is_kept = |(place, (ply, candidate)): (usize, (usize, Candidate))| {
        let has_weight = candidate.weight.map_or(place == 0, |weight| weight > 0);
        let is_on_board = candidate.point.is_none_or(|point| record.size().contains(point));
        is_single(record) && ply == next_ply && candidate.score.is_none() && has_weight && is_on_board
    };
    let is_soft = soft_targets(record).is_some();
    let losses = Losses::of(record)
        .without(&[Loss::Size, Loss::Result, Loss::Sample, Loss::SideToMove, Loss::Candidates])
        .with(Loss::Result, is_soft && record.flags.recorded().is_some())
        .with(Loss::Candidates, !record.entries.candidates().enumerate().all(is_kept))
        .with(Loss::WholeGames, !is_single(record));
    keeping_tag(losses, record, SOFT_TARGETS, is_soft)
}
