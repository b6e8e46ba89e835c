//! The records that a job had to leave out for want of a rule, and the one error that tells of them.

use std::sync::{Mutex, PoisonError};

use super::{Detail, RawRecord, Termination};
use crate::{
    error::{Error, Hint, record_at},
    rules::{By, LineBoard, Outcome, Rule, Verdict, judge_stones, replay},
};

/// What a rule is needed for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Need {
    Verdict,
    Search,
    Output,
}

/// Any thread may add to it.
#[derive(Default)]
pub(crate) struct Ruleless(Mutex<Option<Count>>);

struct Count {
    records: u64,
    /// How many of them each rule fits.
    fitting: [u64; Rule::ALL.len()],
    need: Need,
    /// The source and the index of one of them. It is the least, so that threads make no difference.
    example: (String, u64),
}

impl Ruleless {
    pub fn add(&self, record: &RawRecord, need: Need) {
        let fits = fitting_rules(record);
        let place = (record.text(Detail::Source), record.index);
        let mut count = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let count = count.get_or_insert_with(|| Count {
            records: 0,
            fitting: [0; Rule::ALL.len()],
            need,
            example: (place.0.into(), place.1),
        });
        count.records += 1;
        count.need = count.need.max(need);
        count.fitting.iter_mut().zip(fits).for_each(|(sum, fits)| *sum += u64::from(fits));
        if place < (&count.example.0, count.example.1) {
            count.example = (place.0.into(), place.1);
        }
    }

    /// The error about those that were added since the last call, if any were.
    pub fn take_error(&self) -> Option<Error> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).take().map(Count::into_error)
    }
}

impl Count {
    fn into_error(self) -> Error {
        let (source, index) = &self.example;
        let is_one = self.records == 1;
        let subject = if is_one {
            format!("{} names no rule", record_at(*index))
        } else {
            format!("{} records name no rule, such as {} of this file", self.records, record_at(*index))
        };
        let reason = match self.need {
            Need::Verdict if is_one => "its verdict depends on the rule",
            Need::Verdict => "their verdicts depend on the rule",
            Need::Search => "threats and forced wins depend on the rule",
            Need::Output => "the output needs one",
        };
        let most = self.fitting.into_iter().max().unwrap_or(0);
        let fits_most = |&&rule: &&Rule| self.fitting[rule as usize] == most;
        let best: Vec<&str> = Rule::ALL.iter().filter(fits_most).map(|rule| rule.name()).collect();
        let names = best.join(", ");
        let evidence = if is_one {
            "the recorded result and the ending"
        } else {
            "the recorded results and the endings"
        };
        let fit = match most {
            0 => format!("{evidence} fit no rule"),
            _ if best.len() == Rule::ALL.len() => format!("{evidence} fit every rule alike"),
            _ if most == self.records => format!("{evidence} fit {names}"),
            _ => format!("{evidence} fit {names} best, in {most} of them"),
        };
        let only_fit = best.first().copied().filter(|_| best.len() == 1);
        Error::invalid(format!("{subject}, and {reason}; {fit}"))
            .in_file(source)
            .with_hint(Hint::Rule(only_fit))
    }
}

/// How well a verdict goes with what a record says of its game.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    Contradicts,
    /// Nothing speaks against it, as when the loser may have resigned.
    Allows,
    /// The game ends where the record does, and as it says.
    Explains,
}

/// For each rule, whether none fits `record` better.
fn fitting_rules(record: &RawRecord) -> [bool; Rule::ALL.len()] {
    let mut board = LineBoard::new(record.size());
    let fits: [Fit; Rule::ALL.len()] = std::array::from_fn(|rule| {
        let rule = Rule::ALL[rule];
        let verdict = if record.flags.is_game() {
            replay(&mut board, record.size(), record.moves, rule)
        } else {
            judge_stones(record.stones, rule)
        };
        fit_of(record, verdict)
    });
    let best = fits.into_iter().fold(Fit::Allows, Fit::max);
    fits.map(|fit| fit == best)
}

fn fit_of(record: &RawRecord, verdict: Verdict) -> Fit {
    let recorded = record.flags.recorded().filter(|_| !record.flags.is_inferred());
    let is_ending_right = match record.facts.termination() {
        None | Some(Termination::Other | Termination::Adjudication) => true,
        Some(Termination::Resign | Termination::Time | Termination::Crash) => verdict.by.is_none(),
        Some(on_board) => verdict.by.map(By::termination) == Some(on_board),
    };
    let is_played_on = verdict.ply.is_some_and(|ply| (ply as usize) < record.played().len());
    let is_decided = verdict.outcome != Outcome::Unfinished;
    let is_refuted = is_decided && recorded.is_some_and(|recorded| recorded != verdict.outcome);
    if !is_ending_right || is_played_on || is_refuted || (is_decided && record.facts.is_sample()) {
        Fit::Contradicts
    } else if is_decided && (record.flags.is_game() || recorded.is_some()) {
        Fit::Explains
    } else {
        Fit::Allows
    }
}
