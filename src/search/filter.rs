//! Choosing records.

use std::{collections::BTreeMap, fmt};

use super::{
    Opening, Pattern, Position,
    players::{Players, Role},
};
use crate::{
    board::{Colour, Size, Symmetry},
    error::Result,
    record::{
        Batch, Date, DateOrder, Detail, Finding, Judge, Matched, RawRecord, RawRecords, Record, Selection,
        Termination, comparable,
    },
    rules::{Outcome, Rule},
};

/// The number of each of some records of a batch, and when and how it reaches the filter's position.
pub(crate) type Candidates = Vec<(usize, Option<Matched>)>;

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
    players: Players,
    events: Vec<String>,
    sources: Vec<String>,
    terminations: Vec<Termination>,
    /// The values of each name.
    tags: BTreeMap<String, Vec<String>>,
    rules: Vec<Rule>,
    sizes: Vec<Size>,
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
        self.players.add(Role::Player, name);
        self
    }

    /// Games against this player. Beside [`Self::player`], those between the two.
    pub fn opponent(mut self, name: &str) -> Self {
        self.players.add(Role::Opponent, name);
        self
    }

    /// Games in which this player had the stones of `colour`.
    pub fn player_with(mut self, colour: Colour, name: &str) -> Self {
        self.players.add(if colour == Colour::Black { Role::Black } else { Role::White }, name);
        self
    }

    /// Games of this event. Letter case does not count.
    pub fn event(mut self, event: &str) -> Self {
        self.events.push(event.trim().into());
        self
    }

    /// Records with exactly this [`source`](Record::source).
    pub fn source(mut self, source: &str) -> Self {
        self.sources.push(source.into());
        self
    }

    /// Games whose files say that they ended so.
    pub fn termination(mut self, termination: Termination) -> Self {
        self.terminations.push(termination);
        self
    }

    /// Records with this value of the tag `name`. Each name is a kind of test of its own. Letter case does not count.
    pub fn tag(mut self, name: &str, value: &str) -> Self {
        self.tags.entry(comparable(name)).or_default().push(value.trim().into());
        self
    }

    /// Records that state this rule, or that state none and are given it by the scan.
    pub fn rule(mut self, rule: Rule) -> Self {
        self.rules.push(rule);
        self
    }

    /// Records on a board of this size.
    pub fn size(mut self, size: Size) -> Self {
        self.sizes.push(size);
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

    /// Whether it has no test.
    pub fn passes_all(&self) -> bool {
        *self == Self { date_order: self.date_order, ..Self::default() }
    }

    /// Every player that it names.
    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        self.players.names()
    }

    pub(crate) fn takes_sides(&self) -> bool {
        self.players.takes_sides()
    }

    /// If it [takes sides](Self::takes_sides), a function from a record's number to its player's colour.
    pub(crate) fn sides_in(&self, records: &RawRecords) -> Option<impl Fn(usize) -> Option<Colour>> {
        self.takes_sides().then(|| self.players.sides_in(records))
    }

    /// The same without its tests of who played, if it has any.
    pub(crate) fn for_all_players(&self) -> Option<Self> {
        (!self.players.is_empty()).then(|| Self { players: Players::default(), ..self.clone() })
    }

    /// Makes a selection by [`Self::for_all_players`] one by this filter.
    pub(crate) fn keep_own_players(&self, records: &RawRecords, selection: &mut Selection) {
        if self.players.is_empty() {
            return;
        }
        let side_in = self.players.sides_in(records);
        let takes_sides = self.takes_sides();
        selection.chosen.retain_mut(|(number, judgement)| {
            let side = side_in(*number as usize);
            judgement.side = side.filter(|_| takes_sides);
            side.is_some()
        });
    }

    pub(crate) fn order_of_dates(&self) -> Option<DateOrder> {
        self.date_order
    }

    pub(crate) fn reads_tags(&self) -> bool {
        !self.tags.is_empty()
    }

    /// Whether only a small share of any large input can pass.
    pub(crate) fn is_narrow(&self) -> bool {
        self.position.as_ref().is_some_and(|position| position.stones().len() >= Position::RARE_FROM_STONES)
    }

    /// The records of a batch, with those that pass judged; `None` if none passes.
    pub(crate) fn select<'a>(
        &self,
        judge: &Judge,
        batch: &Batch<'a>,
    ) -> Result<Option<(RawRecords<'a>, Selection)>> {
        let Some((records, candidates)) = self.candidates(judge, batch)? else { return Ok(None) };
        let selection = self.judge_candidates(judge, &records, candidates, true);
        Ok((!selection.is_empty()).then_some((records, selection)))
    }

    /// As [`Self::select`], and also those that have no verdict for want of a rule, unless a test needs one.
    pub(crate) fn select_with_ruleless<'a>(
        &self,
        judge: &Judge,
        batch: &Batch<'a>,
    ) -> Result<Option<(RawRecords<'a>, Selection)>> {
        let Some((records, candidates)) = self.candidates(judge, batch)? else { return Ok(None) };
        let selection = self.judge_candidates(judge, &records, candidates, false);
        Ok((!selection.is_empty()).then_some((records, selection)))
    }

    /// As [`Self::select`], with the numbers of those that pass. They are judged only if that can tell.
    pub(crate) fn passing<'a>(
        &self,
        judge: &Judge,
        batch: &Batch<'a>,
    ) -> Result<Option<(RawRecords<'a>, Vec<usize>)>> {
        let Some((records, candidates)) = self.candidates(judge, batch)? else { return Ok(None) };
        let numbers = if self.has_late_tests() || !judge.has_rules_for(records.flags) {
            self.judge_candidates(judge, &records, candidates, true).numbers().collect()
        } else {
            candidates.into_iter().map(|(number, _)| number).collect()
        };
        Ok(Some((records, numbers)))
    }

    /// The records that pass the tests which need no verdict. Those run from the cheapest to the dearest, each on what
    /// the one before has left.
    pub(crate) fn candidates<'a>(
        &self,
        judge: &Judge,
        batch: &Batch<'a>,
    ) -> Result<Option<(RawRecords<'a>, Candidates)>> {
        let mut candidates: Candidates = match &self.position {
            Some(position) => position.search(judge.kernel, batch)?,
            None => (0..batch.len).map(|number| (number, None)).collect(),
        };
        if candidates.is_empty() {
            return Ok(None);
        }
        let records = batch.records_among(candidates.iter().map(|&(number, _)| number))?;

        if !self.players.is_empty() {
            let side_in = self.players.sides_in(&records);
            candidates.retain(|&(number, _)| side_in(number).is_some());
        }
        retain_by_text(&records, Detail::Event, &self.events, comparable, &mut candidates);
        retain_by_text(&records, Detail::Source, &self.sources, str::to_owned, &mut candidates);
        if self.tests_details() {
            candidates.retain(|&(number, _)| self.passes_details(judge, &records.get(number)));
        }
        Ok(Some((records, candidates)))
    }

    /// Whether a record can be among the [candidates](Self::candidates) and yet fail.
    pub(crate) fn has_late_tests(&self) -> bool {
        self.tests_verdict() || self.pattern.is_some()
    }

    pub(crate) fn judge_candidates(
        &self,
        judge: &Judge,
        records: &RawRecords,
        candidates: Candidates,
        needs_verdicts: bool,
    ) -> Selection {
        let mut selection = judge.judge(records, candidates.iter().map(|&(number, _)| number));
        for ((_, judgement), (_, matched)) in selection.chosen.iter_mut().zip(candidates) {
            judgement.matched = matched;
        }
        self.keep_own_players(records, &mut selection);
        if self.has_late_tests() {
            selection.chosen.retain_mut(|(number, judgement)| {
                let record = Record { raw: records.get(*number as usize), judgement: *judgement };
                let may_pass = !judgement.has_verdict || self.passes_verdict(&record);
                may_pass && self.shows_pattern(&record.raw, &mut judgement.matched)
            });
        }
        if needs_verdicts || self.tests_verdict() {
            judge.keep_admitted(records, &mut selection);
        }
        selection
    }

    fn tests_details(&self) -> bool {
        !self.openings.is_empty()
            || !self.terminations.is_empty()
            || self.reads_tags()
            || !self.rules.is_empty()
            || !self.sizes.is_empty()
            || self.min_plies.or(self.max_plies).is_some()
            || self.since.or(self.until).is_some()
    }

    fn passes_details(&self, judge: &Judge, record: &RawRecord) -> bool {
        let plies = record.flags.is_game().then(|| record.played().len());
        let compared_to = |limit: Date| {
            judge.note_date(record);
            Some(record.iso_date()?.compare(limit))
        };
        let has_tag = |(wanted, values): (&String, &Vec<String>)| {
            let mut own = record.entries.tags().filter(|(name, _)| comparable(name) == *wanted);
            own.any(|(_, value)| values.iter().any(|wanted| comparable(wanted) == comparable(value)))
        };
        let own_rule = record.flags.rule().or(judge.rules.of(record.flags));
        any_or_none(&self.rules, |&rule| own_rule == Some(rule))
            && any_or_none(&self.sizes, |&size| record.size() == size)
            && any_or_none(&self.terminations, |&termination| record.facts.termination() == Some(termination))
            && self.tags.iter().all(has_tag)
            && self.min_plies.is_none_or(|least| plies.is_some_and(|plies| plies >= least))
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

/// The tests in words, such as `player Ann; result white or draw`.
impl fmt::Display for Filter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fn test(name: &str, values: impl IntoIterator<Item = impl ToString>) -> Option<String> {
            let values: Vec<String> = values.into_iter().map(|value| value.to_string()).collect();
            (!values.is_empty()).then(|| format!("{name} {}", values.join(" or ")))
        }
        let tests = [
            test("player", self.players.of(Role::Player)),
            test("opponent", self.players.of(Role::Opponent)),
            test("Black", self.players.of(Role::Black)),
            test("White", self.players.of(Role::White)),
            test("event", &self.events),
            test("source", &self.sources),
            test("since", self.since),
            test("until", self.until),
            test("rule", &self.rules),
            test("size", &self.sizes),
            test("opening", &self.openings),
            test("position", &self.position),
            test("pattern", &self.pattern),
            test("moves at least", self.min_plies),
            test("moves at most", self.max_plies),
            test("outcome", &self.outcomes),
            test("result", &self.results),
            test("termination", &self.terminations),
            test("finding", &self.findings),
            self.clean.then(|| "no finding".into()),
        ];
        let tags = self.tags.iter().map(|(name, values)| test(&format!("tag {name} ="), values));
        f.write_str(&tests.into_iter().chain(tags).flatten().collect::<Vec<_>>().join("; "))
    }
}

/// Keeps the candidates that have one of the `wanted` texts, if any is wanted. Texts are compared in their `form`.
fn retain_by_text<T>(
    records: &RawRecords,
    which: Detail,
    wanted: &[String],
    form: fn(&str) -> String,
    candidates: &mut Vec<(usize, T)>,
) {
    if wanted.is_empty() {
        return;
    }
    let wanted: Vec<String> = wanted.iter().map(|text| form(text)).collect();
    let mut passes = vec![None; records.strings.len()];
    candidates.retain(|&(number, _)| {
        let is_wanted = || wanted.contains(&form(records.get(number).text(which)));
        *passes[records.string_id(which, number)].get_or_insert_with(is_wanted)
    });
}

/// Whether any of `wanted` passes, or nothing is wanted.
fn any_or_none<T>(wanted: &[T], test: impl Fn(&T) -> bool) -> bool {
    wanted.is_empty() || wanted.iter().any(test)
}
