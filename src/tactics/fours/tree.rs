//! Playing the fours out on the board, in every order.
//!
//! The search deepens in steps, so that a short win is found before a huge tree is entered, and once it has a win it
//! looks only for shorter ones. A branch that ran out of fours before it ran out of depth is never searched again.

use std::ops::Range;

use super::{FourSearch, Goal, Threats, Three};
use crate::{
    board::{Point, ones},
    rules::{LineBoard, Track},
    tactics::{
        Solution,
        table::{NEVER, key_of},
    },
};

/// What a search within some depth has found.
#[derive(Clone, Copy)]
enum Found {
    /// A win of this length, whose moves are in `FourSearch::best_sequences`.
    Win(u32),
    /// No win within the depth. One beyond it is possible only if the depth cut some line short.
    Nothing { is_cut: bool },
}

const NO_WIN: Found = Found::Nothing { is_cut: false };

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

impl FourSearch {
    pub(super) fn deepen(&mut self, depths: &[u32], threats: Threats) -> Solution {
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
            self.push_threes(line, Track::stretches_over(bit));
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
