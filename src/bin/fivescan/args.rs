//! The options that several subcommands share.

use std::{path::Path, str::FromStr};

use clap::{
    ValueEnum,
    builder::{PossibleValuesParser, TypedValueParser},
};
use fivescan::{
    Error, Scan, Solver,
    stats::{RatingSettings, StandingsOrder, TieBreak},
};

use crate::{
    console::Console,
    failure::{Failure, Result, fail},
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
pub struct Budget {
    /// The most work in one search; past that, its answer is `unknown` [default: 2000000 for fours, 200000000 for threats, 20000000 for a move, 2000000 in a review]
    #[arg(long, value_name = "NODES")]
    budget: Option<u64>,
}

impl Budget {
    pub fn solver(&self) -> Solver {
        self.budget.into_iter().fold(Solver::new(), Solver::budget)
    }
}

#[derive(clap::Args)]
pub struct Proving {
    /// Prove the results of unfinished games, by a forced win or a dead board
    #[arg(long)]
    pub prove: bool,
    /// The most work for one proof [default: 2000000]
    #[arg(long, value_name = "NODES", requires = "prove")]
    budget: Option<u64>,
}

impl Proving {
    pub fn apply<'a>(&self, scan: Scan<'a>) -> Scan<'a> {
        if self.prove { scan.prove(Budget { budget: self.budget }.solver()) } else { scan }
    }
}

/// The flags that say how players are ranked and rated.
#[derive(clap::Args)]
#[command(next_help_heading = "Standings")]
pub struct Ratings {
    /// Show the players by points or by Elo [default: rank for one event, else rating]
    #[arg(long, value_parser = one_of(StandingsOrder::ALL, StandingsOrder::name))]
    order: Option<StandingsOrder>,
    /// What ranks players with equal points, in order: buchholz, berger, direct, wins; or none
    #[arg(long, value_name = "LIST", default_value = "buchholz,berger,direct,wins", value_parser = tie_breaks)]
    tie_breaks: TieBreaks,
    /// Hold this player's rating, in place of the pool's mean of 1600
    #[arg(long, value_name = "NAME=ELO", value_parser = anchor, allow_hyphen_values = true)]
    anchor: Vec<(String, f64)>,
    /// Also fit what it is worth to have Black
    #[arg(long)]
    first_move_advantage: bool,
    /// Set apart the players with fewer rated games
    #[arg(long, value_name = "N", default_value_t = RatingSettings::MIN_GAMES)]
    min_games: u64,
}

type TieBreaks = Vec<TieBreak>;

fn tie_breaks(text: &str) -> Result<TieBreaks, Error> {
    text.split(',').filter(|name| !name.trim().eq_ignore_ascii_case("none")).map(str::parse).collect()
}

fn anchor(text: &str) -> Result<(String, f64)> {
    match text.rsplit_once('=').map(|(name, elo)| (name, elo.trim().parse())) {
        Some((name, Ok(elo))) => Ok((name.into(), elo)),
        _ => fail!("write a name and a rating, as in Yixin=2000"),
    }
}

impl Ratings {
    pub fn settings(&self) -> Result<RatingSettings> {
        let mut settings = RatingSettings::default()
            .min_games(self.min_games)
            .order(self.order)
            .tie_breaks(self.tie_breaks.clone());
        for (name, elo) in &self.anchor {
            settings = settings.anchor(name, *elo)?;
        }
        Ok(if self.first_move_advantage { settings.first_move_advantage() } else { settings })
    }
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
