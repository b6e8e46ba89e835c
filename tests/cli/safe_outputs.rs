//! An output costs no file, and is what its name says.

use crate::common::{Scratch, brief};

const PARTLY_BAD: &str = r#"{"moves":"h8 c3 i8 d3 j8 e3","rule":"renju","result":"1-0"}
{"moves":"h8 nonsense"}
"#;

#[test]
fn no_command_replaces_a_file_of_records_by_a_part_without_skip_bad() {
    let scratch = Scratch::with("bad.jsonl", PARTLY_BAD);
    for (job, output) in [
        ("convert -o", "old.sgf"),
        ("convert -o", "old.parquet"),
        ("convert -o", "old.bin.gz"),
        ("find -o", "old.csv"),
        ("dedupe -o", "old.jsonl"),
        ("review -o", "old.sgf"),
        ("analyze --vct --proof -o", "old.sgf"),
        ("analyze --puzzles --min-length 1 -o", "old.sgf"),
        ("openings --book", "old.txt"),
    ] {
        scratch.write(output, "precious");
        scratch.run(&format!("{job} {output} bad.jsonl")).fails("--skip-bad writes the rest");
        assert_eq!(scratch.read(output), b"precious", "{job} {output}");
        scratch.run(&format!("{job} {output} bad.jsonl --skip-bad")).fails("bad.jsonl:2");
        assert_ne!(scratch.read(output), b"precious", "{job} {output}");
    }
}

#[test]
fn an_unknown_extension_is_an_error_and_all_known_ones_hold_the_games() {
    let scratch = Scratch::with("a.txt", "h8 i9\nh8 h9 h10\n");
    for job in
        ["find -o x.sfg", "dedupe -o x.txt", "pack -o x.fvie", "judge -o x.cvs", "openings --book x.bok"]
    {
        scratch.run(&format!("{job} a.txt")).fails(&job[job.len() - 4..]);
    }
    scratch.run("find a.txt -o x").fails("no extension");
    assert_eq!(scratch.names(), ["a.txt"]);
    for output in ["x.csv", "x.json", "x.jsonl"] {
        scratch.run(&format!("find a.txt -o {output}")).ok();
        assert_eq!(brief(&scratch.judge(output), "plies"), ["2", "3"]);
    }
    assert!(serde_json::from_slice::<serde_json::Value>(&scratch.read("x.json")).unwrap().is_array());
}
