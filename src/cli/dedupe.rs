use std::{io::ErrorKind, path::PathBuf};

use serde_json::json;

use super::{
    Console, Status,
    args::{Inputs, TextOrJson, by_extension},
    destination::Destination,
    sink::Sink,
};
use crate::{
    Outcome,
    error::Result,
    formats::{Target, escape::visible},
    record::{Batch, Builder, Detail, OwnedBatch},
    render::terminal::{counted, thousands},
    scan::{Grain, copy},
    search::{Filter, Likeness, Memory, Seen},
};

/// Keep the first of the records that are equal up to symmetry
#[derive(clap::Args)]
#[command(after_help = "Example:\n  fivescan dedupe selfplay/ --clean -o unique.five")]
pub(super) struct Args {
    /// The file to write: a record file, unless its extension is a format of `convert`
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Compare games by their final boards, in whatever order the moves came
    #[arg(long)]
    positions: bool,
    /// Write a record file even if some input cannot be read
    #[arg(long)]
    skip_bad: bool,
    /// How to print the counts, and the duplicates whose recorded results differ; json is a line for each
    #[arg(long, default_value = "text")]
    format: TextOrJson,
    #[command(flatten)]
    inputs: Inputs,
    #[command(flatten)]
    filter: Filter,
}

impl Args {
    pub fn run(self, console: &Console) -> Result<Status> {
        let (scan, path, mut sink) = (self.inputs.scan(console)?, self.output.as_path(), Sink::open(None)?);
        let target = by_extension(Some(path)).unwrap_or(Target::Five);
        let mut destination =
            Destination::open(target, Some(path), false, || self.inputs.sink(Some(path)), console)?;
        let (judge, filter) = (&scan.judge, &self.filter);
        let (by_board, is_json) = (self.positions, self.format == TextOrJson::Json);
        let add = |part: &mut Vec<(OwnedBatch, Vec<Likeness>)>, batch: &Batch| {
            filter.apply(judge, batch, |batch| {
                let records = batch.records()?;
                let keys =
                    (0..records.len).map(|number| Likeness::of(&records.get(number), by_board)).collect();
                part.extend(copy(batch, judge.rule)?.zip(Some(keys)));
                Ok(())
            })
        };
        let (mut memory, mut read, mut kept, mut conflicts) = (Memory::default(), 0, 0, 0);
        scan.fold(Grain::Fine, &add, &mut |part| {
            for (batch, keys) in part {
                let (records, mut new) = (batch.lend().records()?, Builder::default());
                for (record, key) in (0..records.len).map(|number| records.get(number)).zip(keys) {
                    match memory.see(key, &record) {
                        Seen::New => new.push(&record),
                        Seen::Repeat => {}
                        Seen::Conflict(earlier) => {
                            conflicts += 1;
                            let this = (record.text(Detail::Source), record.index, record.flags.recorded());
                            let line =
                                conflict(this, (&earlier.source, earlier.index, earlier.recorded), is_json);
                            // The file is still wanted when nobody reads these lines any more.
                            match sink.put(line + "\n", console) {
                                Err(error) if error.io_kind() == Some(ErrorKind::BrokenPipe) => {}
                                result => result?,
                            }
                        }
                    }
                }
                (read, kept) = (read + records.len as u64, kept + new.len() as u64);
                new.finish().map(|new| destination.put(new)).transpose()?;
            }
            Ok(())
        })?;
        destination.finish(self.skip_bad)?;
        let totals = if is_json {
            json!({ "records": read, "kept": kept, "duplicates": read - kept, "conflicts": conflicts })
                .to_string()
        } else {
            let (dropped, conflicts) = (counted(read - kept, "duplicate"), thousands(conflicts));
            let (kept, read) = (thousands(kept), counted(read, "record"));
            format!("kept {kept} of {read}; dropped {dropped}, {conflicts} with another result")
        };
        sink.finish(totals + "\n", console).map(|()| Status::Done)
    }
}

/// A record's source, index and recorded result.
type Claim<'a> = (&'a str, u64, Option<Outcome>);

fn conflict(duplicate: Claim, first: Claim, is_json: bool) -> String {
    if is_json {
        let claim =
            |(source, index, recorded)| json!({ "source": source, "index": index, "recorded": recorded });
        return json!({ "duplicate": claim(duplicate), "of": claim(first) }).to_string();
    }
    let claim = |(source, index, recorded): Claim| {
        format!("{} #{index} ({})", visible(source), recorded.map_or("", Outcome::in_words))
    };
    format!("results differ: {} repeats {}", claim(duplicate), claim(first))
}
