//! `bin`: a sample a record.

use std::{io::Read, sync::Arc};

use super::{
    framing::{self, Header, PASS, bits, code_of, point_of, stone_codes, word_at, write_stones},
    sample::{is_single, keeping_tag, losses_with_one_move, samples_of},
};
use crate::{
    error::{Result, bail},
    formats::{
        feed::Feed,
        games::codec::{Codec, Encoder, FileInfo, Reader, no_header},
        loss::{Loss, Losses},
    },
    record::{Candidate, Draft, RawRecord},
};

pub(crate) const CODEC: Codec = Codec {
    magic: None,
    reader: Reader::Stream(read),
    encoder: Some(Encoder { header: no_header, write, losses }),
};

const HEADER_BYTES: usize = 4;
const MOST_STONES: usize = 511;
/// The engine's move, if there is none or it is a pass.
const NO_MOVE: u16 = 0x1fff;
/// The tag that keeps the bits of any other move that is not on the board.
const ODD_MOVE: &str = "move_code";

fn header_of(raw: &[u8]) -> Header {
    let word = word_at(raw, 0);
    Header {
        result: bits(word, 0, 2),
        stones: bits(word, 2, 9) as usize,
        size: bits(word, 11, 5),
        rule: bits(word, 16, 3),
        entries: 0,
    }
}

/// Whether a file starts as a `bin` file does.
pub(crate) fn looks_like_positions(start: &[u8]) -> bool {
    let header = header_of(start);
    let body = start.get(HEADER_BYTES..).unwrap_or_default();
    header.is_plausible() && stone_codes(body).take(header.stones).all(|code| code < 1024 || code == PASS)
}

fn read(stream: &mut dyn Read, _: &FileInfo, feed: &mut dyn Feed) -> Result<()> {
    feed.parse_with(Arc::new(parse));
    framing::split(stream, HEADER_BYTES, header_of, feed)
}

fn parse(raw: &[u8], draft: &mut Draft) -> Result<()> {
    header_of(raw).start(&raw[HEADER_BYTES..], draft)?;
    let code = bits(word_at(raw, 0), 19, 13) as u16;
    let point = Some(point_of(code, draft.size)).filter(|&point| draft.size.contains(point));
    draft.make_sample(point.map(|point| Candidate::at(Some(point))));
    if point.is_none() && code != NO_MOVE {
        draft.entries.push_tag(ODD_MOVE, &code.to_string());
    }
    Ok(())
}

fn odd_move(record: &RawRecord) -> Option<u16> {
    let code = record.entries.tag(ODD_MOVE)?.parse().ok()?;
    let is_odd = code < NO_MOVE && !record.size().contains(point_of(code, record.size()));
    (is_odd && is_single(record) && record.entries.candidates().next().is_none()).then_some(code)
}

fn write(record: &RawRecord, out: &mut Vec<u8>) -> Result<()> {
    let size = record.size();
    // Only the result differs between the samples, and only by whose turn it is.
    let headers = [Header::of(record, 0, "bin")?, Header::of(record, 1, "bin")?];
    if record.moves.len() > MOST_STONES {
        bail!(Refused, "bin cannot hold more than {MOST_STONES} moves");
    }
    for sample in samples_of(record, "bin")? {
        let Header { size: side, rule, result, .. } = headers[sample.ply % 2];
        let played = sample.candidates.first().map(|first| code_of(first.point, size) & NO_MOVE);
        let played = u32::from(played.or_else(|| odd_move(record)).unwrap_or(NO_MOVE));
        out.extend(
            (result | (sample.ply as u32) << 2 | side << 11 | rule << 16 | played << 19).to_le_bytes(),
        );
        write_stones(&record.moves[..sample.ply], size, out);
    }
    Ok(())
}

fn losses(record: &RawRecord) -> Losses {
    let losses = losses_with_one_move(record).without(&[Loss::Size, Loss::Rule]);
    keeping_tag(losses, record, ODD_MOVE, odd_move(record).is_some())
}
