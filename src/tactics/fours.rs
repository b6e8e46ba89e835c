//! The search for a win by fours.
//!
//! The [`Chains`] come first. Mostly they show that there is no win, or name the fours of the shortest one. Only
//! where their plan fails on the board are the fours that bear on it tried in every order. That search deepens in three steps, so that a short win
//! is found before a huge tree is entered, and once it has a win it looks only for shorter ones. A branch that ran
//! out of fours before it ran out of depth is never searched again.
//!
//! A four is made from a [`Three`]. The threes at hand are kept on a stack: a position has those of its parent
//! that are still open, and those that the last move made.

use std::ops::Range;

use super::{
    Solution,
    chains::{Chains, MOST_WORK, Plan},
    point_set::{PointSet, stretches_over},
    table::{NEVER, Table, key_of},
};
use crate::{
    board::{Colour, Point, Size, ones},
    rules::{LineBoard, Rule},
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

/// What a search within some depth has found.
#[derive(Clone, Copy)]
enum Found {
    /// A win of this length, whose moves are in `FourSearch::best_sequences`.
    Win(u32),
    /// No win within the depth. One beyond it is possible only if the depth cut some line short.
    Nothing { is_cut: bool },
}

const NO_WIN: Found = Found::Nothing { is_cut: false };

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

/// A position in the search, with the attacker to move.
#[derive(Clone)]
struct Node {
    /// Its part of the stack of threes.
    threes: Range<usize>,
    key: u64,
    /// The attacking moves played since the root.
    level: usize,
    /// The most attacking moves that a win from here may take.
    depth: u32,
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

    fn deepen(&mut self, depths: &[u32], threats: Threats) -> Solution {
        let key = self.table.start();
        for &depth in depths {
            let root = Node { threes: 0..self.threes.len(), key, level: 0, depth };
            match self.search(root, threats) {
                _ if self.work_left == 0 => break,
                Found::Win(length) => return Solution::Win { length, line: self.best_sequences[0].clone() },
                Found::Nothing { is_cut: false } => return Solution::None,
                Found::Nothing { is_cut: true } => {}
            }
        }
        Solution::Unknown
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
                let firsts = track.stretches()[2] & stretches_over(bit);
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

    /// The defender's threats on the lines through its stone on `point`.
    #[inline(always)]
    fn threats_through(&mut self, point: Point) -> Threats {
        let defender = self.attacker.other();
        let mut threats = Threats::default();
        for (line, _) in LineBoard::places(point) {
            for bit in ones(self.board.track(line, defender).wins(defender, self.rule)) {
                let threat = LineBoard::point(line, bit);
                threats.has_more |= *threats.first.get_or_insert(threat) != threat;
                self.note_five(threat);
            }
        }
        threats
    }

    /// Tries each four of the node.
    fn search(&mut self, mut node: Node, threats: Threats) -> Found {
        let is_caro = self.is_caro();
        let mut best = NO_WIN;
        // The newest first: a win nearly always builds on the last move.
        for index in node.threes.clone().rev() {
            let [lower, upper] = self.threes[index].gaps;
            for (point, block) in [(lower, upper), (upper, lower)] {
                let found = if self.plan.is_some_and(|plan| !self.chains.has_attack(plan, point)) {
                    continue;
                } else if is_caro {
                    self.try_caro_four(&node, point)
                } else if threats.survive(point) {
                    continue;
                } else {
                    let block = Some(block).filter(|&block| !self.has_other_five(&node, point, block));
                    self.try_four(&node, point, block)
                };
                match (found, &mut best) {
                    _ if self.work_left == 0 => return best,
                    (Found::Win(length), _) if length == 1 || self.goal == Goal::Any => return found,
                    (Found::Win(length), _) => {
                        best = found;
                        node.depth = length - 1;
                    }
                    (Found::Nothing { is_cut }, Found::Nothing { is_cut: any }) => *any |= is_cut,
                    (Found::Nothing { .. }, Found::Win(_)) => {}
                }
            }
        }
        best
    }

    /// Whether a stone on `point` threatens five on another point than `block`. It has no early exit, so that
    /// it compiles to vector instructions.
    #[inline(always)]
    fn has_other_five(&self, node: &Node, point: Point, block: Point) -> bool {
        self.threes[node.threes.clone()].iter().fold(false, |any, &Three { gaps: [a, b], .. }| {
            any | (a == point) & (b != block) | (b == point) & (a != block)
        })
    }

    /// What the table knows of the position after a four and its block, if that spares searching it.
    #[inline(always)]
    fn look_up(&self, node: &Node, point: Point, block: Point) -> Option<Found> {
        let searched = self.table.depth_without_win(self.key_after(node, point, block));
        (searched == NEVER || searched + 1 >= node.depth)
            .then_some(Found::Nothing { is_cut: searched != NEVER })
    }

    #[inline(always)]
    fn key_after(&self, node: &Node, point: Point, block: Point) -> u64 {
        node.key ^ key_of(point, self.attacker) ^ key_of(block, self.attacker.other())
    }

    /// Plays a four that only `block` stops, or that nothing stops.
    #[inline(always)]
    fn try_four(&mut self, node: &Node, point: Point, block: Option<Point>) -> Found {
        let attacker = self.attacker;
        let known = block.and_then(|block| self.look_up(node, point, block));
        // Whether the block is forbidden depends on the order of the stones, which the table does not know.
        if let Some(known) = known.filter(|_| !self.rule.restricts(attacker.other())) {
            return known;
        }
        self.spend(1);
        if self.board.is_forbidden(point, attacker, self.rule) {
            self.note_foul_grounds(point);
            return NO_WIN;
        }
        self.board.toggle(point, attacker);
        if let Some(block) = block
            && self.rule.restricts(attacker.other())
            && self.board.looks_like_double_three(block)
        {
            self.note_foul_grounds(block);
        }
        let legal_block = block.filter(|&block| !self.board.is_forbidden(block, attacker.other(), self.rule));
        let found = match (legal_block, known) {
            (None, _) => Found::Win(1),
            (Some(_), Some(known)) => known,
            (Some(block), None) => self.search_after_block(node, point, block),
        };
        self.board.toggle(point, attacker);
        if let Found::Win(_) = found {
            self.keep_sequence(node.level, point, legal_block);
        }
        found
    }

    /// Under caro a four can also be met by shutting it in, even one with two winning points, and a threat
    /// can be answered so too. Every reply that leaves no winning point must lose; the line has the longest.
    #[inline(never)]
    fn try_caro_four(&mut self, node: &Node, point: Point) -> Found {
        self.spend(1);
        self.board.toggle(point, self.attacker);
        self.note_star(point);
        let replies = self.forced_replies();
        let mut found = if replies.is_some() { Found::Win(1) } else { NO_WIN };
        let mut line = vec![point];
        for block in replies.unwrap_or_default() {
            self.note_star(block);
            let after = self
                .look_up(node, point, block)
                .unwrap_or_else(|| self.search_after_block(node, point, block));
            match (after, found) {
                (Found::Win(length), Found::Win(longest)) if length <= longest => {}
                (Found::Win(_), _) => {
                    found = after;
                    line = [&[point, block], &self.best_sequences[node.level + 1][..]].concat();
                }
                (Found::Nothing { .. }, _) => {
                    found = after;
                    break;
                }
            }
        }
        self.board.toggle(point, self.attacker);
        if let Found::Win(_) = found {
            self.best_sequences[node.level] = line;
        }
        found
    }

    /// The defender's legal moves that leave the attacker no winning point. `None` if no reply is forced:
    /// the attacker has no such point, or the defender can win first.
    pub fn forced_replies(&mut self) -> Option<Vec<Point>> {
        let Self { attacker, rule, .. } = *self;
        let defender = attacker.other();
        let threat = *self.board.winning_points(attacker, rule).first()?;
        if !self.board.winning_points(defender, rule).is_empty() {
            return None;
        }
        Some(self.moves_that_stop(threat, attacker))
    }

    /// The legal moves of the other side that leave `colour`, who wins on `threat`, no winning point.
    pub fn moves_that_stop(&mut self, threat: Point, colour: Colour) -> Vec<Point> {
        // A five is stopped on its own point or, under caro, at either of its ends.
        let mut moves = vec![threat];
        if self.is_caro()
            && let Some(five) = self.board.win_at(threat, colour, self.rule)
        {
            moves.extend([-1, five.length.into()].map(|steps| five.first.step(five.direction, steps)));
        }
        moves.retain(|&point| {
            if !self.board.is_legal(point, colour.other(), self.rule) {
                return false;
            }
            self.board.toggle(point, colour.other());
            let stops_all = self.board.winning_points(colour, self.rule).is_empty();
            self.board.toggle(point, colour.other());
            stops_all
        });
        moves
    }

    /// With the attacker's stone on `point`, plays the defender's on `block` and searches on.
    #[inline(always)]
    fn search_after_block(&mut self, node: &Node, point: Point, block: Point) -> Found {
        let defender = self.attacker.other();
        let key = self.key_after(node, point, block);
        let first_three = self.threes.len();
        self.board.toggle(block, defender);
        self.push_threes_after(node, point, block);
        let child = Node {
            threes: first_three..self.threes.len(),
            key,
            level: node.level + 1,
            depth: node.depth - 1,
        };
        let found = if child.threes.is_empty() {
            NO_WIN
        } else {
            let threats = self.threats_through(block);
            self.search(child, threats)
        };
        self.threes.truncate(first_three);
        self.board.toggle(block, defender);
        match found {
            Found::Win(length) => Found::Win(length + 1),
            Found::Nothing { is_cut } => {
                self.table.store(key, if is_cut { node.depth - 1 } else { NEVER });
                found
            }
        }
    }

    /// Pushes the node's threes that outlive a four and its block, and then those that the four has made.
    #[inline(always)]
    fn push_threes_after(&mut self, node: &Node, point: Point, block: Point) {
        let needs_exactly_five = self.needs_exactly_five();
        let places = LineBoard::places(point);
        // Whether a three stays is too random to branch on. So each is copied, and kept by moving the end.
        let start = self.threes.len();
        let mut end = start;
        self.threes.extend_from_within(node.threes.clone());
        for index in start..self.threes.len() {
            let three = self.threes[index];
            let [a, b] = three.gaps;
            let is_untouched = (a != point) & (a != block) & (b != point) & (b != block);
            let (line, bit) = places[usize::from(three.line) / LineBoard::SPAN % 4];
            let first = u32::from(three.first);
            let makes_overline =
                (usize::from(three.line) == line) & ((bit + 1 == first) | (bit == first + 5));
            self.threes[end] = three;
            end += usize::from(is_untouched & !(needs_exactly_five & makes_overline));
        }
        self.threes.truncate(end);
        for (line, bit) in places {
            self.push_threes(line, stretches_over(bit));
        }
    }

    /// Makes a four, its block and the best sequence after them the best sequence of `level`.
    fn keep_sequence(&mut self, level: usize, point: Point, block: Option<Point>) {
        let (shallower, deeper) = self.best_sequences.split_at_mut(level + 1);
        let line = &mut shallower[level];
        line.clear();
        line.push(point);
        if let Some(block) = block {
            line.push(block);
            line.extend(&deeper[0]);
        }
    }
}
