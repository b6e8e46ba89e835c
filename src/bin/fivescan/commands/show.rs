use std::path::PathBuf;

use fivescan::{OwnedRecord, Scan};

use crate::{
    Status,
    args::check_extension,
    console::Console,
    failure::{Result, fail},
    inputs::Inputs,
    render::{diagram::Diagram, numbers::counted, svg, terminal},
    sink::Sink,
};

/// Draw one record, with its move numbers
#[derive(clap::Args)]
#[command(after_help = "Examples:
  fivescan show game.psq
  fivescan show all.five --source cup/games.sgf --index 3
  fivescan show games.sgf --index 3 --ply 20 -o move20.svg")]
#[command(mut_arg("source", |flag| flag.action(clap::ArgAction::Set)
    .help("Take --index within this file, as `find` names it, also in a packed file or an archive")))]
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
    pub fn run(mut self, console: &Console) -> Result<Status> {
        let source = self.inputs.filters.take("source").pop();
        let scan = self.inputs.scan(console)?;
        let sink = Sink::open(self.output.as_deref(), &scan)?;
        if let Some(path) = &self.output {
            check_extension(path, &["txt", "svg"], console)?;
        }
        let found = self.find(&scan, source.as_deref(), console)?;
        let record = found.record();
        let plies = record.moves().len();
        let ply = self.ply.unwrap_or(plies);
        if ply > plies {
            fail!("there is no move {ply}: this record has {}", counted(plies as u64, "move"));
        }

        let diagram = Diagram::at(&record, ply);
        let extension = self.output.as_ref().and_then(|path| path.extension());
        let drawing = if extension.is_some_and(|extension| extension.eq_ignore_ascii_case("svg")) {
            svg::document(&diagram, &format!("{}: {}", terminal::public_place(&record), record.describe()))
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

    fn find(&self, scan: &Scan, source: Option<&str>, console: &Console) -> Result<OwnedRecord> {
        let index = self.index;
        let found = match source {
            Some(source) => scan.record_from(source, index)?,
            None => scan.nth(index)?,
        };
        let records = counted(console.records_read(), "readable record");
        match (found, source) {
            (Some(found), _) => Ok(found),
            (_, Some(source)) => fail!("there is no record {index} from {source} among {records}"),
            _ if scan.current_filter().passes_all() => {
                fail!("there is no record {index}, counting from 0: the input has {records}")
            }
            _ => fail!("there is no record {index}, counting from 0, among those that pass the filters"),
        }
    }
}
