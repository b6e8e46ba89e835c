//! Who played whom, and how it went. Only pairs that met take room.

use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use super::{ResultCounts, TimeUse};
use crate::{board::Colour, record::Termination, rules::Outcome};

/// The form in which a tally is saved.
#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum Saved {
    /// Black's name, White's name and their results.
    Pairing(String, String, ResultCounts),
    Terminated {
        player: String,
        termination: Termination,
        results: ResultCounts,
    },
    Timed {
        player: String,
        time: TimeUse,
    },
}

#[derive(Debug, Default, Clone, Serialize, Deserialize)]
#[serde(from = "Vec<Saved>", into = "Vec<Saved>")]
pub(super) struct Pairings {
    ids: HashMap<String, u32>,
    /// By Black's and White's ids.
    results: HashMap<(u32, u32), ResultCounts>,
    /// How each player's games of each termination went, counted as if they had always had Black.
    terminated: HashMap<(u32, Termination), ResultCounts>,
    times: HashMap<u32, TimeUse>,
}

/// The games of two players with the same colours. The players are places in a list of names.
pub(super) struct Pairing {
    pub black: usize,
    pub white: usize,
    pub results: ResultCounts,
}

impl Pairings {
    /// The empty name stands for a player who is not known.
    pub fn id(&mut self, name: &str) -> u32 {
        if let Some(&id) = self.ids.get(name) {
            return id;
        }
        let id = self.ids.len() as u32;
        self.ids.insert(name.into(), id);
        id
    }

    #[inline]
    pub fn results(&mut self, black: u32, white: u32) -> &mut ResultCounts {
        self.results.entry((black, white)).or_default()
    }

    pub fn add_termination(&mut self, players: [u32; 2], termination: Termination, result: Option<Outcome>) {
        for (player, &colour) in players.into_iter().zip(Colour::ALL) {
            let result = if colour == Colour::Black { result } else { result.map(Outcome::swapped) };
            self.terminated.entry((player, termination)).or_default().add(result);
        }
    }

    /// The games of the player `name` that have a termination, counted as if they had always had Black.
    pub fn terminations_of(&self, name: &str) -> impl Iterator<Item = (Termination, ResultCounts)> {
        let id = self.ids.get(name).copied();
        let counts_of = move |&termination| Some((termination, *self.terminated.get(&(id?, termination))?));
        Termination::ALL.iter().filter_map(counts_of)
    }

    pub fn add_time(&mut self, player: u32, time: TimeUse) {
        self.times.entry(player).or_default().add(time);
    }

    pub fn time_of(&self, name: &str) -> Option<TimeUse> {
        self.times.get(self.ids.get(name)?)?.if_any()
    }

    /// Each game counts once for each of its players.
    pub fn terminated_games(&self) -> impl Iterator<Item = u64> {
        self.terminated.values().map(|results| results.games())
    }

    pub fn games(&self) -> impl Iterator<Item = u64> {
        self.results.values().map(|results| results.games())
    }

    pub fn merge(&mut self, other: &Self) {
        let mut ids_here = vec![0; other.ids.len()];
        for (name, &id) in &other.ids {
            ids_here[id as usize] = self.id(name);
        }
        for (&(black, white), &results) in &other.results {
            self.results(ids_here[black as usize], ids_here[white as usize]).merge(results);
        }
        for (&player, &time) in &other.times {
            self.add_time(ids_here[player as usize], time);
        }
        for (&(player, termination), &results) in &other.terminated {
            self.terminated.entry((ids_here[player as usize], termination)).or_default().merge(results);
        }
    }

    /// The names and the pairings, both in an order that does not depend on the order of the input.
    pub fn sorted(&self) -> (Vec<&str>, Vec<Pairing>) {
        let mut names: Vec<(&str, u32)> = self.ids.iter().map(|(name, &id)| (name.as_str(), id)).collect();
        names.sort_unstable();
        let mut places = vec![0; names.len()];
        for (place, &(_, id)) in names.iter().enumerate() {
            places[id as usize] = place;
        }
        let mut pairings = Vec::with_capacity(self.results.len());
        for (&(black, white), &results) in &self.results {
            pairings.push(Pairing { black: places[black as usize], white: places[white as usize], results });
        }
        pairings.sort_unstable_by_key(|pairing| (pairing.black, pairing.white));
        (names.into_iter().map(|(name, _)| name).collect(), pairings)
    }
}

impl From<Pairings> for Vec<Saved> {
    fn from(pairings: Pairings) -> Self {
        let (names, sorted) = pairings.sorted();
        let mut saved = Self::new();
        for pair in sorted {
            saved.push(Saved::Pairing(names[pair.black].into(), names[pair.white].into(), pair.results));
        }
        for name in names {
            saved.extend(pairings.time_of(name).map(|time| Saved::Timed { player: name.into(), time }));
            for (termination, results) in pairings.terminations_of(name) {
                saved.push(Saved::Terminated { player: name.into(), termination, results });
            }
        }
        saved
    }
}

impl From<Vec<Saved>> for Pairings {
    fn from(saved: Vec<Saved>) -> Self {
        let mut pairings = Self::default();
        for entry in saved {
            match entry {
                Saved::Pairing(black, white, results) => {
                    let black = pairings.id(&black);
                    let white = pairings.id(&white);
                    pairings.results(black, white).merge(results);
                }
                Saved::Timed { player, time } => {
                    let player = pairings.id(&player);
                    pairings.add_time(player, time);
                }
                Saved::Terminated { player, termination, results } => {
                    let player = pairings.id(&player);
                    pairings.terminated.entry((player, termination)).or_default().merge(results);
                }
            }
        }
        pairings
    }
}
