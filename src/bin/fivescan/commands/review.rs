use std::path::PathBuf;

use fivescan::{Format, Scan};

use crate::{
    Status,
    args::{Budget, Inputs, style_for},
    console::Console,
    destination::Destination,
    failure::{Result, fail},
    filters::Filters,
    listing::{Layout, Listing},
    render::{json, numbers::filter_line, review},
    sink::Sink,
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
    /// Write the SGF file even if some input cannot be read
    #[arg(long)]
    skip_bad: bool,
    #[command(flatten)]
    inputs: Inputs,
    #[command(flatten)]
    filters: Filters,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Style {
    Text,
    Json,
    Jsonl,
    Sgf,
}

impl Args {
    pub fn run(self, console: &Console) -> Result<Status> {
        let scan = self.filters.apply(self.inputs.scan(console)?);
        match style_for(self.format, self.output.as_deref(), console)? {
            Style::Sgf if self.summary => fail!("totals cannot be written as SGF; use text or json"),
            Style::Sgf => self.save_games(&scan, console)?,
            style if self.summary => self.sum_up(style, &scan, console)?,
            style => self.list(style, &scan, console)?,
        }
        Ok(Status::Done)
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

    fn list(&self, style: Style, scan: &Scan, console: &Console) -> Result<()> {
        let layout = if style == Style::Json { Layout::JsonArray } else { Layout::Lines };
        let mut listing = Listing::new(Sink::open(self.output.as_deref(), scan)?, layout, console);
        let totals = scan.review(&self.budget.solver(), |record, review| {
            let mut entry = Vec::new();
            layout.add(&mut entry, |out| match style {
                Style::Text => out.extend(review::game_text(record, review).as_bytes()),
                _ => json::write_row_and(record, review, out),
            });
            listing.put(entry)
        })?;
        let totals = format!("\n{}{}", filter_line(scan.current_filter()), review::totals_text(&totals));
        listing.finish(if style == Style::Text { &totals } else { "" })
    }
}
