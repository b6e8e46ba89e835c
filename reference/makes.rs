//! What a move makes.

use fivescan::{Colour, Makes, Point, Rule};

use super::plain::{Cell, DIRECTIONS, Plain, step};

impl Plain {
    /// The points on which `colour` wins at once, in reading order.
    pub fn winning_points(&mut self, colour: Colour, rule: Rule) -> Vec<Point> {
        let mut points = self.points_in_reach_of_four(colour);
        points.retain(|&point| self.makes_five(self.cell_of(point), colour, rule));
        points
    }

    /// What a stone of `colour` makes on `point`.
    pub fn makes(&mut self, point: Point, colour: Colour, rule: Rule) -> Makes {
        let cell = self.cell_of(point);
        if !self.is_free(point) {
            return Makes::Nothing;
        } else if self.makes_five(cell, colour, rule) {
            return Makes::Five;
        } else if self.is_foul(cell, colour, rule) {
            return Makes::Foul;
        }
        self.with(cell, colour, |board| {
            let (mut fours, mut threes) = (0, 0);
            for direction in DIRECTIONS {
                if board.is_open_four(cell, direction, rule) {
                    return Makes::OpenFour;
                }
                let winning = board.winning_along(cell, direction, rule).len();
                let is_four_in_a_row = board.run(cell, colour, direction).length == 4;
                fours += if is_four_in_a_row { winning.min(1) } else { winning };
                threes += usize::from(winning == 0 && board.can_become_open_four(cell, direction, rule));
            }
            match (fours, threes) {
                (0, 0) => Makes::Nothing,
                (0, 1) => Makes::Three,
                (0, _) => Makes::DoubleThree,
                (1, 0) => Makes::Four,
                (1, _) => Makes::FourThree,
                _ => Makes::DoubleFour,
            }
        })
    }

    fn makes_five(&mut self, cell: Cell, colour: Colour, rule: Rule) -> bool {
        self.with(cell, colour, |board| board.winning_run_through(cell, rule).is_some())
    }

    fn is_foul(&mut self, cell: Cell, colour: Colour, rule: Rule) -> bool {
        (rule, colour) == (Rule::Renju, Colour::Black) && self.foul_on(cell).is_some()
    }

    /// The empty cells that turn the run of the stone on `cell` into a winning one.
    fn winning_along(&mut self, cell: Cell, direction: Cell, rule: Rule) -> Vec<Cell> {
        let colour = self.at(cell).expect("the cell has a stone");
        let mut cells = self.free_near(cell, direction);
        cells.retain(|&next| {
            self.with(next, colour, |board| board.wins(board.run(cell, colour, direction), rule))
        });
        cells
    }

    fn is_open_four(&mut self, cell: Cell, direction: Cell, rule: Rule) -> bool {
        let colour = self.at(cell).expect("the cell has a stone");
        let run = self.run(cell, colour, direction);
        let ends = [-1, 4].map(|steps| step(run.first, direction, steps));
        run.length == 4
            && ends.into_iter().all(|end| {
                self.is_free_cell(end)
                    && self.with(end, colour.other(), |board| {
                        !board.winning_along(cell, direction, rule).is_empty()
                    })
            })
    }

    fn can_become_open_four(&mut self, cell: Cell, direction: Cell, rule: Rule) -> bool {
        let colour = self.at(cell).expect("the cell has a stone");
        self.free_near(cell, direction).into_iter().any(|next| {
            self.with(next, colour, |board| board.is_open_four(cell, direction, rule))
                && !self.makes_five(next, colour, rule)
                && !self.is_foul(next, colour, rule)
        })
    }
}
