//! A board as an SVG file.

use std::fmt::Write;

use fivescan::{Point, Size, printable};

use super::diagram::Diagram;

const STYLE: &str = include_str!("../web/common/board.css");
/// The distance from one point to the next.
const UNIT: usize = 10;

/// XML allows neither control characters nor the last two of the basic plane.
fn escape(text: &str) -> String {
    let allowed = printable(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
    quick_xml::escape::escape(&allowed).into_owned()
}

/// The `x` and `y` of a point of the board.
fn centre_of(size: Size, point: Point) -> Option<(usize, usize)> {
    size.row_col(point).map(|(row, col)| (UNIT * col, UNIT * row))
}

/// The start of a drawing: the wood, the lines and the coordinates.
fn empty_board(size: Size, title: &str) -> String {
    let right = UNIT * (size.cols() - 1);
    let bottom = UNIT * (size.rows() - 1);
    let (x, y, width, height) = (-13, -8, right + 21, bottom + 21);
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" class=\"board\" role=\"img\" viewBox=\"{x} {y} {width} {height}\">\
         <title>{}</title><style>{STYLE}</style><rect class=\"wood\" x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\" rx=\"2\"/>",
        escape(title)
    );
    svg += "<path class=\"grid\" d=\"";
    svg.extend((0..=bottom).step_by(UNIT).map(|y| format!("M0 {y}H{right}")));
    svg.extend((0..=right).step_by(UNIT).map(|x| format!("M{x} 0V{bottom}")));
    svg += "\"/>";
    for (row, col) in star_points(size) {
        write!(svg, r#"<circle class="star" cx="{}" cy="{}" r=".9"/>"#, UNIT * col, UNIT * row).ok();
    }
    for col in 0..size.cols() {
        write!(svg, r#"<text x="{}" y="{}">{}</text>"#, UNIT * col, bottom + 9, Point::column_name(col)).ok();
    }
    for row in 0..size.rows() {
        write!(svg, r#"<text x="-9" y="{}">{}</text>"#, UNIT * row, size.rows() - row).ok();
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

/// A board with numbered stones.
pub fn document(diagram: &Diagram, title: &str) -> String {
    let centre = |point: &Point| centre_of(diagram.size, *point);
    let mut svg = empty_board(diagram.size, title);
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
    svg + "</svg>\n"
}
