//! Which boards hold all the stones of a position.

use super::{
    checksum::Checksum,
    dispatch::Kernel,
    lanes::{Lanes, prefetch_after},
    shape::Shape,
    task::ShapedTask,
};
use crate::board::{LANES, LaneWords, Size, ones};

impl Kernel {
    /// The boards that hold every stone of at least one of `wanted`, which is a block for each position
    /// with that position in its first lane. Also returns the checksum of `blocks`.
    pub(crate) fn supersets(
        self,
        size: Size,
        blocks: &[LaneWords],
        wanted: &[LaneWords],
    ) -> (Vec<usize>, u32) {
        self.run_shaped(size, Supersets { blocks, wanted })
    }
}

struct Supersets<'a> {
    blocks: &'a [LaneWords],
    wanted: &'a [LaneWords],
}

impl ShapedTask for Supersets<'_> {
    type Output = (Vec<usize>, u32);

    #[inline(always)]
    fn run<V: Lanes, const N: usize, const SLOT: i32>(self, shape: Shape<N, SLOT>) -> Self::Output {
        let mut found = Vec::new();
        let mut checksum = Checksum::new();
        for (number, block) in self.blocks.chunks_exact(shape.block()).enumerate() {
            prefetch_after(block);
            checksum.add::<V>(bytemuck::cast_slice(block));
            // A bit for each board that lacks a stone of every position.
            let mut fails_all = 0;
            for first in (0..LANES).step_by(V::WIDTH) {
                let [black, white] = shape.load::<V>(block, first);
                let mut fails = u8::MAX;
                for position in self.wanted.chunks_exact(shape.block()) {
                    let mut missing_black = V::zero();
                    let mut missing_white = V::zero();
                    for word in 0..shape.words() {
                        let wanted_black = V::splat(position[word][0]);
                        let wanted_white = V::splat(position[shape.words() + word][0]);
                        missing_black = missing_black.or(wanted_black.without(black[word]));
                        missing_white = missing_white.or(wanted_white.without(white[word]));
                    }
                    fails &= missing_black.or(missing_white).nonzero();
                }
                fails_all |= fails << first;
            }
            if fails_all != u8::MAX {
                found.extend(ones((!fails_all).into()).map(|lane| number * LANES + lane as usize));
            }
        }
        (found, checksum.finish(bytemuck::cast_slice(self.blocks)))
    }
}
