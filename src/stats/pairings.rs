//! Who played whom, and how it went. Only pairs that met take room.

use std::{borrow::Cow, hash::Hash};

use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use super::{ResultCounts, TimeUse};
use crate::{
    board::Colour,
    record::{Counted, Detail, RawRecords, Record, Selection, Spellings, Termination, WonBy},
};

/// The form in which a tally is saved. Each entry starts with the names.
#[derive(Default, Serialize, Deserialize)]
struct Saved {
    results: Vec<(String, String, ResultCounts)>,
    terminated: Vec<(String, Termination, ResultCounts)>,
    ways: Vec<(String, WonBy, ResultCounts)>,
    by_proofs: Vec<(String, ResultCounts)>,
    times: Vec<(String, TimeUse)>,
}

#[derive(Debug, Default, Clone, Serialize, Deserialize)]
#[serde(from = "Saved", into = "Saved")]
pub(super) struct Pairings {
    ids: HashMap<String, u32>,
    /// By Black's and White's ids.
    results: HashMap<(u32, u32), ResultCounts>,
    /// How each player's games of each termination went, counted as if they had always had Black.
    terminated: HashMap<(u32, Termination), ResultCounts>,
    /// Likewise, their games that were won in each way, by either side.
    ways: HashMap<(u32, WonBy), ResultCounts>,
    /// Likewise, all their games if each proved result counted.
    by_proofs: HashMap<u32, ResultCounts>,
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
    fn id(&mut self, name: &str) -> u32 {
        if let Some(&id) = self.ids.get(name) {
            return id;
        }
        let id = self.ids.len() as u32;
        self.ids.insert(name.into(), id);
        id
    }

    /// Counts the chosen games that name a player, which have these `results`. `ways` is empty unless those are counted.
    pub fn add(
        &mut self,
        records: &RawRecords,
        selection: &Selection,
        results: &[Counted],
        ways: &[Option<WonBy>],
        counts_times: bool,
    ) {
        // A batch has few different names, so each is looked up only once.
        let mut ids = vec![None; records.strings.len()];
        for (place, (number, &result)) in selection.numbers().zip(results).enumerate() {
            let names =
                [Detail::BlackPlayer, Detail::WhitePlayer].map(|which| records.string_id(which, number));
            if names == [0, 0] {
                continue;
            }
            let players = names.map(|name| *ids[name].get_or_insert_with(|| self.id(records.names[name])));
            self.results(players[0], players[1]).add(result);
            if counts_times {
                players
                    .into_iter()
                    .zip(TimeUse::of(&selection.get(records, place)))
                    .for_each(|(player, time)| self.add_time(player, time));
            }
            if let Some(termination) = records.facts.get(number).termination() {
                add_for_both(&mut self.terminated, players, termination, result);
            }
            if let Some(&Some(way)) = ways.get(place) {
                add_for_both(&mut self.ways, players, way, result);
            }
        }
    }

    #[inline]
    fn results(&mut self, black: u32, white: u32) -> &mut ResultCounts {
        self.results.entry((black, white)).or_default()
    }

    /// The games of the player `name` that have a termination, counted as if they had always had Black.
    pub fn terminations_of(&self, name: &str) -> impl Iterator<Item = (Termination, ResultCounts)> {
        let id = self.ids.get(name).copied();
        let counts_of = move |&termination| Some((termination, *self.terminated.get(&(id?, termination))?));
        Termination::ALL.iter().filter_map(counts_of)
    }

    /// Likewise, those that were won in each way.
    pub fn ways_of(&self, name: &str) -> impl Iterator<Item = (WonBy, ResultCounts)> {
        let id = self.ids.get(name).copied();
        WonBy::ALL.iter().filter_map(move |&way| Some((way, *self.ways.get(&(id?, way))?)))
    }

    /// `result` is how the record counts by its proof.
    pub fn add_by_proof(&mut self, record: &Record, result: Counted) {
        for &colour in Colour::ALL {
            let Some(player) = record.player(colour).map(|name| self.id(name)) else { continue };
            self.by_proofs.entry(player).or_default().add(result.seen_from(colour));
        }
    }

    pub fn by_proofs_of(&self, name: &str) -> Option<ResultCounts> {
        self.by_proofs.get(self.ids.get(name)?).copied()
    }

    fn add_time(&mut self, player: u32, time: TimeUse) {
        self.times.entry(player).or_default().add(time);
    }

    pub fn time_of(&self, name: &str) -> Option<TimeUse> {
        self.times.get(self.ids.get(name)?)?.if_any()
    }

    /// Each game counts once for each of its players.
    pub fn terminated_games(&self) -> impl Iterator<Item = u64> {
        self.terminated.values().map(|results| results.games())
    }

    /// Likewise.
    pub fn games_with_ways(&self) -> impl Iterator<Item = u64> {
        self.ways.values().map(|results| results.games())
    }

    /// Likewise.
    pub fn games_by_proofs(&self) -> impl Iterator<Item = u64> {
        self.by_proofs.values().map(|results| results.games())
    }

    pub fn games(&self) -> impl Iterator<Item = u64> {
        self.results.values().map(|results| results.games())
    }

    pub fn spellings(&self) -> Spellings {
        let (names, pairings) = self.sorted();
        let players_of = |pairing: &Pairing| {
            [pairing.black, pairing.white].map(|player| (names[player], pairing.results.games()))
        };
        Spellings::of(pairings.iter().flat_map(players_of))
    }

    /// The same, with each player under one name.
    pub fn spelled(&self, spellings: &Spellings) -> Cow<'_, Self> {
        if spellings.is_empty() {
            return Cow::Borrowed(self);
        }
        let mut spelled = Self::default();
        spelled.merge_as(self, spellings);
        Cow::Owned(spelled)
    }

    pub fn merge(&mut self, other: &Self) {
        self.merge_as(other, &Spellings::default());
    }

    fn merge_as(&mut self, other: &Self, spellings: &Spellings) {
        let mut ids_here = vec![0; other.ids.len()];
        for (name, &id) in &other.ids {
            ids_here[id as usize] = self.id(spellings.get(name));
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
        for (&player, &results) in &other.by_proofs {
            self.by_proofs.entry(ids_here[player as usize]).or_default().merge(results);
        }
        for (&(player, way), &results) in &other.ways {
            self.ways.entry((ids_here[player as usize], way)).or_default().merge(results);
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

/// Counts a game of this `kind` from the side of each of its players.
fn add_for_both<Kind: Copy + Eq + Hash>(
    counts: &mut HashMap<(u32, Kind), ResultCounts>,
    players: [u32; 2],
    kind: Kind,
    result: Counted,
) {
    for (player, &colour) in players.into_iter().zip(Colour::ALL) {
        counts.entry((player, kind)).or_default().add(result.seen_from(colour));
    }
}

impl From<Pairings> for Saved {
    fn from(pairings: Pairings) -> Self {
        let (names, sorted) = pairings.sorted();
        let mut saved = Self::default();
        for pair in sorted {
            saved.results.push((names[pair.black].into(), names[pair.white].into(), pair.results));
        }
        for name in names {
            saved.ways.extend(pairings.ways_of(name).map(|(way, results)| (name.into(), way, results)));
            saved.by_proofs.extend(pairings.by_proofs_of(name).map(|results| (name.into(), results)));
            saved.times.extend(pairings.time_of(name).map(|time| (name.into(), time)));
            saved
                .terminated
                .extend(pairings.terminations_of(name).map(|(how, results)| (name.into(), how, results)));
        }
        saved
    }
}

impl From<Saved> for Pairings {
    fn from(saved: Saved) -> Self {
        let mut pairings = Self::default();
        for (black, white, results) in saved.results {
            let black = pairings.id(&black);
            let white = pairings.id(&white);
            pairings.results(black, white).merge(results);
        }
        for (player, way, results) in saved.ways {
            let player = pairings.id(&player);
            pairings.ways.entry((player, way)).or_default().merge(results);
        }
        for (player, results) in saved.by_proofs {
            let player = pairings.id(&player);
            pairings.by_proofs.entry(player).or_default().merge(results);
        }
        for (player, time) in saved.times {
            let player = pairings.id(&player);
            pairings.add_time(player, time);
        }
        for (player, termination, results) in saved.terminated {
            let player = pairings.id(&player);
            pairings.terminated.entry((player, termination)).or_default().merge(results);
        }
        pairings
    }
}
