//! The flags of a command that can save its openings as a book.

use std::path::PathBuf;

use fivescan::{Format, OwnedRecord, Scan};

use crate::{args::one_of, console::Console, destination::Destination, failure::Result};

/// How near a half the score of a balanced opening is, in points of percentage.
pub const USUAL_MARGIN: f64 = 10.0;

#[derive(clap::Args)]
pub struct Book {
    /// Also write the openings to this file, for a match manager
    #[arg(long, value_name = "FILE")]
    book: Option<PathBuf>,
    /// The format of the book [default: as its extension says, else offset]
    #[arg(long, value_name = "FORMAT", requires = "book", ignore_case = true, value_parser = one_of(Format::WRITABLE, Format::name))]
    to: Option<Format>,
    /// Keep only the openings in which the whole 95% interval of Black's score is near a half
    #[arg(long)]
    balanced: bool,
    /// How near, in points of percentage
    #[arg(long, value_name = "N", default_value_t = USUAL_MARGIN, requires = "balanced")]
    margin: f64,
    /// Write the files even if some input cannot be read
    #[arg(long)]
    pub skip_bad: bool,
}

impl Book {
    /// The margin as a share, if only balanced openings are wanted.
    pub fn margin(&self) -> Option<f64> {
        self.balanced.then_some(self.margin / 100.0)
    }

    pub fn open<'a>(&'a self, scan: &Scan, console: &'a Console) -> Result<Option<Destination<'a>>> {
        let Some(path) = &self.book else { return Ok(None) };
        scan.check_output(path)?;
        let format = self.to.map_or_else(|| Format::for_book(path), Ok)?;
        Destination::open(format, Some(path), console).map(Some)
    }

    pub fn write(&self, mut book: Destination, lines: &[OwnedRecord], console: &Console) -> Result<()> {
        if lines.is_empty() {
            console.note("no opening is left, so no book was written");
            return Ok(());
        }
        lines.iter().try_for_each(|line| book.write(&line.record()))?;
        book.finish(self.skip_bad)
    }
}
