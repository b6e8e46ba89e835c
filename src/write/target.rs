//! Where a writer's bytes go.

use std::io::{self, BufWriter, Write};

use crate::{error::Result, files::Output, formats::Compressor};

pub(super) enum Target<'a> {
    File(Output),
    Compressed(Box<Compressor<Output>>),
    Stream(BufWriter<Box<dyn Write + Send + 'a>>),
}

impl Target<'_> {
    /// Flushes a stream, or gives the file, which has yet to be put in place.
    pub fn finish(self) -> Result<Option<Output>> {
        match self {
            Self::File(output) => Ok(Some(output)),
            Self::Compressed(compressor) => Ok(Some(compressor.finish()?)),
            Self::Stream(mut stream) => Ok(stream.flush().map(|()| None)?),
        }
    }
}

impl Write for Target<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self {
            Self::File(output) => output.write(bytes),
            Self::Compressed(compressor) => compressor.as_writer().write(bytes),
            Self::Stream(stream) => stream.write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        match self {
            Self::File(output) => output.flush(),
            Self::Compressed(compressor) => compressor.as_writer().flush(),
            Self::Stream(stream) => stream.flush(),
        }
    }
}
