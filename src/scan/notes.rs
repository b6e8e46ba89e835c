//! What a scan passed over or had to guess.

use crate::error::{Hint, Remark};

/// Each kind of remark, with how often it was made and where first.
#[derive(Default)]
pub(super) struct Notes(Vec<Note>);

struct Note {
    remark: Remark,
    times: u64,
    first_place: String,
}

impl Notes {
    pub fn add(&mut self, remark: &Remark, times: u64, place: impl FnOnce() -> String) {
        match self.0.iter_mut().find(|note| note.remark == *remark) {
            Some(note) => note.times += times,
            None => self.0.push(Note { remark: remark.clone(), times, first_place: place() }),
        }
    }

    pub fn merge(&mut self, other: Self) {
        for note in other.0 {
            self.add(&note.remark, note.times, || note.first_place);
        }
    }

    pub fn sentences(&self, hint_words: fn(Hint) -> String) -> impl Iterator<Item = String> {
        self.0.iter().map(move |Note { remark, times, first_place }| {
            let text = &remark.text;
            let hint = remark.hint.map(|hint| format!("; {}", hint_words(hint))).unwrap_or_default();
            match times {
                1 => format!("{text}{hint} (1: {first_place})"),
                _ => format!("{text}{hint} ({times}, the first: {first_place})"),
            }
        })
    }
}
