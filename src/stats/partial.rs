//! A tally as text, to be merged elsewhere.

use std::io::BufRead;

use serde::{Deserialize, Serialize};

use super::{Opening, Results, Settings, Tally, counts::Counts};
use crate::{
    error::{Error, Result, bail},
    rules::Move,
};

const VERSION: u32 = 1;
/// No count may pass this, so that sums of counts cannot overflow.
const MOST: u64 = 1 << 48;

#[derive(Serialize, Deserialize)]
struct Partial<T> {
    fivescan_partial: u32,
    settings: Settings,
    tally: T,
}

impl Tally {
    pub fn to_partial(&self, settings: Settings) -> String {
        let partial = Partial { fivescan_partial: VERSION, settings, tally: self };
        serde_json::to_string(&partial).unwrap_or_default()
    }

    /// Adds one or more texts of [`Self::to_partial`]. `settings` become theirs, or must equal them.
    pub fn merge_partials(&mut self, settings: &mut Option<Settings>, text: impl BufRead) -> Result<()> {
        const FOREIGN: &str = "this is not what `stats --partial` of this version writes";
        let mut parts = serde_json::Deserializer::from_reader(text).into_iter::<Partial<Self>>().peekable();
        if parts.peek().is_none() {
            bail!("{FOREIGN}: it is empty");
        }
        for part in parts {
            let Partial { fivescan_partial: version, settings: its_settings, tally } =
                part.map_err(|error| {
                    if error.is_io() {
                        std::io::Error::from(error).into()
                    } else {
                        Error::invalid(format!("{FOREIGN}: {error}"))
                    }
                })?;
            if version != VERSION {
                bail!("this part has version {version}, but this fivescan merges version {VERSION}");
            }
            if *settings.get_or_insert(its_settings) != its_settings {
                bail!("this part was made with another --by, --trust or --opening-plies than the first");
            }
            let is_possible =
                (1..=Opening::LONGEST).contains(&its_settings.opening_plies) && tally.is_possible();
            if !is_possible || self.records() + tally.records() > MOST || self.errors + tally.errors > MOST {
                bail!("{FOREIGN}: its counts do not agree with one another");
            }
            self.merge(&tally);
        }
        Ok(())
    }

    fn records(&self) -> u64 {
        total(self.counts.outcomes)
    }

    /// Whether nothing is counted more often than there are records, or outside its board.
    fn is_possible(&self) -> bool {
        let records = self.records();
        let fits = |counts: &Counts| {
            let sums =
                [total(counts.outcomes), total(counts.results.0), total(counts.endings), counts.flawed];
            sums.into_iter().chain(counts.findings).all(|count| count <= records)
                && total(counts.lengths.values().copied()) <= records
                && counts.lengths.keys().all(|&plies| plies as usize <= Move::MOST)
        };
        let games = |results: &mut dyn Iterator<Item = Results>| total(results.flat_map(|results| results.0));
        let sums = [
            total(self.directions),
            total(self.line_lengths.values().copied()),
            total(self.heat.values().map(|heat| heat.boards)),
            games(&mut self.renju_openings.into_iter()),
            games(&mut self.openings.values().copied()),
            games(&mut self.pairings.sorted().1.into_iter().map(|(.., results)| results)),
        ];
        records.max(self.errors) <= MOST
            && sums.into_iter().all(|sum| sum <= records)
            && self.groups.values().chain([&self.counts]).all(fits)
            && self
                .openings
                .keys()
                .all(|opening| opening.points().iter().all(|&point| opening.size.contains(point)))
            && self.heat.iter().all(|(size, heat)| {
                let fits = |layer: &Vec<u64>| {
                    layer.len() == size.area() && layer.iter().all(|&count| count <= records)
                };
                heat.layers.iter().all(fits)
            })
    }
}

fn total(counts: impl IntoIterator<Item = u64>) -> u64 {
    counts.into_iter().fold(0, u64::saturating_add)
}
