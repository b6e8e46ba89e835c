use std::path::PathBuf;

use crate::{
    Status,
    args::{Inputs, check_fallback},
    console::Console,
    failure::{Result, fail},
    render::{diagram::Diagram, numbers::counted, svg, terminal},
    sink::Sink,
};

/// Draw one record, with its move numbers
#[derive(clap::Args)]
#[command(after_help = "Examples:
  fivescan show game.psq
  fivescan show games.sgf --index 3 --ply 20 -o move20.svg")]
pub struct Args {
    #[command(flatten)]
    inputs: Inputs,
    /// Which record of the input, from 0
    #[arg(long, default_value_t = 0, value_name = "N")]
    index: u64,
    /// Draw the board after this many moves [default: all]
    #[arg(long, value_name = "N")]
    ply: Option<usize>,
    /// Write to this file, as a picture if its name ends in .svg
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Args {
    pub fn run(self, console: &Console) -> Result<Status> {
        let scan = self.inputs.scan(console)?;
        let sink = Sink::open(self.output.as_deref(), &scan)?;
        if let Some(path) = &self.output {
            check_fallback(path, "text", &["txt", "svg"], console)?;
        }
        let Some(found) = scan.nth(self.index)? else {
            let records = counted(console.records_read(), "readable record");
            fail!("there is no record {}, counting from 0: the input has {records}", self.index);
        };
        let record = found.record();
        let plies = record.moves().len();
        let ply = self.ply.unwrap_or(plies);
        if ply > plies {
            fail!("there is no move {ply}: this record has {}", counted(plies as u64, "move"));
        }

        let diagram = Diagram::at(&record, ply);
        let extension = self.output.as_ref().and_then(|path| path.extension());
        let drawing = if extension.is_some_and(|extension| extension.eq_ignore_ascii_case("svg")) {
            svg::document(&diagram, &format!("{}: {}", terminal::place(&record), record.describe()))
        } else {
            let mut text = terminal::record(&record, &diagram, true, sink.has_colour());
            for (finding, explanation) in record.explain_findings() {
                text += &format!("{finding}: {explanation}.\n");
            }
            text + &terminal::notes(&record, ply)
        };
        sink.finish(drawing, console)?;
        Ok(Status::Done)
    }
}
