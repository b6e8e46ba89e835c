//! Choosing records.

use std::sync::atomic::Ordering::Relaxed;

use super::{Opening, Pattern, Position};
use crate::{
    board::Symmetry,
    error::Result,
    record::{
        Batch, Date, DateOrder, Detail, Finding, Judge, Matched, RawRecord, RawRecords, Record, Selection,
        WrittenDate,
    },
    rules::Outcome,
};

/// Which records a [`Scan`](crate::Scan) takes. A record must pass every kind of test that is given. Where a kind
/// is given several times, any one of its values is enough.
///
/// ```
/// use fivescan::{Filter, Outcome, Scan};
///
/// let filter = Filter::new().position("h8".parse()?).result(Outcome::White).min_plies(20);
/// let long_white_wins = Scan::new(["data/games.jsonl"]).filter(filter).summary()?.records();
/// # assert!(long_white_wins > 0);
/// # Ok::<(), fivescan::Error>(())
/// ```
#[derive(Debug, Default, Clone, PartialEq, Eq)]
#[must_use]
pub struct Filter {
    /// In lower case.
    players: Vec<String>,
    openings: Vec<Opening>,
    min_plies: Option<usize>,
    max_plies: Option<usize>,
    since: Option<Date>,
    until: Option<Date>,
    date_order: Option<DateOrder>,
    outcomes: Vec<Outcome>,
    results: Vec<Outcome>,
    findings: Vec<Finding>,
    clean: bool,
    position: Option<Position>,
    pattern: Option<Pattern>,
}

impl Filter {
    /// A filter that every record passes.
    pub fn new() -> Self {
        Self::default()
    }

    /// Games of this player, with either colour. Letter case does not count.
    pub fn player(mut self, name: &str) -> Self {
        self.players.push(comparable(name));
        self
    }

    /// Games that begin so.
    pub fn opening(mut self, opening: Opening) -> Self {
        self.openings.push(opening);
        self
    }

    /// Games of at least this many moves.
    pub fn min_plies(self, plies: impl Into<Option<usize>>) -> Self {
        Self { min_plies: plies.into(), ..self }
    }

    /// Games of at most this many moves.
    pub fn max_plies(self, plies: impl Into<Option<usize>>) -> Self {
        Self { max_plies: plies.into(), ..self }
    }

    /// Games from this date on. Dates are compared as far as both are known, and a game without one fails.
    pub fn since(self, date: impl Into<Option<Date>>) -> Self {
        Self { since: date.into(), ..self }
    }

    /// Games up to and including this date.
    pub fn until(self, date: impl Into<Option<Date>>) -> Self {
        Self { until: date.into(), ..self }
    }

    /// How to read a date such as `01/02/2024`. Without it, a scan says in a note what it did with one.
    pub fn date_order(self, order: impl Into<Option<DateOrder>>) -> Self {
        Self { date_order: order.into(), ..self }
    }

    /// Records with this outcome on the board.
    pub fn outcome(mut self, outcome: Outcome) -> Self {
        self.outcomes.push(outcome);
        self
    }

    /// Records with this [`result`](Record::result).
    pub fn result(mut self, result: Outcome) -> Self {
        self.results.push(result);
        self
    }

    /// Records with this finding.
    pub fn finding(mut self, finding: Finding) -> Self {
        self.findings.push(finding);
        self
    }

    /// Records without any finding.
    pub fn clean(self) -> Self {
        Self { clean: true, ..self }
    }

    /// Records that reach this position. [`Record::match_ply`] says when.
    pub fn position(self, position: Position) -> Self {
        Self { position: Some(position), ..self }
    }

    /// Records that show this pattern at some time. Unless a position is given too, [`Record::match_ply`] says
    /// when.
    pub fn pattern(self, pattern: Pattern) -> Self {
        Self { pattern: Some(pattern), ..self }
    }

    pub(crate) fn passes_all(&self) -> bool {
        *self == Self::default()
    }

    /// Whether only a small share of any large input can pass.
    pub(crate) fn is_narrow(&self) -> bool {
        const RARE_FROM_STONES: usize = 6;
        self.position.as_ref().is_some_and(|position| position.stones().len() >= RARE_FROM_STONES)
    }

    /// The records of a batch, with those that pass judged; `None` if none passes. The tests run from the
    /// cheapest to the dearest, each on what the one before has left.
    pub(crate) fn select<'a>(
        &self,
        judge: &Judge,
        batch: &Batch<'a>,
    ) -> Result<Option<(RawRecords<'a>, Selection)>> {
        let mut candidates: Vec<(usize, Option<Matched>)> = match &self.position {
            Some(position) => position.search(judge.kernel, batch)?,
            None => (0..batch.len).map(|number| (number, None)).collect(),
        };
        if candidates.is_empty() {
            return Ok(None);
        }
        let records = batch.records_among(candidates.iter().map(|&(number, _)| number))?;

        self.retain_by_players(&records, &mut candidates);
        if self.tests_details() {
            candidates.retain(|&(number, _)| self.passes_details(judge, &records.get(number)));
        }
        let mut selection = judge.judge(&records, candidates.iter().map(|&(number, _)| number));
        for ((_, judgement), (_, matched)) in selection.chosen.iter_mut().zip(candidates) {
            judgement.matched = matched;
        }
        if self.tests_verdict() || self.pattern.is_some() {
            selection.chosen.retain_mut(|(number, judgement)| {
                let record = Record { raw: records.get(*number as usize), judgement: *judgement };
                self.passes_verdict(&record) && self.shows_pattern(&record.raw, &mut judgement.matched)
            });
        }
        Ok((!selection.is_empty()).then_some((records, selection)))
    }

    /// A batch has few different names, so each is compared only once.
    fn retain_by_players<T>(&self, records: &RawRecords, candidates: &mut Vec<(usize, T)>) {
        if self.players.is_empty() {
            return;
        }
        let is_wanted = |name: &&str| !name.is_empty() && self.players.contains(&comparable(name));
        let wanted: Vec<bool> = records.strings.iter().map(is_wanted).collect();
        candidates.retain(|&(number, _)| {
            wanted[records.string_id(Detail::BlackPlayer, number)]
                || wanted[records.string_id(Detail::WhitePlayer, number)]
        });
    }

    fn tests_details(&self) -> bool {
        !self.openings.is_empty()
            || self.min_plies.or(self.max_plies).is_some()
            || self.since.or(self.until).is_some()
    }

    fn passes_details(&self, judge: &Judge, record: &RawRecord) -> bool {
        let plies = record.flags.is_game().then(|| record.played().len());
        let compared_to = |limit: Date| {
            let written = WrittenDate::read(record.text(Detail::Date), self.date_order)?;
            if written.is_ambiguous {
                judge.has_met_ambiguous_date.store(true, Relaxed);
            }
            Some(written.date.compare(limit))
        };
        self.min_plies.is_none_or(|least| plies.is_some_and(|plies| plies >= least))
            && self.max_plies.is_none_or(|most| plies.is_some_and(|plies| plies <= most))
            && self.since.is_none_or(|since| compared_to(since).is_some_and(|order| order.is_ge()))
            && self.until.is_none_or(|until| compared_to(until).is_some_and(|order| order.is_le()))
            && any_or_none(&self.openings, |opening| opening.begins(record))
    }

    fn tests_verdict(&self) -> bool {
        self.clean || !self.outcomes.is_empty() || !self.results.is_empty() || !self.findings.is_empty()
    }

    fn passes_verdict(&self, record: &Record) -> bool {
        any_or_none(&self.outcomes, |&outcome| record.verdict().outcome == outcome)
            && any_or_none(&self.results, |&result| record.result() == Some(result))
            && any_or_none(&self.findings, |&finding| record.judgement.findings.contains(finding))
            && !(self.clean && record.has_findings())
    }

    /// Notes in `matched` when a game first shows the pattern, unless a position has been noted there.
    fn shows_pattern(&self, record: &RawRecord, matched: &mut Option<Matched>) -> bool {
        let Some(pattern) = &self.pattern else { return true };
        let Some(ply) = pattern.first_ply(record) else { return false };
        if record.flags.is_game() {
            matched.get_or_insert(Matched { ply: ply as u16, symmetry: Symmetry::IDENTITY });
        }
        true
    }
}

fn comparable(name: &str) -> String {
    name.trim().to_lowercase()
}

/// Whether any of `wanted` passes, or nothing is wanted.
fn any_or_none<T>(wanted: &[T], test: impl Fn(&T) -> bool) -> bool {
    wanted.is_empty() || wanted.iter().any(test)
}
