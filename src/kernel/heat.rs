//! Heat maps: how many boards have a stone on each point, and where their runs lie.

use super::{
    Kernel, Lanes, ShapedTask, Task,
    runs::{add_fives, has_several},
    shape::Shape,
};
use crate::board::{Direction, LANES, LaneWords, Size};

/// The runs of five or more on each board, whoever's they are and whether or not they win.
pub(crate) struct Runs {
    /// For each block, one bitboard of the stones in runs.
    pub stones: Vec<LaneWords>,
    /// Likewise, of the first stones of every five in a row; an overline has several.
    pub fives: Vec<LaneWords>,
    /// For each block and direction, the boards with a run that way.
    pub directions: Vec<[u8; 4]>,
    /// For each block, the boards with more than one bit in `fives`.
    pub several: Vec<u8>,
}

impl Kernel {
    /// Takes `octets` as rows of `width`, and counts for each bit of each column how many words have it.
    pub(crate) fn count_bits(self, octets: &[LaneWords], width: usize) -> Vec<[u32; 64]> {
        self.run(CountBits(octets, width))
    }

    pub(crate) fn runs(self, size: Size, blocks: &[LaneWords]) -> Runs {
        self.run_shaped(size, FindRuns(blocks))
    }
}

struct CountBits<'a>(&'a [LaneWords], usize);

/// Adds two words to a plane of one-bit counters, and returns the carries.
#[inline(always)]
fn add_two<V: Lanes>(plane: &mut V, a: V, b: V) -> V {
    let either = a.xor(b);
    let carry = a.and(b).or(plane.and(either));
    *plane = plane.xor(either);
    carry
}

impl Task for CountBits<'_> {
    type Output = Vec<[u32; 64]>;

    /// The counters are bit-sliced: plane k holds bit k of the count of every bit of every lane.
    #[inline(always)]
    fn run<V: Lanes>(self) -> Self::Output {
        /// The most rows, in eights, that eight planes can count.
        const ROUND: usize = 248;
        let Self(octets, width) = self;
        let mut counts = vec![[0; 64]; width];
        for round in octets.chunks(ROUND * width) {
            for (column, counts) in counts.iter_mut().enumerate() {
                // Byte j of a lane of `bytes[i]` is the count of bit 8j + i.
                let mut bytes = [[0; LANES]; 8];
                for first in (0..LANES).step_by(V::WIDTH) {
                    let mut planes = [V::zero(); 8];
                    for rows in round.chunks(8 * width) {
                        let mut words = [V::zero(); 8];
                        for (row, word) in words.iter_mut().enumerate() {
                            if let Some(octet) = rows.get(row * width + column) {
                                *word = V::load(octet, first);
                            }
                        }
                        for (plane, pairs) in [4, 2, 1].into_iter().enumerate() {
                            for pair in 0..pairs {
                                words[pair] =
                                    add_two(&mut planes[plane], words[2 * pair], words[2 * pair + 1]);
                            }
                        }
                        for plane in &mut planes[3..] {
                            words[0] = add_two(plane, words[0], V::zero());
                        }
                    }
                    for (bit, bytes) in (0..).zip(&mut bytes) {
                        let mut sum = V::zero();
                        for (weight, plane) in (0..).zip(planes) {
                            sum = sum.or(plane.shr(bit).and(V::splat(0x0101_0101_0101_0101)).shl(weight));
                        }
                        sum.store(bytes, first);
                    }
                }
                for (bit, lanes) in bytes.iter().enumerate() {
                    let halves = [0, 8]
                        .map(|odd| lanes.iter().map(|lane| lane >> odd & 0x00ff_00ff_00ff_00ff).sum::<u64>());
                    for byte in 0..8 {
                        counts[8 * byte + bit] += u32::from((halves[byte % 2] >> (byte / 2 * 16)) as u16);
                    }
                }
            }
        }
        counts
    }
}

struct FindRuns<'a>(&'a [LaneWords]);

/// Adds the fives along `direction` to `fives` and their stones to `stones`; returns the lanes with any.
#[inline(always)]
fn add_runs<V: Lanes, const N: usize, const SLOT: i32>(
    shape: Shape<N, SLOT>,
    board: &[[V; N]; 2],
    direction: Direction,
    [fives, stones]: &mut [[V; N]; 2],
) -> u8 {
    let (step, [mut four, mut spread], mut any) = (direction.step(), [[V::zero(); N]; 2], V::zero());
    add_fives(shape, board, direction, &mut four);
    for word in 0..shape.words() {
        fives[word] = fives[word].or(four[word]);
        any = any.or(four[word]);
    }
    for word in 0..shape.words() {
        spread[word] = four[word].or(shape.look(&four, word, step, -1)).or(shape.look(&four, word, step, -2));
    }
    for word in 0..shape.words() {
        stones[word] = stones[word].or(spread[word]).or(shape.look(&spread, word, step, -2));
    }
    any.nonzero()
}

impl ShapedTask for FindRuns<'_> {
    type Output = Runs;

    #[inline(always)]
    fn run<V: Lanes, const N: usize, const SLOT: i32>(self, shape: Shape<N, SLOT>) -> Runs {
        let (count, bitboards) = (self.0.len() / shape.block(), || vec![[0; LANES]; self.0.len() / 2]);
        let mut runs = Runs {
            stones: bitboards(),
            fives: bitboards(),
            directions: vec![[0; 4]; count],
            several: vec![0; count],
        };
        for (number, block) in self.0.chunks_exact(shape.block()).enumerate() {
            for first in (0..LANES).step_by(V::WIDTH) {
                let (board, mut found) = (shape.load::<V>(block, first), [[V::zero(); N]; 2]);
                let directions = &mut runs.directions[number];
                directions[0] |= add_runs(shape, &board, Direction::Across, &mut found) << first;
                directions[1] |= add_runs(shape, &board, Direction::DownRight, &mut found) << first;
                directions[2] |= add_runs(shape, &board, Direction::UpRight, &mut found) << first;
                directions[3] |= add_runs(shape, &board, Direction::Down, &mut found) << first;
                for (word, (&fives, stones)) in found[0].iter().zip(found[1]).enumerate().take(shape.words())
                {
                    fives.store(&mut runs.fives[number * shape.words() + word], first);
                    stones.store(&mut runs.stones[number * shape.words() + word], first);
                }
                let several = has_several(&found[0][..shape.words()]);
                runs.several[number] |= several << first;
            }
        }
        runs
    }
}
