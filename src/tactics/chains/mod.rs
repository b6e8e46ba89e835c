//! Which fours depend on which, after Allis's dependency-based search.
//!
//! A search over positions meets every combination of fours that have nothing to do with one another. This one
//! lists each four once, as a [`Link`] with just the fours that it needs, and joins links only where their stones
//! share a stretch of five points.
//!
//! It is kind to the attacker: it overlooks the defender's own fours, most of Black's fouls, and the second way to
//! meet a four under caro. Every real win is therefore among its [`Plan`]s. So no plan is a proof of no win, and the
//! shortest plan is a lower bound, but a plan has to be tried on the board before it is believed.

mod fouls;

use super::point_set::PointSet;
use crate::{
    board::{Colour, Direction, Point, ones},
    rules::{LineBoard, Rule, Track},
};

/// Past this many links, the chains give up.
const MOST_LINKS: usize = 600;
/// Likewise past this much work on one question, unless they are given less.
pub(super) const MOST_WORK: u64 = 3000;
/// Points get numbers as they are met, so that a set of them is one integer.
type Numbers = u128;
const NO_NUMBER: u8 = u8::MAX;
const NO_LINK: u16 = u16::MAX;

/// The stones that some fours and their blocks add to the board.
#[derive(Clone, Copy, Default)]
struct Stones {
    attacks: Numbers,
    blocks: Numbers,
}

impl Stones {
    /// Both together, unless they want one point in two colours.
    #[inline(always)]
    fn and(self, other: Self) -> Option<Self> {
        let both = Self { attacks: self.attacks | other.attacks, blocks: self.blocks | other.blocks };
        (both.attacks & both.blocks == 0).then_some(both)
    }

    #[inline(always)]
    fn all(self) -> Numbers {
        self.attacks | self.blocks
    }

    #[inline(always)]
    fn are_among(self, other: Self) -> bool {
        (self.attacks & !other.attacks) | (self.blocks & !other.blocks) == 0
    }
}

/// Five points in a row, from bit `first` of `line`.
#[derive(Clone, Copy)]
struct Stretch {
    line: u16,
    first: u8,
}

impl Stretch {
    fn bits(self) -> u64 {
        0b11111 << self.first
    }
}

/// A four, with all the fours that must come before it.
#[derive(Clone, Copy)]
struct Link {
    /// Its own two included.
    stones: Stones,
    point: Point,
    block: Point,
    stretch: Stretch,
    /// The number of its attacks.
    length: u8,
    /// Whether it has been joined with the links before it.
    is_followed: bool,
    /// The link before it on the same point.
    earlier: u16,
}

/// Attacks that may win, in some order.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Plan {
    attacks: Numbers,
    pub length: u32,
}

pub(super) struct Chains {
    attacker: Colour,
    rule: Rule,
    links: Vec<Link>,
    /// By rank and column.
    numbers: [[u8; 64]; 64],
    /// By number.
    points: Vec<Point>,
    /// By number, the last link on that point.
    last_links: [u16; Numbers::BITS as usize],
    /// For each line, the points of the links that have been followed.
    gains: [u64; 4 * LineBoard::SPAN],
    /// For each line, the points that have a number.
    numbered: [u64; 4 * LineBoard::SPAN],
    /// An extra stone that is being tried, as a set.
    extra: Numbers,
    /// The shortest plan, with the attacks of any that are as short. While there is an extra stone, only plans with
    /// it count.
    plan: Option<Plan>,
    /// The attacks of all plans.
    planned: Numbers,
    /// By number, every attack that a four on that point may need.
    needs: [Numbers; Numbers::BITS as usize],
    /// Whether there were too many links or points, so that nothing can be concluded.
    pub has_given_up: bool,
    /// The links that were made since this was last taken.
    pub work: u64,
    /// What `work` was when the current question was asked.
    work_before: u64,
    /// The work that one question may take.
    pub most_work: u64,
}

impl Chains {
    pub fn new() -> Self {
        Self {
            attacker: Colour::Black,
            rule: Rule::Freestyle,
            links: Vec::new(),
            numbers: [[NO_NUMBER; 64]; 64],
            points: Vec::new(),
            last_links: [NO_LINK; Numbers::BITS as usize],
            gains: [0; 4 * LineBoard::SPAN],
            numbered: [0; 4 * LineBoard::SPAN],
            extra: 0,
            plan: None,
            planned: 0,
            needs: [0; Numbers::BITS as usize],
            has_given_up: false,
            work: 0,
            work_before: 0,
            most_work: MOST_WORK,
        }
    }

    pub fn clear(&mut self, attacker: Colour, rule: Rule) {
        self.truncate(0, 0);
        self.attacker = attacker;
        self.rule = rule;
        self.plan = None;
        self.planned = 0;
        self.has_given_up = false;
    }

    /// Adds the two fours of a stretch that has three stones on the board.
    pub fn add_three(&mut self, line: u16, first: u8, gaps: [Point; 2]) {
        self.add_pair(Stretch { line, first }, gaps, Stones::default());
    }

    /// The shortest plan. It leaves the links that could only give longer ones unfollowed.
    pub fn shortest_plan(&mut self, board: &LineBoard) -> Option<Plan> {
        let mut length = 1;
        // A link gives only longer links, so those that are one short of a plan can give none that is shorter.
        while self.plan.is_none_or(|plan| u32::from(length) + 1 < plan.length)
            && self.follow_all(length, board)
        {
            length += 1;
        }
        self.look_for_fouls(0, board);
        self.plan
    }

    /// Follows what [`Self::shortest_plan`] left.
    pub fn complete(&mut self, board: &LineBoard) {
        let mut length = 1;
        while self.follow_all(length, board) {
            length += 1;
        }
    }

    /// Follows the links of one length, and says whether there are longer ones.
    fn follow_all(&mut self, length: u8, board: &LineBoard) -> bool {
        let mut has_longer = false;
        let mut index = 0;
        while index < self.links.len() && !self.has_given_up {
            let link = &self.links[index];
            has_longer |= link.length > length;
            if link.length == length && !link.is_followed {
                self.follow(index, board);
            }
            index += 1;
        }
        has_longer && !self.has_given_up
    }

    /// The attacks of every plan, once the chains are complete. The points around a block that may be forbidden are
    /// added to `obstacles`, as it may take other blocks there to make it so.
    pub fn all_plans(&self, obstacles: &mut PointSet, board: &LineBoard) -> Plan {
        let mut attacks = self.planned;
        if self.rule.restricts(self.attacker.other()) {
            for link in self.links.iter().filter(|link| self.may_be_forbidden(link, board)) {
                attacks |= link.stones.attacks;
                obstacles.add_star(link.block, board);
            }
        }
        Plan { attacks, length: 0 }
    }

    /// `plan` with the fours that put a stone of either colour on one of the `obstacles`, and with all that its fours
    /// may need.
    pub fn widened(&self, plan: Plan, obstacles: &PointSet) -> Plan {
        let helps = |link: &&Link| obstacles.contains(link.point) || obstacles.contains(link.block);
        let mut attacks =
            self.links.iter().filter(helps).fold(plan.attacks, |all, link| all | link.stones.attacks);
        let mut done = 0;
        while let Some(needs) = self.needs.get((attacks & !done).trailing_zeros() as usize) {
            done |= 1 << (attacks & !done).trailing_zeros();
            attacks |= needs;
        }
        Plan { attacks, ..plan }
    }

    pub fn has_attack(&self, plan: Plan, point: Point) -> bool {
        plan.attacks.checked_shr(self.number_of(point).into()).is_some_and(|rest| rest & 1 != 0)
    }

    /// The points on which an extra stone could be part of a four, once the chains are complete.
    pub fn near_fours(&self, board: &LineBoard) -> PointSet {
        let mut points = PointSet::EMPTY;
        for line in Direction::ALL.iter().flat_map(|&direction| board.range(direction)) {
            let track = board.track(line, self.attacker);
            let hoped = track.with(self.gains[line]);
            if hoped.own & hoped.own.wrapping_sub(1) != 0 {
                let [two, three, _] = hoped.stretches();
                points.add_bits(line, hoped.gaps(two) | track.gaps(three));
            }
        }
        points
    }

    /// The length of some plan that needs an extra stone on `point`. The chains must be complete, and stay as they are.
    /// If they give up, there may be one.
    pub fn plan_with(&mut self, point: Point, board: &LineBoard) -> Option<u32> {
        const GUESS: u32 = 10;
        let links = self.links.len();

        let points = self.points.len();
        self.plan = None;
        self.work_before = self.work;
        self.extra = self.number(point);
        let stones = Stones { attacks: self.extra, blocks: 0 };
        self.join(point, None, stones, board);
        let mut next = links;
        while next < self.links.len() && self.plan.is_none() && !self.has_given_up {
            self.follow(next, board);
            next += 1;
        }
        if self.plan.is_none() && self.links.len() > links {
            self.look_for_fouls(links, board);
        }
        self.truncate(links, points);
        self.extra = 0;
        self.work_before = 0;
        let has_given_up = std::mem::take(&mut self.has_given_up);
        self.plan.map(|plan| plan.length - 1).or(has_given_up.then_some(GUESS))
    }

    fn truncate(&mut self, links: usize, points: usize) {
        while self.links.len() > links
            && let Some(link) = self.links.pop()
        {
            let number = usize::from(self.number_of(link.point));
            self.last_links[number] = link.earlier;
            if link.is_followed && !self.links_on(link.point).any(|other| other.is_followed) {
                LineBoard::places(link.point)
                    .into_iter()
                    .for_each(|(line, bit)| self.gains[line] &= !(1 << bit));
            }
        }
        for point in self.points.drain(points..) {
            self.numbers[usize::from(point.rank & 63)][usize::from(point.col & 63)] = NO_NUMBER;
            LineBoard::places(point).into_iter().for_each(|(line, bit)| self.numbered[line] &= !(1 << bit));
        }
    }

    #[inline(always)]
    fn number_of(&self, point: Point) -> u8 {
        self.numbers[usize::from(point.rank & 63)][usize::from(point.col & 63)]
    }

    /// The set of just `point`, which gets a number if it has none. It is empty if the numbers have run out.
    #[inline(always)]
    fn number(&mut self, point: Point) -> Numbers {
        let number = &mut self.numbers[usize::from(point.rank & 63)][usize::from(point.col & 63)];
        if *number == NO_NUMBER {
            if self.points.len() == Numbers::BITS as usize {
                self.has_given_up = true;
                return 0;
            }
            *number = self.points.len() as u8;
            self.needs[self.points.len()] = 0;
            self.points.push(point);
            LineBoard::places(point).into_iter().for_each(|(line, bit)| self.numbered[line] |= 1 << bit);
        }
        1 << *number
    }

    #[inline(always)]
    fn last_link_on(&self, point: Point) -> u16 {
        self.last_links.get(usize::from(self.number_of(point))).copied().unwrap_or(NO_LINK)
    }

    #[inline(always)]
    fn links_on(&self, point: Point) -> impl Iterator<Item = &Link> {
        let link = |index: u16| self.links.get(usize::from(index));
        std::iter::successors(link(self.last_link_on(point)), move |later| link(later.earlier))
    }

    fn follow(&mut self, index: usize, board: &LineBoard) {
        let link = self.links[index];
        self.join(link.point, Some(link.block), link.stones, board);
        self.links[index].is_followed = true;
        for (line, bit) in LineBoard::places(link.point) {
            self.gains[line] |= 1 << bit;
        }
    }

    /// Makes the links in whose stretch the stone on `point` is the newest. `stones` are all that it takes.
    fn join(&mut self, point: Point, block: Option<Point>, stones: Stones, board: &LineBoard) {
        self.work += 1;
        let needs_exactly_five = !self.rule.winning().overline_wins[self.attacker as usize];
        let places_of_block = LineBoard::places(block.unwrap_or(point));
        let places_of_extra = self.places_of_extra(point);
        for (direction, (line, bit)) in LineBoard::places(point).into_iter().enumerate() {
            let bit_here = |(other_line, bit): (usize, u32)| u64::from(other_line == line) << bit;
            let mut track =
                board.track(line, self.attacker).with(1 << bit | bit_here(places_of_extra[direction]));
            track.empty &= !bit_here(places_of_block[direction]);
            let gains = self.gains[line] & track.empty;
            let [_, hoped_three, _] = track.with(gains).stretches();
            let mut firsts = hoped_three & Track::stretches_over(bit);
            if needs_exactly_five {
                firsts &= !(track.own << 1 | track.own >> 5);
            }
            for first in ones(firsts) {
                let stretch = Stretch { line: line as u16, first: first as u8 };
                self.fill(stretch, track.empty & stretch.bits(), gains & stretch.bits(), stones);
            }
        }
    }

    /// Those of `otherwise` if there is no extra stone.
    #[inline(always)]
    fn places_of_extra(&self, otherwise: Point) -> [(usize, u32); 4] {
        LineBoard::places(self.points.get(self.extra.trailing_zeros() as usize).copied().unwrap_or(otherwise))
    }

    /// Fills all but two of the `gaps` of a stretch with some of its `gains`, in every way that agrees with `stones`.
    fn fill(&mut self, stretch: Stretch, gaps: u64, gains: u64, stones: Stones) {
        let line = usize::from(stretch.line);
        let without_lowest = gaps & gaps.wrapping_sub(1);
        if without_lowest & without_lowest.wrapping_sub(1) == 0 {
            if without_lowest != 0 {
                let gaps = [gaps, without_lowest].map(|bits| LineBoard::point(line, bits.trailing_zeros()));
                self.add_pair(stretch, gaps, stones);
            }
            return;
        }
        for bit in ones(gains) {
            let point = LineBoard::point(line, bit);
            let number = 1 << self.number_of(point);
            // A link from before the extra stone cannot be played on that stone's point, nor any on a block.
            if (self.extra | stones.blocks) & number != 0 {
                continue;
            }
            let mut index = self.last_link_on(point);
            while let Some(link) = self.links.get(usize::from(index)) {
                index = link.earlier;
                if let Some(both) = stones.and(link.stones).filter(|_| link.is_followed && !self.has_given_up)
                {
                    self.work += 1;
                    self.fill(stretch, gaps & !(1 << bit), gains & !1 << bit, both);
                }
            }
        }
    }

    #[inline(always)]
    fn add_pair(&mut self, stretch: Stretch, [a, b]: [Point; 2], before: Stones) {
        let number_of_a = self.number(a);
        let number_of_b = self.number(b);
        self.has_given_up |= self.links.len() >= MOST_LINKS || self.work > self.work_before + self.most_work;
        if before.all() & (number_of_a | number_of_b) != 0 || self.has_given_up {
            return;
        }
        for (point, block, attack, blocks) in
            [(a, b, number_of_a, number_of_b), (b, a, number_of_b, number_of_a)]
        {
            let stones = Stones { attacks: before.attacks | attack, blocks: before.blocks | blocks };
            let length = stones.attacks.count_ones() as u8;
            let earlier = self.last_link_on(point);
            self.add(Link { stones, point, block, stretch, length, is_followed: false, earlier });
        }
    }

    /// Two fours on one point that want different blocks are a plan.
    #[inline(always)]
    fn add(&mut self, link: Link) {
        if self.extra == 0 {
            self.needs[usize::from(self.number_of(link.point))] |= link.stones.attacks;
        }
        let mut index = link.earlier;
        while let Some(other) = self.links.get(usize::from(index)) {
            index = other.earlier;
            if other.block == link.block {
                if other.stones.are_among(link.stones) {
                    return;
                }
            } else if let Some(both) = link.stones.and(other.stones)
                && self.may_play_both(&link, other)
            {
                self.add_plan(both.attacks);
            }
        }
        self.last_links[usize::from(self.number_of(link.point))] = self.links.len() as u16;
        self.links.push(link);
    }

    /// Under renju, Black may make two fours at once only as the two ends of a straight four.
    fn may_play_both(&self, a: &Link, b: &Link) -> bool {
        let steps = a.block.col.abs_diff(b.block.col).max(a.block.rank.abs_diff(b.block.rank));
        let is_straight =
            a.stretch.line == b.stretch.line && a.stretch.first.abs_diff(b.stretch.first) == 1 && steps == 5;
        is_straight || !self.rule.restricts(self.attacker)
    }

    fn add_plan(&mut self, attacks: Numbers) {
        let length = attacks.count_ones();
        self.planned |= attacks;
        match &mut self.plan {
            _ if attacks & self.extra != self.extra => {}
            Some(plan) if plan.length < length => {}
            Some(plan) if plan.length == length => plan.attacks |= attacks,
            _ => self.plan = Some(Plan { attacks, length }),
        }
    }
}
