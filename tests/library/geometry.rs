//! Points, boards and symmetries for tests, worked out without the library's own geometry.

use fivescan::{Board, Colour, Move, Point, Size};

/// A step in rows and columns along each direction.
pub const DIRECTIONS: [(i32, i32); 4] = [(0, 1), (1, 1), (-1, 1), (1, 0)];

pub fn size(text: &str) -> Size {
    text.parse().unwrap()
}

pub fn points(names: &str) -> Vec<Point> {
    names.split_whitespace().map(|name| name.parse().unwrap()).collect()
}

/// Moves by Black and White in turn; `--` is a pass.
pub fn in_turn(names: &str) -> Vec<Move> {
    let played = |(name, &colour): (&str, &Colour)| match name {
        "--" => Move::pass(colour),
        _ => Move::play(colour, name.parse().unwrap()),
    };
    names.split_whitespace().zip(Colour::ALL.iter().cycle()).map(played).collect()
}

/// A board drawn as rows of `x`, `o` and anything else for an empty point, from the top.
pub fn diagram(picture: &str) -> Board {
    let rows: Vec<&str> = picture.split_whitespace().collect();
    let mut board = Board::new(Size::new(rows.len(), rows[0].len()).unwrap());
    for (point, cell) in board.size().points().zip(rows.concat().chars()) {
        if let Some(colour) = "xo".find(cell) {
            board.place(point, Colour::ALL[colour]).unwrap();
        }
    }
    board
}

/// The point `steps` further along `direction`, if it is on the board.
pub fn step(size: Size, point: Point, (down, right): (i32, i32), steps: i32) -> Option<Point> {
    let (row, col) = size.row_col(point)?;
    size.point(
        row.checked_add_signed((down * steps) as isize)?,
        col.checked_add_signed((right * steps) as isize)?,
    )
}

pub fn random_point(size: Size, random: &mut fastrand::Rng) -> Point {
    size.point(random.usize(..size.rows()), random.usize(..size.cols())).unwrap()
}

pub fn random_colour(random: &mut fastrand::Rng) -> Colour {
    Colour::ALL[random.usize(..2)]
}

/// The numbers of the board's symmetries.
pub fn symmetries(size: Size) -> std::ops::Range<usize> {
    0..if size.rows() == size.cols() { 8 } else { 4 }
}

/// Where a symmetry takes a point of the board.
pub fn image(size: Size, symmetry: usize, point: Point) -> Point {
    let (row, col) = size.row_col(point).unwrap();
    let row = if symmetry & 1 == 0 { row } else { size.rows() - 1 - row };
    let col = if symmetry & 2 == 0 { col } else { size.cols() - 1 - col };
    if symmetry & 4 == 0 { size.point(row, col) } else { size.point(col, row) }.unwrap()
}
