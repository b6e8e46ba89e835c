//! The game formats. Each has a file or a folder that reads it and writes it, and that describes it in a
//! [`Codec`].

// What the formats share.
mod binary;
mod codec;
mod fields;
mod move_lines;
mod notation;
pub(super) mod npy_header;
mod playing_order;
mod spellings;

mod books;
mod c5;
mod csv;
mod five;
pub(super) mod grid;
pub(super) mod json;
pub(super) mod moves;
mod npy;
#[cfg_attr(not(feature = "parquet"), path = "parquet/absent.rs")]
pub(crate) mod parquet;
pub(super) mod playok;
mod psq;
mod rec;
pub(super) mod renlib;
mod rif;
pub(super) mod selfplay;
mod sgf;

use self::codec::Codec;
pub(super) use self::codec::{FileInfo, Reader};
pub use self::grid::Exercise;
pub(crate) use self::{selfplay::npz, sgf::MergedTree};
use super::format::Format;

pub(super) fn codec(format: Format) -> &'static Codec {
    match format {
        Format::Five => &five::CODEC,
        Format::Grid => &grid::CODEC,
        Format::Jsonl | Format::Json => &json::CODEC,
        Format::Moves => &moves::CODEC,
        Format::Csv => &csv::CODEC,
        Format::Psq => &psq::CODEC,
        Format::Rec => &rec::CODEC,
        Format::Sgf => &sgf::CODEC,
        Format::Playok => &playok::CODEC,
        Format::Rif => &rif::CODEC,
        Format::Npy => &npy::CODEC,
        Format::Bin => &selfplay::BIN_CODEC,
        Format::Binpack => &selfplay::BINPACK_CODEC,
        Format::Parquet => &parquet::CODEC,
        Format::Npz => &npz::CODEC,
        Format::Samples => &selfplay::SAMPLES_CODEC,
        Format::Offset => &books::OFFSET_CODEC,
        Format::Pos => &books::POS_CODEC,
        Format::C5 => &c5::CODEC,
        Format::Lib => &renlib::CODEC,
        Format::Baekjoon => &grid::BAEKJOON_CODEC,
        Format::Xo => &grid::XO_CODEC,
    }
}

/// The order in which a text is tried: from the formats with a sure mark to those that much can pass for.
pub(super) const TEXT_FORMATS: &[Format] = &[
    Format::Psq,
    Format::Rif,
    Format::C5,
    Format::Jsonl,
    Format::Playok,
    Format::Csv,
    Format::Sgf,
    Format::Samples,
    Format::Moves,
    Format::Rec,
    Format::Offset,
    Format::Grid,
];
