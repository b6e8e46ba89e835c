//! Packing, damage, and outputs that appear whole or not at all.

use std::{io::Write, process::Stdio};

use crate::{
    FIXTURES,
    common::{Run, Scratch, brief},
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
    assert_eq!(scratch.run("info a.five --format json").ok().json()["records"], 17);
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

#[track_caller]
fn assert_only_the_old_file_is_there(scratch: &Scratch) {
    assert_eq!(scratch.read("a.five"), b"old");
    if cfg!(target_os = "linux") {
        assert_eq!(scratch.path("").read_dir().unwrap().count(), 1);
    }
}

#[test]
fn a_killed_pack_leaves_the_old_output_whole() {
    let scratch = Scratch::with("a.five", "old");
    let mut pack = scratch.command("pack -o a.five").stdin(Stdio::piped()).spawn().unwrap();
    // A pipe holds little, so once this is written the pack is well under way, and waiting for more.
    let mut input = pack.stdin.take().unwrap();
    input.write_all("h8 i9 j10\n".repeat(400_000).as_bytes()).unwrap();
    pack.kill().unwrap();
    assert!(!pack.wait().unwrap().success());
    assert_only_the_old_file_is_there(&scratch);
}

#[test]
#[cfg(unix)]
fn a_pack_that_runs_out_of_room_leaves_the_old_output_whole() {
    let (scratch, inputs) = (Scratch::with("a.five", "old"), Scratch::with("a", "h8 i9\n".repeat(5000)));
    let mut pack = scratch.limited("trap '' XFSZ; ulimit -f 16", "pack -o a.five");
    Run::of(pack.stdin(std::fs::File::open(inputs.path("a")).unwrap())).fails("a.five: cannot write");
    assert_only_the_old_file_is_there(&scratch);
}

#[test]
fn bad_input_leaves_the_old_output_whole() {
    let scratch = Scratch::with("a.five", "old");
    scratch.pipe("pack -o a.five", "h8\nh8 ?\n").fails("--skip-bad");
    assert_only_the_old_file_is_there(&scratch);
}

#[test]
fn no_command_replaces_its_input() {
    let scratch = Scratch::with("in/a.jsonl", fixture("games.jsonl"));
    for command in ["judge", "pack", "convert", "analyze", "show"] {
        for input in ["in/a.jsonl", "in/../in/a.jsonl", "in"] {
            scratch.run(&format!("{command} {input} -o in/a.jsonl")).fails("one of the inputs");
        }
    }
    assert_eq!(scratch.read("in/a.jsonl"), fixture("games.jsonl").as_bytes());
}
