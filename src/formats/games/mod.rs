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
pub use self::{
    grid::Exercise,
    sgf::{MoveTree, Notes, Shape, TreeNode, add_lines_to_sgf},
};
pub(crate) use self::{
    renlib::Library,
    selfplay::{Excerpt, encode_excerpt, npz},
    sgf::{MergedTree, round_brackets, send_lines_of, sgf_label, turned_entries, write_sgf_node},
};
use super::{Format, list::with_formats};

macro_rules! look_up {
    ($($(#[$doc:meta])* $variant:ident = $name:literal => $codec:path,)+) => {
        pub(super) fn codec(format: Format) -> &'static Codec {
            match format {
                $(Format::$variant => &$codec,)+
            }
        }
    };
}
with_formats!(look_up);
