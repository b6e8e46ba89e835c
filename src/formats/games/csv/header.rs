//! What the header makes of the rows below it.

use std::ops::Range;

use csv::StringRecord;
use memchr::memchr2;

use super::{Layout, rows::Row, unquoted};
use crate::{
    board::ones,
    error::{Error, Result, bail},
    formats::{
        games::{
            codec::FileInfo,
            fields::{self, Column, Field, Fields},
        },
        text::{LONGEST, escape},
    },
    kernel::Kernel,
};

pub(super) struct Header {
    pub names: StringRecord,
    columns: Vec<Column>,
    moves_column: usize,
    delimiter: char,
}

impl Header {
    pub fn new(names: StringRecord, layout: Layout, input: &FileInfo) -> Result<Self> {
        let columns = Column::all(&names.iter().map(unquoted).collect::<Vec<_>>(), input.options);
        for (place, column) in columns.iter().enumerate() {
            if matches!(column, Column::Field(_)) && columns[..place].contains(column) {
                let error = Error::invalid(format!("the column `{}` repeats an earlier one", &names[place]));
                return Err(error.at_line(layout.lines_above_header as u64 + 1));
            }
        }
        let moves_column =
            columns.iter().position(|column| *column == Column::Field(Field::Moves)).unwrap_or(0);
        Ok(Self { names, columns, moves_column, delimiter: layout.delimiter })
    }

    /// Whether the row is a spreadsheet's sum of the rows above.
    pub fn is_total(&self, row: &Row) -> bool {
        let moves = row.cells.get(self.moves_column).unwrap_or("");
        (moves.trim().is_empty() || is_label_of_total(moves)) && row.cells.iter().any(is_label_of_total)
    }

    /// Whether a quoted cell has run on into the rows below: to the end of the file, or over a whole row.
    fn has_open_quote(&self, row: &Row) -> bool {
        let text = row.cells.as_slice();
        if !text.contains('\n') {
            return false;
        }
        let columns = self.columns.len();
        let is_row = |line: &str| columns > 2 && line.split(self.delimiter).count() == columns;
        let holds_a_row = |cell: &str| cell.lines().skip(1).any(is_row);
        (row.is_unterminated && text.ends_with('\n')) || row.cells.iter().any(holds_a_row)
    }

    /// Makes `raw` the packed fields of a row.
    pub fn pack(&self, row: &Row, raw: &mut Vec<u8>) -> Result<()> {
        if self.has_open_quote(row) {
            bail!("a quote opens in this row and does not close, so it takes in the rows below");
        }
        let cells = row.cells.len();
        let columns = self.columns.len();
        if cells <= self.moves_column || (cells > columns && row.used_cells() > columns) {
            bail!("this row has {cells} fields, but the header has {columns}; is a quote missing?");
        }
        raw.clear();
        for (column, cell) in self.columns.iter().zip(&row.cells).filter(|(_, cell)| !cell.is_empty()) {
            match column {
                Column::Field(field) => fields::pack(raw, *field, escape::unguarded(cell)),
                Column::Tag(name) => fields::pack_tag(raw, name, escape::unguarded(cell)),
                Column::Unread => {}
            }
        }
        Ok(())
    }

    /// The length of the first line of `text`, if it is plainly a game: no quotes, a cell for each column, and moves that
    /// start with a point. Most are, and are split by [`Self::split_plain`] on any thread.
    #[inline]
    pub fn plain_row(&self, text: &[u8]) -> Option<usize> {
        let length = memchr2(b'\n', b'"', text).filter(|&end| text[end] == b'\n' && end <= LONGEST)?;
        let mut cells = 1;
        let mut moves_start = 0;
        Kernel::for_parsers().find_bytes(&text[..length], [self.delimiter as u8], |start, [ends]| {
            if let Some(end) = self.moves_column.checked_sub(cells).and_then(|more| ones(ends).nth(more)) {
                moves_start = start + end as usize + 1;
            }
            cells += ends.count_ones() as usize;
        });
        let has_moves = matches!(text[moves_start..length], [b'a'..=b'z' | b'A'..=b'Z', b'0'..=b'9', ..]);
        (has_moves && cells == self.columns.len()).then_some(length)
    }

    #[inline]
    pub fn split_plain<'a>(&'a self, row: &'a str) -> Fields<'a> {
        let mut fields = Fields::default();
        let mut columns = self.columns.iter();
        let mut start = 0;
        Kernel::for_parsers().find_bytes(
            row.as_bytes(),
            [self.delimiter as u8],
            #[inline(always)]
            |offset, [ends]| {
                for end in ones(ends).map(|bit| offset + bit as usize) {
                    take_cell(columns.next(), row, std::mem::replace(&mut start, end + 1)..end, &mut fields);
                }
            },
        );
        take_cell(columns.next(), row, start..row.len(), &mut fields);
        fields
    }
}

#[inline(always)]
fn take_cell<'a>(column: Option<&'a Column>, row: &'a str, cell: Range<usize>, fields: &mut Fields<'a>) {
    match column.filter(|_| !cell.is_empty()) {
        Some(Column::Field(field)) => fields.values[*field as usize] = Some(escape::unguarded(&row[cell])),
        Some(Column::Tag(name)) => fields.tags.push((name, escape::unguarded(&row[cell]))),
        Some(Column::Unread) | None => {}
    }
}

fn is_label_of_total(cell: &str) -> bool {
    let word = cell.trim().trim_end_matches(':');
    ["total", "totals", "sum", "grand total"].iter().any(|label| word.eq_ignore_ascii_case(label))
}
