//! An entry for each record: formatted on the workers, and joined into one output.

use fivescan::{Record, Scan};

use crate::{console::Console, failure::Result, sink::Sink};

/// How entries are joined.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    Lines,
    JsonArray,
}

impl Layout {
    /// Appends the entry that `write` writes. In an array, every entry has a comma before it, and
    /// [`Listing::put`] turns the very first comma into the opening bracket.
    #[inline]
    pub fn add(self, out: &mut Vec<u8>, write: impl FnOnce(&mut Vec<u8>)) {
        if self == Self::JsonArray {
            out.extend(b",\n");
        }
        write(out);
        if self == Self::Lines {
            out.push(b'\n');
        }
    }
}

pub struct Listing<'a> {
    sink: Sink,
    layout: Layout,
    console: &'a Console,
    is_empty: bool,
}

impl<'a> Listing<'a> {
    pub fn new(sink: Sink, layout: Layout, console: &'a Console) -> Self {
        Self { sink, layout, console, is_empty: true }
    }

    /// Writes a line that is no entry.
    pub fn put_header(&mut self, header: &str) -> Result<()> {
        self.sink.put(format!("{header}\n"), self.console)
    }

    pub fn is_empty(&self) -> bool {
        self.is_empty
    }

    /// Lists the entry that `write` writes for each record of a scan.
    pub fn put_each(&mut self, scan: &Scan, write: impl Fn(&Record, &mut Vec<u8>) + Sync) -> Result<()> {
        let layout = self.layout;
        scan.fold_in_parts(
            Vec::new,
            |entries, record| layout.add(entries, |out| write(&record, out)),
            |entries| self.put(entries),
        )
    }

    /// Lists entries that [`Layout::add`] has made.
    pub fn put(&mut self, mut entries: Vec<u8>) -> Result<()> {
        if self.is_empty && !entries.is_empty() {
            self.is_empty = false;
            if self.layout == Layout::JsonArray {
                entries[0] = b'[';
            }
        }
        self.sink.put(entries, self.console)
    }

    /// Ends the output, with `rest` after the entries.
    pub fn finish(self, rest: &str) -> Result<()> {
        let close = match self.layout {
            Layout::Lines => "",
            Layout::JsonArray if self.is_empty => "[]\n",
            Layout::JsonArray => "\n]\n",
        };
        self.sink.finish([close, rest].concat(), self.console)
    }
}
