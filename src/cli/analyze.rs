use std::path::{Path, PathBuf};

use super::{
    Console, Status,
    args::{Inputs, by_extension},
    destination::Destination,
    listing::{Lines, Listing},
};
use crate::{
    By, Record, Rule, Scan,
    error::Result,
    formats::Target,
    record::{Batch, Builder, Draft},
    render::analysis::Analysis,
    rules::{self, Move, judge_stones, split_setup},
    scan::Grain,
    tactics::{Solver, Vcf},
};

/// Find forbidden points, winning points and forced wins at each record's last position
#[derive(clap::Args)]
#[command(after_help = "Examples:
  fivescan analyze games.sgf --rule renju --vcf --format jsonl
  fivescan analyze games.five --missed --puzzles --min-length 5 -o puzzles.sgf")]
pub(super) struct Args {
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
    #[arg(long, value_name = "NODES", default_value_t = Solver::BUDGET)]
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
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Style {
    Text,
    Json,
    Jsonl,
}

impl Args {
    pub fn run(self, console: &Console) -> Result<Status> {
        let scan = self.inputs.scan(console)?;
        match &self.output {
            Some(path) if self.puzzles => self.save_puzzles(path, &scan, console)?,
            _ => self.list(&scan, console)?,
        }
        Ok(Status::Done)
    }

    fn list(&self, scan: &Scan, console: &Console) -> Result<()> {
        let (judge, style) = (
            &scan.judge,
            self.format.or_else(|| by_extension(self.output.as_deref())).unwrap_or(Style::Text),
        );
        let mut listing =
            Listing::new(self.inputs.sink(self.output.as_deref())?, console, None, style == Style::Json)?;
        let add = |lines: &mut Lines, batch: &Batch| {
            let mut solver = Solver::new(self.budget);
            for row in judge.judge(batch)?.rows() {
                let missed =
                    self.missed.then(|| solver.missed(row.size(), row.moves_to_end(), row.rule, |_, _| {}));
                solver.board.load(row.raw.stones);
                let analysis = Analysis {
                    forbidden: if row.rule == Rule::Renju {
                        solver.board.forbidden_points()
                    } else {
                        Vec::new()
                    },
                    wins: solver.board.winning_points(row.raw.to_move(), row.rule),
                    vcf: self.vcf.then(|| solve_last(&mut solver, &row)),
                    missed,
                };
                lines.push(style == Style::Json, |out| {
                    if style == Style::Text { analysis.text(&row, out) } else { analysis.json(&row, out) }
                });
            }
            Ok(())
        };
        scan.fold(Grain::Fine, &add, &mut |lines| listing.put(lines))?;
        listing.finish("")
    }

    fn save_puzzles(&self, path: &Path, scan: &Scan, console: &Console) -> Result<()> {
        let (judge, target) = (&scan.judge, by_extension(Some(path)).unwrap_or(Target::Five));
        let mut destination =
            Destination::open(target, Some(path), false, || self.inputs.sink(Some(path)), console)?;
        destination.put_chosen(scan, Grain::Fine, |batch, part| {
            let (mut solver, mut puzzles) = (Solver::new(self.budget), Builder::default());
            for row in judge.judge(batch)?.rows() {
                let mut wins = Vec::new();
                if self.missed {
                    solver.missed(row.size(), row.moves_to_end(), row.rule, |plies, length| {
                        wins.push((plies, length))
                    });
                }
                solver.board.load(row.raw.stones);
                if let Vcf::Win { length, .. } = solve_last(&mut solver, &row) {
                    wins.push((row.plies().unwrap_or(0), length));
                }
                for (plies, _) in wins.into_iter().filter(|&(_, length)| length >= self.min_length) {
                    puzzles.push_draft(&position_after(&row, plies), row.source(), row.index());
                    if puzzles.is_full() {
                        part.extend(puzzles.finish());
                    }
                }
            }
            part.extend(puzzles.finish());
            Ok(())
        })?;
        destination.finish(self.skip_bad)
    }
}

/// Solves the record's last position, which `solver` holds. Where somebody has five, nothing is left to win.
fn solve_last(solver: &mut Solver, row: &Record) -> Vcf {
    let has_five = row.verdict.by == Some(By::Five)
        || row.verdict.ply.is_some() && judge_stones(row.raw.stones, row.rule).line.is_some();
    if has_five { Vcf::None } else { solver.solve(row.raw.to_move(), row.rule) }
}

fn position_after(row: &Record, plies: usize) -> Draft {
    let (mut draft, mut board, played) =
        (Draft::new(), rules::LineBoard::new(row.size()), split_setup(row.raw.moves).1);
    draft.set_size(row.size());
    draft.flags.set_rule(Some(row.rule));
    draft.flags.set_to_move(Some(played.get(plies).map_or(row.raw.to_move(), |next| next.colour())));
    let stones =
        row.raw.setup().into_iter().chain(played[..plies].iter().copied()).filter(|&stone| board.play(stone));
    draft.moves.extend(stones.map(|stone| Move::set_up(stone.colour(), stone.target())));
    draft.texts = std::array::from_fn(|which| row.raw.texts[which].to_owned());
    draft
}
