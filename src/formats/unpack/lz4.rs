//! LZ4 streams, read to their true end.

use std::io::{self, BufRead, BufReader, Read};

use lz4_flex::frame::FrameDecoder;

use super::skippable::skip_frames;
use crate::error::{Error, ErrorKind};

/// LZ4 frames one after another. The decoder alone reports the end of each as the end of all, and takes a
/// stream that is cut between two blocks for a whole one.
pub(super) struct Lz4Frames<R: Read> {
    decoder: FrameDecoder<FailAtEnd<R>>,
    is_in_frame: bool,
}

impl<R: Read> Lz4Frames<R> {
    pub fn new(stream: R) -> Self {
        Self { decoder: FrameDecoder::new(FailAtEnd(BufReader::new(stream))), is_in_frame: false }
    }

    fn has_more(&mut self) -> io::Result<bool> {
        let FailAtEnd(stream) = self.decoder.get_mut();
        if self.is_in_frame {
            return Ok(true);
        }
        skip_frames(stream).map_err(io::Error::other)?;
        Ok(!stream.fill_buf()?.is_empty())
    }
}

impl<R: Read> Read for Lz4Frames<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        while !out.is_empty() && self.has_more()? {
            let read = self.decoder.read(out)?;
            self.is_in_frame = read > 0;
            if read > 0 {
                return Ok(read);
            }
        }
        Ok(0)
    }
}

/// A stream whose end is an error. The decoder is called only while a frame is unfinished, so it must never
/// reach the end.
struct FailAtEnd<R>(BufReader<R>);

impl<R: Read> Read for FailAtEnd<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let read = self.0.read(out)?;
        if read == 0 && !out.is_empty() {
            return Err(io::Error::other(Error::new(ErrorKind::Damaged, "the LZ4 stream is cut short")));
        }
        Ok(read)
    }
}
