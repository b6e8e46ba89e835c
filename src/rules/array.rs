//! Boards held as one array of cells, as NumPy holds them.

use super::{LineBoard, Outcome, Rule};
use crate::{
    board::{LaneWords, Size, Stones},
    error::{Result, bail},
    kernel::Kernel,
    parallel::{in_order, thread_count},
};

/// The boards that are packed into bitboards at a time: few enough to stay in the cache.
const BOARDS_PER_STEP: usize = 256;
const BOARDS_PER_TASK: usize = 16 * BOARDS_PER_STEP;

/// Positions of one size, as consecutive cells in reading order: 0 is empty, 1 Black, and 2 or −1 White.
///
/// ```
/// use fivescan::{BoardArray, Outcome, Rule, Size};
///
/// let cells = [1, 1, 1, 1, 1, 0, 2, 2, 2, 2];
/// let boards = BoardArray::new(&cells, Size::new(1, 5)?)?;
/// assert_eq!(boards.judge(Rule::Standard)?, [Outcome::Black, Outcome::Unfinished]);
/// # Ok::<(), fivescan::Error>(())
/// ```
#[derive(Debug, Clone, Copy)]
pub struct BoardArray<'a> {
    cells: &'a [i8],
    size: Size,
    first_number: usize,
    threads: usize,
}

impl<'a> BoardArray<'a> {
    /// The boards in `cells`, to be worked on with all cores.
    ///
    /// # Errors
    /// If the cells are not a whole number of boards.
    pub fn new(cells: &'a [i8], size: Size) -> Result<Self> {
        if !cells.len().is_multiple_of(size.area()) {
            bail!("{} cells are no whole number of {size} boards", cells.len());
        }
        Ok(Self { cells, size, first_number: 0, threads: 0 })
    }

    /// The number of threads; 0 is one for each core.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Has errors count the boards from `first`, for an array that is a part of a larger one.
    #[must_use]
    pub fn numbered_from(self, first: usize) -> Self {
        Self { first_number: first, ..self }
    }

    /// The outcome of each board.
    ///
    /// # Errors
    /// If a cell has another value, or a board has both 2 and −1.
    pub fn judge(&self, rule: Rule) -> Result<Vec<Outcome>> {
        let mut outcomes = vec![Outcome::Unfinished; self.cells.len() / self.size.area()];
        self.fill(&mut outcomes, 1, |blocks, outcomes| {
            let wins = Kernel::best().wins(self.size, blocks, rule.winning());
            for (board, outcome) in outcomes.iter_mut().enumerate() {
                *outcome = Outcome::of(wins.of(board));
            }
        })?;
        Ok(outcomes)
    }

    /// For each cell, whether renju forbids it to Black.
    ///
    /// # Errors
    /// As [`Self::judge`].
    pub fn forbidden_points(&self) -> Result<Vec<bool>> {
        let size = self.size;
        let mut masks = vec![false; self.cells.len()];
        self.fill(&mut masks, size.area(), |blocks, masks| {
            let mut board = LineBoard::new(size);
            for (number, mask) in masks.chunks_mut(size.area()).enumerate() {
                board.load(Stones::in_blocks(size, blocks, number));
                for (point, _) in board.forbidden_points() {
                    mask[size.cell(point)] = true;
                }
            }
        })?;
        Ok(masks)
    }

    /// Packs the boards step by step, and has `work` fill each step's part of `out`.
    fn fill<T: Send>(
        &self,
        out: &mut [T],
        out_per_board: usize,
        work: impl Fn(&[LaneWords], &mut [T]) + Sync,
    ) -> Result<()> {
        let area = self.size.area();
        let run_task = |(task, (cells, out)): (usize, (&[i8], &mut [T]))| {
            let steps =
                cells.chunks(BOARDS_PER_STEP * area).zip(out.chunks_mut(BOARDS_PER_STEP * out_per_board));
            for (step, (cells, out)) in steps.enumerate() {
                let (blocks, values) = Kernel::best().pack_cells(self.size, cells);
                if values.other || values.two && values.minus_one {
                    let first = self.first_number + task * BOARDS_PER_TASK + step * BOARDS_PER_STEP;
                    check_cells(cells, self.size, first)?;
                }
                work(&blocks, out);
            }
            Ok(())
        };
        let inputs = self.cells.chunks(BOARDS_PER_TASK * area);
        let threads = thread_count(self.threads).min(inputs.len()).max(1);
        let mut tasks = inputs.zip(out.chunks_mut(BOARDS_PER_TASK * out_per_board)).enumerate();
        in_order(threads, |submit| tasks.try_for_each(submit), run_task, |result| result)
    }
}

/// Finds the board at fault, once the kernel has seen a value that may be one.
#[cold]
fn check_cells(cells: &[i8], size: Size, first_board: usize) -> Result<()> {
    for (board, cells) in (first_board..).zip(cells.chunks(size.area())) {
        if let Some(at) = cells.iter().position(|cell| !(-1..=2).contains(cell)) {
            let row = at / size.cols();
            let col = at % size.cols();
            bail!("cell [{board}, {row}, {col}] is {}; cells must be 0, 1 and 2, or 0, 1 and -1", cells[at]);
        }
        if cells.contains(&2) && cells.contains(&-1) {
            bail!("board {board} has both 2 and -1; White must be one or the other");
        }
    }
    Ok(())
}
