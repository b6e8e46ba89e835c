//! A command that is interrupted or killed loses nothing and leaves nothing.
#![allow(unsafe_code)]

use std::{
    io::Write,
    os::unix::process::{CommandExt, ExitStatusExt},
    process::Child,
};

use libc::{SIGHUP, SIGINT, SIGKILL, SIGTERM, c_int};

use crate::{
    common::{Run, Scratch, piped},
    writers::{WRITERS, assert_only_the_old_output_is_there, many_games, with_old_output},
};

/// Starts a command that takes `signal` as `handling` says, however the tests themselves were started.
fn start(scratch: &Scratch, args: &str, signal: c_int, handling: libc::sighandler_t) -> Child {
    let mut command = scratch.command(&format!("--threads 1 {args}"));
    let set = move || {
        // SAFETY: it takes plain numbers.
        unsafe { libc::signal(signal, handling) };
        Ok(())
    };
    // SAFETY: `signal` may be called between `fork` and `exec`.
    piped(unsafe { command.pre_exec(set) })
}

/// A pipe holds little, so once this returns the command is well under way, and waiting for more.
fn feed(child: &mut Child) {
    let comments = format!("# {}\n", "-".repeat(1000)).repeat(400);
    child.stdin.as_mut().unwrap().write_all((many_games() + &comments).as_bytes()).unwrap();
}

fn send(child: &Child, signal: c_int) {
    // SAFETY: it takes plain numbers, and the child has not been waited for, so the id is still its own.
    assert_eq!(unsafe { libc::kill(child.id() as libc::pid_t, signal) }, 0);
}

/// Waiting closes the child's input, as Ctrl-C does by ending the program before it in a pipeline.
#[track_caller]
fn stop(mut child: Child, signal: c_int) {
    send(&child, signal);
    assert_eq!(child.wait().unwrap().signal(), Some(signal));
}

#[test]
fn no_signal_costs_a_writing_command_its_old_output() {
    for writer in WRITERS {
        for signal in [SIGKILL, SIGINT, SIGTERM] {
            let scratch = with_old_output(writer);
            let mut child = start(&scratch, writer, signal, libc::SIG_DFL);
            feed(&mut child);
            stop(child, signal);
            assert_only_the_old_output_is_there(&scratch, writer);
        }
    }
}

#[test]
fn a_folder_of_psq_files_appears_whole_or_not_at_all() {
    for signal in [SIGINT, SIGKILL] {
        let scratch = Scratch::new();
        let mut child = start(&scratch, "convert --to psq -o games/", signal, libc::SIG_DFL);
        feed(&mut child);
        stop(child, signal);
        // Nothing can tidy up after `kill -9`, but what is left is hidden, and is no input.
        assert_eq!(scratch.names().len(), usize::from(signal == SIGKILL));
        assert_eq!(scratch.judge(".").len(), 0);
    }
}

#[test]
fn generate_and_bench_leave_nothing_when_interrupted() {
    let generate = "generate --count 1000000000 -o a.five";
    for (args, signal) in
        [(generate, SIGKILL), (generate, SIGINT), ("bench --count 9 --runs 1000000 --dir .", SIGINT)]
    {
        let scratch = with_old_output(generate);
        let mut child = start(&scratch, args, signal, libc::SIG_DFL);
        let folder = scratch.path("").canonicalize().unwrap();
        let has_begun = |id: u32| {
            let open = std::fs::read_dir(format!("/proc/{id}/fd")).unwrap().flatten();
            scratch.names().len() > 1
                || open.flat_map(|file| file.path().read_link()).any(|path| path.starts_with(&folder))
        };
        while !has_begun(child.id()) {
            assert_eq!(child.try_wait().unwrap(), None);
            std::thread::yield_now();
        }
        stop(child, signal);
        assert_only_the_old_output_is_there(&scratch, generate);
    }
}

#[test]
fn under_nohup_a_hangup_changes_nothing() {
    let scratch = Scratch::new();
    let mut child = start(&scratch, "pack -o a.five", SIGHUP, libc::SIG_IGN);
    feed(&mut child);
    send(&child, SIGHUP);
    Run::after(child).ok().says("wrote 5,000 records");
}
