//! How each opening of a book turned out.

use foldhash::fast::RandomState;
use indexmap::IndexMap;
use serde::Serialize;
use serde_json::json;

use super::{
    MatchGame,
    game::Start,
    pairing::{Played, Schedule},
};
use crate::{
    board::{Colour, Size},
    record::{Counted, OwnedRecord},
    rules::{Rule, notation::moves_text},
    stats::{
        ResultCounts, Results, Score, WinsLossesDraws,
        table::{BLACK_SCORE, SCORE, score_cells, table},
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
    /// The rule of the games, if they have one.
    pub rule: Option<Rule>,
    /// Its stones, such as `h8 i9 j8`.
    pub moves: String,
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
    /// Whether its games show it to be balanced: it has `min_games` results or more, and the whole 95% interval of
    /// Black's score is within `margin` of a half.
    pub fn is_balanced(&self, margin: f64, min_games: u64) -> bool {
        self.results.with_result() >= min_games && self.results.are_balanced(margin)
    }

    /// The opening as a record whose moves are all from the book, for a [`Writer`](crate::Writer).
    pub fn to_record(&self) -> OwnedRecord {
        OwnedRecord::of_book_line(self.size, self.rule, &self.start.stones)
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
            if opening.player_results.is_some() {
                row.extend(score_cells(SCORE, opening.player_score));
            }
            row
        };
        table(self.openings.iter().map(row), self.filter.as_deref())
    }
}

/// The openings while their games come in, in order.
#[derive(Default)]
pub(crate) struct OpeningLog(Schedule);

#[derive(Default)]
struct Counts {
    results: ResultCounts,
    own: ResultCounts,
    pairs: PairResults,
}

impl OpeningLog {
    pub fn add(&mut self, game: MatchGame) {
        if !game.start.stones.is_empty() {
            let side = game.side;
            self.0.add(game, side);
        }
    }

    pub fn finish(self, filter: Option<String>) -> BookOpenings {
        let mut by_start = IndexMap::<&Start, Counts, RandomState>::default();
        for Played { start, result, side, partner } in self.0.played() {
            let Counts { results, own, pairs } = by_start.entry(start).or_default();
            results.add(result);
            side.into_iter().for_each(|side| own.add(result.seen_from(side)));
            let of_black = |result: Counted| result.half_points(Colour::Black);
            match partner.and_then(of_black).zip(of_black(result)).map(|(first, second)| first + second) {
                Some(0 | 1) => pairs.white += 1,
                Some(2) => pairs.level += 1,
                Some(_) => pairs.black += 1,
                None => {}
            }
        }
        let opening = |(start, Counts { results, own, pairs }): (&Start, Counts)| {
            let results = Results::from(results);
            BookOpening {
                size: start.size,
                rule: start.rule,
                moves: moves_text(&start.stones),
                games: results.games(),
                results,
                black_score: results.score(Colour::Black),
                player_results: own.as_own(),
                player_score: own.as_own().and_then(WinsLossesDraws::score),
                pairs,
                start: start.clone(),
            }
        };
        BookOpenings { openings: by_start.into_iter().map(opening).collect(), filter }
    }
}
