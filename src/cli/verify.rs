use std::path::PathBuf;

use super::{Console, Status, sink::Sink};
use crate::{
    error::Result, formats::escape::visible, render::terminal::counted, scan::in_order, store::RecordFile,
};

/// Check every byte of a record file, and name what is damaged
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  fivescan verify games.five || fivescan pack --skip-bad games.five -o saved.five"
)]
pub(super) struct Args {
    /// Record files
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
}

impl Args {
    pub fn run(self, console: &Console) -> Result<Status> {
        let mut sink = Sink::open(None)?;
        for path in &self.files {
            match RecordFile::at(path) {
                Ok(file) => sink.put(verify(&file, console)?, console)?,
                Err(error) => console.error(&error),
            }
        }
        sink.finish("", console).map(|()| Status::Done)
    }
}

fn verify(file: &RecordFile, console: &Console) -> Result<String> {
    let (before, mut records, mut chunks) = (console.errors(), 0, 0);
    file.damage.iter().for_each(|damage| console.error(damage));
    let count = |sound: Result<usize>| {
        records += sound.inspect_err(|error| console.error(error)).unwrap_or(0) as u64;
        chunks += 1;
        console.progress(records, Some(f64::from(chunks) / file.chunks() as f64));
        Ok(())
    };
    in_order(
        console.threads(),
        |submit| (0..file.chunks()).try_for_each(submit),
        |chunk| file.verify_chunk(chunk),
        count,
    )?;
    let (name, records) = (visible(&file.name), counted(records, "record"));
    Ok(if console.errors() == before {
        format!("{name}: ok, {records}\n")
    } else {
        format!("{name}: damaged; {records} can be saved\n")
    })
}
