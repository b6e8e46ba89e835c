//! Where the five is, on boards that have just one.

use super::{
    dispatch::Kernel,
    lanes::Lanes,
    runs::{add_fives, has_several},
    shape::Shape,
    task::ShapedTask,
};
use crate::board::{Direction, LANES, LaneWords, Size};

/// Each has an entry for each block. Any five in a row count, whoever's they are and whether or not they win.
pub(crate) struct Fives {
    /// For each board with one five, the bit of its first stone, counting through the words of a bitboard.
    pub places: Vec<LaneWords>,
    /// For each direction, the boards with a five that way.
    pub directions: Vec<[u8; 4]>,
    /// The boards on which fives start at several points, as they do in an overline.
    pub several: Vec<u8>,
}

impl Kernel {
    pub(crate) fn fives(self, size: Size, blocks: &[LaneWords]) -> Fives {
        self.run_shaped(size, FindFives(blocks))
    }
}

struct FindFives<'a>(&'a [LaneWords]);

/// Adds the first stones of the fives along `direction` to `all`, and returns the lanes with any.
#[inline(always)]
fn add_direction<V: Lanes, const N: usize, const SLOT: i32>(
    shape: Shape<N, SLOT>,
    board: &[[V; N]; 2],
    direction: Direction,
    all: &mut [V; N],
) -> u8 {
    let mut firsts = [V::zero(); N];
    let mut any = V::zero();
    add_fives(shape, board, direction, &mut firsts);
    for (all, &firsts) in all.iter_mut().zip(&firsts[..shape.words()]) {
        *all = all.or(firsts);
        any = any.or(firsts);
    }
    any.nonzero()
}

/// The place of the one bit of a bitboard.
#[inline(always)]
fn place_of_bit<V: Lanes>(bitboard: &[V]) -> V {
    let minus_one = V::splat(u64::MAX);
    let mut so_far = V::zero();
    let mut words_before = V::zero();
    for &word in bitboard {
        so_far = so_far.or(word);
        // Only zero has a top bit that taking one away sets.
        words_before = words_before.add(so_far.add(minus_one).without(so_far).shr(63));
    }
    words_before.shl(6).or(so_far.add(minus_one).count_ones_by_byte().sum_bytes())
}

impl ShapedTask for FindFives<'_> {
    type Output = Fives;

    #[inline(always)]
    fn run<V: Lanes, const N: usize, const SLOT: i32>(self, shape: Shape<N, SLOT>) -> Fives {
        let count = self.0.len() / shape.block();
        let mut fives = Fives {
            places: vec![[0; LANES]; count],
            directions: vec![[0; 4]; count],
            several: vec![0; count],
        };
        for (number, block) in self.0.chunks_exact(shape.block()).enumerate() {
            for first in (0..LANES).step_by(V::WIDTH) {
                let board = shape.load::<V>(block, first);
                let mut all = [V::zero(); N];
                // Spelled out, so that each direction's shifts are constants.
                let directions = &mut fives.directions[number];
                directions[0] |= add_direction(shape, &board, Direction::Across, &mut all) << first;
                directions[1] |= add_direction(shape, &board, Direction::DownRight, &mut all) << first;
                directions[2] |= add_direction(shape, &board, Direction::UpRight, &mut all) << first;
                directions[3] |= add_direction(shape, &board, Direction::Down, &mut all) << first;
                fives.several[number] |= has_several(&all[..shape.words()]) << first;
                place_of_bit(&all[..shape.words()]).store(&mut fives.places[number], first);
            }
        }
        fives
    }
}
