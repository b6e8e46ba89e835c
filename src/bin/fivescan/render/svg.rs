//! Boards as SVG, for `show` and the report alike.

use std::{fmt::Write, ops::RangeInclusive};

use fivescan::{Point, Size, printable};

use super::diagram::Diagram;

/// The style of every board; a page includes it once.
pub const STYLE: &str = include_str!("../web/board.css");

/// The distance from one point to the next.
const UNIT: usize = 10;

/// The part of a board that a close-up shows.
struct Window {
    rows: RangeInclusive<usize>,
    cols: RangeInclusive<usize>,
}

impl Window {
    /// It is square if the board allows, so that close-ups side by side have one shape.
    fn around_stones(diagram: &Diagram) -> Self {
        let size = diagram.size;
        let (rows, cols): (Vec<usize>, Vec<usize>) =
            diagram.stones.keys().flat_map(|&point| size.row_col(point)).unzip();
        let bounds =
            |places: Vec<usize>| *places.iter().min().unwrap_or(&0)..=*places.iter().max().unwrap_or(&0);
        let rows = bounds(rows);
        let cols = bounds(cols);
        let side = (rows.clone().count().max(cols.clone().count()) + 2).max(7);
        let centred = |stones: RangeInclusive<usize>, board_length: usize| {
            let length = side.min(board_length);
            let first =
                ((stones.start() + stones.end() + 1).saturating_sub(length) / 2).min(board_length - length);
            first..=first + length - 1
        };
        Self { rows: centred(rows, size.rows()), cols: centred(cols, size.cols()) }
    }
}

/// XML allows neither control characters nor the last two of the basic plane.
fn escape(text: &str) -> String {
    let allowed = printable(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
    quick_xml::escape::escape(&allowed).into_owned()
}

/// The `x` and `y` of a point of the board.
fn centre_of(size: Size, point: Point) -> Option<(usize, usize)> {
    size.row_col(point).map(|(row, col)| (UNIT * col, UNIT * row))
}

/// The start of a drawing: the wood, the lines, and around a whole board its coordinates.
fn empty_board(size: Size, title: &str, window: Option<Window>) -> String {
    let right = UNIT * (size.cols() - 1);
    let bottom = UNIT * (size.rows() - 1);
    let [x, y, width, height] = match &window {
        None => [-13, -8, right as isize + 21, bottom as isize + 21],
        Some(Window { rows, cols }) => {
            let [left, top, right, bottom] =
                [cols.start(), rows.start(), cols.end(), rows.end()].map(|place| (UNIT * place) as isize);
            [left - 6, top - 6, right - left + 12, bottom - top + 12]
        }
    };
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" class=\"board\" role=\"img\" viewBox=\"{x} {y} {width} {height}\">\
         <title>{}</title><rect class=\"wood\" x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\" rx=\"2\"/>",
        escape(title)
    );
    svg += "<path class=\"grid\" d=\"";
    svg.extend((0..=bottom).step_by(UNIT).map(|y| format!("M0 {y}H{right}")));
    svg.extend((0..=right).step_by(UNIT).map(|x| format!("M{x} 0V{bottom}")));
    svg += "\"/>";
    for (row, col) in star_points(size) {
        write!(svg, r#"<circle class="star" cx="{}" cy="{}" r=".9"/>"#, UNIT * col, UNIT * row).ok();
    }
    if window.is_none() {
        for col in 0..size.cols() {
            write!(svg, r#"<text x="{}" y="{}">{}</text>"#, UNIT * col, bottom + 9, Point::column_name(col))
                .ok();
        }
        for row in 0..size.rows() {
            write!(svg, r#"<text x="-9" y="{}">{}</text>"#, UNIT * row, size.rows() - row).ok();
        }
    }
    svg
}

/// The row and column of each dot on a board that is large enough to have them.
fn star_points(size: Size) -> Vec<(usize, usize)> {
    if size.rows().min(size.cols()) < 11 {
        return Vec::new();
    }
    let low_row = size.rows() - 4;
    let right_col = size.cols() - 4;
    let mut stars = vec![(3, 3), (3, right_col), (low_row, 3), (low_row, right_col)];
    if size.rows() % 2 == 1 && size.cols() % 2 == 1 {
        stars.push((size.rows() / 2, size.cols() / 2));
    }
    stars
}

/// A board with numbered stones. With `close_up`, only the part around the stones.
pub fn board(diagram: &Diagram, title: &str, close_up: bool) -> String {
    let centre = |point: &Point| centre_of(diagram.size, *point);
    let mut svg = empty_board(diagram.size, title, close_up.then(|| Window::around_stones(diagram)));
    for (point, stone) in &diagram.stones {
        let Some((x, y)) = centre(point) else { continue };
        let colour = stone.colour;
        let disc = format!(r#"<circle cx="{x}" cy="{y}" r="4.6"/>"#);
        svg += &match stone.ply {
            Some(ply) => format!(
                r#"<g class="{colour}" data-ply="{ply}">{disc}<text x="{x}" y="{y}">{ply}</text></g>"#
            ),
            None => format!(r#"<g class="{colour}">{disc}</g>"#),
        };
    }
    for (x, y) in diagram.marked.iter().filter_map(centre) {
        write!(svg, r#"<circle class="mark" cx="{x}" cy="{y}" r="5"/>"#).ok();
    }
    for (x, y) in diagram.labels.keys().filter_map(centre) {
        write!(svg, r#"<path class="foul" d="M{x} {y}m-2.4 -2.4l4.8 4.8m0 -4.8l-4.8 4.8"/>"#).ok();
    }
    svg + "</svg>"
}

/// A file of its own.
pub fn document(diagram: &Diagram, title: &str) -> String {
    board(diagram, title, false).replacen("</title>", &format!("</title><style>{STYLE}</style>"), 1) + "\n"
}

/// A disc on each point, whose area is the point's count.
pub fn heatmap(size: Size, counts: &[Vec<u64>], class: &str, title: &str) -> String {
    let most = counts.iter().flatten().max().map_or(1.0, |&most| most as f64);
    let mut svg = empty_board(size, title, None) + &format!(r#"<g class="{class}">"#);
    for (point, &count) in size.points().zip(counts.iter().flatten()) {
        if let Some((x, y)) = centre_of(size, point).filter(|_| count > 0) {
            let radius = (4.8 * (count as f64 / most).sqrt()).max(0.5);
            write!(
                svg,
                r#"<circle cx="{x}" cy="{y}" r="{radius:.1}"><title>{point}: {count}</title></circle>"#
            )
            .ok();
        }
    }
    svg + "</g></svg>"
}
