//! Which rule a record is judged by.

use super::Flags;
use crate::rules::Rule;

/// What the user has said about rules. With nothing said, each record has the rule that it names, or none.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub(crate) struct RuleChoice {
    /// The rule of every record, whatever it says itself.
    pub for_all: Option<Rule>,
    /// The rule of the records that name none.
    pub for_the_rest: Option<Rule>,
}

impl RuleChoice {
    #[inline]
    pub fn of(self, flags: Flags) -> Option<Rule> {
        self.for_all.or(flags.rule()).or(self.for_the_rest)
    }

    /// Whether it leaves no record without a rule.
    #[inline]
    pub fn is_given(self) -> bool {
        self.for_all.or(self.for_the_rest).is_some()
    }
}
