//! When the disk, a file or a pipe fails, the error says so, and nothing that existed is lost.

use std::{
    ffi::OsStr,
    fs::{self, File},
    io::{Read, Write},
    os::unix::{
        ffi::OsStrExt,
        fs::{PermissionsExt, symlink},
        process::CommandExt,
    },
    process::Command,
};

use crate::{
    common::{Run, Scratch, brief},
    fixture,
    writers::{WRITERS, assert_only_the_old_output_is_there, many_games, with_old_output},
};

const GENERATE: &str = "generate --count 9 -o a.five";

#[test]
fn running_out_of_room_leaves_the_old_output_whole() {
    let inputs = Scratch::with("a", many_games());
    let games = || File::open(inputs.path("a")).unwrap();
    for writer in WRITERS.into_iter().chain([GENERATE]) {
        let scratch = with_old_output(writer);
        Run::of(scratch.limited("ulimit -f 0", writer).stdin(games()))
            .fails(": cannot write: File too large");
        assert_only_the_old_output_is_there(&scratch, writer);
    }
    for writer in ["convert --to psq -o games/", "bench --count 9 --dir .", "man --dir ."] {
        let scratch = Scratch::new();
        Run::of(scratch.limited("ulimit -f 0", writer).stdin(games()))
            .fails(": cannot write: File too large");
        assert_eq!(scratch.names(), [""; 0], "{writer}");
    }
}

#[test]
fn a_full_device_is_an_error() {
    let scratch = Scratch::with("a", "h8 i9\n");
    for args in
        ["judge a", "judge a --format csv", "stats a", "convert a --to sgf", "show a", "report a -o -"]
    {
        let full = File::options().write(true).open("/dev/full").unwrap();
        Run::of(scratch.command(args).stdout(full)).fails("standard output: No space left");
    }
}

#[test]
fn input_that_cannot_be_read_leaves_the_old_output_whole() {
    for writer in WRITERS {
        let scratch = with_old_output(writer);
        scratch.run(&format!("{writer} mistyped.sgf")).fails("mistyped.sgf: No such file");
        assert_only_the_old_output_is_there(&scratch, writer);
    }
    let scratch = with_old_output("a.five");
    scratch.pipe("pack -o a.five", "h8\nh8 ?\n").fails("--skip-bad");
    assert_only_the_old_output_is_there(&scratch, "a.five");
}

#[test]
fn no_command_replaces_its_input() {
    let scratch = Scratch::with("in/a.jsonl", fixture("games.jsonl"));
    for command in
        ["judge", "pack", "convert", "analyze", "show", "stats", "report", "find", "explore", "dedupe"]
    {
        for input in ["in/a.jsonl", "in/../in/a.jsonl", "in"] {
            scratch.run(&format!("{command} {input} -o in/a.jsonl")).fails("one of the inputs");
        }
    }
    assert_eq!(scratch.read("in/a.jsonl"), fixture("games.jsonl").as_bytes());
}

/// Permissions bind root too, once it has given up its privileges.
#[allow(unsafe_code)]
fn without_privileges(scratch: &Scratch, args: &str) -> Run {
    let give_up = || {
        // SAFETY: it takes plain numbers. For other users it fails, and is not needed.
        unsafe { libc::prctl(libc::PR_SET_SECUREBITS, libc::SECBIT_NOROOT) };
        Ok(())
    };
    let mut command = scratch.command(args);
    // SAFETY: `prctl` may be called between `fork` and `exec`.
    Run::of(unsafe { command.pre_exec(give_up) })
}

#[test]
fn what_may_not_be_read_or_written_is_named_and_the_rest_is_judged() {
    let scratch = Scratch::new();
    ["in/a.moves", "in/b.moves", "in/shut/c.moves", "old.csv"]
        .iter()
        .for_each(|name| scratch.write(name, "h8\n"));
    let allow =
        |name, mode| fs::set_permissions(scratch.path(name), PermissionsExt::from_mode(mode)).unwrap();
    [("in/a.moves", 0), ("in/shut", 0), ("old.csv", 0o444)]
        .into_iter()
        .for_each(|(name, mode)| allow(name, mode));
    let run = without_privileges(&scratch, "judge in --format jsonl");
    let rows = run.fails("in/a.moves: Permission denied").says("in/shut: Permission denied").rows();
    assert_eq!(brief(&rows, "source"), ["in/b.moves"]);
    without_privileges(&scratch, "judge in/b.moves -o old.csv").fails("old.csv: cannot write");
    without_privileges(&scratch, "judge in/b.moves -o in/shut/new.csv").fails("new.csv: cannot write");
    assert_eq!(scratch.read("old.csv"), b"h8\n");
    allow("in/shut", 0o755);
}

#[test]
fn a_loop_of_links_is_an_error_and_the_rest_is_judged_once() {
    let scratch = Scratch::with("in/a.moves", "h8\n");
    for (target, link) in [(".", "in/again"), ("self", "in/self"), ("out.csv", "out.csv")] {
        symlink(target, scratch.path(link)).unwrap();
    }
    let run = scratch.run("judge in --format jsonl").fails("in/again: this link leads to").says("in/self: ");
    assert_eq!(run.rows().len(), 1);
    scratch.run("judge in/self").fails("in/self: Too many levels");
    scratch.run("judge in/a.moves -o out.csv").fails("out.csv: cannot write");
    assert!(scratch.path("out.csv").is_symlink());
}

#[test]
fn an_output_keeps_its_link_and_its_permissions() {
    let scratch = Scratch::with("real.csv", "old");
    fs::set_permissions(scratch.path("real.csv"), PermissionsExt::from_mode(0o600)).unwrap();
    symlink("real.csv", scratch.path("link.csv")).unwrap();
    scratch.pipe("judge -o link.csv", "h8\n").ok();
    assert!(scratch.path("link.csv").is_symlink() && scratch.read("real.csv").starts_with(b"source,"));
    assert_eq!(scratch.path("real.csv").metadata().unwrap().permissions().mode() & 0o777, 0o600);
}

#[test]
fn a_named_pipe_is_read_and_written_when_named_and_passed_over_in_a_folder() {
    let scratch = Scratch::with("a.moves", "h8 i9\n");
    assert!(Command::new("mkfifo").arg(scratch.path("pipe")).status().unwrap().success());
    let pack = scratch.start("pack a.moves -o pipe");
    assert_eq!(brief(&scratch.judge("pipe"), "source plies"), ["a.moves 2"]);
    Run::after(pack).ok();
    assert_eq!(scratch.run("judge . --format jsonl").ok().says("passed over pipes").rows().len(), 1);
    scratch.run("verify pipe").fails("pipe: this is not a record file");
    assert!(!scratch.path("pipe").is_file());
}

#[test]
fn a_name_that_is_not_utf8_is_read_and_written() {
    let scratch = Scratch::new();
    let [input, output] = [b"caf\xe9.moves", b"caf\xe9s.five"].map(|name| OsStr::from_bytes(name));
    fs::write(scratch.path("").join(input), "h8\n").unwrap();
    Run::of(scratch.command("pack -o").args([output, input])).ok();
    assert!(scratch.path("").join(output).is_file());
    assert_eq!(brief(&scratch.judge("."), "source"), ["./caf\u{fffd}.moves", "caf\u{fffd}.moves"]);
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let scratch = Scratch::with("a", many_games());
    let commands = [
        "judge",
        "judge --format jsonl",
        "judge --format parquet",
        "analyze --rule standard",
        "convert --to sgf",
        "find",
    ];
    for command in commands.into_iter().chain(["stats", "explore", "show", "report -o -", "dedupe -o b.five"])
    {
        let (_, nobody_reads) = std::io::pipe().unwrap();
        let run = Run::of(scratch.command(&format!("{command} a --quiet")).stdout(nobody_reads));
        assert_eq!(run.ok().err, "", "{command}");
    }
    assert_eq!(scratch.judge("b.five").len(), 1);
}

#[test]
fn of_two_writers_to_one_output_the_later_leaves_its_whole_file() {
    let scratch = Scratch::new();
    let mut writers = [(); 2].map(|()| scratch.start("pack --threads 1 -o a.five"));
    for writer in [0, 1, 0, 1, 1, 0, 1] {
        writers[writer].stdin.as_mut().unwrap().write_all(many_games().as_bytes()).unwrap();
    }
    for (writer, records) in writers.into_iter().zip(["15,000 records", "20,000 records"]) {
        Run::after(writer).ok();
        assert!(scratch.run("verify a.five").ok().out.contains(records));
    }
    assert_eq!(scratch.names(), ["a.five"]);
}

/// Starts to judge a record file, and does `meanwhile` while the output waits to be read.
fn judged_while(meanwhile: impl Fn(&Scratch)) -> Run {
    let scratch = Scratch::new();
    scratch.pipe("pack -o a.five", many_games().repeat(10)).ok();
    let mut judge = scratch.start("judge a.five --format csv --threads 2");
    // Past the header, so the file has been mapped.
    judge.stdout.as_mut().unwrap().read_exact(&mut [0; 1000]).unwrap();
    meanwhile(&scratch);
    Run::after(judge)
}

#[test]
fn a_record_file_that_is_cut_short_while_mapped_is_named() {
    let cut = |scratch: &Scratch| {
        File::options().write(true).open(scratch.path("a.five")).unwrap().set_len(4096).unwrap()
    };
    judged_while(cut).fails("a.five: this record file was cut short");
}

#[test]
fn a_record_file_that_fivescan_replaces_while_mapped_is_read_to_its_end() {
    let run = judged_while(|scratch| drop(scratch.run(GENERATE).ok())).ok();
    assert!(run.out.lines().last().unwrap().starts_with("<stdin>,49999,"));
}
