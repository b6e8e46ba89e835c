use std::path::{Path, PathBuf};

use fivescan::{Analysis, Format, OwnedRecord, Point, Puzzles, Questions, Record, Scan, Solver};

use crate::{
    Status,
    args::{Budget, style_for},
    console::Console,
    destination::Destination,
    failure::Result,
    inputs::Inputs,
    listing::{Entries, Listing, Style},
    render::{
        analysis::{Totals, in_words},
        numbers::counted,
        terminal,
    },
    sink::Sink,
};

/// Find forbidden points, winning points and forced wins at each record's last position
#[derive(clap::Args)]
#[command(after_help = "Examples:
  fivescan analyze games.sgf --rule renju --vcf --format jsonl
  fivescan analyze game.sgf --ply 9 --try l9
  fivescan analyze puzzle.sgf --vct --proof -o proof.sgf
  fivescan analyze games.five --missed --puzzles --min-length 5 -o puzzles.sgf")]
pub struct Args {
    /// Search for the shortest VCF, a forced win by consecutive fours
    #[arg(long)]
    vcf: bool,
    /// Search for a VCT, a forced win by threats: fours, threes, and any move that threatens a win by fours
    #[arg(long)]
    vct: bool,
    /// Search for any forced win: a VCT, or one that goes on after the defender's fours have broken the threats
    #[arg(long)]
    forced: bool,
    /// Say whether this move wins, holds or loses
    #[arg(long = "try", value_name = "POINT")]
    tried: Option<Point>,
    /// Give a win by threats only once it is known to be the shortest
    #[arg(long, requires = "vct")]
    shortest: bool,
    /// Write the proof of each win by threats as an SGF tree, in place of the rows
    #[arg(long, conflicts_with_all = ["format", "puzzles", "forced", "tried"])]
    proof: bool,
    /// Look at the position after this many moves, and not at the last; shorter games are left out
    #[arg(long, value_name = "N")]
    ply: Option<usize>,
    /// List the moves that let a forced win go, as `review` finds them
    #[arg(long)]
    missed: bool,
    /// Save to -o the last positions that have a win, with their solutions; with --missed, also those where one was let go
    #[arg(long, requires = "output", conflicts_with_all = ["format", "forced", "tried"])]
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
}

impl Args {
    pub fn run(self, console: &Console) -> Result<Status> {
        let scan = self.inputs.scan(console)?.skip_annotations();
        match &self.output {
            Some(path) if self.puzzles => self.save_puzzles(path, scan, console).map(|()| Status::Done),
            _ if self.proof => self.save_proofs(scan, console),
            _ => self.list(scan, console).map(|()| Status::Done),
        }
    }

    fn solver(&self) -> Solver {
        if self.shortest { self.budget.solver().shortest() } else { self.budget.solver() }
    }

    fn list(&self, scan: Scan, console: &Console) -> Result<()> {
        let sink = Sink::open(self.output.as_deref(), &scan)?;
        let style = style_for(self.format, self.output.as_deref(), console)?;
        let mut listing = Listing::new::<(Record, Analysis)>(sink, style, console)?;
        let Self { ply, vcf, vct, forced, tried, missed, .. } = *self;
        let mut totals = Totals::default();
        scan.analyze(
            &self.solver(),
            &Questions { ply, vcf, vct, forced, tried, missed, ..Questions::default() },
            || (Entries::new(style), Totals::default()),
            |(entries, totals), record, analysis| {
                totals.add(&analysis);
                entries.add(&(&record, &analysis), || in_words(&record, &analysis, tried));
            },
            |(entries, of_part)| {
                totals.merge(&of_part);
                listing.put(entries)
            },
        )?;
        listing.finish(&totals.text())
    }

    fn save_puzzles(&self, path: &Path, scan: Scan, console: &Console) -> Result<()> {
        let mut destination = Destination::by_extension(path, &scan, console)?;
        let mut wanted = Puzzles::of_length(self.min_length);
        if self.vct {
            wanted = wanted.with_threats();
        }
        if self.unique {
            wanted = wanted.unique();
        }
        let mut all_open = 0;
        scan.analyze(
            &self.solver(),
            &Questions { ply: self.ply, missed: self.missed, puzzles: Some(wanted), ..Questions::default() },
            <(Vec<OwnedRecord>, u64)>::default,
            |(puzzles, open), record, analysis| {
                let found = analysis.puzzles.unwrap_or_default();
                puzzles.extend(found.puzzles.iter().map(|puzzle| record.with_puzzle(puzzle)));
                *open += found.open as u64;
            },
            |(puzzles, open)| {
                all_open += open;
                puzzles.iter().try_for_each(|puzzle| destination.write(&puzzle.record()))
            },
        )?;
        if all_open > 0 {
            let positions = counted(all_open, "position");
            console.note(&format!("passed over {positions} where the budget ran out; --budget gives more"));
        }
        destination.finish(self.skip_bad)
    }

    fn save_proofs(&self, scan: Scan, console: &Console) -> Result<Status> {
        let mut destination = Destination::in_format(Format::Sgf, self.output.as_deref(), &scan, console)?;
        scan.analyze(
            &self.solver(),
            &Questions { ply: self.ply, proof: true, ..Questions::default() },
            <(Vec<OwnedRecord>, Vec<String>)>::default,
            |(proofs, notes), record, analysis| match (analysis.proof, analysis.vct) {
                (Some(proof), _) => proofs.push(record.with_proof(&analysis.game, &proof)),
                (None, answer) => notes.extend(answer.map(|answer| {
                    format!("{}: no proof, as the answer is `{}`", terminal::place(&record), answer.status())
                })),
            },
            |(proofs, notes)| {
                notes.iter().for_each(|note| console.note(note));
                proofs.iter().try_for_each(|proof| destination.write(&proof.record()))
            },
        )?;
        if destination.writer.records() == 0 {
            return Ok(Status::Flagged);
        }
        destination.finish(self.skip_bad).map(|()| Status::Done)
    }
}
