use std::{ops::ControlFlow, path::PathBuf};

use fivescan::stats::{Match, MatchSettings, Model, Sprt};

use crate::{
    Status,
    args::{Proving, TextOrJson, one_of, style_for},
    console::Console,
    failure::{Result, fail},
    inputs::Inputs,
    render::head_to_head,
    sink::Sink,
};

/// Say whether one player is stronger than another, and how surely
#[derive(clap::Args)]
#[command(
    after_help = "The result is from the side of --player. With only two players, the names may be left out.

Examples:
  fivescan match games.sgf --player new
  fivescan match games.sgf --player new --opponent old --sprt 0,5 --follow"
)]
pub struct Args {
    /// Test whether the lead is LO or HI Elo
    #[arg(long, value_name = "LO,HI", value_parser = bounds, allow_hyphen_values = true)]
    sprt: Option<(f64, f64)>,
    /// The scale of those bounds
    #[arg(long, default_value = "logistic", value_parser = one_of(Model::ALL, Model::name))]
    model: Model,
    /// The chance that the test accepts HI when LO is true
    #[arg(long, value_name = "P", default_value_t = Sprt::ERROR_RATE)]
    alpha: f64,
    /// The chance that it accepts LO when HI is true
    #[arg(long, value_name = "P", default_value_t = Sprt::ERROR_RATE)]
    beta: f64,
    /// Watch files that a running match is still writing, until the test ends
    #[arg(long)]
    follow: bool,
    /// How many first moves the games of a pair share [default: the file's book moves, else 3]
    #[arg(long, value_name = "N")]
    opening_plies: Option<usize>,
    /// What to print [default: as the extension of -o says, else text]
    #[arg(long)]
    format: Option<TextOrJson>,
    /// Write to this file, not to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    proving: Proving,
    #[command(flatten)]
    inputs: Inputs,
}

fn bounds(text: &str) -> Result<(f64, f64)> {
    match text.split_once(',').map(|(low, high)| (low.trim().parse(), high.trim().parse())) {
        Some((Ok(low), Ok(high))) => Ok((low, high)),
        _ => fail!("write two leads in Elo, as in 0,5"),
    }
}

impl Args {
    pub fn run(mut self, console: &Console) -> Result<Status> {
        let settings = self.take_settings()?;
        let scan = self.proving.apply(self.inputs.scan(console)?);
        let sink = Sink::open(self.output.as_deref(), &scan)?;
        let style = style_for(self.format, self.output.as_deref(), console)?;
        let result = if self.follow {
            let mut games_told = 0;
            scan.follow_match(&settings, |so_far: Option<&Match>| {
                if let Some(so_far) = so_far.filter(|so_far| so_far.games != games_told) {
                    games_told = so_far.games;
                    console.note(&head_to_head::progress(so_far));
                }
                ControlFlow::Continue(())
            })?
        } else {
            scan.head_to_head(&settings)?
        };
        match style {
            TextOrJson::Json => sink.finish_json(&result, console)?,
            TextOrJson::Text => sink.finish(head_to_head::text(&result), console)?,
        }
        Ok(Status::Done)
    }

    /// Here `--player` and `--opponent` name the two sides, and are no filters.
    fn take_settings(&mut self) -> Result<MatchSettings> {
        let [mut players, mut opponents] = ["player", "opponent"].map(|name| self.inputs.filters.take(name));
        if players.len() > 1 || opponents.len() > 1 {
            fail!("a match has one --player and one --opponent; --alias gives two names to one player");
        }
        let test = |(low, high)| Sprt::new(low, high, self.model)?.error_rates(self.alpha, self.beta);
        let mut settings =
            MatchSettings::default().opening_plies(self.opening_plies).sprt(self.sprt.map(test).transpose()?);
        if let Some(name) = players.pop() {
            settings = settings.player(&name);
        }
        if let Some(name) = opponents.pop() {
            settings = settings.opponent(&name);
        }
        Ok(settings)
    }
}
