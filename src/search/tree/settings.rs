//! How much of a tree is wanted.

use std::ops::RangeInclusive;

use crate::{
    error::{Result, bail},
    search::Position,
};

/// Where an [`OpeningTree`](super::OpeningTree) starts, and how far it goes.
#[derive(Debug, Clone)]
#[must_use]
pub struct TreeSettings {
    pub(crate) root: Position,
    pub(super) depth: usize,
    pub(crate) min_games: u64,
}

impl TreeSettings {
    /// The most moves below the root.
    pub const DEEPEST: usize = 60;

    /// The depth to which two collections are compared, unless another is asked for.
    pub const USUAL_DEPTH: usize = 10;

    /// Every position up to `depth` moves below `root`.
    ///
    /// # Errors
    /// If that is more than [`Self::DEEPEST`], or the root allows other stones.
    pub fn new(root: Position, depth: usize) -> Result<Self> {
        if depth > Self::DEEPEST {
            bail!(Limit, "a tree's depth has a limit of {} moves", Self::DEEPEST);
        }
        if root.allows_other_stones() {
            bail!("a tree starts from one position, and so allows no other stones");
        }
        Ok(Self { root, depth, min_games: 1 })
    }

    /// Only the positions that at least so many games reach.
    pub fn min_games(self, games: u64) -> Self {
        Self { min_games: games.max(1), ..self }
    }

    /// How many stones the tree's positions have.
    pub(super) fn stones(&self) -> RangeInclusive<usize> {
        self.root.stones().len()..=self.root.stones().len() + self.depth
    }
}
