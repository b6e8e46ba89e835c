use std::path::PathBuf;

use fivescan::{
    Scan, printable,
    search::{Claim, Conflict, Duplicate, DuplicateCounts, Sameness},
};

use crate::{
    Status,
    args::{TextOrJson, one_of},
    console::Console,
    destination::Destination,
    failure::Result,
    inputs::Inputs,
    render::numbers::{counted, thousands},
    sink::Sink,
};

/// Keep each game once, however it is turned or mirrored
#[derive(clap::Args)]
#[command(after_help = "Example:\n  fivescan dedupe selfplay/ --clean -o unique.five")]
pub struct Args {
    /// The file to write: a record file, unless its extension is a format of `convert`
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// What duplicates share: the game (moves, rule, players, result and date), only the moves, or the final position
    #[arg(long, value_name = "WHAT", default_value = "game", value_parser = one_of(Sameness::ALL, Sameness::name))]
    by: Sameness,
    /// Print each record that is dropped, with the one that it repeats
    #[arg(long)]
    list: bool,
    /// Keep within this much memory, such as 500M or 2G, with temporary files in TMPDIR
    #[arg(long, value_name = "SIZE", value_parser = |text: &str| parse_size::Config::new().with_binary().parse_size(text))]
    memory: Option<u64>,
    /// Write the file even if some input cannot be read
    #[arg(long)]
    skip_bad: bool,
    /// How to print the counts, and the duplicates whose recorded results differ; json is a line for each
    #[arg(long, default_value = "text")]
    format: TextOrJson,
    #[command(flatten)]
    inputs: Inputs,
}

impl Args {
    pub fn run(self, console: &Console) -> Result<Status> {
        let scan = self.inputs.scan(console)?;
        let scan = self.memory.into_iter().try_fold(scan, Scan::memory)?;
        let mut destination = Destination::by_extension(&self.output, &scan, console)?;
        let mut stdout = Sink::stdout();
        let counts = scan.write_unique(self.by, &mut destination.writer, |duplicate| {
            let dropped = self.list.then(|| dropped_line(&duplicate, self.format));
            let conflict = duplicate.conflict.map(|conflict| conflict_line(&conflict, self.format));
            match stdout.put(dropped.into_iter().chain(conflict).collect::<String>(), console) {
                // The file is still wanted when nobody reads these lines any more.
                Err(failure) if failure.is_broken_pipe() => Ok(()),
                result => result,
            }
        })?;
        destination.finish(self.skip_bad)?;
        stdout.finish(totals(&counts, self.by, self.format), console)?;
        Ok(Status::Done)
    }
}

fn dropped_line(duplicate: &Duplicate, format: TextOrJson) -> String {
    if format == TextOrJson::Json {
        return format!("{}\n", serde_json::json!({ "dropped": duplicate }));
    }
    let Duplicate { source, index, kept_source, kept_index, .. } = duplicate;
    let players = if duplicate.same_players { "" } else { ", with other players" };
    format!(
        "dropped: {} #{index} repeats {} #{kept_index}{players}\n",
        printable(source),
        printable(kept_source)
    )
}

fn conflict_line(conflict: &Conflict, format: TextOrJson) -> String {
    if format == TextOrJson::Json {
        return format!("{}\n", serde_json::json!(conflict));
    }
    let words = |claim: Claim| {
        format!("{} #{} ({})", printable(claim.source), claim.index, claim.recorded.in_words())
    };
    format!("results differ: {} repeats {}\n", words(conflict.duplicate), words(conflict.of))
}

fn totals(counts: &DuplicateCounts, by: Sameness, format: TextOrJson) -> String {
    if format == TextOrJson::Json {
        return format!("{}\n", serde_json::json!(counts));
    }
    let mut text = format!(
        "kept {} of {}; dropped {}",
        thousands(counts.kept),
        counted(counts.records, "record"),
        counted(counts.duplicates, "duplicate"),
    );
    if by != Sameness::Game {
        let [conflicts, other_players] = [counts.conflicts, counts.other_players].map(thousands);
        text += &format!(", {conflicts} with another result and {other_players} with other players");
    }
    if counts.results_removed > 0 {
        let records = counted(counts.results_removed, "record");
        text += &format!("\nremoved the recorded result of {records}, as duplicates have another");
    }
    for (wider, more) in
        [(Sameness::Moves, counts.more_by_moves), (Sameness::Position, counts.more_by_position)]
    {
        if wider > by {
            text += &format!("\n--by {wider} would drop {} more", thousands(more));
        }
    }
    text + "\n"
}
