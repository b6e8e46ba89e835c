//! A tally, worked out.

use std::{cmp::Reverse, collections::BTreeMap};

use serde::Serialize;

use super::{
    Advantage, Encounter, Group, GroupBy, Heatmap, Openings, Overview, Player, Proofs, RatingSettings,
    StandingsOrder, Tally, TieBreak,
    overview::by_value,
    pairings::Players,
    sections::{self, Section},
    standings::{Standings, anchors_among},
};
use crate::{
    board::Direction,
    error::Result,
    record::{Finding, Trust, WonBy},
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
    /// Pool by pool, the largest first, and within each the best first.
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
    /// The games with a winner by how they were won, if that [was counted](super::Settings::how_won).
    pub won_by: Option<BTreeMap<WonBy, u64>>,
    /// What the scan has [proved](crate::Scan::prove) of the unfinished games, if it was to.
    pub proofs: Option<Proofs>,
    /// The order in which to [show](Self::standings) the players: by rank for one event, and else by rating.
    pub order: StandingsOrder,
    /// Those that the ranks go by, after the points.
    pub tie_breaks: Vec<TieBreak>,
    /// The names of the rounds, if the games are of one event and name any.
    pub rounds: Vec<String>,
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

impl Tally {
    /// Works the counts out, and lists the `common_openings` openings that were played most.
    ///
    /// # Errors
    /// If an anchor is not among the players.
    pub fn statistics(&self, common_openings: usize, ratings: &RatingSettings) -> Result<Statistics> {
        let players = self.sums.players();
        let anchors = anchors_among(&players.rated().sorted_names().0, ratings)?;
        let standings = Standings::of(&players, ratings, anchors);
        Ok(self.work_out(common_openings, &players, standings, ratings))
    }

    fn work_out(
        &self,
        common_openings: usize,
        players: &Players,
        standings: Standings,
        ratings: &RatingSettings,
    ) -> Statistics {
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
            openings: sums.openings.work_out(&sums.own_openings, self.method.opening_plies, common_openings),
            heatmaps,
            notes: standings.notes.into_iter().chain(self.note_on_contradictions()).collect(),
            players: standings.players,
            cross_table: standings.cross_table,
            order: standings.order,
            tie_breaks: ratings.tie_breaks.clone(),
            rounds: standings.rounds,
            by: self.method.by.clone(),
            groups: sums.groups.work_out(&self.method.by, &players.spellings),
            first_move_advantage: standings.advantage,
            proofs: self.method.proof_budget.map(|_| sums.proofs.work_out()),
            won_by: self.method.counts_ways.then(|| by_value(WonBy::ALL, &sums.ways)),
            filter: sums
                .filters
                .iter()
                .cloned()
                .reduce(|all, other| format!("{all}; and in other parts: {other}")),
        }
    }

    fn note_on_contradictions(&self) -> Option<String> {
        let count = self.sums.counts.findings[Finding::ResultMismatch as usize];
        let results = format!("{count} recorded {}", if count == 1 { "result" } else { "results" });
        match self.method.trust {
            _ if count == 0 => None,
            Trust::Neither => {
                Some(format!("Disputed, and counted for nobody: {results} that the moves refute."))
            }
            Trust::Record => Some(format!("These figures count {results} that the board contradicts.")),
            Trust::Board | Trust::Proof => None,
        }
    }
}

impl Statistics {
    /// How many of the commonest openings [`Scan::statistics`](crate::Scan::statistics) lists.
    pub const COMMON_OPENINGS: usize = 20;

    /// The players as they are to be shown, in [that order](Self::order). By rank they are one section. By rating each
    /// pool is one, the largest first, and those with too few games are the last.
    pub fn standings(&self) -> Vec<Section<'_>> {
        match self.order {
            StandingsOrder::Rank => sections::by_rank(&self.players),
            StandingsOrder::Rating => sections::by_rating(&self.players),
        }
    }

    /// How `player` did against `opponent`, if they have a game with a result.
    pub fn encounter(&self, player: &str, opponent: &str) -> Option<&Encounter> {
        let place =
            self.cross_table.binary_search_by_key(&(player, opponent), |met| (&met.player, &met.opponent));
        Some(&self.cross_table[place.ok()?])
    }
}
