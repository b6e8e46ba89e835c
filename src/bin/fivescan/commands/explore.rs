use std::path::PathBuf;

use fivescan::search::Position;

use crate::{
    Status,
    args::{Inputs, TextOrJson, style_for},
    console::Console,
    failure::Result,
    filters::Filters,
    render::{
        self,
        numbers::{counted, filter_line},
    },
    sink::{Sink, with_sorted_keys},
};

/// Show what was played next from a position, how often, and how it scored
#[derive(clap::Args)]
#[command(after_help = "Examples:
  fivescan explore games.five --position 'h8 i9 j8'
  fivescan explore games.five --player 'Ann Lee'")]
pub struct Args {
    /// Moves such as 'h8 i9 j8', reached in any order and under any symmetry [default: the empty board]
    #[arg(long, value_name = "MOVES", allow_hyphen_values = true)]
    position: Option<Position>,
    /// What to print [default: as the extension of -o says, else text]
    #[arg(long)]
    format: Option<TextOrJson>,
    /// Write to this file, not to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    inputs: Inputs,
    #[command(flatten)]
    filters: Filters,
}

impl Args {
    pub fn run(self, console: &Console) -> Result<Status> {
        let position = self.position.unwrap_or_default();
        let scan = self.filters.apply(self.inputs.scan(console)?);
        let sink = Sink::open(self.output.as_deref(), &scan)?;
        let style = style_for(self.format, self.output.as_deref(), console)?;
        let next = scan.next_moves(&position)?;
        if next.on_other_sizes > 0 {
            let records = counted(next.on_other_sizes, "record");
            console.note(&format!("left out {records} on boards other than {}; --size chooses", next.size));
        }
        if style == TextOrJson::Json {
            sink.finish_json(&with_sorted_keys(&next), console)?;
        } else {
            let text = filter_line(scan.current_filter())
                + &render::next_moves::text(&next, &position, &self.filters.player, sink.has_colour());
            sink.finish(text, console)?;
        }
        Ok(Status::flagged_if(next.games == 0))
    }
}
