//! Boards whose empty points are blank, which only the delimiters around them show.

use std::borrow::Cow;

use super::cells::is_empty_mark;

const BARS: [char; 2] = ['|', '│'];
/// A line between the rows of a boxed board, in the form that the splitter knows.
const FRAME: &str = "+--+";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Blanks {
    /// Every empty point has a mark.
    None,
    /// Bars stand between the cells. Before the first bar, and after the last, may be a cell or a margin.
    Boxed { starts_with_cell: bool, ends_with_cell: bool },
    /// A spreadsheet, with this delimiter.
    Sheet(char),
}

fn is_stone(cell: &str) -> bool {
    matches!(
        cell,
        "x" | "X" | "o" | "O" | "b" | "B" | "w" | "W" | "●" | "○" | "1" | "2" | "-1" | "1.0" | "2.0" | "-1.0"
    )
}

fn is_cell(cell: &str) -> bool {
    cell.is_empty() || is_stone(cell) || (cell.chars().count() == 1 && cell.starts_with(is_empty_mark))
}

fn is_margin(text: &str) -> bool {
    text.len() <= 2 && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// The trimmed parts of a row with a bar between any two cells, with what stands before and after the bars.
fn boxes(line: &str) -> Option<Vec<&str>> {
    let parts: Vec<&str> = line.split(BARS).map(str::trim).collect();
    let [first, inner @ .., last] = &parts[..] else { return None };
    let are_ends_sound = [first, last].into_iter().all(|end| is_cell(end) || is_margin(end));
    (!inner.is_empty() && inner.iter().all(|cell| is_cell(cell)) && are_ends_sound).then_some(parts)
}

fn is_rule(line: &str) -> bool {
    line.contains(['-', '=', '─', '━', '═'])
        && line.chars().all(|c| "+-=|: ".contains(c) || ('─'..='╿').contains(&c))
}

/// The cells of a spreadsheet's row, of which the first may be its number.
fn sheet_cells(line: &str, delimiter: char) -> Option<Vec<&str>> {
    let cells: Vec<&str> = line.split(delimiter).map(|cell| cell.trim().trim_matches('"')).collect();
    let [first, rest @ ..] = &cells[..] else { return None };
    (rest.len() >= 2 && (is_cell(first) || is_margin(first)) && rest.iter().all(|cell| is_cell(cell)))
        .then_some(cells)
}

impl Blanks {
    pub fn of(head: &str) -> Self {
        let lines: Vec<&str> = head.lines().take(1000).collect();
        let sheet =
            || [',', ';', '\t'].into_iter().find(|&delimiter| is_sheet(&lines, delimiter)).map(Self::Sheet);
        Self::boxed(&lines).or_else(sheet).unwrap_or(Self::None)
    }

    fn boxed(lines: &[&str]) -> Option<Self> {
        let rows: Vec<Vec<&str>> = lines.iter().filter_map(|line| boxes(line)).collect();
        // `---+---` has no edge, so the bars stand only between cells.
        let is_open =
            |line: &&str| line.trim_start().starts_with("--") && line.contains(['+', '|']) && is_rule(line);
        let has_no_edges = lines.iter().any(is_open);
        let is_column_of_cells = |end: fn(&[&str]) -> usize| {
            let cells = || rows.iter().map(|row| row[end(row)]);
            // Every row has its number, if any has.
            let is_numbered =
                cells().all(|cell| !cell.is_empty() && is_margin(cell)) && cells().any(|cell| !is_cell(cell));
            !is_numbered && (has_no_edges || cells().any(|cell| !cell.is_empty()))
        };
        let starts_with_cell = is_column_of_cells(|_| 0);
        let ends_with_cell = is_column_of_cells(|row| row.len() - 1);
        let blanks = Self::Boxed { starts_with_cell, ends_with_cell };
        let has_blank = |row: &Vec<&str>| {
            row[usize::from(!starts_with_cell)..row.len() - usize::from(!ends_with_cell)].contains(&"")
        };
        rows.iter().any(has_blank).then_some(blanks)
    }

    /// The line with a dot for each blank cell.
    pub fn fill(self, line: &str) -> Cow<'_, str> {
        let dotted = |cells: &[&str]| {
            let empty =
                if cells.iter().any(|cell| cell.len() > 1 && cell.contains('1')) || cells.contains(&"2.0") {
                    "0"
                } else {
                    "."
                };
            cells
                .iter()
                .map(|&cell| if cell.is_empty() { empty } else { cell })
                .collect::<Vec<_>>()
                .join(" ")
                .into()
        };
        match self {
            Self::None => line.into(),
            Self::Sheet(delimiter) => {
                sheet_cells(line, delimiter).map_or(line.into(), |cells| dotted(&cells))
            }
            Self::Boxed { starts_with_cell, ends_with_cell } => match boxes(line) {
                Some(parts) => {
                    dotted(&parts[usize::from(!starts_with_cell)..parts.len() - usize::from(!ends_with_cell)])
                }
                None if is_rule(line) => FRAME.into(),
                None => line.into(),
            },
        }
    }

    pub fn fill_all(self, text: &str) -> Cow<'_, str> {
        if self == Self::None {
            return text.into();
        }
        text.lines().map(|line| format!("{}\n", self.fill(line))).collect()
    }
}

/// Whether some rows have blank cells, and none has a mark for an empty point.
fn is_sheet(lines: &[&str], delimiter: char) -> bool {
    let rows: Vec<Vec<&str>> = lines.iter().filter_map(|line| sheet_cells(line, delimiter)).collect();
    let cells = || rows.iter().flat_map(|row| &row[1..]);
    // A row may end with a delimiter, and a line of nothing else may stand between full boards.
    let has_blank =
        rows.iter().any(|row| row[..row.len() - 1].contains(&"") && row.iter().any(|cell| is_stone(cell)));
    let is_all_blank = !rows.is_empty() && rows.len() == lines.len() && cells().all(|cell| cell.is_empty());
    (has_blank || is_all_blank) && cells().all(|cell| cell.is_empty() || is_stone(cell))
}
