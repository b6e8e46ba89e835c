//! A bad record is named by file, line and cause, and costs no other record.

use fastrand::Rng;

use crate::{
    FIXTURES,
    common::{Scratch, brief, pipe},
    fixture,
};

#[test]
fn one_bad_record_is_named_and_the_rest_are_judged() {
    let rif = |game| format!("<database><games>\n<game/>\n{game}\n<game/>\n</games></database>");
    let playok = |moves| format!("[GameType \"61,15\"]\n1. {moves}\n");
    let cases: &[(&str, &str)] = &[
        ("h8 i9\nh8 ?? i9\nh8\n", "a:2: \"??\", at character 4, is not a move"),
        (
            "h8 i9\nh8 s19\nh8\n",
            "a:2: s19 is off the 15x15 board that is assumed here; give the real size with --size",
        ),
        ("{\"moves\":[]}\n{\"moves\":[\"h8\"\n{\"moves\":[]}\n", "a:2: bad JSON"),
        ("{\"moves\":[]}\n{\"size\":64,\"moves\":[]}\n{\"moves\":[]}\n", "a:2: a board of 64x64"),
        (
            "{\"moves\":[]}\n{\"black\":[\"a1\"],\"white\":[\"a1\"]}\n{\"moves\":[]}\n",
            "a:2: there are two stones on a1",
        ),
        ("moves,result\nh8,1-0\n\nh8,01-Jan\nh8,\n", "a:4: \"01-Jan\" is not a result"),
        ("moves,result\nh8,1-0\nh8,i9,1-0\nh8,\n", "a:3: this row has 3 fields"),
        ("x..\n...\n\nx..\n..\n\n..o\n...\n", "a:5: this row has 2 cells, but the rows above have 3"),
        ("x..\n...\n\nx..\n.2.\n\n..o\n...\n", "a:5: this board mixes x and o with 1 and 2"),
        ("(;B[hh])\n(;B[hh]\n;W[8])\n(;B[hh])\n", "a:3: \"8\" is not a point"),
        ("(;GM[4];B[hh])\n(;GM[4];B[hh]\n(;GM[4];B[hh])\n", "a:2: this game has no closing `)`"),
        (&rif("<game bresult=\"2\"/>"), "a:3: bresult is \"2\""),
        (&rif("<game><move>h8</move>"), "a:3: this game has no </game>"),
        (&["h8", "h8 grey", "h8"].map(playok).concat(), "a:4: \"grey\" is neither a move nor a colour"),
        (&format!("h8\nh8{}\nh8\n", " ".repeat(2 << 20)), "a:2: this line is longer than the limit"),
        (
            &format!("h8\n{}\nh8\n", "--".repeat(10_001)),
            "a:2: this record has more than the limit of 10000 moves",
        ),
    ];
    for (content, message) in cases {
        let run = Scratch::with("a", content).run("judge a --format jsonl").fails(message);
        assert_eq!(brief(&run.rows(), "index"), ["0", "2"], "{message}");
    }
}

#[test]
fn a_broken_game_file_in_a_folder_is_an_error_and_its_neighbours_are_judged() {
    let scratch = Scratch::with("games/a.psq", fixture("game.psq").replace("9,7,12", "9,?,12"));
    scratch.write("games/b.rec", fixture("game.rec").replace("9,11,5", "9"));
    scratch.write("games/c.psq", fixture("game.psq"));
    let run = scratch.run("judge games missing --summary --format json");
    let totals = run.fails("games/a.psq:5: ").says("games/b.rec:8: ").says("missing: ").json();
    assert_eq!(brief(&[totals], "records errors"), ["1 3"]);
}

#[test]
fn a_broken_first_row_is_no_title() {
    pipe("judge", format!("x . ? ? .\n{}", ". . . . .\n".repeat(4))).fails(":1: \"?\" is not a cell");
}

#[test]
fn a_short_last_board_is_an_error() {
    let rows = |count| "0 0 0 0 0\n".repeat(count);
    pipe("judge --size 5", rows(8)).fails(":6: this board has 3 rows, but should have 5");
    pipe("judge", format!("{}\n{}", rows(5), rows(3))).fails(":7: this board has 3 rows");
    pipe("judge --format xo", "2 3\nxox\nox\n").fails(":1: this 2x3 board has only 5 of its 6 cells");
}

#[test]
fn a_quote_left_open_does_not_swallow_rows_silently() {
    pipe("judge", "moves,black\nh8,\"north\nh8 i9,south\nh9,east\n").fails(":2: a quote");
    pipe("judge", "moves\n\"h8 i9\nh7 i7\n").fails(":2: a quote");
    assert_eq!(pipe("judge --format jsonl", "moves,event\n\"h8\ni9\",\"a,\nb\"").ok().rows().len(), 1);
}

#[test]
fn a_file_that_holds_no_games_is_an_error_when_named() {
    Scratch::with("notes.txt", "Bring a clock.\n")
        .run("judge notes.txt")
        .fails("notes.txt: this is no game file");
    pipe("judge --encoding klingon", "h8").fails("klingon");
}

#[test]
fn mangled_files_never_cause_a_panic() {
    let scratch = Scratch::new();
    let mut random = Rng::with_seed(1);
    for (name, n) in FIXTURES.into_iter().flat_map(|name| (0..300).map(move |n| (name, n))) {
        let mut bytes = fixture(name).into_bytes();
        for _ in 0..random.usize(1..5) {
            let at = random.usize(..bytes.len());
            let from = random.usize(..bytes.len());
            match random.u8(..6) {
                0 => bytes.truncate(at + 1),
                1 => bytes[at] = random.u8(..),
                2 => drop(bytes.splice(at..at, *b"99999999999999999999")),
                3 => drop(bytes.splice(at..at, bytes[from..].to_vec())),
                _ => bytes[at] = bytes[from],
            }
        }
        scratch.write(&format!("in/{n}-{name}"), bytes);
    }
    let forced =
        ["grid", "jsonl", "moves", "csv", "psq", "rec", "sgf", "playok", "rif", "npy", "bin", "binpack"];
    let commands = forced.map(|format| format!("judge in --check --from {format}"));
    for command in commands.iter().map(String::as_str).chain(["analyze in", "convert in --to sgf"]) {
        let run = scratch.run(command);
        assert!(
            run.code == Some(2) && !run.err.contains("panicked"),
            "{command}: {:?}",
            run.err.split("panicked").nth(1)
        );
    }
}

#[test]
fn a_psq_file_cut_within_its_last_move_is_an_error() {
    crate::common::pipe("judge", "Piskvorky 15x15, 11:11, 0\n8,8,0\n9").fails(":3:");
}

#[test]
fn a_lone_broken_line_of_moves_is_named() {
    crate::common::pipe("judge", "h8 i9 zz\n").fails(r#":1: "zz", at character 7"#);
}

#[test]
fn an_input_that_only_the_given_size_makes_readable_is_not_replaced() {
    let scratch = Scratch::with("in/a.jsonl", r#"{"moves":["s19"]}"#);
    scratch.run("judge in --size 19 -o in/a.jsonl").fails("one of the inputs");
    assert_eq!(scratch.read("in/a.jsonl"), br#"{"moves":["s19"]}"#);
}
