//! `find`, `explore`, `dedupe` and the forced wins of `analyze`.

use serde_json::json;

use crate::common::{Scratch, VERDICT, brief, pipe};

const GAMES: &str = "h8 i9 j8 h9 a1\nf8 g7 h8 k11\nh8 h9 h10\n";

#[test]
fn a_malformed_position_or_pattern_names_its_fault() {
    for (args, words) in [
        ("find --position h8,i9,8j", "8j"),
        ("explore --position h8i9h8", "move 3"),
        ("find --position h8p3 --size 15", "p3 is off the 15x15 board"),
        ("explore --position h8p3", "p3 is off the 15x15 board"),
        ("find --position h99", "move 1, h99, is on no board"),
        ("find --pattern xx./xz.", "row 2, cell 2"),
        ("find --pattern xx./x", "row 2 has 1 cell, but the rows above have 3"),
        ("find --pattern ..?", "at least one stone"),
        ("find --pattern /", "at least one stone"),
        (&format!("find --pattern {}", "x".repeat(64)), "63"),
    ] {
        assert_eq!(pipe(args, GAMES).fails(words).out, "");
    }
}

#[test]
fn no_match_is_exit_1_with_a_plain_message_and_no_file() {
    let scratch = Scratch::with("a.moves", GAMES);
    assert_eq!(scratch.run("find a.moves --position a1b2").exits(1).says("no record matches").out, "");
    assert_eq!(scratch.run("find a.moves --pattern xxx --format json").exits(1).json(), json!([]));
    assert!(scratch.run("explore a.moves --position a1").exits(1).out.contains("No record reaches"));
    scratch.run("find a.moves --position a1 -o b.five").exits(1).says("nothing was written");
    assert!(!scratch.path("b.five").exists());
}

#[test]
fn find_lists_or_saves_the_matches() {
    let scratch = Scratch::with("a.moves", GAMES);
    let rows = scratch.run("find a.moves --position j8i9h8 --format jsonl").ok().rows();
    assert_eq!(brief(&rows, "index match_ply"), ["0 3", "1 3"]);
    for name in ["b.five", "b.sgf"] {
        scratch.run(&format!("find a.moves --position j8i9h8 -o {name}")).ok();
        assert_eq!(brief(&scratch.judge(name), VERDICT), brief(&rows, VERDICT));
    }
    assert_eq!(brief(&scratch.judge("b.five"), "source index"), ["a.moves 0", "a.moves 1"]);
    scratch.write("pattern.txt", "o\nx\no\n");
    scratch.run("find a.moves --pattern pattern.txt").exits(1);
    let csv = scratch.run("find a.moves --pattern pattern.txt --either-colour --format csv").ok().out;
    assert!(
        csv.lines().count() == 2
            && csv.contains("termination,match_ply\na.moves,2,")
            && csv.ends_with(",3\n"),
        "{csv}"
    );
}

#[test]
fn explore_merges_symmetric_moves() {
    let explored = pipe("explore --position h8 --format json", "h8 i9\nh8 g7\nh8 h7\nh8\na1").ok().json();
    assert_eq!(brief(std::slice::from_ref(&explored), "games to_move"), ["4 white"]);
    assert_eq!(
        brief(explored["moves"].as_array().unwrap(), "move games same_as"),
        ["i9 2 g9,i7,g7", "h9 1 i8,g8,h7"]
    );
}

#[test]
fn dedupe_reports_duplicates_whose_results_differ() {
    let games = "moves,recorded\nh8 i9 j8,\nh8 g7 f8,black\nh8 i7 j8,white\nj8 i9 h8,black\n";
    let scratch = Scratch::with("a.csv", games);
    let rows = scratch.run("dedupe a.csv --by moves -o b.five --format json").ok().rows();
    assert_eq!(
        brief(&[rows[0]["duplicate"].clone(), rows[0]["of"].clone()], "index recorded"),
        ["2 white", "1 black"]
    );
    assert_eq!(brief(&rows[1..], "records kept duplicates conflicts"), ["4 2 2 1"]);
    assert_eq!(brief(&scratch.judge("b.five"), "index"), ["0", "3"]);
    assert!(scratch.run("dedupe a.csv --by position -o b.five").ok().out.contains("kept 1 of 4 records"));
}

#[test]
fn a_result_that_a_duplicate_contradicts_is_not_written() {
    let games = "(;RU[renju]RE[B+Resign];B[hh])(;RU[renju]RE[B+];B[aa])(;RE[B+];B[oo])(;RE[W+T];B[hh])";
    for options in ["-o b.sgf", "-o b.five --memory 32M"] {
        let scratch = Scratch::new();
        let said = scratch.pipe(&format!("dedupe --by moves {options}"), games).ok().out;
        assert!(said.contains("removed the recorded result of 1 record"), "{said}");
        let kept = scratch.run(&format!("convert {} --to jsonl", scratch.names()[0])).ok().rows();
        assert_eq!(brief(&kept, "moves recorded termination"), ["h8 - -", "a15 black -"]);
    }
}

#[test]
fn analyze_gives_the_win_the_missed_plies_and_an_honest_unknown() {
    let analyze = |options: &str| {
        pipe(&format!("analyze --rule freestyle --format jsonl {options}"), "h8 a1 i8 a3 j8 a15 o1 m8")
            .ok()
            .json()
    };
    let row = analyze("--vcf --missed");
    assert_eq!(brief(&[row["vcf"].clone()], "status length"), ["win 1"]);
    // Move 7 only puts the win off, unless White then blocks the three.
    assert_eq!(brief(&[row], "missed missed_unknown"), ["- -"]);
    let blocked = pipe("analyze --rule freestyle --format jsonl --missed", "h8 a1 i8 a3 j8 a15 o1 k8");
    assert_eq!(brief(&blocked.ok().rows(), "missed missed_unknown"), ["7 -"]);
    assert_eq!(
        analyze("--vcf --budget 0")["vcf"],
        json!({"status": "unknown", "length": null, "line": null})
    );
}

#[test]
fn every_puzzle_has_a_win_of_the_asked_length() {
    let scratch = Scratch::new();
    scratch.run("generate --count 150 --rule renju -o a.five").ok();
    let lengths = |least: u64, name: &str| {
        scratch
            .run(&format!("analyze a.five --missed --budget 40000 --puzzles --min-length {least} -o {name}"))
            .ok();
        let rows = scratch.run(&format!("analyze {name} --vcf --format jsonl")).ok().rows();
        rows.iter().map(|row| row["vcf"]["length"].as_u64().unwrap()).collect::<Vec<_>>()
    };
    let mut expected = lengths(0, "b.five");
    expected.retain(|&length| length >= 3);
    assert!(expected.len() > 10);
    for name in ["b.five", "b.jsonl", "b.sgf"] {
        assert_eq!(lengths(3, name), expected, "{name}");
    }
}
