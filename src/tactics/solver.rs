//! The search for the shortest forced win.
//!
//! It deepens in three steps, so that a short win is found before a huge tree is entered, and once it has a win
//! it looks only for shorter ones. A branch that ran out of fours before it ran out of depth is never
//! searched again. The fours at hand are kept on a stack: a child has its parent's that are still open,
//! and those that the last move made.

use super::table::{NEVER, Table, key_of};
use crate::{
    board::{Colour, Point, Size, ones},
    rules::{LineBoard, Rule},
};

/// The answer for one position.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Vcf {
    /// `length` attacking moves win. `line` has both sides' moves, up to the last of those; for a length of
    /// 0 it is the point that makes five.
    Win {
        length: u32,
        line: Vec<Point>,
    },
    None,
    /// The budget ran out first.
    Unknown,
}

/// What a search within some depth has found.
#[derive(Clone, Copy)]
enum Found {
    /// A win of this length, whose line is in `Solver::lines_by_level`.
    Win(u32),
    /// No win within the depth; one beyond it is possible only if `is_cut`.
    Nothing { is_cut: bool },
}

/// Five points in a row, from bit `first` of `line`, with three of the attacker's stones and two gaps.
#[derive(Clone, Copy)]
#[repr(align(8))]
struct Three {
    gaps: [Point; 2],
    line: u16,
    first: u8,
}

/// The winning points that a move has made; two are as many as matter, except under caro.
#[derive(Clone, Copy, Default)]
struct Wins {
    first: Option<Point>,
    has_more: bool,
}

pub(crate) struct Solver {
    pub board: LineBoard,
    rule: Rule,
    attacker: Colour,
    budget: u64,
    nodes_left: u64,
    table: Table,
    threes: Vec<Three>,
    /// For each level of the search, the best line from there.
    lines_by_level: Vec<Vec<Point>>,
}

impl Solver {
    /// The moves that a search may try unless the user says otherwise.
    pub const BUDGET: u64 = 2_000_000;
    /// The longest win that is looked for.
    const DEEPEST: u32 = 200;

    pub fn new(budget: u64) -> Self {
        let (board, lines_by_level) =
            (LineBoard::new(Size::STANDARD), vec![Vec::new(); Self::DEEPEST as usize + 2]);
        Self {
            board,
            rule: Rule::Freestyle,
            attacker: Colour::Black,
            budget,
            nodes_left: 0,
            table: Table::new(),
            threes: Vec::new(),
            lines_by_level,
        }
    }

    /// Solves `self.board`, on which nobody has won yet.
    pub fn solve(&mut self, attacker: Colour, rule: Rule) -> Vcf {
        (self.rule, self.attacker, self.nodes_left) = (rule, attacker, self.budget);
        if let Some(&point) = self.board.winning_points(attacker, rule).first() {
            return Vcf::Win { length: 0, line: vec![point] };
        }
        self.threes.clear();
        self.board.holding(attacker, 3).for_each(|line| self.push_threes(line, u64::MAX));
        if self.threes.is_empty() {
            return Vcf::None;
        }
        let (threats, key) = (self.board.winning_points(attacker.other(), rule), self.table.start());
        let threats = Wins { first: threats.first().copied(), has_more: threats.len() > 1 };
        for depth in [5, 10, Self::DEEPEST] {
            match self.search(0, key, threats, 0, depth) {
                _ if self.nodes_left == 0 => break,
                Found::Win(length) => return Vcf::Win { length, line: self.lines_by_level[0].clone() },
                Found::Nothing { is_cut: false } => return Vcf::None,
                Found::Nothing { is_cut: true } => {}
            }
        }
        Vcf::Unknown
    }

    /// Notes the threes on a line whose first points are among `firsts`.
    #[inline(always)]
    fn push_threes(&mut self, line: usize, firsts: u64) {
        let track = self.board.track(line, self.attacker);
        let [_, three, four] = track.stretches();
        let mut firsts = firsts & three & !four;
        if !self.rule.winning().overline[self.attacker as usize] {
            firsts &= !(track.own << 1 | track.own >> 5);
        }
        for first in ones(firsts) {
            let gaps = track.empty & 0b11111 << first;
            let gaps = [
                LineBoard::point(line, gaps.trailing_zeros()),
                LineBoard::point(line, (gaps & (gaps - 1)).trailing_zeros()),
            ];
            self.threes.push(Three { gaps, line: line as u16, first: first as u8 });
        }
    }

    /// The winning points of `colour` on the lines through its stone on `point`.
    #[inline(always)]
    fn wins_through(&self, point: Point, colour: Colour) -> Wins {
        let mut wins = Wins::default();
        for (line, _) in LineBoard::places(point) {
            for point in ones(self.board.track(line, colour).wins(colour, self.rule))
                .map(|bit| LineBoard::point(line, bit))
            {
                wins.has_more |= *wins.first.get_or_insert(point) != point;
            }
        }
        wins
    }

    /// Tries each four of `self.threes[from..]`, for a win within `depth`. `threats` are the defender's.
    fn search(&mut self, from: usize, key: u64, threats: Wins, level: usize, mut depth: u32) -> Found {
        let (end, is_caro) = (self.threes.len(), !self.rule.winning().shut_in);
        let mut best = Found::Nothing { is_cut: false };
        // The newest first: a win nearly always builds on the last move.
        for (index, side) in (from..end).rev().flat_map(|index| [(index, 0), (index, 1)]) {
            let gaps = self.threes[index].gaps;
            let (point, block) = (gaps[side], gaps[1 - side]);
            if !is_caro && threats.first.is_some_and(|threat| threats.has_more || threat != point) {
                continue;
            }
            let found = if is_caro {
                self.try_caro_four(point, from..end, key, level, depth)
            } else {
                let is_double =
                    self.threes[from..end].iter().fold(false, |any, &Three { gaps: [a, b], .. }| {
                        any | (a == point) & (b != block) | (b == point) & (a != block)
                    });
                self.try_four(point, (!is_double).then_some(block), from..end, key, level, depth)
            };
            match (found, &mut best) {
                _ if self.nodes_left == 0 => break,
                (Found::Win(1), _) => return found,
                (Found::Win(length), _) => (best, depth) = (found, length - 1),
                (Found::Nothing { is_cut }, Found::Nothing { is_cut: any }) => *any |= is_cut,
                (Found::Nothing { .. }, Found::Win(_)) => {}
            }
        }
        best
    }

    /// Plays a four that only `block` stops, or that nothing stops.
    #[inline(always)]
    fn try_four(
        &mut self,
        point: Point,
        block: Option<Point>,
        threes: std::ops::Range<usize>,
        key: u64,
        level: usize,
        depth: u32,
    ) -> Found {
        let (attacker, defender) = (self.attacker, self.attacker.other());
        let key = key ^ key_of(point, attacker);
        // Only a foul can make a single four win at once, and that depends on more than the stones.
        let known = block.map_or(0, |block| self.table.depth_without_win(key ^ key_of(block, defender)));
        let is_settled = block.is_some() && (known == NEVER || known + 1 >= depth);
        let nothing = Found::Nothing { is_cut: is_settled && known != NEVER };
        if is_settled && !self.rule.restricts(defender) {
            return nothing;
        }
        self.nodes_left = self.nodes_left.saturating_sub(1);
        if self.rule.restricts(attacker) && self.board.foul_at(point).is_some() {
            return Found::Nothing { is_cut: false };
        }
        self.board.toggle(point, attacker);
        let found = match block
            .filter(|&block| !self.rule.restricts(defender) || self.board.foul_at(block).is_none())
        {
            None => Found::Win(1),
            Some(_) if is_settled => nothing,
            Some(block) => self.after_block(point, block, threes, key, level, depth),
        };
        self.board.toggle(point, attacker);
        if let Found::Win(length) = found {
            self.keep_line(level, point, block.filter(|_| length > 1));
        }
        found
    }

    /// Under caro a four can also be met by shutting it in, even one with two winning points, and a threat
    /// can be answered so too. Every reply that leaves no winning point must lose; the line has the longest.
    #[inline(never)]
    fn try_caro_four(
        &mut self,
        point: Point,
        threes: std::ops::Range<usize>,
        key: u64,
        level: usize,
        depth: u32,
    ) -> Found {
        self.nodes_left = self.nodes_left.saturating_sub(1);
        self.board.toggle(point, self.attacker);
        let (mut found, mut line) = (Found::Nothing { is_cut: false }, vec![point]);
        if let Some(replies) = self.replies(self.attacker, self.rule) {
            found = Found::Win(1);
            for block in replies {
                let key = key ^ key_of(point, self.attacker);
                let known = self.table.depth_without_win(key ^ key_of(block, self.attacker.other()));
                let is_settled = known == NEVER || known + 1 >= depth;
                let after = if is_settled {
                    Found::Nothing { is_cut: known != NEVER }
                } else {
                    self.after_block(point, block, threes.clone(), key, level, depth)
                };
                match (after, found) {
                    (Found::Win(length), Found::Win(longest)) if length <= longest => {}
                    (Found::Win(_), _) => {
                        (found, line) =
                            (after, [&[point, block], &self.lines_by_level[level + 1][..]].concat())
                    }
                    (Found::Nothing { .. }, _) => {
                        found = after;
                        break;
                    }
                }
            }
        }
        self.board.toggle(point, self.attacker);
        if let Found::Win(_) = found {
            self.lines_by_level[level] = line;
        }
        found
    }

    /// The defender's legal moves that leave `attacker` no winning point. `None` if no reply is forced:
    /// the attacker has no such point, or the defender can win first.
    pub(super) fn replies(&mut self, attacker: Colour, rule: Rule) -> Option<Vec<Point>> {
        let defender = attacker.other();
        let threat = *self.board.winning_points(attacker, rule).first()?;
        if !self.board.winning_points(defender, rule).is_empty() {
            return None;
        }
        let five = self.board.win_at(threat, attacker, rule)?;
        let mut replies = vec![
            threat,
            five.first.step(five.direction, -1),
            five.first.step(five.direction, five.length.into()),
        ];
        replies.retain(|&reply| {
            self.board.is_free(reply)
                && !(rule.restricts(defender) && self.board.foul_at(reply).is_some())
                && {
                    self.board.toggle(reply, defender);
                    let stops_all = self.board.winning_points(attacker, rule).is_empty();
                    self.board.toggle(reply, defender);
                    stops_all
                }
        });
        Some(replies)
    }

    /// With the attacker's stone on `point`, plays the defender's on `block` and searches on.
    #[inline(always)]
    fn after_block(
        &mut self,
        point: Point,
        block: Point,
        threes: std::ops::Range<usize>,
        key: u64,
        level: usize,
        depth: u32,
    ) -> Found {
        let (defender, from) = (self.attacker.other(), self.threes.len());
        let key = key ^ key_of(block, defender);
        self.board.toggle(block, defender);
        let (needs_exactly_five, places) =
            (!self.rule.winning().overline[self.attacker as usize], LineBoard::places(point));
        // Whether a three stays is as good as random, so each is copied, and kept by moving the end.
        self.threes.extend_from_within(threes);
        let mut kept = from;
        for index in from..self.threes.len() {
            let three @ Three { gaps: [a, b], line, first } = self.threes[index];
            let (own_line, bit) = places[usize::from(line) / LineBoard::SPAN % 4];
            let makes_overline = (usize::from(line) == own_line)
                & ((bit + 1 == u32::from(first)) | (bit == u32::from(first) + 5));
            self.threes[kept] = three;
            kept += usize::from(
                (a != point)
                    & (a != block)
                    & (b != point)
                    & (b != block)
                    & !(needs_exactly_five & makes_overline),
            );
        }
        self.threes.truncate(kept);
        for (line, bit) in places {
            self.push_threes(line, u64::MAX << 59 >> (63 - bit));
        }
        let mut found = Found::Nothing { is_cut: false };
        if self.threes.len() > from {
            found = self.search(from, key, self.wins_through(block, defender), level + 1, depth - 1);
        }
        self.threes.truncate(from);
        self.board.toggle(block, defender);
        match found {
            Found::Win(length) => return Found::Win(length + 1),
            Found::Nothing { is_cut } => self.table.store(key, if is_cut { depth - 1 } else { NEVER }),
        }
        found
    }

    fn keep_line(&mut self, level: usize, point: Point, block: Option<Point>) {
        let (line, deeper) = self.lines_by_level[level..].split_at_mut(1);
        line[0].clear();
        line[0].push(point);
        line[0].extend(block.iter().flat_map(|block| [block].into_iter().chain(&deeper[0])));
    }
}
