//! A set of points.

use crate::{
    board::{Point, ones},
    rules::LineBoard,
};

/// For each rank, a bit for each column.
#[derive(Clone)]
pub(super) struct PointSet([u64; 64]);

impl PointSet {
    pub const EMPTY: Self = Self([0; 64]);

    /// The points of `board` without a stone.
    pub fn free_on(board: &LineBoard) -> Self {
        Self(std::array::from_fn(|rank| board.free_in_rank(rank)))
    }

    #[inline(always)]
    pub fn add(&mut self, point: Point) {
        self.0[usize::from(point.rank & 63)] |= 1 << (point.col & 63);
    }

    #[inline(always)]
    pub fn contains(&self, point: Point) -> bool {
        self.0[usize::from(point.rank & 63)] >> (point.col & 63) & 1 != 0
    }

    /// Adds some `bits` of a line.
    #[inline(always)]
    pub fn add_bits(&mut self, line: usize, bits: u64) {
        ones(bits).for_each(|bit| self.add(LineBoard::point(line, bit)));
    }

    /// Adds every free point that can change what a stone on `point` makes: five to either side on each line.
    pub fn add_star(&mut self, point: Point, board: &LineBoard) {
        for (line, bit) in LineBoard::places(point) {
            let reach = (0x7ff_u128 << bit >> 5) as u64;
            self.add_bits(line, board.free_in_line(line) & reach);
        }
    }

    pub fn add_all(&mut self, other: &Self) {
        self.0.iter_mut().zip(&other.0).for_each(|(own, other)| *own |= other);
    }

    /// Those that are free on `board`, from the lowest rank up.
    pub fn free_points(&self, board: &LineBoard) -> Vec<Point> {
        let mut points = Vec::with_capacity(64);
        for rank in 1..=board.size().rows() {
            let columns = ones(self.0[rank] & board.free_in_rank(rank));
            points.extend(columns.map(|col| Point { col: col as u8, rank: rank as u8 }));
        }
        points
    }
}
