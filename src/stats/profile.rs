//! One player's form over time, and their openings.

use std::{cmp::Reverse, collections::BTreeMap};

use serde::Serialize;

use super::{ResultCounts, Score, WinsLossesDraws};
use crate::{
    board::{Colour, Point, Size},
    rules::{FirstMoves, Move, RenjuOpening},
};

/// A player's games, all from their side.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Profile {
    /// By day, month or year: the shortest of these that gives at most 24 periods. The earliest is first.
    pub form: Vec<Period>,
    /// Their 20 commonest openings with a colour.
    pub openings: Vec<OwnOpening>,
    /// How many they have in all.
    pub distinct_openings: usize,
    /// Up to five with two results or more in which they score under a half. The first has the lowest upper end of its
    /// interval, so that many losses come before a few.
    pub worst_openings: Vec<OwnOpening>,
}

/// Some of a player's games.
#[derive(Debug, Clone, Copy, Serialize)]
#[non_exhaustive]
pub struct OwnResults {
    /// All of them, also those without a result.
    pub games: u64,
    /// How they went.
    #[serde(flatten)]
    pub total: WinsLossesDraws,
    /// The player's score in them.
    pub score: Option<Score>,
}

/// A player's games of one day, month or year.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Period {
    /// Such as `2021-06`. A game whose date is less exact is in a period of its own.
    pub period: String,
    /// How they went.
    #[serde(flatten)]
    pub results: OwnResults,
}

/// A player's games with one colour and one opening, up to symmetry.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct OwnOpening {
    /// The player's colour.
    pub colour: Colour,
    /// Its name in renju.
    pub name: Option<&'static str>,
    /// The size of the board.
    pub size: Size,
    /// Its moves.
    pub moves: Vec<Point>,
    /// How they went.
    #[serde(flatten)]
    pub results: OwnResults,
}

impl OwnResults {
    fn of(counts: ResultCounts) -> Self {
        let total = counts.as_own().unwrap_or_default();
        Self { games: counts.games(), total, score: total.score() }
    }
}

/// The counts behind a [`Profile`], in any order.
#[derive(Default)]
pub(super) struct ProfileCounts {
    /// By year, month and day.
    pub days: Vec<([u16; 3], ResultCounts)>,
    pub openings: Vec<((Colour, FirstMoves), ResultCounts)>,
}

impl ProfileCounts {
    pub fn work_out(mut self) -> Profile {
        const MOST_OPENINGS: usize = 20;
        const MOST_WORST: usize = 5;
        self.openings.sort_unstable_by_key(|&(opening, counts)| (Reverse(counts.games()), opening));
        let mut openings: Vec<OwnOpening> = self.openings.iter().map(OwnOpening::of).collect();
        let is_bad = |total: WinsLossesDraws| total.games() >= 2 && total.wins < total.losses;
        let mut worst: Vec<OwnOpening> =
            openings.iter().filter(|opening| is_bad(opening.results.total)).cloned().collect();
        let at_best = |opening: &OwnOpening| opening.results.score.map_or(1.0, |score| score.high);
        worst.sort_by(|a, b| at_best(a).total_cmp(&at_best(b)));
        worst.truncate(MOST_WORST);
        openings.truncate(MOST_OPENINGS);
        Profile { form: self.form(), openings, distinct_openings: self.openings.len(), worst_openings: worst }
    }

    fn form(&self) -> Vec<Period> {
        const MOST_PERIODS: usize = 24;
        let by_first = |parts: usize| {
            let mut periods = BTreeMap::<&[u16], ResultCounts>::new();
            self.days
                .iter()
                .for_each(|(day, counts)| periods.entry(&day[..parts]).or_default().merge(*counts));
            periods
        };
        let periods = [3, 2].into_iter().map(by_first).find(|periods| periods.len() <= MOST_PERIODS);
        let period = |(parts, counts): (&[u16], ResultCounts)| {
            let known: Vec<String> =
                parts.iter().filter(|&&part| part > 0).map(|part| format!("{part:02}")).collect();
            Period { period: known.join("-"), results: OwnResults::of(counts) }
        };
        periods.unwrap_or_else(|| by_first(1)).into_iter().map(period).collect()
    }
}

impl OwnOpening {
    fn of(&((colour, opening), counts): &((Colour, FirstMoves), ResultCounts)) -> Self {
        let moves = opening.points();
        let stones: Vec<Move> = moves
            .iter()
            .zip(Colour::ALL.iter().cycle())
            .map(|(&point, &mover)| Move::play(mover, point))
            .collect();
        let named = RenjuOpening::of(opening.size, &stones).filter(|_| moves.len() == RenjuOpening::PLIES);
        Self {
            colour,
            name: named.map(RenjuOpening::name),
            size: opening.size,
            moves,
            results: OwnResults::of(counts),
        }
    }
}
