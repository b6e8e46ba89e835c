use std::{
    cell::RefCell,
    path::{Path, PathBuf},
};

use fivescan::{OwnedRecord, Puzzles, Record, Scan, Solver};

use crate::{
    Status,
    args::{Inputs, style_for},
    console::Console,
    destination::Destination,
    failure::Result,
    filters::Filters,
    listing::{Layout, Listing},
    render::analysis::Analysis,
    sink::Sink,
};

/// Find forbidden points, winning points and forced wins at each record's last position
#[derive(clap::Args)]
#[command(after_help = "Examples:
  fivescan analyze games.sgf --rule renju --vcf --format jsonl
  fivescan analyze games.five --missed --puzzles --min-length 5 -o puzzles.sgf")]
pub struct Args {
    /// Search for the shortest forced win by fours
    #[arg(long)]
    vcf: bool,
    /// List the moves that let such a win go
    #[arg(long)]
    missed: bool,
    /// Save to -o the last positions that have such a win; with --missed, also those where one was let go
    #[arg(long, requires = "output", conflicts_with = "format")]
    puzzles: bool,
    /// The fewest attacking moves in a puzzle
    #[arg(long, value_name = "N", default_value_t = 2, requires = "puzzles")]
    min_length: u32,
    /// The most moves to try in one search; past that, its answer is `unknown`
    #[arg(long, value_name = "NODES", default_value_t = Solver::DEFAULT_BUDGET)]
    budget: u64,
    /// What to print [default: as the extension of -o says, else text]
    #[arg(long)]
    format: Option<Style>,
    /// Write to this file, not to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Write a record file even if some input cannot be read
    #[arg(long, requires = "puzzles")]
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
}

impl Args {
    pub fn run(self, console: &Console) -> Result<Status> {
        let scan = self.filters.apply(self.inputs.scan(console)?).skip_annotations();
        match &self.output {
            Some(path) if self.puzzles => self.save_puzzles(path, &scan, console)?,
            _ => self.list(&scan, console)?,
        }
        Ok(Status::Done)
    }

    /// Lends `job` this thread's solver, which keeps its tables from one record to the next.
    fn with_solver<T>(&self, job: impl FnOnce(&mut Solver) -> T) -> T {
        thread_local!(static SOLVER: RefCell<Option<Solver>> = const { RefCell::new(None) });
        SOLVER.with_borrow_mut(|solver| job(solver.get_or_insert_with(|| Solver::new().budget(self.budget))))
    }

    fn list(&self, scan: &Scan, console: &Console) -> Result<()> {
        let sink = Sink::open(self.output.as_deref(), scan)?;
        let style = style_for(self.format, self.output.as_deref(), console)?;
        let layout = if style == Style::Json { Layout::JsonArray } else { Layout::Lines };
        let mut listing = Listing::new(sink, layout, console);
        listing.put_each(scan, |record, out| {
            let analysis = self.analyze(record);
            if style == Style::Text {
                analysis.write_text(record, out)
            } else {
                analysis.write_json(record, out)
            }
        })?;
        listing.finish("")
    }

    fn analyze(&self, record: &Record) -> Analysis {
        let game = record.game();
        Analysis {
            to_move: game.to_move(),
            forbidden: game.forbidden_points(),
            wins: game.winning_points(),
            vcf: self.vcf.then(|| self.with_solver(|solver| solver.win_by_fours(&game))),
            missed: self.missed.then(|| self.with_solver(|solver| solver.missed_wins(&game))),
        }
    }

    fn save_puzzles(&self, path: &Path, scan: &Scan, console: &Console) -> Result<()> {
        let mut destination = Destination::by_extension(path, scan, console)?;
        let mut wanted = Puzzles::of_length(self.min_length);
        if self.missed {
            wanted = wanted.with_missed_wins();
        }
        let add = |puzzles: &mut Vec<OwnedRecord>, record: Record| {
            for position in self.with_solver(|solver| solver.puzzles(&record.game(), &wanted)) {
                puzzles.push(record.with_game(&position).into());
            }
        };
        scan.fold_in_parts(Vec::new, add, |puzzles| {
            puzzles.iter().try_for_each(|puzzle| destination.write(&puzzle.record()))
        })?;
        destination.finish(self.skip_bad)
    }
}
