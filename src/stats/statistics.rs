//! A tally, worked out.

use std::{cmp::Reverse, collections::BTreeMap};

use serde::Serialize;

use super::{
    Encounter, GroupBy, Heatmap, Overview, Player, RenjuOpening, ResultCounts, Results, Score, Tally,
    WinsLossesDraws, overview::by_value, standings::Standings,
};
use crate::board::{Colour, Direction, Point, Size};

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
    /// What the groups are by.
    pub by: Option<GroupBy>,
    /// The groups, in the order of their keys.
    pub groups: Vec<Group>,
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

/// The records that share a value of [`Statistics::by`].
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Group {
    /// The value; `None` for the records that have none.
    pub key: Option<String>,
    /// Their totals.
    #[serde(flatten)]
    pub overview: Overview,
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
        let sums = &self.sums;
        let mut heatmaps: Vec<Heatmap> = sums.heat.iter().map(|(&size, heat)| heat.to_map(size)).collect();
        heatmaps.sort_by_key(|heatmap| Reverse(heatmap.boards));
        let groups = sums.groups.iter().map(|(key, counts)| Group {
            key: Some(key.clone()).filter(|key| !key.is_empty()),
            overview: Overview::of(counts),
        });
        let standings = Standings::of(&sums.pairings);
        Statistics {
            overview: Overview::of(&sums.counts),
            errors: sums.errors,
            lines: WinningLines {
                directions: by_value(Direction::ALL, &sums.directions),
                lengths: sums.line_lengths.clone(),
            },
            openings: self.openings(common_openings),
            heatmaps,
            notes: standings.notes(),
            players: standings.players,
            cross_table: standings.cross_table,
            by: self.method.by,
            groups: groups.collect(),
        }
    }

    fn openings(&self, most: usize) -> Openings {
        let named = RenjuOpening::all().map(Some).chain([None]).zip(self.sums.renju_openings);
        let mut common: Vec<_> = self.sums.openings.iter().collect();
        common.sort_unstable_by_key(|&(opening, counts)| (Reverse(counts.games()), opening));
        common.truncate(most);
        Openings {
            renju: named.map(|(opening, counts)| OpeningResults::of_renju(opening, counts)).collect(),
            plies: self.method.opening_plies,
            distinct: self.sums.openings.len(),
            common: common
                .into_iter()
                .map(|(opening, &counts)| OpeningResults::of(opening.size, opening.points(), counts))
                .collect(),
        }
    }
}

impl Statistics {
    /// How many of the commonest openings [`Scan::statistics`](crate::Scan::statistics) lists.
    pub const COMMON_OPENINGS: usize = 20;

    /// How `player` did against `opponent`, if they have a game with a result.
    pub fn encounter(&self, player: &str, opponent: &str) -> Option<WinsLossesDraws> {
        let place =
            self.cross_table.binary_search_by_key(&(player, opponent), |met| (&met.player, &met.opponent));
        Some(self.cross_table[place.ok()?].score)
    }
}
