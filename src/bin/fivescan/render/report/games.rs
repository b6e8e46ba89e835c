//! The games that a report can list and replay. Each is a row of values, and each text is held only once.

use fivescan::{Colour, OwnedRecord, Record, files::without_folders};
use indexmap::IndexSet;
use serde_json::{Value, json};

use super::text::{embedded, short_name};
use crate::render::replay::{Replay, date_of};

/// The first values of a row, which are places among the words.
const TEXTS: [&str; 10] = [
    "source",
    "black_player",
    "white_player",
    "event",
    "date",
    "round",
    "opening",
    "termination",
    "result",
    "play",
];
/// The others.
const FIELDS: [&str; 4] = ["index", "plies", "disputed", "replay"];

#[derive(Default)]
pub struct Games {
    words: IndexSet<String>,
    /// Each with its source and its place there.
    rows: Vec<((String, u64), Value)>,
}

impl Games {
    pub fn len(&self) -> usize {
        self.rows.len()
    }

    /// Adds as many of the first `records` as fit in `bytes`, and puts them before the others.
    pub fn add(&mut self, records: &[OwnedRecord], bytes: usize) {
        let mut others = std::mem::take(&mut self.rows);
        let mut used = 0;
        for record in records.iter().map(OwnedRecord::record) {
            let key = (record.source().to_owned(), record.index());
            if let Some(place) = others.iter().position(|(known, _)| *known == key) {
                self.rows.push(others.remove(place));
                continue;
            }
            let known_words = self.words.len();
            let row = self.row(&record);
            let new_words: Vec<_> = self.words.iter().skip(known_words).collect();
            used += embedded(&json!([row, new_words])).len();
            if used > bytes {
                self.words.truncate(known_words);
                break;
            }
            self.rows.push((key, row));
        }
        self.rows.extend(others);
    }

    fn row(&mut self, record: &Record) -> Value {
        let (date, round) = (date_of(record), record.round());
        let texts: [Option<&str>; TEXTS.len()] = [
            Some(without_folders(record.source())),
            record.player(Colour::Black),
            record.player(Colour::White),
            record.event(),
            date.as_deref(),
            round.as_deref(),
            record.opening_name(),
            record.termination().map(|termination| termination.name()),
            record.result().map(|result| result.name()),
            Some(record.play().name()),
        ];
        let places = texts.map(|text| json!(text.map(|text| self.words.insert_full(short_name(text)).0)));
        let fields: [Value; FIELDS.len()] = [
            json!(record.index()),
            json!(record.plies()),
            json!(record.is_disputed()),
            json!(Replay::of(record)),
        ];
        places.into_iter().chain(fields).collect()
    }

    pub fn to_json(&self) -> Value {
        let rows: Vec<&Value> = self.rows.iter().map(|(_, row)| row).collect();
        json!({ "texts": TEXTS, "fields": FIELDS, "words": self.words, "rows": rows })
    }
}
