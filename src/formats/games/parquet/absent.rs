//! What stands in for this folder in a build without the `parquet` feature. A Parquet file is still
//! recognised, so that the error can say what is missing.

use std::{io::Write, marker::PhantomData};

use super::codec::{Codec, FileInfo, Reader};
use crate::{
    error::{Result, bail},
    formats::{feed::Feed, whole::Whole},
    record::Record,
    row::Row,
};

pub(super) const CODEC: Codec = Codec { magic: Some(b"PAR1"), reader: Reader::Whole(read), encoder: None };

fn missing<T>() -> Result<T> {
    bail!(Unsupported, "this fivescan was built without its `parquet` feature")
}

fn read(_: Whole, _: &FileInfo, _: &mut dyn Feed) -> Result<()> {
    missing()
}

/// No writer can be made, so a table need keep nothing.
#[derive(Default)]
pub(crate) struct Table {}

impl Table {
    pub fn blank<R: Row>(_example: Option<&R>) -> Self {
        Self {}
    }

    pub fn blank_game() -> Self {
        Self {}
    }

    pub fn push(&mut self, _row: &impl Row) {}

    pub fn push_game(&mut self, _record: &Record) {}
}

pub(crate) struct ParquetWriter<W: Write + Send>(PhantomData<W>);

impl<W: Write + Send> ParquetWriter<W> {
    pub fn new(_out: W, _blank: Table) -> Result<Self> {
        missing()
    }

    pub fn push_record(&mut self, _record: &Record) -> Result<()> {
        missing()
    }

    pub fn push(&mut self, _table: Table) -> Result<()> {
        missing()
    }

    pub fn finish(self) -> Result<W> {
        missing()
    }
}
