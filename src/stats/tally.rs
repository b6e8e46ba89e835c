//! Counts that merge.

use super::{Settings, positions::rule_of_bare_positions, settings::Method, sums::Sums};
use crate::{
    error::{Error, ErrorKind, Hint, Result, bail},
    record::{Batch, Judge, OwnedRecord, RawRecords, Record, Selection, Trust},
};

/// No count may pass this, so that sums of counts cannot overflow.
pub(super) const MOST_RECORDS: u64 = 1 << 48;

/// The counts behind [`Statistics`](super::Statistics). Tallies of parts of an input, made on any machines,
/// merge into exactly the tally of the whole.
///
/// ```
/// use fivescan::{Scan, stats::{Settings, Tally}};
///
/// let saved = Scan::new(["data/games.jsonl"]).tally(&Settings::default())?.to_json();
/// let mut tally = Tally::read(saved.as_bytes())?;
/// let once = tally.records();
/// tally.merge(&tally.clone())?;
/// assert_eq!(tally.statistics(10).overview.records, 2 * once);
/// # Ok::<(), fivescan::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Tally {
    pub(super) method: Method,
    pub(super) sums: Sums,
    pub(super) examples: Examples,
}

/// Records that are kept to be shown.
#[derive(Debug, Default, Clone)]
pub(super) struct Examples {
    most: usize,
    /// The first records with findings.
    flawed: Vec<OwnedRecord>,
    /// A record that was alone in its batch, and so may be the only one.
    sole: Option<OwnedRecord>,
}

impl Examples {
    fn room(&self) -> usize {
        self.most - self.flawed.len()
    }

    fn add(&mut self, records: &RawRecords, selection: &Selection) {
        if self.most > 0 && selection.len() == 1 {
            self.sole = Some(selection.get(records, 0).into());
        }
        let flawed = selection.iter(records).filter(Record::has_findings);
        self.flawed.extend(flawed.take(self.room()).map(OwnedRecord::from));
    }

    fn merge(&mut self, other: &Self) {
        self.flawed.extend(other.flawed.iter().take(self.room()).cloned());
        if self.sole.is_none() {
            self.sole.clone_from(&other.sole);
        }
    }
}

impl Tally {
    pub(crate) fn new(settings: &Settings, trust: Trust) -> Self {
        Self {
            method: Method { trust, ..settings.method },
            sums: Sums::default(),
            examples: Examples { most: settings.examples, ..Examples::default() },
        }
    }

    /// Adds every record of a batch.
    pub(crate) fn add_batch(&mut self, judge: &Judge, batch: &Batch) -> Result<()> {
        if self.method.by.is_none()
            && batch.len > 1
            && let Some(rule) = rule_of_bare_positions(judge, batch)?
        {
            let flawed = self.sums.add_positions(judge, batch, rule, self.examples.room())?;
            if !flawed.is_empty() {
                let records = batch.records()?;
                self.examples.add(&records, &judge.judge(&records, flawed.into_iter()));
            }
            return Ok(());
        }
        let records = batch.records()?;
        self.add_selection(judge, &records, &judge.judge_all(&records));
        Ok(())
    }

    pub(crate) fn add_selection(&mut self, judge: &Judge, records: &RawRecords, selection: &Selection) {
        self.sums.add(self.method, judge.kernel, records, selection);
        self.examples.add(records, selection);
    }

    pub(crate) fn add_errors(&mut self, errors: u64) {
        self.sums.errors += errors;
    }

    /// Adds the counts of `other`.
    ///
    /// # Errors
    /// If the two differ in their groups, their trust or their length of openings.
    pub fn merge(&mut self, other: &Self) -> Result<()> {
        if self.method != other.method {
            let cause = "this part was counted in another way than the first";
            return Err(Error::new(ErrorKind::Invalid, cause).with_hint(Hint::SameSettings));
        }
        if self.records() + other.records() > MOST_RECORDS || self.errors() + other.errors() > MOST_RECORDS {
            bail!(Limit, "the parts together count more than the limit of {MOST_RECORDS} records");
        }
        self.sums.merge(&other.sums);
        self.examples.merge(&other.examples);
        Ok(())
    }

    /// The records that were counted.
    pub fn records(&self) -> u64 {
        self.sums.counts.records()
    }

    /// The records, chunks and files that could not be read.
    pub fn errors(&self) -> u64 {
        self.sums.errors
    }

    /// The first records with findings, as many as [`Settings::examples`] asks for. If there is only one record
    /// in all, it is that one. A saved tally has none.
    pub fn examples(&self) -> &[OwnedRecord] {
        if self.records() == 1 { self.examples.sole.as_slice() } else { &self.examples.flawed }
    }
}
