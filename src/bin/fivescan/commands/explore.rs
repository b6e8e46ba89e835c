use std::path::PathBuf;

use crate::{
    Status,
    args::{TextOrJson, style_for},
    console::Console,
    failure::Result,
    inputs::Inputs,
    render::{
        self,
        numbers::{counted, filter_line},
    },
    sink::Sink,
};

/// Show what was played next from a position, how often, and how it scored
#[derive(clap::Args)]
#[command(after_help = "Examples:
  fivescan explore games.five --position 'h8 i9 j8'
  fivescan explore games.five --player 'Ann Lee'")]
#[command(mut_arg("position", |flag| flag.help("The stones, such as 'h8 i9 j8', reached in any order and under any symmetry [default: the empty board]")))]
pub struct Args {
    /// What to print [default: as the extension of -o says, else text]
    #[arg(long)]
    format: Option<TextOrJson>,
    /// Write to this file, not to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    inputs: Inputs,
}

impl Args {
    pub fn run(self, console: &Console) -> Result<Status> {
        let scan = self.inputs.scan(console)?;
        let position = scan.current_filter().sought_position().unwrap_or_default();
        let sink = Sink::open(self.output.as_deref(), &scan)?;
        let style = style_for(self.format, self.output.as_deref(), console)?;
        let next = scan.next_moves(&position)?;
        if next.on_other_sizes > 0 {
            let records = counted(next.on_other_sizes, "record");
            console.note(&format!("left out {records} on boards other than {}; --size chooses", next.size));
        }
        if style == TextOrJson::Json {
            sink.finish_json(&next, console)?;
        } else {
            let text = filter_line(next.filter.as_deref().unwrap_or_default())
                + &render::next_moves::text(
                    &next,
                    &position,
                    &self.inputs.filters.values("player"),
                    sink.has_colour(),
                );
            sink.finish(text, console)?;
        }
        Ok(Status::flagged_if(next.games == 0))
    }
}
