//! Rows that may have quotes, which the `csv` crate reads.

use std::io::{self, BufRead, Read};

use csv::StringRecord;

use crate::{
    error::{Error, Result},
    formats::text::{LimitedText, Text},
};

#[derive(Default)]
pub(super) struct Row {
    pub cells: StringRecord,
    /// The line that it starts on.
    pub line: u64,
    /// Whether the file ends within it.
    pub is_unterminated: bool,
}

impl Row {
    /// The number of cells, without blank ones at the end.
    pub fn used_cells(&self) -> usize {
        let blank = self.cells.iter().rev().take_while(|cell| cell.trim().is_empty()).count();
        self.cells.len() - blank
    }
}

/// Gives the crate no more than a line at a time, so that it never reads past the end of a row.
struct LineByLine<'t, 'a>(LimitedText<'t, 'a>);

impl Read for LineByLine<'_, '_> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let rest = self.0.fill_buf()?;
        let rest = &rest[..rest.len().min(out.len())];
        let length = memchr::memchr(b'\n', rest).map_or(rest.len(), |end| end + 1);
        self.0.read(&mut out[..length])
    }
}

pub(super) struct RowReader<'t, 'a>(csv::Reader<LineByLine<'t, 'a>>);

impl<'t, 'a> RowReader<'t, 'a> {
    pub fn new(text: &'t mut Text<'a>, delimiter: char) -> Self {
        let mut builder = csv::ReaderBuilder::new();
        builder.delimiter(delimiter as u8).has_headers(false).flexible(true);
        Self(builder.from_reader(LineByLine(LimitedText::new(text))))
    }

    /// The text from the next row on.
    pub fn text(&mut self) -> &mut Text<'a> {
        self.0.get_mut().0.unlimited()
    }

    /// Reads the next row into `row`, and returns whether there was one.
    pub fn read(&mut self, row: &mut Row) -> Result<bool> {
        while self.text().fill_buf()?.starts_with(b"\n") {
            self.text().consume_lines(1, 1);
        }
        row.line = self.text().line();
        self.0.get_mut().0.reset_limit();
        let is_row = self.0.read_record(&mut row.cells).map_err(|error| match error.into_kind() {
            csv::ErrorKind::Io(error) => Error::from(error),
            other => Error::invalid(format!("bad CSV: {other:?}")),
        })?;
        row.is_unterminated = self.0.get_ref().0.has_reached_end();
        Ok(is_row)
    }
}
