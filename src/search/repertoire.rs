//! What one player chose from a position, with one colour.

use std::{cmp::Reverse, collections::BTreeMap};

use serde::{Deserialize, Serialize};

use super::{Example, Position, games::Games};
use crate::{
    as_pairs,
    board::{Colour, Point, Size},
    record::Matched,
    results::{Results, Score},
    rules::Move,
};

/// A player's games from a position with one colour.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Repertoire {
    /// The player's colour.
    pub colour: Colour,
    /// How many games there are.
    pub games: u64,
    /// Their results.
    pub results: Results,
    /// The player's score in them.
    pub score: Option<Score>,
    /// How they went on, up to the player's second move from here; the commonest first.
    pub lines: Vec<RepertoireLine>,
}

/// Some moves from a position, up to a symmetry of the position.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct RepertoireLine {
    /// The moves of both sides. There are fewer where a game ends or a side passes.
    pub moves: Vec<Point>,
    /// The games in which they were played.
    pub games: u64,
    /// Their results.
    pub results: Results,
    /// The player's score in them.
    pub score: Option<Score>,
    /// The first few of them.
    pub examples: Vec<Example>,
}

/// The games of each line, with the player as Black and as White.
#[derive(Debug, Default, Clone, Serialize, Deserialize)]
pub(super) struct LineCounts([ByLine; 2]);

#[derive(Debug, Default, Clone, Serialize, Deserialize)]
struct ByLine(#[serde(with = "as_pairs")] BTreeMap<Vec<Point>, Games>);

impl LineCounts {
    /// Those that go on from `position` as the moves `played` do, with the player as `colour`.
    pub fn games_of(
        &mut self,
        position: &Position,
        size: Size,
        played: &[Move],
        matched: Matched,
        colour: Colour,
    ) -> &mut Games {
        let plies = if colour == position.to_move() { 3 } else { 4 };
        let following = played.iter().skip(matched.ply.into()).take(plies);
        let points = following.map_while(|played| played.point().filter(|&point| size.contains(point)));
        let line: Vec<Point> = points.map(|point| matched.symmetry.inverse().apply(size, point)).collect();
        // As for single moves, the image that lies furthest up, and then furthest right, stands for all.
        let images = position.own_symmetries(size).into_iter();
        let images =
            images.map(|symmetry| line.iter().map(|&point| symmetry.apply(size, point)).collect::<Vec<_>>());
        let line =
            images.max_by_key(|image| image.iter().map(|point| (point.rank, point.col)).collect::<Vec<_>>());
        self.0[colour as usize].0.entry(line.unwrap_or_default()).or_default()
    }

    pub fn merge(&mut self, other: Self) {
        for (sums, lines) in self.0.iter_mut().zip(other.0) {
            lines.0.into_iter().for_each(|(line, games)| sums.0.entry(line).or_default().merge(games));
        }
    }

    pub fn finish(self) -> Vec<Repertoire> {
        Colour::ALL.iter().zip(self.0).map(|(&colour, lines)| repertoire(colour, lines.0)).collect()
    }
}

fn repertoire(colour: Colour, by_line: BTreeMap<Vec<Point>, Games>) -> Repertoire {
    let results = Games::total(by_line.values());
    let mut lines = Vec::new();
    for (moves, games) in by_line.into_iter().filter(|(moves, _)| !moves.is_empty()) {
        let results = Results::from(games.results);
        let score = results.score(colour);
        lines.push(RepertoireLine {
            moves,
            games: results.games(),
            results,
            score,
            examples: games.examples,
        });
    }
    lines.sort_by_key(|line| Reverse(line.games));
    Repertoire { colour, games: results.games(), results, score: results.score(colour), lines }
}
