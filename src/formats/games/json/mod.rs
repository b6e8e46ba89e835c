//! `jsonl`: an object a line. One array of objects, or objects spread over lines, are read too.

mod flat;
mod parse;
mod split;

use std::sync::Arc;

use super::{
    codec::{Codec, Encoder, FileInfo, Reader, no_header},
    fields::{self, Extras, Setting},
};
use crate::{
    board::Colour,
    error::Result,
    formats::{
        feed::Feed,
        loss::Losses,
        text::{Text, escape},
    },
    record::RawRecord,
    rules::Move,
    rules::notation::write_move,
};

pub(super) const CODEC: Codec = Codec {
    magic: None,
    reader: Reader::Text { looks_like, read },
    encoder: Some(Encoder { header: no_header, write, losses: Losses::of_tree }),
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
            || has_value(head, "\"white\"", &['['])
            || has_board(head))
}

/// Whether `key` stands anywhere with a value that starts with one of `openers`.
fn has_value(text: &str, key: &str, openers: &[char]) -> bool {
    let after_keys = text.split(key).skip(1);
    let mut values = after_keys.filter_map(|after| after.trim_start().strip_prefix(':'));
    values.any(|value| value.trim_start().starts_with(openers))
}

/// Many things have a `board`, so it must start with a few cells.
fn has_board(head: &str) -> bool {
    let is_cells = |value: &str| {
        let start = value.chars().filter(|c| !" \n:\"[],\\n".contains(*c)).take(5);
        start.filter(|c| ".-_+012xXoOBW".contains(*c)).count() == 5
    };
    head.split("\"board\"").nth(1).is_some_and(is_cells)
}

fn read(text: &mut Text, input: &FileInfo, feed: &mut dyn Feed) -> Result<()> {
    let setting = Setting::of(input);
    feed.parse_with(Arc::new(move |raw, draft| parse::parse(raw, &setting, draft)));
    split::split(text, feed)
}

/// Only users' text goes through `serde_json`. It would search every move for characters to escape, and
/// moves are most of a record.
fn write(record: &RawRecord, out: &mut Vec<u8>) -> Result<()> {
    let start = out.len();
    let size = record.size();
    let size_fields = if size.rows() == size.cols() {
        format!("{{\"size\":{}", size.rows())
    } else {
        format!("{{\"rows\":{},\"cols\":{}", size.rows(), size.cols())
    };
    out.extend(size_fields.as_bytes());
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
    if let Some(termination) = record.facts.termination() {
        write_key("termination", out);
        escape::json(out, termination.name());
    }
    let extras = Extras::of(record);
    for (name, json) in [
        ("book_plies", extras.book_plies.map(|plies| plies.to_string()).as_deref()),
        ("sample", extras.sample),
        ("tags", extras.tags.as_deref()),
        ("annotations", extras.annotations.as_deref()),
    ] {
        if let Some(json) = json {
            write_key(name, out);
            out.extend(json.as_bytes());
        }
    }
    out.extend(b"}\n");
    fields::check_length(start, out)
}

/// Appends a key that is not its object's first.
fn write_key(key: &str, out: &mut Vec<u8>) {
    out.extend(b",\"");
    out.extend(key.as_bytes());
    out.extend(b"\":");
}
