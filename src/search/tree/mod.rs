//! The opening tree below a position, and two collections compared along it.
//!
//! A position is known by a [key](keys) that is the same for any order of moves and any symmetry. Most positions of a
//! large collection occur only once, so the input is read twice: once to find those that [may be common](common), and
//! once to [count](counts) those exactly.

mod common;
mod comparison;
mod counts;
mod keys;
mod nodes;
mod novelties;
mod parts;
mod records;
mod settings;

pub(crate) use common::{CommonPositions, PositionCounters};
pub use comparison::{Comparison, Difference, MoveFigures};
pub(crate) use counts::{TreeCounter, TreeCounts};
pub use nodes::{OpeningNode, OpeningTree};
pub(crate) use novelties::Novelties;
pub use novelties::Novelty;
pub use settings::TreeSettings;
