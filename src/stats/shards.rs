//! Which shards of which inputs a tally has counted.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::error::{Error, Hint, Result, bail};

/// Some of the shards that one job was cut into.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct ShardSet {
    /// The names of the inputs, for messages.
    pub inputs: String,
    /// Of the inputs' content, and of the settings that choose and judge records.
    pub fingerprint: u32,
    pub count: usize,
    /// From 1.
    pub shards: BTreeSet<usize>,
}

impl ShardSet {
    pub(super) fn is_possible(&self) -> bool {
        !self.shards.is_empty() && self.shards.iter().all(|shard| (1..=self.count).contains(shard))
    }

    fn is_complete(&self) -> bool {
        self.shards.len() == self.count
    }

    fn is_of_job(&self, other: &Self) -> bool {
        (self.fingerprint, self.count) == (other.fingerprint, other.count)
    }

    /// Names the first few of so many `shards`.
    fn name(&self, shards: impl Iterator<Item = usize>, how_many: usize) -> String {
        const MOST_NAMED: usize = 8;
        let named: Vec<String> =
            shards.take(MOST_NAMED).map(|shard| format!("{shard}/{}", self.count)).collect();
        let more = if how_many > MOST_NAMED {
            format!(" and {} more", how_many - MOST_NAMED)
        } else {
            String::new()
        };
        format!(
            "{} {}{more} of {}",
            if how_many == 1 { "shard" } else { "shards" },
            named.join(", "),
            self.inputs
        )
    }

    fn own_name(&self) -> String {
        self.name(self.shards.iter().copied(), self.shards.len())
    }
}

/// A job may follow another that is complete, as that is as good as a part that is no shard.
pub(super) fn check_can_merge(sets: &[ShardSet], others: &[ShardSet]) -> Result<()> {
    for other in others {
        if let Some(same) = sets.iter().find(|set| set.is_of_job(other)) {
            let doubled: Vec<usize> = same.shards.intersection(&other.shards).copied().collect();
            if !doubled.is_empty() {
                bail!(
                    "this part has {}, which an earlier part has too",
                    other.name(doubled.iter().copied(), doubled.len())
                );
            }
        } else if let Some(open) = sets.iter().find(|set| !set.is_complete() && !other.is_complete()) {
            bail!(
                "this part is {}, and does not belong with {}: its inputs, options or number of shards differ",
                other.own_name(),
                open.own_name()
            );
        }
    }
    Ok(())
}

pub(super) fn merge(sets: &mut Vec<ShardSet>, others: &[ShardSet]) {
    for other in others {
        match sets.iter_mut().find(|set| set.is_of_job(other)) {
            Some(same) => same.shards.extend(&other.shards),
            None => sets.push(other.clone()),
        }
    }
}

pub(super) fn check_complete(sets: &[ShardSet]) -> Result<()> {
    let Some(open) = sets.iter().find(|set| !set.is_complete()) else { return Ok(()) };
    let missing = (1..=open.count).filter(|shard| !open.shards.contains(shard));
    let cause = format!("the parts lack {}", open.name(missing, open.count - open.shards.len()));
    Err(Error::invalid(cause).with_hint(Hint::Stages))
}
