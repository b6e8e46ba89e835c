//! Boards and records as text.

use super::diagram::Diagram;
use crate::{
    board::{Colour, Point},
    formats::escape::visible,
    record::{Detail, Record},
};

/// Draws a board. Marked stones are in brackets, so that nothing rests on `colour`.
pub(crate) fn board(diagram: &Diagram, with_numbers: bool, colour: bool) -> String {
    let size = diagram.size;
    let cell = |point: Point| match diagram.stones.get(&point) {
        Some(&(side, Some(number))) if with_numbers => format!("{}{number}", ["x", "o"][side as usize]),
        Some(&(side, _)) => ["x", "o"][side as usize].into(),
        None => diagram.labels.get(&point).map_or(".", String::as_str).into(),
    };
    let names: Vec<String> = (0..size.cols()).map(Point::column_name).collect();
    let width =
        size.points().map(cell).chain(names.iter().cloned()).map(|text| text.len()).max().unwrap_or(1);
    let header: String = names.iter().map(|name| format!(" {name:^width$} ")).collect();
    let mut text = format!("  {}\n", header.trim_end());
    for row in 0..size.rows() {
        let mut line = format!("{:>2}", size.rows() - row);
        for point in (0..size.cols()).map(|col| size.at(row, col)) {
            let is_marked = diagram.marked.contains(&point);
            let (open, close) = if is_marked { ('[', ']') } else { (' ', ' ') };
            let cell = format!("{open}{:^width$}{close}", cell(point));
            let style = match diagram.stones.get(&point) {
                _ if is_marked => "1;32",
                Some((Colour::Black, _)) => "1",
                Some(_) => "36",
                None if diagram.labels.contains_key(&point) => "1;31",
                None => "2",
            };
            line += &if colour { format!("\x1b[{style}m{cell}\x1b[0m") } else { cell };
        }
        text.extend([line.trim_end(), "\n"]);
    }
    text
}

/// `games.sgf #3 (Ann v Bo)`.
pub(crate) fn place(row: &Record) -> String {
    let players = match Colour::ALL.iter().map(|&colour| row.player(colour)).collect::<Vec<_>>()[..] {
        [None, None] => String::new(),
        ref names => format!(" ({} v {})", names[0].unwrap_or("?"), names[1].unwrap_or("?")),
    };
    visible(&format!("{} #{}{players}", row.source(), row.index())).into_owned()
}

/// A record's details, its board and its verdict.
pub(crate) fn record(row: &Record, diagram: &Diagram, with_numbers: bool, colour: bool) -> String {
    let facts = [
        row.size().to_string(),
        row.rule.to_string(),
        row.plies().map_or("a position".into(), |plies| counted(plies as u64, "move")),
    ];
    let details = [Detail::Event, Detail::Date].map(|which| visible(row.raw.text(which)).into_owned());
    let facts: Vec<String> = facts.into_iter().chain(details).filter(|fact| !fact.is_empty()).collect();
    let mut text =
        format!("{}\n{}\n\n{}\n", place(row), facts.join(", "), board(diagram, with_numbers, colour));
    let forbidden = diagram.labels.iter().filter(|(_, label)| *label == Diagram::FORBIDDEN);
    let forbidden: Vec<String> = forbidden.map(|(point, _)| point.to_string()).collect();
    if !forbidden.is_empty() {
        text += &format!("Forbidden to Black ({}): {}\n", Diagram::FORBIDDEN, forbidden.join(" "));
    }
    text += &format!("{}: {}.\n", row.verdict.outcome, row.story());
    text.extend(row.recorded().map(|result| format!("recorded: {}.\n", result.in_words())));
    text
}

/// `1,234,567`.
pub(crate) fn thousands(number: u64) -> String {
    let digits = number.to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(",")
}

/// `1 game`, `1,200 games`.
pub(crate) fn counted(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", thousands(number), if number == 1 { "" } else { "s" })
}

/// `41.7%`.
pub(crate) fn percent(part: u64, whole: u64) -> String {
    format!("{:.1}%", 100.0 * part as f64 / whole.max(1) as f64)
}
