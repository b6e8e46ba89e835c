//! The rules again, cell by cell and word for word: the oracle of every test, and the baseline of every
//! benchmark. It shares no logic with the fast judge, and must stay simple enough to check by eye.

use super::{By, Line, Outcome, Rule, Verdict};
use crate::board::{Colour, Direction, Point, Size, Stones};

/// A board as an array of cells in reading order.
#[derive(Clone)]
pub(crate) struct Plain {
    size: Size,
    cells: Vec<Option<Colour>>,
}

impl Plain {
    #[cfg(any(test, fuzzing))]
    pub fn new(size: Size) -> Self {
        Self { size, cells: vec![None; size.area()] }
    }

    pub fn of(stones: Stones) -> Self {
        Self { size: stones.size, cells: stones.size.points().map(|point| stones.get(point)).collect() }
    }

    pub fn get(&self, point: Point) -> Option<Colour> {
        if self.size.contains(point) { self.cells[self.size.cell(point)] } else { None }
    }

    pub fn set(&mut self, point: Point, cell: Option<Colour>) {
        self.cells[self.size.cell(point)] = cell;
    }

    pub fn is_free(&self, point: Point) -> bool {
        self.size.contains(point) && self.get(point).is_none()
    }

    /// The run along `direction` that the stone of `colour` on `point` is part of.
    fn run(&self, point: Point, colour: Colour, direction: Direction) -> Line {
        let mut first = point;
        while self.get(first.step(direction, -1)) == Some(colour) {
            first = first.step(direction, -1);
        }
        let mut length = 1;
        while self.get(first.step(direction, length.into())) == Some(colour) {
            length += 1;
        }
        Line { first, direction, length, colour }
    }

    fn wins(&self, run: Line, rule: Rule) -> bool {
        let opposed = |steps| self.get(run.first.step(run.direction, steps)) == Some(run.colour.other());
        let open_five = || run.length == 5 && !(opposed(-1) && opposed(5));
        match (rule, run.colour) {
            (Rule::Freestyle, _) | (Rule::Renju, Colour::White) => run.length >= 5,
            (Rule::Standard, _) | (Rule::Renju, Colour::Black) => run.length == 5,
            (Rule::Caro, _) => open_five(),
            (Rule::Caro6, _) => open_five() || run.length > 5,
        }
    }

    /// The first winning run through the stone on `point`.
    pub fn win_through(&self, point: Point, rule: Rule) -> Option<Line> {
        let colour = self.get(point)?;
        let runs = Direction::ALL.iter().map(|&direction| self.run(point, colour, direction));
        runs.filter(|&run| self.wins(run, rule)).min()
    }

    fn is_full(&self) -> bool {
        self.cells.iter().all(Option::is_some)
    }

    pub fn judge_position(&self, rule: Rule) -> Verdict {
        let mut lines = Vec::new();
        for row in 0..self.size.rows() {
            for col in 0..self.size.cols() {
                let point = self.size.at(row, col);
                let Some(colour) = self.get(point) else { continue };
                for &direction in Direction::ALL {
                    if self.get(point.step(direction, -1)) != Some(colour) {
                        let run = self.run(point, colour, direction);
                        if self.wins(run, rule) {
                            lines.push(run);
                        }
                    }
                }
            }
        }
        let has_won = |colour| lines.iter().any(|line| line.colour == colour);
        let (outcome, by) = match (has_won(Colour::Black), has_won(Colour::White)) {
            (true, true) => (Outcome::Both, Some(By::Five)),
            (true, false) => (Outcome::Black, Some(By::Five)),
            (false, true) => (Outcome::White, Some(By::Five)),
            (false, false) if self.is_full() => (Outcome::Draw, Some(By::Full)),
            (false, false) => (Outcome::Unfinished, None),
        };
        Verdict { outcome, by, ply: None, line: lines.into_iter().min() }
    }

    #[cfg(any(test, fuzzing))]
    pub fn judge_game(size: Size, moves: &[super::Move], rule: Rule) -> Verdict {
        let mut board = Self::new(size);
        for stone in moves.iter().filter(|stone| stone.is_setup()) {
            board.set(stone.target(), Some(stone.colour()));
        }
        let at_the_start = board.judge_position(rule);
        if at_the_start.outcome != Outcome::Unfinished {
            return at_the_start;
        }
        for (ply, next) in (1..).zip(moves.iter().filter(|stone| !stone.is_setup())) {
            let end = |outcome, by, line| Verdict { outcome, by: Some(by), ply: Some(ply), line };
            let (Some(point), colour) = (next.point(), next.colour()) else { continue };
            if !board.is_free(point) {
                return end(colour.other().into(), By::Illegal, None);
            }
            if let Some(foul) =
                (rule == Rule::Renju && colour == Colour::Black).then(|| board.foul(point)).flatten()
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

    /// What `look` says with a black stone on the empty `point`.
    fn with_black<T>(&mut self, point: Point, look: impl FnOnce(&mut Self) -> T) -> T {
        self.set(point, Some(Colour::Black));
        let answer = look(self);
        self.set(point, None);
        answer
    }

    /// The empty points within four steps of `point` along `direction`.
    fn free_near(&self, point: Point, direction: Direction) -> Vec<Point> {
        (-4..=4).map(|steps| point.step(direction, steps)).filter(|&near| self.is_free(near)).collect()
    }

    /// The fours along `direction` that the black stone on `point` is part of, each as its four stones.
    fn fours(&mut self, point: Point, direction: Direction) -> Vec<Vec<Point>> {
        let mut fours = Vec::new();
        for fifth in self.free_near(point, direction) {
            let run = self.with_black(fifth, |board| board.run(point, Colour::Black, direction));
            if run.length == 5 {
                fours.push(run.points().filter(|&stone| stone != fifth).collect());
            }
        }
        fours.dedup();
        fours
    }

    /// Whether the black stone on `point` is in four in a row that either end turns into exactly five.
    fn is_straight_four(&mut self, point: Point, direction: Direction) -> bool {
        let run = self.run(point, Colour::Black, direction);
        run.length == 4
            && [-1, 4].map(|steps| run.first.step(direction, steps)).into_iter().all(|end| {
                self.is_free(end)
                    && self.with_black(end, |board| board.run(end, Colour::Black, direction).length == 5)
            })
    }

    fn is_three(&mut self, point: Point, direction: Direction) -> bool {
        self.free_near(point, direction).into_iter().any(|fourth| {
            let straightens = self.with_black(fourth, |board| {
                board.is_straight_four(point, direction)
                    && board.run(point, Colour::Black, direction).points().any(|stone| stone == fourth)
                    && board.win_through(fourth, Rule::Renju).is_none()
            });
            straightens && self.foul(fourth).is_none()
        })
    }

    /// The foul that Black commits by playing the empty `point`, if any.
    pub fn foul(&mut self, point: Point) -> Option<By> {
        self.with_black(point, |board| {
            let directions = Direction::ALL.iter().copied();
            if board.win_through(point, Rule::Renju).is_some() {
                None
            } else if directions.clone().any(|way| board.run(point, Colour::Black, way).length > 5) {
                Some(By::Overline)
            } else if directions.clone().map(|way| board.fours(point, way).len()).sum::<usize>() >= 2 {
                Some(By::DoubleFour)
            } else {
                (directions.filter(|&way| board.is_three(point, way)).count() >= 2).then_some(By::DoubleThree)
            }
        })
    }

    pub fn forbidden_points(&mut self) -> Vec<(Point, By)> {
        let free: Vec<Point> = self.size.points().filter(|&point| self.is_free(point)).collect();
        free.into_iter().filter_map(|point| Some((point, self.foul(point)?))).collect()
    }
}
