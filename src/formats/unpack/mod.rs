//! Compression and archives, and the limits that keep a small file from unpacking without end.

mod compression;
mod limits;
mod lz4;
mod member;
mod observed;
mod packing;
mod skippable;
mod tar;
mod zip;

pub(crate) use self::compression::{Compression, Compressor};
pub(super) use self::{
    compression::skip_to_compression,
    limits::{Expansion, check_depth, check_name},
    member::Member,
    observed::ObservedReader,
    packing::Packing,
    tar::for_each_in_tar,
    zip::Zip,
};
