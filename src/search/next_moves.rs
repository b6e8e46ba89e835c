//! What was played next from a position, and how it scored.

use std::{cmp::Reverse, collections::BTreeMap};

use serde::{Serialize, Serializer};

use super::Position;
use crate::{
    board::{Colour, Point, Size},
    error::Result,
    record::Record,
    rules::Move,
    stats::{ResultCounts, Results, Score},
};

/// The moves that were played from a position. It serializes as the JSON of `fivescan explore`.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct NextMoves {
    /// The size of the boards that were counted.
    pub size: Size,
    /// Whose turn it is in the position.
    pub to_move: Colour,
    /// The records that reach the position, also those that end there.
    pub games: u64,
    /// Their results.
    pub results: Results,
    /// The score in them of the side to move.
    pub score: Option<Score>,
    /// The commonest first.
    pub moves: Vec<NextMove>,
    /// The records that reach the position on boards of other sizes, and were left out.
    #[serde(skip)]
    pub on_other_sizes: u64,
}

/// One move from a position, in the orientation in which the position was given. Moves that are the same but
/// for a symmetry of the position count as one.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct NextMove {
    /// The move.
    #[serde(rename = "move", serialize_with = "as_text")]
    pub played: Move,
    /// The other points that it stands for.
    pub same_as: Vec<Point>,
    /// The games in which it was played.
    pub games: u64,
    /// Their results.
    pub results: Results,
    /// The score in them of the side that played it.
    pub score: Option<Score>,
}

fn as_text<S: Serializer>(played: &Move, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(played)
}

/// The results after each next move; under `None`, of the records in which no legal move followed.
type ResultsByMove = BTreeMap<Option<Move>, ResultCounts>;

/// The counts behind [`NextMoves`], for each size of board.
#[derive(Default)]
pub(crate) struct NextMoveCounts(BTreeMap<Size, ResultsByMove>);

impl NextMoveCounts {
    /// Adds a record that has been found to reach `position`.
    pub fn add(&mut self, position: &Position, record: &Record) {
        self.0
            .entry(record.size())
            .or_default()
            .entry(next_move(position, record))
            .or_default()
            .add(record.result());
    }

    pub fn merge(&mut self, other: Self) {
        for (size, moves) in other.0 {
            let sums = self.0.entry(size).or_default();
            for (next, results) in moves {
                sums.entry(next).or_default().merge(results);
            }
        }
    }

    /// The moves on boards of `size`, or else of the size that has the most.
    pub fn finish(mut self, position: &Position, size: Option<Size>) -> Result<NextMoves> {
        let commonest = self.0.iter().max_by_key(|(_, moves)| total(moves).games()).map(|(&size, _)| size);
        let size = size.or(commonest).unwrap_or(Size::STANDARD);
        position.check_fits(size)?;
        let by_move = self.0.remove(&size).unwrap_or_default();
        let results = Results::from(total(&by_move));
        Ok(NextMoves {
            size,
            to_move: position.to_move(),
            games: results.games(),
            results,
            score: results.score(position.to_move()),
            moves: up_to_symmetry(position, size, by_move),
            on_other_sizes: self.0.values().map(|moves| total(moves).games()).sum(),
        })
    }
}

/// The legal move after the position, in the position's own orientation. It is given to the side to move there,
/// whoever played it.
fn next_move(position: &Position, record: &Record) -> Option<Move> {
    let matched = record.judgement.matched?;
    let played = record.moves().get(usize::from(matched.ply))?;
    let Some(point) = played.turned(record.size(), matched.symmetry.inverse()).point() else {
        return Some(Move::pass(position.to_move()));
    };
    let is_free =
        record.size().contains(point) && position.stones().iter().all(|stone| stone.target() != point);
    is_free.then(|| Move::play(position.to_move(), point))
}

fn total(by_move: &ResultsByMove) -> ResultCounts {
    let mut total = ResultCounts::default();
    by_move.values().for_each(|&results| total.merge(results));
    total
}

fn up_to_symmetry(position: &Position, size: Size, by_move: ResultsByMove) -> Vec<NextMove> {
    let symmetries = position.own_symmetries(size);
    let mut by_images = BTreeMap::<Vec<Move>, ResultCounts>::new();
    for (next, results) in by_move {
        let Some(next) = next else { continue };
        let mut images: Vec<Move> = symmetries.iter().map(|&symmetry| next.turned(size, symmetry)).collect();
        // The one that lies furthest up, and then furthest right, stands for all.
        images.sort_unstable_by_key(|&image| Reverse(image));
        images.dedup();
        by_images.entry(images).or_default().merge(results);
    }
    let mut moves = Vec::new();
    for (images, counts) in by_images {
        let results = Results::from(counts);
        moves.push(NextMove {
            played: images[0],
            same_as: images[1..].iter().filter_map(|image| image.point()).collect(),
            games: results.games(),
            results,
            score: results.score(position.to_move()),
        });
    }
    moves.sort_by_key(|next| Reverse(next.games));
    moves
}
