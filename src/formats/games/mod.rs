//! The game formats. Each has a file or a folder that reads it and writes it, and that describes it in a
//! [`Codec`].

// What the formats share.
mod binary;
mod codec;
mod fields;
mod move_lines;
mod notation;
mod spellings;

mod csv;
mod five;
pub(super) mod grid;
pub(super) mod json;
pub(super) mod moves;
mod npy;
#[cfg_attr(not(feature = "parquet"), path = "parquet/absent.rs")]
pub(crate) mod parquet;
mod playok;
mod psq;
mod rec;
mod rif;
pub(super) mod selfplay;
mod sgf;

use self::codec::Codec;
pub(super) use self::codec::{FileInfo, Reader};
use super::format::Format;

pub(super) fn codec(format: Format) -> &'static Codec {
    match format {
        Format::Five => &five::CODEC,
        Format::Grid => &grid::CODEC,
        Format::Jsonl => &json::CODEC,
        Format::Moves => &moves::CODEC,
        Format::Csv => &csv::CODEC,
        Format::Psq => &psq::CODEC,
        Format::Rec => &rec::CODEC,
        Format::Sgf => &sgf::CODEC,
        Format::Playok => &playok::CODEC,
        Format::Rif => &rif::CODEC,
        Format::Npy => &npy::CODEC,
        Format::Bin => &selfplay::POSITIONS_CODEC,
        Format::Binpack => &selfplay::GAMES_CODEC,
        Format::Parquet => &parquet::CODEC,
    }
}

/// The order in which a text is tried: from the formats with a sure mark to those that much can pass for.
pub(super) const TEXT_FORMATS: &[Format] = &[
    Format::Psq,
    Format::Rif,
    Format::Jsonl,
    Format::Playok,
    Format::Csv,
    Format::Sgf,
    Format::Moves,
    Format::Rec,
    Format::Grid,
];
