//! From inputs to batches to results, in parallel and in order.
//!
//! Every job passes through the same stages, which [`run`] joins:
//!
//! 1. **Walk.** The calling thread [`walk`]s the inputs and cuts them into [`task`]s.
//! 2. **Work.** A worker turns a task into batches, and the job adds each batch to the task's part of the result.
//! 3. **Collect.** The calling thread takes the parts in order, tells of their errors, and has the job deliver them.
//!
//! So a job is two functions, `add` and `deliver`.

mod again;
mod aliases;
mod ambiguous_dates;
mod database;
mod fingerprint;
mod held;
mod input;
mod notes;
mod options;
mod passed_over;
mod run;
mod settings;
mod solvers;
mod task;
mod unknown_names;
mod walk;

// The jobs.
mod count;
mod lookup;
mod matches;
mod page;
mod positions;
mod prove;
mod rows;
mod solve;
mod tree;
mod unique;
mod visit;
mod write;

pub use aliases::Aliases;
pub use count::Summary;
pub use database::Database;
pub use options::Topic;
pub use page::Page;
pub use settings::{Event, Scan};
