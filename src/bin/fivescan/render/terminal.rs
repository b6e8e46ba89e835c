//! Boards and records as text.

use fivescan::{Colour, Point, Record, files::without_folders, printable};

use super::{
    diagram::Diagram,
    numbers::{counted, spaced},
};

/// Draws a board. Marked stones are in brackets, so that nothing rests on colours.
pub fn board(diagram: &Diagram, with_numbers: bool, has_colour: bool) -> String {
    let size = diagram.size;
    let column_names: Vec<String> = (0..size.cols()).map(Point::column_name).collect();
    let symbols: Vec<(Point, String)> =
        size.points().map(|point| (point, symbol(diagram, point, with_numbers))).collect();
    let width =
        symbols.iter().map(|(_, symbol)| symbol).chain(&column_names).map(String::len).max().unwrap_or(1);

    let header: String = column_names.iter().map(|name| format!(" {name:^width$} ")).collect();
    let mut text = format!("  {}\n", header.trim_end());
    for (rank, row) in (1..=size.rows()).rev().zip(symbols.chunks(size.cols())) {
        let mut line = format!("{rank:>2}");
        for (point, symbol) in row {
            let cell = if diagram.marked.contains(point) {
                format!("[{symbol:^width$}]")
            } else {
                format!(" {symbol:^width$} ")
            };
            line += &if has_colour {
                format!("\x1b[{}m{cell}\x1b[0m", ansi_style(diagram, *point))
            } else {
                cell
            };
        }
        text.extend([line.trim_end(), "\n"]);
    }
    text
}

fn symbol(diagram: &Diagram, point: Point, with_numbers: bool) -> String {
    let Some(stone) = diagram.stones.get(&point) else {
        return diagram.labels.get(&point).unwrap_or(&'.').to_string();
    };
    let letter = if stone.colour == Colour::Black { 'x' } else { 'o' };
    match stone.ply {
        Some(ply) if with_numbers => format!("{letter}{ply}"),
        _ => letter.to_string(),
    }
}

fn ansi_style(diagram: &Diagram, point: Point) -> &'static str {
    const BOLD_GREEN: &str = "1;32";
    const BOLD_RED: &str = "1;31";
    const BOLD: &str = "1";
    const CYAN: &str = "36";
    const DIM: &str = "2";
    match diagram.stones.get(&point).map(|stone| stone.colour) {
        _ if diagram.marked.contains(&point) => BOLD_GREEN,
        Some(Colour::Black) => BOLD,
        Some(Colour::White) => CYAN,
        None if diagram.labels.contains_key(&point) => BOLD_RED,
        None => DIM,
    }
}

/// `games.sgf #3 (Ann v Bo)`.
pub fn place(record: &Record) -> String {
    let players = match (record.player(Colour::Black), record.player(Colour::White)) {
        (None, None) => String::new(),
        (black, white) => format!(" ({} v {})", black.unwrap_or("?"), white.unwrap_or("?")),
    };
    printable(&format!("{} #{}{players}", record.source(), record.index())).into_owned()
}

/// As [`place`], for what is meant for publishing.
pub fn public_place(record: &Record) -> String {
    place(&record.with_source(without_folders(record.source()), record.index()))
}

/// A record's details, its board and its verdict.
pub fn record(record: &Record, diagram: &Diagram, with_numbers: bool, has_colour: bool) -> String {
    let mut facts = vec![
        record.size().to_string(),
        record.rule().map_or("any rule".into(), |rule| rule.to_string()),
        record.plies().map_or("a position".into(), |plies| counted(plies as u64, "move")),
    ];
    facts.extend(
        [record.event(), record.date()].into_iter().flatten().map(|text| printable(text).into_owned()),
    );
    let mut text =
        format!("{}\n{}\n\n{}\n", place(record), facts.join(", "), board(diagram, with_numbers, has_colour));

    let forbidden: Vec<Point> = diagram
        .labels
        .iter()
        .filter(|&(_, &label)| label == Diagram::FORBIDDEN)
        .map(|(&point, _)| point)
        .collect();
    if !forbidden.is_empty() {
        text += &format!("Forbidden to Black ({}): {}\n", Diagram::FORBIDDEN, spaced(&forbidden));
    }
    text += &format!("{}: {}.\n", record.verdict().outcome, record.describe());
    if let Some(result) = record.recorded() {
        text += &format!("recorded: {}.\n", result.in_words());
    }
    if let Some(termination) = record.termination() {
        text += &format!("termination: {termination}.\n");
    }
    text
}

/// A record's tags, and the comments on its moves up to `ply`.
pub fn notes(record: &Record, ply: usize) -> String {
    let tags = record.tags().map(|(name, value)| format!("{name}: {value}"));
    let annotations = record.annotations().into_iter().filter(|annotation| annotation.ply <= ply);
    let comments = annotations
        .filter_map(|annotation| Some(format!("move {}: {}", annotation.ply, annotation.comment?)));
    let on_one_line =
        |text: String| format!("{}\n", printable(&text.split_whitespace().collect::<Vec<_>>().join(" ")));
    tags.chain(comments).map(on_one_line).collect()
}
