//! A board kept as one integer per line, for work that goes stone by stone.

use super::{Line, Rule};
use crate::board::{Board, Colour, Direction, Point, Size, Stones, ones};

/// The room for one direction's lines.
const SPAN: usize = 128;

/// Every row, column and diagonal as a bit string per colour. Placing a stone touches four of them, and
/// all that it can make lies on those four.
///
/// A point's bit is its column; along a column it is `63 - rank`. So the next point in any direction is
/// the next bit, and bit 63 is never a point.
#[derive(Clone)]
pub(crate) struct LineBoard {
    size: Size,
    stones: [[u64; 2]; 4 * SPAN],
    points: [u64; 4 * SPAN],
}

/// One line, seen by one colour.
#[derive(Clone, Copy)]
pub(crate) struct Track {
    pub own: u64,
    pub opposing: u64,
    pub empty: u64,
}

impl LineBoard {
    /// A line's number divided by this is its direction.
    pub const SPAN: usize = SPAN;

    pub fn new(size: Size) -> Self {
        let mut lines = Self { size, stones: [[0; 2]; 4 * SPAN], points: [0; 4 * SPAN] };
        for (line, bit) in size.points().flat_map(Self::places) {
            lines.points[line] |= 1 << bit;
        }
        lines
    }

    pub fn size(&self) -> Size {
        self.size
    }

    /// Empties the board and gives it `size`.
    pub fn reset(&mut self, size: Size) {
        if size != self.size {
            *self = Self::new(size);
        }
        for &direction in Direction::ALL {
            let range = self.range(direction);
            self.stones[range].fill([0; 2]);
        }
    }

    /// Becomes a copy of `stones`.
    pub fn load(&mut self, stones: Stones) {
        self.reset(stones.size);
        for &colour in Colour::ALL {
            stones.points(colour).for_each(|point| self.toggle(point, colour));
        }
    }

    /// The line and the bit of a point in each direction.
    #[inline(always)]
    pub fn places(point: Point) -> [(usize, u32); 4] {
        let (col, rank) = (usize::from(point.col & 63), usize::from(point.rank & 63));
        let bit = col as u32;
        [
            (rank, bit),
            (SPAN + col + rank, bit),
            (2 * SPAN + 64 + col - rank, bit),
            (3 * SPAN + col, 63 - rank as u32),
        ]
    }

    /// The inverse of [`Self::places`].
    #[inline]
    pub fn point(line: usize, bit: u32) -> Point {
        // By table, as the direction is too random to branch on. 255 stands for -1.
        const WAYS: [(u8, u8, u8, u8); 4] = [(0, 1, 0, 0), (0, 1, 0, 255), (0, 255, 64, 1), (1, 0, 63, 255)];
        let ((is_column, rank_per_line, rank, rank_per_bit), n, bit) =
            (WAYS[line / SPAN % 4], (line % SPAN) as u8, bit as u8);
        Point {
            col: if is_column == 1 { n } else { bit },
            rank: rank
                .wrapping_add(n.wrapping_mul(rank_per_line))
                .wrapping_add(bit.wrapping_mul(rank_per_bit)),
        }
    }

    /// The lines of one direction that cross the board.
    pub fn range(&self, direction: Direction) -> std::ops::Range<usize> {
        let (rows, cols) = (self.size.rows(), self.size.cols());
        let (first, count) = match direction {
            Direction::Across => (1, rows),
            Direction::DownRight => (1, rows + cols - 1),
            Direction::UpRight => (64 - rows, rows + cols - 1),
            Direction::Down => (0, cols),
        };
        let first = direction as usize * SPAN + first;
        first..first + count
    }

    /// Every line on which `colour` has at least `stones` stones.
    #[inline(always)]
    pub fn holding(&self, colour: Colour, stones: u32) -> impl Iterator<Item = usize> + use<> {
        // Which lines qualify is too random to branch on, so they are gathered as bits.
        let mut found = [0_u64; 4 * SPAN / 64];
        for &direction in Direction::ALL {
            for line in self.range(direction) {
                let rest = (1..stones)
                    .fold(self.stones[line][colour as usize], |bits, _| bits & bits.wrapping_sub(1));
                found[line / 64] |= u64::from(rest != 0) << (line % 64);
            }
        }
        (0..).step_by(64).zip(found).flat_map(|(first, bits)| ones(bits).map(move |bit| first + bit as usize))
    }

    #[inline(always)]
    pub fn track(&self, line: usize, colour: Colour) -> Track {
        let line = line % (4 * SPAN);
        let (own, opposing) =
            (self.stones[line][colour as usize], self.stones[line][colour.other() as usize]);
        Track { own, opposing, empty: self.points[line] & !(own | opposing) }
    }

    /// Whether `point` is on the board and has no stone.
    #[inline]
    pub fn is_free(&self, point: Point) -> bool {
        self.size.contains(point) && self.track(point.rank.into(), Colour::Black).empty >> point.col & 1 != 0
    }

    /// Puts a stone on a point of the board, or takes it off again.
    #[inline(always)]
    pub fn toggle(&mut self, point: Point, colour: Colour) {
        for (line, bit) in Self::places(point) {
            self.stones[line][colour as usize] ^= 1 << bit;
        }
    }

    /// The first winning run that a stone of `colour` on `point` makes, whether or not it is there yet.
    #[inline(always)]
    pub fn win_at(&self, point: Point, colour: Colour, rule: Rule) -> Option<Line> {
        let any_five = Self::places(point).into_iter().fold(0, |fives, (line, bit)| {
            let own = self.stones[line][colour as usize] | 1 << bit;
            let pairs = own & own >> 1;
            fives | pairs & pairs >> 2 & own >> 4
        });
        if any_five == 0 { None } else { self.best_run(point, colour, rule) }
    }

    fn best_run(&self, point: Point, colour: Colour, rule: Rule) -> Option<Line> {
        let run = |((line, bit), &direction): ((usize, u32), &Direction)| {
            let (first, length) = self.track(line, colour).winning_run(bit, colour, rule)?;
            Some(Line { first: Self::point(line, first), direction, length: length as u8, colour })
        };
        Self::places(point).into_iter().zip(Direction::ALL).filter_map(run).min()
    }

    /// The points at which `colour` wins at once, in reading order.
    pub fn winning_points(&self, colour: Colour, rule: Rule) -> Vec<Point> {
        let mut points = Vec::new();
        for line in self.holding(colour, 4) {
            points
                .extend(ones(self.track(line, colour).wins(colour, rule)).map(|bit| Self::point(line, bit)));
        }
        points.sort_unstable();
        points.dedup();
        points
    }

    pub fn to_board(&self) -> Board {
        let mut board = Board::new(self.size);
        for &colour in Colour::ALL {
            for line in self.range(Direction::Across) {
                for bit in ones(self.track(line, colour).own) {
                    // Only a damaged record can put two stones on a point; the first one stays.
                    board.place(Self::point(line, bit), colour).ok();
                }
            }
        }
        board
    }
}

impl Track {
    /// The first bit and the length of the run that a stone on `bit` makes, if that run wins.
    #[inline]
    fn winning_run(self, bit: u32, colour: Colour, rule: Rule) -> Option<(u32, u32)> {
        let own = self.own | 1 << bit;
        let first = bit + 1 - (own << (63 - bit)).leading_ones();
        let length = (own >> first).trailing_ones();
        let shut_in = (self.opposing << 1 >> first) & (self.opposing >> first >> length) & 1 != 0;
        rule.wins(colour, length, shut_in).then_some((first, length))
    }

    /// The first bits of the stretches of five points that hold no opposing stone and at least two,
    /// three, and four own ones.
    #[inline(always)]
    pub fn stretches(self) -> [u64; 3] {
        let add = |a: u64, b: u64, c: u64| (a ^ b ^ c, a & b | c & (a ^ b));
        let free = self.own | self.empty;
        let pairs = free & free >> 1;
        let open = pairs & pairs >> 2 & free >> 4;
        let (odd, two) = add(self.own, self.own >> 1, self.own >> 2);
        let (odd, other_two) = add(odd, self.own >> 3, self.own >> 4);
        let (two, four) = (two | other_two, two & other_two);
        [open & two, open & (four | two & odd), open & four]
    }

    /// The empty points of the stretches that start at `firsts`.
    #[inline(always)]
    pub fn gaps(self, firsts: u64) -> u64 {
        let pairs = firsts | firsts << 1;
        (pairs | pairs << 2 | firsts << 4) & self.empty
    }

    /// The empty points at which a stone makes a winning run on this line.
    #[inline(always)]
    pub fn wins(self, colour: Colour, rule: Rule) -> u64 {
        let fours = self.stretches()[2];
        if fours == 0 { 0 } else { self.winning_among(self.gaps(fours), colour, rule) }
    }

    fn winning_among(self, points: u64, colour: Colour, rule: Rule) -> u64 {
        ones(points)
            .filter(|&bit| self.winning_run(bit, colour, rule).is_some())
            .fold(0, |wins, bit| wins | 1 << bit)
    }
}
