//! A tally as JSON, to be merged elsewhere.

use std::io::Read;

use serde::{Deserialize, Serialize};

use super::{
    ShardSet, Tally,
    counts::{Counts, total},
    heat::Heat,
    openings::OpeningCounts,
    settings::Method,
    sums::Sums,
    tally::{Examples, MOST_RECORDS},
};
use crate::{
    board::Size,
    error::{Error, Hint, Result},
    formats::decoded,
    rules::{FirstMoves, Move},
};

const VERSION: u32 = 2;

#[derive(Serialize, Deserialize)]
struct Saved<S> {
    #[serde(rename = "fivescan_partial", deserialize_with = "this_version")]
    version: u32,
    settings: Method,
    tally: S,
}

/// It comes first, so that a part from another release is refused as that, and not for its layout.
fn this_version<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<u32, D::Error> {
    match u32::deserialize(deserializer)? {
        VERSION => Ok(VERSION),
        other => Err(serde::de::Error::custom(format!(
            "it has version {other}, but this fivescan merges version {VERSION}"
        ))),
    }
}

fn not_a_tally(cause: impl std::fmt::Display) -> Error {
    Error::invalid(format!("this is no saved tally: {cause}")).with_hint(Hint::Tally)
}

impl Tally {
    /// The counts as one line of JSON, for [`Self::read`].
    pub fn to_json(&self) -> String {
        let saved = Saved { version: VERSION, settings: self.method.clone(), tally: &self.sums };
        // Only a map with keys that are no strings could make this fail, and there is none.
        serde_json::to_string(&saved).unwrap_or_default()
    }

    /// Reads what [`Self::to_json`] wrote. Several such texts, one after another, are merged.
    ///
    /// # Errors
    /// If the text is anything else, or its parts cannot be merged.
    pub fn read(mut text: impl Read) -> Result<Self> {
        let mut parts =
            serde_json::Deserializer::from_reader(decoded(&mut text)).into_iter().map(Self::checked);
        let mut whole = parts.next().ok_or_else(|| not_a_tally("it is empty"))??;
        for part in parts {
            whole.merge(&part?)?;
        }
        Ok(whole)
    }

    fn checked(saved: serde_json::Result<Saved<Sums>>) -> Result<Self> {
        let saved = saved.map_err(|error| {
            if error.is_io() { std::io::Error::from(error).into() } else { not_a_tally(error) }
        })?;
        if !(1..=FirstMoves::LONGEST).contains(&saved.settings.opening_plies) || !saved.tally.is_possible() {
            return Err(not_a_tally("its counts do not agree with one another"));
        }
        Ok(Self {
            method: saved.settings,
            sums: saved.tally,
            examples: Examples::default(),
            match_games: None,
            match_plies: None,
        })
    }
}

impl Sums {
    /// Whether nothing is counted more often than there are records, or outside its board. The figures rely on
    /// that to neither overflow nor index out of bounds.
    fn is_possible(&self) -> bool {
        let records = self.counts.records();
        let totals = [
            total(self.directions),
            total(self.ways),
            self.proofs.largest(),
            total(self.line_lengths.values().copied()),
            total(self.heat.values().map(|heat| heat.boards)),
            self.pairings.fewest_records(),
        ];
        records.max(self.errors) <= MOST_RECORDS
            && totals.into_iter().all(|total| total <= records)
            && self.groups.0.values().chain([&self.counts]).all(|counts| counts_fit(counts, records))
            && self.shards.iter().all(ShardSet::is_possible)
            && self.field.iter().all(|field| field.fewest_records() <= MOST_RECORDS)
            && [&self.openings, &self.own_openings]
                .into_iter()
                .all(|openings| openings_fit(openings, records))
            && self.heat.iter().all(|(&size, heat)| heat_fits(heat, size, records))
    }
}

fn counts_fit(counts: &Counts, records: u64) -> bool {
    let totals = [
        counts.records(),
        counts.results.games(),
        total(counts.endings),
        counts.flawed,
        counts.samples,
        total([counts.forfeits, counts.byes]),
        counts.own.games() / 2,
        total(counts.terminations),
        total(counts.lengths.values().copied()),
    ];
    totals.into_iter().chain(counts.findings).all(|count| count <= records)
        && counts.lengths.keys().all(|&plies| plies as usize <= Move::MOST)
}

fn openings_fit(openings: &OpeningCounts, records: u64) -> bool {
    let is_on_board =
        |opening: &FirstMoves| opening.points().iter().all(|&point| opening.size.contains(point));
    total(openings.renju.map(|results| results.games())) <= records
        && total(openings.by_moves.values().map(|results| results.games())) <= records
        && openings.by_moves.keys().all(is_on_board)
}

fn heat_fits(heat: &Heat, size: Size, records: u64) -> bool {
    heat.layers.iter().all(|layer| layer.fit(size, records))
}
