//! An entry for each record, in words or as a row: made on the workers, and joined into one output.

use std::io::Write;

use fivescan::{
    Scan,
    rows::{self, Row, RowWriter, Rows},
};

use crate::{
    console::Console,
    failure::{Result, fail},
    sink::Sink,
};

/// What a command that lists records can print.
#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Style {
    Text,
    Json,
    Jsonl,
    Csv,
    Parquet,
}

impl Style {
    fn of_rows(self) -> Option<rows::Style> {
        match self {
            Self::Text => None,
            Self::Json => Some(rows::Style::Json),
            Self::Jsonl => Some(rows::Style::Jsonl),
            Self::Csv => Some(rows::Style::Csv),
            Self::Parquet => Some(rows::Style::Parquet),
        }
    }
}

/// Some entries.
pub struct Entries {
    lines: String,
    rows: Option<Rows>,
    count: u64,
}

impl Entries {
    pub fn new(style: Style) -> Self {
        Self { lines: String::new(), rows: style.of_rows().map(Rows::new), count: 0 }
    }

    #[inline]
    pub fn add(&mut self, row: &impl Row, in_words: impl FnOnce() -> String) {
        self.count += 1;
        match &mut self.rows {
            Some(rows) => rows.push(row),
            None => self.lines.extend([&in_words(), "\n"]),
        }
    }
}

pub struct Listing<'a> {
    out: Out,
    is_terminal: bool,
    console: &'a Console,
    pub count: u64,
}

enum Out {
    Text(Sink),
    Rows(RowWriter<Sink>),
}

impl<'a> Listing<'a> {
    /// A listing whose rows have the columns of `R`.
    pub fn new<R: Row>(sink: Sink, style: Style, console: &'a Console) -> Result<Self> {
        let is_terminal = sink.is_terminal();
        let out = match style.of_rows() {
            Some(rows::Style::Parquet) if is_terminal => fail!("Parquet is not text, so give a file with -o"),
            Some(style) => Out::Rows(RowWriter::new::<R>(sink, style)?),
            None => Out::Text(sink),
        };
        Ok(Self { out, is_terminal, console, count: 0 })
    }

    pub fn put(&mut self, entries: Entries) -> Result<()> {
        self.count += entries.count;
        if self.is_terminal && entries.count > 0 && entries.rows.is_some() {
            self.console.end_progress();
        }
        match (&mut self.out, entries.rows) {
            (Out::Rows(writer), Some(mut rows)) => Ok(writer.put(&mut rows)?),
            (Out::Text(sink), None) => {
                Ok(self.console.above_progress(|| sink.write_all(entries.lines.as_bytes()))?)
            }
            _ => unreachable!("entries have the style of their listing"),
        }
    }

    /// Lists the plain row of each record, in the quickest way, and returns how many have findings.
    pub fn put_verdicts(&mut self, scan: &Scan) -> Result<u64> {
        let Out::Rows(writer) = &mut self.out else { unreachable!("verdicts are only listed as rows") };
        if self.is_terminal {
            self.console.end_progress();
        }
        Ok(scan.write_rows(writer)?)
    }

    /// Ends the output. Text ends with `totals`.
    pub fn finish(self, totals: &str) -> Result<()> {
        match self.out {
            Out::Text(sink) => sink.finish(totals, self.console),
            Out::Rows(writer) => writer.finish()?.finish("", self.console),
        }
    }
}
