//! Many lists of bytes in one temporary file.

use std::{
    collections::VecDeque,
    io::{self, Read, Seek, SeekFrom, Write},
};

use tempfile::SpooledTempFile;

pub(super) struct Spill(SpooledTempFile);

/// Items that are added and then taken in order, a block at a time. No item lies across two blocks.
#[derive(Default)]
pub(super) struct List {
    /// The start and the length of each block in the spill.
    blocks: VecDeque<(u64, usize)>,
    /// The items after those.
    rest: Vec<u8>,
}

impl List {
    pub fn is_empty(&self) -> bool {
        self.blocks.is_empty() && self.rest.is_empty()
    }
}

impl Spill {
    /// The file is made only once there are more bytes than `most_in_memory`.
    pub fn new(most_in_memory: usize) -> Self {
        Self(SpooledTempFile::new(most_in_memory))
    }

    #[inline]
    pub fn push(&mut self, list: &mut List, item: &[u8], block_bytes: usize) -> io::Result<()> {
        if list.rest.len() + item.len() > block_bytes {
            self.write_rest(list)?;
        }
        list.rest.extend_from_slice(item);
        Ok(())
    }

    fn write_rest(&mut self, list: &mut List) -> io::Result<()> {
        if !list.rest.is_empty() {
            list.blocks.push_back((self.0.seek(SeekFrom::End(0))?, list.rest.len()));
            self.0.write_all(&list.rest)?;
            list.rest.clear();
        }
        Ok(())
    }

    /// Frees the memory of a list that is complete.
    pub fn put_away(&mut self, list: &mut List) -> io::Result<()> {
        self.write_rest(list)?;
        list.rest = Vec::new();
        Ok(())
    }

    /// Moves the first block of a list that has been put away into `block`, and says whether there was one.
    pub fn take(&mut self, list: &mut List, block: &mut Vec<u8>) -> io::Result<bool> {
        let Some((start, length)) = list.blocks.pop_front() else { return Ok(false) };
        block.resize(length, 0);
        self.0.seek(SeekFrom::Start(start))?;
        self.0.read_exact(block).map(|()| true)
    }
}
