use std::path::PathBuf;

use fivescan::stats::{BookOpening, BookOpenings};

use crate::{
    Status,
    args::style_for,
    book::Book,
    console::Console,
    failure::Result,
    inputs::Inputs,
    render::{
        numbers::{counted, filter_line, percent, thousands},
        results::{result_cells, result_titles},
        table::{cells, table},
    },
    sink::Sink,
};

/// Give the results of each book opening, and save the balanced ones as a book
#[derive(clap::Args)]
#[command(after_help = "Examples:
  fivescan openings match.sgf
  fivescan openings match.sgf --balanced --book fair.txt")]
pub struct Args {
    /// How many first moves make an opening [default: the file's book moves, else 3]
    #[arg(long, value_name = "N")]
    opening_plies: Option<usize>,
    #[command(flatten)]
    book: Book,
    /// The fewest games with a result that a balanced opening must have
    #[arg(long, value_name = "N", default_value_t = 2, requires = "balanced")]
    min_games: u64,
    /// What to print [default: as the extension of -o says, else text]
    #[arg(long)]
    format: Option<Style>,
    /// Write to this file, not to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    inputs: Inputs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Style {
    Text,
    Json,
    Csv,
}

impl Args {
    pub fn run(self, console: &Console) -> Result<Status> {
        let scan = self.inputs.scan(console)?;
        let sink = Sink::open(self.output.as_deref(), &scan)?;
        let style = style_for(self.format, self.output.as_deref(), console)?;
        let book = self.book.open(&scan, console)?;
        let mut all = scan.book_openings(self.opening_plies)?;
        let played = all.openings.len();
        if let Some(margin) = self.book.margin() {
            all.openings.retain(|opening| opening.is_balanced(margin, self.min_games));
        }
        if let Some(book) = book {
            self.book.write(
                book,
                &all.openings.iter().map(BookOpening::to_record).collect::<Vec<_>>(),
                console,
            )?;
        }
        match style {
            Style::Text => sink.finish(self.text(&all, played), console)?,
            Style::Json => sink.finish_json(&all, console)?,
            Style::Csv => sink.finish(all.to_csv(), console)?,
        }
        Ok(Status::flagged_if(all.openings.is_empty()))
    }

    fn text(&self, all: &BookOpenings, played: usize) -> String {
        let takes_sides = all.openings.iter().any(|opening| opening.player_results.is_some());
        let header = [
            cells!["opening", "games"],
            result_titles(takes_sides),
            cells!["pairs", "won by Black", "level", "by White"],
        ]
        .concat();
        let rows = all.openings.iter().map(|opening| {
            let pairs = opening.pairs;
            let share = |part| if pairs.total() == 0 { "-".into() } else { percent(part, pairs.total()) };
            [
                cells![opening.moves, thousands(opening.games)],
                result_cells(opening.results, opening.player_results),
                cells![pairs.total(), share(pairs.black), share(pairs.level), share(pairs.white)],
            ]
            .concat()
        });
        let balanced = if self.book.margin().is_some() {
            format!(", {} of them balanced", thousands(all.openings.len() as u64))
        } else {
            String::new()
        };
        let filter = filter_line(all.filter.as_deref().unwrap_or_default());
        format!(
            "{filter}{}{balanced}\n{}",
            counted(played as u64, "opening"),
            table("l", [header].into_iter().chain(rows))
        )
    }
}
