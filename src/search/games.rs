//! The games that share a move or a line.

use serde::{Deserialize, Serialize};

use crate::{
    board::Colour,
    record::{Counted, Detail, RawRecord, RawRecords},
    results::{ResultCounts, Results, WinsLossesDraws},
    rules::Outcome,
};

/// A game, which [`Scan::record_from`](crate::Scan::record_from) finds again.
#[derive(Debug, Clone, Serialize, Deserialize)]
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

impl Example {
    pub(super) fn of(record: &RawRecord, result: Counted) -> Self {
        let name = |which| Some(record.text(which)).filter(|name| !name.is_empty()).map(String::from);
        Self {
            source: record.text(Detail::Source).into(),
            index: record.index,
            black_player: name(Detail::BlackPlayer),
            white_player: name(Detail::WhitePlayer),
            result: result.result(),
        }
    }
}

/// The results of some games, and the first few of them.
#[derive(Debug, Default, Clone, Serialize, Deserialize)]
pub(super) struct Games {
    pub results: ResultCounts,
    /// Those of the filter's player, counted as if they had always had Black.
    pub own: ResultCounts,
    pub examples: Vec<Example>,
}

impl Games {
    const MOST_EXAMPLES: usize = 3;

    #[inline]
    pub fn add(&mut self, records: &RawRecords, number: usize, result: Counted, side: Option<Colour>) {
        self.results.add(result);
        if let Some(side) = side {
            self.own.add(result.seen_from(side));
        }
        if self.examples.len() < Self::MOST_EXAMPLES {
            self.examples.push(Example::of(&records.get(number), result));
        }
    }

    pub fn merge(&mut self, other: Self) {
        self.results.merge(other.results);
        self.own.merge(other.own);
        self.examples.extend(other.examples);
        self.examples.truncate(Self::MOST_EXAMPLES);
    }

    pub fn total<'a>(all: impl Iterator<Item = &'a Self>) -> Results {
        let mut total = ResultCounts::default();
        all.for_each(|games| total.merge(games.results));
        total.into()
    }

    pub fn player_results<'a>(all: impl Iterator<Item = &'a Self>) -> Option<WinsLossesDraws> {
        let mut total = ResultCounts::default();
        all.for_each(|games| total.merge(games.own));
        total.as_own()
    }
}
