//! Every position of every game: as rows of a table, as batches of tensors, and in the formats of trainers.
//!
//! A [`Sampling`] says which positions to take, and in what order. [`Scan::positions`](crate::Scan::positions) gives
//! a [`PositionRow`] for each, [`Scan::position_batches`](crate::Scan::position_batches) gives [`Tensors`], and
//! [`Scan::write_positions`](crate::Scan::write_positions) writes files.
//!
//! ```
//! use fivescan::{Error, Makes, Scan};
//! use fivescan::positions::{Columns, Sampling};
//!
//! let mut fours = 0;
//! Scan::new(["data/games.jsonl"]).positions(
//!     &Sampling::default(),
//!     &Columns::default(),
//!     || 0,
//!     |count, row| *count += u64::from(row.makes == Some(Makes::Four)),
//!     |_part, count| {
//!         fours += count;
//!         Ok::<(), Error>(())
//!     },
//! )?;
//! assert!(fours > 0);
//! # Ok::<(), Error>(())
//! ```

// What is asked for.
mod columns;
mod key;
mod random;
mod sampling;
mod split;

// The stages: a `Picker` makes `Picks` on the workers, and a `Mixer` cuts those into `Piece`s in order.
mod line;
mod mixer;
mod picker;
mod picks;

// What a piece becomes, on the workers again.
mod table;
mod tensors;

pub use columns::{Column, Columns};
pub use key::Key;
pub(crate) use line::Line;
pub(crate) use mixer::Mixer;
pub use picker::Totals;
pub(crate) use picker::{Picked, Picker, Purpose};
pub(crate) use picks::Piece;
pub use sampling::{Sampling, Symmetries};
pub(crate) use split::Owners;
pub use split::{Part, Split};
pub use table::PositionRow;
pub(crate) use table::visit_rows;
pub use tensors::Tensors;
