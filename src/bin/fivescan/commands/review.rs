use std::{ffi::OsString, path::PathBuf};

use fivescan::{Format, Record, Review, Scan};

use crate::{
    Status,
    args::{Budget, style_for},
    console::Console,
    destination::Destination,
    failure::{Failure, Result, fail},
    inputs::Inputs,
    listing::{self, Entries, Listing},
    render::{numbers::filter_line, review},
    sink::{Sink, is_stream},
};

/// Find the move that lost each game, and the wins that were let go
#[derive(clap::Args)]
#[command(after_help = "Examples:
  fivescan review games.sgf --player Ann
  fivescan review tournament/ -o reviewed.sgf
  fivescan review games.five --summary --format json")]
pub struct Args {
    /// What to print; sgf has the games with comments and variations [default: as the extension of -o says, else text]
    #[arg(long)]
    format: Option<Style>,
    /// Print only the totals of each player
    #[arg(long)]
    summary: bool,
    #[command(flatten)]
    budget: Budget,
    /// Write to this file, not to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Keep each review in this file as it is done, and take those that it has [default with -o FILE: FILE.journal, until FILE is written]
    #[arg(long, value_name = "FILE")]
    journal: Option<PathBuf>,
    /// Write the SGF file even if some input cannot be read
    #[arg(long)]
    skip_bad: bool,
    #[command(flatten)]
    inputs: Inputs,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Style {
    Text,
    Json,
    Jsonl,
    Csv,
    Parquet,
    Sgf,
}

impl Args {
    pub fn run(self, console: &Console) -> Result<Status> {
        let beside_output = self.output.as_deref().filter(|path| self.journal.is_none() && !is_stream(path));
        let own_journal = beside_output.map(|path| {
            PathBuf::from([path.as_os_str(), ".journal".as_ref()].into_iter().collect::<OsString>())
        });
        let scan = self.inputs.scan(console)?;
        let scan = self.journal.iter().chain(&own_journal).fold(scan, Scan::journal);
        let written = self.write(&scan, console);
        if let Some(path) = own_journal.filter(|path| written.is_ok() && path.exists()) {
            std::fs::remove_file(&path).map_err(|error| Failure::from(error).in_file(&path))?;
        }
        written.map(|()| Status::Done)
    }

    fn write(&self, scan: &Scan, console: &Console) -> Result<()> {
        match style_for(self.format, self.output.as_deref(), console)? {
            Style::Sgf | Style::Csv | Style::Parquet if self.summary => {
                fail!("totals are printed as text or json")
            }
            Style::Sgf => self.save_games(scan, console),
            style if self.summary => self.sum_up(style, scan, console),
            Style::Text => self.list(listing::Style::Text, scan, console),
            Style::Json => self.list(listing::Style::Json, scan, console),
            Style::Jsonl => self.list(listing::Style::Jsonl, scan, console),
            Style::Csv => self.list(listing::Style::Csv, scan, console),
            Style::Parquet => self.list(listing::Style::Parquet, scan, console),
        }
    }

    fn save_games(&self, scan: &Scan, console: &Console) -> Result<()> {
        let mut destination = Destination::in_format(Format::Sgf, self.output.as_deref(), scan, console)?;
        scan.review(&self.budget.solver(), |record, review| {
            destination.write(&record.with_review(review).record())
        })?;
        destination.finish(self.skip_bad)
    }

    fn sum_up(&self, style: Style, scan: &Scan, console: &Console) -> Result<()> {
        let sink = Sink::open(self.output.as_deref(), scan)?;
        let totals = scan.review(&self.budget.solver(), |_, _| Ok::<(), fivescan::Error>(()))?;
        if style == Style::Text {
            sink.finish(filter_line(scan.current_filter()) + &review::totals_text(&totals), console)
        } else {
            sink.finish_json(&totals, console)
        }
    }

    fn list(&self, style: listing::Style, scan: &Scan, console: &Console) -> Result<()> {
        let sink = Sink::open(self.output.as_deref(), scan)?;
        let mut listing = Listing::new::<(Record, Review)>(sink, style, console)?;
        let totals = scan.review(&self.budget.solver(), |record, review| {
            let mut entry = Entries::new(style);
            entry.add(&(record, review), || review::game_text(record, review));
            listing.put(entry)
        })?;
        listing.finish(&format!("\n{}{}", filter_line(scan.current_filter()), review::totals_text(&totals)))
    }
}
