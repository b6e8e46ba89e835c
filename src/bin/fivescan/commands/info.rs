use std::path::PathBuf;

use fivescan::{Contents, RecordFile};

use crate::{
    Status,
    args::TextOrJson,
    console::Console,
    failure::Result,
    render::{
        numbers::thousands,
        table::{cells, table},
    },
    sink::Sink,
};

/// Say what a record file holds, without reading its boards
#[derive(clap::Args)]
#[command(after_help = "Example:\n  fivescan info games.five --format json")]
pub struct Args {
    /// A record file
    file: PathBuf,
    /// What to print
    #[arg(long, default_value = "text")]
    format: TextOrJson,
}

impl Args {
    pub fn run(self, console: &Console) -> Result<Status> {
        let contents = RecordFile::open(&self.file)?.contents();
        contents.errors.iter().for_each(|damage| console.error(damage));
        match self.format {
            TextOrJson::Json => Sink::stdout().finish_json(&contents, console)?,
            TextOrJson::Text => Sink::stdout().finish(as_text(&contents), console)?,
        }
        Ok(Status::Done)
    }
}

fn as_text(contents: &Contents) -> String {
    let counts = [
        ("format version", contents.version.into()),
        ("bytes", contents.bytes),
        ("chunks", contents.chunks),
        ("records", contents.records),
        ("games", contents.games),
        ("positions", contents.positions),
    ];
    let mut rows: Vec<_> = counts.map(|(name, count)| cells![name, thousands(count)]).into();
    rows.extend(contents.sizes.iter().map(|(size, &count)| cells![format!("size {size}"), thousands(count)]));
    rows.extend(contents.rules.iter().map(|(rule, &count)| cells![format!("rule {rule}"), thousands(count)]));
    table("l", rows)
}
