//! `bin`: a sample a record.

use super::{
    framing::{Header, bits, check_next_move, code_of, point_of, word_at, write_stones},
    sample::{Excerpt, is_single, keeping_tag, losses_with_one_move, samples_of},
    split::Records,
};
use crate::{
    error::{Result, bail},
    formats::{
        games::{
            codec::{Codec, Encoder, Reader, no_header},
            playing_order::check_no_pass,
        },
        loss::{Loss, Losses},
    },
    record::{Candidate, Draft, RawRecord},
};

pub(crate) const CODEC: Codec = Codec {
    magic: None,
    reader: Reader::Stream(|stream, input, feed| RECORDS.read(stream, input, feed)),
    encoder: Some(Encoder {
        header: no_header,
        write: |record, out| write(record, &Excerpt::WHOLE, out),
        losses,
    }),
};

const HEADER_BYTES: usize = 4;
const RECORDS: Records = Records { header_bytes: HEADER_BYTES, header_of, check, parse };

/// The point of the engine's move, if there is none or it is a pass.
const NO_MOVE: u16 = 0x3ff;
/// The tag that keeps the three bits above that point, unless they are 0. c-gomoku-cli sets the lowest for a move of
/// White's, and Rapfi sets none.
const MOVE_FLAGS: &str = "move_flags";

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

fn move_of(raw: &[u8]) -> Option<u16> {
    Some(bits(word_at(raw, 0), 19, 10) as u16).filter(|&code| code != NO_MOVE)
}

fn check(raw: &[u8]) -> Result<()> {
    let header = header_of(raw);
    if move_of(raw).is_some_and(|code| !header.is_on_board(code)) {
        bail!("its move is off the board");
    }
    header.check_stones(&raw[HEADER_BYTES..])
}

fn parse(raw: &[u8], draft: &mut Draft) -> Result<()> {
    header_of(raw).start(&raw[HEADER_BYTES..], draft)?;
    let point = move_of(raw).map(|code| point_of(code, draft.size));
    draft.make_sample(point.map(|point| Candidate::at(Some(point))));
    if let (Some(_), flags @ 1..) = (point, bits(word_at(raw, 0), 29, 3)) {
        draft.entries.push_tag(MOVE_FLAGS, itoa::Buffer::new().format(flags));
    }
    Ok(())
}

fn move_flags(record: &RawRecord) -> Option<u32> {
    record.entries.tag(MOVE_FLAGS)?.parse().ok().filter(|flags| (1..8).contains(flags) && is_single(record))
}

pub(super) fn write(record: &RawRecord, excerpt: &Excerpt, out: &mut Vec<u8>) -> Result<()> {
    let size = record.size();
    // Only the result differs between the samples, and only by whose turn it is.
    let headers = [Header::of(record, 0, "bin")?, Header::of(record, 1, "bin")?];
    check_no_pass(record, "bin")?;
    let flags = move_flags(record).unwrap_or(0);
    for sample in samples_of(record, excerpt, "bin")? {
        // The moves of a game have been checked, and a record that is one sample has had nothing written yet.
        if is_single(record) {
            check_next_move(record, sample.played.as_ref(), "bin")?;
        }
        let Some(point) = sample.played.and_then(|played| played.point) else {
            bail!(Refused, "bin cannot hold a pass; use jsonl or binpack");
        };
        let Header { size: side, rule, result, .. } = headers[sample.ply % 2];
        let played = u32::from(code_of(Some(excerpt.turn.apply(size, point)), size)) | flags << 10;
        out.extend(
            (result | (sample.ply as u32) << 2 | side << 11 | rule << 16 | played << 19).to_le_bytes(),
        );
        write_stones(&record.moves[..sample.ply], size, excerpt.turn, out);
    }
    Ok(())
}

fn losses(record: &RawRecord) -> Losses {
    let losses = losses_with_one_move(record).without(&[Loss::Size, Loss::Rule]);
    keeping_tag(losses, record, MOVE_FLAGS, move_flags(record).is_some())
}
