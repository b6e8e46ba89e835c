//! `parquet`: a table with a row for each record.
//!
//! This uses the column API of the `parquet` crate. Its Arrow API would be shorter to call, but the crates
//! behind that take longer to compile than all the rest of fivescan.

mod budget;
mod cell_text;
mod cells;
mod column;
mod failure;
mod pages;
mod point_names;
mod read;
mod table;
mod unpack;
mod write;

pub(crate) use self::{table::Table, write::ParquetWriter};
use super::codec::{Codec, Reader};

pub(super) const CODEC: Codec =
    Codec { magic: Some(b"PAR1"), reader: Reader::Whole(read::read), encoder: None };
