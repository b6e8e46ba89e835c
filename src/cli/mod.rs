//! The command: a file per subcommand, which parses, calls the library and prints. It is public only so
//! that `main.rs` can call it, and is no part of the library's interface.

mod analyze;
mod args;
mod bench;
mod console;
mod convert;
mod dedupe;
mod destination;
mod explore;
mod find;
mod generate;
mod info;
mod judge;
mod listing;
mod manual;
mod pack;
mod process;
mod report;
mod show;
#[cfg(unix)]
mod signals;
mod sink;
mod stats;
mod verify;

use std::{io::ErrorKind, process::ExitCode};

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use self::{args::Global, console::Console};
use crate::error::Result;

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

#[derive(Subcommand)]
enum Command {
    Judge(judge::Args),
    Show(show::Args),
    Stats(stats::Args),
    Report(report::Args),
    Find(find::Args),
    Explore(explore::Args),
    Dedupe(dedupe::Args),
    Analyze(analyze::Args),
    Convert(convert::Args),
    Pack(pack::Args),
    Verify(verify::Args),
    Info(info::Args),
    Generate(generate::Args),
    Bench(bench::Args),
    Completions(manual::Completions),
    Man(manual::Man),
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

/// Runs the command line of this process.
pub fn main() -> ExitCode {
    let matches = Cli::command().get_matches();
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let console = Console::new(cli.global, matches.subcommand_name().unwrap_or_default());
    process::keep_freed_memory();
    process::catch_signals();
    let result = cli.command.run(&console);
    console.end_progress();
    crate::store::temporary::wait_if_ending();
    let status = result.unwrap_or_else(|error| {
        if error.io_kind() != Some(ErrorKind::BrokenPipe) {
            console.error(&error);
        }
        Status::Done
    });
    ExitCode::from(if console.errors() > 0 { 2 } else { status as u8 })
}

impl Command {
    fn run(self, console: &Console) -> Result<Status> {
        console.kernel().check()?;
        match self {
            Self::Judge(args) => args.run(console),
            Self::Show(args) => args.run(console),
            Self::Stats(args) => args.run(console),
            Self::Report(args) => args.run(console),
            Self::Find(args) => args.run(console),
            Self::Explore(args) => args.run(console),
            Self::Dedupe(args) => args.run(console),
            Self::Analyze(args) => args.run(console),
            Self::Convert(args) => args.run(console),
            Self::Pack(args) => args.run(console),
            Self::Verify(args) => args.run(console),
            Self::Info(args) => args.run(console),
            Self::Generate(args) => args.run(console),
            Self::Bench(args) => args.run(console),
            Self::Completions(args) => args.run(console),
            Self::Man(args) => args.run(console),
        }
    }
}
