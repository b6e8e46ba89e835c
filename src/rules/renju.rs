//! Black's forbidden points.
//!
//! All that a stone makes along a line shows within five points on either side, so a table over those ten
//! points answers for the line. Only a double three needs more: whether each three can really become a
//! straight four, which is the same question one stone later.

use std::{cell::RefCell, sync::LazyLock};

use super::{By, LineBoard, Outcome, Rule, Verdict};
use crate::board::{Board, Colour, Point, Size, ones};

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
    thread_local! {
        /// Laying out a size's lines costs more than finding the points.
        static LINES: RefCell<LineBoard> = RefCell::new(LineBoard::new(Size::STANDARD));
    }
    LINES.with_borrow_mut(|lines| {
        lines.load(board.stones());
        lines.forbidden_points()
    })
}

/// What a black stone makes along one line, as a number of which four can be added without a carry.
#[derive(Clone, Copy)]
pub(super) struct Made(u32);

impl std::ops::Add for Made {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Made {
    const THREE: u32 = 1 << 12;
    const FOUR: u32 = 1 << 16;
    const OVERLINE: u32 = 1 << 20;
    const FIVE: u32 = 1 << 24;

    pub const NOTHING: Self = Self(0);

    /// Whether a sum is at most one three and one four. Those are common and come at random, so telling
    /// them from nothing must not cost a branch.
    #[inline(always)]
    pub fn is_quiet(self) -> bool {
        self.0 & !(Self::FOUR | Self::THREE | (Self::THREE - 1)) == 0
    }

    #[inline(always)]
    pub fn has_five(self) -> bool {
        self.0 >= Self::FIVE
    }

    /// Works out the window of eleven points whose middle one, bit 5, is the new stone.
    fn of(black: u32, empty: u32) -> Self {
        let run = |black: u32| (black >> 5).trailing_ones() + (black << 27).leading_ones();
        // Only the first point past either end of the run can add to it.
        let five_points = |black: u32, empty: u32| {
            let ends = [1 << (5 + (black >> 5).trailing_ones()), 1 << 4 >> (black << 27).leading_ones()];
            ends.into_iter().filter(|&point| empty & point != 0 && run(black | point) == 5).sum::<u32>()
        };
        // Two points that make five, with four stones between them, belong to one and the same four.
        let is_straight = |points: u32| points & points >> 5 != 0;
        let fives = five_points(black, empty);
        Self(match run(black) {
            5 => Self::FIVE,
            6.. => Self::OVERLINE,
            _ if is_straight(fives) => Self::FOUR,
            _ if fives != 0 => Self::FOUR * fives.count_ones(),
            _ => {
                let straightens = |&point: &u32| {
                    empty & point != 0 && is_straight(five_points(black | point, empty & !point))
                };
                let points: u32 = (2..9).map(|bit| 1 << bit).filter(straightens).sum();
                // The low bits are the points that turn the three into a straight four.
                if points == 0 { 0 } else { Self::THREE | points }
            }
        })
    }
}

/// [`Made`] for every window, whose ten outer points are the digits of a number in base 3.
pub(super) struct Table {
    base3: [u16; 1 << 11],
    /// Few windows differ in what they make, so a byte each, as an index into `kinds`, keeps this small.
    kind: Box<[u8; 1 << 16]>,
    kinds: [Made; 256],
}

pub(super) static TABLE: LazyLock<Table> = LazyLock::new(|| {
    const MIDDLE: u32 = 1 << 5;
    let digits =
        |bits: usize| (0..11).rev().filter(|&bit| bit != 5).fold(0, |n, bit| n * 3 + (bits >> bit & 1));
    let base3: [u16; 1 << 11] = std::array::from_fn(|bits| digits(bits) as u16);
    let (mut kind, mut kinds) = (Box::new([0; 1 << 16]), vec![0]);
    for black in (0..1_u32 << 11).filter(|black| black & MIDDLE != 0 && black.count_ones() >= 3) {
        let others = !black & 0x7ff;
        for empty in
            std::iter::successors(Some(others), |&empty| empty.checked_sub(1).map(|less| less & others))
        {
            let Made(made) = Made::of(black, empty);
            let known = kinds.iter().position(|&other| other == made).unwrap_or_else(|| {
                kinds.push(made);
                kinds.len() - 1
            });
            kind[usize::from(2 * base3[black as usize] + base3[empty as usize])] = known as u8;
        }
    }
    Table { base3, kind, kinds: std::array::from_fn(|n| Made(kinds.get(n).copied().unwrap_or(0))) }
});

impl Table {
    /// What a stone makes in the middle of the lowest eleven bits.
    #[inline(always)]
    pub fn made(&self, black: u64, empty: u64) -> Made {
        let digits = |bits: u64| self.base3[(bits & 0x7ff) as usize];
        self.kinds
            [usize::from(self.kind[usize::from(digits(black).wrapping_mul(2).wrapping_add(digits(empty)))])]
    }
}

impl LineBoard {
    /// What a black stone on `point` makes in each direction.
    #[inline(always)]
    fn made_at(&self, point: Point) -> [Made; 4] {
        let table = &*TABLE;
        let made = |(line, bit): (usize, u32)| {
            let track = self.track(line, Colour::Black);
            // What wraps round from the line's other end lies behind bit 63, which acts as the edge.
            table.made(
                track.own.rotate_right(bit.wrapping_sub(5)),
                track.empty.rotate_right(bit.wrapping_sub(5)),
            )
        };
        let [a, b, c, d] = Self::places(point);
        [made(a), made(b), made(c), made(d)]
    }

    /// The verdict, if Black ends the game by playing the empty `point`.
    #[inline(always)]
    pub fn renju_verdict(&mut self, point: Point) -> Option<Verdict> {
        let made @ [a, b, c, d] = self.made_at(point);
        if (a + b + c + d).is_quiet() { None } else { self.ending(point, made) }
    }

    #[cold]
    fn ending(&mut self, point: Point, made: [Made; 4]) -> Option<Verdict> {
        let win = self.win_at(point, Colour::Black, Rule::Renju);
        let win = win.map(|line| Verdict::new(Outcome::Black, Some(line)));
        win.or_else(|| self.foul(point, made).map(|foul| Verdict::forfeit(Colour::Black, foul)))
    }

    /// The foul that Black commits by playing the empty `point`, if any.
    #[inline]
    pub fn foul_at(&mut self, point: Point) -> Option<By> {
        let made = self.made_at(point);
        self.foul(point, made)
    }

    #[inline(always)]
    fn foul(&mut self, point: Point, made: [Made; 4]) -> Option<By> {
        let sum = made[0] + made[1] + made[2] + made[3];
        let count = |what: u32| sum.0 / what % 16;
        if sum.is_quiet() || sum.has_five() {
            None
        } else if count(Made::OVERLINE) > 0 {
            Some(By::Overline)
        } else if count(Made::FOUR) >= 2 {
            Some(By::DoubleFour)
        } else {
            (count(Made::THREE) >= 2 && self.has_two_real_threes(point, made)).then_some(By::DoubleThree)
        }
    }

    fn has_two_real_threes(&mut self, point: Point, made: [Made; 4]) -> bool {
        let threes = Self::places(point).into_iter().zip(made).filter(|(_, made)| made.0 & Made::THREE != 0);
        let (mut left, mut real) = (threes.clone().count(), 0);
        self.toggle(point, Colour::Black);
        for ((line, bit), made) in threes {
            if real == 2 || real + left < 2 {
                break;
            }
            let mut straighteners =
                ones((made.0 % Made::THREE).into()).map(|at| Self::point(line, bit + at - 5));
            real += usize::from(straighteners.any(|next| {
                let made = self.made_at(next);
                made.iter().all(|made| made.0 != Made::FIVE) && self.foul(next, made).is_none()
            }));
            left -= 1;
        }
        self.toggle(point, Colour::Black);
        real == 2
    }

    /// Every forbidden point, in reading order.
    pub fn forbidden_points(&mut self) -> Vec<(Point, By)> {
        // A foul needs two lines with two black stones in reach of the point, or one line with three.
        let (mut once, mut suspects) = ([0_u64; 64], [0_u64; 64]);
        self.holding(Colour::Black, 2).for_each(|line| {
            let track = self.track(line, Colour::Black);
            let [two, three, _] = track.stretches();
            let crowded = track.gaps(three);
            for bit in ones(track.gaps(two)) {
                let Point { col, rank } = Self::point(line, bit);
                let rank = usize::from(rank & 63);
                suspects[rank] |= ((once[rank] >> col | crowded >> bit) & 1) << col;
                once[rank] |= 1 << col;
            }
        });
        let mut fouls = Vec::new();
        for rank in (1..=self.size().rows()).rev() {
            for point in ones(suspects[rank]).map(|col| Self::point(rank, col)) {
                fouls.extend(self.foul_at(point).map(|foul| (point, foul)));
            }
        }
        fouls
    }
}
