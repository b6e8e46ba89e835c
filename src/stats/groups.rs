//! Counting each group of records by itself.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Overview, counts::Counts};
use crate::{
    board::Colour,
    names::named,
    record::{Play, Record, Spellings, Termination, comparable},
    rules::Rule,
};

named! {
    /// What to group records by.
    #[non_exhaustive]
    pub enum GroupBy ("key to group by") {
        /// The rule that they were judged by.
        Rule = "rule",
        /// The size of the board.
        Size = "size",
        /// The file that they came from.
        Source = "source",
        /// The event.
        Event = "event",
        /// The year of their date.
        Year = "year",
        /// The players. A game is in the group of each.
        Player = "player",
        /// The named renju opening, or `other`.
        Opening = "opening",
        /// The year and the month of their date.
        Month = "month",
        /// How their files say that they ended.
        Termination = "termination",
        /// The opponent of the player from whose side a game is seen. It is seen from both.
        Opponent = "opponent",
        /// The colour of that player.
        Colour = "colour",
    }
}

impl GroupBy {
    /// Whether its value depends on the side from which a game is seen.
    fn takes_sides(self) -> bool {
        matches!(self, Self::Player | Self::Opponent | Self::Colour)
    }

    /// The value for the player of `side`; empty if the record has none.
    fn value(self, record: &Record, side: Colour) -> String {
        match self {
            Self::Rule => record.rule().map_or("", Rule::name).into(),
            Self::Size => record.size().to_string(),
            Self::Source => record.source().into(),
            Self::Event => record.event().unwrap_or_default().into(),
            Self::Year => record.iso_date().map(|date| date.year().to_string()).unwrap_or_default(),
            Self::Month => {
                let date = record.iso_date().map(|date| date.to_string()).unwrap_or_default();
                date.get(.."2021-06".len()).unwrap_or_default().into()
            }
            Self::Opening if record.play() != Play::Played => String::new(),
            Self::Opening => record.opening_name().unwrap_or("other").into(),
            Self::Termination => record.termination().map_or("", Termination::name).into(),
            Self::Player => record.raw.seat(side).into(),
            Self::Opponent => record.raw.seat(side.other()).into(),
            Self::Colour => side.name().into(),
        }
    }
}

/// The records that share their values of [`Statistics::by`](super::Statistics::by).
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Group {
    /// The value of each key, where the records have one.
    pub keys: BTreeMap<GroupBy, Option<String>>,
    /// Their totals.
    #[serde(flatten)]
    pub overview: Overview,
}

/// What stands between the values in the name of a group.
const SEPARATOR: char = '\0';

#[derive(Debug, Default, Clone, Serialize, Deserialize)]
pub(super) struct Groups(pub BTreeMap<String, Counts>);

impl Groups {
    pub fn add(&mut self, keys: &[GroupBy], record: &Record) {
        let takes_sides = keys.iter().any(|key| key.takes_sides());
        match record.side() {
            // By `player`, both players have a group whatever the filter.
            Some(side) if !keys.contains(&GroupBy::Player) => {
                self.add_from_side(name_of(keys, record, side), record, side)
            }
            _ if takes_sides && record.play() == Play::Bye => {
                let side =
                    if record.raw.seat(Colour::Black).is_empty() { Colour::White } else { Colour::Black };
                self.add_from_side(name_of(keys, record, side), record, side);
            }
            _ if takes_sides => {
                let [black, white] = [Colour::Black, Colour::White].map(|side| name_of(keys, record, side));
                if comparable(&black) == comparable(&white) {
                    // A game that is in one group from both sides is still one record.
                    self.0.entry(white).or_default().add_own(record, Colour::White);
                } else {
                    self.add_from_side(white, record, Colour::White);
                }
                self.add_from_side(black, record, Colour::Black);
            }
            _ => self.0.entry(name_of(keys, record, Colour::Black)).or_default().add(record),
        }
    }

    fn add_from_side(&mut self, name: String, record: &Record, side: Colour) {
        let group = self.0.entry(name).or_default();
        group.add(record);
        group.add_own(record, side);
    }

    pub fn merge(&mut self, other: &Self) {
        for (name, group) in &other.0 {
            self.0.entry(name.clone()).or_default().merge(group);
        }
    }

    /// Names that differ only in letter case make one group. `players` says how to spell theirs.
    pub fn work_out(&self, keys: &[GroupBy], players: &Spellings) -> Vec<Group> {
        let values_in = |name| str::splitn(name, keys.len(), SEPARATOR).zip(keys);
        let events = Spellings::of(self.0.iter().flat_map(|(name, counts)| {
            let events = values_in(name).filter(|&(_, &key)| key == GroupBy::Event);
            events.map(|(event, _)| (event, counts.records()))
        }));
        let mut by_values = BTreeMap::<Vec<&str>, Counts>::new();
        for (name, counts) in &self.0 {
            let values = values_in(name).map(|(value, key)| match key {
                GroupBy::Player | GroupBy::Opponent => players.get(value),
                GroupBy::Event => events.get(value),
                _ => value,
            });
            by_values.entry(values.collect()).or_default().merge(counts);
        }
        let group = |(values, counts): (Vec<&str>, Counts)| {
            let known = |value: &&str| (!value.is_empty()).then(|| (*value).to_owned());
            Group {
                overview: Overview::of(&counts),
                keys: keys.iter().copied().zip(values.iter().map(known)).collect(),
            }
        };
        by_values.into_iter().map(group).collect()
    }
}

fn name_of(keys: &[GroupBy], record: &Record, side: Colour) -> String {
    if let [key] = keys {
        return key.value(record, side);
    }
    let values: Vec<String> =
        keys.iter().map(|key| key.value(record, side).replace(SEPARATOR, "\u{fffd}")).collect();
    values.join(&SEPARATOR.to_string())
}
