//! Which boards hold all the stones of a position.

use super::{Kernel, Lanes, ShapedTask, checksum::Checksum, lanes::prefetch_after, shape::Shape};
use crate::board::{LANES, LaneWords, Size};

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
        let (mut found, mut checksum) = (Vec::new(), Checksum::new());
        for (number, block) in self.blocks.chunks_exact(shape.block()).enumerate() {
            prefetch_after(block);
            checksum.add::<V>(bytemuck::cast_slice(block));
            let mut fails_all = 0;
            for first in (0..LANES).step_by(V::WIDTH) {
                let (mut fails, [black, white]) = (u8::MAX, shape.load::<V>(block, first));
                for position in self.wanted.chunks_exact(shape.block()) {
                    let mut missing = [V::zero(); 2];
                    for word in 0..shape.words() {
                        missing[0] = missing[0].or(V::splat(position[word][0]).without(black[word]));
                        missing[1] =
                            missing[1].or(V::splat(position[shape.words() + word][0]).without(white[word]));
                    }
                    fails &= missing[0].or(missing[1]).nonzero();
                }
                fails_all |= fails << first;
            }
            if fails_all != u8::MAX {
                found.extend(
                    crate::board::ones((!fails_all).into()).map(|lane| number * LANES + lane as usize),
                );
            }
        }
        (found, checksum.finish(bytemuck::cast_slice(self.blocks)))
    }
}
