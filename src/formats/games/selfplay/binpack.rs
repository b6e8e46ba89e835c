//! `binpack`: a game a record. After its opening come the candidates that the engine weighed for each move.

use super::{
    framing::{
        Header, PASS, bits, check_next_move, code_of, is_taken, play, point_of, word_at, write_stones,
    },
    sample::{Excerpt, keeping_tag, samples_at},
    split::Records,
};
use crate::{
    board::Size,
    error::{Result, bail},
    formats::{
        games::{
            codec::{Codec, Encoder, Reader, no_header},
            playing_order::check_no_pass,
        },
        loss::{Loss, Losses},
    },
    record::{Candidate, Draft, Entry, RawRecord},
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

const HEADER_BYTES: usize = 8;
const RECORDS: Records = Records { header_bytes: HEADER_BYTES, header_of, check, parse };

const MOST_ENTRIES: usize = (1 << 18) - 1;
/// The tag that keeps a game's own number, unless that is 0.
const GAME_TAG: &str = "game_tag";

// The bits of an entry. Its point follows them, and then its score.
const IS_FIRST: u32 = 1;
const IS_LAST: u32 = 2;
const HAS_NO_SCORE: u32 = 4;
const IS_PASS: u32 = 8;

fn header_of(raw: &[u8]) -> Header {
    let word = word_at(raw, 0);
    Header {
        size: bits(word, 0, 5),
        rule: bits(word, 5, 3),
        result: bits(word, 8, 4),
        stones: bits(word, 22, 10) as usize,
        entries: bits(word_at(raw, 4), 14, 18) as usize,
    }
}

fn entries_in(bytes: &[u8]) -> impl Iterator<Item = u32> {
    bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes)
}

fn code_in(entry: u32) -> u16 {
    if entry & IS_PASS != 0 { PASS } else { bits(entry, 6, 10) as u16 }
}

fn check(raw: &[u8]) -> Result<()> {
    let header = header_of(raw);
    let body = &raw[HEADER_BYTES..];
    let (stones, entries) = body.split_at(body.len().min(2 * header.stones));
    header.check_stones(stones)?;
    let mut is_first_due = true;
    for (number, entry) in (1..).zip(entries_in(entries)) {
        if code_in(entry) != PASS && !header.is_on_board(code_in(entry)) {
            bail!("its entry {number} is off the board");
        }
        let is_last = entry & IS_LAST != 0;
        if (entry & IS_FIRST != 0) != is_first_due || (number == header.entries && !is_last) {
            bail!("its entry {number} does not fit into the candidates for a move");
        }
        is_first_due = is_last;
    }
    Ok(())
}

fn parse(raw: &[u8], draft: &mut Draft) -> Result<()> {
    let header = header_of(raw);
    let (stones, entries) = raw[HEADER_BYTES..].split_at(2 * header.stones);
    header.start(stones, draft)?;
    draft.facts.book_plies = header.stones as u16;
    if let tag @ 1.. = bits(word_at(raw, 4), 0, 14) {
        draft.entries.push_tag(GAME_TAG, &tag.to_string());
    }
    for entry in entries_in(entries) {
        let code = code_in(entry);
        let score = (entry & HAS_NO_SCORE == 0).then_some((entry >> 16) as i16);
        // Of the candidates for a move, the first was played.
        if entry & IS_FIRST != 0 {
            play(code, draft);
            score
                .into_iter()
                .for_each(|score| draft.entries.push(draft.moves.len(), Entry::Evaluation(score.into())));
        }
        if entry & (IS_FIRST | IS_LAST) != IS_FIRST | IS_LAST {
            let point = (code != PASS).then(|| point_of(code, draft.size));
            draft
                .entries
                .push(draft.moves.len(), Entry::Candidate(Candidate { score, ..Candidate::at(point) }));
        }
    }
    Ok(())
}

/// A sample is a game whose opening is all of its moves but the one that was played next. That of a game is its book,
/// as far as Rapfi takes it: without a pass, and with a move after it.
fn opening_length(record: &RawRecord) -> usize {
    let played = record.played();
    if record.facts.is_sample() {
        return played.len();
    }
    let book = &played[..record.book_plies().min(played.len().saturating_sub(1))];
    book.iter().take_while(|stone| stone.point().is_some()).count()
}

/// The candidates for each move after the opening. The move's evaluation is the score of the first, and any other that
/// is on a taken point is left out.
fn searches(record: &RawRecord) -> Vec<Vec<Candidate>> {
    let samples = samples_at(record, 0..record.played().len() + 1);
    let mut all: Vec<Vec<_>> =
        samples.map(|sample| sample.played.into_iter().chain(sample.others).collect()).collect();
    for (ply, entry) in record.entries.iter() {
        if let Entry::Evaluation(score) = entry
            && let Some([played, ..]) = all.get_mut(ply.wrapping_sub(1)).map(Vec::as_mut_slice)
        {
            played.score = played.score.or(score.try_into().ok());
        }
    }
    for (ply, candidates) in all.iter_mut().enumerate().filter(|(_, candidates)| candidates.len() > 1) {
        let before = &record.played()[..ply];
        let mut others = candidates.split_off(1);
        others.retain(|other| other.point.is_none_or(|point| !is_taken(point, before)));
        candidates.append(&mut others);
    }
    all.pop_if(|next| next.is_empty() || !record.facts.is_sample());
    all.split_off(opening_length(record))
}

fn game_tag(record: &RawRecord) -> Option<u32> {
    record.entries.tag(GAME_TAG)?.parse().ok().filter(|tag| (1..1 << 14).contains(tag))
}

pub(super) fn write(record: &RawRecord, excerpt: &Excerpt, out: &mut Vec<u8>) -> Result<()> {
    let Header { size, rule, result, stones, .. } = Header::of(record, opening_length(record), "binpack")?;
    let searches = searches(record);
    if record.facts.is_sample() {
        check_no_pass(record, "a sample in binpack")?;
        check_next_move(record, searches.first().and_then(|next| next.first()), "binpack")?;
    } else if searches.is_empty() {
        bail!(Refused, "binpack cannot hold a game without moves");
    }
    let entries: usize = searches.iter().map(Vec::len).sum();
    let all_stones = stones + searches.iter().filter(|candidates| candidates[0].point.is_some()).count();
    if entries > MOST_ENTRIES {
        bail!(Refused, "binpack cannot hold more than {MOST_ENTRIES} candidates");
    }
    out.extend(
        (size | rule << 5 | result << 8 | (all_stones as u32) << 12 | (stones as u32) << 22).to_le_bytes(),
    );
    out.extend((game_tag(record).unwrap_or(0) | (entries as u32) << 14).to_le_bytes());
    write_stones(&record.moves[..stones], record.size(), excerpt.turn, out);
    for candidates in &searches {
        for (place, &candidate) in candidates.iter().enumerate() {
            let is_first = if place == 0 { IS_FIRST } else { 0 };
            let is_last = if place + 1 == candidates.len() { IS_LAST } else { 0 };
            let point = candidate.point.map(|point| excerpt.turn.apply(record.size(), point));
            out.extend(
                (is_first | is_last | entry_of(Candidate { point, ..candidate }, record.size()))
                    .to_le_bytes(),
            );
        }
    }
    Ok(())
}

fn entry_of(candidate: Candidate, size: Size) -> u32 {
    let is_pass = if candidate.point.is_none() { IS_PASS } else { 0 };
    let score = candidate.score.map_or(HAS_NO_SCORE, |score| u32::from(score as u16) << 16);
    is_pass | bits(code_of(candidate.point, size).into(), 0, 10) << 6 | score
}

fn losses(record: &RawRecord) -> Losses {
    let kept = [
        Loss::MoveOrder,
        Loss::Size,
        Loss::Rule,
        Loss::Result,
        Loss::Book,
        Loss::Evaluations,
        Loss::Candidates,
    ];
    let mut losses =
        keeping_tag(Losses::of(record).without(&kept), record, GAME_TAG, game_tag(record).is_some())
            .with(Loss::Book, record.book_plies() > 0 && record.book_plies() != opening_length(record));
    if record.entries.is_empty() {
        return losses;
    }
    let searches = searches(record);
    for annotation in record.entries.annotations() {
        let written = searches
            .get(annotation.ply.wrapping_sub(opening_length(record) + 1))
            .map_or(&[][..], Vec::as_slice);
        let score = written.first().and_then(|played| played.score).map(i32::from);
        // A lone candidate reads back as the move and its evaluation.
        let keeps_candidates = annotation.candidates == written
            && written.len() > 1
            && written.iter().all(|candidate| candidate.weight.is_none());
        losses = losses
            .with(Loss::Evaluations, annotation.evaluation.is_some() && annotation.evaluation != score)
            .with(Loss::Candidates, !annotation.candidates.is_empty() && !keeps_candidates);
    }
    losses
}
