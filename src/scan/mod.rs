//! From inputs to batches to results, in parallel and in order.
//!
//! The calling thread [`walk`]s the inputs and cuts them into [`task`]s. Workers turn each task into batches
//! and add those to a part of the result, and [`run`] hands the parts back in order. The other files are the
//! jobs that are built on that.

mod aliases;
mod database;
mod fingerprint;
mod held;
mod input;
mod notes;
mod run;
mod settings;
mod task;
mod unknown_names;
mod walk;

// The jobs.
mod count;
mod matches;
mod page;
mod passed_over;
mod rows;
mod solve;
mod unique;
mod visit;
mod write;

pub use aliases::Aliases;
pub use count::Summary;
pub use database::Database;
pub use page::Page;
pub use settings::{Event, Scan};
