//! Black's forbidden points.
//!
//! All that a stone makes along a line shows within five points on either side, so a table over those ten
//! points answers for the line. Only a double three needs more: whether each three can really become a
//! straight four, which is the same question one stone later.

use std::sync::LazyLock;

use super::{
    line_board::{LineBoard, with_line_board},
    rule::Rule,
    verdict::{By, Outcome, Verdict},
};
use crate::board::{Board, Colour, Point, ones};

/// The points that are forbidden to Black, in reading order, each with its foul.
///
/// ```
/// use fivescan::{Board, By, Colour, Size, forbidden_points};
///
/// let mut board = Board::new(Size::STANDARD);
/// for name in ["h8", "h9", "i10", "j10"] {
///     board.place(name.parse()?, Colour::Black)?;
/// }
/// assert_eq!(forbidden_points(&board), [("h10".parse()?, By::DoubleThree)]);
/// # Ok::<(), fivescan::Error>(())
/// ```
pub fn forbidden_points(board: &Board) -> Vec<(Point, By)> {
    with_line_board(|lines| {
        lines.load(board.stones());
        lines.forbidden_points()
    })
}

/// What a black stone makes along one line, as a number of which four can be added without a carry.
///
/// From the lowest bit: twelve bits for the points of the window that turn a three into a straight four, and
/// then four bits each to count threes, fours, overlines and fives. In a sum, only the counts mean anything.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Effect(u32);

impl std::ops::Add for Effect {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Effect {
    const THREE: u32 = 1 << 12;
    const FOUR: u32 = 1 << 16;
    const OVERLINE: u32 = 1 << 20;
    const FIVE: u32 = 1 << 24;

    const NOTHING: Self = Self(0);

    fn of(window: Window) -> Self {
        let five_points = window.five_points();
        Self(match window.run() {
            5 => Self::FIVE,
            6.. => Self::OVERLINE,
            _ if is_straight_four(five_points) => Self::FOUR,
            _ if five_points != 0 => Self::FOUR * five_points.count_ones(),
            _ => match window.straight_four_points() {
                0 => 0,
                points => Self::THREE | points,
            },
        })
    }

    #[inline(always)]
    fn sum([a, b, c, d]: [Self; 4]) -> Self {
        a + b + c + d
    }

    /// Whether a sum is at most one three and one four. Those are common and come at random, so telling
    /// them from nothing must not cost a branch.
    #[inline(always)]
    fn is_quiet(self) -> bool {
        self.0 & !(Self::FOUR | Self::THREE | (Self::THREE - 1)) == 0
    }

    #[inline(always)]
    fn has_five(self) -> bool {
        self.0 >= Self::FIVE
    }

    /// How many there are of `unit`, such as [`Self::FOUR`].
    #[inline(always)]
    fn count(self, unit: u32) -> u32 {
        self.0 / unit % 16
    }

    /// The bits of the window at which one line's three becomes a straight four.
    fn straight_four_points(self) -> impl Iterator<Item = u32> {
        ones((self.0 % Self::THREE).into())
    }
}

/// Eleven points of a line, with the new black stone in the middle.
#[derive(Clone, Copy)]
struct Window {
    black: u32,
    empty: u32,
}

impl Window {
    const POINTS: u32 = 11;
    const ALL: u32 = (1 << Self::POINTS) - 1;
    /// The bit of the new stone.
    const MIDDLE: u32 = 5;

    /// The black stones in a row from the middle one up, with that one.
    fn stones_from_middle(self) -> u32 {
        (self.black >> Self::MIDDLE).trailing_ones()
    }

    fn stones_below_middle(self) -> u32 {
        (self.black << (u32::BITS - Self::MIDDLE)).leading_ones()
    }

    /// The length of the run through the middle.
    fn run(self) -> u32 {
        self.stones_from_middle() + self.stones_below_middle()
    }

    /// The window with a black stone on the one bit of `point`, if that is empty.
    fn after(self, point: u32) -> Option<Self> {
        (self.empty & point != 0).then_some(Self { black: self.black | point, empty: self.empty & !point })
    }

    /// The points at which one more stone makes the run exactly five.
    fn five_points(self) -> u32 {
        // Only the first point past either end of the run can add to it.
        let above = 1 << (Self::MIDDLE + self.stones_from_middle());
        let below = 1 << (Self::MIDDLE - 1) >> self.stones_below_middle();
        let makes_five = |&point: &u32| self.after(point).is_some_and(|next| next.run() == 5);
        [above, below].into_iter().filter(makes_five).sum()
    }

    /// The points at which one more stone makes a straight four. They lie within three of the middle.
    fn straight_four_points(self) -> u32 {
        let straightens =
            |&point: &u32| self.after(point).is_some_and(|next| is_straight_four(next.five_points()));
        (Self::MIDDLE - 3..=Self::MIDDLE + 3).map(|bit| 1 << bit).filter(straightens).sum()
    }
}

/// Two points that make five, with four stones between them, belong to one and the same four.
fn is_straight_four(five_points: u32) -> bool {
    five_points & five_points >> 5 != 0
}

/// The [`Effect`] of every window. A window's number has its ten outer points as digits in base 3: 2 for a
/// black stone, 1 for an empty point, and 0 for a white stone or the edge.
struct Table {
    /// For each set of points, the number in which their digits are 1.
    base3: [u16; 1 << Window::POINTS],
    /// For each window, an index into `effects`. Few windows differ in their effect, so a byte is enough, and
    /// keeps the table in the cache.
    indices: Box<[u8; 1 << 16]>,
    effects: [Effect; 256],
}

static TABLE: LazyLock<Table> = LazyLock::new(Table::new);

impl Table {
    fn new() -> Self {
        let mut table = Self {
            base3: std::array::from_fn(in_base3),
            indices: Box::new([0; 1 << 16]),
            effects: [Effect::NOTHING; 256],
        };
        let mut effects = vec![Effect::NOTHING];
        // Fewer than three stones make nothing.
        let is_of_interest = |black: &u32| black >> Window::MIDDLE & 1 != 0 && black.count_ones() >= 3;
        for black in (0..=Window::ALL).filter(is_of_interest) {
            for empty in subsets(Window::ALL & !black) {
                let effect = Effect::of(Window { black, empty });
                let index = effects.iter().position(|&known| known == effect).unwrap_or(effects.len());
                if index == effects.len() {
                    effects.push(effect);
                }
                let number = table.number(black.into(), empty.into());
                table.indices[number] = index as u8;
            }
        }
        table.effects[..effects.len()].copy_from_slice(&effects);
        table
    }

    /// The number of the window in the lowest eleven bits.
    #[inline(always)]
    fn number(&self, black: u64, empty: u64) -> usize {
        let digits = |bits: u64| self.base3[(bits & u64::from(Window::ALL)) as usize];
        digits(black).wrapping_mul(2).wrapping_add(digits(empty)).into()
    }

    /// What a stone makes in the middle of the lowest eleven bits.
    #[inline(always)]
    fn effect(&self, black: u64, empty: u64) -> Effect {
        self.effects[usize::from(self.indices[self.number(black, empty)])]
    }
}

/// The outer bits of a window, read as digits in base 3.
fn in_base3(bits: usize) -> u16 {
    let outer_points = (0..Window::POINTS).rev().filter(|&bit| bit != Window::MIDDLE);
    outer_points.fold(0, |number, bit| number * 3 + (bits >> bit & 1) as u16)
}

/// Every number whose bits are among those of `set`.
fn subsets(set: u32) -> impl Iterator<Item = u32> {
    std::iter::successors(Some(set), move |subset| Some(subset.checked_sub(1)? & set))
}

impl LineBoard {
    /// What a black stone on `point` makes in each direction.
    #[inline(always)]
    fn effects_at(&self, point: Point) -> [Effect; 4] {
        let table = &*TABLE;
        let effect = |(line, bit): (usize, u32)| {
            let track = self.track(line, Colour::Black);
            // What wraps round from the line's other end lies behind bit 63, which acts as the edge.
            let start = bit.wrapping_sub(Window::MIDDLE);
            table.effect(track.own.rotate_right(start), track.empty.rotate_right(start))
        };
        let [a, b, c, d] = Self::places(point);
        [effect(a), effect(b), effect(c), effect(d)]
    }

    /// Whether the lines through the empty `point` leave open that it is forbidden.
    #[inline(always)]
    pub(super) fn may_be_forbidden(&self, point: Point) -> bool {
        !Effect::sum(self.effects_at(point)).is_quiet()
    }

    /// The verdict, if Black ends the game by playing the empty `point`.
    #[inline(always)]
    pub fn renju_verdict(&mut self, point: Point) -> Option<Verdict> {
        let effects = self.effects_at(point);
        if Effect::sum(effects).is_quiet() { None } else { self.ending(point, effects) }
    }

    #[cold]
    fn ending(&mut self, point: Point, effects: [Effect; 4]) -> Option<Verdict> {
        if let Some(line) = self.win_at(point, Colour::Black, Rule::Renju) {
            return Some(Verdict::new(Outcome::Black, Some(line)));
        }
        let foul = self.foul(point, effects)?;
        Some(Verdict::forfeit(Colour::Black, foul))
    }

    /// The foul that Black commits by playing the empty `point`, if any.
    #[inline]
    pub fn foul_at(&mut self, point: Point) -> Option<By> {
        let effects = self.effects_at(point);
        self.foul(point, effects)
    }

    #[inline(always)]
    fn foul(&mut self, point: Point, effects: [Effect; 4]) -> Option<By> {
        let sum = Effect::sum(effects);
        if sum.is_quiet() || sum.has_five() {
            None
        } else if sum.count(Effect::OVERLINE) > 0 {
            Some(By::Overline)
        } else if sum.count(Effect::FOUR) >= 2 {
            Some(By::DoubleFour)
        } else if sum.count(Effect::THREE) >= 2 && self.has_two_real_threes(point, effects) {
            Some(By::DoubleThree)
        } else {
            None
        }
    }

    /// A three is real if Black may play one of the points that turn it into a straight four.
    fn has_two_real_threes(&mut self, point: Point, effects: [Effect; 4]) -> bool {
        let mut untried = Effect::sum(effects).count(Effect::THREE);
        let mut real = 0;
        self.toggle(point, Colour::Black);
        for ((line, bit), effect) in Self::places(point).into_iter().zip(effects) {
            if real == 2 || real + untried < 2 {
                break;
            }
            if effect.count(Effect::THREE) == 0 {
                continue;
            }
            let mut points =
                effect.straight_four_points().map(|at| Self::point(line, bit + at - Window::MIDDLE));
            real += u32::from(points.any(|next| self.is_neither_five_nor_foul(next)));
            untried -= 1;
        }
        self.toggle(point, Colour::Black);
        real == 2
    }

    /// The black stones of each row that makes the empty `point` forbidden, with that point.
    pub fn foul_rows(&mut self, point: Point) -> Vec<Vec<Point>> {
        let effects = self.effects_at(point);
        let Some(foul) = self.foul(point, effects) else { return Vec::new() };
        let mut rows = Vec::new();
        self.toggle(point, Colour::Black);
        for ((line, bit), effect) in Self::places(point).into_iter().zip(effects) {
            let track = self.track(line, Colour::Black);
            let cut = |bits: u64| bits.rotate_right(bit.wrapping_sub(Window::MIDDLE)) as u32 & Window::ALL;
            let window = Window { black: cut(track.own), empty: cut(track.empty) };
            let point_at = |at: u32| Self::point(line, bit + at - Window::MIDDLE);
            // Each row is a run once its gap, if it has one, is filled.
            let gaps: Vec<u32> = match foul {
                By::Overline if effect.count(Effect::OVERLINE) > 0 => vec![0],
                By::DoubleFour => ones(window.five_points().into())
                    .take(effect.count(Effect::FOUR) as usize)
                    .map(|at| 1 << at)
                    .collect(),
                By::DoubleThree => {
                    let real =
                        effect.straight_four_points().find(|&at| self.is_neither_five_nor_foul(point_at(at)));
                    real.map(|at| 1 << at).into_iter().collect()
                }
                _ => Vec::new(),
            };
            for gap in gaps {
                let filled = Window { black: window.black | gap, ..window };
                let run = Window::MIDDLE - filled.stones_below_middle()
                    ..Window::MIDDLE + filled.stones_from_middle();
                rows.push(run.filter(|at| 1 << at != gap).map(point_at).collect());
            }
        }
        self.toggle(point, Colour::Black);
        rows
    }

    /// A stone that makes five ends the game, and so does not count as making a straight four.
    #[inline]
    fn is_neither_five_nor_foul(&mut self, point: Point) -> bool {
        let effects = self.effects_at(point);
        !Effect::sum(effects).has_five() && self.foul(point, effects).is_none()
    }

    /// Whether a black stone on `point` makes two threes, real or not. Only then does its being forbidden depend on
    /// points off its own lines.
    #[inline]
    pub fn looks_like_double_three(&self, point: Point) -> bool {
        let sum = Effect::sum(self.effects_at(point));
        sum.count(Effect::THREE) >= 2 && sum.count(Effect::FOUR) < 2 && sum.0 < Effect::OVERLINE
    }

    /// Visits every point whose lines have a say in whether `point` is forbidden.
    pub fn visit_foul_grounds(&mut self, point: Point, visit: &mut dyn FnMut(Point, &Self)) {
        visit(point, self);
        if !self.looks_like_double_three(point) {
            return;
        }
        let effects = self.effects_at(point);
        self.toggle(point, Colour::Black);
        for ((line, bit), effect) in Self::places(point).into_iter().zip(effects) {
            for at in effect.straight_four_points() {
                self.visit_foul_grounds(Self::point(line, bit + at - Window::MIDDLE), visit);
            }
        }
        self.toggle(point, Colour::Black);
    }

    /// Every forbidden point, in reading order.
    pub fn forbidden_points(&mut self) -> Vec<(Point, By)> {
        let suspects = self.suspects();
        let mut fouls = Vec::new();
        for rank in (1..=self.size().rows()).rev() {
            for col in ones(suspects[rank]) {
                let point = Point { col: col as u8, rank: rank as u8 };
                if let Some(foul) = self.foul_at(point) {
                    fouls.push((point, foul));
                }
            }
        }
        fouls
    }

    /// For each rank, the columns that may be forbidden. A foul needs two lines with two black stones in reach
    /// of the point, or one line with three.
    #[inline]
    fn suspects(&self) -> [u64; 64] {
        let mut seen = [0_u64; 64];
        let mut suspects = [0_u64; 64];
        // `for_each` runs this nested iterator as plain loops, which a `for` loop would not.
        self.holding(Colour::Black, 2).for_each(|line| {
            let track = self.track(line, Colour::Black);
            let [two, three, _] = track.stretches();
            let near_three = track.gaps(three);
            for bit in ones(track.gaps(two)) {
                let Point { col, rank } = Self::point(line, bit);
                let rank = usize::from(rank & 63);
                suspects[rank] |= ((seen[rank] >> col | near_three >> bit) & 1) << col;
                seen[rank] |= 1 << col;
            }
        });
        suspects
    }
}
