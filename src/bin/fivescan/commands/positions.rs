use std::path::{Path, PathBuf};

use fivescan::{
    Format, Hint, Scan, Writer,
    positions::{Column, Columns, Part, PositionRow, Sampling, Split, Symmetries, Totals},
    rows::{self, RowWriter, Rows},
};

use crate::{
    Status,
    args::{one_of, style_for},
    console::Console,
    destination::{Destination, tell_written},
    failure::{Failure, Result, fail, hint_words},
    inputs::Inputs,
    render::numbers::counted,
    sink::{Sink, is_stream},
};

/// List the position before each move, as a table or as data for training
#[derive(clap::Args)]
#[command(after_help = "Examples:
  fivescan positions tournament.zip -o positions.parquet
  fivescan positions games.five --with stones,vcf --without key --format jsonl
  fivescan positions games.five --split 80,10,10 --shuffle --symmetries random -o data.npz")]
pub struct Args {
    /// What to write: rows, or a trainer's format [default: as the extension of -o says, else csv]
    #[arg(long, alias = "to")]
    format: Option<Style>,
    /// Write to this file, not to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Replace the file even if some input cannot be read
    #[arg(long)]
    skip_bad: bool,
    /// Add these columns: stones, time, evaluation or vcf
    #[arg(long, value_name = "COLUMN", value_delimiter = ',', hide_possible_values = true, value_parser = one_of(Column::ALL, Column::name))]
    with: Vec<Column>,
    /// Leave these columns out: key, wins, threats, forbidden or makes
    #[arg(long, value_name = "COLUMN", value_delimiter = ',', hide_possible_values = true, value_parser = one_of(Column::ALL, Column::name))]
    without: Vec<Column>,
    /// The most work in one search for a VCF; past that, its answer is `unknown` [default: 2000000]
    #[arg(long, value_name = "NODES")]
    budget: Option<u64>,
    #[command(flatten)]
    inputs: Inputs,
    #[command(flatten)]
    training: Training,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Training")]
struct Training {
    /// Write a file for each of train, valid and test, with these shares of the games and no position in two
    #[arg(long, value_name = "80,10,10")]
    split: Option<Split>,
    /// Write only this part of the split
    #[arg(long, requires = "split", value_parser = one_of(Part::ALL, Part::name))]
    part: Option<Part>,
    /// Keep this share of the positions, such as 0.1
    #[arg(long, value_name = "SHARE")]
    sample: Option<f64>,
    /// Mix the positions
    #[arg(long)]
    shuffle: bool,
    /// How many positions are mixed at a time
    #[arg(long, value_name = "N", requires = "shuffle", default_value_t = Sampling::WINDOW)]
    window: usize,
    /// Turn and mirror each position: in one way at random, or in all eight
    #[arg(long, value_name = "WHICH", value_parser = one_of(Symmetries::ALL, Symmetries::name))]
    symmetries: Option<Symmetries>,
    /// Fixes the split, the sample, the order and the symmetries
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Style {
    Csv,
    Json,
    Jsonl,
    Parquet,
    Npz,
    Bin,
    Binpack,
    Samples,
}

impl Args {
    pub fn run(self, console: &Console) -> Result<Status> {
        let Training { split, part, sample, shuffle, window, symmetries, seed } = self.training;
        let shuffle = shuffle.then_some(window);
        let sampling =
            Sampling { split, part, share: sample, shuffle, symmetries, seed, ..Sampling::default() };
        sampling.check()?;
        let scan = self.inputs.scan(console)?;
        let job = Job { args: &self, paths: self.paths(&sampling)?, scan, sampling, console };
        let totals = match self.style(console)? {
            Style::Csv => job.write_rows(rows::Style::Csv),
            Style::Json => job.write_rows(rows::Style::Json),
            Style::Jsonl => job.write_rows(rows::Style::Jsonl),
            Style::Parquet => job.write_rows(rows::Style::Parquet),
            Style::Npz => job.write_samples(Format::Npz),
            Style::Bin => job.write_samples(Format::Bin),
            Style::Binpack => job.write_samples(Format::Binpack),
            Style::Samples => job.write_samples(Format::Samples),
        }?;
        if totals.unsound > 0 {
            console.note(&format!(
                "left out {} whose move is a foul or illegal",
                counted(totals.unsound, "position")
            ));
        }
        if split.is_some() && self.style(console)? == Style::Binpack {
            console.note("binpack holds whole games, so no game is in two parts, but a position may be");
        }
        Ok(Status::Done)
    }

    /// A trainer's format may be compressed, and rows may not.
    fn style(&self, console: &Console) -> Result<Style> {
        let path = self.output.as_deref();
        let named = path.and_then(Format::from_extension);
        let style = self.format.or_else(|| clap::ValueEnum::from_str(named?.name(), true).ok());
        match style {
            Some(style @ (Style::Npz | Style::Bin | Style::Binpack | Style::Samples)) => Ok(style),
            _ => style_for(style, path, console),
        }
    }

    /// One for each part. `None` is standard output.
    fn paths(&self, sampling: &Sampling) -> Result<Vec<Option<PathBuf>>> {
        if sampling.split.is_none() || sampling.part.is_some() {
            return Ok(vec![self.output.clone()]);
        }
        let Some(path) = self.output.as_deref().filter(|path| !is_stream(path) && !path.is_dir()) else {
            fail!(
                "--split writes a file for each part, so give a name such as -o data.parquet, or one --part"
            );
        };
        Ok(sampling.parts().into_iter().map(|part| Some(part.file_beside(path))).collect())
    }
}

struct Job<'a> {
    args: &'a Args,
    scan: Scan<'a>,
    sampling: Sampling,
    paths: Vec<Option<PathBuf>>,
    console: &'a Console,
}

impl Job<'_> {
    fn write_rows(&self, style: rows::Style) -> Result<Totals> {
        let Self { args, scan, sampling, console, .. } = self;
        let columns = args.budget.into_iter().fold(Columns::default(), Columns::budget);
        let columns = args.with.iter().copied().fold(columns, Columns::with);
        let columns = args.without.iter().copied().fold(columns, Columns::without);
        let example = PositionRow::example(&columns, sampling);
        let mut writers = Vec::new();
        for path in &self.paths {
            let sink = Sink::open(path.as_deref(), scan)?;
            if sink.is_terminal() {
                if style == rows::Style::Parquet {
                    fail!("Parquet is not text, so give a file with -o");
                }
                console.end_progress();
            }
            writers.push(RowWriter::like(&example, sink, style)?);
        }
        let parts = sampling.parts();
        let totals = scan.positions(
            sampling,
            &columns,
            || Rows::new(style),
            |rows, row| rows.push(row),
            |part, mut rows| writers[parts.partition_point(|&earlier| earlier < part)].put(&mut rows),
        )?;
        let files = self.paths.iter().flatten().filter(|path| !is_stream(path));
        if let Some(old) = files.clone().find(|path| path.is_file() && totals.errors > 0 && !args.skip_bad) {
            return Err(not_replaced(old));
        }
        let sinks = writers.into_iter().map(RowWriter::finish).collect::<Result<_, _>>()?;
        Sink::finish_together(sinks, console)?;
        for (part, path) in parts.into_iter().zip(files) {
            console.note(&format!(
                "wrote {} to {}",
                counted(totals.given[part as usize], "position"),
                path.display()
            ));
        }
        Ok(totals)
    }

    fn write_samples(&self, format: Format) -> Result<Totals> {
        if !self.args.with.is_empty() || !self.args.without.is_empty() {
            fail!("--with and --without choose the columns of a table, and {format} has none");
        }
        let (mut writers, mut paths) = (Vec::new(), Vec::new());
        for path in self.paths.iter().map(Option::as_deref) {
            path.into_iter().try_for_each(|path| self.scan.check_output(path))?;
            let destination = Destination::open(format, path, self.console)?;
            writers.push(destination.writer.skip_bad(self.args.skip_bad));
            paths.push(destination.path);
        }
        let totals = self.scan.write_positions(&self.sampling, &mut writers)?;
        let written = Writer::finish_together(writers)?;
        tell_written(format, &written, &paths, self.console);
        Ok(totals)
    }
}

fn not_replaced(path: &Path) -> Failure {
    Failure::new(format!("not written, as some input could not be read; {}", hint_words(Hint::SkipBad)))
        .in_file(path)
}
