//! The boards on which a student's program most often goes wrong.

use crate::{
    board::{Board, Colour, Direction, Point, Size},
    game::Game,
    record::{OwnedRecord, Record},
    rules::{Rule, judge_board},
};

/// Positions for testing a program that says who has won: fives on each edge and in each corner, in every direction,
/// overlines, near misses, and a full board. Those that do not fit `size` are left out.
///
/// Each has its answer as its recorded result and as the tag `answer`, and says in the tag `case` what it tests.
/// Further stones, which change nothing, give both colours as many as a game would.
pub fn tricky_boards(size: Size, rule: Rule) -> Vec<OwnedRecord> {
    let colours = Colour::ALL.iter().cycle();
    let drawn = shapes(size).into_iter().zip(colours).filter_map(|(shape, &colour)| {
        let board = shape.draw(size, colour)?;
        Some((shape.name, balanced(board, colour, rule)))
    });
    let others = [("an empty board".into(), Board::new(size)), ("a full board".into(), full_board(size))];
    let record = |(name, board): (String, Board)| {
        let game = Game::from_position(board, rule, None);
        let outcome = game.verdict().outcome;
        let mut record = OwnedRecord::from(Record::new(&game).with_recorded(outcome));
        record.add_tag("case", &name);
        record.add_tag("answer", outcome.name());
        record
    };
    let all = drawn.chain(others).chain(full_board_with_five(size)).map(record);
    // A small board may have no room for the stones that would make the counts possible.
    all.filter(|board| !board.record().has_findings()).collect()
}

/// A row and a column, from the top left.
type Place = (i32, i32);

struct Shape {
    name: String,
    /// Each with whether it is the opponent's.
    stones: Vec<(Place, bool)>,
}

impl Shape {
    /// `picture` has `x` for a stone, `o` for the opponent's, and `.` for an empty point.
    fn line(name: String, (row, col): Place, (down, right): Place, picture: &str) -> Self {
        let cells = (0..).zip(picture.chars()).filter(|&(_, cell)| cell != '.');
        Self {
            name,
            stones: cells
                .map(|(step, cell)| ((row + step * down, col + step * right), cell == 'o'))
                .collect(),
        }
    }

    fn draw(&self, size: Size, colour: Colour) -> Option<Board> {
        let mut board = Board::new(size);
        for &((row, col), is_opponents) in &self.stones {
            let point = size.point(row.try_into().ok()?, col.try_into().ok()?)?;
            board.place(point, if is_opponents { colour.other() } else { colour }).ok()?;
        }
        Some(board)
    }
}

fn shapes(size: Size) -> Vec<Shape> {
    const FIVE: &str = "xxxxx";
    let bottom = size.rows() as i32 - 1;
    let right = size.cols() as i32 - 1;
    let mut shapes = Vec::new();
    for (edge, start, step) in [
        ("top", (0, right / 2 - 2), (0, 1)),
        ("bottom", (bottom, right / 2 - 2), (0, 1)),
        ("left", (bottom / 2 - 2, 0), (1, 0)),
        ("right", (bottom / 2 - 2, right), (1, 0)),
    ] {
        shapes.push(Shape::line(format!("five along the {edge} edge"), start, step, FIVE));
    }
    for (corner, start, (down, across)) in [
        ("top left", (0, 0), (1, 1)),
        ("top right", (0, right), (1, -1)),
        ("bottom left", (bottom, 0), (-1, 1)),
        ("bottom right", (bottom, right), (-1, -1)),
    ] {
        for (way, step) in [("row", (0, across)), ("column", (down, 0)), ("diagonal", (down, across))] {
            shapes.push(Shape::line(format!("five in a {way} from the {corner} corner"), start, step, FIVE));
        }
    }
    let pictures = [
        ("five", FIVE),
        ("an overline of six", "xxxxxx"),
        ("an overline of seven", "xxxxxxx"),
        ("only four", "xxxx"),
        ("five with a gap", "xxx.xx"),
        ("five, shut in at both ends", "oxxxxxo"),
        ("five, and another stone beyond a gap", "xxxxx.x"),
    ];
    for (name, picture) in pictures {
        for &direction in Direction::ALL {
            let (down, across) = direction.step();
            let back = (picture.len() as i32 - 1) / 2;
            let start = (bottom / 2 - back * down + i32::from(down < 0), right / 2 - back * across);
            shapes.push(Shape::line(format!("{name}, {direction}"), start, (down, across), picture));
        }
    }
    let both =
        |name: &str, a: Shape, b: Shape| Shape { name: name.into(), stones: [a.stones, b.stones].concat() };
    let row = |start, picture| Shape::line(String::new(), start, (0, 1), picture);
    shapes.push(both(
        "three at the end of a row and two at the start of the next",
        row((0, right - 2), "xxx"),
        row((1, 0), "xx"),
    ));
    shapes.push(both("an overline, and a five below it", row((0, 0), "xxxxxx"), row((bottom, 0), FIVE)));
    shapes
}

/// The colour of a point on a full board that has no three in a row.
fn filling(size: Size, point: Point) -> Colour {
    Colour::after(size.row(point) + usize::from(point.col) / 2)
}

/// Adds stones until `last` may have been the last to move, where they change the verdict under no rule.
fn balanced(mut board: Board, last: Colour, rule: Rule) -> Board {
    let size = board.size();
    let verdicts = |board: &Board| [rule, Rule::Freestyle, Rule::Caro].map(|rule| judge_board(board, rule));
    let before = verdicts(&board);
    let mut points: Vec<Point> = size.points().collect();
    fastrand::Rng::with_seed(board.stones().word(last, 0)).shuffle(&mut points);
    for point in points {
        let [black, white] = [Colour::Black, Colour::White].map(|colour| board.stones().count(colour));
        let behind = match black.cmp(&(white + usize::from(last == Colour::Black))) {
            std::cmp::Ordering::Equal => break,
            std::cmp::Ordering::Less => Colour::Black,
            std::cmp::Ordering::Greater => Colour::White,
        };
        let mut tried = board.clone();
        if tried.place(point, behind).is_ok() && verdicts(&tried) == before {
            board = tried;
        }
    }
    board
}

fn filled(size: Size, colour_of: impl Fn(Point) -> Colour) -> Board {
    let mut board = Board::new(size);
    size.points().for_each(|point| board.place(point, colour_of(point)).unwrap_or(()));
    board
}

/// With an odd number of rows the pattern may give Black a stone too many, which the last row then hands over.
fn full_board(size: Size) -> Board {
    let black = size.points().filter(|&point| filling(size, point) == Colour::Black).count();
    let spare = (2 * black >= size.area() + 2).then(|| size.at(size.rows() - 1, 0));
    filled(size, |point| if Some(point) == spare { Colour::White } else { filling(size, point) })
}

/// A full board is no draw if its last stone makes five.
fn full_board_with_five(size: Size) -> Option<(String, Board)> {
    let full = full_board(size);
    if size.rows() < 6 || size.cols() < 8 {
        return None;
    }
    // The top row starts `xxooxxoo`, and becomes `xxxxxooo` at the cost of a stone far from it.
    let traded = full.stones().points(Colour::Black).last()?;
    let board = filled(size, |point| match (size.row(point), point.col) {
        (0, 2 | 3) => Colour::Black,
        (0, 5) => Colour::White,
        _ if point == traded => Colour::White,
        _ => full.get(point).unwrap_or(Colour::Black),
    });
    Some(("a full board with a five".into(), board))
}
