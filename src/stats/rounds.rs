//! Whether the games are those of one event, and who met whom in each of its rounds.

use std::{collections::BTreeMap, fmt};

use serde::{Deserialize, Serialize};

use super::{ResultCounts, counts::total};
use crate::{
    board::Colour,
    record::{Counted, Play, SideResult},
};

/// More than these are the numbers of games, and make no table.
pub(super) const MOST_ROUNDS: usize = 100;

/// What a player had in one round. It prints as a Swiss table has it: the opponent's rank, `b` or `w`, and then `1`, `½`
/// or `0`, as in `12b1`. A forfeit ends in `+`, `=` or `-`, a game without a result in `*`, and a bye is `bye 1`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct RoundResult {
    /// The round's name.
    pub round: String,
    /// Whether it was played.
    pub play: Play,
    /// The opponent, if one is named.
    pub opponent: Option<String>,
    /// Their rank.
    pub opponent_rank: Option<u32>,
    /// The player's colour.
    pub colour: Colour,
    /// The player's result.
    pub result: Option<SideResult>,
    /// How many records say just this. It is 1, unless the player has several games in the round.
    pub games: u64,
    /// As it prints.
    pub text: String,
}

impl fmt::Display for RoundResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let signs = if self.play == Play::Forfeit { ["+", "-", "="] } else { ["1", "0", "½"] };
        let sign = self.result.map_or("*", |result| signs[result as usize]);
        match (self.play, self.opponent_rank) {
            (Play::Bye, _) => write!(f, "bye {sign}")?,
            (_, Some(rank)) => write!(f, "{rank}{}{sign}", &self.colour.name()[..1])?,
            (_, None) => write!(f, "?{}{sign}", &self.colour.name()[..1])?,
        }
        if self.games > 1 { write!(f, "×{}", self.games) } else { Ok(()) }
    }
}

/// The events of the records so far. Each step is final, so the order of the records makes no difference.
#[derive(Debug, Default, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Events {
    #[default]
    Unseen,
    /// Its comparable name, which is empty if the records have none.
    One(String),
    Several,
}

/// Black, White, and whether they played.
type Seating<Player> = (Player, Player, Play);

/// The games of each round, as long as they are of one event and of few enough rounds.
#[derive(Debug, Default, Clone)]
pub(super) struct Rounds {
    pub events: Events,
    pub has_too_many: bool,
    by_name: BTreeMap<String, BTreeMap<Seating<u32>, ResultCounts>>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct SavedRounds {
    events: Events,
    has_too_many: bool,
    games: Vec<(String, Seating<String>, ResultCounts)>,
}

impl Rounds {
    pub fn see_events(&mut self, events: &Events) {
        if self.events == Events::Unseen {
            self.events = events.clone();
        } else if ![&Events::Unseen, &self.events].contains(&events) {
            self.events = Events::Several;
        }
        if self.events == Events::Several {
            self.by_name.clear();
            self.has_too_many = false;
        }
    }

    fn give_up(&mut self) {
        self.by_name.clear();
        self.has_too_many = self.events != Events::Several;
    }

    pub fn add(&mut self, round: String, seating: Seating<u32>, results: ResultCounts) {
        if self.events != Events::Several && !self.has_too_many {
            self.by_name.entry(round).or_default().entry(seating).or_default().merge(results);
        }
        if self.by_name.len() > MOST_ROUNDS {
            self.give_up();
        }
    }

    pub fn add_game(&mut self, round: String, seating: Seating<u32>, result: Counted) {
        let mut results = ResultCounts::default();
        results.add(result);
        self.add(round, seating, results);
    }

    /// `ids_here` has the id of each player of `other`.
    pub fn merge(&mut self, other: &Self, ids_here: &[u32]) {
        self.see_events(&other.events);
        if other.has_too_many {
            self.give_up();
        }
        for (round, (black, white, play), results) in other.iter() {
            self.add(round.into(), (ids_here[black], ids_here[white], play), results);
        }
    }

    /// Numbers come first, and `game 2` before `game 10`.
    pub fn names(&self) -> Vec<String> {
        let mut names: Vec<String> = self.by_name.keys().cloned().collect();
        names.sort_by_cached_key(|name| {
            let (word, rest) = name.split_at(name.find(|c: char| c.is_ascii_digit()).unwrap_or(name.len()));
            let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
            (word.to_owned(), rest[..digits].parse::<u32>().ok())
        });
        names
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, Seating<usize>, ResultCounts)> {
        self.by_name.iter().flat_map(|(round, games)| {
            games.iter().map(|(&(black, white, play), &results)| {
                (round.as_str(), (black as usize, white as usize, play), results)
            })
        })
    }

    pub fn games(&self) -> u64 {
        total(self.iter().map(|(.., results)| results.games()))
    }

    pub fn saved(&self, names: &[&str]) -> SavedRounds {
        let mut games = Vec::new();
        for (round, (black, white, play), results) in self.iter() {
            games.push((round.to_owned(), (names[black].to_owned(), names[white].to_owned(), play), results));
        }
        games.sort_unstable_by(|a, b| (&a.0, &a.1).cmp(&(&b.0, &b.1)));
        SavedRounds { events: self.events.clone(), has_too_many: self.has_too_many, games }
    }

    pub fn restored(saved: SavedRounds, mut id_of: impl FnMut(&str) -> u32) -> Self {
        let mut rounds = Self { events: saved.events, has_too_many: saved.has_too_many, ..Self::default() };
        for (round, (black, white, play), results) in saved.games {
            rounds.add(round, (id_of(&black), id_of(&white), play), results);
        }
        rounds
    }
}
