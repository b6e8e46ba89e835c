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
mod by_player;
mod counts;
mod groups;
mod heat;
mod openings;
mod pairings;
mod performance;
mod point_counts;
mod positions;
mod proofs;
mod rounds;
mod saved;
mod settings;
mod shards;
mod sums;
mod tally;
mod time;

// Working the counts out.
mod csv;
mod overview;
mod player;
mod player_table;
mod profile;
mod ratings;
mod reviews;
mod sections;
mod standings;
mod statistics;
mod table;
mod wide;

// What depends on the order of the games, and so is no part of a saved tally.
mod matches;

pub use groups::{Group, GroupBy};
pub use heat::Heatmap;
pub use matches::{
    BookOpening, BookOpenings, Decision, Match, MatchProofs, MatchSettings, Model, PairResults, Sample, Side,
    Sprt, TestState,
};
pub(crate) use matches::{MatchGame, MatchLog, OpeningLog};
pub use openings::{OpeningResults, Openings};
pub use overview::{Lengths, Overview};
pub use performance::{Expectation, Performance};
pub use player::{Encounter, Player};
pub use point_counts::PointCounts;
pub use profile::{OwnOpening, OwnResults, Period, Profile};
pub use proofs::{ProofTotals, Proofs};
pub use ratings::{Advantage, RatingSettings, StandingsOrder, TieBreak};
pub use reviews::{ReviewTotals, ReviewedPlayer};
pub use rounds::RoundResult;
pub use sections::Section;
pub use settings::Settings;
pub(crate) use shards::ShardSet;
pub use statistics::{Statistics, WinningLines};
pub use tally::Tally;
pub use time::TimeUse;

use crate::results::ResultCounts;
pub use crate::results::{Results, Score, WinsLossesDraws};
