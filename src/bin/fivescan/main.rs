//! The `fivescan` command. Each subcommand parses its flags, calls the library and prints.

mod args;
mod book;
mod commands;
mod console;
mod destination;
mod failure;
mod inputs;
mod listing;
mod process;
mod render;
#[cfg(feature = "serve")]
mod server;
#[cfg(unix)]
mod signals;
mod sink;

use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser};

use self::{
    commands::Command,
    console::{Console, Global},
};

/// Judge five-in-a-row games (gomoku, renju, caro) in bulk
#[derive(Parser)]
#[command(name = "fivescan", version, max_term_width = 100)]
#[command(after_help = "Exit status: 0 done; 1 --check found something, or find found nothing; 2 an error.")]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    global: Global,
}

/// What a command that ran to its end has to say in its exit status.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Status {
    Done = 0,
    /// `--check` found something, or a search found nothing.
    Flagged = 1,
}

impl Status {
    fn flagged_if(condition: bool) -> Self {
        if condition { Self::Flagged } else { Self::Done }
    }
}

/// The exit status after any error, also one that the command went on from.
const ERROR_STATUS: u8 = 2;

fn main() -> ExitCode {
    let matches = Cli::command().get_matches();
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let console = Console::new(cli.global, matches.subcommand_name().unwrap_or_default());
    process::keep_freed_memory();
    process::catch_signals();

    let result = cli.command.run(&console);
    console.end_progress();
    fivescan::files::wait_if_shutting_down();
    let status = result.unwrap_or_else(|failure| {
        // A reader such as `head` has seen enough, which is no fault.
        if !failure.is_broken_pipe() {
            console.error(failure);
        }
        Status::Done
    });
    ExitCode::from(if console.errors() > 0 { ERROR_STATUS } else { status as u8 })
}
