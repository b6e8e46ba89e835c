//! Putting stones down, and how a game ends.

use fivescan::{By, Colour, Move, Outcome, Point, Rule, Size, Verdict};

use super::plain::{Cell, DIRECTIONS, Plain, Ruling, Run, step};

/// For comparing the two judges.
impl From<Verdict> for Ruling {
    fn from(verdict: Verdict) -> Self {
        let line = verdict.line.map(|line| line.points().collect());
        Self { outcome: verdict.outcome, by: verdict.by, ply: verdict.ply, line }
    }
}

impl Plain {
    /// An empty board.
    pub fn new(size: Size) -> Self {
        Self { size, cells: vec![None; size.area()] }
    }

    /// Its size.
    pub fn size(&self) -> Size {
        self.size
    }

    /// A point off the board gets some cell that is off it too.
    pub(super) fn cell_of(&self, point: Point) -> Cell {
        self.size.row_col(point).map_or((-1, -1), |(row, col)| (row as i32, col as i32))
    }

    /// The stone on `point`.
    pub fn get(&self, point: Point) -> Option<Colour> {
        self.at(self.cell_of(point))
    }

    /// Puts a stone on a point of the board, or takes it off.
    pub fn set(&mut self, point: Point, stone: Option<Colour>) {
        self.set_cell(self.cell_of(point), stone);
    }

    pub(super) fn set_cell(&mut self, cell: Cell, stone: Option<Colour>) {
        let place = self.place(cell).expect("the cell is on the board");
        self.cells[place] = stone;
    }

    /// Whether `point` is on the board and empty.
    pub fn is_free(&self, point: Point) -> bool {
        self.is_free_cell(self.cell_of(point))
    }

    pub(super) fn is_free_cell(&self, cell: Cell) -> bool {
        self.place(cell).is_some() && self.at(cell).is_none()
    }

    /// The empty points, in reading order, that have four stones of `colour` in a row with them. Only they can win.
    pub fn points_in_reach_of_four(&self, colour: Colour) -> Vec<Point> {
        let is_in_reach = |&point: &Point| {
            let cell = self.cell_of(point);
            let own_along = |direction, way: i32| {
                (1..).take_while(|steps| self.at(step(cell, direction, way * steps)) == Some(colour)).count()
            };
            self.is_free_cell(cell)
                && DIRECTIONS
                    .into_iter()
                    .any(|direction| own_along(direction, 1) + own_along(direction, -1) >= 4)
        };
        self.size.points().filter(is_in_reach).collect()
    }

    /// The first winning run through the stone on `point`.
    pub fn win_through(&self, point: Point, rule: Rule) -> Option<Vec<Point>> {
        self.winning_run_through(self.cell_of(point), rule).map(|run| self.points_of(run))
    }

    pub(super) fn winning_run_through(&self, cell: Cell, rule: Rule) -> Option<Run> {
        let colour = self.at(cell)?;
        let runs = DIRECTIONS.into_iter().map(|direction| self.run(cell, colour, direction));
        runs.filter(|&run| self.wins(run, rule)).min_by_key(|run| run.first)
    }
}

/// How the game ends that starts from `board` and has these moves.
pub fn judge_game(mut board: Plain, moves: &[Move], rule: Rule) -> Ruling {
    let at_the_start = board.judge_position(rule);
    if at_the_start.outcome != Outcome::Unfinished {
        return at_the_start;
    }
    for (ply, next) in (1..).zip(moves) {
        let end = |outcome, by, line| Ruling { outcome, by: Some(by), ply: Some(ply), line };
        let Some(point) = next.point() else { continue };
        let colour = next.colour();
        if !board.is_free(point) {
            return end(colour.other().into(), By::Illegal, None);
        }
        if rule == Rule::Renju
            && colour == Colour::Black
            && let Some(foul) = board.foul(point)
        {
            return end(Outcome::White, foul, None);
        }
        board.set(point, Some(colour));
        if let Some(line) = board.win_through(point, rule) {
            return end(colour.into(), By::Five, Some(line));
        }
        if board.is_full() {
            return end(Outcome::Draw, By::Full, None);
        }
    }
    at_the_start
}
