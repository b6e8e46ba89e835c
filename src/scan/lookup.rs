//! Finding a record again by its key, and a player by a part of their name.

use foldhash::HashSet;

use super::{
    Scan,
    held::HeldBatch,
    run::{Grain, Reach, stopped},
};
use crate::{
    error::Result,
    record::{Nearest, OwnedRecord},
};

impl Scan<'_> {
    /// The record of a [`Database`](super::Database) with this [key](crate::Record::key), and its place. It is found at
    /// once if it is still at the `likely` place, and else by reading them all. The scan should have no filter.
    ///
    /// # Errors
    /// As [`Self::nth`].
    pub fn record_with_key(&self, key: &str, likely: u64) -> Result<Option<(u64, OwnedRecord)>> {
        // Another record there may need a rule, which is no fault of this one.
        if let Some(found) = self.nth(likely).ok().flatten().filter(|found| found.record().key() == key) {
            return Ok(Some((likely, found)));
        }
        let Some(index) = key.split_once('-').and_then(|(index, _)| index.parse::<u64>().ok()) else {
            return Ok(None);
        };
        let add = |part: &mut Vec<u64>, held: HeldBatch| {
            let records = held.lend()?.records()?;
            let numbers = (0..records.len).filter(|&number| {
                let record = records.get(number);
                record.index == index && record.key() == key
            });
            part.extend(numbers.filter_map(|number| Some(held.first_place()? + number as u64)));
            Ok(())
        };
        let mut place = None;
        let scanned = self.run(self.pass(Grain::Coarse, Reach::Bare), &add, &mut |part| {
            place = place.or(part.first().copied());
            if place.is_some() { Err(stopped()) } else { Ok(()) }
        });
        let Some(place) = place else { return scanned.map(|_| None) };
        Ok(self.nth(place)?.map(|found| (place, found)))
    }

    /// Up to `most` of the players' names that begin with `typed`, contain it or are a slip away from it, the likeliest
    /// first. The filter does not apply.
    ///
    /// ```
    /// let scan = fivescan::Scan::from_bytes("a.sgf", b"(;PB[Ann Lee]PW[Bo];B[hh])");
    /// assert_eq!(scan.players_like("lee", 5)?, ["Ann Lee"]);
    /// # Ok::<(), fivescan::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`Self::on_event`] says.
    pub fn players_like(&self, typed: &str, most: usize) -> Result<Vec<String>> {
        let add = |part: &mut HashSet<String>, held: HeldBatch| {
            for [_, name] in held.lend()?.players()? {
                if !name.is_empty() && !part.contains(name) {
                    part.insert(name.into());
                }
            }
            Ok(())
        };
        let mut names = HashSet::default();
        self.run(self.pass(Grain::Coarse, Reach::Bare), &add, &mut |part| {
            names.extend(part);
            Ok(())
        })?;
        Ok(Nearest::new(typed).ranked(names).take(most).collect())
    }
}
