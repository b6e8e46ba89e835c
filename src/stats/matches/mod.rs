//! Games in pairs: who of two players is stronger, and which openings are fair.

mod game;
mod log;
mod openings;
mod pairing;
mod sample;
mod sprt;

pub(crate) use game::MatchGame;
pub(crate) use log::MatchLog;
pub use log::{Match, MatchProofs, MatchSettings, Side};
pub(crate) use openings::OpeningLog;
pub use openings::{BookOpening, BookOpenings, PairResults};
pub use sample::Sample;
pub use sprt::{Decision, Model, Sprt, TestState};
