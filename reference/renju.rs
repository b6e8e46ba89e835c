//! Black's fouls under renju.

use fivescan::{By, Colour, Colour::Black, Point, Rule};

use super::plain::{Cell, DIRECTIONS, Plain, step};

impl Plain {
    /// Every empty point that is forbidden to Black, in reading order, with its foul.
    pub fn forbidden_points(&mut self) -> Vec<(Point, By)> {
        let free: Vec<Point> = self.size.points().filter(|&point| self.is_free(point)).collect();
        free.into_iter().filter_map(|point| Some((point, self.foul(point)?))).collect()
    }

    /// The foul that Black commits by playing the empty `point`, if any.
    pub fn foul(&mut self, point: Point) -> Option<By> {
        self.foul_on(self.cell_of(point))
    }

    pub(super) fn foul_on(&mut self, cell: Cell) -> Option<By> {
        self.with(cell, Black, |board| {
            if board.winning_run_through(cell, Rule::Renju).is_some() {
                None
            } else if DIRECTIONS.into_iter().any(|direction| board.run(cell, Black, direction).length > 5) {
                Some(By::Overline)
            } else if DIRECTIONS
                .into_iter()
                .map(|direction| board.fours(cell, direction).len())
                .sum::<usize>()
                >= 2
            {
                Some(By::DoubleFour)
            } else if DIRECTIONS.into_iter().filter(|&direction| board.is_three(cell, direction)).count() >= 2
            {
                Some(By::DoubleThree)
            } else {
                None
            }
        })
    }

    /// What `look` says with a stone on the empty `cell`.
    pub(super) fn with<T>(&mut self, cell: Cell, colour: Colour, look: impl FnOnce(&mut Self) -> T) -> T {
        self.set_cell(cell, Some(colour));
        let answer = look(self);
        self.set_cell(cell, None);
        answer
    }

    /// The empty cells within four steps of `cell` along `direction`.
    pub(super) fn free_near(&self, cell: Cell, direction: Cell) -> Vec<Cell> {
        (-4..=4).map(|steps| step(cell, direction, steps)).filter(|&near| self.is_free_cell(near)).collect()
    }

    /// The fours along `direction` that the black stone on `cell` is part of, each as its four stones.
    fn fours(&mut self, cell: Cell, direction: Cell) -> Vec<Vec<Cell>> {
        let mut fours = Vec::new();
        for fifth in self.free_near(cell, direction) {
            let run = self.with(fifth, Black, |board| board.run(cell, Black, direction));
            if run.length == 5 {
                fours.push(run.cells().filter(|&stone| stone != fifth).collect());
            }
        }
        fours.dedup();
        fours
    }

    /// Whether the black stone on `cell` is in four in a row that either end turns into exactly five.
    fn is_straight_four(&mut self, cell: Cell, direction: Cell) -> bool {
        let run = self.run(cell, Black, direction);
        let ends = [-1, 4].map(|steps| step(run.first, direction, steps));
        run.length == 4
            && ends.into_iter().all(|end| {
                self.is_free_cell(end)
                    && self.with(end, Black, |board| board.run(end, Black, direction).length == 5)
            })
    }

    /// Whether one more stone, itself no foul and no five, makes a straight four with the one on `cell`.
    fn is_three(&mut self, cell: Cell, direction: Cell) -> bool {
        self.free_near(cell, direction).into_iter().any(|fourth| {
            let straightens = self.with(fourth, Black, |board| {
                board.is_straight_four(cell, direction)
                    && board.run(cell, Black, direction).cells().any(|stone| stone == fourth)
                    && board.winning_run_through(fourth, Rule::Renju).is_none()
            });
            straightens && self.foul_on(fourth).is_none()
        })
    }
}
