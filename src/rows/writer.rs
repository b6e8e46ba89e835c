//! Encoding rows on any thread, and putting them into one output in order.

use std::io::Write;

use super::text::{csv_header, write_csv, write_json};
use crate::{
    error::{Result, bail},
    formats::parquet::{ParquetWriter, Table},
    names::named,
    row::Row,
};

named! {
    /// A format of rows.
    #[non_exhaustive]
    pub enum Style ("format of rows") {
        /// A header, and a line for each row. A list has spaces between its items.
        Csv = "csv",
        /// An array of objects.
        Json = "json",
        /// An object on each line.
        Jsonl = "jsonl",
        /// A table with typed columns.
        Parquet = "parquet",
    }
}

/// Some encoded rows, on their way from a worker to a [`RowWriter`].
pub struct Rows {
    style: Style,
    /// In an array, every row has a comma before it, and the writer leaves out the very first.
    pub(super) text: Vec<u8>,
    table: Table,
}

impl Rows {
    /// None so far.
    pub fn new(style: Style) -> Self {
        Self { style, text: Vec::new(), table: Table::default() }
    }

    /// Adds a row.
    #[inline(always)]
    pub fn push(&mut self, row: &impl Row) {
        let text = &mut self.text;
        match self.style {
            Style::Parquet => return self.table.push(row),
            Style::Csv => write_csv(row, text),
            Style::Json | Style::Jsonl => {
                if self.style == Style::Json {
                    text.extend_from_slice(b",\n");
                }
                write_json(row, text);
            }
        }
        if self.style != Style::Json {
            text.push(b'\n');
        }
    }

    pub(super) fn style(&self) -> Style {
        self.style
    }
}

/// Writes rows of one kind. Give it single rows with [`Self::write`], many with [`Self::put`], or the verdicts of a
/// whole scan with [`Scan::write_rows`](crate::Scan::write_rows). Then call [`Self::finish`].
pub struct RowWriter<W: Write + Send> {
    style: Style,
    out: Out<W>,
}

enum Out<W: Write + Send> {
    Text { out: W, has_rows: bool },
    Parquet(Box<ParquetWriter<W>>),
}

impl<W: Write + Send> RowWriter<W> {
    /// A writer of rows with the columns of `R`.
    ///
    /// # Errors
    /// If the output fails, or this build has no Parquet.
    pub fn new<R: Row>(out: W, style: Style) -> Result<Self> {
        Self::start(out, style, None::<&R>)
    }

    /// A writer of rows with the columns of `example`, for a kind of row whose columns can be chosen.
    ///
    /// # Errors
    /// As [`Self::new`].
    pub fn like(example: &impl Row, out: W, style: Style) -> Result<Self> {
        Self::start(out, style, Some(example))
    }

    fn start(mut out: W, style: Style, example: Option<&impl Row>) -> Result<Self> {
        if style == Style::Parquet {
            return Ok(Self {
                style,
                out: Out::Parquet(ParquetWriter::new(out, Table::blank(example))?.into()),
            });
        }
        if style == Style::Csv {
            out.write_all(csv_header(example).as_bytes())?;
        }
        Ok(Self { style, out: Out::Text { out, has_rows: false } })
    }

    /// The format that it writes.
    pub fn style(&self) -> Style {
        self.style
    }

    /// Writes one row.
    ///
    /// # Errors
    /// If the output fails.
    pub fn write(&mut self, row: &impl Row) -> Result<()> {
        let mut rows = Rows::new(self.style);
        rows.push(row);
        self.put(&mut rows)
    }

    /// Writes `rows`, and leaves them empty, to be filled again.
    ///
    /// # Errors
    /// If the output fails, or they have another style.
    pub fn put(&mut self, rows: &mut Rows) -> Result<()> {
        match &mut self.out {
            _ if rows.style != self.style => bail!("these rows are {}, not {}", rows.style, self.style),
            Out::Parquet(file) => file.push(std::mem::take(&mut rows.table))?,
            Out::Text { .. } if rows.text.is_empty() => {}
            Out::Text { out, has_rows } => {
                if self.style == Style::Json && !*has_rows {
                    rows.text[0] = b'[';
                }
                *has_rows = true;
                out.write_all(&rows.text)?;
                rows.text.clear();
            }
        }
        Ok(())
    }

    /// Ends the rows, and gives the output back.
    ///
    /// # Errors
    /// If the output fails.
    pub fn finish(self) -> Result<W> {
        let mut out = match self.out {
            Out::Parquet(file) => file.finish()?,
            Out::Text { mut out, has_rows } => {
                if self.style == Style::Json {
                    out.write_all(if has_rows { b"\n]\n" } else { b"[]\n" })?;
                }
                out
            }
        };
        out.flush()?;
        Ok(out)
    }
}
