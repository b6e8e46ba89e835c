//! Heat maps: how many boards have a stone on each point, and where their runs lie.

use super::{
    dispatch::Kernel,
    lanes::Lanes,
    runs::{add_fives, has_several},
    shape::Shape,
    task::{ShapedTask, Task},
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
    /// Takes `table` as rows of `width`, and counts for each bit of each column how many words have it.
    pub(crate) fn count_bits(self, table: &[LaneWords], width: usize) -> Vec<[u32; 64]> {
        self.run(CountBits { table, width })
    }

    pub(crate) fn runs(self, size: Size, blocks: &[LaneWords]) -> Runs {
        self.run_shaped(size, FindRuns(blocks))
    }
}

struct CountBits<'a> {
    table: &'a [LaneWords],
    width: usize,
}

/// Adds two words to a plane of one-bit counters, and returns the carries.
#[inline(always)]
fn add_two<V: Lanes>(plane: &mut V, a: V, b: V) -> V {
    let either = a.xor(b);
    let carry = a.and(b).or(plane.and(either));
    *plane = plane.xor(either);
    carry
}

/// Counts the bits of one column, in the lanes that start at `first`. The counters are bit-sliced: plane k
/// holds bit k of the count of every bit of every lane.
#[inline(always)]
fn count_in_planes<V: Lanes>(round: &[LaneWords], width: usize, column: usize, first: usize) -> [V; 8] {
    let mut planes = [V::zero(); 8];
    for rows in round.chunks(8 * width) {
        let mut words = [V::zero(); 8];
        for (row, word) in words.iter_mut().enumerate() {
            if let Some(lanes) = rows.get(row * width + column) {
                *word = V::load(lanes, first);
            }
        }
        // Eight words leave four carries of weight two, those leave two of weight four, and those one.
        for (plane, pairs) in [4, 2, 1].into_iter().enumerate() {
            for pair in 0..pairs {
                words[pair] = add_two(&mut planes[plane], words[2 * pair], words[2 * pair + 1]);
            }
        }
        for plane in &mut planes[3..] {
            words[0] = add_two(plane, words[0], V::zero());
        }
    }
    planes
}

/// Turns planes into counts of a byte each: byte j of a lane of `bytes[i]` is the count of bit 8j + i.
#[inline(always)]
fn store_as_bytes<V: Lanes>(planes: [V; 8], bytes: &mut [LaneWords; 8], first: usize) {
    for (bit, bytes) in (0..).zip(bytes) {
        let mut sum = V::zero();
        for (weight, plane) in (0..).zip(planes) {
            sum = sum.or(plane.shr(bit).and(V::splat(0x0101_0101_0101_0101)).shl(weight));
        }
        sum.store(bytes, first);
    }
}

/// Adds the byte counts of all lanes to `counts`.
#[inline(always)]
fn add_lanes(bytes: &[LaneWords; 8], counts: &mut [u32; 64]) {
    for (bit, lanes) in bytes.iter().enumerate() {
        // Even and odd bytes are summed apart, so that each sum has 16 bits of room.
        let sum_from =
            |shift: u32| lanes.iter().map(|lane| lane >> shift & 0x00ff_00ff_00ff_00ff).sum::<u64>();
        let sums = [0, 8].map(sum_from);
        for byte in 0..8 {
            counts[8 * byte + bit] += u32::from((sums[byte % 2] >> (byte / 2 * 16)) as u16);
        }
    }
}

impl Task for CountBits<'_> {
    type Output = Vec<[u32; 64]>;

    #[inline(always)]
    fn run<V: Lanes>(self) -> Self::Output {
        /// The most rows, in eights, that eight planes can count.
        const ROUND: usize = 248;
        let Self { table, width } = self;
        let mut counts = vec![[0; 64]; width];
        for round in table.chunks(ROUND * width) {
            for (column, counts) in counts.iter_mut().enumerate() {
                let mut bytes = [[0; LANES]; 8];
                for first in (0..LANES).step_by(V::WIDTH) {
                    store_as_bytes(count_in_planes::<V>(round, width, column, first), &mut bytes, first);
                }
                add_lanes(&bytes, counts);
            }
        }
        counts
    }
}

/// The runs of the boards in one vector.
struct Found<V, const N: usize> {
    fives: [V; N],
    stones: [V; N],
}

struct FindRuns<'a>(&'a [LaneWords]);

/// Adds the fives along `direction` and their stones to `found`; returns the lanes with any.
#[inline(always)]
fn add_runs<V: Lanes, const N: usize, const SLOT: i32>(
    shape: Shape<N, SLOT>,
    board: &[[V; N]; 2],
    direction: Direction,
    found: &mut Found<V, N>,
) -> u8 {
    let step = direction.step();
    let mut firsts = [V::zero(); N];
    let mut any = V::zero();
    add_fives(shape, board, direction, &mut firsts);
    for (fives, &first) in found.fives.iter_mut().zip(&firsts[..shape.words()]) {
        *fives = fives.or(first);
        any = any.or(first);
    }
    // Each first stone is spread over the first three of its five, and those over all five.
    let mut threes = [V::zero(); N];
    for word in 0..shape.words() {
        threes[word] =
            firsts[word].or(shape.look(&firsts, word, step, -1)).or(shape.look(&firsts, word, step, -2));
    }
    for word in 0..shape.words() {
        found.stones[word] = found.stones[word].or(threes[word]).or(shape.look(&threes, word, step, -2));
    }
    any.nonzero()
}

impl ShapedTask for FindRuns<'_> {
    type Output = Runs;

    #[inline(always)]
    fn run<V: Lanes, const N: usize, const SLOT: i32>(self, shape: Shape<N, SLOT>) -> Runs {
        let count = self.0.len() / shape.block();
        let mut runs = Runs {
            stones: vec![[0; LANES]; self.0.len() / 2],
            fives: vec![[0; LANES]; self.0.len() / 2],
            directions: vec![[0; 4]; count],
            several: vec![0; count],
        };
        for (number, block) in self.0.chunks_exact(shape.block()).enumerate() {
            for first in (0..LANES).step_by(V::WIDTH) {
                let board = shape.load::<V>(block, first);
                let mut found = Found { fives: [V::zero(); N], stones: [V::zero(); N] };
                // Spelled out, so that each direction's shifts are constants.
                let directions = &mut runs.directions[number];
                directions[0] |= add_runs(shape, &board, Direction::Across, &mut found) << first;
                directions[1] |= add_runs(shape, &board, Direction::DownRight, &mut found) << first;
                directions[2] |= add_runs(shape, &board, Direction::UpRight, &mut found) << first;
                directions[3] |= add_runs(shape, &board, Direction::Down, &mut found) << first;
                for (word, (&fives, stones)) in
                    found.fives.iter().zip(found.stones).enumerate().take(shape.words())
                {
                    fives.store(&mut runs.fives[number * shape.words() + word], first);
                    stones.store(&mut runs.stones[number * shape.words() + word], first);
                }
                let several = has_several(&found.fives[..shape.words()]);
                runs.several[number] |= several << first;
            }
        }
        runs
    }
}
