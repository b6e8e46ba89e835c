//! From the rows of the arrays to a zip.

use std::{
    fs::File,
    io::{self, BufWriter, Seek, Write},
};

use zip::{ZipWriter, write::SimpleFileOptions};

use super::ARRAYS;
use crate::{
    board::Size,
    error::{Error, Result},
};

/// The arrays of a file being written. A zip holds one after another, so they wait in temporary files.
pub(crate) struct Arrays {
    files: Vec<BufWriter<File>>,
    samples: usize,
}

impl Arrays {
    pub fn new() -> Result<Self> {
        let files =
            ARRAYS.iter().map(|_| tempfile::tempfile().map(BufWriter::new)).collect::<io::Result<_>>();
        let files = files.map_err(|error| Error::from(error).within("cannot make a temporary file"))?;
        Ok(Self { files, samples: 0 })
    }

    pub fn push(&mut self, mut samples: &[u8], size: Size) -> Result<()> {
        while !samples.is_empty() {
            for (array, file) in ARRAYS.iter().zip(&mut self.files) {
                let (row, rest) = samples.split_at(array.row_bytes(size.area()));
                file.write_all(row)?;
                samples = rest;
            }
            self.samples += 1;
        }
        Ok(())
    }

    pub fn finish(self, size: Size, out: &mut dyn Write) -> Result<()> {
        let mut zip = ZipWriter::new_stream(out);
        for (array, file) in ARRAYS.iter().zip(self.files) {
            let mut file = file.into_inner().map_err(io::IntoInnerError::into_error)?;
            let is_large = file.stream_position()? >= 1 << 31;
            file.rewind()?;
            let options = SimpleFileOptions::default().compression_level(Some(1)).large_file(is_large);
            zip.start_file(format!("{}.npy", array.name), options).map_err(io::Error::from)?;
            zip.write_all(&array.header(self.samples, size.area()).to_bytes())?;
            io::copy(&mut file, &mut zip)?;
        }
        zip.finish().map_err(io::Error::from)?;
        Ok(())
    }
}
