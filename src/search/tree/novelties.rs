//! The first move of each game that another collection has never seen.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use foldhash::HashMap;
use serde::Serialize;

use super::keys::Keys;
use crate::{
    board::Size,
    error::{Result, bail},
    record::{Counted, RawRecords},
    rules::{Move, split_setup},
    search::{Example, Position},
};

/// The first move of a game that gives a position which no game of the other collection reaches, in any order of
/// moves or under any symmetry.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Novelty {
    /// The game.
    #[serde(flatten)]
    pub game: Example,
    /// The number of the move, from 1.
    pub ply: usize,
    /// The move, as the game has it.
    #[serde(rename = "move")]
    pub played: Move,
    /// The games of the other collection that reach the position before it.
    pub other_games: u64,
}

/// A game from the root on.
struct Course {
    game: Example,
    root: u64,
    /// Each move with its number, and with the key of the position after it.
    moves: Vec<(u16, Move, u64)>,
}

/// Some games, and how often each of their positions has been seen elsewhere.
#[derive(Default)]
pub(crate) struct Novelties {
    courses: Vec<Course>,
    /// Only the whole has these.
    seen: HashMap<u64, AtomicU32>,
    positions: usize,
}

impl Novelties {
    const MOST_POSITIONS: usize = 10_000_000;

    /// Adds those of the `games` that reach `root` on a board of `size`.
    pub fn add(
        &mut self,
        root: &Position,
        size: Size,
        records: &RawRecords,
        games: impl Iterator<Item = (usize, Counted)>,
    ) -> Result<()> {
        let (keys, mut steps) = (Keys::new(size), Vec::new());
        let (stones, root) = (root.stones().len()..=usize::MAX, keys.line(root)?.key());
        for (number, result) in games.filter(|&(number, _)| records.boards.get(number).size == size) {
            steps.clear();
            keys.walk(records, number, &stones, |step| steps.push(step));
            if steps.first().is_some_and(|first| first.key == root) {
                let played = split_setup(records.moves.get(number)).1;
                let moves =
                    steps[1..].iter().map(|step| (step.ply as u16, played[step.ply - 1], step.key)).collect();
                self.courses.push(Course { game: Example::of(&records.get(number), result), root, moves });
            }
        }
        Ok(())
    }

    /// Adds the games of a part.
    pub fn merge(&mut self, part: Self) -> Result<()> {
        // A game's names take as much room as this many positions.
        const FOR_A_GAME: usize = 10;
        for course in part.courses {
            self.positions += FOR_A_GAME + course.moves.len();
            if self.positions > Self::MOST_POSITIONS {
                bail!(
                    Limit,
                    "a comparison holds the first collection, up to a limit of 10 million moves; filter it, or give the smaller one first"
                );
            }
            let keys = course.moves.iter().map(|&(.., key)| key).chain([course.root]);
            self.seen.extend(keys.map(|key| (key, AtomicU32::new(0))));
            self.courses.push(course);
        }
        Ok(())
    }

    /// Notes the positions of some games of the other collection. Any thread may do so.
    pub fn see(&self, root: &Position, records: &RawRecords, numbers: impl Iterator<Item = usize>) {
        let (keys, stones) = (Keys::of_batch(records), root.stones().len()..=usize::MAX);
        for number in numbers {
            keys[records.boards.place(number).0].walk(records, number, &stones, |step| {
                if let Some(games) = self.seen.get(&step.key) {
                    games.fetch_update(Relaxed, Relaxed, |games| games.checked_add(1)).ok();
                }
            });
        }
    }

    pub fn finish(self) -> Vec<Novelty> {
        let games_at = |key: u64| u64::from(self.seen[&key].load(Relaxed));
        let novelty = |Course { game, root, moves }| {
            let place = moves.iter().position(|&(.., key)| games_at(key) == 0)?;
            let before = moves[..place].last().map_or(root, |&(.., key)| key);
            Some(Novelty {
                game,
                ply: moves[place].0.into(),
                played: moves[place].1,
                other_games: games_at(before),
            })
        };
        self.courses.into_iter().filter_map(novelty).collect()
    }
}
