//! The outcomes of a batch that is asked about again and again.

use std::sync::{Arc, Mutex, PoisonError};

use super::RuleChoice;
use crate::rules::Outcome;

/// One for each record; `None` where that depends on a rule which the record lacks.
pub(super) type Outcomes = Arc<[Option<Outcome>]>;

/// Those under the rules that they were last worked out for.
#[derive(Default)]
pub(crate) struct KnownOutcomes(Mutex<Option<(RuleChoice, Outcomes)>>);

impl KnownOutcomes {
    /// If they are not known, `work_out` may give them.
    pub(super) fn under(
        &self,
        rules: RuleChoice,
        work_out: impl FnOnce() -> Option<Outcomes>,
    ) -> Option<Outcomes> {
        let mut known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if known.as_ref().is_none_or(|&(known_for, _)| known_for != rules) {
            *known = Some((rules, work_out()?));
        }
        known.as_ref().map(|(_, outcomes)| outcomes.clone())
    }
}
