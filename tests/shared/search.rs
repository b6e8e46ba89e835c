//! `find`, `explore`, `dedupe` and `analyze --vcf` on real games.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use serde_json::{Value, json};

use crate::{
    RENJU,
    common::{Scratch, brief},
    scratch, truth, turned,
};

/// The renju games, packed as `a.five`, each with its name in `judge` rows and its moves.
fn games(scratch: &Scratch) -> Vec<(String, Vec<String>)> {
    scratch.run(&format!("pack {RENJU} -o a.five")).ok();
    let moves = brief(&scratch.run("convert a.five --to jsonl").ok().rows(), "moves");
    let split = |moves: String| moves.split(',').map(String::from).collect();
    brief(&scratch.judge("a.five"), "source").into_iter().zip(moves.into_iter().map(split)).collect()
}

/// A game's first ply with the stones of `asked` under each symmetry that has one.
fn plies(game: &[String], asked: &[Vec<String>], contains: bool) -> Vec<(usize, u8)> {
    let reach = |(symmetry, stones): (u8, &Vec<String>)| {
        let ply_of = |(n, stone)| {
            game.iter().position(|other| other == stone).filter(|ply| ply % 2 == n % 2).map(|ply| ply + 1)
        };
        let last =
            stones.iter().enumerate().map(ply_of).try_fold(0, |last: usize, ply| Some(last.max(ply?)))?;
        (contains || last == stones.len()).then_some((last, symmetry))
    };
    (0..).zip(asked).filter_map(reach).collect()
}

#[test]
fn find_and_explore_equal_a_replay_of_every_game() {
    let scratch = scratch();
    let mut random = Rng::with_seed(1);
    let games = games(&scratch);
    for _ in 0..25 {
        let game = &games[random.usize(..games.len())].1;
        let symmetry = random.u8(..8);
        let mut asked: Vec<_> =
            game.iter().take(random.usize(1..12)).map(|name| turned(name, symmetry)).collect();
        if asked.len() > 2 {
            asked.swap(0, 2);
        }
        let images: Vec<Vec<_>> =
            (0..8).map(|turn| asked.iter().map(|name| turned(name, turn)).collect()).collect();
        let position = format!("a.five --position {}", asked.concat());
        for flag in ["", "--contains"] {
            let first = |(name, game): &(String, Vec<String>)| {
                Some(format!("{name} {}", plies(game, &images, !flag.is_empty()).iter().min()?.0))
            };
            let found = scratch.run(&format!("find {position} {flag} --format jsonl")).ok().rows();
            assert_eq!(brief(&found, "source match_ply"), games.iter().filter_map(first).collect::<Vec<_>>());
        }
        let mut expected = BTreeMap::<BTreeSet<String>, u64>::new();
        for (_, game) in games
            .iter()
            .filter(|(_, game)| game.len() > asked.len() && !game[..asked.len()].contains(&game[asked.len()]))
        {
            let next = &game[asked.len()];
            let undone = |&(_, turn): &(usize, u8)| {
                (0..8).map(|back| turned(next, back)).find(|point| turned(point, turn) == *next).unwrap()
            };
            let points: BTreeSet<_> = plies(game, &images, false).iter().map(undone).collect();
            if !points.is_empty() {
                *expected.entry(points).or_default() += 1;
            }
        }
        let explored = scratch.run(&format!("explore {position} --format json")).ok().json();
        let entry = |next: &Value| {
            let points = next["same_as"].as_array().unwrap().iter().chain([&next["move"]]);
            (
                points.map(|point| point.as_str().unwrap().to_owned()).collect(),
                next["games"].as_u64().unwrap(),
            )
        };
        assert_eq!(
            explored["moves"].as_array().unwrap().iter().map(entry).collect::<BTreeMap<_, _>>(),
            expected
        );
    }
}

#[test]
fn a_pattern_equals_a_replay_of_every_game() {
    let scratch = scratch();
    let games = games(&scratch);
    let first = |(name, game): &(String, Vec<String>)| {
        let mut board = [b'.'; 225];
        let mut shows = |name: &String, stone| {
            let cell = &mut board
                [usize::from(name.as_bytes()[0] - b'a') * 15 + name[1..].parse::<usize>().unwrap() - 1];
            *cell = if *cell == b'.' { stone } else { *cell };
            let at = |line: usize, from: usize, [across, along]: [usize; 2]| {
                [0, 1, 2, 3, 4].map(|n| board[line * across + (from + n) * along])
            };
            (0..15 * 11).any(|n| {
                [[15, 1], [1, 15]].iter().any(|&way| matches!(&at(n % 15, n / 15, way), b"oxxx." | b".xxxo"))
            })
        };

        let ply = game.iter().zip(b"xo".iter().cycle()).position(|(name, &stone)| shows(name, stone))?;
        Some(format!("{name} {}", ply + 1))
    };
    let found = scratch.run("find a.five --pattern oxxx. --format jsonl").ok().rows();
    assert_eq!(brief(&found, "source match_ply"), games.iter().filter_map(first).collect::<Vec<_>>());
}

#[test]
fn dedupe_keeps_2588_games_with_or_without_turned_copies() {
    let scratch = scratch();
    let copy = |(n, (_, game)): (usize, &(String, Vec<String>))| {
        game.iter().map(|name| turned(name, 1 + (n % 7) as u8)).collect::<String>() + "\n"
    };
    scratch.write("turned.moves", games(&scratch).iter().enumerate().map(copy).collect::<String>());
    for (inputs, records) in [("a.five", 2664), ("a.five turned.moves", 5328), ("turned.moves a.five", 5328)]
    {
        let totals = scratch
            .run(&format!("dedupe {inputs} --by moves -o b.five --format json"))
            .ok()
            .rows()
            .pop()
            .unwrap();
        assert_eq!([&totals["records"], &totals["kept"]], [records, 2588]);
        assert_eq!(scratch.judge("b.five --set rule=renju").len(), 2588);
    }
    let totals = scratch.run("dedupe a.five -o b.five --format json").ok().json();
    assert_eq!([&totals["kept"], &totals["more_by_moves"]], [2664, 76]);
}

/// `tactics::tests` proves the lines with the plain judge.
#[test]
fn every_forced_win_has_the_right_status_and_length() {
    let rows = scratch().run("analyze truth/vcf.jsonl --vcf --format jsonl").ok().rows();
    let truth = truth("vcf.jsonl");
    assert_eq!((rows.len(), truth.len()), (5016, 5016));
    for (row, line) in rows.iter().zip(&truth) {
        let status = json!(if line["vcf"].is_null() { "none" } else { "win" });
        assert_eq!([&row["vcf"]["status"], &row["vcf"]["length"]], [&status, &line["vcf"]], "{line}");
    }
}
