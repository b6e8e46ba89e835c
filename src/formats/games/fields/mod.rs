//! A record as named fields of text, which is how JSON, CSV, Parquet and the RenjuNet database hold it.

mod annotations;
mod field;
mod folder;
mod packed;
mod read;
mod write;

pub(super) use self::{
    field::{Column, Field},
    packed::{pack, pack_tag, packed_parser, unpack},
    read::{Fields, Setting},
    write::{Extras, check_length, details, stones_of},
};
