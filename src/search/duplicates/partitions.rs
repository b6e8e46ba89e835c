//! Finding the repeats among more records than fit in memory.
//!
//! The entries are dealt out by a hash of their key, so all of a kind land in one partition, in their order. Each
//! partition is then searched by itself, and what it finds is merged with that of the others by ordinal.

use std::{hash::BuildHasher, io};

use foldhash::fast::RandomState;

use super::{
    Sameness,
    entry::Entry,
    kinds::{Fate, Kinds},
    mark::Repeat,
    merge::Merge,
    spill::{List, Spill},
};
use crate::error::Result;

/// With this many, the table of one stays small up to some hundreds of millions of records.
const PARTITIONS: usize = 512;
/// What does not fit in memory of one partition is dealt out again, to this many.
const OVERFLOWS: usize = 8;
/// One is held for each partition while the repeats are merged.
const BLOCK_OF_REPEATS: usize = 4096;

/// Entries, dealt out to some lists.
struct Deal {
    hasher: RandomState,
    lists: Vec<List>,
}

impl Deal {
    fn new(lists: usize) -> Self {
        Self {
            hasher: RandomState::default(),
            lists: std::iter::repeat_with(List::default).take(lists).collect(),
        }
    }

    #[inline]
    fn list_for(&mut self, key: &[u8]) -> &mut List {
        let place = (self.hasher.hash_one(key) >> 32) as usize % self.lists.len();
        &mut self.lists[place]
    }

    fn finish(mut self, spill: &mut Spill) -> io::Result<Vec<List>> {
        self.lists.retain(|list| !list.is_empty());
        self.lists.iter_mut().try_for_each(|list| spill.put_away(list))?;
        Ok(self.lists)
    }
}

pub(crate) struct Partitions {
    sameness: Sameness,
    spill: Spill,
    deal: Deal,
    block_bytes: usize,
    most_for_kinds: usize,
}

impl Partitions {
    /// It takes about half of `memory`.
    pub fn new(sameness: Sameness, memory: usize) -> Self {
        Self {
            sameness,
            spill: Spill::new((memory / 32).min(1 << 22)),
            deal: Deal::new(PARTITIONS),
            block_bytes: (memory / 8 / PARTITIONS).min(1 << 16),
            most_for_kinds: memory / 4,
        }
    }

    #[inline]
    pub fn add(&mut self, entry: Entry) -> io::Result<()> {
        self.spill.push(self.deal.list_for(entry.key(self.sameness)), entry.0, self.block_bytes)
    }

    /// `between` is called between partitions, and may stop the work.
    pub fn find_fates(mut self, between: impl Fn() -> Result<()>) -> Result<Fates> {
        let mut waiting = std::mem::replace(&mut self.deal, Deal::new(0)).finish(&mut self.spill)?;
        let mut kinds = Kinds::new(self.sameness);
        let (mut repeats, mut contradicted) = (Merge::new(), Merge::new());
        while let Some(partition) = waiting.pop() {
            let (list, overflow) = self.search(partition, &mut kinds)?;
            waiting.extend(overflow);
            repeats.add(list, &mut self.spill)?;
            let mut list = List::default();
            for ordinal in &kinds.contradicted {
                self.spill.push(&mut list, bytemuck::bytes_of(ordinal), BLOCK_OF_REPEATS / 8)?;
            }
            self.spill.put_away(&mut list)?;
            contradicted.add(list, &mut self.spill)?;
            between()?;
        }
        Ok(Fates { spill: self.spill, repeats, contradicted })
    }

    /// The repeats of a partition, and the entries whose kinds there was no room for. Once the room is gone no kind is
    /// added, so each kind is wholly dealt with here or wholly left for later.
    fn search(&mut self, mut partition: List, kinds: &mut Kinds) -> io::Result<(List, Vec<List>)> {
        let mut repeats = List::default();
        let mut overflow = Deal::new(OVERFLOWS);
        let mut block = Vec::new();
        kinds.clear();
        while self.spill.take(&mut partition, &mut block)? {
            for entry in Entry::all_in(&block) {
                let has_room = kinds.bytes() <= self.most_for_kinds;
                match kinds.look_up(entry, has_room) {
                    Some(repeat) => {
                        self.spill.push(&mut repeats, bytemuck::bytes_of(&repeat), BLOCK_OF_REPEATS)?
                    }
                    None if has_room => {}
                    None => self.spill.push(
                        overflow.list_for(entry.key(self.sameness)),
                        entry.0,
                        self.block_bytes,
                    )?,
                }
            }
        }
        self.spill.put_away(&mut repeats)?;
        Ok((repeats, overflow.finish(&mut self.spill)?))
    }
}

pub(crate) struct Fates {
    spill: Spill,
    repeats: Merge<Repeat>,
    contradicted: Merge<u64>,
}

impl Fates {
    /// That of the record with this ordinal. Each must be asked for, in order.
    #[inline]
    pub fn take(&mut self, ordinal: u64) -> io::Result<Fate> {
        if let Some(repeat) = self.repeats.take(ordinal, &mut self.spill)? {
            return Ok(Fate::Dropped(repeat));
        }
        Ok(self.contradicted.take(ordinal, &mut self.spill)?.map_or(Fate::Kept, |_| Fate::KeptWithoutResult))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        board::Size,
        game::Game,
        record::Record,
        rules::Rule,
        search::{Entries, Sources},
    };

    #[test]
    fn the_repeats_are_the_same_in_any_memory() {
        let mut random = fastrand::Rng::with_seed(4);
        let mut entries = Entries::default();
        for index in 0..20_000 {
            let moves = format!(
                "a{} d{} g{} i{}",
                random.u8(1..10),
                random.u8(1..10),
                random.u8(1..10),
                random.u8(1..10)
            );
            let game = Game::parse(&moves, Size::STANDARD, Rule::Freestyle).unwrap();
            entries.push(&Record::new(&game).with_source("a", index).raw, Sameness::Moves);
        }
        entries.number(&mut 0, &mut Sources::new(0)).unwrap();
        let mut kinds = Kinds::new(Sameness::Moves);
        let kept_index = |fate| if let Fate::Dropped(repeat) = fate { Some(repeat.kept.index) } else { None };
        let expected: Vec<_> = entries.iter().map(|entry| kept_index(kinds.see(entry))).collect();
        assert!((5000..7000).contains(&expected.iter().filter(|kept| kept.is_none()).count()));
        for memory in [0, 4000, 1 << 30] {
            let mut partitions = Partitions::new(Sameness::Moves, memory);
            entries.iter().for_each(|entry| partitions.add(entry).unwrap());
            let mut repeats = partitions.find_fates(|| Ok(())).unwrap();
            assert!(
                (0..20_000)
                    .map(|ordinal| kept_index(repeats.take(ordinal).unwrap()))
                    .eq(expected.iter().copied())
            );
        }
    }
}
