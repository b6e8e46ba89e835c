//! Telling what a review has added to a game from what people wrote, so that the next review can replace it.
//!
//! A tag holds a checksum of each paragraph and each variation that was added. One that a person has changed since no
//! longer matches, and is theirs.

use foldhash::HashSet;

use crate::{
    formats::round_brackets,
    record::{Entry, OwnedEntries, OwnedRecord, Record},
};

pub(super) const TAG: &str = "REVIEW";
pub(super) const PARAGRAPH_BREAK: &str = "\n\n";

/// Of a paragraph or a variation after `ply`. Editors change the white space.
pub(super) fn checksum(ply: usize, text: &[u8]) -> String {
    let mut hasher = crc32fast::Hasher::new_with_initial(ply as u32);
    text.split(u8::is_ascii_whitespace).for_each(|word| hasher.update(word));
    format!("{:08x}", hasher.finalize())
}

/// The checksums of all the paragraphs and variations that `record` has.
pub(super) fn checksums_in(record: Record) -> HashSet<String> {
    let of_entry = |(ply, entry)| parts_of(entry).into_iter().map(move |part| checksum(ply, part.as_bytes()));
    record.raw.entries.iter().flat_map(of_entry).collect()
}

/// The paragraphs of a comment, or each branch of some variations.
fn parts_of(entry: Entry<'_>) -> Vec<&str> {
    match entry {
        Entry::Comment(text) => text.split(PARAGRAPH_BREAK).collect(),
        Entry::Variations(text) => {
            let mut branches = Vec::new();
            let (mut start, mut depth) = (0, 0);
            for at in round_brackets(text.as_bytes()) {
                depth += if text.as_bytes()[at] == b'(' { 1 } else { -1 };
                if depth == 0 {
                    branches.push(&text[start..=at]);
                    start = at + 1;
                }
            }
            branches.extend(Some(&text[start..]).filter(|rest| !rest.trim().is_empty()));
            branches
        }
        _ => Vec::new(),
    }
}

pub(super) fn without_review(record: Record) -> OwnedRecord {
    let tags = record.raw.entries.tags().filter(|&(name, _)| name == TAG);
    let added: HashSet<&str> = tags.flat_map(|(_, value)| value.split_whitespace()).collect();
    let mut entries = OwnedEntries::default();
    let mut rest = record.raw.entries.iter().peekable();
    while let Some((ply, entry)) = rest.next() {
        let all = parts_of(entry);
        let is_kept = |part: &&str| !added.contains(&*checksum(ply, part.as_bytes()));
        let kept: Vec<&str> = all.iter().copied().filter(is_kept).collect();
        match entry {
            Entry::Tag(TAG, value) if value.split_whitespace().all(is_checksum) => {}
            _ if kept.len() == all.len() => entries.push(ply, entry),
            // Variations after the last move made the main line go on, with an empty node.
            Entry::Variations(_) if kept.is_empty() => {
                let is_at_end = ply == record.moves().len();
                if is_at_end && rest.next_if_eq(&(ply, Entry::Node)).is_some() && rest.peek().is_some() {
                    entries.push(ply, Entry::Node);
                }
            }
            Entry::Variations(_) => entries.push(ply, Entry::Variations(&kept.concat())),
            _ if kept.is_empty() => {}
            _ => entries.push(ply, Entry::Comment(&kept.join(PARAGRAPH_BREAK))),
        }
    }
    let mut copy = OwnedRecord::from(record);
    copy.entries = entries;
    copy
}

fn is_checksum(word: &str) -> bool {
    word.len() == 8 && word.bytes().all(|byte| byte.is_ascii_hexdigit())
}
