//! Boards whose empty points are blank, which only the delimiters around them show.

use std::borrow::Cow;

use super::cells::{is_empty_mark, is_separator};

const BARS: [char; 4] = ['|', '│', '┃', '║'];
/// A line between the rows of a boxed board, in the form that the splitter knows.
const FRAME: &str = "+--+";

/// What is said of a board that is [`Blanks::Framed`].
pub(super) const PITCH_IS_GUESSED: &str =
    "spaces were taken as empty points, with cells as wide as the stones lie apart";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Blanks {
    /// Every empty point has a mark.
    None,
    /// Bars stand between the cells. Before the first bar, and after the last, may be a cell or a margin.
    Boxed { starts_with_cell: bool, ends_with_cell: bool },
    /// Bars stand only at the edges. Between them, every `pitch`th character from the `first` is a cell.
    Framed { first: usize, pitch: usize },
    /// A spreadsheet, with this delimiter.
    Sheet(char),
    /// Each cell has quotes or brackets of its own.
    Enclosed,
}

fn is_stone(cell: &str) -> bool {
    matches!(
        cell,
        "x" | "X" | "o" | "O" | "b" | "B" | "w" | "W" | "●" | "○" | "1" | "2" | "-1" | "1.0" | "2.0" | "-1.0"
    )
}

pub(super) fn is_cell(cell: &str) -> bool {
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

/// The cells of a row such as `['x', ' ', 'o']` or `[x][ ][o]`.
fn enclosed_cells(line: &str) -> Option<Vec<&str>> {
    let is_between = |text: &str| is_margin(text.trim_matches(is_separator));
    [&['\'', '"'], &['[', ']']].into_iter().find_map(|marks| {
        let parts: Vec<&str> = line.split(marks).collect();
        let cells: Vec<&str> = parts.iter().skip(1).step_by(2).map(|cell| cell.trim()).collect();
        let [first, .., last] = parts[..] else { return None };
        let inner_gaps = parts[..parts.len() - 1].iter().skip(2).step_by(2);
        let is_row = cells.len() >= 2
            && parts.len() % 2 == 1
            && [first, last].into_iter().all(is_between)
            && inner_gaps.flat_map(|gap| gap.chars()).all(is_separator)
            && cells.iter().all(|cell| is_cell(cell));
        is_row.then_some(cells)
    })
}

/// What stands between the two bars of a row, if that is only stones and spaces.
fn inside_of_frame(line: &str) -> Option<Vec<char>> {
    let [before, inside, after] = line.split(BARS).collect::<Vec<_>>()[..] else { return None };
    let is_stone_or_space = |c: char| c == ' ' || is_stone(c.encode_utf8(&mut [0; 4]));
    let is_row = is_margin(before.trim()) && is_margin(after.trim()) && inside.chars().all(is_stone_or_space);
    is_row.then(|| inside.chars().collect())
}

impl Blanks {
    pub fn of(head: &str) -> Self {
        let lines: Vec<&str> = head.lines().take(1000).collect();
        let sheet =
            || [',', ';', '\t'].into_iter().find(|&delimiter| is_sheet(&lines, delimiter)).map(Self::Sheet);
        let has_enclosed_blank = |line: &&str| enclosed_cells(line).is_some_and(|cells| cells.contains(&""));
        let enclosed = || lines.iter().any(has_enclosed_blank).then_some(Self::Enclosed);
        Self::framed(&lines)
            .or_else(|| Self::boxed(&lines))
            .or_else(sheet)
            .or_else(enclosed)
            .unwrap_or(Self::None)
    }

    /// The stones show how wide a cell may be. Of those widths, one that makes the first board square is taken, or else
    /// the greatest.
    fn framed(lines: &[&str]) -> Option<Self> {
        let is_row = |line: &&&str| line.contains(BARS) && !is_rule(line);
        let rows: Vec<Vec<char>> =
            lines.iter().filter(is_row).map(|line| inside_of_frame(line)).collect::<Option<_>>()?;
        let width = rows.first()?.len();
        if width < 5 || rows.iter().any(|row| row.len() != width) {
            return None;
        }
        let with_stones: Vec<usize> =
            (0..width).filter(|&at| rows.iter().any(|row| row[at] != ' ')).collect();
        let leftmost = *with_stones.first()?;
        let height = lines.iter().skip_while(|line| !is_row(line)).take_while(is_row).count();
        let columns = |pitch: usize| (leftmost % pitch..width).step_by(pitch);
        let pitches = (1..=3).filter(|&pitch| with_stones.iter().all(|at| at % pitch == leftmost % pitch));
        let pitch = pitches.max_by_key(|&pitch| (columns(pitch).count() == height, pitch))?;
        let has_blank = rows.iter().any(|row| columns(pitch).any(|at| row[at] == ' '));
        has_blank.then_some(Self::Framed { first: leftmost % pitch, pitch })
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
            Self::Enclosed => enclosed_cells(line).map_or(line.into(), |cells| dotted(&cells)),
            Self::Framed { first, pitch } => match inside_of_frame(line) {
                Some(inside) => {
                    let cells = inside.into_iter().skip(first).step_by(pitch);
                    cells.map(|cell| if cell == ' ' { '.' } else { cell }).collect()
                }
                None if is_rule(line) => FRAME.into(),
                None => line.into(),
            },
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
