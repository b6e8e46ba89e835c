//! Who played whom, and how it went. Only pairs that met take room.

use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use super::counts::Results;

#[derive(Debug, Default, Clone, Serialize, Deserialize)]
#[serde(from = "Vec<(String, String, Results)>", into = "Vec<(String, String, Results)>")]
pub(super) struct Pairings {
    ids: HashMap<String, u32>,
    /// By Black's and White's ids.
    results: HashMap<(u32, u32), Results>,
}

impl Pairings {
    /// The empty name stands for a player who is not known.
    pub fn id(&mut self, name: &str) -> u32 {
        self.ids.get(name).copied().unwrap_or_else(|| {
            self.ids.insert(name.into(), self.ids.len() as u32);
            self.ids.len() as u32 - 1
        })
    }

    #[inline]
    pub fn results(&mut self, [black, white]: [u32; 2]) -> &mut Results {
        self.results.entry((black, white)).or_default()
    }

    pub fn merge(&mut self, other: &Self) {
        let mut ids = vec![0; other.ids.len()];
        other.ids.iter().for_each(|(name, &id)| ids[id as usize] = self.id(name));
        for (&(black, white), &results) in &other.results {
            self.results([black, white].map(|id| ids[id as usize])).merge(results);
        }
    }

    /// The names in order, and the pairings by places in that list, in order too.
    pub fn sorted(&self) -> (Vec<&str>, Vec<(usize, usize, Results)>) {
        let mut names: Vec<(&str, u32)> = self.ids.iter().map(|(name, &id)| (name.as_str(), id)).collect();
        names.sort_unstable();
        let mut places = vec![0; names.len()];
        names.iter().enumerate().for_each(|(place, &(_, id))| places[id as usize] = place);
        let placed = |(&(black, white), &results): (&(u32, u32), &Results)| {
            (places[black as usize], places[white as usize], results)
        };
        let mut pairs: Vec<_> = self.results.iter().map(placed).collect();
        pairs.sort_unstable_by_key(|&(black, white, _)| (black, white));
        (names.into_iter().map(|(name, _)| name).collect(), pairs)
    }
}

impl From<Pairings> for Vec<(String, String, Results)> {
    fn from(pairings: Pairings) -> Self {
        let (names, pairs) = pairings.sorted();
        pairs
            .into_iter()
            .map(|(black, white, results)| (names[black].into(), names[white].into(), results))
            .collect()
    }
}

impl From<Vec<(String, String, Results)>> for Pairings {
    fn from(pairs: Vec<(String, String, Results)>) -> Self {
        let mut pairings = Self::default();
        for (black, white, results) in pairs {
            let ids = [pairings.id(&black), pairings.id(&white)];
            pairings.results(ids).merge(results);
        }
        pairings
    }
}
