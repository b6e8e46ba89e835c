//! Games that reach a position, in any order of moves and under any symmetry of their board.
//!
//! Stones are never removed, so a game can reach a position only if its final board holds those stones.
//! One vector test per symmetry discards nearly every record before a move is read.

use std::str::FromStr;

use crate::{
    board::{Board, Colour, LANES, Size, Stones, Symmetry},
    error::{Error, Result, bail},
    formats::read_moves,
    kernel::Kernel,
    record::{Batch, Builder, Draft, OwnedBatch, RawRecord},
    rules::{Move, split_setup},
};

/// The stones that a user asks for.
#[derive(Debug, Default, Clone)]
pub(crate) struct Position {
    pub stones: Vec<Move>,
    /// Whether other stones may be on the board too.
    pub allows_more: bool,
}

impl FromStr for Position {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut draft = Draft::new();
        read_moves(text.as_bytes(), &mut draft)?;
        let largest = Size::of(63, 63);
        let mut board = Board::new(largest);
        for (number, stone) in (1..).zip(&draft.moves).filter(|(_, stone)| stone.point().is_some()) {
            if !largest.contains(stone.target()) {
                bail!("move {number}, {stone}, is on no board");
            }
            board
                .place(stone.target(), stone.colour())
                .map_err(|error| error.within(format_args!("move {number}")))?;
        }
        draft.moves.retain(|stone| stone.point().is_some());
        Ok(Self { stones: draft.moves, allows_more: false })
    }
}

/// A position on a board of one size, under each symmetry; there are none if it does not fit.
pub(super) struct Images(Vec<(Symmetry, Board)>);

/// Where a record has a position.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Reached {
    /// The moves played until then; `None` in a record that is a position.
    pub ply: Option<usize>,
    /// What takes the position as asked to the position as played.
    pub turn: Symmetry,
}

impl Position {
    pub fn check_fits(&self, size: Size) -> Result<()> {
        match self.stones.iter().find(|stone| !size.contains(stone.target())) {
            Some(stone) => bail!("--position: {stone} is off the {size} board"),
            None => Ok(()),
        }
    }

    pub(super) fn images(&self, size: Size) -> Images {
        let image = |turn| {
            let mut board = Board::new(size);
            self.stones
                .iter()
                .try_for_each(|stone| board.place(stone.turned(size, turn).target(), stone.colour()))
                .ok()?;
            Some((turn, board))
        };
        Images(Symmetry::all(size).filter_map(image).collect())
    }

    /// The records of a batch that reach the position, and where each does.
    pub fn search(&self, kernel: Kernel, batch: &Batch) -> Result<Option<(OwnedBatch, Vec<Reached>)>> {
        let (boards, groups) = batch.scan_boards(|group| {
            let (images, block) = (self.images(group.size), 2 * group.size.words());
            let mut wanted = vec![[0; LANES]; images.0.len() * block];
            images
                .0
                .iter()
                .zip(wanted.chunks_mut(block))
                .for_each(|((_, image), block)| image.stones().copy_into(block, 0));
            let (mut found, checksum) = kernel.supersets(group.size, group.blocks, &wanted);
            found.retain(|&board| board < group.len && !wanted.is_empty());
            ((images, found), checksum)
        })?;
        let mut candidates: Vec<usize> = match &groups[..] {
            [(_, found)] => found.clone(),
            _ => (0..batch.len)
                .filter(|&record| {
                    groups[boards.place(record).0].1.binary_search(&boards.place(record).1).is_ok()
                })
                .collect(),
        };
        if candidates.is_empty() {
            return Ok(None);
        }
        let (moves, mut reached) = (batch.some_moves(&candidates)?, Vec::new());
        // A record with moves is a game, so most batches never need their flags verified.
        let flags = candidates
            .iter()
            .any(|&record| moves.get(record).is_empty())
            .then(|| batch.flags())
            .transpose()?;
        candidates.retain(|&record| {
            let moves = flags.is_none_or(|flags| flags.get(record).is_game()).then(|| moves.get(record));
            self.reached(&groups[boards.place(record).0].0, boards.get(record), moves)
                .map(|found| reached.push(found))
                .is_some()
        });
        let mut matches = Builder::default();
        if !candidates.is_empty() {
            let records = batch.records_with(moves)?;
            candidates.iter().for_each(|&record| matches.push(&records.get(record)));
        }
        Ok(matches.finish().map(|matches| (matches, reached)))
    }

    fn reached(&self, images: &Images, last: Stones, moves: Option<&[Move]>) -> Option<Reached> {
        let under = |&(turn, ref image): &(Symmetry, Board)| {
            let image = Some(image.stones()).filter(|&image| last.holds(image))?;
            let Some(moves) = moves else {
                return (self.allows_more || image.holds(last)).then_some(Reached { ply: None, turn });
            };
            let (setup, mut taken, mut missing) =
                (split_setup(moves).0.len(), [0_u64; 64], self.stones.len());
            for (done, stone) in moves.iter().enumerate() {
                if missing == 0 && done >= setup {
                    return Some(Reached { ply: Some(done - setup), turn });
                }
                let point = stone.target();
                if last.size.contains(point) && taken[usize::from(point.rank)] >> point.col & 1 == 0 {
                    taken[usize::from(point.rank)] |= 1 << point.col;
                    let is_wanted = image.has(point, stone.colour());
                    if !is_wanted && !self.allows_more {
                        return None;
                    }
                    missing -= usize::from(is_wanted);
                }
            }
            (missing == 0).then(|| Reached { ply: Some(moves.len() - setup), turn })
        };
        images.0.iter().filter_map(under).min_by_key(|reached| reached.ply)
    }

    /// The symmetries of a board that leave the position as it is.
    pub(super) fn own_symmetries(&self, size: Size) -> Vec<Symmetry> {
        let Images(images) = self.images(size);
        images.iter().filter(|(_, image)| *image == images[0].1).map(|&(turn, _)| turn).collect()
    }

    pub fn to_move(&self) -> Colour {
        crate::rules::due_after(&self.stones)
    }
}

impl Reached {
    /// The move that was played next, in the asker's orientation.
    pub(super) fn next_move(self, record: &RawRecord) -> Option<Move> {
        Some(record.played().get(self.ply?)?.turned(record.size(), self.turn.inverse()))
    }
}
