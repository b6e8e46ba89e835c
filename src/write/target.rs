//! Where a writer's bytes go.

use std::io::{self, BufWriter, Write};

use crate::{error::Result, files::Output, formats::Compressor};

pub(super) enum Target<'a> {
    File(Output),
    Compressed(Box<Compressor<Output>>),
    Stream(BufWriter<Box<dyn Write + Send + 'a>>),
}

impl Target<'_> {
    /// Puts a file in place, or flushes a stream.
    pub fn finish(self) -> Result<()> {
        match self {
            Self::File(output) => output.commit(),
            Self::Compressed(compressor) => compressor.finish()?.commit(),
            Self::Stream(mut stream) => Ok(stream.flush()?),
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
