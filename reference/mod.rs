//! The rules again, cell by cell and word for word: the oracle of the tests and the fuzzer, and the baseline of
//! the benchmarks.
//!
//! It lies outside the library, so that it can share none of the library's logic. It must stay simple enough to
//! check by eye against `docs/rules.md`.

mod makes;
mod plain;
mod play;
mod renju;

pub use plain::{Plain, Ruling};
pub use play::judge_game;
