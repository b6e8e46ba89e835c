//! LZ4 streams, read to their true end.

use std::io::{self, BufRead, BufReader, Read};

/// LZ4 frames one after another. The decoder alone reports the end of each as the end of all, and takes a
/// stream that is cut between two blocks for a whole one.
pub(super) struct Lz4Frames<R: Read> {
    decoder: lz4_flex::frame::FrameDecoder<Endless<R>>,
    is_in_frame: bool,
}

/// A stream whose end is an error.
struct Endless<R>(BufReader<R>);

impl<R: Read> Read for Endless<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        match self.0.read(out)? {
            0 if !out.is_empty() => Err(io::Error::other("the LZ4 stream is cut short")),
            read => Ok(read),
        }
    }
}

impl<R: Read> Lz4Frames<R> {
    pub fn new(stream: R) -> Self {
        Self {
            decoder: lz4_flex::frame::FrameDecoder::new(Endless(BufReader::new(stream))),
            is_in_frame: false,
        }
    }
}

impl<R: Read> Read for Lz4Frames<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        while !out.is_empty() && (self.is_in_frame || !self.decoder.get_mut().0.fill_buf()?.is_empty()) {
            let read = self.decoder.read(out)?;
            self.is_in_frame = read > 0;
            if read > 0 {
                return Ok(read);
            }
        }
        Ok(0)
    }
}
