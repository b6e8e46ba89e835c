//! Finding records: by their details, by a position or a pattern, and by likeness to one another.

mod filter;
mod tally;

pub(crate) use filter::Filter;
