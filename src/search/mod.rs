//! Finding records: by their details, by a position or a pattern, and by likeness to one another.

mod dedupe;
mod explore;
mod filter;
mod pattern;
mod position;
mod query;
mod tally;
#[cfg(test)]
mod tests;

pub(crate) use dedupe::{Likeness, Memory, Seen};
pub(crate) use explore::{Continuations, Explored};
pub(crate) use filter::Filter;
pub(crate) use pattern::Pattern;
pub(crate) use position::Position;
pub(crate) use query::Query;
