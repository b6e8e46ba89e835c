use std::{
    cell::RefCell,
    path::{Path, PathBuf},
    sync::atomic::{AtomicU64, Ordering::Relaxed},
};

use fivescan::{Format, Game, Miss, Puzzles, Record, Scan, Solver};

use crate::{
    Status,
    args::{Budget, Inputs, style_for},
    console::Console,
    destination::Destination,
    failure::Result,
    filters::Filters,
    listing::{Layout, Listing},
    render::{
        analysis::{Analysis, Totals},
        numbers::counted,
        terminal,
    },
    sink::Sink,
};

/// Find forbidden points, winning points and forced wins at each record's last position
#[derive(clap::Args)]
#[command(after_help = "Examples:
  fivescan analyze games.sgf --rule renju --vcf --format jsonl
  fivescan analyze puzzle.sgf --vct --proof -o proof.sgf
  fivescan analyze games.five --missed --puzzles --min-length 5 -o puzzles.sgf")]
pub struct Args {
    /// Search for the shortest forced win by fours
    #[arg(long)]
    vcf: bool,
    /// Search for a forced win by threats: fours, threes, and any move that threatens a win by fours
    #[arg(long)]
    vct: bool,
    /// Give a win by threats only once it is known to be the shortest
    #[arg(long, requires = "vct")]
    shortest: bool,
    /// Write the proof of each win by threats as an SGF tree, in place of the rows
    #[arg(long, conflicts_with_all = ["format", "puzzles"])]
    proof: bool,
    /// Look at the position after this many moves, and not at the last; shorter games are left out
    #[arg(long, value_name = "N")]
    ply: Option<usize>,
    /// List the moves that let a win by fours go
    #[arg(long)]
    missed: bool,
    /// Save to -o the last positions that have a win, with their solutions; with --missed, also those where one was let go
    #[arg(long, requires = "output", conflicts_with = "format")]
    puzzles: bool,
    /// The fewest attacking moves in a puzzle
    #[arg(long, value_name = "N", default_value_t = 2, requires = "puzzles")]
    min_length: u32,
    /// Keep only the puzzles that have one winning first move
    #[arg(long, requires = "puzzles")]
    unique: bool,
    #[command(flatten)]
    budget: Budget,
    /// What to print [default: as the extension of -o says, else text]
    #[arg(long)]
    format: Option<Style>,
    /// Write to this file, not to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Write the file even if some input cannot be read
    #[arg(long, requires = "output")]
    skip_bad: bool,
    #[command(flatten)]
    inputs: Inputs,
    #[command(flatten)]
    filters: Filters,
    /// How many records had too few moves for `--ply`.
    #[arg(skip)]
    too_short: AtomicU64,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Style {
    Text,
    Json,
    Jsonl,
}

impl Args {
    pub fn run(self, console: &Console) -> Result<Status> {
        let scan = self.filters.apply(self.inputs.scan(console)?).skip_annotations().require_rule();
        let status = match &self.output {
            Some(path) if self.puzzles => self.save_puzzles(path, &scan, console).map(|()| Status::Done)?,
            _ if self.proof => self.save_proofs(&scan, console)?,
            _ => self.list(&scan, console).map(|()| Status::Done)?,
        };
        if let (Some(ply), count @ 1..) = (self.ply, self.too_short.into_inner()) {
            let moves = counted(ply as u64, "move");
            console.note(&format!("left out {} with fewer than {moves}", counted(count, "game")));
        }
        Ok(status)
    }

    fn solver(&self) -> Solver {
        if self.shortest { self.budget.solver().shortest() } else { self.budget.solver() }
    }

    /// `None` if it has too few moves, which is counted.
    fn game_of(&self, record: &Record) -> Option<Game> {
        match self.ply {
            None => Some(record.game()),
            Some(ply) if ply <= record.moves().len() => Some(record.game().until(ply)),
            Some(_) => {
                self.too_short.fetch_add(1, Relaxed);
                None
            }
        }
    }

    fn list(&self, scan: &Scan, console: &Console) -> Result<()> {
        let sink = Sink::open(self.output.as_deref(), scan)?;
        let style = style_for(self.format, self.output.as_deref(), console)?;
        let layout = if style == Style::Json { Layout::JsonArray } else { Layout::Lines };
        let mut listing = Listing::new(sink, layout, console);
        let mut totals = Totals::default();
        let add = |solver: &mut Solver, record: &Record, part: &mut Part| {
            let Some(analysis) = self.analyze(solver, record) else { return };
            part.totals.add(&analysis);
            let write = if style == Style::Text { Analysis::write_text } else { Analysis::write_json };
            layout.add(&mut part.entries, |out| write(&analysis, record, out));
        };
        let mut deliver = |part: Part| {
            totals.merge(&part.totals);
            listing.put(part.entries)
        };
        if self.vct {
            let part_of_one = |solver: &mut Solver, record: &Record| {
                let mut part = Part::default();
                add(solver, record, &mut part);
                part
            };
            scan.solve_each(&self.solver(), part_of_one, |_, part| deliver(part))?;
        } else {
            let add = |part: &mut Part, record: Record| self.with_solver(|solver| add(solver, &record, part));
            scan.fold_in_parts(Part::default, add, deliver)?;
        }
        listing.finish(&if style == Style::Text { totals.text() } else { String::new() })
    }

    /// Lends `job` this thread's solver, which keeps its tables from one record to the next.
    fn with_solver<T>(&self, job: impl FnOnce(&mut Solver) -> T) -> T {
        thread_local!(static SOLVER: RefCell<Option<Solver>> = const { RefCell::new(None) });
        SOLVER.with_borrow_mut(|solver| job(solver.get_or_insert_with(|| self.solver())))
    }

    fn analyze(&self, solver: &mut Solver, record: &Record) -> Option<Analysis> {
        let game = self.game_of(record)?;
        let is_own = |miss: &Miss| {
            let colour = game.moves()[miss.ply - 1].colour();
            miss.ply > record.book_plies() && record.side().is_none_or(|side| side == colour)
        };
        Some(Analysis {
            to_move: game.to_move(),
            is_over: game.is_over(),
            forbidden: game.forbidden_points(),
            wins: game.winning_points(),
            vcf: self.vcf.then(|| solver.win_by_fours(&game)),
            missed: self.missed.then(|| solver.missed_wins(&game).into_iter().filter(is_own).collect()),
            vct: self.vct.then(|| solver.win_by_threats(&game)),
        })
    }

    fn save_puzzles(&self, path: &Path, scan: &Scan, console: &Console) -> Result<()> {
        let mut destination = Destination::by_extension(path, scan, console)?;
        let mut wanted = Puzzles::of_length(self.min_length);
        if self.missed {
            wanted = wanted.with_missed_wins();
        }
        if self.vct {
            wanted = wanted.with_threats();
        }
        if self.unique {
            wanted = wanted.unique();
        }
        let mut all_open = 0;
        scan.solve_each(
            &self.solver(),
            |solver, record| {
                let wanted = wanted.for_side(record.side()).after_book(record.book_plies());
                self.game_of(record).map(|game| solver.solved_puzzles(&game, &wanted)).unwrap_or_default()
            },
            |record, found| {
                all_open += found.open as u64;
                found
                    .puzzles
                    .iter()
                    .try_for_each(|puzzle| destination.write(&record.with_puzzle(puzzle).record()))
            },
        )?;
        if all_open > 0 {
            let positions = counted(all_open, "position");
            console.note(&format!("passed over {positions} where the budget ran out; --budget gives more"));
        }
        destination.finish(self.skip_bad)
    }

    fn save_proofs(&self, scan: &Scan, console: &Console) -> Result<Status> {
        let mut destination = Destination::in_format(Format::Sgf, self.output.as_deref(), scan, console)?;
        let prove = |solver: &mut Solver, record: &Record| {
            self.game_of(record).map(|game| (solver.prove(&game), game))
        };
        scan.solve_each(&self.solver(), prove, |record, answer| match answer {
            Some(((_, Some(proof)), game)) => destination.write(&record.with_proof(&game, &proof).record()),
            Some(((solution, None), _)) => {
                let status = solution.status();
                console.note(&format!("{}: no proof, as the answer is `{status}`", terminal::place(record)));
                Ok(())
            }
            None => Ok(()),
        })?;
        if destination.writer.records() == 0 {
            return Ok(Status::flagged_if(true));
        }
        destination.finish(self.skip_bad).map(|()| Status::Done)
    }
}

/// The output for some records.
#[derive(Default)]
struct Part {
    entries: Vec<u8>,
    totals: Totals,
}
