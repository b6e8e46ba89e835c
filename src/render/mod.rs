//! What people and their scripts see: rows, boards, tables and pages.

pub(crate) mod analysis;
pub(crate) mod diagram;
pub(crate) mod report;
pub(crate) mod rows;
pub(crate) mod stats;
pub(crate) mod svg;
pub(crate) mod table;
pub(crate) mod terminal;
