use std::path::PathBuf;

use super::{Console, Status, args::by_extension, destination::Destination, sink::Sink};
use crate::{Rule, Size, error::Result, formats::Target, generate::Recipe};

/// Make plausible games, the same for the same seed
#[derive(clap::Args)]
#[command(after_help = "Examples:
  fivescan generate --count 10000000 --positions -o boards.five
  fivescan generate --count 100 --rule renju --seed 7 -o games.sgf")]
pub(super) struct Args {
    /// How many
    #[arg(long, value_name = "N")]
    count: u64,
    /// The size of the board
    #[arg(long, value_name = "N|ROWSxCOLS", default_value = "15")]
    size: Size,
    /// The rule to play by
    #[arg(long, ignore_case = true, default_value = "freestyle")]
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
        let Self { count, size, rule, seed, positions, output } = self;
        let target = by_extension(Some(&output)).unwrap_or(Target::Five);
        let mut destination =
            Destination::open(target, Some(&output), count > 1, || Sink::open(Some(&output)), console)?;
        let mut made = 0;
        Recipe { count, size, rule, seed, positions }.run(console.threads(), |batch| {
            made += batch.len as u64;
            console.progress(made, Some(made as f64 / count as f64));
            destination.put(batch)
        })?;
        destination.finish(false).map(|()| Status::Done)
    }
}
