//! What was played next from a position, and how it scored.

use std::{cmp::Reverse, collections::BTreeMap};

use serde::{Serialize, Serializer};

use super::{Position, Repertoire, repertoire::LineCounts};
use crate::{
    board::{Colour, Point, Size},
    error::Result,
    record::Record,
    rules::{Move, Outcome},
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
    /// If the filter names a player or an opponent, the player's games as Black and as White.
    pub repertoire: Vec<Repertoire>,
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
    /// The first few of them.
    pub examples: Vec<Example>,
}

/// A game, which [`Scan::record_from`](crate::Scan::record_from) finds again.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Example {
    /// Its file.
    pub source: String,
    /// Its place there.
    pub index: u64,
    /// Who had Black.
    pub black_player: Option<String>,
    /// Who had White.
    pub white_player: Option<String>,
    /// Its result.
    pub result: Option<Outcome>,
}

/// The results of some games, and the first few of them.
#[derive(Default)]
pub(super) struct Games {
    pub results: ResultCounts,
    pub examples: Vec<Example>,
}

impl Games {
    const MOST_EXAMPLES: usize = 3;

    #[inline]
    pub fn add(&mut self, record: &Record) {
        self.results.add(record.result());
        if self.examples.len() < Self::MOST_EXAMPLES {
            self.examples.push(Example {
                source: record.source().into(),
                index: record.index(),
                black_player: record.player(Colour::Black).map(String::from),
                white_player: record.player(Colour::White).map(String::from),
                result: record.result(),
            });
        }
    }

    pub fn merge(&mut self, other: Self) {
        self.results.merge(other.results);
        self.examples.extend(other.examples);
        self.examples.truncate(Self::MOST_EXAMPLES);
    }

    pub fn total<'a>(all: impl Iterator<Item = &'a Self>) -> Results {
        let mut total = ResultCounts::default();
        all.for_each(|games| total.merge(games.results));
        total.into()
    }
}

fn as_text<S: Serializer>(played: &Move, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(played)
}

/// The games after each next move; under `None`, the records in which no legal move followed.
type GamesByMove = BTreeMap<Option<Move>, Games>;

/// The counts behind [`NextMoves`], for each size of board.
#[derive(Default)]
pub(crate) struct NextMoveCounts(BTreeMap<Size, (GamesByMove, LineCounts)>);

impl NextMoveCounts {
    /// Adds a record that has been found to reach `position`, in which the filter's player had the colour `side`.
    pub fn add(&mut self, position: &Position, record: &Record, side: Option<Colour>) {
        let (by_move, lines) = self.0.entry(record.size()).or_default();
        by_move.entry(next_move(position, record)).or_default().add(record);
        if let Some(side) = side {
            lines.add(position, record, side);
        }
    }

    pub fn merge(&mut self, other: Self) {
        for (size, (by_move, lines)) in other.0 {
            let (sums_by_move, sums_of_lines) = self.0.entry(size).or_default();
            by_move.into_iter().for_each(|(next, games)| sums_by_move.entry(next).or_default().merge(games));
            sums_of_lines.merge(lines);
        }
    }

    /// The moves on boards of `size`, or else of the size that has the most.
    pub fn finish(mut self, position: &Position, size: Option<Size>, has_player: bool) -> Result<NextMoves> {
        let games = |(by_move, _): &(GamesByMove, LineCounts)| Games::total(by_move.values()).games();
        let commonest = self.0.iter().max_by_key(|(_, counts)| games(counts)).map(|(&size, _)| size);
        let size = size.or(commonest).unwrap_or(Size::STANDARD);
        position.check_fits(size)?;
        let (by_move, lines) = self.0.remove(&size).unwrap_or_default();
        let results = Games::total(by_move.values());
        Ok(NextMoves {
            size,
            to_move: position.to_move(),
            games: results.games(),
            results,
            score: results.score(position.to_move()),
            moves: up_to_symmetry(position, size, by_move),
            repertoire: if has_player { lines.finish() } else { Vec::new() },
            on_other_sizes: self.0.values().map(games).sum(),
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

fn up_to_symmetry(position: &Position, size: Size, by_move: GamesByMove) -> Vec<NextMove> {
    let symmetries = position.own_symmetries(size);
    let mut by_images = BTreeMap::<Vec<Move>, Games>::new();
    for (next, games) in by_move {
        let Some(next) = next else { continue };
        let mut images: Vec<Move> = symmetries.iter().map(|&symmetry| next.turned(size, symmetry)).collect();
        // The one that lies furthest up, and then furthest right, stands for all.
        images.sort_unstable_by_key(|&image| Reverse(image));
        images.dedup();
        by_images.entry(images).or_default().merge(games);
    }
    let mut moves = Vec::new();
    for (images, games) in by_images {
        let results = Results::from(games.results);
        moves.push(NextMove {
            played: images[0],
            same_as: images[1..].iter().filter_map(|image| image.point()).collect(),
            games: results.games(),
            results,
            score: results.score(position.to_move()),
            examples: games.examples,
        });
    }
    moves.sort_by_key(|next| Reverse(next.games));
    moves
}
