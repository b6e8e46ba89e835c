//! Writing records in any format.
//!
//! Writing has two halves. Encoding records into a [`Portion`] can run on any thread, and a [`Writer`] puts
//! portions into its output in order.

mod portion;
mod target;
mod writer;

pub(crate) use portion::Portion;
pub use writer::{Writer, Written};
