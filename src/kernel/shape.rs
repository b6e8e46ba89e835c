//! Moving a whole bitboard by rows and columns.

use super::lanes::Lanes;
use crate::board::{LaneWords, Size};

/// A board's layout, for bitboards held in arrays of `N` words.
///
/// With `SLOT` given, the board has exactly `N` words and slots of that width: loops unroll, shifts are
/// constants, and the arrays live in registers. With `SLOT` 0 both are read from the size at run time.
#[derive(Clone, Copy)]
pub(super) struct Shape<const N: usize, const SLOT: i32>(pub Size);

/// Evaluates `$body` with the [`Shape`] that suits a size. The three fixed ones are those of 15×15, 19×19
/// and 20×20.
macro_rules! with_shape {
    ($size:expr, |$shape:ident| $body:expr) => {{
        use $crate::kernel::shape::Shape;
        let size = $size;
        match (size.words(), size.slot()) {
            (4, 16) => {
                let $shape = Shape::<4, 16>(size);
                $body
            }
            (7, 20) => {
                let $shape = Shape::<7, 20>(size);
                $body
            }
            (7, 21) => {
                let $shape = Shape::<7, 21>(size);
                $body
            }
            (..=8, _) => {
                let $shape = Shape::<8, 0>(size);
                $body
            }
            _ => {
                let $shape = Shape::<63, 0>(size);
                $body
            }
        }
    }};
}
pub(super) use with_shape;

impl<const N: usize, const SLOT: i32> Shape<N, SLOT> {
    #[inline(always)]
    pub fn words(self) -> usize {
        if SLOT == 0 { self.0.words().min(N) } else { N }
    }

    /// The length of a block: Black's words and then White's.
    #[inline(always)]
    pub fn block(self) -> usize {
        2 * self.words()
    }

    /// Black's and White's bitboards, for the lanes of a block that start at `first`.
    #[inline(always)]
    pub fn load<V: Lanes>(self, block: &[LaneWords], first: usize) -> [[V; N]; 2] {
        let mut stones = [[V::zero(); N]; 2];
        for word in 0..self.words() {
            stones[0][word] = V::load(&block[word], first);
            stones[1][word] = V::load(&block[self.words() + word], first);
        }
        stones
    }

    /// A word in which each point has the bit of the point `steps` steps of (`down`, `right`) from it.
    ///
    /// One step past the left or right edge reads a guard, and any step past the top or bottom reads
    /// zero. Further past the sides come the bits of another row, which the caller must rule out.
    #[inline(always)]
    pub fn look<V: Lanes>(self, board: &[V; N], word: usize, (down, right): (i32, i32), steps: i32) -> V {
        let words = self.words() as i32;
        let slot = if SLOT == 0 { self.0.slot() as i32 } else { SLOT };
        let mut word = word as i32 + down * steps;
        let mut shift = right * steps;
        // Below the last word comes the first, one slot on. Dividing is free only if `words` is a constant.
        if SLOT == 0 {
            while word >= words {
                word -= words;
                shift += slot;
            }
            while word < 0 {
                word += words;
                shift -= slot;
            }
        } else {
            shift += word.div_euclid(words) * slot;
            word = word.rem_euclid(words);
        }
        let bits = board[word as usize];
        if shift >= 0 { bits.shr(shift as u32) } else { bits.shl(shift.unsigned_abs()) }
    }
}
