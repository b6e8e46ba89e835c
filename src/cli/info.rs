use std::{collections::BTreeMap, path::PathBuf};

use super::{Console, Status, args::TextOrJson, sink::Sink};
use crate::{
    Size,
    error::Result,
    record::Batch,
    render::{
        table::{cells, table},
        terminal::thousands,
    },
    store::{RecordFile, VERSION},
};

/// Say what a record file holds, without reading its boards
#[derive(clap::Args)]
#[command(after_help = "Example:\n  fivescan info games.five --format json")]
pub(super) struct Args {
    /// A record file
    file: PathBuf,
    /// What to print
    #[arg(long, default_value = "text")]
    format: TextOrJson,
}

#[derive(Default, serde::Serialize)]
struct Info {
    version: u32,
    bytes: u64,
    chunks: u64,
    records: u64,
    games: u64,
    positions: u64,
    sizes: BTreeMap<Size, u64>,
    rules: BTreeMap<&'static str, u64>,
}

impl Info {
    fn add(&mut self, batch: &Batch) -> Result<()> {
        let (sizes, flags) = (batch.sizes()?, batch.flags()?);
        sizes.into_iter().for_each(|(size, count)| *self.sizes.entry(size).or_default() += count as u64);
        let (different, each) = if flags.shared().is_some() { (1, batch.len as u64) } else { (batch.len, 1) };
        for flags in (0..different).map(|record| flags.get(record)) {
            *self.rules.entry(flags.rule().map_or("none", |rule| rule.name())).or_default() += each;
            *if flags.is_game() { &mut self.games } else { &mut self.positions } += each;
        }
        self.records += batch.len as u64;
        Ok(())
    }
}

impl Args {
    pub fn run(self, console: &Console) -> Result<Status> {
        let file = RecordFile::at(&self.file)?;
        let mut info = Info {
            version: VERSION,
            bytes: file.bytes().len() as u64,
            chunks: file.chunks() as u64,
            ..Info::default()
        };
        let damaged =
            (0..file.chunks()).filter_map(|chunk| file.with_batch(chunk, |batch| info.add(batch)).err());
        file.damage.clone().into_iter().chain(damaged).for_each(|error| console.error(&error));
        let sink = Sink::open(None)?;
        if self.format == TextOrJson::Json {
            return sink.finish_json(&info, console).map(|()| Status::Done);
        }
        let Info { bytes, chunks, records, games, positions, .. } = info;
        let counts = [
            ("format version", VERSION.into()),
            ("bytes", bytes),
            ("chunks", chunks),
            ("records", records),
            ("games", games),
            ("positions", positions),
        ];
        let mut rows: Vec<_> = counts.map(|(name, count)| cells![name, thousands(count)]).into();
        rows.extend(info.sizes.iter().map(|(size, &count)| cells![format!("size {size}"), thousands(count)]));
        rows.extend(info.rules.iter().map(|(rule, &count)| cells![format!("rule {rule}"), thousands(count)]));
        sink.finish(table("l", rows), console).map(|()| Status::Done)
    }
}
