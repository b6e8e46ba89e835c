//! From records to the arrays.

use std::{
    fs::File,
    io::{self, BufWriter, Seek, Write},
};

use zip::{ZipWriter, write::SimpleFileOptions};

use super::{ARRAYS, SOFT_TARGETS};
use crate::{
    board::{Board, Colour, Size},
    error::{Error, Result, bail},
    formats::{
        games::{
            playing_order::check_on_board,
            selfplay::sample::{Sample, is_single, keeping_tag, result_code, samples_of},
        },
        loss::{Loss, Losses},
    },
    record::{Candidate, RawRecord},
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

pub(super) fn write(record: &RawRecord, out: &mut Vec<u8>) -> Result<()> {
    let size = record.size();
    if size.rows() != size.cols() {
        bail!(Refused, "npz cannot hold a {size} board, only square ones");
    }
    check_on_board(record, "npz")?;
    let targets = [targets(record, Colour::Black)?, targets(record, Colour::White)?];
    let played = record.played();
    let mut board = Board::new(size);
    let mut unplaced = record.setup();
    let mut placed = 0;
    for sample in samples_of(record, "npz")? {
        unplaced.extend(&played[placed..sample.ply]);
        placed = sample.ply;
        for stone in unplaced.drain(..) {
            // A pass, or a move on a taken point, adds no stone.
            board.place(stone.target(), stone.colour()).ok();
        }
        let mover = played.get(sample.ply).map_or(record.to_move(), |next| next.colour());
        write_planes(&board, mover, out);
        out.extend(f32::to_le_bytes(if mover == Colour::Black { -1.0 } else { 1.0 }));
        out.extend(targets[mover as usize].iter().flat_map(|chance| chance.to_le_bytes()));
        write_weights(&sample, size, out);
    }
    Ok(())
}

fn write_planes(board: &Board, mover: Colour, out: &mut Vec<u8>) {
    let size = board.size();
    let mut write = |cells: &mut dyn Iterator<Item = usize>| {
        let start = out.len();
        out.resize(start + size.area().div_ceil(8), 0);
        cells.for_each(|cell| out[start + cell / 8] |= 0x80 >> (cell % 8));
    };
    write(&mut (0..size.area()));
    for colour in [mover, mover.other()] {
        write(&mut board.stones().points(colour).map(|point| size.cell(point)));
    }
}

/// Without weights, all goes to the move that was played.
fn write_weights(sample: &Sample, size: Size, out: &mut Vec<u8>) {
    let start = out.len();
    out.resize(start + 2 * (size.area() + 1), 0);
    for (place, candidate) in sample.candidates.iter().enumerate().rev() {
        let weight = candidate.weight.unwrap_or(if place == 0 { u16::MAX } else { 0 });
        let cell = candidate.point.map_or(size.area(), |point| size.cell(point));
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

/// The arrays of a file being written. A zip holds one after another, so they wait in temporary files.
pub(crate) struct Arrays {
    files: Vec<BufWriter<File>>,
    samples: usize,
}

impl Arrays {
    pub fn new() -> Result<Self> {
        let files =
            ARRAYS.iter().map(|_| tempfile::tempfile().map(BufWriter::new)).collect::<io::Result<_>>();
        let files = files.map_err(|error| Error::from(error).within("cannot make a temporary file"))?;
        Ok(Self { files, samples: 0 })
    }

    pub fn push(&mut self, mut samples: &[u8], size: Size) -> Result<()> {
        while !samples.is_empty() {
            for (array, file) in ARRAYS.iter().zip(&mut self.files) {
                let (row, rest) = samples.split_at(array.row_bytes(size.area()));
                file.write_all(row)?;
                samples = rest;
            }
            self.samples += 1;
        }
        Ok(())
    }

    pub fn finish(self, size: Size, out: &mut dyn Write) -> Result<()> {
        let mut zip = ZipWriter::new_stream(out);
        for (array, file) in ARRAYS.iter().zip(self.files) {
            let mut file = file.into_inner().map_err(io::IntoInnerError::into_error)?;
            let is_large = file.stream_position()? >= 1 << 31;
            file.rewind()?;
            let options = SimpleFileOptions::default().compression_level(Some(1)).large_file(is_large);
            zip.start_file(format!("{}.npy", array.name), options).map_err(io::Error::from)?;
            zip.write_all(&array.header(self.samples, size.area()).to_bytes())?;
            io::copy(&mut file, &mut zip)?;
        }
        zip.finish().map_err(io::Error::from)?;
        Ok(())
    }
}
