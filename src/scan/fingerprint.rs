//! Telling the shards of one job from those of another, wherever each machine has the files.

use std::{
    fs::File,
    io::{self, Read, Seek, SeekFrom},
    path::Path,
};

use crc32fast::Hasher;
use walkdir::WalkDir;

use super::{Scan, input::Input};
use crate::stats::ShardSet;

/// Of a file, only its length and this much of each end count.
const END_BYTES: u64 = 4096;

impl Scan<'_> {
    pub(super) fn shard_set(&self) -> Option<ShardSet> {
        let shard = self.shard?;
        let mut hasher = Hasher::new();
        let settings =
            (&self.given, &self.filter, self.filter.order_of_dates(), self.view.aliases.in_order());
        hasher.update(format!("{settings:?}").as_bytes());
        for input in &self.inputs {
            match input {
                Input::Path(folder) if folder.is_dir() => add_folder(folder, &mut hasher),
                // The scan itself reports a file that cannot be read.
                Input::Path(path) if path.is_file() => drop(add_file(path, &mut hasher)),
                Input::Bytes { bytes, .. } => hasher.update(bytes),
                other => hasher.update(&other.length().unwrap_or(0).to_le_bytes()),
            }
        }
        let inputs = match &self.inputs[..] {
            [first, others @ ..] if !others.is_empty() => format!("{first:?} and {} more", others.len()),
            _ => self.inputs.iter().map(|only| format!("{only:?}")).collect(),
        };
        Some(ShardSet {
            inputs,
            fingerprint: hasher.finalize(),
            count: shard.count,
            shards: [shard.index + 1].into(),
        })
    }
}

fn add_file(path: &Path, hasher: &mut Hasher) -> io::Result<()> {
    let mut file = File::open(path)?;
    let length = file.metadata()?.len();
    let mut bytes = length.to_le_bytes().to_vec();
    for start in [0, length.saturating_sub(END_BYTES)] {
        file.seek(SeekFrom::Start(start))?;
        file.by_ref().take(END_BYTES).read_to_end(&mut bytes)?;
    }
    hasher.update(&bytes);
    Ok(())
}

/// Of all but the first files only names and lengths, as no shard should have to open every file.
fn add_folder(folder: &Path, hasher: &mut Hasher) {
    const OPENED: usize = 64;
    let entries = WalkDir::new(folder).min_depth(1).follow_links(true).sort_by_file_name();
    for (number, entry) in entries.into_iter().flatten().enumerate() {
        if let Some(file) = entry.metadata().ok().filter(|file| file.is_file()) {
            hasher.update(entry.file_name().as_encoded_bytes());
            hasher.update(&file.len().to_le_bytes());
            if number < OPENED {
                add_file(entry.path(), hasher).ok();
            }
        }
    }
}
