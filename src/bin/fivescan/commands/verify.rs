use std::path::{Path, PathBuf};

use fivescan::{RecordFile, printable};

use crate::{Status, console::Console, failure::Result, render::numbers::counted, sink::Sink};

/// Check every byte of a record file, and name what is damaged
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  fivescan verify games.five || fivescan pack --skip-bad games.five -o saved.five"
)]
pub struct Args {
    /// Record files
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
}

impl Args {
    pub fn run(self, console: &Console) -> Result<Status> {
        let mut stdout = Sink::stdout();
        for path in &self.files {
            match verify(path, console) {
                Ok(line) => stdout.put(line, console)?,
                Err(failure) => console.error(failure),
            }
        }
        stdout.finish("", console)?;
        Ok(Status::Done)
    }
}

/// Reports each damaged part, and returns a line about the whole.
fn verify(path: &Path, console: &Console) -> Result<String> {
    let file = RecordFile::open(path)?;
    let errors_before = console.errors();
    if let Some(damage) = file.damage() {
        console.error(damage);
    }
    let mut sound_records = 0;
    let mut chunks_done = 0.0;
    file.verify(console.threads(), |chunk| {
        match chunk {
            Ok(records) => sound_records += records,
            Err(damage) => console.error(damage),
        }
        chunks_done += 1.0;
        console.progress(sound_records, Some(chunks_done / file.chunks() as f64));
    })?;
    let name = printable(&path.to_string_lossy()).into_owned();
    let records = counted(sound_records, "record");
    Ok(if console.errors() == errors_before {
        format!("{name}: ok, {records}\n")
    } else {
        format!("{name}: damaged; {records} can be saved\n")
    })
}
