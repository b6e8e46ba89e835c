//! Counting the bytes that pass through a stream.

use std::io::{self, Read};

use crate::error::Result;

/// A stream that gives the length of each read to a closure, which may fail the read.
pub(crate) struct ObservedReader<'a, F> {
    stream: &'a mut dyn Read,
    observe: F,
}

impl<'a, F: FnMut(u64) -> Result<()>> ObservedReader<'a, F> {
    pub fn new(stream: &'a mut dyn Read, observe: F) -> Self {
        Self { stream, observe }
    }
}

impl<F: FnMut(u64) -> Result<()>> Read for ObservedReader<'_, F> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let read = self.stream.read(out)?;
        (self.observe)(read as u64).map_err(io::Error::other)?;
        Ok(read)
    }
}
