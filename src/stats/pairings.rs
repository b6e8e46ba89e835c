//! Who played whom, and how it went. Only pairs that met take room.

use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use super::ResultCounts;

/// Black's name, White's name and their results: the form in which a tally is saved.
type NamedPairing = (String, String, ResultCounts);

#[derive(Debug, Default, Clone, Serialize, Deserialize)]
#[serde(from = "Vec<NamedPairing>", into = "Vec<NamedPairing>")]
pub(super) struct Pairings {
    ids: HashMap<String, u32>,
    /// By Black's and White's ids.
    results: HashMap<(u32, u32), ResultCounts>,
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

impl From<Pairings> for Vec<NamedPairing> {
    fn from(pairings: Pairings) -> Self {
        let (names, sorted) = pairings.sorted();
        sorted.iter().map(|pair| (names[pair.black].into(), names[pair.white].into(), pair.results)).collect()
    }
}

impl From<Vec<NamedPairing>> for Pairings {
    fn from(named: Vec<NamedPairing>) -> Self {
        let mut pairings = Self::default();
        for (black, white, results) in named {
            let black = pairings.id(&black);
            let white = pairings.id(&white);
            pairings.results(black, white).merge(results);
        }
        pairings
    }
}
