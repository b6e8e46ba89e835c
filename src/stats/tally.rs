//! Counts that merge.

use super::{
    Match, MatchGame, MatchLog, MatchSettings, Settings,
    positions::rule_of_bare_positions,
    settings::Method,
    shards::{self, ShardSet},
    sums::Sums,
};
use crate::{
    error::{Error, ErrorKind, Hint, Result, bail},
    record::{Batch, Judge, OwnedRecord, Play, RawRecords, Record, Selection, Trust},
    tactics::Adjudication,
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
/// assert_eq!(tally.records(), 2 * once);
/// # Ok::<(), fivescan::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Tally {
    pub(super) method: Method,
    pub(super) sums: Sums,
    pub(super) examples: Examples,
    /// The games in order, if they are wanted and so far all between the same two players.
    pub(super) match_games: Option<Vec<MatchGame>>,
    /// As in [`MatchSettings::opening_plies`].
    pub(super) match_plies: Option<usize>,
}

/// Records that are kept to be shown.
#[derive(Debug, Default, Clone)]
pub(super) struct Examples {
    most: usize,
    most_first: usize,
    first: Vec<OwnedRecord>,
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
        self.first
            .extend(selection.iter(records).take(self.most_first - self.first.len()).map(OwnedRecord::from));
        let has_findings = |&place: &usize| !selection.chosen[place].1.findings.is_empty();
        let flawed = (0..selection.len()).filter(has_findings).map(|place| selection.get(records, place));
        self.flawed.extend(flawed.take(self.room()).map(OwnedRecord::from));
    }

    fn merge(&mut self, other: &Self) {
        self.flawed.extend(other.flawed.iter().take(self.room()).cloned());
        self.first.extend(other.first.iter().take(self.most_first - self.first.len()).cloned());
        if self.sole.is_none() {
            self.sole.clone_from(&other.sole);
        }
    }
}

impl Tally {
    pub(crate) fn new(settings: &Settings, trust: Trust, proof_budget: Option<u64>) -> Self {
        Self {
            method: Method { trust, proof_budget, ..settings.method.clone() },
            sums: Sums::default(),
            match_games: settings.keeps_match.then(Vec::new),
            match_plies: settings.match_plies,
            examples: Examples {
                most: settings.examples,
                most_first: settings.first_records,
                ..Examples::default()
            },
        }
    }

    /// Adds every record of a batch.
    pub(crate) fn add_batch(&mut self, judge: &Judge, batch: &Batch) -> Result<()> {
        if self.method.by.is_empty()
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

    /// Adds games that count for the ratings, whether or not they count for anything else.
    pub(crate) fn add_to_field(&mut self, records: &RawRecords, selection: &Selection) {
        self.sums.field.get_or_insert_default().add(records, selection, &selection.results(records));
    }

    pub(crate) fn add_selection(&mut self, judge: &Judge, records: &RawRecords, selection: &Selection) {
        self.sums.add(&self.method, judge.kernel, records, selection);
        self.examples.add(records, selection);
        if !self.method.by.is_empty() {
            selection.iter(records).for_each(|record| self.sums.groups.add(&self.method.by, &record));
        }
        let plies = self.match_plies;
        self.add_match_games(selection.iter(records).map(|record| MatchGame::of(&record, plies)));
    }

    /// Counts what has been proved of a record that is added with its selection.
    pub(crate) fn add_proof(&mut self, record: &Record, adjudication: Option<&Adjudication>) {
        if record.play() == Play::Played {
            let result = self.sums.proofs.add(record, adjudication);
            self.sums.pairings.add_by_proof(record, result);
        }
    }

    fn add_match_games(&mut self, mut games: impl Iterator<Item = MatchGame>) {
        self.match_games = self.match_games.take().and_then(|mut all| {
            let is_one_match = games.all(|game| {
                all.push(game);
                all[0].has_players_of(&all[all.len() - 1])
            });
            is_one_match.then_some(all)
        });
    }

    /// If all games are between the same two players, and [`Settings::head_to_head`] asked for it: their match, from
    /// the side of the one who scored more. A saved tally has none.
    pub fn head_to_head(&self) -> Option<Match> {
        let from_side = |settings: MatchSettings| {
            let settings = settings.opening_plies(self.match_plies);
            let mut log = MatchLog::new(&settings);
            self.match_games.iter().flatten().for_each(|game| log.add(game.clone()));
            log.finish(false).ok()
        };
        let first = from_side(MatchSettings::default())?;
        if first.total.wins < first.total.losses {
            from_side(MatchSettings::default().opponent(&first.player))
        } else {
            Some(first)
        }
    }

    pub(crate) fn note_filter(&mut self, words: String) {
        self.sums.filters.extend(Some(words).filter(|words| !words.is_empty()));
    }

    pub(crate) fn add_errors(&mut self, errors: u64) {
        self.sums.errors += errors;
    }

    /// Adds the counts of `other`.
    ///
    /// # Errors
    /// If the two differ in their groups, their trust or their length of openings; if both have the same
    /// [shard](crate::Scan::shard); or if they have shards of different jobs, and neither has all of its own.
    pub fn merge(&mut self, other: &Self) -> Result<()> {
        if self.method != other.method {
            let cause = "this part was counted in another way than the first";
            return Err(Error::new(ErrorKind::Invalid, cause).with_hint(Hint::SameSettings));
        }
        if self.records() + other.records() > MOST_RECORDS || self.errors() + other.errors() > MOST_RECORDS {
            bail!(Limit, "the parts together count more than the limit of {MOST_RECORDS} records");
        }
        shards::check_can_merge(&self.sums.shards, &other.sums.shards)?;
        self.sums.merge(&other.sums);
        self.examples.merge(&other.examples);
        match &other.match_games {
            Some(games) => self.add_match_games(games.iter().cloned()),
            None => self.match_games = None,
        }
        Ok(())
    }

    /// Checks that it has every shard of each job that it has any of.
    ///
    /// # Errors
    /// If not. The message names the shards that are missing.
    pub fn check_complete(&self) -> Result<()> {
        shards::check_complete(&self.sums.shards)
    }

    pub(crate) fn note_shard(&mut self, shard: ShardSet) {
        self.sums.shards.push(shard);
    }

    /// The records that were counted.
    pub fn records(&self) -> u64 {
        self.sums.counts.records()
    }

    /// The records, chunks and files that could not be read.
    pub fn errors(&self) -> u64 {
        self.sums.errors
    }

    /// The first records, as many as [`Settings::first_records`] asks for. Bare positions without players may be left
    /// out, and a saved tally has none.
    pub fn first_records(&self) -> &[OwnedRecord] {
        &self.examples.first
    }

    /// The first records with findings, as many as [`Settings::examples`] asks for. If there is only one record
    /// in all, it is that one. A saved tally has none.
    pub fn examples(&self) -> &[OwnedRecord] {
        if self.records() == 1 { self.examples.sole.as_slice() } else { &self.examples.flawed }
    }
}
