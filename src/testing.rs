//! What the unit tests share.

use crate::{Point, Rule, Size, generate::Recipe, record::OwnedBatch};

pub fn every_size() -> impl Iterator<Item = Size> {
    (1..=63).flat_map(|rows| (1..=63).map(move |cols| Size::of(rows, cols)))
}

pub fn points(names: &str) -> Vec<Point> {
    names.split_whitespace().map(|name| name.parse().unwrap()).collect()
}

/// Generated games, or only their final boards.
pub fn generated(count: u64, size: &str, rule: Rule, positions: bool) -> Vec<OwnedBatch> {
    let mut batches = Vec::new();
    let recipe = Recipe { count, size: size.parse().unwrap(), rule, seed: 1, positions };
    recipe
        .run(1, |batch| {
            batches.push(batch);
            Ok(())
        })
        .unwrap();
    batches
}

/// A board drawn as rows of `x`, `o` and anything else for an empty point, from the top.
pub fn diagram(picture: &str) -> crate::Board {
    let rows: Vec<&str> = picture.split_whitespace().collect();
    let mut board = crate::Board::new(Size::new(rows.len(), rows[0].len()).unwrap());
    for (point, cell) in board.size().points().zip(rows.concat().chars()) {
        if let Some(colour) = "xo".find(cell) {
            board.place(point, crate::Colour::ALL[colour]).unwrap();
        }
    }
    board
}
