use std::{
    fs::File,
    path::{Path, PathBuf},
};

use fivescan::stats::{GroupBy, Settings, Statistics, Tally};

use crate::{
    Status,
    args::{Proving, Ratings, one_of, style_for},
    console::Console,
    failure::{Failure, Result},
    inputs::Inputs,
    render::{self, numbers::counted},
    sink::Sink,
};

/// Count results, lengths, openings and heat maps, and rate the players
#[derive(clap::Args)]
#[command(after_help = "Examples:
  fivescan stats tournament/
  fivescan stats games.five --by year --player 'Ann Lee' --format json
  fivescan stats games.five --by player,colour --format wide -o scores.csv")]
pub struct Args {
    /// What to print; wide is CSV with a row for each group, or else each player [default: as the extension of -o says, else text]
    #[arg(long)]
    format: Option<Style>,
    /// Also give the results of each group; several keys make a group of each combination
    #[arg(long, value_name = "KEY", value_delimiter = ',', value_parser = one_of(GroupBy::ALL, GroupBy::name))]
    by: Vec<GroupBy>,
    /// Also add up the time that each player took
    #[arg(long)]
    times: bool,
    /// Also count how the games were won: by an open four, a four-three, a forced foul and so on
    #[arg(long)]
    how_won: bool,
    /// How many first moves make an opening
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = clap::value_parser!(u8).range(1..=16))]
    opening_plies: u8,
    /// How many of the commonest openings to list
    #[arg(long, value_name = "N", default_value_t = Statistics::COMMON_OPENINGS)]
    top: usize,
    /// Print the raw counts, for a later --merge
    #[arg(long, conflicts_with_all = ["format", "Ratings"])]
    partial: bool,
    /// Take the inputs as outputs of --partial, and add them up; without --partial, no shard may be missing
    #[arg(long, conflicts_with_all = ["by", "times", "how_won", "prove", "opening_plies", "aliases", "shard", "Reading", "Judging", "Filters"])]
    merge: bool,
    /// Write to this file, not to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    proving: Proving,
    #[command(flatten)]
    inputs: Inputs,
    #[command(flatten)]
    ratings: Ratings,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Style {
    Text,
    Json,
    Csv,
    Wide,
}

impl Args {
    pub fn run(self, console: &Console) -> Result<Status> {
        let scan = self.proving.apply(self.inputs.scan(console)?);
        let sink = Sink::open(self.output.as_deref(), &scan)?;
        let given = if self.partial { Some(Style::Json) } else { self.format };
        let style = style_for(given, self.output.as_deref(), console)?;
        let tally = if self.merge {
            let whole = merge(&self.inputs.paths(), console)?;
            if !self.partial {
                whole.check_complete()?;
            }
            whole
        } else {
            let settings = self.by.iter().copied().fold(Settings::default(), Settings::by);
            let settings = if self.times { settings.times() } else { settings };
            let settings = if self.how_won { settings.how_won() } else { settings };
            scan.tally(&settings.opening_plies(self.opening_plies.into())?)?
        };
        if self.partial {
            sink.finish(tally.to_json() + "\n", console)?;
            return Ok(Status::Done);
        }
        let statistics = tally.statistics(self.top, &self.ratings.settings()?)?;
        match style {
            Style::Text => sink.finish(render::stats::text(&statistics), console)?,
            Style::Json => sink.finish_json(&statistics, console)?,
            Style::Wide => sink.finish(statistics.to_wide_csv(), console)?,
            Style::Csv => sink.finish_with(|out| statistics.write_csv(out), console)?,
        }
        Ok(Status::Done)
    }
}

/// There is always at least one path.
fn merge(paths: &[&Path], console: &Console) -> Result<Tally> {
    let in_file = |error: fivescan::Error, path| Failure::from(error).in_file(path);
    let mut whole = read_part(paths[0]).map_err(|error| in_file(error, paths[0]))?;
    for path in &paths[1..] {
        read_part(path).and_then(|part| whole.merge(&part)).map_err(|error| in_file(error, path))?;
    }
    if whole.errors() > 0 {
        let errors = counted(whole.errors(), "error");
        console.error(Failure::new(format!("the parts had {errors} when they were made")));
    }
    Ok(whole)
}

fn read_part(path: &Path) -> fivescan::Result<Tally> {
    if path == Path::new("-") { Tally::read(std::io::stdin()) } else { Tally::read(File::open(path)?) }
}
