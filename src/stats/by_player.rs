//! Sums that are kept for each player, by some kind. Only what a player has takes room.

use std::hash::Hash;

use foldhash::HashMap;

use super::{ResultCounts, counts::total};

pub(super) trait Sum: Copy + Default {
    fn merge(&mut self, other: Self);

    /// How many games went into it.
    fn games(self) -> u64;
}

impl Sum for ResultCounts {
    fn merge(&mut self, other: Self) {
        self.merge(other);
    }

    fn games(self) -> u64 {
        self.games()
    }
}

/// Results in it are counted as if the player had always had Black.
#[derive(Debug, Clone)]
pub(super) struct ByPlayer<Kind, Value = ResultCounts>(HashMap<(u32, Kind), Value>);

/// The same with names for ids, in order.
pub(super) type Saved<Kind, Value = ResultCounts> = Vec<(String, Kind, Value)>;

impl<Kind, Value> Default for ByPlayer<Kind, Value> {
    fn default() -> Self {
        Self(HashMap::default())
    }
}

impl<Kind: Copy + Ord + Hash, Value: Sum> ByPlayer<Kind, Value> {
    #[inline]
    pub fn of(&mut self, player: u32, kind: Kind) -> &mut Value {
        self.0.entry((player, kind)).or_default()
    }

    /// In no order.
    pub fn iter(&self) -> impl Iterator<Item = (usize, Kind, Value)> {
        self.0.iter().map(|(&(player, kind), &value)| (player as usize, kind, value))
    }

    pub fn games(&self) -> u64 {
        total(self.0.values().map(|value| value.games()))
    }

    /// `ids_here` has the id of each player of `other`.
    pub fn merge(&mut self, other: &Self, ids_here: &[u32]) {
        other.iter().for_each(|(player, kind, value)| self.of(ids_here[player], kind).merge(value));
    }

    pub fn saved(&self, names: &[&str]) -> Saved<Kind, Value> {
        let mut saved: Saved<Kind, Value> =
            self.iter().map(|(player, kind, value)| (names[player].into(), kind, value)).collect();
        saved.sort_unstable_by(|a, b| (&a.0, a.1).cmp(&(&b.0, b.1)));
        saved
    }

    pub fn restored(saved: Saved<Kind, Value>, mut id_of: impl FnMut(&str) -> u32) -> Self {
        let mut sums = Self::default();
        saved.into_iter().for_each(|(name, kind, value)| sums.of(id_of(&name), kind).merge(value));
        sums
    }
}
