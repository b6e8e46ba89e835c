//! A board kept as one integer per line, for work that goes stone by stone.

use std::cell::RefCell;

use super::{rule::Rule, verdict::Line};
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
    /// For each line, Black's stones and White's.
    stones: [[u64; 2]; 4 * SPAN],
    /// For each line, the bits that are on the board.
    points: [u64; 4 * SPAN],
}

/// Lends `job` a board to work on. A new one clears 12 kB, and one that is used again only its own lines.
pub(crate) fn with_line_board<T>(job: impl FnOnce(&mut LineBoard) -> T) -> T {
    thread_local!(static BOARD: RefCell<LineBoard> = RefCell::new(LineBoard::new(Size::STANDARD)));
    BOARD.with_borrow_mut(job)
}

/// One line, seen by one colour.
#[derive(Clone, Copy)]
pub(crate) struct Track {
    pub own: u64,
    pub opposing: u64,
    pub empty: u64,
}

/// How the number of a line within its direction, and a bit of that line, give a point.
#[derive(Clone, Copy)]
struct Axis {
    /// Whether the line's number is the column. Otherwise the bit is.
    is_column: bool,
    /// The rank of bit 0 of line 0.
    first_rank: u8,
    ranks_per_line: i8,
    ranks_per_bit: i8,
}

/// In the order of [`Direction`].
const AXES: [Axis; 4] = [
    Axis { is_column: false, first_rank: 0, ranks_per_line: 1, ranks_per_bit: 0 },
    Axis { is_column: false, first_rank: 0, ranks_per_line: 1, ranks_per_bit: -1 },
    Axis { is_column: false, first_rank: 64, ranks_per_line: -1, ranks_per_bit: 1 },
    Axis { is_column: true, first_rank: 63, ranks_per_line: 0, ranks_per_bit: -1 },
];

impl LineBoard {
    /// A line's number divided by this is its direction.
    pub const SPAN: usize = SPAN;

    pub fn new(size: Size) -> Self {
        let mut board = Self { size, stones: [[0; 2]; 4 * SPAN], points: [0; 4 * SPAN] };
        board.mark_points();
        board
    }

    /// Sets `points` a line at a time. A diagonal has a point in each rank, one column on from the last, so it
    /// is as many bits in a row as there are ranks, cut to the width of the board.
    fn mark_points(&mut self) {
        let rows = self.size.rows();
        let every_column = u64::MAX >> (64 - self.size.cols());
        let every_rank = u64::MAX >> (64 - rows);
        for line in self.range(Direction::Across) {
            self.points[line] = every_column;
        }
        for line in self.range(Direction::DownRight) {
            self.points[line] = (u128::from(every_rank) << (line % SPAN) >> rows) as u64 & every_column;
        }
        for line in self.range(Direction::UpRight) {
            self.points[line] = (u128::from(every_rank) << (line % SPAN) >> 63) as u64 & every_column;
        }
        for line in self.range(Direction::Down) {
            self.points[line] = every_rank << (63 - rows);
        }
    }

    pub fn size(&self) -> Size {
        self.size
    }

    /// Empties the board and gives it `size`.
    pub fn reset(&mut self, size: Size) {
        if size != self.size {
            *self = Self::new(size);
            return;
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
            for row in 0..stones.size.rows() {
                self.add_row(row, stones.row(colour, row), colour);
            }
        }
    }

    /// Puts stones on an empty row, given a bit for each column. The row's own line takes them all at once.
    #[inline(always)]
    fn add_row(&mut self, row: usize, columns: u64, colour: Colour) {
        let rank = self.size.rows() - row;
        self.stones[rank][colour as usize] = columns;
        for col in ones(columns) {
            let [_across, others @ ..] = Self::places(self.size.at(row, col as usize));
            for (line, bit) in others {
                self.stones[line][colour as usize] |= 1 << bit;
            }
        }
    }

    /// The line and the bit of a point in each direction.
    #[inline(always)]
    pub fn places(point: Point) -> [(usize, u32); 4] {
        // The masks change no point of the board, and spare the bounds checks.
        let col = usize::from(point.col & 63);
        let rank = usize::from(point.rank & 63);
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
        // By table, as the direction is too random to branch on.
        let axis = AXES[line / SPAN % 4];
        let number = (line % SPAN) as u8;
        let bit = bit as u8;
        let rank_of_line = axis.first_rank.wrapping_add(number.wrapping_mul(axis.ranks_per_line as u8));
        Point {
            col: if axis.is_column { number } else { bit },
            rank: rank_of_line.wrapping_add(bit.wrapping_mul(axis.ranks_per_bit as u8)),
        }
    }

    /// The lines of one direction that cross the board.
    pub fn range(&self, direction: Direction) -> std::ops::Range<usize> {
        let rows = self.size.rows();
        let cols = self.size.cols();
        let numbers = match direction {
            Direction::Across => 1..rows + 1,
            Direction::DownRight => 1..rows + cols,
            Direction::UpRight => 64 - rows..63 + cols,
            Direction::Down => 0..cols,
        };
        let first = direction as usize * SPAN;
        first + numbers.start..first + numbers.end
    }

    /// Every line on which `colour` has at least `stones` stones.
    #[inline(always)]
    pub fn holding(&self, colour: Colour, stones: u32) -> impl Iterator<Item = usize> + use<> {
        // Which lines qualify is too random to branch on, so they are gathered as bits.
        let gather = |lines: &[[u64; 2]]| {
            lines.iter().rev().fold(0, |found, line| {
                // Enough stones are there if any is left once all but one of that number are taken off.
                let rest = (1..stones).fold(line[colour as usize], |rest, _| rest & rest.wrapping_sub(1));
                found << 1 | u64::from(rest != 0)
            })
        };
        let mut words = [(0, 0); 4 * SPAN / 64];
        let mut used = 0;
        for &direction in Direction::ALL {
            let range = self.range(direction);
            for (first, lines) in range.clone().step_by(64).zip(self.stones[range].chunks(64)) {
                words[used] = (first, gather(lines));
                used += 1;
            }
        }
        let words = words.into_iter().take(used);
        words.flat_map(|(first, found)| ones(found).map(move |bit| first + bit as usize))
    }

    /// A line as `colour` sees it.
    #[inline(always)]
    pub fn track(&self, line: usize, colour: Colour) -> Track {
        let line = line % (4 * SPAN);
        let own = self.stones[line][colour as usize];
        let opposing = self.stones[line][colour.other() as usize];
        Track { own, opposing, empty: self.points[line] & !(own | opposing) }
    }

    /// The bits of a line that are on the board and have no stone.
    #[inline(always)]
    pub fn free_in_line(&self, line: usize) -> u64 {
        self.track(line, Colour::Black).empty
    }

    /// Likewise, the columns of a rank.
    #[inline(always)]
    pub fn free_in_rank(&self, rank: usize) -> u64 {
        self.free_in_line(rank)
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
        // Nearly every stone makes no five at all, which is quick to see.
        let mut fives = 0;
        for (line, bit) in Self::places(point) {
            fives |= starts_of_five(self.stones[line][colour as usize] | 1 << bit);
        }
        if fives == 0 { None } else { self.best_run(point, colour, rule) }
    }

    fn best_run(&self, point: Point, colour: Colour, rule: Rule) -> Option<Line> {
        let runs =
            Self::places(point).into_iter().zip(Direction::ALL).filter_map(|((line, bit), &direction)| {
                let run = self.track(line, colour).winning_run(bit, colour, rule)?;
                Some(Line {
                    first: Self::point(line, run.first),
                    direction,
                    length: run.length as u8,
                    colour,
                })
            });
        runs.min()
    }

    /// The points at which `colour` wins at once, in reading order.
    pub fn winning_points(&self, colour: Colour, rule: Rule) -> Vec<Point> {
        let mut points = Vec::new();
        self.holding(colour, 4).for_each(|line| {
            let wins = self.track(line, colour).wins(colour, rule);
            points.extend(ones(wins).map(|bit| Self::point(line, bit)));
        });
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

/// The first bit of every five set bits in a row.
#[inline(always)]
fn starts_of_five(bits: u64) -> u64 {
    let pairs = bits & bits >> 1;
    pairs & pairs >> 2 & bits >> 4
}

/// Adds three numbers of one bit at each of 64 places. Returns the low bits of the sums, and the carries.
#[inline(always)]
fn add_three(a: u64, b: u64, c: u64) -> (u64, u64) {
    (a ^ b ^ c, a & b | c & (a ^ b))
}

/// Stones in a row on one line.
pub(super) struct Run {
    pub first: u32,
    pub length: u32,
}

impl Track {
    /// The run that a stone on `bit` is part of, whether or not it is there yet.
    #[inline]
    pub(super) fn run_through(self, bit: u32) -> Run {
        let own = self.own | 1 << bit;
        let first = bit + 1 - (own << (63 - bit)).leading_ones();
        Run { first, length: (own >> first).trailing_ones() }
    }

    /// The run that a stone on `bit` makes, if that run wins.
    #[inline]
    fn winning_run(self, bit: u32, colour: Colour, rule: Rule) -> Option<Run> {
        let Run { first, length } = self.run_through(bit);
        let shut_in = (self.opposing << 1 >> first) & (self.opposing >> first >> length) & 1 != 0;
        rule.wins(colour, length, shut_in).then_some(Run { first, length })
    }

    /// The first bits of the stretches of five points that hold no opposing stone and at least two,
    /// three, and four own ones.
    #[inline(always)]
    pub fn stretches(self) -> [u64; 3] {
        let open = starts_of_five(self.own | self.empty);
        // The own stones of each stretch are counted at its first bit. Each carry stands for two of them.
        let (odd, carry) = add_three(self.own, self.own >> 1, self.own >> 2);
        let (odd, other_carry) = add_three(odd, self.own >> 3, self.own >> 4);
        let two = carry | other_carry;
        let four = carry & other_carry;
        let three = four | two & odd;
        [open & two, open & three, open & four]
    }

    /// The first bits of the stretches that have `bit` in them.
    #[inline(always)]
    pub fn stretches_over(bit: u32) -> u64 {
        0b11111 << 59 >> (63 - bit)
    }

    /// The line with own stones on the empty points among `bits`.
    #[inline(always)]
    pub fn with(self, bits: u64) -> Self {
        Self { own: self.own | bits & self.empty, opposing: self.opposing, empty: self.empty & !bits }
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
        let [_, _, fours] = self.stretches();
        if fours == 0 { 0 } else { self.winning_among(self.gaps(fours), colour, rule) }
    }

    pub(super) fn winning_among(self, points: u64, colour: Colour, rule: Rule) -> u64 {
        let mut wins = 0;
        for bit in ones(points) {
            if self.winning_run(bit, colour, rule).is_some() {
                wins |= 1 << bit;
            }
        }
        wins
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_lines_of_every_size_hold_its_points_and_no_others() {
        for size in Size::every() {
            let mut expected = [0; 4 * SPAN];
            for (line, bit) in size.points().flat_map(LineBoard::places) {
                expected[line] |= 1 << bit;
            }
            assert_eq!(LineBoard::new(size).points, expected, "{size}");
        }
    }
}
