//! What a drawn board shows, whatever it is drawn on.

use std::collections::BTreeMap;

use fivescan::{Colour, Move, Point, Record, Size};

pub struct Diagram {
    pub size: Size,
    pub stones: BTreeMap<Point, Stone>,
    /// The stones that decided the game.
    pub marked: Vec<Point>,
    /// Labels on empty points.
    pub labels: BTreeMap<Point, char>,
}

#[derive(Clone, Copy)]
pub struct Stone {
    pub colour: Colour,
    /// The number of its move, if it was played.
    pub ply: Option<usize>,
}

impl Diagram {
    /// The label of a forbidden point.
    pub const FORBIDDEN: char = '!';

    pub fn new(size: Size) -> Self {
        Self { size, stones: BTreeMap::new(), marked: Vec::new(), labels: BTreeMap::new() }
    }

    /// Adds the stone of a move, unless it is a pass, is off the board or is on a taken point.
    pub fn add(&mut self, played: Move, ply: Option<usize>) {
        if let Some(point) = played.point().filter(|&point| self.size.contains(point)) {
            self.stones.entry(point).or_insert(Stone { colour: played.colour(), ply });
        }
    }

    pub fn at_end(record: &Record) -> Self {
        Self::at(record, record.moves().len())
    }

    /// A record after `ply` moves. Under renju, Black's forbidden points are labelled.
    pub fn at(record: &Record, ply: usize) -> Self {
        let game = record.game();
        let mut diagram = Self::new(game.size());
        let start = game.board_at(0);
        for point in game.size().points() {
            diagram.stones.extend(start.get(point).map(|colour| (point, Stone { colour, ply: None })));
        }
        for (number, &played) in (1..=ply).zip(game.moves()) {
            diagram.add(played, Some(number));
        }
        let verdict = game.verdict();
        let last_ply = verdict.ply.map(|last| last as usize);
        if last_ply.is_none_or(|last| last <= ply) {
            diagram.marked = match verdict.line {
                Some(line) => line.points().collect(),
                None => last_ply.and_then(|last| game.moves()[last - 1].point()).into_iter().collect(),
            };
        }
        let forbidden = game.position_at(ply).forbidden_points();
        diagram.labels.extend(forbidden.into_iter().map(|(point, _)| (point, Self::FORBIDDEN)));
        diagram
    }
}
