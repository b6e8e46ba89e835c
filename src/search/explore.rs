//! What was played next from a position, and how it scored.

use std::collections::BTreeMap;

use super::{Position, Query};
use crate::{
    board::{Colour, Point, Size},
    error::Result,
    record::{Batch, Judge},
    rules::Move,
    stats::Results,
};

/// For each board size, the results after each next move; `None` where no legal move followed.
#[derive(Default)]
pub(crate) struct Continuations(BTreeMap<Size, BTreeMap<Option<Move>, Results>>);

/// A next move. Moves that are the same but for a symmetry of the position count as one.
pub(crate) struct Continuation {
    pub stone: Move,
    /// The other points that it stands for.
    pub alike: Vec<Point>,
    pub results: Results,
}

pub(crate) struct Explored {
    pub size: Size,
    /// Of all records that reach the position.
    pub results: Results,
    /// The commonest first.
    pub moves: Vec<Continuation>,
    /// The records that reach it on boards of other sizes.
    pub elsewhere: u64,
}

impl Continuations {
    pub fn add(&mut self, query: &Query, judge: &Judge, batch: &Batch) -> Result<()> {
        let stones = query.position.as_ref().map_or(&[][..], |position| &position.stones);
        query.run(judge, batch, |row, found| {
            let is_free = |point: Point| {
                row.size().contains(point) && stones.iter().all(|stone| stone.target() != point)
            };
            let next = found
                .reached
                .and_then(|reached| reached.next_move(&row.raw))
                .filter(|next| next.point().is_none_or(is_free));
            // By the point alone, whoever played it.
            let next = next.map(|next| {
                next.point().map_or(Move::pass(Colour::Black), |point| Move::play(Colour::Black, point))
            });
            self.0
                .entry(row.size())
                .or_default()
                .entry(next)
                .or_default()
                .add(query.filter.trust().result(row));
        })
    }

    pub fn merge(&mut self, other: Self) {
        for (size, moves) in other.0 {
            moves.into_iter().for_each(|(next, results)| {
                self.0.entry(size).or_default().entry(next).or_default().merge(results)
            });
        }
    }

    /// The continuations on boards of `size`, or else of the size that has the most.
    pub fn on(mut self, size: Option<Size>, position: &Position) -> Explored {
        let games = |moves: &BTreeMap<_, Results>| moves.values().map(|results| results.games()).sum::<u64>();
        let commonest = self.0.iter().max_by_key(|(_, moves)| games(moves)).map(|(&size, _)| size);
        let size = size.or(commonest).unwrap_or(Size::STANDARD);
        let (turns, mut merged, mut total) =
            (position.own_symmetries(size), BTreeMap::<Vec<Move>, Results>::new(), Results::default());
        for (next, results) in self.0.remove(&size).unwrap_or_default() {
            total.merge(results);
            if let Some(next) = next {
                let mut images: Vec<Move> = turns.iter().map(|&turn| next.turned(size, turn)).collect();
                images.sort_unstable_by(|a, b| b.cmp(a));
                images.dedup();
                merged.entry(images).or_default().merge(results);
            }
        }
        let continuation = |(images, results): (Vec<Move>, Results)| {
            Some(Continuation {
                stone: *images.first()?,
                alike: images[1..].iter().filter_map(|image| image.point()).collect(),
                results,
            })
        };
        let mut moves: Vec<_> = merged.into_iter().filter_map(continuation).collect();
        moves.sort_by_key(|next| std::cmp::Reverse(next.results.games()));
        Explored { size, results: total, moves, elsewhere: self.0.values().map(games).sum() }
    }
}
