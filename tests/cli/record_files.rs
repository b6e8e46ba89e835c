//! Packing, damage, and files of earlier releases.

use crate::{
    FIXTURES,
    common::{Scratch, brief, json_lines, repository},
    fixture,
};

#[test]
fn a_record_file_gives_the_rows_of_its_inputs() {
    let scratch = Scratch::new();
    FIXTURES.iter().for_each(|name| scratch.write(&format!("in/{name}"), fixture(name)));
    scratch.run("pack in -o a.five").ok();
    scratch.run("pack a.five -o b.five").ok();
    scratch.run("verify a.five b.five").ok();
    assert_eq!(scratch.judge("b.five"), scratch.judge("in"));
    assert_eq!(scratch.run("info a.five --format json").ok().json()["records"], 29);
}

#[test]
fn damage_is_an_error_and_the_sound_chunks_can_be_saved() {
    let scratch = Scratch::new();
    scratch.run("generate --count 10000 --size 7 --positions -o a.five").ok();
    let whole = scratch.read("a.five");
    let changed = |at: usize| [&whole[..at], &[whole[at] ^ 2], &whole[at + 1..]].concat();
    let cases = [
        (changed(8), "format version 3"),
        (whole[..whole.len() - 1].to_vec(), "cut short"),
        (changed(1000), "chunk 0 (records 0 to 4095) is damaged"),
    ];
    for (bytes, message) in cases {
        scratch.write("b.five", bytes);
        for command in
            ["judge b.five --summary", "judge b.five --format csv", "verify b.five", "pack b.five -o c.five"]
        {
            scratch.run(command).fails(message).says("b.five: ");
        }
    }
    assert!(!scratch.path("c.five").exists());
    scratch.run("pack b.five --skip-bad -o c.five").exits(2);
    assert_eq!(
        brief(&scratch.judge("c.five"), "index line"),
        brief(&scratch.judge("a.five")[4096..], "index line")
    );
}

/// Written in format version 1: one with every column, and one of bare boards, with the fewest. They stand for
/// the files of users, so they must never be made anew.
#[test]
fn files_of_version_1_give_the_same_rows_for_ever() {
    for name in ["v1-mixed", "v1-boards"] {
        let read =
            |extension| std::fs::read(repository(&format!("tests/cli/released/{name}.{extension}"))).unwrap();
        let scratch = Scratch::with("a.five", read("five"));
        scratch.run("verify a.five").ok();
        let rows = scratch.judge("a.five --set rule=freestyle");
        let records = scratch.run("convert a.five --to jsonl").ok().rows();
        let expected = json_lines(&String::from_utf8(read("jsonl")).unwrap());
        assert_eq!((rows.len(), records.len()), (expected.len(), expected.len()));
        for ((row, record), expected) in rows.iter().zip(&records).zip(&expected) {
            // Later releases may add fields.
            for (found, expected) in [(row, &expected["row"]), (record, &expected["record"])] {
                expected
                    .as_object()
                    .unwrap()
                    .iter()
                    .for_each(|(field, value)| assert_eq!(&found[field], value));
            }
        }
    }
}
