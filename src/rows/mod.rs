//! Rows for scripts and tables: what `judge`, `find`, `analyze` and `review` print as CSV, JSON and Parquet.
//!
//! A [`Row`] lists its typed cells once, and a [`RowWriter`] writes any row in any [`Style`]. A pair of rows is a
//! row, which is how a job adds columns to those of a [`Record`](crate::Record):
//!
//! ```
//! use fivescan::{Game, Record, Review, Rule, Size, Solver};
//! use fivescan::rows::{RowWriter, Style};
//!
//! let game = Game::parse("h8 i9", Size::STANDARD, Rule::Renju)?;
//! let mut writer = RowWriter::new::<(Record, Review)>(Vec::new(), Style::Csv)?;
//! writer.write(&(Record::new(&game), Solver::new().review(&game, 0, None)))?;
//! let table = String::from_utf8_lossy(&writer.finish()?).into_owned();
//! assert!(table.starts_with("source,index,") && table.contains(",termination,losing_move_ply,"));
//! # Ok::<(), fivescan::Error>(())
//! ```

mod pen;
mod positions;
mod text;
mod writer;

pub(crate) use self::positions::PositionRows;
pub use self::writer::{RowWriter, Rows, Style};
pub use crate::{
    record::Found,
    row::{Cell, Cells, Row},
};
