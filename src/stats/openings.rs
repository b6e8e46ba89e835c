//! How games began, up to symmetry, and how each beginning turned out.

use std::cmp::Reverse;

use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use super::{ResultCounts, Results, Score, WinsLossesDraws};
use crate::{
    as_pairs,
    board::{Colour, Point, Size},
    record::Counted,
    rules::{FirstMoves, Move, RenjuOpening},
};

/// How games began, up to symmetry.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Openings {
    /// The 26 named openings of 15×15 games, and then `other`.
    pub renju: Vec<OpeningResults>,
    /// How many moves make an opening in `common`.
    pub plies: usize,
    /// How many different ones were played.
    pub distinct: usize,
    /// The commonest of those.
    pub common: Vec<OpeningResults>,
    /// Of the others, up to as many again that favour a side; the most clearly first.
    pub lopsided: Vec<OpeningResults>,
}

/// The games with one opening.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct OpeningResults {
    /// Its name in renju, such as `Kagetsu`.
    pub name: Option<&'static str>,
    /// Its code in renju, such as `D4`.
    pub code: Option<String>,
    /// The size of the board.
    pub size: Size,
    /// Its moves.
    pub moves: Vec<Point>,
    /// How many games began so.
    pub games: u64,
    /// How they ended.
    pub results: Results,
    /// Black's score in them.
    pub black_score: Option<Score>,
    /// If the filter names a player or an opponent, the results from the player's side.
    pub player_results: Option<WinsLossesDraws>,
    /// That player's score.
    pub player_score: Option<Score>,
    /// The side that it favours, if any, by more than chance would give among so many openings.
    pub favours: Option<Colour>,
}

/// The results of the games with each opening.
#[derive(Debug, Default, Clone, Serialize, Deserialize)]
pub(super) struct OpeningCounts {
    /// The named openings of 15×15 games, then all the others together.
    pub renju: [ResultCounts; RenjuOpening::COUNT + 1],
    #[serde(with = "as_pairs")]
    pub by_moves: HashMap<FirstMoves, ResultCounts>,
}

impl OpeningCounts {
    /// Adds a game, of whose `moves` the first `plies` are the opening.
    #[inline(always)]
    pub fn add(&mut self, size: Size, moves: &[Move], plies: usize, result: Counted) {
        if let Some(opening) = FirstMoves::of(size, moves, plies) {
            // Nearly every opening is known, and looking it up costs less than an entry.
            match self.by_moves.get_mut(&opening) {
                Some(results) => results.add(result),
                None => self.by_moves.entry(opening).or_default().add(result),
            }
        }
        if size == Size::STANDARD {
            self.renju[RenjuOpening::index_of(size, moves)].add(result);
        }
    }

    pub fn merge(&mut self, other: &Self) {
        for (sum, results) in self.renju.iter_mut().zip(other.renju) {
            sum.merge(results);
        }
        for (&opening, &results) in &other.by_moves {
            self.by_moves.entry(opening).or_default().merge(results);
        }
    }

    /// Lists the `most` commonest. `own` has the same games from the side of the filter's player.
    pub fn work_out(&self, own: &Self, plies: usize, most: usize) -> Openings {
        let mut common: Vec<_> = self.by_moves.iter().collect();
        common.sort_unstable_by_key(|&(opening, counts)| (Reverse(counts.games()), opening));
        let tests = tested(self.by_moves.values());
        let results_of = |&(opening, &counts): &(&FirstMoves, &ResultCounts)| {
            let own = own.by_moves.get(opening).copied().unwrap_or_default();
            OpeningResults::of(opening.size, opening.points(), counts, own, tests)
        };
        let rarer = common.iter().skip(most).take_while(|(_, counts)| counts.games() >= FEWEST_TO_TELL);
        let mut lopsided: Vec<_> =
            rarer.map(results_of).filter(|opening| opening.favours.is_some()).collect();
        let clarity = |opening: &OpeningResults| {
            opening.black_score.map_or(0.0, |score| score.low.max(1.0 - score.high))
        };
        lopsided.sort_by(|a, b| clarity(b).total_cmp(&clarity(a)));
        lopsided.truncate(most);
        Openings {
            renju: self.named(own),
            plies,
            distinct: self.by_moves.len(),
            common: common.iter().take(most).map(results_of).collect(),
            lopsided,
        }
    }

    fn named(&self, own: &Self) -> Vec<OpeningResults> {
        let tests = tested(self.renju.iter());
        let results_of = |(place, opening): (usize, Option<RenjuOpening>)| {
            let moves = opening.map(RenjuOpening::points).unwrap_or_default();
            OpeningResults {
                name: Some(opening.map_or("other", RenjuOpening::name)),
                code: opening.map(RenjuOpening::code),
                ..OpeningResults::of(Size::STANDARD, moves, self.renju[place], own.renju[place], tests)
            }
        };
        RenjuOpening::all().map(Some).chain([None]).enumerate().map(results_of).collect()
    }
}

/// Fewer games never favour a side, and most openings have fewer.
const FEWEST_TO_TELL: u64 = 4;

/// How many of the openings could favour a side by chance.
fn tested<'a>(openings: impl Iterator<Item = &'a ResultCounts>) -> usize {
    openings.filter(|&&counts| Results::from(counts).with_result() >= FEWEST_TO_TELL).count()
}

impl OpeningResults {
    fn of(size: Size, moves: Vec<Point>, counts: ResultCounts, own: ResultCounts, tests: usize) -> Self {
        let results = Results::from(counts);
        Self {
            name: None,
            code: None,
            size,
            moves,
            games: results.games(),
            results,
            black_score: results.score(Colour::Black),
            player_results: own.as_own(),
            player_score: own.as_own().and_then(WinsLossesDraws::score),
            favours: results.favour(tests),
        }
    }
}
