//! What a drawn board shows, whatever it is drawn on.

use std::collections::BTreeMap;

use crate::{
    board::{Colour, Point, Size},
    record::Record,
    rules::{LineBoard, Rule},
};

pub(crate) struct Diagram {
    pub size: Size,
    /// Each stone, with the number of its move if it was played.
    pub stones: BTreeMap<Point, (Colour, Option<usize>)>,
    /// The stones that decided the game.
    pub marked: Vec<Point>,
    /// Short labels on empty points.
    pub labels: BTreeMap<Point, String>,
}

impl Diagram {
    /// The label of a forbidden point.
    pub const FORBIDDEN: &str = "!";

    pub fn new(size: Size) -> Self {
        Self { size, stones: BTreeMap::new(), marked: Vec::new(), labels: BTreeMap::new() }
    }

    /// A record after its first `plies` moves. Under renju, Black's forbidden points are labelled.
    pub fn of(row: &Record, plies: usize) -> Self {
        let (mut diagram, mut lines) = (Self::new(row.size()), LineBoard::new(row.size()));
        let played = row.raw.played();
        let numbered = (1..).map(Some).zip(played.iter().copied()).take(plies);
        for (number, stone) in row.raw.setup().into_iter().map(|stone| (None, stone)).chain(numbered) {
            if lines.play(stone) {
                diagram.stones.insert(stone.target(), (stone.colour(), number));
            }
        }
        let end = row.verdict.ply.unwrap_or(0) as usize;
        if plies >= end {
            let last = played.get(end.wrapping_sub(1)).map(|last| last.target());
            diagram.marked =
                row.verdict.line.map_or(last.into_iter().collect(), |line| line.points().collect());
        }
        if row.rule == Rule::Renju {
            diagram.labels.extend(
                lines.forbidden_points().into_iter().map(|(point, _)| (point, Self::FORBIDDEN.into())),
            );
        }
        diagram
    }
}
