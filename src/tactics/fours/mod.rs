//! The search for a win by fours.
//!
//! The [`Chains`] come first. Mostly they show that there is no win, or name the fours of the shortest one. Only
//! where their plan fails on the board are the fours that bear on it tried in every order, in [`tree`].
//!
//! A four is made from a [`Three`]. The threes at hand are kept on a stack: a position has those of its parent
//! that are still open, and those that the last move made.

mod tree;

use super::{
    Solution,
    chains::{Chains, MOST_WORK, Plan},
    point_set::PointSet,
    table::Table,
};
use crate::{
    board::{Colour, Point, Size, ones},
    rules::{LineBoard, Rule, Track},
};

/// The longest win that is looked for.
pub(super) const DEEPEST: u32 = 200;

/// What it costs of the budget to look over the whole board.
pub(super) const SCAN_WORK: u64 = 4;

/// Which win a search is after.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Goal {
    Shortest,
    Any,
}

/// Five points in a row, from bit `first` of `line`, with three of the attacker's stones and two gaps.
/// A stone in either gap makes a four, which only the other gap stops.
#[derive(Clone, Copy)]
#[repr(align(8))]
struct Three {
    gaps: [Point; 2],
    line: u16,
    first: u8,
}

/// The points on which the defender threatens five. Whether there is none, one or more is all that matters.
#[derive(Clone, Copy, Default)]
struct Threats {
    first: Option<Point>,
    has_more: bool,
}

impl Threats {
    /// Whether an attacking stone on `point` leaves the defender a five.
    #[inline(always)]
    fn survive(self, point: Point) -> bool {
        self.first.is_some_and(|threat| self.has_more || threat != point)
    }
}

pub(super) struct FourSearch {
    pub board: LineBoard,
    pub rule: Rule,
    pub attacker: Colour,
    /// What is left of the budget. At 0, nothing that was found since can be trusted.
    pub work_left: u64,
    /// Those of the last search.
    pub chains: Chains,
    /// If the last search found that a plan fails: the points on which one more stone could have
    /// changed what came of a four.
    pub obstacles: Option<PointSet>,
    goal: Goal,
    /// While this is set, only its attacks are tried.
    plan: Option<Plan>,
    table: Table,
    threes: Vec<Three>,
    /// For each level of the search, the best sequence of moves from there.
    best_sequences: Vec<Vec<Point>>,
}

impl FourSearch {
    pub fn new() -> Self {
        Self {
            board: LineBoard::new(Size::STANDARD),
            rule: Rule::Freestyle,
            attacker: Colour::Black,
            work_left: 0,
            chains: Chains::new(),
            obstacles: None,
            goal: Goal::Shortest,
            plan: None,
            table: Table::new(),
            threes: Vec::new(),
            best_sequences: vec![Vec::new(); DEEPEST as usize + 2],
        }
    }

    /// Sets who attacks in the searches that follow, and the work that they may do together.
    pub fn prepare(&mut self, attacker: Colour, rule: Rule, budget: u64) {
        self.attacker = attacker;
        self.rule = rule;
        self.work_left = budget;
    }

    #[inline(always)]
    pub fn spend(&mut self, work: u64) {
        self.work_left = self.work_left.saturating_sub(work);
    }

    pub fn spend_on_chains(&mut self) {
        let work = std::mem::take(&mut self.chains.work);
        self.spend(work);
    }

    /// Solves `self.board`, on which nobody has won yet, with the attacker to move.
    pub fn solve(&mut self, goal: Goal) -> Solution {
        self.obstacles = None;
        self.threes.clear();
        self.chains.clear(self.attacker, self.rule);
        let mut fives = 0;
        self.board.holding(self.attacker, 3).for_each(|line| {
            fives |= self.board.track(line, self.attacker).wins(self.attacker, self.rule);
            self.push_threes(line, u64::MAX);
        });
        if fives != 0 {
            return Solution::Win {
                length: 0,
                line: vec![self.board.winning_points(self.attacker, self.rule)[0]],
            };
        }
        if self.threes.is_empty() {
            return Solution::None;
        }
        self.threes.iter().for_each(|three| self.chains.add_three(three.line, three.first, three.gaps));
        let plan = self.chains.shortest_plan(&self.board);
        self.spend_on_chains();
        if self.is_glance_over() {
            return Solution::Unknown;
        }
        if plan.is_none() && !self.chains.has_given_up {
            return Solution::None;
        }

        let fives = self.board.winning_points(self.attacker.other(), self.rule);
        let threats = Threats { first: fives.first().copied(), has_more: fives.len() > 1 };
        let can_block = |three: &Three| three.gaps.iter().any(|&gap| !threats.survive(gap));
        if !self.is_caro() && !self.threes.iter().any(can_block) {
            return Solution::None;
        }
        self.plan = plan.filter(|_| goal == Goal::Any || !self.chains.has_given_up);
        self.goal = Goal::Any;
        if let Some(plan) = self.plan
            && let win @ Solution::Win { .. } = self.deepen(&[plan.length], threats)
        {
            return win;
        }
        self.goal = goal;
        self.obstacles = Some(PointSet::EMPTY);
        fives.into_iter().for_each(|five| self.note_five(five));
        self.search_relevant(threats)
    }

    /// Looks for any win with about `work`, which most positions do not need. A win is the one that [`Self::solve`]
    /// finds, and giving up does not spend the rest of the budget.
    pub fn glance(&mut self, work: u64) -> Solution {
        // The chains may take `work`, and trying their plan as much again.
        let kept = self.work_left.saturating_sub(2 * work);
        self.work_left -= kept;
        self.chains.most_work = work;
        let solution = self.solve(Goal::Any);
        self.chains.most_work = MOST_WORK;
        self.work_left += kept;
        solution
    }

    fn is_glance_over(&self) -> bool {
        self.chains.has_given_up && self.chains.most_work < MOST_WORK
    }

    /// Tries the fours of every plan, and then also those that could remove what stood in their way, until no more are
    /// called for. Take any other fours out of a win, and the rest still wins: it could only fail at an obstacle.
    fn search_relevant(&mut self, threats: Threats) -> Solution {
        const DEPTHS: [u32; 3] = [5, 10, DEEPEST];
        self.chains.complete(&self.board);
        self.spend_on_chains();
        if self.is_glance_over() {
            return Solution::Unknown;
        }
        self.plan = None;
        // Under caro there are other blocks than those that the chains know.
        if self.chains.has_given_up || self.is_caro() {
            return self.deepen(&DEPTHS, threats);
        }
        let mut plan = self.chains.all_plans(self.obstacles.get_or_insert(PointSet::EMPTY), &self.board);
        let mut solution = Solution::Unknown;
        loop {
            plan = self.chains.widened(plan, self.obstacles.get_or_insert(PointSet::EMPTY));
            if self.plan.replace(plan) == Some(plan) {
                return solution;
            }
            solution = self.deepen(&DEPTHS, threats);
            if solution == Solution::Unknown || (solution != Solution::None && self.goal == Goal::Any) {
                return solution;
            }
        }
    }

    /// The points on which the attacker makes a four, in the position that was last solved.
    pub fn four_points(&self) -> PointSet {
        let mut points = PointSet::EMPTY;
        self.threes.iter().flat_map(|three| three.gaps).for_each(|point| points.add(point));
        points
    }

    /// Whether a four may be met in more ways than one.
    pub fn is_caro(&self) -> bool {
        !self.rule.winning().wins_when_shut_in
    }

    /// Notes the points that have a say in whether Black may play `point`.
    #[cold]
    fn note_foul_grounds(&mut self, point: Point) {
        if let Some(obstacles) = &mut self.obstacles {
            self.board.visit_foul_grounds(point, &mut |point, board| obstacles.add_star(point, board));
        }
    }

    /// Notes a point on which the defender wins and, where an overline does not, those that would make it one.
    fn note_five(&mut self, point: Point) {
        let Some(obstacles) = &mut self.obstacles else { return };
        obstacles.add(point);
        let defender = self.attacker.other();
        if !self.rule.winning().overline_wins[defender as usize] {
            for (line, bit) in LineBoard::places(point) {
                let track = self.board.track(line, defender);
                let firsts = track.stretches()[2] & Track::stretches_over(bit);
                obstacles.add_bits(line, (firsts >> 1 | firsts << 5) & track.empty);
            }
        }
    }

    fn note_star(&mut self, point: Point) {
        if let Some(obstacles) = &mut self.obstacles {
            obstacles.add_star(point, &self.board);
        }
    }

    fn needs_exactly_five(&self) -> bool {
        !self.rule.winning().overline_wins[self.attacker as usize]
    }

    /// Notes the threes on a line whose first points are among `firsts`.
    #[inline(always)]
    fn push_threes(&mut self, line: usize, firsts: u64) {
        let track = self.board.track(line, self.attacker);
        let [_, three_or_more, four] = track.stretches();
        let mut firsts = firsts & three_or_more & !four;
        if self.needs_exactly_five() {
            firsts &= !(track.own << 1 | track.own >> 5);
        }
        for first in ones(firsts) {
            let gaps = track.empty & 0b11111 << first;
            let lower = LineBoard::point(line, gaps.trailing_zeros());
            let upper = LineBoard::point(line, (gaps & (gaps - 1)).trailing_zeros());
            self.threes.push(Three { gaps: [lower, upper], line: line as u16, first: first as u8 });
        }
    }
}
