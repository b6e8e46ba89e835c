//! `positions`, and the filters by how a game ended.

use crate::common::{Scratch, brief, pipe};

const FOUL: &str = r#"{"rule":"renju","moves":"h8 a1 h9 a3 i10 a5 j10 a7 h10 b1"}"#;

#[test]
fn the_table_ends_with_a_foul_and_a_trainers_file_before_it() {
    let scratch = Scratch::with("a.jsonl", FOUL);
    let rows = scratch.run("positions a.jsonl --format jsonl").ok().rows();
    assert_eq!(
        brief(&rows[7..], "ply to_move move result forbidden makes"),
        ["7 white a7 win - nothing", "8 black h10 loss h10 foul"]
    );
    scratch
        .run("positions a.jsonl -o a.bin.lz4")
        .says("wrote 8 samples")
        .says("1 position whose move is a foul")
        .ok();
    assert_eq!(
        brief(&scratch.run("positions a.bin.lz4 --format jsonl").ok().rows(), "key move"),
        brief(&rows[..8], "key move")
    );
}

#[test]
fn columns_can_be_added_and_left_out_also_from_an_empty_table() {
    let game = r#"{"moves":"h8 -- i9","annotations":[{"ply":3,"milliseconds":40,"evaluation":-7}]}"#;
    let args = "positions --without key,wins,threats,forbidden,makes --with stones,time,evaluation";
    let header = "source,index,ply,to_move,move,result,black_stones,white_stones,milliseconds,evaluation\n";
    let rows = "<stdin>,0,0,black,h8,,,,,\n<stdin>,0,1,white,--,,h8,,,\n<stdin>,0,2,black,i9,,h8,,40,-7\n";
    assert_eq!(pipe(args, game).ok().out, [header, rows].concat());
    assert_eq!(pipe(&format!("{args} --min-plies 9"), game).ok().out, header);
    pipe("positions", game).fails("--set rule=");
}

#[test]
fn a_split_writes_a_file_for_each_part_and_says_what_it_left_out() {
    let scratch = Scratch::new();
    scratch.run("generate --count 200 --rule renju -o a.five").ok();
    for name in ["my.data.parquet", "b.npz", "c.bin.lz4", "d.csv"] {
        let run = scratch.run(&format!("positions a.five --result black,white --split 80,10,10 -o {name}"));
        run.says("so that none is in two parts").ok();
    }
    scratch
        .run("positions a.five --result black,white --split 80,20 -o e.binpack")
        .says("a position may be")
        .ok();
    let names = scratch.names();
    assert_eq!(names.len(), 15);
    for name in ["my.data.valid.parquet", "b.test.npz", "c.train.bin.lz4", "e.test.binpack"] {
        assert!(names.contains(&name.into()), "{names:?}");
    }
    let games = |args: &str| scratch.judge(args).len();
    assert_eq!(games("e.train.binpack") + games("e.test.binpack"), games("a.five --result black,white"));
    let alone = scratch.run("positions a.five --result black,white --split 0.8,0.1,0.1 --part valid").ok();
    assert_eq!(alone.out.as_bytes(), scratch.read("d.valid.csv"));
}

#[test]
fn after_a_bad_record_the_others_are_listed_and_no_part_replaces_a_file() {
    for format in ["csv", "npz"] {
        let scratch = Scratch::with("a.jsonl", format!("{{\"moves\":\"??\"}}\n{FOUL}\n"));
        let old = format!("b.test.{format}");
        scratch.write(&old, "old");
        let args = format!("positions a.jsonl --split 1,1,1 -o b.{format}");
        let run = scratch.run(&args).says("a.jsonl:1").fails("--skip-bad");
        assert_eq!(run.err.matches("a.jsonl:1").count(), 1);
        assert_eq!((scratch.names().len(), scratch.read(&old)), (2, b"old".into()));
        scratch.run(&format!("{args} --skip-bad")).exits(2);
        assert!(scratch.names().len() == 4 && scratch.read(&old) != b"old");
        assert_eq!(scratch.run("positions a.jsonl --format jsonl").exits(2).rows().len(), 9);
    }
}

#[test]
fn wrong_options_are_refused_with_their_cause() {
    for (args, cause) in [
        ("positions --split 80,10,10", "-o data.parquet"),
        ("positions --split 80 -o a.csv", "such as 80,10,10"),
        ("positions --split 80,-10,nan -o a.csv", "such as 80,10,10"),
        ("positions --split 80,20 --part valid", "gives valid no share"),
        ("positions --sample 10", "such as 0.1"),
        ("positions --shuffle --window 0", "limits"),
        ("positions --with vcf -o a.npz", "has none"),
        ("positions -o a.sgf", "does not write .sgf"),
        ("positions -o a.csv.gz", "does not compress"),
        ("judge --player-result win", "needs a player"),
    ] {
        pipe(args, FOUL).fails(cause);
    }
}

#[test]
fn a_foul_is_found_by_its_kind_whether_it_was_played_or_forced() {
    let forced = r#"{"moves":"h8 d14 h9 e13 i10 f12 j10 a1 c15 g11","result":"0-1"}"#;
    let scratch = Scratch::with("a.jsonl", format!("{FOUL}\n{forced}\n"));
    let found =
        |filter: &str| brief(&scratch.judge(&format!("a.jsonl --set rule=renju {filter}")), "index").concat();
    assert_eq!(found("--foul double-three"), "01");
    assert_eq!(found("--foul overline,double-four"), "");
    assert_eq!(found("--won-by forced-foul"), "1");
    let stats =
        |option: &str| scratch.run(&format!("stats a.jsonl --rule renju --format json {option}")).ok().json();
    assert_eq!(brief(&[stats("--how-won"), stats("")], "won_by.foul won_by.forced-foul"), ["1 1", "- -"]);
}
