//! The games that the page can replay.

use fivescan::{Colour, OwnedRecord, Record};
use serde_json::{Value, json};

use super::{
    players::Lookup,
    text::{short, short_name},
};
use crate::render::{replay::Replay, terminal};

/// JSON that cannot end the script element that holds it.
pub fn embedded(value: &Value) -> String {
    value.to_string().replace('<', "\\u003c")
}

/// As many of `games` as fit in `bytes`.
fn fitting(games: impl Iterator<Item = Value>, bytes: usize) -> Vec<Value> {
    let mut used = 0;
    games
        .take_while(|game| {
            used += embedded(game).len() + 1;
            used <= bytes
        })
        .collect()
}

pub fn flawed(records: &[OwnedRecord], bytes: usize) -> Vec<Value> {
    let game = |record: Record| {
        let place = terminal::public_place(&record);
        json!({
            "title": short(&place, 200),
            "story": record.describe(),
            "findings": record.findings().collect::<Vec<_>>(),
            "black": record.player(Colour::Black).map(short_name),
            "white": record.player(Colour::White).map(short_name),
            "replay": Replay::of(&record),
        })
    };
    fitting(records.iter().map(|record| game(record.record())), bytes)
}

/// Each as the places of its two players, its result and its replay.
pub fn listed(records: &[OwnedRecord], lookup: &Lookup, bytes: usize) -> Vec<Value> {
    let game = |record: Record| {
        let place = |colour| lookup.places.get(record.player(colour)?);
        json!([place(Colour::Black), place(Colour::White), record.result(), Replay::of(&record)])
    };
    if lookup.names.is_empty() {
        Vec::new()
    } else {
        fitting(records.iter().map(|record| game(record.record())), bytes)
    }
}
