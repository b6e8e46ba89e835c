//! A tally, worked out.

use std::{cmp::Reverse, collections::BTreeMap};

use serde::Serialize;

use super::{
    Advantage, Encounter, Group, GroupBy, Heatmap, Overview, Player, RatingSettings, ResultCounts, Results,
    Score, Tally,
    overview::by_value,
    standings::{Standings, anchors_among},
};
use crate::{
    board::{Colour, Direction, Point, Size},
    error::Result,
    record::{Finding, Trust},
    rules::{FirstMoves, RenjuOpening},
};

/// All that is known about a set of records. It serializes as the JSON of `fivescan stats`.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Statistics {
    /// The totals.
    #[serde(flatten)]
    pub overview: Overview,
    /// The records, chunks and files that could not be read.
    pub errors: u64,
    /// The winning lines.
    pub lines: WinningLines,
    /// How the games began.
    pub openings: Openings,
    /// One for each size of board, the commonest first.
    pub heatmaps: Vec<Heatmap>,
    /// The best first.
    pub players: Vec<Player>,
    /// Each pair that met, from both sides, in the order of their names.
    pub cross_table: Vec<Encounter>,
    /// What a reader of the ratings should know, as sentences.
    pub notes: Vec<String>,
    /// What the groups are by. In JSON it is the names with commas between them, or null.
    #[serde(serialize_with = "with_commas")]
    pub by: Vec<GroupBy>,
    /// The groups, in the order of their keys.
    pub groups: Vec<Group>,
    /// What having Black is worth, if [that was fitted](RatingSettings::first_move_advantage).
    pub first_move_advantage: Option<Advantage>,
    /// The filter that the records passed, in words.
    pub filter: Option<String>,
}

fn with_commas<S: serde::Serializer>(keys: &[GroupBy], serializer: S) -> Result<S::Ok, S::Error> {
    let names: Vec<&str> = keys.iter().map(|key| key.name()).collect();
    (!names.is_empty()).then(|| names.join(",")).serialize(serializer)
}

/// The winning lines of some records.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct WinningLines {
    /// By their direction.
    pub directions: BTreeMap<Direction, u64>,
    /// By their number of stones.
    pub lengths: BTreeMap<u8, u64>,
}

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
    /// The side that the score's whole interval favours, if any.
    pub favours: Option<Colour>,
}

impl OpeningResults {
    fn of(size: Size, moves: Vec<Point>, counts: ResultCounts) -> Self {
        let results = Results::from(counts);
        let black_score = results.score(Colour::Black);
        let favours = match black_score {
            Some(score) if score.low > 0.5 => Some(Colour::Black),
            Some(score) if score.high < 0.5 => Some(Colour::White),
            _ => None,
        };
        Self { name: None, code: None, size, moves, games: results.games(), results, black_score, favours }
    }

    /// `None` is every opening without a name.
    fn of_renju(opening: Option<RenjuOpening>, counts: ResultCounts) -> Self {
        Self {
            name: Some(opening.map_or("other", RenjuOpening::name)),
            code: opening.map(RenjuOpening::code),
            ..Self::of(Size::STANDARD, opening.map(RenjuOpening::points).unwrap_or_default(), counts)
        }
    }
}

impl Tally {
    /// Works the counts out, and lists the `common_openings` openings that were played most.
    pub fn statistics(&self, common_openings: usize) -> Statistics {
        self.work_out(
            common_openings,
            Standings::of(&self.sums.pairings, &RatingSettings::default(), Vec::new()),
        )
    }

    /// As [`Self::statistics`], with other settings for the ratings.
    ///
    /// # Errors
    /// If an anchor is not among the players.
    pub fn statistics_with(&self, common_openings: usize, ratings: &RatingSettings) -> Result<Statistics> {
        let pairings = &self.sums.pairings;
        let anchors = if ratings.anchors.is_empty() {
            Vec::new()
        } else {
            anchors_among(&pairings.sorted().0, ratings)?
        };
        Ok(self.work_out(common_openings, Standings::of(pairings, ratings, anchors)))
    }

    fn work_out(&self, common_openings: usize, standings: Standings) -> Statistics {
        let sums = &self.sums;
        let mut heatmaps: Vec<Heatmap> = sums.heat.iter().map(|(&size, heat)| heat.to_map(size)).collect();
        heatmaps.sort_by_key(|heatmap| Reverse(heatmap.boards));
        Statistics {
            overview: Overview::of(&sums.counts),
            errors: sums.errors,
            lines: WinningLines {
                directions: by_value(Direction::ALL, &sums.directions),
                lengths: sums.line_lengths.clone(),
            },
            openings: self.openings(common_openings),
            heatmaps,
            notes: standings.notes().into_iter().chain(self.note_on_contradictions()).collect(),
            players: standings.players,
            cross_table: standings.cross_table,
            by: self.method.keys(),
            groups: sums.groups.work_out(&self.method.keys()),
            first_move_advantage: standings.advantage,
            filter: sums
                .filters
                .iter()
                .cloned()
                .reduce(|all, other| format!("{all}; and in other parts: {other}")),
        }
    }

    fn note_on_contradictions(&self) -> Option<String> {
        let count = self.sums.counts.findings[Finding::ResultMismatch as usize];
        let noun = if count == 1 { "result" } else { "results" };
        (count > 0 && self.method.trust == Trust::Record)
            .then(|| format!("These figures count {count} recorded {noun} that the board contradicts."))
    }

    fn openings(&self, most: usize) -> Openings {
        let named = RenjuOpening::all().map(Some).chain([None]).zip(self.sums.renju_openings);
        let mut common: Vec<_> = self.sums.openings.iter().collect();
        common.sort_unstable_by_key(|&(opening, counts)| (Reverse(counts.games()), opening));
        let results_of = |&(opening, &counts): &(&FirstMoves, &ResultCounts)| {
            OpeningResults::of(opening.size, opening.points(), counts)
        };
        // Three games never favour a side, and most openings have no more.
        let rarer = common.iter().skip(most).take_while(|(_, counts)| counts.games() > 3);
        let mut lopsided: Vec<_> =
            rarer.map(results_of).filter(|opening| opening.favours.is_some()).collect();
        let clarity = |opening: &OpeningResults| {
            opening.black_score.map_or(0.0, |score| score.low.max(1.0 - score.high))
        };
        lopsided.sort_by(|a, b| clarity(b).total_cmp(&clarity(a)));
        lopsided.truncate(most);
        Openings {
            renju: named.map(|(opening, counts)| OpeningResults::of_renju(opening, counts)).collect(),
            plies: self.method.opening_plies,
            distinct: self.sums.openings.len(),
            common: common.iter().take(most).map(results_of).collect(),
            lopsided,
        }
    }
}

impl Statistics {
    /// How many of the commonest openings [`Scan::statistics`](crate::Scan::statistics) lists.
    pub const COMMON_OPENINGS: usize = 20;

    /// How `player` did against `opponent`, if they have a game with a result.
    pub fn encounter(&self, player: &str, opponent: &str) -> Option<&Encounter> {
        let place =
            self.cross_table.binary_search_by_key(&(player, opponent), |met| (&met.player, &met.opponent));
        Some(&self.cross_table[place.ok()?])
    }
}
