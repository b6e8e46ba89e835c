//! What a command reads. The flags for how to read, judge and filter come from the library's lists of settings.

use std::{
    fs::File,
    io::IsTerminal,
    ops::ControlFlow,
    path::{Path, PathBuf},
};

use clap::{Arg, ArgAction, ArgGroup, ArgMatches, Command, CommandFactory, builder::PossibleValuesParser};
use fivescan::{Aliases, Error, Scan, Setting, Takes, Topic, search::Pattern};

use crate::{
    Cli, ERROR_STATUS,
    console::Console,
    failure::{Failure, Result, fail, hint_words},
};

#[derive(clap::Args)]
pub struct Inputs {
    /// Files, folders and archives; none, or -, is standard input
    #[arg(value_name = "INPUT")]
    pub paths: Vec<PathBuf>,
    #[command(flatten)]
    pub judging: Judging,
    #[command(flatten)]
    pub reading: Reading,
    /// A file with an OLD=NEW on each line
    #[arg(long, value_name = "FILE", help_heading = "Input")]
    aliases: Vec<PathBuf>,
    /// Take only share I of N, which together hold every record once; I runs from 1 to N, or 0 to N-1
    #[arg(long, value_name = "I/N", value_parser = shard, help_heading = "Input")]
    pub shard: Option<(usize, usize)>,
    #[command(flatten)]
    pub filters: Filters,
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
        let mut scan = self.filters_with_files_read()?.apply(self.scan_of(&self.paths(), console)?, FLAG)?;
        if let Some((index, count)) = self.shard {
            scan = scan.shard(index, count)?;
        }
        Ok(scan)
    }

    /// A scan of all the records at `paths`, read and judged as these inputs are.
    pub fn scan_of<'a>(&self, paths: &[impl AsRef<Path>], console: &'a Console) -> Result<Scan<'a>> {
        let scan = Scan::new(paths).aliases(self.aliases()?).hint_words(hint_words);
        let scan = self.judging.apply(self.reading.apply(scan, FLAG)?, FLAG)?;
        Ok(scan.threads(console.threads()).kernel(console.kernel()).on_event(|event| {
            console.event(&event);
            ControlFlow::Continue(())
        }))
    }

    /// Those of the files.
    pub fn aliases(&self) -> Result<Aliases> {
        let mut aliases = Aliases::default();
        for path in &self.aliases {
            let read = File::open(path).map_err(Error::from).and_then(|file| aliases.read(file));
            read.map_err(|error| Failure::from(error).in_file(path))?;
        }
        Ok(aliases)
    }

    /// On the command line, `--pattern` may also name a file that holds one.
    pub fn filters_with_files_read(&self) -> Result<Filters> {
        let mut filters = self.filters.clone();
        for (_, value) in
            filters.0.iter_mut().filter(|(name, value)| *name == "pattern" && Path::new(value).is_file())
        {
            let pattern = File::open(&value).map_err(Error::from).and_then(Pattern::read);
            *value = pattern.map_err(|error| Failure::from(error).within("--pattern"))?.to_string();
        }
        Ok(filters)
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

/// What comes before a setting's name on the command line.
pub const FLAG: &str = "--";

/// Each topic, with the id of its group of flags and its heading in the help.
const TOPICS: [(Topic, &str, &str); 3] = [
    (Topic::Reading, "Reading", "Input"),
    (Topic::Judging, "Judging", "Input"),
    (Topic::Filters, "Filters", "Filters"),
];

pub type Reading = Given<0>;
pub type Judging = Given<1>;
pub type Filters = Given<2>;

/// The settings of one of [`TOPICS`] that were given, as flags or as the parameters of a route.
#[derive(Default, Clone)]
pub struct Given<const TOPIC: usize>(Vec<(&'static str, String)>);

impl<const TOPIC: usize> Given<TOPIC> {
    /// An error names its setting, after `prefix`.
    pub fn apply<'a>(&self, scan: Scan<'a>, prefix: &str) -> Result<Scan<'a>> {
        self.0.iter().try_fold(scan, |scan, (name, value)| {
            scan.with(name, value)
                .map_err(|error| Failure::from(error).within(format_args!("{prefix}{name}")))
        })
    }

    pub fn values(&self, name: &str) -> Vec<String> {
        self.0.iter().filter(|given| given.0 == name).map(|given| given.1.clone()).collect()
    }

    /// Removes a setting to which a command gives a meaning of its own.
    pub fn take(&mut self, name: &str) -> Vec<String> {
        self.0.extract_if(.., |given| given.0 == name).map(|given| given.1).collect()
    }
}

fn flag_of(setting: &Setting) -> Arg {
    let flag = Arg::new(setting.name).long(setting.name).help(setting.help);
    let flag = setting.needs.into_iter().fold(flag, Arg::requires);
    let flag = match setting.takes {
        Takes::Nothing => return flag.action(ArgAction::SetTrue),
        Takes::One(value) => flag.value_name(value),
        Takes::Many(value) => flag.value_name(value).action(ArgAction::Append),
        Takes::List(value) => flag.value_name(value).action(ArgAction::Append).value_delimiter(','),
    };
    match setting.choices {
        [] => flag.allow_hyphen_values(true),
        choices => flag.ignore_case(true).value_parser(PossibleValuesParser::new(choices)),
    }
}

impl<const TOPIC: usize> clap::Args for Given<TOPIC> {
    fn augment_args(command: Command) -> Command {
        let (topic, group, heading) = TOPICS[TOPIC];
        let flags =
            topic.settings().into_iter().map(|setting| flag_of(&setting).help_heading(heading).group(group));
        command.group(ArgGroup::new(group).multiple(true)).args(flags)
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<const TOPIC: usize> clap::FromArgMatches for Given<TOPIC> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut given = Vec::new();
        for Setting { name, takes, .. } in TOPICS[TOPIC].0.settings() {
            if takes == Takes::Nothing {
                given.extend(matches.get_flag(name).then(|| (name, "true".into())));
            } else {
                given.extend(
                    matches.get_many::<String>(name).into_iter().flatten().map(|value| (name, value.clone())),
                );
            }
        }
        Ok(Self(given))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|given| *self = given)
    }
}
