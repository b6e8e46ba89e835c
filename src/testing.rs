//! What the unit tests share.

use crate::{
    Colour, Point, Rule, Size,
    generate::Recipe,
    record::{Builder, Draft, OwnedBatch},
    rules::Move,
};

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
            board.place(point, Colour::ALL[colour]).unwrap();
        }
    }
    board
}

/// Moves on `points`, by Black and White in turn.
pub fn in_turn(points: impl IntoIterator<Item = Point>) -> Vec<Move> {
    (0..).zip(points).map(|(ply, point)| Move::play(Colour::after(ply), point)).collect()
}

/// Games as one batch, each with its number as its index.
pub fn batch_of(games: impl IntoIterator<Item = (Size, Vec<Move>)>) -> OwnedBatch {
    let (mut builder, mut draft) = (Builder::default(), Draft::new());
    for (index, (size, moves)) in (0..).zip(games) {
        draft.start(Some(size));
        draft.flags.set_game(moves.last().is_none_or(|last| !last.is_setup()));
        draft.moves = moves;
        builder.push_draft(&draft, "test", index);
    }
    builder.finish().unwrap()
}

/// Where the `turn`th symmetry of the board takes `point`, without the help of `Symmetry`.
pub fn image(size: Size, turn: usize, point: Point) -> Point {
    let (row, col) = size.row_col(point).unwrap();
    let row = if turn & 1 == 0 { row } else { size.rows() - 1 - row };
    let col = if turn & 2 == 0 { col } else { size.cols() - 1 - col };
    if turn & 4 == 0 { size.at(row, col) } else { size.at(col, row) }
}

pub fn turns(size: Size) -> std::ops::Range<usize> {
    0..if size.rows() == size.cols() { 8 } else { 4 }
}
