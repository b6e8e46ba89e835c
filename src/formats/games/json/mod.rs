//! `jsonl`: an object a line. One array of objects, or objects spread over lines, are read too.

mod parse;
mod split;

use std::sync::Arc;

use super::{
    codec::{Codec, Encoder, FileInfo, Reader, no_header, no_losses},
    fields,
};
use crate::{
    board::Colour,
    error::Result,
    formats::{
        feed::Feed,
        text::{Text, escape},
    },
    record::RawRecord,
    rules::Move,
    rules::notation::write_move,
};

pub(super) const CODEC: Codec = Codec {
    magic: None,
    reader: Reader::Text { looks_like, read },
    encoder: Some(Encoder { header: no_header, write, losses: no_losses }),
};

pub(crate) fn starts_with_object(text: &str) -> bool {
    text.trim_start().starts_with('{')
}

fn looks_like(head: &str, _: &FileInfo) -> bool {
    let opens_object = |line: &str| line.trim_start().trim_start_matches(['[', ' ']).starts_with('{');
    let mut first_lines = head.lines().filter(|line| !line.trim().is_empty()).take(5);
    first_lines.any(opens_object)
        && (has_value(head, "\"moves\"", &['[', '"'])
            || has_value(head, "\"black\"", &['['])
            || has_value(head, "\"white\"", &['[']))
}

/// Whether `key` stands anywhere with a value that starts with one of `openers`.
fn has_value(text: &str, key: &str, openers: &[char]) -> bool {
    let after_keys = text.split(key).skip(1);
    let mut values = after_keys.filter_map(|after| after.trim_start().strip_prefix(':'));
    values.any(|value| value.trim_start().starts_with(openers))
}

fn read(text: &mut Text, _: &FileInfo, feed: &mut dyn Feed) -> Result<()> {
    feed.parse_with(Arc::new(parse::parse));
    split::split(text, feed)
}

/// Only users' text goes through `serde_json`. It would search every move for characters to escape, and
/// moves are most of a record.
fn write(record: &RawRecord, out: &mut Vec<u8>) -> Result<()> {
    let size = record.size();
    let start = if size.rows() == size.cols() {
        format!("{{\"size\":{}", size.rows())
    } else {
        format!("{{\"rows\":{},\"cols\":{}", size.rows(), size.cols())
    };
    out.extend(start.as_bytes());
    let setup = record.setup();
    if !setup.is_empty() || !record.flags.is_game() {
        for &colour in Colour::ALL {
            write_key(colour.name(), out);
            escape::json_words(out, fields::stones_of(&setup, colour), Move::write);
        }
    }
    if record.flags.is_game() {
        write_key("moves", out);
        let mut due = record.first_to_move();
        escape::json_words(out, record.played(), |&stone, out| {
            write_move(stone, due, out);
            due = stone.colour().other();
        });
    }
    for (name, value) in fields::details(record) {
        if !value.is_empty() {
            write_key(name, out);
            escape::json(out, value);
        }
    }
    out.extend(b"}\n");
    Ok(())
}

/// Appends a key that is not its object's first.
fn write_key(key: &str, out: &mut Vec<u8>) {
    out.extend(b",\"");
    out.extend(key.as_bytes());
    out.extend(b"\":");
}
