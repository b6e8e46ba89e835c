use std::{
    fs::File,
    io::Write,
    path::{Path, PathBuf},
};

use fivescan::{
    Filter, Record, Scan, rows,
    search::{Pattern, Position},
};

use crate::{
    Status,
    args::Inputs,
    console::Console,
    destination::Destination,
    failure::{Failure, Result},
    filters::Filters,
    listing::{Layout, Listing},
    render::{json, terminal},
    sink::Sink,
};

/// Find the records that reach a position, show a pattern, or pass filters
#[derive(clap::Args)]
#[command(after_help = "Examples:
  fivescan find games.five --position 'h8 i9 j8 h9'
  fivescan find games.five --pattern '.xx./?oo?' --either-colour -o matches.five")]
pub struct Args {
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
    /// Save the matches in the format of the extension, or their rows with --format
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Write the file even if some input cannot be read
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
    Csv,
}

impl Args {
    pub fn run(self, console: &Console) -> Result<Status> {
        let scan = self.filters.apply_with(self.stones_filter()?, self.inputs.scan(console)?);
        let has_found = match (&self.output, self.format) {
            (Some(path), None) => self.save(path, &scan, console)?,
            (_, style) => self.list(style.unwrap_or(Style::Text), &scan.skip_annotations(), console)?,
        };
        Ok(Status::flagged_if(!has_found))
    }

    /// The filter of `--position` and `--pattern`.
    fn stones_filter(&self) -> Result<Filter> {
        let mut filter = Filter::new();
        if let Some(text) = &self.pattern {
            let pattern = read_pattern(text).map_err(|error| Failure::from(error).within("--pattern"))?;
            filter = filter.pattern(if self.either_colour { pattern.in_either_colour() } else { pattern });
        }
        if let Some(position) = self.position.clone() {
            if let Some(size) = self.inputs.size {
                position.check_fits(size)?;
            }
            filter = filter.position(if self.contains { position.among_other_stones() } else { position });
        }
        Ok(filter)
    }

    /// Returns whether any record matches.
    fn list(&self, style: Style, scan: &Scan, console: &Console) -> Result<bool> {
        let layout = if style == Style::Json { Layout::JsonArray } else { Layout::Lines };
        let mut listing = Listing::new(Sink::open(self.output.as_deref(), scan)?, layout, console);
        if style == Style::Csv {
            listing.put_header(&rows::match_csv_header())?;
        }
        listing.put_each(scan, |record, out| style.write(record, out))?;
        let has_found = !listing.is_empty();
        listing.finish("")?;
        if !has_found {
            console.note("no record matches");
        } else if style == Style::Text {
            console.note("`fivescan show INPUT --source NAME --index N` opens the record NAME #N");
        }
        Ok(has_found)
    }

    /// Likewise.
    fn save(&self, path: &Path, scan: &Scan, console: &Console) -> Result<bool> {
        let mut destination = Destination::by_extension(path, scan, console)?;
        scan.write(&mut destination.writer)?;
        if destination.writer.records() == 0 && console.errors() == 0 {
            console.note("no record matches, so nothing was written");
            return Ok(false);
        }
        destination.finish(self.skip_bad)?;
        Ok(true)
    }
}

fn read_pattern(text_or_path: &str) -> fivescan::Result<Pattern> {
    if Path::new(text_or_path).is_file() {
        Pattern::read(File::open(text_or_path)?)
    } else {
        text_or_path.parse()
    }
}

#[derive(serde::Serialize)]
struct MatchFields {
    match_ply: Option<usize>,
}

impl Style {
    fn write(self, record: &Record, out: &mut Vec<u8>) {
        let match_ply = record.match_ply();
        match self {
            Self::Text => {
                let when = match_ply.map(|ply| format!(", after move {ply}")).unwrap_or_default();
                write!(out, "{}{when}: {}", terminal::place(record), record.describe()).ok();
            }
            Self::Csv => rows::write_match_csv(record, out),
            Self::Json | Self::Jsonl => json::write_row_and(record, &MatchFields { match_ply }, out),
        }
    }
}
