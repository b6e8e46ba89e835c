//! Sizes, points, colours, bitboards and symmetries.

mod bitboard;
mod colour;
mod direction;
mod point;
mod size;
mod symmetry;

pub use bitboard::Board;
pub(crate) use bitboard::{LANES, LaneWords, Stones};
pub use colour::Colour;
pub use direction::Direction;
pub use point::Point;
pub use size::Size;
pub(crate) use symmetry::Symmetry;

/// The places of the set bits, from the lowest.
#[inline]
pub(crate) fn ones(mut bits: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros());
        bits &= bits.wrapping_sub(1);
        lowest
    })
}
