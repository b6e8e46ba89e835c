//! What the served page asks of the library about one game.

use fivescan::{
    Colour, Database, Format, Game, Move, MoveTree, OwnedRecord, Rule, Scan, Size, Solver, Trial, Writer,
    add_lines_to_sgf,
    search::{Pattern, Position},
};

const ANNOTATED: &str = "(;SZ[15]RU[renju]PB[Ann];B[hh];W[ig]LB[jg:A]TR[aa:bb]\
    (;B[kk]C[main];W[ab])(;B[jg]C[side]XY[kept]LB[ac:x:y](;W[ad])(;W[ae])))";

fn first_of(sgf: &[u8]) -> OwnedRecord {
    Scan::from_bytes("a.sgf", sgf).nth(0).unwrap().unwrap()
}

fn game(moves: &str, rule: Rule) -> Game {
    Game::parse(moves, Size::STANDARD, rule).unwrap()
}

fn as_sgf(record: &OwnedRecord) -> String {
    let mut sgf = Vec::new();
    let mut writer = Writer::new(&mut sgf, Format::Sgf).unwrap();
    writer.write(&record.record()).unwrap();
    writer.finish().unwrap();
    String::from_utf8(sgf).unwrap()
}

#[test]
fn a_game_is_turned_to_the_stones_that_found_it() {
    let mut turned_games = 0;
    let scan = Scan::new(["data/games.jsonl"]);
    scan.for_each(|record| {
        let side = record.size().rows();
        for symmetry in 0..8 {
            let turn = |stone: &Move| {
                let (row, col) = record.size().row_col(stone.point().unwrap()).unwrap();
                let row = if symmetry & 1 == 0 { row } else { side - 1 - row };
                let col = if symmetry & 2 == 0 { col } else { side - 1 - col };
                let (row, col) = if symmetry & 4 == 0 { (row, col) } else { (col, row) };
                record.size().point(row, col).unwrap().to_string()
            };
            let stones = record.moves()[..5].iter().map(turn).collect::<Vec<_>>().join(" ");
            let turned = stones.parse::<Position>().unwrap().turn_to_match(&record).unwrap();
            turned_games += usize::from(turned.is_some());
            let shown = turned.as_ref().map_or(record, OwnedRecord::record);
            assert_eq!(
                shown.game().board_at(5),
                *Game::parse(&stones, record.size(), Rule::Freestyle).unwrap().board()
            );
            assert_eq!((shown.result(), shown.verdict().ply), (record.result(), record.verdict().ply));
            let mut deciding = shown.game().deciding_rows().into_iter().flatten();
            assert!(deciding.all(|point| shown.board().get(point).is_some()));
        }
    })
    .unwrap();
    assert!(turned_games > 200);
}

#[test]
fn variations_labels_and_marks_are_turned_with_the_stones() {
    let record = first_of(ANNOTATED.as_bytes());
    let turn = |stones: &str| stones.parse::<Position>().unwrap().turn_to_match(&record.record()).unwrap();
    let sgf = as_sgf(&turn("h8 g9 e5").unwrap());
    let tree = ";B[hh];W[gg]LB[fg:A]TR[na:ob](;B[ek]C[main];W[ob])(;B[fg]C[side]XY[kept]LB[oc:x:y](;W[od])(;W[oe])))";
    assert!(sgf.trim_end().ends_with(tree), "{sgf}");
    assert!(turn("h8 i9 k5").is_none() && turn("a1").is_none());
}

#[test]
fn added_lines_become_variations_and_change_nothing_else() {
    let record = first_of(ANNOTATED.as_bytes());
    let sgf = as_sgf(&record);
    let with = |lines: &[&str]| {
        let lines: Vec<_> = lines.iter().map(|line| game(line, Rule::Renju).moves().to_vec()).collect();
        String::from_utf8(add_lines_to_sgf(sgf.as_bytes(), Size::STANDARD, &lines).unwrap()).unwrap()
    };
    assert_eq!(with(&["h8 i9 j9 a11"]), sgf);
    let grown = with(&["h8 i9 j9 a1 b1", "h8 i9 k5 a14 c3", "h8 h9"]);
    assert!(grown.contains("XY[kept]LB[ac:x:y](;W[ad])(;W[ae])(;W[ao];B[bo]))"), "{grown}");
    let read = first_of(grown.as_bytes());
    assert_eq!(read.record().game(), record.record().game());
    assert_eq!(MoveTree::of(&read.record()).unwrap().lines(), 5);
}

#[test]
fn a_pattern_gives_the_points_where_it_first_appears() {
    let game = game("a1 h8 o15 h9 a15 h10 b1 h11", Rule::Freestyle);
    let found = |pattern: &str| pattern.parse::<Pattern>().unwrap().first_in(&fivescan::Record::new(&game));
    let (ply, mut points) = found(".ooo.").unwrap();
    points.sort_by_key(|point| point.to_string()[1..].parse::<u8>().unwrap());
    assert_eq!((ply, points.iter().map(ToString::to_string).collect::<String>()), (6, "h7h8h9h10h11".into()));
    assert_eq!(found("xxx"), None);
}

#[test]
fn a_key_finds_its_game_in_any_order_of_files_until_that_is_removed() {
    let packed = |name: &str, text: &str| Scan::from_bytes(name, text.as_bytes()).pack_temporarily().unwrap();
    let (mut first, mut second) = (Database::default(), Database::default());
    first.add(packed("here/a.moves", "h8 i9\nh8 h9"));
    first.add(packed("b.moves", "h8 g7\nh8 h9\nh8"));
    second.add(packed("b.moves", "h8 g7\nh8 h9\nh8"));
    second.add(packed("there/a.moves", "h8 i9\nh8 h9"));
    let key = first.scan().nth(1).unwrap().unwrap().record().key();
    let place_in =
        |database: &Database| database.scan().record_with_key(&key, 1).unwrap().map(|found| found.0);
    assert_eq!([place_in(&first), place_in(&second)], [Some(1), Some(4)]);
    first.remove(0);
    second.remove(0);
    assert_eq!([place_in(&first), place_in(&second)], [None, Some(4)]);
    assert_eq!(
        (second.records(), second.scan().summary().unwrap().records(), second.next_place()),
        (2, 2, 5)
    );
}

#[test]
fn names_are_suggested_by_their_start_a_part_or_a_slip() {
    let sgf = b"(;PB[Joanna]PW[Ann Lee];B[hh])(;PB[ann]PW[Bob];B[hh])(;PB[Ann]PW[Zed];B[hh])";
    let like = |typed: &str| Scan::from_bytes("a.sgf", sgf).players_like(typed, 3).unwrap();
    assert_eq!(like("ann"), ["Ann", "Ann Lee", "Joanna"]);
    assert_eq!(like("Bbo"), ["Bob"]);
    assert!(like("xyz").is_empty());
}

#[test]
fn a_failed_try_says_why() {
    let trial =
        |moves: &str, point: &str| Solver::new().try_four(&game(moves, Rule::Renju), point.parse().unwrap());
    assert_eq!(trial("h8 a1 h9 a3 i10 a5 j10 a7", "h10").unwrap(), Trial::Forbidden);
    assert_eq!(trial("h8 a1 i8 a2 j8 a3 o1 a4", "k8").unwrap(), Trial::TooSlow("a5".parse().unwrap()));
    assert_eq!(trial("h8 a1 i8 a2", "o1").unwrap(), Trial::NoFour);
}

#[test]
fn the_solver_s_reply_wins_where_it_can_and_holds_where_the_game_s_move_did() {
    let (mut solver, mut seen) = (Solver::new().budget(400_000), [0; 2]);
    let scan = Scan::new(["data/games.jsonl"]).with("min-plies", "14").unwrap();
    scan.for_each(|record| {
        let position = record.game().until(10 + record.index() as usize % 3);
        let played = record.moves()[position.moves().len()].point().unwrap();
        let Some(reply) = solver.reply(&position) else { return assert!(position.is_over()) };
        let [own, recorded] =
            [reply, played].map(|point| solver.judge_move(&position, point).unwrap().status());
        if let Some(kind) = ["wins", "holds"].iter().position(|&status| status == recorded) {
            assert_ne!(own, "loses", "{position}: {reply}");
            seen[kind] += 1;
        }
    })
    .unwrap();
    assert!(seen.iter().all(|&count| count > 0), "{seen:?}");
    let won = game("h8 a1 i8 a3 j8 a5", Rule::Renju);
    let reply = solver.reply(&won).unwrap();
    assert_eq!((won.to_move(), solver.judge_move(&won, reply).unwrap().status()), (Colour::Black, "wins"));
    assert_eq!(solver.reply(&game("", Rule::Renju)).map(|point| won.size().contains(point)), Some(true));
}
