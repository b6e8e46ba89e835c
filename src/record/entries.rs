//! A record's tags and annotations as bytes: one entry after another, as `docs/record-file.md` specifies.

use super::{
    annotation::{Annotation, Candidate},
    table_tag::TableTag,
};
use crate::{board::Colour, rules::Move};

/// One thing that a file says beside the moves.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Entry<'a> {
    /// A property of the whole game. Its ply means nothing.
    Tag(&'a str, &'a str),
    /// A property of a move, such as a label on the board.
    Mark(&'a str, &'a str),
    Comment(&'a str),
    Milliseconds(u32),
    Evaluation(i32),
    Candidate(Candidate),

    // The shape of an SGF tree, which only SGF and the record file keep.
    /// A node without a move begins.
    Node,
    /// The line branches here, and these are the other branches as SGF.
    Variations(&'a str),
    /// A property whose meaning the record has elsewhere, and that is to be written again in this node.
    Pinned(&'a str, &'a str),
}

/// The entries of a record. Those of its moves are in order.
#[derive(Debug, Default, Clone, Copy)]
pub(crate) struct Entries<'a>(pub &'a [u8]);

impl<'a> Entries<'a> {
    pub fn is_empty(self) -> bool {
        self.0.is_empty()
    }

    /// Each entry with its ply: the number of its move from 1, or 0 before the first. It ends at one that is cut
    /// short, and skips those that this release does not know.
    pub fn iter(self) -> impl Iterator<Item = (usize, Entry<'a>)> {
        let mut rest = self.0;
        let framed = std::iter::from_fn(move || take_frame(&mut rest));
        framed.filter_map(|Frame { kind, ply, body }| Some((ply, decode(kind, body)?)))
    }

    pub fn is_well_formed(self) -> bool {
        let mut rest = self.0;
        while !rest.is_empty() {
            match take_frame(&mut rest) {
                Some(frame) if frame.kind > PINNED || decode(frame.kind, frame.body).is_some() => {}
                _ => return false,
            }
        }
        true
    }

    pub fn has_variations(self) -> bool {
        self.iter().any(|(_, entry)| matches!(entry, Entry::Variations(_)))
    }

    pub fn tags(self) -> impl Iterator<Item = (&'a str, &'a str)> {
        let mut rest = self.0;
        let frames = std::iter::from_fn(move || take_frame(&mut rest));
        frames.filter(|frame| frame.kind == TAG).filter_map(|frame| pair_in(frame.body))
    }

    /// Each candidate with its ply.
    pub fn candidates(self) -> impl Iterator<Item = (usize, Candidate)> {
        self.iter().filter_map(|(ply, entry)| match entry {
            Entry::Candidate(candidate) => Some((ply, candidate)),
            _ => None,
        })
    }

    /// Every text of a user that they hold.
    pub fn texts(self) -> impl Iterator<Item = &'a str> {
        self.iter().flat_map(|(_, entry)| match entry {
            Entry::Tag(name, value) | Entry::Mark(name, value) => [name, value],
            Entry::Comment(text) => [text, ""],
            _ => ["", ""],
        })
    }

    /// The first value of a tag.
    pub fn tag(self, name: &str) -> Option<&'a str> {
        self.tags().find(|&(key, _)| key == name).map(|(_, value)| value)
    }
}

const TAG: u8 = 0;
const MARK: u8 = 1;
const COMMENT: u8 = 2;
const MILLISECONDS: u8 = 3;
const EVALUATION: u8 = 4;
const CANDIDATE: u8 = 5;
const NODE: u8 = 6;
const VARIATIONS: u8 = 7;
const PINNED: u8 = 8;

/// What stands between a name and its value. No byte of UTF-8 has this value.
const SEPARATOR: u8 = 0xff;

struct Frame<'a> {
    kind: u8,
    ply: usize,
    body: &'a [u8],
}

fn take_frame<'a>(rest: &mut &'a [u8]) -> Option<Frame<'a>> {
    let kind = *rest.split_off_first()?;
    let ply = take_number(rest)?;
    let length = take_number(rest)?;
    Some(Frame { kind, ply, body: rest.split_off(..length)? })
}

/// Seven bits a byte from the lowest, with the high bit set on all but the last.
fn take_number(rest: &mut &[u8]) -> Option<usize> {
    let mut number = 0;
    for shift in [0, 7, 14, 21] {
        let byte = *rest.split_off_first()?;
        number |= usize::from(byte & 0x7f) << shift;
        if byte < 0x80 {
            return Some(number);
        }
    }
    None
}

fn put_number(mut number: usize, out: &mut Vec<u8>) {
    while number >= 0x80 {
        out.push(number as u8 | 0x80);
        number >>= 7;
    }
    out.push(number as u8);
}

fn pair_in(body: &[u8]) -> Option<(&str, &str)> {
    let at = memchr::memchr(SEPARATOR, body)?;
    str::from_utf8(&body[..at]).ok().zip(str::from_utf8(&body[at + 1..]).ok())
}

fn decode(kind: u8, body: &[u8]) -> Option<Entry<'_>> {
    let text = || str::from_utf8(body).ok();
    let pair = || pair_in(body);
    match kind {
        TAG => pair().map(|(name, value)| Entry::Tag(name, value)),
        MARK => pair().map(|(name, value)| Entry::Mark(name, value)),
        PINNED => pair().map(|(name, value)| Entry::Pinned(name, value)),
        COMMENT => text().map(Entry::Comment),
        VARIATIONS => text().map(Entry::Variations),
        MILLISECONDS => Some(Entry::Milliseconds(u32::from_le_bytes(body.try_into().ok()?))),
        EVALUATION => Some(Entry::Evaluation(i32::from_le_bytes(body.try_into().ok()?))),
        CANDIDATE => decode_candidate(body).map(Entry::Candidate),
        NODE => Some(Entry::Node),
        _ => None,
    }
}

const HAS_SCORE: u16 = 1;
const HAS_WEIGHT: u16 = 2;

fn decode_candidate(body: &[u8]) -> Option<Candidate> {
    let [stone, has, score, weight]: [u16; 4] = bytemuck::try_pod_read_unaligned(body).ok()?;
    Some(Candidate {
        point: bytemuck::cast::<u16, Move>(stone).point(),
        score: (has & HAS_SCORE != 0).then_some(score as i16),
        weight: (has & HAS_WEIGHT != 0).then_some(weight),
    })
}

fn encode_candidate(candidate: Candidate) -> [u16; 4] {
    let has = candidate.score.map_or(0, |_| HAS_SCORE) | candidate.weight.map_or(0, |_| HAS_WEIGHT);
    let stone = candidate.as_move(Colour::Black);
    [bytemuck::cast(stone), has, candidate.score.unwrap_or(0) as u16, candidate.weight.unwrap_or(0)]
}

/// Entries being collected.
#[derive(Debug, Default, Clone)]
pub(crate) struct OwnedEntries {
    pub bytes: Vec<u8>,
    /// Whether the job has no use for them. Nothing is then kept, and a reader may spare itself the work.
    pub are_skipped: bool,
    /// Whether each [`TableTag`] is kept all the same.
    pub keeps_table_tags: bool,
}

impl OwnedEntries {
    pub fn lend(&self) -> Entries<'_> {
        Entries(&self.bytes)
    }

    pub fn push_tag(&mut self, name: &str, value: &str) {
        self.push(0, Entry::Tag(name, value));
    }

    #[inline]
    pub fn push(&mut self, ply: usize, entry: Entry) {
        let is_for_table = || matches!(entry, Entry::Tag(name, _) if TableTag::named(name).is_some());
        if !self.are_skipped || (self.keeps_table_tags && is_for_table()) {
            self.encode(ply, entry);
        }
    }

    fn encode(&mut self, ply: usize, entry: Entry) {
        let mut put = |kind: u8, parts: &[&[u8]]| {
            self.bytes.push(kind);
            put_number(ply, &mut self.bytes);
            put_number(parts.iter().map(|part| part.len()).sum(), &mut self.bytes);
            parts.iter().for_each(|part| self.bytes.extend_from_slice(part));
        };
        match entry {
            Entry::Tag(name, value) => put(TAG, &[name.as_bytes(), &[SEPARATOR], value.as_bytes()]),
            Entry::Mark(name, value) => put(MARK, &[name.as_bytes(), &[SEPARATOR], value.as_bytes()]),
            Entry::Pinned(name, value) => put(PINNED, &[name.as_bytes(), &[SEPARATOR], value.as_bytes()]),
            Entry::Comment(text) => put(COMMENT, &[text.as_bytes()]),
            Entry::Variations(text) => put(VARIATIONS, &[text.as_bytes()]),
            Entry::Milliseconds(time) => put(MILLISECONDS, &[&time.to_le_bytes()]),
            Entry::Evaluation(score) => put(EVALUATION, &[&score.to_le_bytes()]),
            Entry::Candidate(candidate) => {
                put(CANDIDATE, &[bytemuck::bytes_of(&encode_candidate(candidate))])
            }
            Entry::Node => put(NODE, &[]),
        }
    }
}

impl<'a> Entries<'a> {
    /// The entries gathered by move.
    pub fn annotations(self) -> Vec<Annotation<'a>> {
        let mut annotations: Vec<Annotation> = Vec::new();
        for (ply, entry) in self.iter() {
            if matches!(entry, Entry::Tag(..) | Entry::Node | Entry::Variations(_) | Entry::Pinned(..)) {
                continue;
            }
            let mut annotation = annotations
                .pop_if(|last| last.ply == ply)
                .unwrap_or(Annotation { ply, ..Annotation::default() });
            match entry {
                Entry::Mark(name, value) => annotation.marks.push((name, value)),
                Entry::Comment(text) => annotation.comment = Some(text),
                Entry::Milliseconds(time) => annotation.milliseconds = Some(time),
                Entry::Evaluation(score) => annotation.evaluation = Some(score),
                Entry::Candidate(candidate) => annotation.candidates.push(candidate),
                _ => {}
            }
            annotations.push(annotation);
        }
        annotations
    }
}

impl OwnedEntries {
    /// Adds all that is said about a move, which must come after those before it.
    pub fn push_annotation(&mut self, annotation: &Annotation) {
        let entries = (annotation.milliseconds.map(Entry::Milliseconds).into_iter())
            .chain(annotation.evaluation.map(Entry::Evaluation))
            .chain(annotation.comment.map(Entry::Comment))
            .chain(annotation.marks.iter().map(|&(name, value)| Entry::Mark(name, value)))
            .chain(annotation.candidates.iter().copied().map(Entry::Candidate));
        entries.for_each(|entry| self.push(annotation.ply, entry));
    }
}
