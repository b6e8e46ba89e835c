use std::path::PathBuf;

use fivescan::{Format, Generator, Rule, Size};

use crate::{
    Status,
    args::one_of,
    console::Console,
    destination::{Destination, format_by_extension},
    failure::Result,
};

/// Make plausible games, the same for the same seed
#[derive(clap::Args)]
#[command(after_help = "Examples:
  fivescan generate --count 10000000 --positions -o boards.five
  fivescan generate --count 100 --rule renju --seed 7 -o games.sgf")]
pub struct Args {
    /// How many
    #[arg(long, value_name = "N")]
    count: u64,
    /// The size of the board
    #[arg(long, value_name = "N|ROWSxCOLS", default_value = "15")]
    size: Size,
    /// The rule to play by
    #[arg(long, ignore_case = true, default_value = "freestyle", value_parser = one_of(Rule::ALL, Rule::name))]
    rule: Rule,
    /// The seed of the random choices
    #[arg(long, default_value_t = 0, value_name = "K")]
    seed: u64,
    /// Keep only the final boards
    #[arg(long)]
    positions: bool,
    /// The file to write: a record file, unless its extension is a format of `convert`
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
}

impl Args {
    pub fn run(self, console: &Console) -> Result<Status> {
        let mut destination = match format_by_extension(&self.output).unwrap_or(Format::Five) {
            Format::Psq if self.count > 1 => Destination::psq_folder(&self.output, console)?,
            format => Destination::open(format, Some(&self.output), console)?,
        };
        let mut generator = Generator::new(self.count)
            .size(self.size)
            .rule(self.rule)
            .seed(self.seed)
            .threads(console.threads());
        if self.positions {
            generator = generator.positions();
        }
        generator.write(&mut destination.writer, |made| {
            console.progress(made, Some(made as f64 / self.count as f64))
        })?;
        destination.finish(false)?;
        Ok(Status::Done)
    }
}
