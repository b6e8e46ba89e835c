//! The properties of a node other than its move, as tags and annotations.

use super::{names, properties::Property};
use crate::{
    board::Colour,
    record::{Draft, Entry},
};

/// c-gomoku-cli's comment on a move from the book. On any other move it is the time, as `3ms`.
pub(super) const BOOK_COMMENT: &str = "opening move";

/// Whether a node gives the book or a time as such. Its comment is then only ever a comment, even if `MS` is empty.
#[inline]
pub(super) fn states_book_or_time(properties: &[Property]) -> bool {
    properties.iter().any(|property| matches!(property.word, b"MS" | b"BK"))
}

/// Whether `comment` would be read as the book or a time, in a node that [states](states_book_or_time) neither.
pub(crate) fn reads_as_book_or_time(comment: &str) -> bool {
    comment == BOOK_COMMENT || time_in_comment(comment).is_some()
}

fn time_in_comment(comment: &str) -> Option<u32> {
    let digits = comment.strip_suffix("ms")?;
    let is_plain = digits == "0" || !digits.starts_with(['0', '+']);
    digits.parse().ok().filter(|_| is_plain)
}

/// `V` is from Black's side, and an evaluation from the mover's. This turns either into the other.
pub(super) fn seen_by(colour: Colour, value: i64) -> i64 {
    if colour == Colour::Black { value } else { -value }
}

pub(super) fn evaluation_in(value: &str, mover: Colour) -> Option<i32> {
    let number = value.parse::<i64>().ok().filter(|number| number.to_string() == value)?;
    seen_by(mover, number.max(-i64::MAX)).try_into().ok()
}

/// The node that is being read. Its move may come after its other properties, so those wait here.
#[derive(Default)]
pub(super) struct Node<'a> {
    pub is_root: bool,
    /// Who moved in it.
    pub mover: Option<Colour>,
    pub properties: Vec<Property<'a>>,
    /// Those of its properties that are about the game, and are to stay in this node.
    pub details: Vec<Property<'a>>,
    /// If the tree branches after it, the text of the other branches.
    pub branches: Vec<&'a [u8]>,
    /// The last ply that got a comment. Any further one there is a mark.
    commented_ply: Option<usize>,
}

impl Node<'_> {
    pub fn root() -> Self {
        Self { is_root: true, ..Self::default() }
    }

    /// Adds what it says to `draft`, and makes way for the next node.
    #[inline]
    pub fn finish(&mut self, draft: &mut Draft) {
        if !self.properties.is_empty() || !self.details.is_empty() || self.mover.is_none() {
            self.add_to(draft);
            self.properties.clear();
            self.details.clear();
        }
        if !self.branches.is_empty() {
            let ply = draft.plies();
            for others in self.branches.drain(..) {
                draft.entries.push(ply, Entry::Variations(&String::from_utf8_lossy(others)));
            }
        }
        self.is_root = false;
        self.mover = None;
    }

    fn add_to(&mut self, draft: &mut Draft) {
        let ply = draft.plies();
        if self.mover.is_none() && !self.is_root {
            draft.entries.push(ply, Entry::Node);
        }
        for property in &self.details {
            draft.entries.push(ply, Entry::Pinned(&property.name(), &property.text()));
        }
        let reads_comment = self.mover.is_some() && !states_book_or_time(&self.properties);
        let continues_book = self.mover.is_some() && usize::from(draft.facts.book_plies) + 1 == ply;
        let mut has_evaluation = false;
        for property in &self.properties {
            let says_book = property.word == b"BK"
                || (reads_comment && property.word == b"C" && property.value == BOOK_COMMENT.as_bytes());
            if says_book && continues_book {
                draft.facts.book_plies = ply as u16;
                continue;
            }
            if draft.entries.are_skipped && (!draft.entries.keeps_table_tags || property.word == b"C") {
                continue;
            }
            let name = property.name();
            let text = property.text();
            let is_tag = names::is_game_info(&name)
                || (self.is_root && !names::is_of_node(&name) && !matches!(&*name, "MS" | "BK" | "PL"));
            if names::is_of_board(&name) && (name != "PL" || ply == 0) {
                draft.entries.push(ply, Entry::Pinned(&name, &text));
            } else if matches!(&*name, "TAG" | "MARK") {
                let (inner, value) = names::decomposed(&text);
                draft
                    .entries
                    .push(ply, if is_tag { Entry::Tag(&inner, value) } else { Entry::Mark(&inner, value) });
            } else if is_tag || (name == "TE" && self.mover.is_none()) {
                draft.entries.push_tag(&name, &text);
            } else if let Some(time) = time_in_comment(&text).filter(|_| name == "C" && reads_comment) {
                draft.entries.push(ply, Entry::Milliseconds(time));
            } else if name == "C" && self.commented_ply.replace(ply) != Some(ply) {
                draft.entries.push(ply, Entry::Comment(&text));
            } else if name == "MS" && (text.is_empty() || text.parse::<u32>().is_ok()) {
                text.parse().into_iter().for_each(|time| draft.entries.push(ply, Entry::Milliseconds(time)));
            } else if name == "V"
                && !has_evaluation
                && let Some(score) = self.mover.and_then(|mover| evaluation_in(&text, mover))
            {
                has_evaluation = true;
                draft.entries.push(ply, Entry::Evaluation(score));
            } else {
                draft.entries.push(ply, Entry::Mark(&name, &text));
            }
        }
    }
}
