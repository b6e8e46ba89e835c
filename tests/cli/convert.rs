//! What is written comes back with the same moves and verdicts.

use crate::{
    common::{Scratch, VERDICT, brief, pipe},
    fixture,
};

/// Set-up stones, passes, moves out of turn, illegal moves, and names that need escapes.
const AWKWARD: &str = r#"{"size":15,"moves":["--","h8","w:i9","h8"],"black_player":"=1+1","white_player":"a \"b\", c]\\ é 黑"}
{"rows":3,"cols":52,"black":["az3"],"white":["a1"],"moves":["aa2"],"to_move":"white","event":"x;y","date":"2024-03-09"}
{"size":9,"rule":"caro6","black":["a1","b1"],"white":[],"recorded":"draw"}
{"size":15,"moves":["h8","p8"]}
{"size":1,"moves":[]}
"#;

fn records(scratch: &Scratch, input: &str) -> Vec<serde_json::Value> {
    scratch.run(&format!("convert {input} --to jsonl")).ok().rows()
}

#[test]
fn jsonl_csv_sgf_and_the_record_file_keep_everything() {
    let scratch = Scratch::with("in/awkward.jsonl", AWKWARD);
    scratch.run("generate --count 100 --rule renju -o in/games.five").ok();
    scratch.run("generate --count 20 --size 30x7 --positions -o in/boards.five").ok();
    for name in ["a.jsonl", "a.csv", "a.sgf", "a.five"] {
        assert!(!scratch.run(&format!("convert in -o {name}")).ok().err.contains("cannot hold"));
        assert_eq!(records(&scratch, name), records(&scratch, "in"), "{name}");
        assert_eq!(brief(&scratch.judge(name), VERDICT), brief(&scratch.judge("in"), VERDICT), "{name}");
    }
}

#[test]
fn moves_and_psq_keep_the_moves_and_warn_once_of_the_rest() {
    let scratch = Scratch::new();
    scratch.run("generate --count 100 --size 12x30 --rule renju -o in.five").ok();
    for (output, input) in [("a.moves", "a.moves --size 12x30 --rule renju"), ("a/ --to psq", "a")] {
        assert_eq!(
            scratch.run(&format!("convert in.five -o {output}")).ok().err.matches("cannot hold").count(),
            1
        );
        let fields = "rows cols rule moves";
        assert_eq!(brief(&records(&scratch, input), fields), brief(&records(&scratch, "in.five"), fields));
        let fields = "outcome by ply line";
        assert_eq!(brief(&scratch.judge(input), fields), brief(&scratch.judge("in.five"), fields));
    }
}

#[test]
fn psq_keeps_odd_names() {
    for name in ["Lee, Min", "-1", "engine.exe"] {
        let psq = pipe("convert --to psq", format!(r#"{{"moves":["h8"],"black_player":"{name}"}}"#)).ok().out;
        assert_eq!(pipe("judge --format jsonl", psq).ok().rows()[0]["black_player"], name);
    }
}

#[test]
fn grid_and_npy_keep_boards_of_any_size() {
    let scratch = Scratch::new();
    for size in ["1", "2", "3", "1x9", "9x1", "2x5", "15", "30x15", "63"] {
        scratch.run(&format!("generate --count 12 --size {size} --positions -o in.five")).ok();
        for name in ["a.grid", "a.npy"] {
            scratch.run(&format!("convert in.five -o {name}")).ok();
            let fields = "size rows cols black white";
            assert_eq!(
                brief(&records(&scratch, name), fields),
                brief(&records(&scratch, "in.five"), fields),
                "{size} {name}"
            );
        }
    }
    pipe("convert --to grid", "h8 i9").ok().says("the order of moves");
}

#[test]
fn a_move_off_the_board_never_comes_back_from_sgf_as_a_legal_one() {
    for size in [15, 19, 20, 25, 26, 27, 51, 52] {
        for point in ["a0", "a64", "t0", "bl1"] {
            let run = pipe("convert --to sgf", format!(r#"{{"size":{size},"moves":["{point}"]}}"#));
            if matches!(size, 26 | 52) {
                run.fails("sgf cannot hold");
            } else {
                assert_eq!(
                    pipe("judge --format jsonl", run.ok().out).rows()[0]["by"],
                    "illegal",
                    "{size} {point}"
                );
            }
        }
    }
    pipe("convert --to sgf --size 15", "h8 h16").ok().says("where a move off the board was");
}

#[test]
fn a_record_that_would_come_back_as_another_game_is_refused() {
    let scratch = Scratch::with("a.jsonl", fixture("games.jsonl"));
    scratch.run("convert a.jsonl -o b.npy").fails("one size");
    assert!(!scratch.path("b.npy").exists());
    pipe("convert --to moves", fixture("diagram.txt")).fails("moves cannot hold stones");
    pipe("convert --to psq", "h8 -- i9").fails("psq cannot hold a pass");
    pipe("convert --to psq", "h8\nh9").fails("give a folder");
    pipe("convert --to sgf --size 53", "h8").fails("over 52x52");
}

#[test]
#[cfg(feature = "parquet")]
fn parquet_keeps_everything_and_its_damage_is_an_error() {
    let scratch = Scratch::with("in/awkward.jsonl", AWKWARD);
    scratch.run("generate --count 5000 --rule renju -o in/games.five").ok();
    scratch.run("generate --count 20 --size 30x7 --positions -o in/boards.five").ok();
    scratch.run("convert in --rule caro -o a.parquet").ok();
    assert_eq!(records(&scratch, "a.parquet"), records(&scratch, "in --rule caro"));
    let whole = scratch.read("a.parquet");
    scratch.write("cut.parquet", &whole[..whole.len() / 2]);
    scratch.run("judge cut.parquet").fails("cut.parquet");
    scratch.run("judge in -o verdicts.parquet").ok();
    scratch.run("judge verdicts.parquet").fails("only verdicts");
}

/// Some of these make the `parquet` crate panic.
#[test]
#[cfg(feature = "parquet")]
fn a_parquet_file_damaged_anywhere_causes_no_panic() {
    let scratch = Scratch::new();
    scratch.pipe("convert -o a.parquet", "h8 i9\n").ok();
    let whole = scratch.read("a.parquet");
    for at in 0..whole.len() {
        scratch
            .write(&format!("in/{at}.parquet"), [&whole[..at], &[whole[at] ^ 1], &whole[at + 1..]].concat());
    }
    let run = scratch.run("judge in --summary").fails("this Parquet file is damaged");
    assert!(!run.err.contains("panicked"));
}
