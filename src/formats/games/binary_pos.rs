//! `binary-pos`: the `.pos` of renju programs. Its first byte counts the moves, and each later one is a move on 15×15:
//! its row from the top times 15, plus its column.

use std::{io::Read, sync::Arc};

use super::{
    codec::{Codec, FileInfo, Reader},
    moves::{count_moves, is_blank_or_comment},
};
use crate::{
    board::Size,
    error::{Result, bail},
    formats::feed::Feed,
    record::Draft,
};

pub(super) const CODEC: Codec = Codec { magic: None, reader: Reader::Stream(read), encoder: None };

const LONGEST: u64 = 1 + u8::MAX as u64;

/// Tells it from the text book that has the same extension. `start` is longer than any such file, or is all of it.
pub(crate) fn looks_like(start: &[u8], input: &FileInfo) -> bool {
    let mut lines =
        start.split(|byte| b"\r\n".contains(byte)).filter(|line| !is_blank_or_comment(line)).peekable();
    let is_book = start.is_ascii() && lines.peek().is_some() && lines.all(|line| count_moves(line).is_some());
    let has_its_length = start.first().is_some_and(|&count| start.len() == 1 + usize::from(count));
    // One that is cut short can only be told by what no text has, in any encoding.
    let is_no_text = !start.contains(&0)
        && start.iter().any(|byte| byte.is_ascii_control() && !byte.is_ascii_whitespace());
    (has_its_length && !is_book) || (input.is_named && is_no_text && start.len() as u64 <= LONGEST)
}

fn read(stream: &mut dyn Read, _: &FileInfo, feed: &mut dyn Feed) -> Result<()> {
    let mut raw = Vec::new();
    stream.take(LONGEST + 1).read_to_end(&mut raw)?;
    let Some((&count, cells)) = raw.split_first() else { bail!(Damaged, "the file is empty") };
    if cells.len() != usize::from(count) {
        let fault =
            if cells.len() < count.into() { "fewer follow; is it cut short?" } else { "more bytes follow" };
        bail!(Damaged, "its first byte counts {count} moves, but {fault}");
    }
    feed.parse_with(Arc::new(parse));
    feed.record(None, cells)
}

fn parse(cells: &[u8], draft: &mut Draft) -> Result<()> {
    let size = Size::STANDARD;
    draft.set_size(size);
    for cell in cells.iter().copied().map(usize::from) {
        if cell >= size.area() {
            bail!("the byte {cell} is no point of a {size} board");
        }
        draft.play(size.at(cell / size.cols(), cell % size.cols()));
    }
    Ok(())
}
