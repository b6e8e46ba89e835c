//! What the reviews of many games say about their players.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{
    board::Colour,
    record::{Record, comparable},
    tactics::Review,
};

/// The totals of [reviews](crate::Scan::review). It serializes as the JSON of `fivescan review --summary`.
#[derive(Debug, Default, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ReviewTotals {
    /// The records that were reviewed.
    pub games: u64,
    /// Those with a losing move.
    pub losing_moves: u64,
    /// Those in which it is [settled](crate::LosingMove::settled).
    pub settled: u64,
    /// By name, as it was first spelled. Players without one are in no row.
    pub players: BTreeMap<String, ReviewedPlayer>,
    /// The name of each row, by its comparable form.
    #[serde(skip)]
    rows: BTreeMap<String, String>,
}

/// One player's part in [`ReviewTotals`].
#[derive(Debug, Default, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ReviewedPlayer {
    /// Their games.
    pub games: u64,
    /// The wins that they are proved to have let go.
    pub missed: u64,
    /// Those of which that is open.
    pub missed_open: u64,
    /// Their losing moves.
    pub losing_moves: u64,
    /// The games in which they had a forced win at some turn.
    pub won_positions: u64,
    /// Those of them that they won.
    pub converted: u64,
    /// `missed` in a hundred games.
    pub missed_per_100: f64,
    /// `losing_moves` in a hundred games.
    pub losing_moves_per_100: f64,
}

impl ReviewedPlayer {
    fn add(&mut self, other: Self) {
        self.games += other.games;
        self.missed += other.missed;
        self.missed_open += other.missed_open;
        self.losing_moves += other.losing_moves;
        self.won_positions += other.won_positions;
        self.converted += other.converted;
        self.missed_per_100 = 100.0 * self.missed as f64 / self.games as f64;
        self.losing_moves_per_100 = 100.0 * self.losing_moves as f64 / self.games as f64;
    }
}

impl ReviewTotals {
    /// Adds the totals of other records.
    pub fn merge(&mut self, other: &Self) {
        self.games += other.games;
        self.losing_moves += other.losing_moves;
        self.settled += other.settled;
        other.players.iter().for_each(|(name, &player)| self.row_of(name).add(player));
    }

    fn row_of(&mut self, name: &str) -> &mut ReviewedPlayer {
        // Totals that were read from JSON come without the index.
        if self.rows.is_empty() {
            self.rows.extend(self.players.keys().map(|name| (comparable(name), name.clone())));
        }
        let name = self.rows.entry(comparable(name)).or_insert_with(|| name.into());
        self.players.entry(name.clone()).or_default()
    }

    /// Counts a record and its review.
    pub fn add(&mut self, record: &Record, review: &Review) {
        let losing_move = review.losing_move.as_ref();
        let result = record.result();
        self.games += 1;
        self.losing_moves += u64::from(losing_move.is_some());
        self.settled += u64::from(losing_move.is_some_and(|losing| losing.settled));
        for &colour in Colour::ALL {
            let Some(name) = record.player(colour) else { continue };
            let missed = |settled| {
                review.missed.iter().filter(|miss| (miss.colour, miss.settled) == (colour, settled)).count()
                    as u64
            };
            let had_win = review.had_win.contains(&colour);
            self.row_of(name).add(ReviewedPlayer {
                games: 1,
                missed: missed(true),
                missed_open: missed(false),
                losing_moves: losing_move.is_some_and(|losing| losing.colour == colour).into(),
                won_positions: had_win.into(),
                converted: (had_win && result == Some(colour.into())).into(),
                ..ReviewedPlayer::default()
            });
        }
    }
}
