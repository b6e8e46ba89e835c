//! Results, lengths, openings, heat maps and ratings.
//!
//! [`Scan::tally`](crate::Scan::tally) counts records into a [`Tally`], which holds only whole numbers, so
//! tallies of parts merge into exactly the tally of the whole. [`Tally::statistics`] then works out every
//! ratio, interval and rating, in a fixed order. The figures thus never depend on how the input was cut up.
//!
//! ```
//! use fivescan::Scan;
//!
//! let statistics = Scan::new(["data/games.jsonl"]).statistics()?;
//! for player in &statistics.players {
//!     println!("{}: {:?} Elo", player.name, player.elo);
//! }
//! # Ok::<(), fivescan::Error>(())
//! ```

// Counting.
mod counts;
mod heat;
mod openings;
mod pairings;
mod positions;
mod saved;
mod settings;
mod sums;
mod tally;

// Working the counts out.
mod csv;
mod overview;
mod ratings;
mod results;
mod standings;
mod statistics;

pub(crate) use counts::ResultCounts;
pub use heat::Heatmap;
pub(crate) use openings::{FirstMoves, RenjuOpening};
pub use overview::{Lengths, Overview};
pub use results::{Results, Score, WinsLossesDraws};
pub use settings::{GroupBy, Settings};
pub use standings::{Encounter, Player};
pub use statistics::{Group, OpeningResults, Openings, Statistics, WinningLines};
pub use tally::Tally;
