//! `samples`: c-gomoku-cli's CSV, without a header. A line such as `h8h9i8,i9,0` has the moves so far, the one
//! that was played next, and the result of the side to move. Row 1 is at the top.

use std::sync::Arc;

use super::sample::{Excerpt, losses_with_one_move, outcome_of_code, result_code, samples_of};
use crate::{
    board::{Colour, Point},
    error::{Result, bail, quoted},
    formats::{
        feed::Feed,
        games::{
            codec::{Codec, Encoder, FileInfo, Reader, no_header},
            moves::is_blank_or_comment,
            notation::{read_from_top, upside_down},
            playing_order::points_in_order,
            spellings::whole_number,
        },
        text::Text,
    },
    record::{Candidate, Draft, RawRecord},
};

pub(crate) const CODEC: Codec = Codec {
    magic: None,
    reader: Reader::Text { looks_like, read },
    encoder: Some(Encoder {
        header: no_header,
        write: |record, out| write(record, &Excerpt::WHOLE, out),
        losses: losses_with_one_move,
    }),
};

/// The moves so far, the next, and the result.
fn cells_of(line: &str) -> Option<(&str, &str, u32)> {
    let mut cells = line.split([',', ';', '\t']).map(|cell| cell.trim().trim_matches('"'));
    let moves = cells.next()?;
    let next = cells.next()?;
    let result = whole_number(cells.next()?).parse().ok().filter(|&code| code <= 2)?;
    cells.all(str::is_empty).then_some((moves, next, result))
}

fn looks_like(head: &str, _: &FileInfo) -> bool {
    let is_sample = |line: &&str| {
        let Some((moves, next, _)) = cells_of(line) else { return false };
        next.parse::<Point>().is_ok() && (moves.is_empty() || Point::read(moves.as_bytes()).is_some())
    };
    let lines: Vec<&str> =
        head.lines().filter(|line| !is_blank_or_comment(line.as_bytes())).take(50).collect();
    let samples = lines.iter().copied().filter(is_sample).count();
    samples > 0 && 2 * samples >= lines.len()
}

fn read(text: &mut Text, _: &FileInfo, feed: &mut dyn Feed) -> Result<()> {
    feed.parse_with(Arc::new(parse));
    while let Some(line) = text.next_line(feed)? {
        if !is_blank_or_comment(line.bytes) {
            feed.record(Some(line.number), line.bytes)?;
        }
    }
    Ok(())
}

fn parse(raw: &[u8], draft: &mut Draft) -> Result<()> {
    let line = String::from_utf8_lossy(raw);
    let Some((moves, next, result)) = cells_of(&line) else {
        bail!("{} is not a sample such as h8h9i8,i9,0", quoted(raw));
    };
    draft.moves = read_from_top(moves, draft)?;
    draft.flags.set_recorded(Some(outcome_of_code(result, draft.to_move())));
    let played = read_from_top(next, draft)?;
    draft.make_sample(played.into_iter().map(|stone| Candidate::at(stone.point())));
    Ok(())
}

pub(super) fn write(record: &RawRecord, excerpt: &Excerpt, out: &mut Vec<u8>) -> Result<()> {
    let size = record.size();
    let points = points_in_order(record, "samples")?;
    let results =
        [result_code(record, Colour::Black, "samples")?, result_code(record, Colour::White, "samples")?];
    let write_point =
        |point, out: &mut Vec<u8>| upside_down(excerpt.turn.apply(size, point), size).write(out);
    for sample in samples_of(record, excerpt, "samples")? {
        points[..sample.ply].iter().for_each(|&point| write_point(point, out));
        out.push(b',');
        if let Some(point) = sample.played.and_then(|played| played.point) {
            write_point(point, out);
        }
        out.extend([b',', b'0' + results[sample.ply % 2] as u8, b'\n']);
    }
    Ok(())
}
