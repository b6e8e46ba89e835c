//! Finding records: by their details, by a position or a pattern, and by being the same as another.
//!
//! These are the arguments and the answers of [`Scan::filter`](crate::Scan::filter),
//! [`Scan::next_moves`](crate::Scan::next_moves), [`Scan::opening_tree`](crate::Scan::opening_tree) and
//! [`Scan::unique`](crate::Scan::unique).

mod duplicates;
mod filter;
mod games;
mod next_move_counts;
mod next_moves;
mod opening;
mod order;
mod pattern;
mod position;
mod repertoire;
mod tree;

pub use duplicates::{Claim, Conflict, Duplicate, DuplicateCounts, Sameness};
pub(crate) use duplicates::{Entries, Fate, Kinds, Partitions, Sources, WiderKinds, shard_of};
pub(crate) use filter::FILTERS;
pub use filter::Filter;
pub use games::Example;
pub use next_move_counts::NextMoveCounts;
pub use next_moves::{NextMove, NextMoves};
pub use opening::Opening;
pub(crate) use order::SortKeys;
pub use order::{Order, SortBy};
pub use pattern::Pattern;
pub use position::Position;
pub use repertoire::{Repertoire, RepertoireLine};
pub(crate) use tree::{CommonPositions, Novelties, PositionCounters, TreeCounter, TreeCounts};
pub use tree::{Comparison, Difference, MoveFigures, Novelty, OpeningNode, OpeningTree, TreeSettings};
