//! Boards as SVG, for `show` and the report alike. A point is 10 units from the next.

use std::fmt::Write;

use super::diagram::Diagram;
use crate::board::{Point, Size};

/// The style of every board; a page includes it once.
pub(crate) const STYLE: &str = include_str!("board.css");

fn escape(text: &str) -> String {
    quick_xml::escape::escape(
        &*crate::formats::escape::visible(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}"),
    )
    .into_owned()
}

fn place(size: Size, point: Point) -> (usize, usize) {
    (10 * usize::from(point.col), 10 * size.row(point))
}

/// The wood, the lines and the coordinates. `view` is the first and last column and row to show.
fn open(size: Size, title: &str, view: Option<[usize; 4]>) -> String {
    let (right, bottom) = (10 * (size.cols() - 1), 10 * (size.rows() - 1));
    let (x, y, width, height) =
        view.map_or((-13, -8, right + 21, bottom + 21), |[left, top, right, bottom]| {
            (
                10 * left as isize - 6,
                10 * top as isize - 6,
                10 * (right - left) + 12,
                10 * (bottom - top) + 12,
            )
        });
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" class=\"board\" role=\"img\" viewBox=\"{x} {y} {width} {height}\">\
         <title>{}</title><rect class=\"wood\" x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\" rx=\"2\"/><path class=\"grid\" d=\"",
        escape(title)
    );
    svg.extend((0..=bottom).step_by(10).map(|y| format!("M0 {y}H{right}")));
    svg.extend((0..=right).step_by(10).map(|x| format!("M{x} 0V{bottom}")));
    svg += "\"/>";
    if size.rows().min(size.cols()) >= 11 {
        let centre = (right % 20 == 0 && bottom % 20 == 0).then_some((right / 2, bottom / 2));
        let stars = [(30, 30), (right - 30, 30), (30, bottom - 30), (right - 30, bottom - 30)]
            .into_iter()
            .chain(centre);
        svg.extend(stars.map(|(x, y)| format!("<circle class=\"star\" cx=\"{x}\" cy=\"{y}\" r=\".9\"/>")));
    }
    if view.is_none() {
        svg.extend((0..size.cols()).map(|col| {
            format!("<text x=\"{}\" y=\"{}\">{}</text>", 10 * col, bottom + 9, Point::column_name(col))
        }));
        svg.extend(
            (0..size.rows())
                .map(|row| format!("<text x=\"-9\" y=\"{}\">{}</text>", 10 * row, size.rows() - row)),
        );
    }
    svg
}

/// A board with numbered stones. With `close_up`, only the part around the stones.
pub(crate) fn board(diagram: &Diagram, title: &str, close_up: bool) -> String {
    let size = diagram.size;
    let bounds = |places: Vec<usize>| {
        (places.iter().min().map_or(0, |&low| low), places.iter().max().map_or(0, |&high| high))
    };
    let cols = bounds(diagram.stones.keys().map(|point| point.col.into()).collect());
    let rows = bounds(diagram.stones.keys().map(|&point| size.row(point)).collect());
    // Square if the board allows, so that close-ups side by side have one shape.
    let side = ((cols.1 - cols.0).max(rows.1 - rows.0) + 3).max(7);
    let span = |(low, high): (usize, usize), length: usize| {
        let wanted = side.min(length);
        let first = ((low + high + 1).saturating_sub(wanted) / 2).min(length - wanted);
        (first, first + wanted - 1)
    };
    let ((left, right), (top, bottom)) = (span(cols, size.cols()), span(rows, size.rows()));
    let mut svg = open(size, title, close_up.then_some([left, top, right, bottom]));
    for (&point, &(colour, number)) in &diagram.stones {
        let (x, y) = place(size, point);
        let (ply, text) = number.map_or_else(Default::default, |n| {
            (format!(" data-ply=\"{n}\""), format!("<text x=\"{x}\" y=\"{y}\">{n}</text>"))
        });
        write!(svg, "<g class=\"{colour}\"{ply}><circle cx=\"{x}\" cy=\"{y}\" r=\"4.6\"/>{text}</g>").ok();
    }
    for (x, y) in
        diagram.marked.iter().filter(|&&point| size.contains(point)).map(|&point| place(size, point))
    {
        write!(svg, "<circle class=\"mark\" cx=\"{x}\" cy=\"{y}\" r=\"5\"/>").ok();
    }
    for (x, y) in diagram.labels.keys().map(|&point| place(size, point)) {
        write!(svg, "<path class=\"foul\" d=\"M{x} {y}m-2.4 -2.4l4.8 4.8m0 -4.8l-4.8 4.8\"/>").ok();
    }
    svg + "</svg>"
}

/// A file of its own.
pub(crate) fn document(diagram: &Diagram, title: &str) -> String {
    board(diagram, title, false).replacen("</title>", &format!("</title><style>{STYLE}</style>"), 1) + "\n"
}

/// A disc on each point, whose area is the point's count.
pub(crate) fn heatmap(size: Size, counts: &[Vec<u64>], class: &str, title: &str) -> String {
    let most = counts.iter().flatten().max().map_or(1.0, |&most| most as f64);
    let mut svg = open(size, title, None) + &format!("<g class=\"{class}\">");
    for (point, &count) in size.points().zip(counts.iter().flatten()).filter(|(_, count)| **count > 0) {
        let ((x, y), radius) = (place(size, point), (4.8 * (count as f64 / most).sqrt()).max(0.5));
        write!(
            svg,
            "<circle cx=\"{x}\" cy=\"{y}\" r=\"{radius:.1}\"><title>{point}: {count}</title></circle>"
        )
        .ok();
    }
    svg + "</g></svg>"
}
