use std::path::PathBuf;

use super::{
    Console, Status,
    args::{Inputs, TextOrJson, by_extension},
    destination::Destination,
    sink::Sink,
};
use crate::{
    error::Result,
    formats::{Target, escape::visible},
    record::{Batch, Builder, OwnedBatch, Text},
    render::terminal::{counted, thousands},
    scan::{Grain, copy, refuse_partial},
    search::{Likeness, Memory, Seen},
};

/// Keep the first of the records that are equal up to symmetry
#[derive(clap::Args)]
#[command(after_help = "Example:\n  fivescan dedupe selfplay/ -o unique.five")]
pub(super) struct Args {
    /// The file to write: a record file, unless its extension is a format of `convert`
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Compare games by their final boards, in whatever order the moves came
    #[arg(long)]
    positions: bool,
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
        let (scan, path, mut sink) = (self.inputs.scan(console)?, self.output.as_path(), Sink::open(None)?);
        let target = by_extension(Some(path)).unwrap_or(Target::Five);
        let mut destination =
            Destination::open(target, Some(path), false, || self.inputs.sink(Some(path)), console)?;
        let (rule, by_board, is_json) = (self.inputs.rule, self.positions, self.format == TextOrJson::Json);
        let add = |part: &mut Vec<(OwnedBatch, Vec<Likeness>)>, batch: &Batch| {
            let records = batch.records()?;
            let keys = (0..records.len).map(|number| Likeness::of(&records.get(number), by_board)).collect();
            part.extend(copy(batch, rule)?.zip(Some(keys)));
            Ok(())
        };
        let (mut memory, mut read, mut kept, mut conflicts) = (Memory::default(), 0, 0, 0);
        let errors = scan.fold(Grain::Fine, &add, &mut |part| {
            for (batch, keys) in part {
                let (records, mut new) = (batch.lend().records()?, Builder::default());
                for (record, key) in (0..records.len).map(|number| records.get(number)).zip(keys) {
                    match memory.see(key, &record) {
                        Seen::New => new.push(&record),
                        Seen::Repeat => {}
                        Seen::Conflict(earlier) => {
                            conflicts += 1;
                            let [this, other] = [(record.text(Text::Source), record.index, record.tags.recorded()), (&*earlier.source, earlier.index, earlier.recorded)];
                            let as_json = |(source, index, recorded)| serde_json::json!({ "source": source, "index": index, "recorded": recorded });
                            let as_text = |(source, index, recorded): (&str, u64, Option<crate::Outcome>)| {
                                format!("{} #{index} ({})", visible(source), recorded.map_or("", |result| result.in_words()))
                            };
                            let line = if is_json {
                                serde_json::json!({ "duplicate": as_json(this), "of": as_json(other) }).to_string()
                            } else {
                                format!("results differ: {} repeats {}", as_text(this), as_text(other))
                            };
                            sink.put(line + "\n", console)?;
                        }
                    }
                }
                (read, kept) = (read + records.len as u64, kept + new.len() as u64);
                new.finish().map(|new| destination.put_batch(new)).transpose()?;
            }
            Ok(())
        })?;
        refuse_partial(path, errors, self.skip_bad)?;
        destination.finish()?;
        let totals = if is_json {
            serde_json::json!({ "records": read, "kept": kept, "duplicates": read - kept, "conflicts": conflicts }).to_string()
        } else {
            format!(
                "kept {} of {}; dropped {}, {} with another result",
                thousands(kept),
                counted(read, "record"),
                counted(read - kept, "duplicate"),
                thousands(conflicts)
            )
        };
        sink.finish(totals + "\n", console).map(|()| Status::Done)
    }
}
