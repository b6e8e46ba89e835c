//! What proofs say of the unfinished games.

use serde::{Deserialize, Serialize};

use super::{ResultCounts, Results, Score, WinsLossesDraws};
use crate::{
    board::Colour,
    record::{Counted, Record},
    tactics::Adjudication,
};

/// How many unfinished games a scan has [proved](crate::Scan::prove).
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ProofTotals {
    /// The records that the board does not decide, other than samples.
    pub unfinished: u64,
    /// Those whose result is proved.
    pub proved: u64,
    /// Those of them whose recorded result is another, as after a resignation or an agreed draw in a won position.
    pub contradicted: u64,
    /// Those of them that have no recorded result.
    pub new_results: u64,
    /// The unfinished ones in which the budget ran out.
    pub open: u64,
}

impl ProofTotals {
    /// Those of one record, and how it would count by its proof. A sample is no game that has ended.
    pub(crate) fn of(record: &Record, adjudication: Option<&Adjudication>) -> (Self, Counted) {
        let Some(adjudication) = adjudication.filter(|_| !record.is_sample()) else {
            return (Self::default(), record.counted());
        };
        let proved = adjudication.proved().map(|proved| proved.result);
        let totals = Self {
            unfinished: 1,
            proved: proved.is_some().into(),
            contradicted: proved
                .zip(record.recorded())
                .is_some_and(|(proved, recorded)| proved != recorded)
                .into(),
            new_results: (proved.is_some() && record.recorded().is_none()).into(),
            open: (*adjudication == Adjudication::Open).into(),
        };
        (totals, proved.map_or(record.counted(), Counted::from))
    }

    pub(super) fn add(&mut self, other: Self) {
        self.unfinished += other.unfinished;
        self.proved += other.proved;
        self.contradicted += other.contradicted;
        self.new_results += other.new_results;
        self.open += other.open;
    }
}

/// The counts of a tally.
#[derive(Debug, Default, Clone, Copy, Serialize, Deserialize)]
pub(super) struct ProofCounts {
    totals: ProofTotals,
    /// Those of all records, by their proofs.
    results: ResultCounts,
    /// Likewise those of the filter's player, counted as if they had always had Black.
    own: ResultCounts,
}

impl ProofCounts {
    /// Returns how the record counts by its proof.
    pub fn add(&mut self, record: &Record, adjudication: Option<&Adjudication>) -> Counted {
        let (totals, result) = ProofTotals::of(record, adjudication);
        self.totals.add(totals);
        self.results.add(result);
        record.side().into_iter().for_each(|side| self.own.add(result.seen_from(side)));
        result
    }

    pub fn merge(&mut self, other: Self) {
        self.totals.add(other.totals);
        self.results.merge(other.results);
        self.own.merge(other.own);
    }

    pub fn largest(self) -> u64 {
        let ProofTotals { unfinished, proved, contradicted, new_results, open } = self.totals;
        [unfinished, proved, contradicted, new_results, open, self.own.games()]
            .into_iter()
            .fold(self.results.games(), u64::max)
    }

    pub fn work_out(self) -> Proofs {
        let (results, player_results) = (Results::from(self.results), self.own.as_own());
        Proofs {
            totals: self.totals,
            results,
            black_score: results.score(Colour::Black),
            player_results,
            player_score: player_results.and_then(WinsLossesDraws::score),
        }
    }
}

/// The proofs, and the figures as they would be if each proved result counted.
#[derive(Debug, Clone, Copy, Serialize)]
#[non_exhaustive]
pub struct Proofs {
    /// How many there are.
    #[serde(flatten)]
    pub totals: ProofTotals,
    /// The records by their result.
    pub results: Results,
    /// Black's score.
    pub black_score: Option<Score>,
    /// The results of the filter's player.
    pub player_results: Option<WinsLossesDraws>,
    /// That player's score.
    pub player_score: Option<Score>,
}
