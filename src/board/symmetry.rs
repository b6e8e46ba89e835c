use super::{Point, Size};

/// A way to turn or mirror a board onto itself: mirror the columns, mirror the ranks, then transpose.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Symmetry(u8);

impl Symmetry {
    /// Eight for a square board and four for any other, starting with the one that moves nothing.
    pub fn all(size: Size) -> impl Iterator<Item = Self> + Clone {
        (0..if size.rows() == size.cols() { 8 } else { 4 }).map(Self)
    }

    /// The symmetry that takes a sequence of points to the image that all its images are taken to: the
    /// one that lies furthest up, and then furthest right, at the first point where they differ.
    #[inline]
    pub fn canonical(size: Size, points: impl Iterator<Item = Point>) -> Self {
        let mut tied: u64 = (1 << Self::all(size).count()) - 1;
        for point in points {
            let keys: [u16; 8] = std::array::from_fn(|n| {
                let Point { col, rank } = Self(n as u8).apply(size, point);
                if tied >> n & 1 == 0 { 0 } else { u16::from_be_bytes([rank, col]) + 1 }
            });
            let best = keys.into_iter().fold(0, u16::max);
            tied = (0..8).fold(0, |tied, n| tied | u64::from(keys[n] == best) << n);
            if tied.is_power_of_two() {
                break;
            }
        }
        Self(tied.trailing_zeros() as u8)
    }

    /// Where `point` goes. A point off the board stays where it is.
    #[inline]
    pub fn apply(self, size: Size, point: Point) -> Point {
        if !size.contains(point) {
            return point;
        }
        let col = if self.0 & 1 == 0 { point.col } else { size.cols() as u8 - 1 - point.col };
        let rank = if self.0 & 2 == 0 { point.rank } else { size.rows() as u8 + 1 - point.rank };
        if self.0 & 4 == 0 { Point { col, rank } } else { Point { col: rank - 1, rank: col + 1 } }
    }

    /// The symmetry that undoes this one. All but the two quarter turns undo themselves.
    pub fn inverse(self) -> Self {
        Self(if matches!(self.0, 5 | 6) { self.0 ^ 3 } else { self.0 })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn symmetries_differ_and_can_be_undone() {
        for (size, images) in [("15", "b1 n1 b15 n15 a2 a14 o2 o14"), ("5x9", "b1 h1 b5 h5")] {
            let (size, point) = (size.parse().unwrap(), "b1".parse().unwrap());
            let turned: Vec<_> = Symmetry::all(size).map(|turn| turn.apply(size, point)).collect();
            assert_eq!(turned, crate::testing::points(images));
            for (turn, image) in Symmetry::all(size).zip(turned) {
                assert_eq!(turn.inverse().apply(size, image), point);
            }
        }
    }
}
