//! Boards as arrays of cells, in reading order.

use std::path::Path;

use crate::{
    Colour, Kernel, Outcome, Result, Rule, Size,
    board::{LaneWords, Stones},
    error::bail,
    record::Judge,
    rules::LineBoard,
    scan::{all_threads, in_order},
    store::RecordFile,
};

/// Packs the boards a few at a time, so that they stay in the cache, and runs `work` on each few with its
/// part of `out`. `first` is the number of the first board, for messages.
fn over_cells<T: Send>(
    cells: &[i8],
    size: Size,
    first: usize,
    threads: usize,
    out: &mut [T],
    work: impl Fn(&[LaneWords], &mut [T]) + Sync,
) -> Result<()> {
    const FEW: usize = 256;
    const TASK: usize = 16 * FEW;
    let (boards, area) = (cells.len() / size.area(), size.area());
    let each = (out.len() / boards.max(1)).max(1);
    let task = |(number, (cells, out)): (usize, (&[i8], &mut [T]))| {
        for (few, (cells, out)) in cells.chunks(FEW * area).zip(out.chunks_mut(FEW * each)).enumerate() {
            let (blocks, values) = Kernel::best().pack_cells(size, cells);
            if values.other || values.two && values.minus_one {
                check_cells(cells, size, first + number * TASK + few * FEW)?;
            }
            work(&blocks, out);
        }
        Ok(())
    };
    let tasks = cells.chunks(TASK * area).zip(out.chunks_mut(TASK * each)).enumerate();
    let threads = if threads == 0 { all_threads() } else { threads }.min(tasks.len()).max(1);
    in_order(threads, |submit| { tasks }.try_for_each(submit), task, |result| result)
}

#[cold]
fn check_cells(cells: &[i8], size: Size, first: usize) -> Result<()> {
    for (board, cells) in (first..).zip(cells.chunks(size.area())) {
        if let Some(at) = cells.iter().position(|cell| !(-1..=2).contains(cell)) {
            let (row, col) = (at / size.cols(), at % size.cols());
            bail!("cell [{board}, {row}, {col}] is {}; cells must be 0, 1 and 2, or 0, 1 and -1", cells[at]);
        }
        if cells.contains(&2) && cells.contains(&-1) {
            bail!("board {board} has both 2 and -1; White must be one or the other");
        }
    }
    Ok(())
}

/// The outcome of each board of `cells`.
pub fn judge_cells(
    cells: &[i8],
    size: Size,
    rule: Rule,
    first: usize,
    threads: usize,
) -> Result<Vec<Outcome>> {
    let mut outcomes = vec![Outcome::Unfinished; cells.len() / size.area()];
    over_cells(cells, size, first, threads, &mut outcomes, |blocks, outcomes| {
        let wins = Kernel::best().wins(size, blocks, rule.winning());
        (0..).zip(outcomes).for_each(|(board, outcome)| *outcome = Outcome::of(wins.of(board)));
    })?;
    Ok(outcomes)
}

/// Whether each cell is forbidden to Black.
pub fn forbidden_cells(cells: &[i8], size: Size, first: usize, threads: usize) -> Result<Vec<bool>> {
    let mut masks = vec![false; cells.len()];
    over_cells(cells, size, first, threads, &mut masks, |blocks, masks| {
        let mut lines = LineBoard::new(size);
        for (board, mask) in masks.chunks_mut(size.area()).enumerate() {
            lines.load(Stones::in_blocks(size, blocks, board));
            lines.forbidden_points().into_iter().for_each(|(point, _)| mask[size.cell(point)] = true);
        }
    })?;
    Ok(masks)
}

/// The records of one size in a chunk.
pub struct Planes {
    /// Their size.
    pub size: Size,
    /// For each record, Black's cells and then White's, as 0 and 1.
    pub cells: Vec<u8>,
    /// Their outcomes.
    pub outcomes: Vec<Outcome>,
    /// Their recorded results.
    pub recorded: Vec<Option<Outcome>>,
}

/// A record file, to be read chunk by chunk.
pub struct Records(RecordFile);

impl Records {
    /// Opens a file that is whole.
    pub fn open(path: &Path) -> Result<Self> {
        let file = RecordFile::at(path)?;
        file.damage.clone().map_or(Ok(Self(file)), Err)
    }

    /// The number of chunks.
    pub fn chunks(&self) -> usize {
        self.0.chunks()
    }

    /// The final boards of a chunk, by size.
    pub fn planes(&self, chunk: usize, rule: Option<Rule>) -> Result<Vec<Planes>> {
        if chunk >= self.chunks() {
            bail!("there is no chunk {chunk}");
        }
        self.0.with_batch(chunk, |batch| {
            let judge = Judge::new(rule, Kernel::best());
            let judged = judge.judge(batch)?;
            let boards = &judged.records.boards;
            let empty = |size, len: usize| Planes {
                size,
                cells: vec![0; len * 2 * Size::area(size)],
                outcomes: Vec::new(),
                recorded: Vec::new(),
            };
            let mut groups: Vec<Planes> =
                boards.groups.iter().map(|group| empty(group.size, group.len)).collect();
            for (number, row) in judged.rows().enumerate() {
                let ((group, board), size) = (boards.place(number), row.size());
                let planes = &mut groups[group];
                for (cells, &colour) in
                    planes.cells[board * 2 * size.area()..].chunks_mut(size.area()).zip(Colour::ALL)
                {
                    row.raw.stones.points(colour).for_each(|point| cells[size.cell(point)] = 1);
                }
                planes.outcomes.push(row.verdict.outcome);
                planes.recorded.push(row.recorded());
            }
            Ok(groups)
        })
    }
}
