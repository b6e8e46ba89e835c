//! Which positions are taken, and in what order.

use super::{
    key::Key,
    line::Line,
    random::{mix, number_of},
    split::{Owners, Part, Split},
};
use crate::{
    error::{Result, bail},
    names::named,
    record::RawRecord,
};

named! {
    /// How positions are turned and mirrored.
    pub enum Symmetries ("choice of symmetries") {
        /// Each comes once, under a symmetry that is drawn for it.
        Random = "random",
        /// Each comes under all eight, or all four of a board that is not square.
        All = "all",
    }
}

/// Which positions are taken, and in what order. The default takes each once, as it was played and in order.
///
/// All that is random follows from the seed and the epoch, on any number of threads.
#[derive(Debug, Default, Clone)]
pub struct Sampling {
    /// Deals the games to parts, so that no game and no [`Key`] is in two.
    pub split: Option<Split>,
    /// Takes only this part of the split.
    pub part: Option<Part>,
    /// Keeps each position with this chance.
    pub share: Option<f64>,
    /// Mixes the positions, so many at a time.
    pub shuffle: Option<usize>,
    /// Turns and mirrors them.
    pub symmetries: Option<Symmetries>,
    /// Fixes the split, and with the epoch all else that is random.
    pub seed: u64,
    /// Changes the sample, the order and the symmetries, but not the split.
    pub epoch: u64,
    /// Takes only the games of one worker, given as its number from 0 and the number of workers. Unlike a
    /// [shard](crate::Scan::shard), a worker reads all the input, and so gets a fair share of any file.
    pub worker: Option<(usize, usize)>,
}

impl Sampling {
    /// A [`shuffle`](Self::shuffle) that mixes some 30,000 games.
    pub const WINDOW: usize = 1 << 20;
    const LARGEST_WINDOW: usize = 1 << 26;

    /// The parts that it gives.
    pub fn parts(&self) -> Vec<Part> {
        match self.split {
            Some(split) => split.parts().filter(|&part| self.takes(part)).collect(),
            None => vec![Part::Train],
        }
    }

    /// Checks it, as every job does before it reads anything.
    ///
    /// # Errors
    /// If a number is out of its range, or the part is none of the split's.
    pub fn check(&self) -> Result<()> {
        if let Some(share) = self.share.filter(|&share| !(share > 0.0 && share <= 1.0)) {
            bail!("a sample of {share} is no share above 0 and up to 1, such as 0.1");
        }
        if let Some(window) = self.shuffle.filter(|window| !(1..=Self::LARGEST_WINDOW).contains(window)) {
            bail!(
                Limit,
                "a window of {window} positions is outside the limits of 1 to {}",
                Self::LARGEST_WINDOW
            );
        }
        if let Some((index, count)) = self.worker.filter(|(index, count)| index >= count) {
            bail!("there is no worker {index} among {count}, counting from 0");
        }
        match self.part {
            Some(part) if self.split.is_none() => bail!("the part {part} needs a split, such as 80,10,10"),
            Some(part) if self.parts().is_empty() => bail!("this split gives {part} no share"),
            _ => Ok(()),
        }
    }

    pub(super) fn takes(&self, part: Part) -> bool {
        self.part.is_none_or(|wanted| wanted == part)
    }

    pub(super) fn part_of(&self, line: &Line) -> Part {
        self.split.map_or(Part::Train, |split| split.part_of(line, self.seed))
    }

    /// What the draws of an epoch start from.
    pub(super) fn seed_of_epoch(&self) -> u64 {
        mix(mix(self.seed) ^ self.epoch)
    }

    pub(crate) fn is_for_this_worker(&self, record: &RawRecord) -> bool {
        self.worker.is_none_or(|(index, count)| number_of(record) % count as u64 == index as u64)
    }

    /// Adds the keys of a game to `keys` if it is in a held-out part that is wanted.
    pub(crate) fn gather_held_out(&self, line: &Line, keys: &mut Vec<Key>) {
        let part = self.part_of(line);
        if part != Part::Train && self.takes(part) {
            keys.extend(line.keys());
        }
    }

    /// Claims the positions of a game for its part.
    pub(crate) fn claim(&self, line: &Line, owners: &Owners) {
        let part = self.part_of(line);
        if part != Part::Test {
            line.keys().for_each(|key| owners.claim(key, part));
        }
    }
}
