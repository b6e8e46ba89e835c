//! What is known of a record without its moves, in a form that can go to disk.

use bytemuck::{Pod, Zeroable};

use crate::rules::Outcome;

/// Where a source starts among all of them.
#[derive(Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct SourcePlace(pub u64);

/// Which record it is, and what it claims.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, packed)]
pub(super) struct Mark {
    pub source: SourcePlace,
    pub index: u64,
    /// The place of its recorded result among the outcomes, or past them.
    pub result: u8,
    pub is_inferred: u8,
}

impl Mark {
    fn result(self) -> Option<Outcome> {
        Outcome::ALL.get(usize::from(self.result)).copied()
    }

    /// The result that its file states. One that was only inferred is no claim.
    pub fn recorded(self) -> Option<Outcome> {
        self.result().filter(|_| self.is_inferred == 0)
    }

    /// Whether the two have different results, and that of `other` has at least as much weight.
    pub fn is_contradicted_by(self, other: Self) -> bool {
        self.result().zip(other.result()).is_some_and(|(own, others)| own != others)
            && other.is_inferred <= self.is_inferred
    }
}

/// That a record is not the first of its kind.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, packed)]
pub(crate) struct Repeat {
    pub(super) ordinal: u64,
    pub(super) own: Mark,
    pub(super) kept: Mark,
    /// The first of its kind that has a recorded result, if any has.
    pub(super) first_claim: Mark,
    pub(super) has_same_players: u8,
}
