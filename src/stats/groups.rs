//! Counting each group of records by itself.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Overview, Score, WinsLossesDraws, counts::Counts};
use crate::{
    board::Colour,
    names::named,
    record::{Record, Termination},
    rules::Outcome,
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
            Self::Rule => record.rule().to_string(),
            Self::Size => record.size().to_string(),
            Self::Source => record.source().into(),
            Self::Event => record.event().unwrap_or_default().into(),
            Self::Year => record.iso_date().map(|date| date.year().to_string()).unwrap_or_default(),
            Self::Month => {
                let date = record.iso_date().map(|date| date.to_string()).unwrap_or_default();
                date.get(.."2021-06".len()).unwrap_or_default().into()
            }
            Self::Opening => record.opening_name().unwrap_or("other").into(),
            Self::Termination => record.termination().map_or("", Termination::name).into(),
            Self::Player => record.player(side).unwrap_or_default().into(),
            Self::Opponent => record.player(side.other()).unwrap_or_default().into(),
            Self::Colour => side.name().into(),
        }
    }
}

/// The records that share their values of [`Statistics::by`](super::Statistics::by).
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Group {
    /// The value, or the values with ` / ` between them; `None` for the records that have none.
    pub key: Option<String>,
    /// Their totals.
    #[serde(flatten)]
    pub overview: Overview,
    /// The value of each key, where the records have one.
    pub keys: BTreeMap<GroupBy, Option<String>>,
    /// If the groups are by player, opponent or colour: the results from the player's side.
    pub player_results: Option<WinsLossesDraws>,
    /// The player's score in those.
    pub player_score: Option<Score>,
}

/// What stands between the values in the name of a group.
const SEPARATOR: char = '\0';

#[derive(Debug, Default, Clone, Serialize, Deserialize)]
pub(super) struct Groups(pub BTreeMap<String, Counts>);

impl Groups {
    /// `side` is the only one to see the game from, if a filter has named its player.
    pub fn add(&mut self, keys: &[GroupBy], record: &Record, side: Option<Colour>) {
        let takes_sides = keys.iter().any(|key| key.takes_sides());
        // By `player`, both players have a group whatever the filter.
        let only_side = side.filter(|_| !keys.contains(&GroupBy::Player));
        let sides = Colour::ALL.iter().filter(|&&side| only_side.is_none_or(|only| only == side));
        let mut last_name = None;
        for &side in sides.take(if takes_sides { 2 } else { 1 }) {
            let name = name_of(keys, record, side);
            if !self.0.contains_key(&name) {
                self.0.insert(name.clone(), Counts::default());
            }
            let Some(group) = self.0.get_mut(&name) else { continue };
            if takes_sides {
                group.own.add(
                    record
                        .result()
                        .map(|result| if side == Colour::Black { result } else { Outcome::swapped(result) }),
                );
            }
            if last_name.as_ref() != Some(&name) {
                group.add(record);
            }
            last_name = Some(name);
        }
    }

    pub fn merge(&mut self, other: &Self) {
        for (name, group) in &other.0 {
            self.0.entry(name.clone()).or_default().merge(group);
        }
    }

    pub fn work_out(&self, keys: &[GroupBy]) -> Vec<Group> {
        let takes_sides = keys.iter().any(|key| key.takes_sides());
        let group = |(name, group): (&String, &Counts)| {
            let values: Vec<&str> = name.splitn(keys.len(), SEPARATOR).collect();
            let known = |value: &&str| (!value.is_empty()).then(|| (*value).to_owned());
            let own = takes_sides.then(|| WinsLossesDraws::of(group.own.into(), Colour::Black));
            Group {
                key: values.iter().any(|value| !value.is_empty()).then(|| values.join(" / ")),
                overview: Overview::of(group),
                keys: keys.iter().copied().zip(values.iter().map(known)).collect(),
                player_results: own,
                player_score: own.and_then(WinsLossesDraws::score),
            }
        };
        self.0.iter().map(group).collect()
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
