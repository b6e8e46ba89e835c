use std::path::{Path, PathBuf};

use super::{
    Console, Status,
    args::{Inputs, by_extension},
    destination::Destination,
    listing::{Lines, Listing},
};
use crate::{
    Error, Row, Scan,
    error::Result,
    formats::Target,
    record::{Batch, Builder, OwnedBatch},
    render::{rows, terminal},
    scan::{Grain, refuse_partial},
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
            let from_file = Path::new(text).is_file().then(|| std::fs::read_to_string(text)).transpose();
            Pattern::new(from_file?.as_ref().unwrap_or(text), self.either_colour)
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
        let (judge, target, mut found) =
            (&scan.judge, by_extension(Some(path)).unwrap_or(Target::Five), false);
        let mut destination =
            Destination::open(target, Some(path), false, || self.inputs.sink(Some(path)), console)?;
        let add = |part: &mut Vec<OwnedBatch>, batch: &Batch| {
            let mut matches = Builder::default();
            query.run(judge, batch, |row, _| matches.push(&row.record.under(judge.rule)))?;
            part.extend(matches.finish());
            Ok::<_, Error>(())
        };
        let errors = scan.fold(grain(query), &add, &mut |part| {
            found |= !part.is_empty();
            part.into_iter().try_for_each(|batch| destination.put_batch(batch))
        })?;
        refuse_partial(path, errors, self.skip_bad || target != Target::Five)?;
        if found {
            destination.finish()?;
        }
        Ok(found)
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
    fn write(self, row: &Row, ply: Option<usize>, out: &mut Vec<u8>) {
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
