//! `csv`: a header and a game a row, as spreadsheets save them.

use std::sync::Arc;

use super::{
    Feed, escape,
    fields::{self, Field},
    text::{Rationed, Text},
};
use crate::{
    board::Colour,
    error::{Error, Result, bail},
    record::RawRecord,
    rules::Move,
};

pub(super) const HEADER: &str =
    "rows,cols,rule,to_move,recorded,black_player,white_player,event,date,black_stones,white_stones,moves\n";

/// The number of lines above the header, and the header's delimiter.
fn find_header(head: &str) -> Option<(usize, u8)> {
    let mut lines = head.lines().enumerate().filter(|(_, line)| !line.trim().is_empty()).take(20);
    lines.find_map(|(number, line)| {
        let has_moves = |&delimiter: &char| {
            line.split(delimiter)
                .any(|cell| cell.trim().trim_matches('"').trim().eq_ignore_ascii_case("moves"))
        };
        let delimiter = ['|', '\t', ';', ',']
            .into_iter()
            .filter(has_moves)
            .max_by_key(|&delimiter| line.matches(delimiter).count())?;
        // With one column, nothing in the file is a delimiter, and moves may have commas between them.
        Some((number, if line.contains(delimiter) { delimiter as u8 } else { 0x1f }))
    })
}

pub(super) fn looks_like(head: &str) -> bool {
    // In a table of results, `moves` is a count.
    let has_point = |line: &str| {
        line.as_bytes().windows(2).any(|pair| pair[0].is_ascii_alphabetic() && pair[1].is_ascii_digit())
    };
    find_header(head).is_some_and(|(above, delimiter)| {
        let mut rows = head.lines().skip(above).map(|line| line.split(char::from(delimiter)));
        let header: Vec<_> = rows.next().into_iter().flatten().collect();
        let column =
            header.iter().position(|cell| Field::named(cell.trim().trim_matches('"')) == Some(Field::Moves));
        let is_count = |cell: &str| cell.trim().parse::<f64>().is_ok() && !has_point(cell);
        let cells: Vec<_> = rows.take(20).filter_map(|mut row| row.nth(column?)).collect();
        !header[0].trim_start().starts_with(['(', '{'])
            && (cells.is_empty() || !cells.into_iter().all(is_count))
    })
}

/// Whether a quoted cell has run on into the rows below: to the end of the file, or over a whole row.
fn has_open_quote(row: &csv::StringRecord, delimiter: u8, columns: usize, is_last: bool) -> bool {
    let is_row = |line: &str| columns > 2 && line.split(char::from(delimiter)).count() == columns;
    row.as_slice().contains('\n')
        && (is_last && row.as_slice().ends_with('\n')
            || row.iter().any(|cell| cell.lines().skip(1).any(is_row)))
}

/// Whether the row is a spreadsheet's sum of the rows above.
fn is_total(row: &csv::StringRecord, moves: usize) -> bool {
    let is_label = |cell: &str| {
        ["total", "totals", "sum", "grand total"]
            .iter()
            .any(|label| cell.trim().trim_end_matches(':').eq_ignore_ascii_case(label))
    };
    row.get(moves).is_none_or(|cell| cell.trim().is_empty() || is_label(cell)) && row.iter().any(is_label)
}

pub(super) fn read(text: &mut Text, source: &str, feed: &mut dyn Feed) -> Result<()> {
    let Some((above, delimiter)) = find_header(text.head().0) else {
        bail!("found no header row with a `moves` column");
    };
    for _ in 0..above {
        text.next_line(feed)?;
    }
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .from_reader(Rationed::new(text));
    let mut row = csv::StringRecord::new();
    // Reads a row, and returns its line and whether the file ends within it.
    let mut next = |row: &mut csv::StringRecord| -> Result<Option<(u64, bool)>> {
        reader.get_mut().renew();
        let is_row = reader.read_record(row).map_err(|error| match error.into_kind() {
            csv::ErrorKind::Io(error) => Error::from(error),
            other => Error::invalid(format!("bad CSV: {other:?}")),
        })?;
        // The reader's own start of a row lies before any blank lines, so count back from its end.
        let within = row.as_slice().matches('\n').count() as u64;
        let start = row.position().map_or(1, csv::Position::line);
        let line = above as u64 + start.max(reader.position().line().saturating_sub(within + 1));
        Ok(is_row.then(|| (line, reader.get_ref().is_exhausted)))
    };
    next(&mut row)?;
    let header = row.clone();
    let columns: Vec<Option<Field>> =
        header.iter().map(|name| Field::named(name.trim().trim_matches('"'))).collect();
    if let Some(twice) =
        (0..columns.len().min(1000)).find(|&n| columns[n].is_some() && columns[..n].contains(&columns[n]))
    {
        return Err(Error::invalid(format!("the column `{}` repeats an earlier one", &header[twice]))
            .at_line(above as u64 + 1));
    }
    let needed = columns.iter().position(|&field| field == Some(Field::Moves)).map_or(0, |column| column + 1);
    feed.parse_with(Arc::new(fields::unpack));
    let mut raw = Vec::new();
    while let Some((line, is_last)) = next(&mut row)? {
        let used = row.iter().rev().skip_while(|cell| cell.trim().is_empty()).count();
        if used == 0 || row == header {
            continue;
        }
        if is_total(&row, needed.saturating_sub(1)) {
            feed.remark("passed over a row of totals", 1, source);
            continue;
        }
        if has_open_quote(&row, delimiter, columns.len(), is_last) {
            let cause = "a quote opens in this row and does not close, so it takes in the rows below";
            feed.bad_record(Error::invalid(cause).at_line(line))?;
            continue;
        }
        if used > columns.len() || row.len() < needed {
            let cause = format!(
                "this row has {} fields, but the header has {}; is a quote missing?",
                row.len(),
                columns.len()
            );
            feed.bad_record(Error::invalid(cause).at_line(line))?;
            continue;
        }
        raw.clear();
        for (field, cell) in columns.iter().zip(&row).filter(|(_, cell)| !cell.is_empty()) {
            field.inspect(|&field| fields::pack(&mut raw, field, escape::unguarded(cell)));
        }
        feed.record(Some(line), &raw)?;
    }
    Ok(())
}

pub(super) fn write(record: &RawRecord, out: &mut Vec<u8>) {
    out.extend(format!("{},{},", record.size().rows(), record.size().cols()).as_bytes());
    for (_, value) in super::write::details(record) {
        escape::csv(out, value);
        out.push(b',');
    }
    let setup = record.setup();
    for &colour in Colour::ALL {
        escape::joined(
            out,
            setup.iter().copied().filter(|stone| stone.colour() == colour),
            b" ",
            Move::write,
        );
        // Empty brackets tell a position without stones from a game without moves.
        if setup.is_empty() && !record.flags.is_game() {
            out.extend(b"[]");
        }
        out.push(b',');
    }
    if record.played().first().is_some_and(|first| first.point().is_none()) {
        out.push(b'\'');
    }
    fields::write_moves(record.played(), super::write::first_to_move(record), b" ", out);
    out.push(b'\n');
}
