//! One value of one filter, ready to be asked of records.

use std::{fmt::Display, sync::Arc};

use super::players::Role;
use crate::{
    record::{DateOrder, Detail, RawRecord, Record, SideResult},
    search::{Pattern, Position},
};

#[derive(Clone)]
pub(crate) struct Test {
    /// Its kind in words, such as `moves at least`. Of the tests of one kind, any is enough.
    pub(super) kind: String,
    /// Its value in words.
    pub(super) value: String,
    pub(super) check: Check,
}

/// How a test is asked. They run in this order, the cheapest first, each on what the one before has left.
#[derive(Clone)]
pub(super) enum Check {
    Position(Position),
    /// The value is a name in this role.
    Player(Role),
    /// The value is this text of the record, once both are in this form.
    Text(Detail, fn(&str) -> String),
    /// It needs no verdict, so a record that fails is never judged.
    Details(Arc<dyn Fn(&RawRecord) -> bool + Send + Sync>),
    /// The result from the side of the filter's player.
    PlayerResult(SideResult),
    Verdict(Arc<dyn Fn(&Record) -> bool + Send + Sync>),
    Pattern(Pattern),
    /// No test of its own: it loosens that of the position or the pattern.
    Loosening,
    /// No test either, but how dates are read.
    DateOrder(DateOrder),
}

impl Test {
    pub(super) fn new(kind: &str, value: impl Display, check: Check) -> Self {
        Self { kind: kind.into(), value: value.to_string(), check }
    }

    /// A test of what the record says.
    pub(super) fn of_details<T>(kind: &str, wanted: T, passes: fn(&T, &RawRecord) -> bool) -> Self
    where
        T: Display + Send + Sync + 'static,
    {
        Self::new(kind, wanted.to_string(), Check::Details(Arc::new(move |record| passes(&wanted, record))))
    }

    /// A test of the judged record.
    pub(super) fn of_verdict<T>(kind: &str, wanted: T, passes: fn(&T, &Record) -> bool) -> Self
    where
        T: Display + Send + Sync + 'static,
    {
        Self::new(kind, wanted.to_string(), Check::Verdict(Arc::new(move |record| passes(&wanted, record))))
    }
}

impl Check {
    pub fn position(&self) -> Option<&Position> {
        if let Self::Position(position) = self { Some(position) } else { None }
    }

    pub fn pattern(&self) -> Option<&Pattern> {
        if let Self::Pattern(pattern) = self { Some(pattern) } else { None }
    }
}
