//! Counting what was played next from a position.

use std::{cmp::Reverse, collections::BTreeMap};

use serde::{Deserialize, Serialize};

use super::{Filter, NextMove, NextMoves, Position, games::Games, repertoire::LineCounts};
use crate::{
    as_pairs,
    board::{Point, Size},
    error::{Result, bail},
    record::{Batch, Judge, KnownOutcomes, Matched},
    results::{Results, WinsLossesDraws},
    rules::{Move, split_setup},
};

/// What followed the position, in the position's own orientation.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
enum Next {
    /// No move, or one that is not legal.
    Nothing,
    Pass,
    At(Point),
}

impl Next {
    #[inline]
    fn of(position: &Position, size: Size, played: &[Move], matched: Option<Matched>) -> Option<Self> {
        let matched = matched?;
        let next = played.get(usize::from(matched.ply))?;
        let Some(point) = next.turned(size, matched.symmetry.inverse()).point() else {
            return Some(Self::Pass);
        };
        let is_free = size.contains(point) && position.stones().iter().all(|stone| stone.target() != point);
        is_free.then_some(Self::At(point))
    }
}

type GamesByMove = foldhash::HashMap<Next, Games>;

#[derive(Debug, Default, Clone, Serialize, Deserialize)]
struct OnOneSize {
    #[serde(with = "as_pairs")]
    by_move: GamesByMove,
    lines: LineCounts,
}

/// The counts behind [`NextMoves`]. Those of the shards of an input merge into those of the whole, and can be sent
/// between machines that have the same release.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct NextMoveCounts {
    position: Position,
    size: Option<Size>,
    has_player: bool,
    /// In words, and without the position.
    pub(crate) filter: Option<String>,
    #[serde(with = "as_pairs")]
    by_size: BTreeMap<Size, OnOneSize>,
}

impl NextMoveCounts {
    pub(crate) fn new(position: &Position, size: Option<Size>, filter: &Filter) -> Self {
        Self {
            position: position.clone(),
            size,
            has_player: filter.takes_sides(),
            filter: None,
            by_size: BTreeMap::new(),
        }
    }

    /// Adds the records that pass `filter`, which has the position.
    pub(crate) fn add_batch(
        &mut self,
        judge: &Judge,
        filter: &Filter,
        batch: &Batch,
        known: Option<&KnownOutcomes>,
    ) -> Result<()> {
        let Some((records, found)) = filter.played(judge, batch)? else { return Ok(()) };
        let mut results = judge.results(&records, found.iter().map(|&(number, _)| number), known).into_iter();
        let side_in = filter.sides_in(&records);
        let group_of = |number| records.boards.place(number).0;
        for same_size in found.chunk_by(|a, b| group_of(a.0) == group_of(b.0)) {
            let size = records.boards.groups[group_of(same_size[0].0)].size;
            let counts = self.by_size.entry(size).or_default();
            for (&(number, matched), result) in same_size.iter().zip(results.by_ref()) {
                let Some(result) = result else { continue };
                let played = split_setup(records.moves.get(number)).1;
                let next = Next::of(&self.position, size, played, matched).unwrap_or(Next::Nothing);
                let side = side_in.as_ref().and_then(|side_in| side_in(number));
                counts.by_move.entry(next).or_default().add(&records, number, result, side);
                if let Some((colour, matched)) = side.zip(matched) {
                    let games = counts.lines.games_of(&self.position, size, played, matched, colour);
                    games.add(&records, number, result, side);
                }
            }
        }
        Ok(())
    }

    /// Adds the counts of `other`, whose games are taken to come later.
    ///
    /// # Errors
    /// If they answer another question.
    pub fn merge(&mut self, other: Self) -> Result<()> {
        if (&self.position, self.size, self.has_player) != (&other.position, other.size, other.has_player) {
            bail!("these counts are of another position, size or player");
        }
        for (size, counts) in other.by_size {
            let sums = self.by_size.entry(size).or_default();
            counts
                .by_move
                .into_iter()
                .for_each(|(next, games)| sums.by_move.entry(next).or_default().merge(games));
            sums.lines.merge(counts.lines);
        }
        Ok(())
    }

    /// The moves on boards of the scan's size, or else of the size that has the most.
    ///
    /// # Errors
    /// If the position does not fit that size.
    pub fn finish(mut self) -> Result<NextMoves> {
        let position = &self.position;
        let games = |counts: &OnOneSize| Games::total(counts.by_move.values()).games();
        let commonest = self.by_size.iter().max_by_key(|(_, counts)| games(counts)).map(|(&size, _)| size);
        let size = self.size.or(commonest).unwrap_or(Size::STANDARD);
        position.check_fits(size)?;
        let OnOneSize { by_move, lines } = self.by_size.remove(&size).unwrap_or_default();
        let results = Games::total(by_move.values());
        let player_results = Games::player_results(by_move.values());
        Ok(NextMoves {
            size,
            to_move: position.to_move(),
            games: results.games(),
            results,
            player_results,
            score: player_results.map_or(results.score(position.to_move()), WinsLossesDraws::score),
            moves: up_to_symmetry(position, size, by_move),
            repertoire: if self.has_player { lines.finish() } else { Vec::new() },
            filter: self.filter.clone(),
            on_other_sizes: self.by_size.values().map(games).sum(),
        })
    }
}

fn up_to_symmetry(position: &Position, size: Size, by_move: GamesByMove) -> Vec<NextMove> {
    let symmetries = position.own_symmetries(size);
    let mut by_images = BTreeMap::<Vec<Move>, Games>::new();
    // A move is given to the side that is due in the position, whoever played it.
    let as_move = |next| match next {
        Next::Nothing => None,
        Next::Pass => Some(Move::pass(position.to_move())),
        Next::At(point) => Some(Move::play(position.to_move(), point)),
    };
    let in_order: BTreeMap<Move, Games> =
        by_move.into_iter().filter_map(|(next, games)| Some((as_move(next)?, games))).collect();
    for (next, games) in in_order {
        let mut images: Vec<Move> = symmetries.iter().map(|&symmetry| next.turned(size, symmetry)).collect();
        // The one that lies furthest up, and then furthest right, stands for all.
        images.sort_unstable_by_key(|&image| Reverse(image));
        images.dedup();
        by_images.entry(images).or_default().merge(games);
    }
    let mut moves = Vec::new();
    for (images, games) in by_images {
        let results = Results::from(games.results);
        let player_results = games.own.as_own();
        moves.push(NextMove {
            played: images[0],
            same_as: images[1..].iter().filter_map(|image| image.point()).collect(),
            games: results.games(),
            results,
            player_results,
            score: player_results.map_or(results.score(position.to_move()), WinsLossesDraws::score),
            examples: games.examples,
        });
    }
    moves.sort_by_key(|next| Reverse(next.games));
    moves
}
