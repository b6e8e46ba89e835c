//! What stands in for `parquet.rs` in a build without that feature.

use std::{convert::Infallible, fs::File};

use super::Feed;
use crate::{
    error::{Error, Result},
    record::Record,
};

pub(crate) type Table = Infallible;

fn missing<T>() -> Result<T> {
    Err(Error::invalid("this fivescan was built without its `parquet` feature"))
}

pub(crate) fn table(_: &[Record], _: bool) -> Result<Table> {
    missing()
}

pub(crate) struct ParquetWriter<W>(W);

impl<W> ParquetWriter<W> {
    pub fn new(_: W, _: bool) -> Result<Self> {
        missing()
    }

    pub fn push(&mut self, table: &Table) -> Result<()> {
        match *table {}
    }

    pub fn finish(self) -> Result<W> {
        Ok(self.0)
    }
}

pub(super) fn read(_: &File, _: bool, _: &str, _: &mut dyn Feed) -> Result<()> {
    missing()
}
