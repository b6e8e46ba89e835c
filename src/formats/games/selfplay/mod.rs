//! The training data of c-gomoku-cli and Rapfi.
//!
//! A *sample* is a position within a game, with the move that was played there and the game's result. `bin`,
//! `samples` and `npz` hold samples, and a game that is written in them becomes one for each of its moves.
//! `binpack` holds whole games.

mod bin;
mod binpack;
mod framing;
pub(crate) mod npz;
mod sample;
mod split;
mod table;

pub(crate) use self::sample::Excerpt;
pub(super) use self::{
    bin::CODEC as BIN_CODEC, binpack::CODEC as BINPACK_CODEC, table::CODEC as SAMPLES_CODEC,
};
use crate::{
    error::{Result, bail},
    formats::Format,
    record::RawRecord,
};

/// Appends a part of a record in one of these formats, or refuses it before appending anything.
pub(crate) fn encode_excerpt(
    format: Format,
    record: &RawRecord,
    excerpt: &Excerpt,
    out: &mut Vec<u8>,
) -> Result<()> {
    match format {
        Format::Bin => bin::write(record, excerpt, out),
        Format::Binpack => binpack::write(record, excerpt, out),
        Format::Npz => npz::write(record, excerpt, out),
        Format::Samples => table::write(record, excerpt, out),
        _ => bail!(Unsupported, "{format} is no format for training"),
    }
}
