//! A page of a sorted list of records.
//!
//! One pass counts the records with each key, which says what keys the page has. A second picks those out. So memory
//! follows the different keys and the length of the page, however deep in the list that lies.

use std::{collections::BTreeMap, ops::Range};

use super::{
    Scan,
    held::HeldBatch,
    run::{Grain, Reach, stopped},
};
use crate::{
    error::Result,
    record::OwnedRecord,
    search::{Order, SortKeys},
};

/// A part of the records that pass a filter.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Page {
    /// How many pass in all.
    pub total: u64,
    /// Those of the page, each with its place if the scan is of a [`Database`](super::Database).
    pub records: Vec<(Option<u64>, OwnedRecord)>,
}

/// The records of the page that have one key.
struct Share {
    /// How many with that key still come before the page.
    to_skip: u64,
    /// Where in the page the others go.
    slots: Range<usize>,
}

impl Scan<'_> {
    /// Up to `length` records from place `first` on, as if all were sorted by `order`. Equal ones keep the order of
    /// the input. It reads the input twice, and tells the listener each time.
    ///
    /// ```
    /// use fivescan::{Scan, search::{Order, SortBy}};
    ///
    /// let page = Scan::new(["data/games.jsonl"]).page(Order::descending(SortBy::Plies), 0, 2)?;
    /// assert!(page.total > 2 && page.records[0].1.record().plies() >= page.records[1].1.record().plies());
    /// # Ok::<(), fivescan::Error>(())
    /// ```
    ///
    /// # Errors
    /// If an input is a stream, or as [`Self::on_event`] says.
    pub fn page(&self, order: Order, first: u64, length: usize) -> Result<Page> {
        self.check_can_be_read_again()?;
        let counts = self.count_keys(order)?;
        let total: u64 = counts.values().sum();
        let window = first.min(total)..first.saturating_add(length as u64).min(total);
        let mut counts: Vec<_> = counts.into_iter().collect();
        if order.is_descending {
            counts.reverse();
        }
        let mut shares = BTreeMap::new();
        let mut start = 0;
        for (key, count) in counts {
            let slot = |place: u64| (place.clamp(window.start, window.end) - window.start) as usize;
            let slots = slot(start)..slot(start + count);
            if !slots.is_empty() {
                shares.insert(key, Share { to_skip: window.start.saturating_sub(start), slots });
            }
            start += count;
        }
        Ok(Page { total, records: self.pick(order, shares)? })
    }

    fn count_keys(&self, order: Order) -> Result<BTreeMap<String, u64>> {
        let judge = &self.judge;
        let filter = &self.filter;
        let add = |part: &mut Vec<(String, u64)>, held: HeldBatch| {
            let batch = held.lend()?;
            if order.by.is_none() && filter.passes_all() && judge.has_rules_for(batch.flags()?) {
                part.push((String::new(), batch.len as u64));
            } else if let Some((records, numbers)) = filter.passing(judge, &batch)? {
                let keys = SortKeys::of(order, &records, &numbers);
                part.extend(keys.counts());
            }
            Ok(())
        };
        let mut counts = BTreeMap::new();
        self.run(self.pass(Grain::Coarse, Reach::Bare), &add, &mut |part| {
            part.into_iter().for_each(|(key, count)| *counts.entry(key).or_default() += count);
            Ok(())
        })?;
        Ok(counts)
    }

    fn pick(
        &self,
        order: Order,
        mut shares: BTreeMap<String, Share>,
    ) -> Result<Vec<(Option<u64>, OwnedRecord)>> {
        let judge = &self.judge;
        let filter = &self.filter;
        let wanted: Vec<String> = shares.keys().cloned().collect();
        let mut shares: Vec<&mut Share> = shares.values_mut().collect();
        let mut page = vec![None; shares.iter().map(|share| share.slots.len()).sum()];
        if page.is_empty() {
            return Ok(Vec::new());
        }
        // For each batch, the number and the share of the records that have a wanted key.
        let add = |part: &mut Vec<(HeldBatch, Vec<(u32, u32)>)>, mut held: HeldBatch| {
            let found = held.with(|batch| {
                let passing = filter.passing(judge, batch)?;
                Ok(passing.map(|(records, numbers)| {
                    SortKeys::of(order, &records, &numbers).among(&wanted, &numbers)
                }))
            })?;
            part.extend(found.map(|found| (held, found)));
            Ok(())
        };
        let mut missing = page.len();
        let scanned = self.run(self.pass(Grain::Coarse, Reach::Whole), &add, &mut |part| {
            for (held, found) in part {
                let mut slots = BTreeMap::new();
                for (number, share) in found {
                    match &mut shares[share as usize] {
                        Share { to_skip: to_skip @ 1.., .. } => *to_skip -= 1,
                        share => slots.extend(share.slots.next().map(|slot| (number as usize, slot))),
                    }
                }
                if slots.is_empty() {
                    continue;
                }
                let Some((records, selection)) = filter.select(judge, &held.lend()?)? else { continue };
                for (number, record) in selection.numbers().zip(selection.iter(&records)) {
                    if let Some(&slot) = slots.get(&number) {
                        page[slot] =
                            Some((held.first_place().map(|first| first + number as u64), record.into()));
                        missing -= 1;
                    }
                }
            }
            if missing == 0 { Err(stopped()) } else { Ok(()) }
        });
        if missing > 0 {
            scanned?;
        }
        Ok(page.into_iter().flatten().collect())
    }
}
