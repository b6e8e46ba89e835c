use std::{
    fs::File,
    io::Read,
    path::{Path, PathBuf},
};

use super::{
    Console, Status,
    args::{Inputs, by_extension},
    destination::Destination,
    listing::{Lines, Listing},
};
use crate::{
    Record, Scan,
    error::{Result, bail},
    formats::{self, Target},
    record::{Batch, Builder},
    render::{rows, terminal},
    scan::Grain,
    search::{Filter, Pattern, Position, Query},
};

/// Find the records that reach a position, show a pattern, or pass filters
#[derive(clap::Args)]
#[command(after_help = "Examples:
  fivescan find games.five --position 'h8 i9 j8 h9'
  fivescan find games.five --pattern '.xx./?oo?' --either-colour -o matches.five")]
pub(super) struct Args {
    /// Moves such as 'h8 i9 j8', reached in any order and under any symmetry
    #[arg(long, value_name = "MOVES", allow_hyphen_values = true)]
    position: Option<Position>,
    /// Allow other stones besides those of --position
    #[arg(long, requires = "position")]
    contains: bool,
    /// Rows of x, o, . (empty) and ? (anything), split by /, or a file that holds them
    #[arg(long, value_name = "GRID", allow_hyphen_values = true)]
    pattern: Option<String>,
    /// Also find --pattern with the colours swapped
    #[arg(long, requires = "pattern", aliases = ["either-color", "swap-colours", "swap-colors"])]
    either_colour: bool,
    /// Print the matches as rows in this format [default: text]
    #[arg(long)]
    format: Option<Style>,
    /// Save the matches: as a record file, as the extension says, or as rows with --format
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Write a record file even if some input cannot be read
    #[arg(long)]
    skip_bad: bool,
    #[command(flatten)]
    inputs: Inputs,
    #[command(flatten)]
    filter: Filter,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Style {
    Text,
    Json,
    Jsonl,
    Csv,
}

impl Args {
    pub fn run(self, console: &Console) -> Result<Status> {
        let read_pattern = |text: &String| {
            let mut drawn = String::new();
            if Path::new(text).is_file()
                && formats::decoded(&mut File::open(text)?).take(1 << 20).read_to_string(&mut drawn)?
                    == 1 << 20
            {
                bail!("this file is longer than the limit of 1 MiB");
            }
            Pattern::new(if drawn.is_empty() { text } else { &drawn }, self.either_colour)
        };
        let query = Query {
            position: self
                .position
                .clone()
                .map(|position| Position { allows_more: self.contains, ..position }),
            pattern: self
                .pattern
                .as_ref()
                .map(read_pattern)
                .transpose()
                .map_err(|error| error.within("--pattern"))?,
            filter: self.filter.clone(),
        };
        query
            .position
            .as_ref()
            .zip(self.inputs.size)
            .map(|(position, size)| position.check_fits(size))
            .transpose()?;
        let scan = self.inputs.scan(console)?;
        let found = match (&self.output, self.format) {
            (Some(path), None) => self.save(path, &query, &scan, console)?,
            (_, style) => self.list(style.unwrap_or(Style::Text), &query, &scan, console)?,
        };
        if !found {
            console.note(if self.output.is_some() && self.format.is_none() {
                "no record matches, so nothing was written"
            } else {
                "no record matches"
            });
        }
        Ok(Status::flagged_if(!found))
    }

    fn list(&self, style: Style, query: &Query, scan: &Scan, console: &Console) -> Result<bool> {
        let (judge, header) = (&scan.judge, format!("{},match_ply", rows::CSV_HEADER));
        let sink = self.inputs.sink(self.output.as_deref())?;
        let mut listing =
            Listing::new(sink, console, (style == Style::Csv).then_some(&header), style == Style::Json)?;
        let add = |lines: &mut Lines, batch: &Batch| {
            query.run(judge, batch, |row, found| {
                lines.push(style == Style::Json, |out| style.write(row, found.ply, out))
            })
        };
        scan.fold(grain(query), &add, &mut |lines| listing.put(lines))?;
        let found = !listing.is_empty();
        listing.finish("").map(|()| found)
    }

    fn save(&self, path: &Path, query: &Query, scan: &Scan, console: &Console) -> Result<bool> {
        let (judge, target) = (&scan.judge, by_extension(Some(path)).unwrap_or(Target::Five));
        let mut destination =
            Destination::open(target, Some(path), false, || self.inputs.sink(Some(path)), console)?;
        destination.put_chosen(scan, grain(query), |batch, chosen| {
            let mut matches = Builder::default();
            query.run(judge, batch, |row, _| matches.push(&row.raw.under(judge.rule)))?;
            chosen.extend(matches.finish());
            Ok(())
        })?;
        if destination.records == 0 && console.errors() == 0 {
            return Ok(false);
        }
        destination.finish(self.skip_bad).map(|()| true)
    }
}

/// With few stones most records may match, and a large task's matches would fill memory.
fn grain(query: &Query) -> Grain {
    if query.position.as_ref().is_some_and(|position| position.stones.len() >= 6) {
        Grain::Coarse
    } else {
        Grain::Fine
    }
}

impl Style {
    fn write(self, row: &Record, ply: Option<usize>, out: &mut Vec<u8>) {
        let ply = ply.map(|ply| ply.to_string());
        let rest = match self {
            Self::Text => format!(
                "{}{}: {}",
                terminal::place(row),
                ply.map_or(String::new(), |ply| format!(", after move {ply}")),
                row.story()
            ),
            Self::Csv => {
                rows::csv(row, out);
                format!(",{}", ply.unwrap_or_default())
            }
            Self::Json | Self::Jsonl => {
                rows::open_json(row, out);
                format!(",\"match_ply\":{}}}", ply.as_deref().unwrap_or("null"))
            }
        };
        out.extend(rest.as_bytes());
    }
}
