//! The options that several subcommands share.

use std::{
    io::IsTerminal,
    ops::ControlFlow,
    path::{Path, PathBuf},
};

use clap::{CommandFactory, ValueEnum, builder::PossibleValue};

use super::{Cli, Console, sink::Sink};
use crate::{
    Finding, Format, Kernel, Outcome, Rule, Scan, Size,
    error::{Error, Result},
    formats::Target,
    stats::{Key, Trust},
};

macro_rules! value_enums {
    ($($type:ty),*) => {$(
        impl ValueEnum for $type {
            fn value_variants<'a>() -> &'a [Self] {
                Self::ALL
            }

            fn to_possible_value(&self) -> Option<PossibleValue> {
                Some(PossibleValue::new(self.name()))
            }
        }
    )*};
}
value_enums!(Rule, Format, Target, Outcome, Finding, Key, Trust);

#[derive(clap::Args)]
#[command(next_help_heading = "Everywhere", next_display_order = 900)]
pub(super) struct Global {
    /// The number of threads [default: one per core]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(0..=1024))]
    pub threads: Option<u16>,
    /// The instruction set to judge with
    #[arg(long, global = true, default_value = "auto", value_parser = ["auto", "avx512", "avx2", "neon", "portable"])]
    pub kernel: String,
    /// Print no notes or progress, only results and errors
    #[arg(long, short, global = true)]
    pub quiet: bool,
}

impl Global {
    pub fn kernel(&self) -> Option<Kernel> {
        self.kernel.parse().ok()
    }
}

#[derive(clap::Args)]
pub(super) struct Inputs {
    /// Files, folders and archives; none, or -, is standard input
    #[arg(value_name = "INPUT")]
    pub paths: Vec<PathBuf>,
    /// The rule for every record [default: the record's own, else freestyle]
    #[arg(long, ignore_case = true, help_heading = "Input")]
    pub rule: Option<Rule>,
    /// The size of boards that state none [default: 15]
    #[arg(long, value_name = "N|ROWSxCOLS", help_heading = "Input")]
    pub size: Option<Size>,
    /// The format of the inputs [default: detected]
    #[arg(long, value_name = "FORMAT", ignore_case = true, help_heading = "Input")]
    pub from: Option<Format>,
    /// The encoding of text that is not Unicode, such as gbk or windows-1251 [default: detected]
    #[arg(long, value_name = "NAME", help_heading = "Input")]
    pub encoding: Option<String>,
    /// Take only share I of N, which together hold every record once; I runs from 1 to N, or 0 to N-1
    #[arg(long, value_name = "I/N", value_parser = shard, help_heading = "Input")]
    pub shard: Option<(usize, usize)>,
}

/// Share 0 is share N, so that schedulers may count either way.
fn shard(text: &str) -> Result<(usize, usize)> {
    match text.split_once('/').map(|(index, count)| (index.parse::<usize>(), count.parse())) {
        Some((Ok(index), Ok(count @ 1..))) if index <= count => {
            Ok((index.checked_sub(1).unwrap_or(count - 1), count))
        }
        _ => Err(Error::invalid("a shard is written I/N, such as 3/8, with I at most N")),
    }
}

impl Inputs {
    pub fn paths(&self) -> Vec<&Path> {
        if self.paths.is_empty() {
            vec![Path::new("-")]
        } else {
            self.paths.iter().map(PathBuf::as_path).collect()
        }
    }

    /// A scan that reports to the console. With nothing to read but a terminal, shows the help and exits.
    pub fn scan<'a>(&self, console: &'a Console) -> Result<Scan<'a>> {
        if self.paths().contains(&Path::new("-")) && std::io::stdin().is_terminal() {
            let mut command = Cli::command();
            command.build();
            command.find_subcommand_mut(&console.command).map(clap::Command::print_help);
            std::process::exit(2);
        }
        let scan = Scan::new(self.paths()).on_event(|event| {
            console.event(&event);
            ControlFlow::Continue(())
        });
        let scan = scan.rule(self.rule).size(self.size).format(self.from);
        let scan = scan.threads(console.threads()).kernel(console.kernel());
        let scan = self.shard.iter().try_fold(scan, |scan, &(index, count)| scan.shard(index, count))?;
        self.encoding.iter().try_fold(scan, |scan, label| scan.encoding(label))
    }

    /// Standard output, or the file at `path` if it is none of the inputs.
    pub fn sink(&self, path: Option<&Path>) -> Result<Sink> {
        path.map(|path| Scan::new(self.paths()).protect_inputs_from(path)).transpose()?;
        Sink::open(path)
    }
}

/// The formats of a command that prints one small result.
#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(super) enum TextOrJson {
    Text,
    Json,
}

/// The format whose name is the extension of `path`.
pub(super) fn by_extension<T: ValueEnum>(path: Option<&Path>) -> Option<T> {
    T::from_str(path?.extension()?.to_str()?, true).ok()
}
