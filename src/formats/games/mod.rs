//! The game formats. Each has a file or a folder that reads it and writes it, and that describes it in a
//! [`Codec`].

// What the formats share.
mod binary;
mod codec;
mod fields;
mod move_lines;
mod move_objects;
mod notation;
pub(super) mod npy_header;
mod numbered_moves;
mod playing_order;
mod spellings;
mod xml;

pub(super) mod binary_pos;
pub(super) mod books;
mod c5;
mod csv;
mod five;
pub(super) mod grid;
pub(super) mod json;
pub(super) mod moves;
mod npy;
mod offline;
mod one_game;
#[cfg_attr(not(feature = "parquet"), path = "parquet/absent.rs")]
pub(crate) mod parquet;
pub(super) mod playok;
mod psq;
mod rec;
mod renju;
pub(super) mod renlib;
mod rif;
mod sav;
mod selfplay;
mod sgf;

use self::codec::Codec;
pub(super) use self::codec::{FileInfo, Reader};
pub use self::grid::Exercise;
pub(crate) use self::{
    selfplay::npz,
    sgf::{MergedTree, round_brackets, send_lines_of, write_sgf_node},
};
use crate::names::named;

/// Declares [`Format`], and gives each its [`Codec`].
macro_rules! formats {
    ($($(#[$doc:meta])* $variant:ident = $name:literal => $codec:path,)+) => {
        named! {
            /// A file format. All can be read, and those in [`Format::WRITABLE`] can be written.
            #[non_exhaustive]
            pub enum Format ("format") {
                $($(#[$doc])* $variant = $name,)+
            }
        }

        pub(super) fn codec(format: Format) -> &'static Codec {
            match format {
                $(Format::$variant => &$codec,)+
            }
        }
    };
}

// A text is tried in this order: from the formats with a sure mark to those that much can pass for.
formats! {
    /// The record file.
    Five = "five" => five::CODEC,
    /// Piskvork and Gomocup.
    Psq = "psq" => psq::CODEC,
    /// The RenjuNet database.
    Rif = "rif" => rif::CODEC,
    /// RenjuOffline's database, as XML.
    Offline = "offline" => offline::CODEC,
    /// The record of China's computer games contest.
    C5 = "c5" => c5::CODEC,
    /// JSON Lines, or one JSON array or object.
    Jsonl = "jsonl" => json::CODEC,
    /// The objects of `jsonl`, written as one array.
    Json = "json" => json::CODEC,
    /// PlayOK's game lists.
    Playok = "playok" => playok::CODEC,
    /// A table with a `moves` column.
    Csv = "csv" => csv::CODEC,
    /// Smart Game Format.
    Sgf = "sgf" => sgf::CODEC,
    /// A game that Yixin-Board has saved.
    Sav = "sav" => sav::CODEC,
    /// A game a line, after its winner, with columns that leave out `i`.
    Renju = "renju" => renju::CODEC,
    /// The samples that c-gomoku-cli writes as CSV.
    Samples = "samples" => selfplay::SAMPLES_CODEC,
    /// One game, with a move on each line.
    OneGame = "one-game" => one_game::CODEC,
    /// A game a line, as `h8i9j10`.
    Moves = "moves" => moves::CODEC,
    /// Gomotur.
    Rec = "rec" => rec::CODEC,
    /// An opening book of Piskvork or c-gomoku-cli, as offsets from the centre.
    Offset = "offset" => books::OFFSET_CODEC,
    /// Boards as rows of cells, as in the two programming exercises.
    Grid = "grid" => grid::CODEC,
    /// An opening book of c-gomoku-cli, as points with row 1 at the top.
    Pos = "pos" => books::POS_CODEC,
    /// The input of Baekjoon 2615, which is a grid.
    Baekjoon = "baekjoon" => grid::BAEKJOON_CODEC,
    /// The input of the cờ caro exercise, which is a grid.
    Xo = "xo" => grid::XO_CODEC,
    /// A NumPy array of boards.
    Npy = "npy" => npy::CODEC,
    /// A Parquet table with the columns that `convert` writes.
    Parquet = "parquet" => parquet::CODEC,
    /// Self-play positions of c-gomoku-cli and Rapfi.
    Bin = "bin" => selfplay::BIN_CODEC,
    /// Self-play games of c-gomoku-cli and Rapfi.
    Binpack = "binpack" => selfplay::BINPACK_CODEC,
    /// Rapfi's training arrays.
    Npz = "npz" => npz::CODEC,
    /// A RenLib library.
    Lib = "lib" => renlib::CODEC,
    /// The binary `.pos` of renju programs.
    BinaryPos = "binary-pos" => binary_pos::CODEC,
}
