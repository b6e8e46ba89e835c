use super::{point::Point, size::Size};

/// A way to turn or mirror a board onto itself: mirror the columns, mirror the ranks, then transpose.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Symmetry(u8);

impl Symmetry {
    /// The one that moves nothing.
    pub const IDENTITY: Self = Self(0);

    const MIRROR_COLUMNS: u8 = 1;
    const MIRROR_RANKS: u8 = 2;
    const TRANSPOSE: u8 = 4;

    /// Eight for a square board and four for any other, starting with the one that moves nothing.
    pub fn all(size: Size) -> impl Iterator<Item = Self> + Clone {
        (0..if size.rows() == size.cols() { 8 } else { 4 }).map(Self)
    }

    /// The symmetry that gives a sequence of points its standard form, which all its turned and mirrored
    /// copies share. That is the copy that lies furthest up, and then furthest right, at the first point
    /// where they differ.
    #[inline]
    pub fn canonical(size: Size, points: impl Iterator<Item = Point>) -> Self {
        // A bit for each symmetry that no other has beaten yet.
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
        let col =
            if self.0 & Self::MIRROR_COLUMNS == 0 { point.col } else { size.cols() as u8 - 1 - point.col };
        let rank =
            if self.0 & Self::MIRROR_RANKS == 0 { point.rank } else { size.rows() as u8 + 1 - point.rank };
        if self.0 & Self::TRANSPOSE == 0 {
            Point { col, rank }
        } else {
            Point { col: rank - 1, rank: col + 1 }
        }
    }

    /// Its place among [`Self::all`].
    pub fn number(self) -> usize {
        self.0.into()
    }

    /// The one at this place among [`Self::all`].
    pub fn numbered(number: usize) -> Self {
        Self(number as u8 % 8)
    }

    /// A quick function from a point of the board to the [cell](Size::cell) that it goes to.
    #[inline]
    pub fn cells(self, size: Size) -> impl Fn(Point) -> usize + Copy {
        let [rows, cols] = [size.rows(), size.cols()].map(|length| length as isize);
        let cell = |col: isize, rank: isize| {
            let col = if self.0 & Self::MIRROR_COLUMNS == 0 { col } else { cols - 1 - col };
            let rank = if self.0 & Self::MIRROR_RANKS == 0 { rank } else { rows + 1 - rank };
            let (col, rank) = if self.0 & Self::TRANSPOSE == 0 { (col, rank) } else { (rank - 1, col + 1) };
            (rows - rank) * cols + col
        };
        let first = cell(0, 0);
        let [per_col, per_rank] = [cell(1, 0) - first, cell(0, 1) - first];
        move |point| (first + isize::from(point.col) * per_col + isize::from(point.rank) * per_rank) as usize
    }

    /// The symmetry that undoes this one. All but the two quarter turns undo themselves.
    pub fn inverse(self) -> Self {
        const MIRRORS: u8 = Symmetry::MIRROR_COLUMNS | Symmetry::MIRROR_RANKS;
        // A quarter turn is one mirror and the transposition. The other mirror turns the other way.
        let is_quarter_turn = self.0 & Self::TRANSPOSE != 0 && (self.0 & MIRRORS).count_ones() == 1;
        Self(if is_quarter_turn { self.0 ^ MIRRORS } else { self.0 })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn symmetries_differ_and_can_be_undone() {
        for (size, images) in [("15", "b1 n1 b15 n15 a2 a14 o2 o14"), ("5x9", "b1 h1 b5 h5")] {
            let size = size.parse().unwrap();
            let point = "b1".parse().unwrap();
            let turned: Vec<_> = Symmetry::all(size).map(|turn| turn.apply(size, point)).collect();
            assert_eq!(turned.iter().map(Point::to_string).collect::<Vec<_>>().join(" "), images);
            for (turn, image) in Symmetry::all(size).zip(turned) {
                assert_eq!(turn.inverse().apply(size, image), point);
            }
        }
    }
}
