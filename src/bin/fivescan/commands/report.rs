use std::{cell::RefCell, ops::ControlFlow, path::PathBuf};

use fivescan::{Event, files::without_folders, stats::Settings};

use crate::{
    Status,
    args::{Ratings, check_extension},
    console::Console,
    failure::{Failure, Result},
    inputs::Inputs,
    render::{
        report::{self, MOST_ERRORS, MOST_FLAWED, MOST_LISTED, MOST_OPENINGS},
        shown,
    },
    sink::Sink,
};

/// Write the statistics as one HTML page that needs no network
#[derive(clap::Args)]
#[command(after_help = "Example:\n  fivescan report tournament.zip --title 'Winter Cup' -o cup.html")]
pub struct Args {
    /// The page to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// The page's title [default: the names of the input files]
    #[arg(long)]
    title: Option<String>,
    /// How many first moves make an opening [default: 3]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=16))]
    opening_plies: Option<u8>,
    #[command(flatten)]
    inputs: Inputs,
    #[command(flatten)]
    ratings: Ratings,
}

impl Args {
    pub fn run(self, console: &Console) -> Result<Status> {
        let first_errors = RefCell::new(Vec::new());
        let scan = self.inputs.scan(console)?.on_event(|event| {
            if let Event::Error(error) = event
                && first_errors.borrow().len() < MOST_ERRORS
            {
                let file = error.file().unwrap_or_default();
                let message = Failure::from(error).to_string().replacen(file, without_folders(file), 1);
                first_errors.borrow_mut().push(message);
            }
            console.event(&event);
            ControlFlow::Continue(())
        });
        let sink = Sink::open(Some(&self.output), &scan)?;
        check_extension(&self.output, &["html", "htm"], console)?;
        let settings = self
            .opening_plies
            .map(usize::from)
            .into_iter()
            .try_fold(shown::settings(), Settings::opening_plies)?;
        let tally = scan.tally(&settings.examples(MOST_FLAWED).first_records(MOST_LISTED).profiles())?;
        let page = report::page(
            &self.title(),
            tally.statistics(MOST_OPENINGS, &self.ratings.settings()?)?,
            &tally,
            &first_errors.borrow(),
        );
        sink.finish(page, console)?;
        console.note(&format!("wrote {}", self.output.display()));
        Ok(Status::Done)
    }

    fn title(&self) -> String {
        let files = self.inputs.paths().into_iter().filter(|path| path.is_file());
        let names: Vec<_> = files.filter_map(|path| Some(path.file_name()?.to_string_lossy())).collect();
        let title = self.title.clone().unwrap_or_else(|| names.join(", "));
        if title.is_empty() { "Five in a row".into() } else { title }
    }
}
