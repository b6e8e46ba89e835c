//! How each opening of a book turned out.

use foldhash::fast::RandomState;
use indexmap::IndexMap;
use serde::Serialize;
use serde_json::json;

use super::{
    MatchGame,
    pairing::{Start, Waiting},
};
use crate::{
    board::{Colour, Size},
    game::Game,
    record::{OwnedRecord, Record},
    rules::{Rule, notation::moves_text},
    stats::{
        ResultCounts, Results, Score,
        wide::{self, BLACK_SCORE, score_cells},
    },
};

/// The openings of some games. It serializes as the JSON of `fivescan openings`.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct BookOpenings {
    /// In the order in which they were first played.
    pub openings: Vec<BookOpening>,
    /// The filter that the games passed, in words.
    pub filter: Option<String>,
}

/// The games with one opening, in its own orientation.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct BookOpening {
    /// The size of the board.
    pub size: Size,
    /// The rule of the games.
    pub rule: Rule,
    /// Its stones, such as `h8 i9 j8`.
    pub moves: String,
    /// How many games began so.
    pub games: u64,
    /// How they ended.
    pub results: Results,
    /// Black's score in them.
    pub black_score: Option<Score>,
    /// How their pairs ended.
    pub pairs: PairResults,
    #[serde(skip)]
    start: Start,
}

/// Pairs of games, by the colour that got more than half of a pair's points.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct PairResults {
    /// Black did, whoever held it.
    pub black: u64,
    /// White did.
    pub white: u64,
    /// Neither did: both games were drawn, or one player won both.
    pub level: u64,
}

impl PairResults {
    /// All of them.
    pub fn total(self) -> u64 {
        self.black + self.white + self.level
    }
}

impl BookOpening {
    /// Whether it has `min_games` results or more, and Black's score in them is within `margin` of a half.
    pub fn is_balanced(&self, margin: f64, min_games: u64) -> bool {
        self.games - self.results.unknown >= min_games
            && self.black_score.is_some_and(|black| (black.score - 0.5).abs() <= margin + 1e-9)
    }

    /// The opening as a record whose moves are all from the book, for a [`Writer`](crate::Writer).
    pub fn to_record(&self) -> OwnedRecord {
        let game = Game::from_stones(self.size, self.rule, self.start.stones.to_vec(), None);
        let mut record = OwnedRecord::from(Record::new(&game));
        record.facts.book_plies = game.moves().len() as u16;
        record
    }
}

impl BookOpenings {
    /// CSV with a row for each opening.
    pub fn to_csv(&self) -> String {
        let row = |opening: &BookOpening| {
            let mut row = vec![
                ("moves", json!(opening.moves)),
                ("size", json!(opening.size.to_string())),
                ("rule", json!(opening.rule)),
                ("games", json!(opening.games)),
                ("black_wins", json!(opening.results.black)),
                ("white_wins", json!(opening.results.white)),
                ("drawn", json!(opening.results.draw)),
            ];
            row.extend(score_cells(BLACK_SCORE, opening.black_score));
            let PairResults { black, white, level } = opening.pairs;
            row.extend([
                ("black_pairs", json!(black)),
                ("white_pairs", json!(white)),
                ("level_pairs", json!(level)),
            ]);
            row
        };
        wide::table(self.openings.iter().map(row), self.filter.as_deref())
    }
}

/// The openings while their games come in, in order.
#[derive(Default)]
pub(crate) struct OpeningLog {
    counts: IndexMap<Start, (ResultCounts, PairResults), RandomState>,
    waiting: Waiting,
}

impl OpeningLog {
    pub fn add(&mut self, game: MatchGame) {
        if game.start.stones.is_empty() {
            return;
        }
        let in_pair = self.waiting.pair(&game).zip(game.half_points(Colour::Black));
        let (results, pairs) = self.counts.entry(game.start).or_default();
        results.add(game.result);
        match in_pair.map(|(first, second)| first + second) {
            Some(0 | 1) => pairs.white += 1,
            Some(2) => pairs.level += 1,
            Some(_) => pairs.black += 1,
            None => {}
        }
    }

    pub fn finish(self, filter: Option<String>) -> BookOpenings {
        let opening = |(start, (counts, pairs)): (Start, (ResultCounts, PairResults))| {
            let results = Results::from(counts);
            BookOpening {
                size: start.size,
                rule: start.rule,
                moves: moves_text(&start.stones),
                games: results.games(),
                results,
                black_score: results.score(Colour::Black),
                pairs,
                start,
            }
        };
        BookOpenings { openings: self.counts.into_iter().map(opening).collect(), filter }
    }
}
