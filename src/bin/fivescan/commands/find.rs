use std::path::{Path, PathBuf};

use fivescan::{Record, Scan, rows::Found};

use crate::{
    Status,
    console::Console,
    destination::Destination,
    failure::Result,
    inputs::Inputs,
    listing::{Entries, Listing, Style},
    render::terminal,
    sink::Sink,
};

/// Find the records that reach a position, show a pattern, or pass filters
#[derive(clap::Args)]
#[command(after_help = "Examples:
  fivescan find games.five --position 'h8 i9 j8 h9'
  fivescan find games.five --pattern '.xx./?oo?' --either-colour -o matches.five")]
pub struct Args {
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
}

impl Args {
    pub fn run(self, console: &Console) -> Result<Status> {
        let scan = self.inputs.scan(console)?;
        let has_found = match (&self.output, self.format) {
            (Some(path), None) => self.save(path, &scan, console)?,
            (_, style) => self.list(style.unwrap_or(Style::Text), &scan.skip_annotations(), console)?,
        };
        Ok(Status::flagged_if(!has_found))
    }

    /// Returns whether any record matches.
    fn list(&self, style: Style, scan: &Scan, console: &Console) -> Result<bool> {
        let mut listing = Listing::new::<Found>(Sink::open(self.output.as_deref(), scan)?, style, console)?;
        scan.fold_in_parts(
            || Entries::new(style),
            |entries, record| entries.add(&Found(record), || in_words(&record)),
            |entries| listing.put(entries),
        )?;
        let has_found = listing.count > 0;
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

fn in_words(record: &Record) -> String {
    let when = record.match_ply().map(|ply| format!(", after move {ply}")).unwrap_or_default();
    format!("{}{when}: {}", terminal::place(record), record.describe())
}
