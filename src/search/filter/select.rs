//! Asking a filter's tests of a batch.

use super::{
    Filter,
    test::{Check, Test},
};
use crate::{
    board::{Colour, Symmetry},
    error::Result,
    record::{
        Batch, Detail, Judge, Matched, Play, RawRecord, RawRecords, Record, RuleChoice, Selection, SideResult,
    },
    search::{Pattern, position::Candidates},
};

impl Filter {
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

    /// The records that pass, without byes and forfeits. They are judged only if that can tell.
    pub(crate) fn played<'a>(
        &self,
        judge: &Judge,
        batch: &Batch<'a>,
    ) -> Result<Option<(RawRecords<'a>, Candidates)>> {
        let Some((records, mut found)) = self.candidates(judge, batch)? else { return Ok(None) };
        if self.has_late_tests() {
            let passed = self.judge_candidates(judge, &records, found, false).chosen.into_iter();
            found = passed.map(|(number, judgement)| (number as usize, judgement.matched)).collect();
        }
        found.retain(|&(number, _)| records.play(number) == Play::Played);
        Ok(Some((records, found)))
    }

    /// The records that pass the tests which need no verdict. Those run from the cheapest to the dearest, each on what
    /// the one before has left.
    pub(crate) fn candidates<'a>(
        &self,
        judge: &Judge,
        batch: &Batch<'a>,
    ) -> Result<Option<(RawRecords<'a>, Candidates)>> {
        let mut candidates: Candidates = match self.sought_position() {
            Some(position) => position.search(judge.kernel, batch)?,
            None => (0..batch.len).map(|number| (number, None)).collect(),
        };
        if candidates.is_empty() {
            return Ok(None);
        }
        let records = batch.records_among(candidates.iter().map(|&(number, _)| number))?;

        let players = self.players();
        if !players.is_empty() {
            let side_in = players.sides_in(&records);
            candidates.retain(|&(number, _)| side_in(number).is_some());
        }
        // A record is of the rule that it names, even if the scan judges it by another.
        let own_rules =
            RuleChoice { for_all: None, for_the_rest: judge.rules.for_all.or(judge.rules.for_the_rest) };
        for tests in self.kinds.values() {
            match tests[0].check {
                Check::Text(which, form) => retain_by_text(&records, which, form, tests, &mut candidates),
                Check::Details(_) => candidates.retain(|&(number, _)| {
                    let record = records.get(number).under(own_rules);
                    tests.iter().any(|test| matches!(&test.check, Check::Details(passes) if passes(&record)))
                }),
                _ => {}
            }
        }
        Ok(Some((records, candidates)))
    }

    /// Whether a record can be among the [candidates](Self::candidates) and yet fail.
    fn has_late_tests(&self) -> bool {
        self.tests_verdict() || self.has("pattern")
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
        let rules = selection.rules;
        for tests in self.kinds.values().filter(|tests| matches!(tests[0].check, Check::Verdict(_))) {
            selection.chosen.retain(|&(number, judgement)| {
                let record = Record { raw: records.get(number as usize).under(rules), judgement };
                let passes = |test: &Test| matches!(&test.check, Check::Verdict(passes) if passes(&record));
                !judgement.has_verdict || tests.iter().any(passes)
            });
        }
        if let Some(pattern) = self.sought_pattern() {
            selection.chosen.retain_mut(|(number, judgement)| {
                shows(&pattern, &records.get(*number as usize), &mut judgement.matched)
            });
        }
        if needs_verdicts || self.tests_verdict() {
            judge.keep_admitted(records, &mut selection);
        }
        selection
    }

    fn tests_verdict(&self) -> bool {
        self.checks().any(|check| matches!(check, Check::Verdict(_) | Check::PlayerResult(_)))
    }

    /// If it [takes sides](Self::takes_sides), a function from a record's number to its player's colour.
    pub(crate) fn sides_in(&self, records: &RawRecords) -> Option<impl Fn(usize) -> Option<Colour>> {
        self.takes_sides().then(|| self.players().sides_in(records))
    }

    /// Makes a selection by [`Self::for_all_players`] one by this filter.
    pub(crate) fn keep_own_players(&self, records: &RawRecords, selection: &mut Selection) {
        if self.players().is_empty() {
            return;
        }
        let side_in = self.players().sides_in(records);
        let takes_sides = self.takes_sides();
        selection.chosen.retain_mut(|(number, judgement)| {
            let side = side_in(*number as usize);
            judgement.side = side.filter(|_| takes_sides);
            side.is_some()
        });
        if self.has("player-result") {
            selection.chosen.retain(|&(number, judgement)| {
                let record = Record { raw: records.get(number as usize), judgement };
                let own =
                    record.result().zip(record.side()).map(|(result, side)| SideResult::of(result, side));
                let passes =
                    |check: &Check| matches!(check, &Check::PlayerResult(wanted) if own == Some(wanted));
                !judgement.has_verdict || self.checks().any(passes)
            });
        }
    }
}

/// Notes in `matched` when a game first shows the pattern, unless a position has been noted there.
fn shows(pattern: &Pattern, record: &RawRecord, matched: &mut Option<Matched>) -> bool {
    let Some(ply) = pattern.first_ply(record) else { return false };
    if record.flags.is_game() {
        matched.get_or_insert(Matched { ply: ply as u16, symmetry: Symmetry::IDENTITY });
    }
    true
}

/// Keeps the candidates that have the value of one of the `tests`. A batch has few different texts, so each is compared
/// only once.
fn retain_by_text(
    records: &RawRecords,
    which: Detail,
    form: fn(&str) -> String,
    tests: &[Test],
    candidates: &mut Candidates,
) {
    let wanted: Vec<String> = tests.iter().map(|test| form(&test.value)).collect();
    let mut passes = vec![None; records.strings.len()];
    candidates.retain(|&(number, _)| {
        let is_wanted = || wanted.contains(&form(records.get(number).text(which)));
        *passes[records.string_id(which, number)].get_or_insert_with(is_wanted)
    });
}
