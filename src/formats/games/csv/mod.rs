//! `csv`: a header and a game a row, as spreadsheets save them.

mod header;
mod rows;
mod write;

use std::{io::BufRead, sync::Arc};

use self::{
    header::Header,
    rows::{Row, RowReader},
};
use super::{
    codec::{Codec, Encoder, FileInfo, Reader},
    fields::{self, Field, Setting},
    notation::may_hold_a_point,
};
use crate::{
    error::{Result, bail},
    formats::{feed::Feed, text::Text},
};

pub(super) const CODEC: Codec = Codec {
    magic: None,
    reader: Reader::Text { looks_like, read },
    encoder: Some(Encoder { header: write::header, write: write::write, losses: write::losses }),
};

/// The delimiter of a table with one column, whose moves may have commas between them. It is ASCII's unit
/// separator, which text does not hold.
const NO_DELIMITER: char = '\x1f';

/// Where a table starts, and how its rows are split.
#[derive(Clone, Copy)]
struct Layout {
    lines_above_header: usize,
    delimiter: char,
}

impl Layout {
    /// Looks for the header among the first lines, as a title may come before it.
    fn find(head: &str) -> Option<Self> {
        let lines = head.lines().enumerate().filter(|(_, line)| !line.trim().is_empty());
        lines.take(20).find_map(|(lines_above_header, line)| {
            Some(Self { lines_above_header, delimiter: delimiter_of_header(line)? })
        })
    }
}

/// The delimiter of `line`, if it is a header with a `moves` column.
fn delimiter_of_header(line: &str) -> Option<char> {
    let is_moves = |cell: &str| unquoted(cell).trim().eq_ignore_ascii_case("moves");
    let delimiter = ['|', '\t', ';', ',']
        .into_iter()
        .filter(|&delimiter| line.split(delimiter).any(is_moves))
        .max_by_key(|&delimiter| line.matches(delimiter).count())?;
    Some(if line.contains(delimiter) { delimiter } else { NO_DELIMITER })
}

fn unquoted(cell: &str) -> &str {
    cell.trim().trim_matches('"')
}

fn looks_like(head: &str, _: &FileInfo) -> bool {
    let Some(Layout { lines_above_header, delimiter }) = Layout::find(head) else { return false };
    let mut lines = head.lines().skip(lines_above_header);
    let header = lines.next().unwrap_or_default();
    let is_sgf_or_json = header.trim_start().starts_with(['(', '{']);
    if is_sgf_or_json {
        return false;
    }
    // In a table of results, `moves` is a count.
    let column = header.split(delimiter).position(|cell| Field::named(unquoted(cell)) == Some(Field::Moves));
    let cells: Vec<&str> = lines.take(20).filter_map(|line| line.split(delimiter).nth(column?)).collect();
    let is_count = |cell: &str| cell.trim().parse::<f64>().is_ok() && !may_hold_a_point(cell.as_bytes());
    cells.is_empty() || !cells.into_iter().all(is_count)
}

fn read(text: &mut Text, input: &FileInfo, feed: &mut dyn Feed) -> Result<()> {
    let Some(layout) = Layout::find(text.head().text) else {
        bail!("found no header row with a `moves` column");
    };
    for _ in 0..layout.lines_above_header {
        text.next_line(feed)?;
    }
    let mut rows = RowReader::new(text, layout.delimiter);
    let mut row = Row::default();
    rows.read(&mut row)?;
    let header = Arc::new(Header::new(row.cells.clone(), layout, input)?);

    let setting = Setting::of(input);
    let parsers_header = header.clone();
    // Packed fields are no UTF-8.
    feed.parse_with(Arc::new(move |raw, draft| {
        str::from_utf8(raw)
            .map_or_else(|_| fields::unpack(raw), |row| parsers_header.split_plain(row))
            .fill(&setting, draft)
    }));
    let mut raw = Vec::new();
    loop {
        let text = rows.text();
        let line = text.line();
        let rest = text.fill_buf()?;
        if let Some(length) = header.plain_row(rest) {
            feed.record(Some(line), &rest[..length])?;
            text.consume_lines(length + 1, 1);
            continue;
        }
        if !rows.read(&mut row)? {
            return Ok(());
        }
        if row.used_cells() == 0 || row.cells == header.names {
            continue;
        }
        if header.is_total(&row) {
            input.remark("passed over a row of totals", feed);
            continue;
        }
        match header.pack(&row, &mut raw) {
            Ok(()) => feed.record(Some(row.line), &raw)?,
            Err(error) => feed.bad_record(error.at_line(row.line))?,
        }
    }
}
