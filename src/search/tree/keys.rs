//! A number for each position, which its turned and mirrored copies share.
//!
//! Each stone has a random number, and a position has the exclusive or of its stones'. That is kept for each of the
//! board's symmetries. Their sum makes the key, and the least says which copy is the standard one.

use std::ops::RangeInclusive;

use crate::{
    board::{Colour, Point, Size, Symmetry, ones},
    error::Result,
    record::RawRecords,
    rules::{Move, as_setup, notation::moves_text, side_to_move, split_setup},
    search::Position,
};

/// About how many positions of a game are counted, to make room for them at once.
pub(super) const USUAL_STEPS: usize = 12;

/// A product with it has all of a number's bits mixed into its highest ones.
pub(super) const SPREAD: u64 = 0x9e37_79b9_7f4a_7c15;

/// The number of a position under each symmetry. A board that has only four has each twice.
#[derive(Clone, Copy)]
pub(super) struct Images([u64; 8]);

impl Images {
    #[inline]
    pub fn key(self) -> u64 {
        // The lowest bits of the sum depend on little, and tables go by the lowest bits of the key.
        self.0.into_iter().fold(0, u64::wrapping_add).wrapping_mul(SPREAD).rotate_left(32)
    }

    /// The places of the symmetries that take the position to its standard copy.
    #[inline]
    fn to_standard(self) -> impl Iterator<Item = usize> {
        let least = self.0.into_iter().fold(u64::MAX, u64::min);
        ones((0..8).fold(0, |bits, n| bits | u64::from(self.0[n] == least) << n)).map(|n| n as usize)
    }
}

/// The numbers for one size of board.
pub(super) struct Keys {
    pub size: Size,
    symmetries: [Symmetry; 8],
    empty: Images,
    /// By cell, and then by colour.
    stones: Vec<[Images; 2]>,
    /// By cell, where each symmetry takes it.
    turned: Vec<[Point; 8]>,
}

/// A game's first arrival at a position.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub images: Images,
    pub key: u64,
    pub stones: usize,
    /// The moves that have been played.
    pub ply: usize,
    /// The next move, if that puts down a stone.
    pub next: Option<Move>,
}

impl Keys {
    pub fn new(size: Size) -> Self {
        let mut random = fastrand::Rng::with_seed((size.rows() << 8 | size.cols()) as u64);
        let numbers: Vec<[u64; 2]> = size.points().map(|_| [random.u64(..), random.u64(..)]).collect();
        let symmetries: [Symmetry; 8] =
            std::array::from_fn(|n| Symmetry::numbered(n % Symmetry::all(size).count()));
        let images_of = |point: Point| {
            let cells = symmetries.map(|symmetry| size.cell(symmetry.apply(size, point)));
            [0, 1].map(|colour| Images(cells.map(|cell| numbers[cell][colour])))
        };
        Self {
            size,
            symmetries,
            empty: Images([random.u64(..); 8]),
            stones: size.points().map(images_of).collect(),
            turned: size
                .points()
                .map(|point| symmetries.map(|symmetry| symmetry.apply(size, point)))
                .collect(),
        }
    }

    /// One for each group of boards.
    pub fn of_batch(records: &RawRecords) -> Vec<Self> {
        records.boards.groups.iter().map(|group| Self::new(group.size)).collect()
    }

    #[inline]
    fn with(&self, images: Images, stone: Move) -> Images {
        let own = &self.stones[self.size.cell(stone.target())][stone.colour() as usize];
        Images(std::array::from_fn(|n| images.0[n] ^ own.0[n]))
    }

    /// Where `point` lies in the standard copy. Points that a symmetry of the position swaps get the same.
    #[inline]
    pub fn standard(&self, images: Images, point: Point) -> Point {
        let turned = images.to_standard().map(|symmetry| self.turned[self.size.cell(point)][symmetry]);
        turned.max_by_key(|point| (point.rank, point.col)).unwrap_or(point)
    }

    /// Gives `visit` each position of a record that has so many `stones`. These are the positions that
    /// [`Position`] finds in it: a move that places no stone is passed over, and set-up stones come all at once.
    #[inline(always)]
    pub fn walk(
        &self,
        records: &RawRecords,
        number: usize,
        stones: &RangeInclusive<usize>,
        mut visit: impl FnMut(Step),
    ) {
        let of_position: Vec<Move>;
        let (setup, played) = if records.flags.get(number).is_game() {
            split_setup(records.moves.get(number))
        } else {
            of_position = as_setup(records.boards.get(number)).collect();
            (&of_position[..], &[][..])
        };
        let mut taken_by_rank = [0_u64; 64];
        let mut take = |point: Point| {
            let is_free =
                self.size.contains(point) && taken_by_rank[usize::from(point.rank)] >> point.col & 1 == 0;
            if is_free {
                taken_by_rank[usize::from(point.rank)] |= 1 << point.col;
            }
            is_free
        };
        let (mut images, mut count) = (self.empty, 0);
        for &stone in setup.iter().filter(|stone| take(stone.target())) {
            (images, count) = (self.with(images, stone), count + 1);
        }
        let mut is_new = true;
        for ply in 0..=played.len() {
            if count > *stones.end() {
                break;
            }
            let next = played.get(ply).copied().filter(|stone| take(stone.target()));
            if is_new && count >= *stones.start() {
                visit(Step { images, key: images.key(), stones: count, ply, next });
            }
            is_new = next.is_some();
            if let Some(stone) = next {
                (images, count) = (self.with(images, stone), count + 1);
            }
        }
    }

    /// Fails if the position does not fit the board.
    pub fn line(&self, position: &Position) -> Result<Line> {
        position.check_fits(self.size)?;
        let images = position.stones().iter().fold(self.empty, |images, &stone| self.with(images, stone));
        Ok(Line { stones: position.stones().into(), images })
    }

    /// The line that goes on with the move which is at `standard` in the standard copy. Of the points that this can
    /// be, it takes the one furthest up, and then furthest right, as [`NextMove`](crate::search::NextMove) does.
    pub fn after(&self, line: &Line, standard: Point) -> Line {
        let points = line
            .images
            .to_standard()
            .map(|symmetry| self.symmetries[symmetry].inverse().apply(self.size, standard));
        let point = points.max_by_key(|point| (point.rank, point.col)).unwrap_or(standard);
        let stone = Move::play(line.to_move(), point);
        Line { stones: [&line.stones[..], &[stone]].concat(), images: self.with(line.images, stone) }
    }
}

/// A position in one orientation, with the moves that led to it.
#[derive(Clone)]
pub(super) struct Line {
    pub stones: Vec<Move>,
    images: Images,
}

impl Line {
    pub fn key(&self) -> u64 {
        self.images.key()
    }

    pub fn to_move(&self) -> Colour {
        side_to_move(&self.stones, None)
    }

    pub fn text(&self) -> String {
        moves_text(&self.stones)
    }
}
