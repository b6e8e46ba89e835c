//! The options that several subcommands share.

use std::{
    fs::File,
    io::IsTerminal,
    ops::ControlFlow,
    path::{Path, PathBuf},
    str::FromStr,
};

use clap::{
    CommandFactory, ValueEnum,
    builder::{PossibleValuesParser, TypedValueParser},
};
use fivescan::{
    Aliases, Date, Error, Format, OpeningRule, Pairs, Rule, Scan, Size, Solver, stats::RatingSettings,
};

use crate::{
    Cli, ERROR_STATUS,
    console::Console,
    failure::{Failure, Result, fail, hint_words},
    sink::is_stream,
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
    pub paths: Vec<PathBuf>,
    /// The rule for every record [default: the record's own]
    #[arg(long, ignore_case = true, value_parser = one_of(Rule::ALL, Rule::name), help_heading = "Input")]
    pub rule: Option<Rule>,
    /// The size of boards that state none [default: 15]
    #[arg(long, value_name = "N|ROWSxCOLS", help_heading = "Input")]
    pub size: Option<Size>,
    /// The format of the inputs [default: detected]
    #[arg(long, value_name = "FORMAT", ignore_case = true, value_parser = one_of(Format::ALL, Format::name), help_heading = "Input")]
    from: Option<Format>,
    /// The encoding of text that is not Unicode, such as gbk or windows-1251 [default: what the file declares]
    #[arg(long, value_name = "NAME", help_heading = "Input")]
    encoding: Option<String>,
    /// Read each line of an SGF tree or a RenLib library as a record
    #[arg(long, help_heading = "Input")]
    pub variations: bool,
    /// How to read moves that are numbers, counted from the top left
    #[arg(long, value_name = "WAY", value_parser = one_of(Pairs::ALL, Pairs::name), help_heading = "Input")]
    pairs: Option<Pairs>,
    /// Fill in what a record does not name: rule=renju, event=TEXT or date=2021-06-30
    #[arg(long, value_name = "KEY=VALUE", value_parser = fallback, help_heading = "Input")]
    pub set: Vec<Fallback>,
    /// Give a player another name; * stands for any text, as in '* (*)=*'
    #[arg(long, value_name = "OLD=NEW", allow_hyphen_values = true, help_heading = "Input")]
    alias: Vec<String>,
    /// A file with an OLD=NEW on each line
    #[arg(long, value_name = "FILE", help_heading = "Input")]
    aliases: Vec<PathBuf>,
    /// Raise the finding opening-rule where a game's first moves break this protocol
    #[arg(long, value_name = "PROTOCOL", ignore_case = true, value_parser = one_of(OpeningRule::ALL, OpeningRule::name), help_heading = "Input")]
    opening_rule: Option<OpeningRule>,
    /// Take only share I of N, which together hold every record once; I runs from 1 to N, or 0 to N-1
    #[arg(long, value_name = "I/N", value_parser = shard, help_heading = "Input")]
    pub shard: Option<(usize, usize)>,
}

#[derive(Clone)]
pub enum Fallback {
    Rule(Rule),
    Event(String),
    Date(Date),
}

fn fallback(text: &str) -> Result<Fallback> {
    match text.split_once('=') {
        Some(("rule", rule)) => Ok(Fallback::Rule(rule.parse()?)),
        Some(("event", event)) => Ok(Fallback::Event(event.into())),
        Some(("date", date)) => Ok(Fallback::Date(date.parse()?)),
        _ => fail!("write rule=NAME, event=TEXT or date=2021-06-30"),
    }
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
        let scan = self.configure(Scan::new(self.paths()))?.aliases(self.aliases()?);
        Ok(scan.threads(console.threads()).kernel(console.kernel()).on_event(|event| {
            console.event(&event);
            ControlFlow::Continue(())
        }))
    }

    /// Gives `scan` every flag but the aliases.
    pub fn configure<'a>(&self, scan: Scan<'a>) -> Result<Scan<'a>> {
        let mut scan = scan
            .rule(self.rule)
            .size(self.size)
            .format(self.from)
            .pairs(self.pairs)
            .opening_rule(self.opening_rule)
            .hint_words(hint_words);
        if self.variations {
            scan = scan.variations();
        }
        for fallback in &self.set {
            scan = match fallback {
                Fallback::Rule(rule) => scan.default_rule(*rule),
                Fallback::Event(event) => scan.default_event(event)?,
                Fallback::Date(date) => scan.default_date(*date),
            };
        }
        if let Some((index, count)) = self.shard {
            scan = scan.shard(index, count)?;
        }
        if let Some(label) = &self.encoding {
            scan = scan.encoding(label)?;
        }
        Ok(scan)
    }

    pub fn aliases(&self) -> Result<Aliases> {
        let mut aliases = Aliases::default();
        for path in &self.aliases {
            let read = File::open(path).map_err(Error::from).and_then(|file| aliases.read(file));
            read.map_err(|error| Failure::from(error).in_file(path))?;
        }
        for alias in &self.alias {
            aliases.add_text(alias).map_err(|error| Failure::from(error).within("--alias"))?;
        }
        Ok(aliases)
    }
}

#[derive(clap::Args)]
pub struct Budget {
    /// The most work in one search; past that, its answer is `unknown` [default: 2000000 for fours, 200000000 for threats, 2000000 in a review]
    #[arg(long, value_name = "NODES")]
    budget: Option<u64>,
}

impl Budget {
    pub fn solver(&self) -> Solver {
        self.budget.into_iter().fold(Solver::new(), Solver::budget)
    }
}

/// The flags that say how players are rated.
#[derive(clap::Args)]
#[command(next_help_heading = "Ratings")]
pub struct Ratings {
    /// Hold this player's rating, in place of the pool's mean of 1600
    #[arg(long, value_name = "NAME=ELO", value_parser = anchor, allow_hyphen_values = true)]
    anchor: Vec<(String, f64)>,
    /// Also fit what it is worth to have Black
    #[arg(long, alias = "advantage")]
    first_move_advantage: bool,
    /// Set apart the players with fewer rated games
    #[arg(long, value_name = "N", default_value_t = RatingSettings::MIN_GAMES)]
    min_games: u64,
}

fn anchor(text: &str) -> Result<(String, f64)> {
    match text.rsplit_once('=').map(|(name, elo)| (name, elo.trim().parse())) {
        Some((name, Ok(elo))) => Ok((name.into(), elo)),
        _ => fail!("write a name and a rating, as in Yixin=2000"),
    }
}

impl Ratings {
    pub fn settings(&self) -> Result<RatingSettings> {
        let mut settings = RatingSettings::default().min_games(self.min_games);
        for (name, elo) in &self.anchor {
            settings = settings.anchor(name, *elo)?;
        }
        Ok(if self.first_move_advantage { settings.first_move_advantage() } else { settings })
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

/// The style that is `given`, or else the one whose name is the extension of `path`, or else the first, which is text.
pub fn style_for<Style: ValueEnum>(
    given: Option<Style>,
    path: Option<&Path>,
    console: &Console,
) -> Result<Style> {
    let extension = path.and_then(Path::extension).and_then(|extension| extension.to_str());
    if let (Some(_), Some(path), Some("gz" | "zst" | "lz4")) = (&given, path, extension) {
        let cause = format!("`{}` does not compress what it writes; use a pipe for that", console.command);
        return Err(Failure::new(cause).in_file(path));
    }
    if let Some(style) = given.or_else(|| Style::from_str(extension?, true).ok()) {
        return Ok(style);
    }
    if let Some(path) = path {
        check_extension(path, &["txt", "log"], console)?;
    }
    Ok(Style::value_variants()[0].clone())
}

/// Fails if `path` is a file with another extension than the `usual` ones of what will be written.
pub fn check_extension(path: &Path, usual: &[&str], console: &Console) -> Result<()> {
    let Some(extension) = path.extension().map(|extension| extension.to_string_lossy().to_lowercase()) else {
        return Ok(());
    };
    if usual.contains(&extension.as_str()) || is_stream(path) {
        return Ok(());
    }
    let cause = format!("`{}` does not write .{extension}; its --help says what it does", console.command);
    Err(Failure::new(cause).in_file(path))
}
