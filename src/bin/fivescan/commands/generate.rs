use std::path::PathBuf;

use fivescan::{Exercise, Format, Generator, Rule, Size, tricky_boards};

use crate::{
    Status,
    args::one_of,
    console::Console,
    destination::{Destination, format_by_extension},
    failure::{Result, fail},
};

/// Make plausible games, the same for the same seed
#[derive(clap::Args)]
#[command(after_help = "Examples:
  fivescan generate --count 10000000 --positions -o boards.five
  fivescan generate --count 100 --rule renju --seed 7 -o games.sgf
  fivescan generate --tricky --to baekjoon -o cases/")]
pub struct Args {
    /// How many
    #[arg(long, value_name = "N", required_unless_present = "tricky")]
    count: Option<u64>,
    /// Make the boards that break students' programs, with their answers
    #[arg(long, conflicts_with = "count")]
    tricky: bool,
    /// The size of the board [default: 15, or that of the exercise]
    #[arg(long, value_name = "N|ROWSxCOLS")]
    size: Option<Size>,
    /// The rule to play by [default: freestyle, or that of the exercise]
    #[arg(long, ignore_case = true, value_parser = one_of(Rule::ALL, Rule::name))]
    rule: Option<Rule>,
    /// The seed of the random choices
    #[arg(long, default_value_t = 0, value_name = "K")]
    seed: u64,
    /// Keep only the final boards
    #[arg(long)]
    positions: bool,
    /// The format to write [default: as the extension of -o says]
    #[arg(long, value_name = "FORMAT", ignore_case = true, value_parser = one_of(Format::WRITABLE, Format::name))]
    to: Option<Format>,
    /// The file to write, in the format of its extension: .five, or any of `convert`
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
}

/// Unless a size is given, tricky boards come in these too, to catch programs that mix up rows and columns.
const OBLONG_SIZES: [&str; 3] = ["7x12", "12x7", "1x16"];

impl Args {
    pub fn run(self, console: &Console) -> Result<Status> {
        let format = self.to.map_or_else(|| format_by_extension(&self.output), Ok)?;
        let mut destination = Destination::open(format, Some(&self.output), console)?;
        let exercise = Exercise::of(format);
        let size = self.size.or(exercise.and_then(Exercise::size));
        let rule = self.rule.or(exercise.map(Exercise::rule)).unwrap_or(Rule::Freestyle);
        match self.count {
            Some(count) => {
                self.play(count, size.unwrap_or(Size::STANDARD), rule, &mut destination, console)?
            }
            None => {
                if let Some(own) = exercise.map(Exercise::rule).filter(|&own| own != rule) {
                    fail!(
                        "the answers of {format} go by {own}; for {rule}, write jsonl, which has them as a tag"
                    );
                }
                let has_any_size = size.is_none() && !matches!(format, Format::Npy | Format::Npz);
                let oblong = OBLONG_SIZES.into_iter().filter(|_| has_any_size).flat_map(str::parse);
                for size in [size.unwrap_or(Size::STANDARD)].into_iter().chain(oblong) {
                    tricky_boards(size, rule)
                        .iter()
                        .try_for_each(|board| destination.writer.write(&board.record()))?;
                }
            }
        }
        destination.finish(false)?;
        Ok(Status::Done)
    }

    fn play(
        &self,
        count: u64,
        size: Size,
        rule: Rule,
        destination: &mut Destination,
        console: &Console,
    ) -> Result<()> {
        let mut generator =
            Generator::new(count).size(size).rule(rule).seed(self.seed).threads(console.threads());
        if self.positions {
            generator = generator.positions();
        }
        Ok(generator.write(&mut destination.writer, |made| {
            console.progress(made, Some(made as f64 / count as f64))
        })?)
    }
}
