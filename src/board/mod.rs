//! Sizes, points, colours, bitboards and symmetries.

mod bitboard;
mod bits;
mod colour;
mod direction;
mod point;
mod size;
mod symmetry;

pub use bitboard::Board;
pub(crate) use bitboard::{LANES, LaneWords, Stones};
pub(crate) use bits::ones;
pub use colour::Colour;
pub use direction::Direction;
pub use point::Point;
pub use size::Size;
pub(crate) use symmetry::Symmetry;
