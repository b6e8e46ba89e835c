//! The first record of each kind, in memory.

use std::{collections::BTreeSet, hash::BuildHasher};

use foldhash::{HashMap, fast::RandomState};
use hashbrown::HashTable;

use super::{
    Sameness,
    entry::Entry,
    mark::{Mark, Repeat},
};

/// What becomes of a record.
#[derive(Clone, Copy)]
pub(crate) enum Fate {
    Kept,
    /// It is the first of its kind, and a later one contradicts its result.
    KeptWithoutResult,
    Dropped(Repeat),
}

pub(crate) struct Kinds {
    sameness: Sameness,
    hasher: RandomState,
    entries: Vec<u8>,
    /// The hash of each entry's key, so that growing reads no entry, and where the entry starts.
    table: HashTable<(u64, usize)>,
    /// By the start of an entry without a result: the first of its kind that has one.
    later_claims: HashMap<usize, Mark>,
    /// The ordinals of the entries whose result a repeat contradicts.
    pub(super) contradicted: BTreeSet<u64>,
}

impl Kinds {
    pub fn new(sameness: Sameness) -> Self {
        Self {
            sameness,
            hasher: RandomState::default(),
            entries: Vec::new(),
            table: HashTable::new(),
            later_claims: HashMap::default(),
            contradicted: BTreeSet::new(),
        }
    }

    pub(super) fn clear(&mut self) {
        self.entries.clear();
        self.table.clear();
        self.later_claims.clear();
        self.contradicted.clear();
    }

    /// The most memory that the kinds so far can come to take, while their tables grow.
    pub(super) fn bytes(&self) -> usize {
        const FOR_EACH_KIND: usize = 150;
        self.entries.len() + FOR_EACH_KIND * self.table.len()
    }

    /// Looks for the kind of `entry`, and adds it if it is new.
    #[inline]
    pub fn see(&mut self, entry: Entry) -> Fate {
        self.look_up(entry, true).map_or(Fate::Kept, Fate::Dropped)
    }

    #[inline]
    pub(super) fn look_up(&mut self, entry: Entry, may_add: bool) -> Option<Repeat> {
        let key = entry.key(self.sameness);
        let hash = self.hasher.hash_one(key);
        let entry_at = |start: usize| Entry::first_in(&self.entries[start..]);
        let is_same =
            |&(other, start): &(u64, usize)| other == hash && entry_at(start).key(self.sameness) == key;
        let Some(&(_, start)) = self.table.find(hash, is_same) else {
            if may_add {
                self.table.insert_unique(hash, (hash, self.entries.len()), |&(hash, _)| hash);
                self.entries.extend_from_slice(entry.0);
            }
            return None;
        };
        let own = entry.header().mark;
        let kept = entry_at(start).header().mark;
        if kept.is_contradicted_by(own) {
            self.contradicted.insert(entry_at(start).header().ordinal);
        }
        let first_claim = match (kept.recorded(), own.recorded()) {
            (None, Some(_)) => *self.later_claims.entry(start).or_insert(own),
            _ => kept,
        };
        let has_same_players = (entry.players() == entry_at(start).players()).into();
        Some(Repeat { ordinal: entry.header().ordinal, own, kept, first_claim, has_same_players })
    }
}
