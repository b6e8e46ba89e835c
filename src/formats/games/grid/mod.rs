//! `grid`: boards as rows of cells. It covers diagrams, Baekjoon 2615, POJ 1970 and the cờ caro exercise.

mod blanks;
mod caro;
mod cells;
mod exercise;
mod gaps;
mod layout;
mod line;
mod parse;
mod plain;
mod row_numbers;
mod split;
mod value;

use std::sync::Arc;

pub use self::exercise::Exercise;
pub(super) use self::exercise::{BAEKJOON_CODEC, XO_CODEC};
use self::{
    blanks::{Blanks, PITCH_IS_GUESSED},
    layout::{Layout, sized_boards},
    line::{LineKind, row_width},
};
pub(crate) use self::{caro::starts_with_size, parse::parse_value};
use super::codec::{Codec, Encoder, FileInfo, Reader, no_header};
use crate::{
    error::Result,
    formats::{feed::Feed, loss::Losses, text::Text},
    record::RawRecord,
};

pub(super) const CODEC: Codec = Codec {
    magic: None,
    reader: Reader::Text { looks_like, read },
    encoder: Some(Encoder { header: no_header, write, losses: Losses::of_all_but_stones }),
};

fn looks_like(head: &str, input: &FileInfo) -> bool {
    let head = &*Blanks::of(head).fill_all(head);
    let lines: Vec<&str> =
        head.lines().filter(|line| LineKind::of(line) != LineKind::Blank).take(100).collect();
    let widths: Vec<usize> = lines
        .iter()
        .filter(|line| LineKind::of(line) == LineKind::Row)
        .filter_map(|line| row_width(line))
        .collect();
    let rows = widths.len();
    if input.is_named {
        return (rows > 0 && 3 * rows >= lines.len()) || rows >= 5 || caro::looks_like(head);
    }
    // In a folder, a column of digits or a rule of dashes is more likely part of a log.
    let alike = widths.iter().filter(|&&width| width >= 3 && width == widths[0]).count();
    (alike >= 3 && 2 * rows > lines.len()) || (rows > 0 && lines.len() > 2 && caro::looks_like(head))
}

fn read(text: &mut Text, input: &FileInfo, feed: &mut dyn Feed) -> Result<()> {
    let head = text.head();
    let is_exercise =
        if input.options.caro_exercise { caro::could_be(head.text) } else { caro::looks_like(head.text) };
    if is_exercise && sized_boards(head.text).is_none() {
        return caro::read(text, feed);
    }
    let layout = Layout::of(head, input.options.size);
    if layout.blank_lines_between_boards > 1 && input.options.size.is_none() {
        input.remark("blank lines between rows were taken as lying within one board", feed);
    }
    if matches!(layout.blanks, Blanks::Framed { .. }) {
        input.remark(PITCH_IS_GUESSED, feed);
    }
    feed.parse_with(Arc::new(parse::parse));
    split::split(text, layout, feed)
}

fn write(record: &RawRecord, out: &mut Vec<u8>) -> Result<()> {
    out.extend(format!("# {}\n{}\n", record.size(), record.stones.to_board()).as_bytes());
    Ok(())
}
