//! A folder or an archive in which nothing could be read.

use std::{cmp::Reverse, collections::BTreeMap, path::Path};

use crate::error::{Error, ErrorKind, Hint, quoted};

/// The files of one input, as long as none has given a record or an error.
#[derive(Default)]
pub(super) struct PassedOver {
    has_found: bool,
    by_extension: BTreeMap<String, u64>,
    last_source: String,
}

impl PassedOver {
    const MOST_KINDS: usize = 100;
    const MOST_NAMED: usize = 5;

    pub fn found_some(&mut self) {
        self.has_found = true;
    }

    /// A file may be added several times in a row.
    pub fn add(&mut self, source: &str) {
        if self.has_found || source == self.last_source {
            return;
        }
        source.clone_into(&mut self.last_source);
        let extension = Path::new(source).extension().unwrap_or_default().to_string_lossy().to_lowercase();
        if self.by_extension.len() < Self::MOST_KINDS || self.by_extension.contains_key(&extension) {
            *self.by_extension.entry(extension).or_default() += 1;
        }
    }

    /// The error for the input at `path`, if that is a folder or an archive, and none of its files has given anything.
    pub fn error_for(self, path: &Path) -> Option<Error> {
        let has_members = !self.last_source.is_empty() && self.last_source != path.to_string_lossy();
        if self.has_found || !has_members {
            return None;
        }
        let mut kinds: Vec<_> = self.by_extension.into_iter().collect();
        kinds.sort_by_key(|&(_, count)| Reverse(count));
        let in_words = |(extension, count): &(String, u64)| match extension.as_str() {
            "" => format!("{count} without an extension"),
            _ => format!("{count} {}", quoted(format!(".{extension}"))),
        };
        let named: Vec<String> = kinds.iter().take(Self::MOST_NAMED).map(in_words).collect();
        let more = if kinds.len() > named.len() { ", and others" } else { "" };
        let cause = format!("no file here is a game file that fivescan knows: {}{more}", named.join(", "));
        Some(Error::new(ErrorKind::Unsupported, cause).with_hint(Hint::Format).in_file(path.display()))
    }
}
