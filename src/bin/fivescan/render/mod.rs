//! What people see: boards, tables and pages.

pub mod analysis;
pub mod diagram;
pub mod exercises;
pub mod histogram;
pub mod json;
pub mod next_moves;
pub mod numbers;
pub mod report;
pub mod stats;
pub mod svg;
pub mod table;
pub mod terminal;
pub mod totals;
