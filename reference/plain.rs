//! A board as an array of cells, and who has won on it.

use fivescan::{Board, By, Colour, Outcome, Point, Rule, Size};

/// A row and a column from the top left. It may be off the board.
pub type Cell = (i32, i32);

/// A step in rows and columns along each direction, in the order that settles ties between runs.
pub const DIRECTIONS: [Cell; 4] = [(0, 1), (1, 1), (-1, 1), (1, 0)];

/// The cell `steps` further along `direction`.
pub fn step((row, col): Cell, (down, right): Cell, steps: i32) -> Cell {
    (row + down * steps, col + right * steps)
}

/// The plain judge's counterpart of a `Verdict`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Ruling {
    /// Who has won.
    pub outcome: Outcome,
    /// How.
    pub by: Option<By>,
    /// On which move.
    pub ply: Option<u32>,
    /// The stones of the winning run.
    pub line: Option<Vec<Point>>,
}

/// Stones of one colour in an unbroken row.
#[derive(Clone, Copy)]
pub struct Run {
    pub first: Cell,
    pub direction: Cell,
    pub length: i32,
    pub colour: Colour,
}

impl Run {
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (0..self.length).map(move |steps| step(self.first, self.direction, steps))
    }
}

/// A board.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Plain {
    pub(super) size: Size,
    /// In reading order.
    pub(super) cells: Vec<Option<Colour>>,
}

impl Plain {
    /// A copy of `board`.
    pub fn of(board: &Board) -> Self {
        Self { size: board.size(), cells: board.size().points().map(|point| board.get(point)).collect() }
    }

    /// The place of a cell in `cells`, if it is on the board.
    pub(super) fn place(&self, (row, col): Cell) -> Option<usize> {
        let rows = self.size.rows() as i32;
        let cols = self.size.cols() as i32;
        ((0..rows).contains(&row) && (0..cols).contains(&col)).then(|| (row * cols + col) as usize)
    }

    pub(super) fn at(&self, cell: Cell) -> Option<Colour> {
        self.cells[self.place(cell)?]
    }

    pub(super) fn points_of(&self, run: Run) -> Vec<Point> {
        run.cells().filter_map(|(row, col)| self.size.point(row as usize, col as usize)).collect()
    }

    /// The run along `direction` that the stone of `colour` on `cell` is part of.
    pub(super) fn run(&self, cell: Cell, colour: Colour, direction: Cell) -> Run {
        let mut first = cell;
        while self.at(step(first, direction, -1)) == Some(colour) {
            first = step(first, direction, -1);
        }
        let mut length = 1;
        while self.at(step(first, direction, length)) == Some(colour) {
            length += 1;
        }
        Run { first, direction, length, colour }
    }

    pub(super) fn wins(&self, run: Run, rule: Rule) -> bool {
        let is_opposed = |steps| self.at(step(run.first, run.direction, steps)) == Some(run.colour.other());
        let is_open_five = || run.length == 5 && !(is_opposed(-1) && is_opposed(5));
        match (rule, run.colour) {
            (Rule::Freestyle, _) | (Rule::Renju, Colour::White) => run.length >= 5,
            (Rule::Standard, _) | (Rule::Renju, Colour::Black) => run.length == 5,
            (Rule::Caro, _) => is_open_five(),
            (Rule::Caro6, _) => is_open_five() || run.length > 5,
            _ => unreachable!("the plain judge must be taught the rule {rule}"),
        }
    }

    pub(super) fn is_full(&self) -> bool {
        self.cells.iter().all(Option::is_some)
    }

    /// Every winning run, by its first stone in reading order and then by its direction.
    fn winning_runs(&self, rule: Rule) -> Vec<Run> {
        let mut runs = Vec::new();
        for row in 0..self.size.rows() as i32 {
            for col in 0..self.size.cols() as i32 {
                let Some(colour) = self.at((row, col)) else { continue };
                for direction in DIRECTIONS {
                    if self.at(step((row, col), direction, -1)) != Some(colour) {
                        let run = self.run((row, col), colour, direction);
                        if self.wins(run, rule) {
                            runs.push(run);
                        }
                    }
                }
            }
        }
        runs
    }

    /// Who has won, by the stones alone.
    pub fn judge_position(&self, rule: Rule) -> Ruling {
        let runs = self.winning_runs(rule);
        let has_won = |colour| runs.iter().any(|run| run.colour == colour);
        let (outcome, by) = match (has_won(Colour::Black), has_won(Colour::White)) {
            (true, true) => (Outcome::Both, Some(By::Five)),
            (true, false) => (Outcome::Black, Some(By::Five)),
            (false, true) => (Outcome::White, Some(By::Five)),
            (false, false) if self.is_full() => (Outcome::Draw, Some(By::Full)),
            (false, false) => (Outcome::Unfinished, None),
        };
        Ruling { outcome, by, ply: None, line: runs.first().map(|&run| self.points_of(run)) }
    }
}
