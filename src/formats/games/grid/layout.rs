//! What the start of a file shows of how its boards are set apart.

use super::{
    blanks::Blanks,
    line::{LineKind, row_width},
};
use crate::{board::Size, formats::text::Head};

#[derive(Clone, Copy)]
pub(super) struct Layout {
    /// The size that the user gave.
    pub size: Option<Size>,
    /// The number of boards, if the first line gives it as POJ 1970 does.
    pub board_count: Option<u64>,
    /// Whether a line with the side of each board comes before it, as in SWEA 11315.
    pub has_size_lines: bool,
    pub blanks: Blanks,
    /// How many blank lines it takes to end a board: more than one if they stand within boards too, as in
    /// text copied from a web page.
    pub blank_lines_between_boards: usize,
    /// Whether a line of dashes is part of a frame, and not a row of empty points.
    pub has_frames: bool,
}

impl Layout {
    pub fn of(head: Head, size: Option<Size>) -> Self {
        let blanks = Blanks::of(head.text);
        let head = Head { text: &blanks.fill_all(head.text), ..head };
        let sized = sized_boards(head.text);
        let board_count = sized.unwrap_or_else(|| board_count(head.text));
        let boards = match head.text.trim_start().split_once('\n') {
            Some((_, below_count)) if board_count.is_some() => Head { text: below_count, ..head },
            _ => head,
        };
        Self {
            size,
            board_count,
            has_size_lines: sized.is_some(),
            blanks,
            blank_lines_between_boards: blank_lines_between_boards(boards, size),
            has_frames: head.text.contains('|')
                || matches!(blanks, Blanks::Boxed { .. } | Blanks::Framed { .. }),
        }
    }
}

/// The number that is alone on a line.
pub(super) fn lone_number(line: &str) -> Option<usize> {
    line.trim().parse().ok().filter(|_| !line.trim().starts_with(['0', '+']))
}

/// If the boards have size lines, the count above the first of those, if there is one.
pub(super) fn sized_boards(head: &str) -> Option<Option<u64>> {
    let lines: Vec<&str> = head.lines().filter(|line| !line.trim().is_empty()).take(2 * Size::MAX).collect();
    // What follows a line with a number, and a square board of that side.
    let after_board = |start: usize| {
        let side = lone_number(lines.get(start)?).filter(|&side| side >= 3)?;
        let (rows, after) = lines[start + 1..].split_at_checked(side)?;
        let is_size = |line: &&str| lone_number(line).is_some_and(|side| side <= Size::MAX);
        (rows.iter().all(|row| row_width(row) == Some(side)) && after.first().is_none_or(is_size))
            .then_some(after)
    };
    if after_board(0).is_some() {
        return Some(None);
    }
    let count = lone_number(lines.first()?)?;
    // The cờ caro exercise may have its rows and its columns on a line each.
    let is_caro = |after: &[&str]| {
        lines[0].trim() == lines[1].trim()
            && after.get(1).is_none_or(|line| lone_number(line).is_some_and(|side| side <= Size::MAX))
    };
    after_board(1).filter(|after| !is_caro(after)).map(|_| Some(count as u64))
}

fn board_count(head: &str) -> Option<u64> {
    let mut lines = head.lines().map(str::trim).filter(|line| !line.is_empty());
    let first = lines.next()?;
    let count = first.parse().ok()?;
    // A row of digits parses as a number too, but is as wide as the row below it.
    let is_narrower_than_rows = row_width(lines.next()?)? > first.len() + 1;
    (is_narrower_than_rows && first.len() < 10 && !first.starts_with(['0', '+'])).then_some(count)
}

fn blank_lines_between_boards(head: Head, size: Option<Size>) -> usize {
    let lines: Vec<&str> = head.text.lines().take(1000).collect();
    let kinds: Vec<LineKind> = lines.iter().map(|line| LineKind::of(line)).collect();
    let Some(width) = common_width(&lines, &kinds) else { return 1 };
    let height = size.map_or(width, Size::rows);

    // The number of rows in each stretch that no other line interrupts.
    let stretches: Vec<usize> =
        kinds.split(|&kind| kind != LineKind::Row).map(<[_]>::len).filter(|&rows| rows > 0).collect();
    let mut from_first_row = kinds.iter().skip_while(|&&kind| kind != LineKind::Row);
    let has_titles_between = from_first_row.any(|&kind| kind == LineKind::Title);
    if width < 5 || height == 1 || stretches.len() < 2 || has_titles_between {
        return 1;
    }

    let rows: usize = stretches.iter().sum();
    let could_be_boards = size.is_none() && stretches.iter().all(|&rows| rows == stretches[0] && rows > 1);
    let is_one_board = head.is_whole && rows == height && !could_be_boards;
    let is_double_spaced = rows > height && stretches.iter().all(|&rows| rows == 1);
    if is_one_board {
        usize::MAX
    } else if is_double_spaced {
        2
    } else {
        1
    }
}

/// The width of the rows, if all have the same.
fn common_width(lines: &[&str], kinds: &[LineKind]) -> Option<usize> {
    let rows = lines.iter().zip(kinds).filter(|&(_, &kind)| kind == LineKind::Row);
    let mut widths = rows.map(|(line, _)| row_width(line));
    let first = widths.next()??;
    widths.all(|width| width == Some(first)).then_some(first)
}
