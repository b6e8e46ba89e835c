//! From a record to the values of its fields.

use crate::{
    board::Colour,
    error::{Result, bail},
    formats::text::{LONGEST, escape},
    record::{ByName, Detail, RawRecord},
    rules::{Move, Outcome, Rule},
};

/// The names and values of what JSON and CSV write besides the board. A missing value is empty.
pub(crate) fn details<'a>(record: &RawRecord<'a>) -> [(&'static str, &'a str); 7] {
    [
        ("rule", record.flags.rule().map_or("", Rule::name)),
        ("to_move", record.flags.to_move().map_or("", Colour::name)),
        ("recorded", record.flags.recorded().map_or("", Outcome::name)),
        ("black_player", record.text(Detail::BlackPlayer)),
        ("white_player", record.text(Detail::WhitePlayer)),
        ("event", record.text(Detail::Event)),
        ("date", record.text(Detail::Date)),
    ]
}

/// The stones of one colour.
pub(crate) fn stones_of(stones: &[Move], colour: Colour) -> impl Iterator<Item = Move> {
    stones.iter().copied().filter(move |stone| stone.colour() == colour)
}

/// The fields that few records have. Each is JSON, or `None`.
#[derive(Default)]
pub(crate) struct Extras {
    pub book_plies: Option<u32>,
    pub sample: Option<&'static str>,
    pub tags: Option<String>,
    pub annotations: Option<String>,
}

impl Extras {
    #[inline]
    pub fn of(record: &RawRecord) -> Self {
        let mut extras = Self {
            book_plies: Some(record.book_plies() as u32).filter(|&plies| plies > 0),
            sample: record.facts.is_sample().then_some("true"),
            ..Self::default()
        };
        if !record.entries.is_empty() {
            let tags: Vec<_> = record.entries.tags().collect();
            let annotations = record.entries.annotations();
            extras.tags = (!tags.is_empty()).then(|| escape::json_text(&ByName(&tags)));
            extras.annotations = (!annotations.is_empty()).then(|| escape::json_text(&annotations));
        }
        extras
    }
}

/// Takes back the record that starts at `start`, if it is too long to be read again.
pub(crate) fn check_length(start: usize, out: &mut Vec<u8>) -> Result<()> {
    if out.len() - start > LONGEST {
        out.truncate(start);
        bail!(
            Refused,
            "with its tags and annotations, this record is longer than the limit of 1 MiB; use sgf or five"
        );
    }
    Ok(())
}
