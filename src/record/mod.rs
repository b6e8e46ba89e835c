//! A position or a game with its details; batches of them; and judging a batch.

mod batch;
mod builder;
mod columns;
mod date;
mod describe;
mod draft;
mod fields;
mod findings;
mod flags;
mod judge;
mod owned;
mod raw;
mod selection;
mod view;

pub(crate) use batch::Batch;
pub(crate) use builder::{Builder, OwnedBatch};
pub(crate) use columns::{Boards, Column, Group, Moves, RawRecords};
pub use date::Date;
pub(crate) use draft::Draft;
pub(crate) use fields::FieldSink;
pub use findings::Finding;
pub(crate) use findings::Findings;
pub(crate) use flags::Flags;
pub(crate) use judge::{Judge, OutcomeCounts, count_outcomes};
pub use owned::OwnedRecord;
pub(crate) use raw::{Detail, LONGEST_DETAIL, RawRecord};
pub(crate) use selection::Selection;
pub(crate) use view::{Judgement, Matched};
pub use view::{Record, Row, Trust};
