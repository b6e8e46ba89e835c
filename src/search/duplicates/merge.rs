//! Lists in a spill, each in the order of the records, read as one.

use std::{cmp::Reverse, collections::BinaryHeap, io, marker::PhantomData};

use bytemuck::Pod;

use super::{
    mark::Repeat,
    spill::{List, Spill},
};

/// Something about one record.
pub(super) trait Item: Pod {
    fn ordinal(self) -> u64;
}

impl Item for u64 {
    fn ordinal(self) -> u64 {
        self
    }
}

impl Item for Repeat {
    fn ordinal(self) -> u64 {
        self.ordinal
    }
}

struct Run {
    list: List,
    block: Vec<u8>,
    /// Where the next item starts in `block`.
    at: usize,
}

impl Run {
    fn next<T: Item>(&self) -> T {
        bytemuck::pod_read_unaligned(&self.block[self.at..][..size_of::<T>()])
    }
}

pub(super) struct Merge<T> {
    runs: Vec<Run>,
    /// The ordinal of each run's next item, and that run.
    next: BinaryHeap<Reverse<(u64, usize)>>,
    items: PhantomData<T>,
}

impl<T: Item> Merge<T> {
    pub fn new() -> Self {
        Self { runs: Vec::new(), next: BinaryHeap::new(), items: PhantomData }
    }

    /// `list` has been put away.
    pub fn add(&mut self, list: List, spill: &mut Spill) -> io::Result<()> {
        self.runs.push(Run { list, block: Vec::new(), at: 0 });
        self.line_up(self.runs.len() - 1, spill)
    }

    fn line_up(&mut self, number: usize, spill: &mut Spill) -> io::Result<()> {
        let run = &mut self.runs[number];
        if run.at == run.block.len() {
            run.at = 0;
            if !spill.take(&mut run.list, &mut run.block)? {
                return Ok(());
            }
        }
        self.next.push(Reverse((run.next::<T>().ordinal(), number)));
        Ok(())
    }

    /// The next item, if it has this ordinal.
    #[inline]
    pub fn take(&mut self, ordinal: u64, spill: &mut Spill) -> io::Result<Option<T>> {
        let Some(&Reverse((_, number))) = self.next.peek().filter(|Reverse((next, _))| *next == ordinal)
        else {
            return Ok(None);
        };
        self.next.pop();
        let run = &mut self.runs[number];
        let item = run.next();
        run.at += size_of::<T>();
        self.line_up(number, spill).map(|()| Some(item))
    }
}
