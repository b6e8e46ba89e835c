//! The options that several subcommands share.

use std::{
    io::IsTerminal,
    ops::ControlFlow,
    path::{Path, PathBuf},
    str::FromStr,
};

use clap::{
    CommandFactory, ValueEnum,
    builder::{PossibleValuesParser, TypedValueParser},
};
use fivescan::{Error, Format, Rule, Scan, Size};

use crate::{
    Cli, ERROR_STATUS,
    console::Console,
    failure::{Result, fail, hint_words},
};

/// Parses one of the library's named values, and lists them in the help.
pub fn one_of<T>(values: &[T], name: fn(T) -> &'static str) -> impl TypedValueParser<Value = T> + use<T>
where
    T: FromStr<Err = Error> + Copy + Send + Sync + 'static,
{
    PossibleValuesParser::new(values.iter().copied().map(name)).try_map(|text| text.parse())
}

#[derive(clap::Args)]
pub struct Inputs {
    /// Files, folders and archives; none, or -, is standard input
    #[arg(value_name = "INPUT")]
    paths: Vec<PathBuf>,
    /// The rule for every record [default: the record's own, else freestyle]
    #[arg(long, ignore_case = true, value_parser = one_of(Rule::ALL, Rule::name), help_heading = "Input")]
    pub rule: Option<Rule>,
    /// The size of boards that state none [default: 15]
    #[arg(long, value_name = "N|ROWSxCOLS", help_heading = "Input")]
    pub size: Option<Size>,
    /// The format of the inputs [default: detected]
    #[arg(long, value_name = "FORMAT", ignore_case = true, value_parser = one_of(Format::ALL, Format::name), help_heading = "Input")]
    from: Option<Format>,
    /// The encoding of text that is not Unicode, such as gbk or windows-1251 [default: detected]
    #[arg(long, value_name = "NAME", help_heading = "Input")]
    encoding: Option<String>,
    /// Take only share I of N, which together hold every record once; I runs from 1 to N, or 0 to N-1
    #[arg(long, value_name = "I/N", value_parser = shard, help_heading = "Input")]
    shard: Option<(usize, usize)>,
}

/// The share's index from 0, and the number of shares. Share 0 is share N, so that schedulers may count either way.
fn shard(text: &str) -> Result<(usize, usize)> {
    match text.split_once('/').map(|(index, count)| (index.parse::<usize>(), count.parse())) {
        Some((Ok(index), Ok(count @ 1..))) if index <= count => {
            Ok((index.checked_sub(1).unwrap_or(count - 1), count))
        }
        _ => fail!("a shard is written I/N, such as 3/8, with I at most N"),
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
            exit_with_help(&console.command);
        }
        let mut scan = Scan::new(self.paths())
            .rule(self.rule)
            .size(self.size)
            .format(self.from)
            .threads(console.threads())
            .kernel(console.kernel())
            .hint_words(hint_words)
            .on_event(|event| {
                console.event(&event);
                ControlFlow::Continue(())
            });
        if let Some((index, count)) = self.shard {
            scan = scan.shard(index, count)?;
        }
        if let Some(label) = &self.encoding {
            scan = scan.encoding(label)?;
        }
        Ok(scan)
    }
}

fn exit_with_help(subcommand: &str) -> ! {
    let mut command = Cli::command();
    command.build();
    if let Some(subcommand) = command.find_subcommand_mut(subcommand) {
        subcommand.print_help().ok();
    }
    std::process::exit(ERROR_STATUS.into())
}

/// The formats of a command that prints one small result.
#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum TextOrJson {
    Text,
    Json,
}

/// The style whose name is the extension of `path`.
pub fn by_extension<Style: ValueEnum>(path: Option<&Path>) -> Option<Style> {
    Style::from_str(path?.extension()?.to_str()?, true).ok()
}
