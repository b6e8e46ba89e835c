//! The table of positions against the plain judge.

use std::collections::{BTreeSet, HashMap};

use fastrand::Rng;
use fivescan::{
    Board, Colour, Error, Game, Makes, Move, Outcome, Point, Rule, Scan, Size, Solver,
    positions::{Column, Columns, Part, Sampling, Symmetries, Totals},
};
use serde_json::{Value, json};

use crate::{
    cases::{Case, generated_games, packed, scan},
    games::{crowded_game, random_game},
    geometry::size,
    reference::Plain,
};

/// The rows of each part.
pub fn table(scan: &Scan, sampling: &Sampling, columns: Columns) -> ([Vec<Value>; 3], Totals) {
    let mut parts: [Vec<Value>; 3] = Default::default();
    let deliver = |part: Part, rows: Vec<Value>| {
        parts[part as usize].extend(rows);
        Ok::<(), Error>(())
    };
    let totals =
        scan.positions(sampling, &columns, Vec::new, |rows, row| rows.push(json!(row)), deliver).unwrap();
    (parts, totals)
}

pub fn rows(scan: &Scan, sampling: &Sampling, columns: Columns) -> Vec<Value> {
    table(scan, sampling, columns).0.concat()
}

/// Where a point goes under a symmetry as the manual numbers them.
fn turned(size: Size, symmetry: u64, point: Point) -> Point {
    let Some((row, col)) = size.row_col(point) else { return point };
    let col = if symmetry & 1 == 0 { col } else { size.cols() - 1 - col };
    let row = if symmetry & 2 == 0 { row } else { size.rows() - 1 - row };
    let last = size.rows() - 1;
    let (row, col) = if symmetry & 4 == 0 { (row, col) } else { (last - col, last - row) };
    size.point(row, col).unwrap()
}

fn symmetries(size: Size) -> std::ops::Range<u64> {
    0..if size.rows() == size.cols() { 8 } else { 4 }
}

fn turned_case(case: &Case, symmetry: u64) -> Case {
    let turn = |stone: &Move| {
        stone.point().map_or(*stone, |point| Move::play(stone.colour(), turned(case.size, symmetry, point)))
    };
    let moves = Some(case.played().iter().map(turn).collect());
    Case { setup: case.setup.iter().map(turn).collect(), moves, ..case.clone() }
}

fn stones(board: &Plain, colour: Colour) -> Vec<Point> {
    board.size().points().filter(|&point| board.get(point) == Some(colour)).collect()
}

/// The rows of a game, with the stones, and without the source, the index and the key.
fn plain_rows(case: &Case) -> Vec<Value> {
    let rule = case.rule.unwrap();
    let ruling = case.ruling(rule);
    let on_board =
        Some(ruling.outcome).filter(|outcome| !matches!(outcome, Outcome::Unfinished | Outcome::Both));
    let is_disputed = on_board.zip(case.recorded).is_some_and(|(a, b)| a != b);
    let result = case.recorded.or(on_board).filter(|_| !is_disputed);
    let plies = if ruling.by.is_some() { ruling.ply.unwrap_or(0) as usize } else { case.played().len() };
    let row = |(ply, played): (usize, &Move)| {
        let (mut board, mover) = (case.plain_at(ply), played.colour());
        let forbidden = if rule.restricts(mover) { board.forbidden_points() } else { Vec::new() };
        json!({
            "ply": ply,
            "to_move": mover,
            "move": played,
            "result": result.map(|result| match result {
                Outcome::Draw => "draw",
                _ if result == mover.into() => "win",
                _ => "loss",
            }),
            "wins": board.winning_points(mover, rule),
            "threats": board.winning_points(mover.other(), rule),
            "forbidden": forbidden.iter().map(|foul| foul.0).collect::<Vec<_>>(),
            "makes": played.point().map_or(Makes::Nothing, |point| board.makes(point, mover, rule)),
            "black_stones": stones(&board, Colour::Black),
            "white_stones": stones(&board, Colour::White),
        })
    };
    case.played()[..plies].iter().enumerate().map(row).collect()
}

#[track_caller]
fn assert_has(row: &Value, expected: &Value, case: &Case) {
    for (column, value) in expected.as_object().unwrap() {
        assert_eq!(&row[column], value, "{column} of {row} in {case:?}");
    }
}

/// Checks every row, and returns what the moves made.
fn agreed(cases: &[Case]) -> BTreeSet<String> {
    let file = packed(cases);
    let scan = scan(&file).on_event(|_| std::ops::ControlFlow::Continue(()));
    let rows = rows(&scan, &Sampling::default(), Columns::default().with(Column::Stones));
    let mut unmet = rows.iter();
    for (index, case) in cases.iter().enumerate() {
        for expected in plain_rows(case) {
            let row = unmet.next().unwrap();
            assert_eq!(row["index"], index);
            assert_has(row, &expected, case);
        }
    }
    assert_eq!(unmet.next(), None);
    rows.iter().map(|row| row["makes"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn every_column_agrees_with_the_plain_judge_under_each_rule() {
    let mut random = Rng::with_seed(1);
    for &rule in Rule::ALL {
        let mut cases = generated_games(60, "15", rule);
        cases.extend((0..100).map(|_| random_game(&mut random)).filter(|case| case.size.area() < 1000));
        cases.extend((0..150).map(|_| crowded_game(size("9"), &mut random)));
        for case in &mut cases {
            case.rule = Some(rule);
            case.recorded = case.recorded.or([None, None, Some(Outcome::White)][random.usize(..3)]);
        }
        let kinds = Makes::ALL.len() - usize::from(rule != Rule::Renju);
        assert_eq!(agreed(&cases).len(), kinds, "{rule}");
    }
}

#[test]
fn the_shapes_in_the_manual_make_what_it_says() {
    let manual = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/docs/rules.md")).unwrap();
    let lines: Vec<&str> =
        manual.lines().filter(|line| line.starts_with("| `") && line.contains(" * ")).collect();
    assert_eq!(lines.len(), 6);
    for line in lines {
        let cells: Vec<&str> = line.split('|').skip(1).map(str::trim).collect();
        let shape = || {
            cells[0].trim_matches('`').split(' ').zip((3..).map(|col| Size::STANDARD.point(7, col).unwrap()))
        };
        for (&rule, said) in Rule::ALL.iter().zip(&cells[1..]) {
            for (&colour, said) in Colour::ALL.iter().zip(said.split("; ").cycle()) {
                let stones = |mark, colour| {
                    shape().filter(move |cell| cell.0 == mark).map(move |cell| Move::play(colour, cell.1))
                };
                let setup = stones("x", colour).chain(stones("o", colour.other())).collect();
                let case = Case {
                    rule: Some(rule),
                    setup,
                    ..Case::game(Size::STANDARD, stones("*", colour).collect())
                };
                let word = said.rsplit(": ").next().unwrap().replace(' ', "-");
                assert_eq!(Vec::from_iter(agreed(&[case])), [word], "{line} {rule} {colour}");
            }
        }
    }
}

#[test]
fn forbidden_points_come_and_go_on_crowded_boards_as_the_plain_judge_says() {
    let mut random = Rng::with_seed(2);
    let mut game = |size: Size| {
        // Black never ends the game, so its stones crowd, and many points are forbidden.
        let mut points: Vec<Point> =
            size.points().filter(|point| size.row_col(*point).unwrap().1 + 9 >= size.cols()).collect();
        random.shuffle(&mut points);
        let (mut board, mut moves) = (Plain::new(size), Vec::new());
        for point in points {
            let colour = if random.u8(..4) == 0 { Colour::White } else { Colour::Black };
            if !matches!(board.makes(point, colour, Rule::Renju), Makes::Five | Makes::Foul) {
                board.set(point, Some(colour));
                moves.push(Move::play(colour, point));
            }
        }
        Case { rule: Some(Rule::Renju), ..Case::game(size, moves) }
    };
    let cases: Vec<Case> =
        (0..150).map(|number| game(size(if number % 10 == 0 { "8x63" } else { "9" }))).collect();
    agreed(&cases);
}

#[test]
fn a_turned_row_is_the_row_of_the_turned_game_in_any_order() {
    let mut random = Rng::with_seed(3);
    let mut cases = generated_games(8, "15", Rule::Renju);
    cases.extend(generated_games(8, "7x9", Rule::Renju));
    cases.extend((0..10).map(|_| crowded_game(size("9"), &mut random)));
    let of_case =
        |case: &Case| symmetries(case.size).map(|turn| plain_rows(&turned_case(case, turn))).collect();
    let expected: Vec<Vec<Vec<Value>>> = cases.iter().map(of_case).collect();
    let sampling = Sampling { symmetries: Some(Symmetries::All), shuffle: Some(500), ..Sampling::default() };
    let rows = rows(&scan(&packed(&cases)), &sampling, Columns::default().with(Column::Stones));
    let mut places = BTreeSet::new();
    for row in &rows {
        let [index, symmetry, ply] =
            ["index", "symmetry", "ply"].map(|name| row[name].as_u64().unwrap() as usize);
        assert_has(row, &expected[index][symmetry][ply], &cases[index]);
        assert!(places.insert((index, symmetry, ply)));
    }
    assert_eq!(rows.len(), expected.iter().flatten().flatten().count());
}

#[test]
fn keys_are_equal_exactly_where_positions_are_the_same_under_a_symmetry() {
    let mut random = Rng::with_seed(4);
    let mut game = |size: Size| {
        let mut points: Vec<Point> = size.points().collect();
        random.shuffle(&mut points);
        let colours = Colour::ALL.iter().cycle().take(6);
        let play = |(&colour, point)| {
            if random.u8(..9) == 0 { Move::pass(colour) } else { Move::play(colour, point) }
        };
        Case { rule: Some(Rule::Freestyle), ..Case::game(size, colours.zip(points).map(play).collect()) }
    };
    let cases: Vec<Case> =
        ["3", "4", "3x4", "4x3"].repeat(400).into_iter().map(|text| game(size(text))).collect();
    let (mut by_key, mut by_position) = (HashMap::new(), HashMap::new());
    let rows = rows(&scan(&packed(&cases)), &Sampling::default(), Columns::default());
    for row in &rows {
        let (case, ply) =
            (&cases[row["index"].as_u64().unwrap() as usize], row["ply"].as_u64().unwrap() as usize);
        let images = symmetries(case.size).map(|turn| turned_case(case, turn).plain_at(ply));
        let least =
            images.map(|board| [Colour::Black, Colour::White].map(|colour| stones(&board, colour))).min();
        let position = (case.size, case.played()[ply].colour(), least);
        let key = row["key"].as_str().unwrap();
        assert_eq!(key.len(), 32);
        assert_eq!(by_key.entry(key).or_insert_with(|| position.clone()), &position);
        assert_eq!(*by_position.entry(position).or_insert(key), key);
    }
    assert!((1000..rows.len() / 2).contains(&by_key.len()), "{}", by_key.len());
}

#[test]
fn the_vcf_of_a_row_is_that_of_its_position() {
    let cases = generated_games(20, "15", Rule::Renju);
    let rows = rows(&scan(&packed(&cases)), &Sampling::default(), Columns::default().with(Column::Vcf));
    let mut solver = Solver::new();
    for row in &rows {
        let (case, ply) =
            (&cases[row["index"].as_u64().unwrap() as usize], row["ply"].as_u64().unwrap() as usize);
        let mut game = Game::from_position(Board::new(case.size), Rule::Renju, None);
        case.played()[..ply].iter().for_each(|stone| drop(game.play(stone.point().unwrap())));
        assert_eq!(row["vcf"], json!(solver.win_by_fours(&game)));
    }
    assert!(rows.iter().any(|row| row["vcf"]["length"].as_u64() > Some(2)));
}

#[test]
#[ignore = "needs ../shared"]
fn every_column_of_the_real_games_agrees_with_the_plain_judge() {
    let corpus = Scan::new([concat!(env!("CARGO_MANIFEST_DIR"), "/../shared/corpus")]);
    let mut cases = Vec::new();
    let add = |record: fivescan::Record| {
        let start = record.game().board_at(0);
        let setup = record.size().points().filter_map(|point| Some(Move::play(start.get(point)?, point)));
        let game = Case::game(record.size(), record.moves().to_vec());
        let case = Case { setup: setup.collect(), rule: record.rule(), recorded: record.recorded(), ..game };
        cases.extend((!record.moves().is_empty() && !record.is_sample()).then_some(case));
    };
    corpus.with("encoding", "gbk").unwrap().with("set", "rule=freestyle").unwrap().for_each(add).unwrap();
    assert!(cases.len() > 2900);
    std::thread::scope(|scope| {
        for half in cases.chunks(cases.len().div_ceil(2)) {
            scope.spawn(|| half.chunks(100).map(agreed).count());
        }
    });
}
