//! Text in columns that line up, whatever script the names are in.

use fivescan::printable;
use unicode_width::UnicodeWidthStr;

use super::numbers::thousands;

/// Lays out `rows`. Column `n` is flush left if the `n`th byte of `align` is `l`, and else flush right.
pub fn table(align: &str, rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let safe = |row: Vec<String>| row.iter().map(|cell| printable(cell).into_owned()).collect::<Vec<_>>();
    let rows: Vec<_> = rows.into_iter().map(safe).collect();
    let width = |column: usize| rows.iter().filter_map(|row| row.get(column)).map(|cell| cell.width()).max();
    let widths: Vec<usize> = (0..).map_while(width).collect();
    let mut text = String::new();
    for row in &rows {
        let mut line = String::new();
        for (column, (cell, width)) in row.iter().zip(&widths).enumerate() {
            let padding = " ".repeat(width - cell.width());
            let is_left = align.as_bytes().get(column) == Some(&b'l');
            line.extend(if is_left { ["  ", cell, &padding] } else { ["  ", &padding, cell] });
        }
        text.extend([line.trim_end(), "\n"]);
    }
    text
}

/// A row of a [`table()`], from anything that prints.
macro_rules! cells {
    ($($cell:expr),* $(,)?) => { vec![$($cell.to_string()),*] };
}
pub(crate) use cells;

/// The most players, or groups, in a table.
pub const MOST_ROWS: usize = 100;

/// A section without a body is left out.
pub fn section(title: &str, body: String) -> String {
    if body.is_empty() { body } else { format!("\n{title}\n{body}") }
}

/// A table with a header, cut to [`MOST_ROWS`]; nothing if it has no rows.
pub fn listing(align: &str, header: Vec<String>, rows: impl Iterator<Item = Vec<String>>) -> String {
    let mut rows = rows.peekable();
    if rows.peek().is_none() {
        return String::new();
    }
    let text = table(align, [header].into_iter().chain(rows.by_ref().take(MOST_ROWS)));
    match rows.count() {
        0 => text,
        more => format!("{text}  and {} more, which --format json lists\n", thousands(more as u64)),
    }
}
