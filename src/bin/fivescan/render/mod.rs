//! What the commands print: boards, tables and pages, and the rows that only one command has.

pub mod analysis;
pub mod by_player;
pub mod diagram;
pub mod head_to_head;
pub mod histogram;
pub mod next_moves;
pub mod numbers;
pub mod opening_tree;
pub mod profile;
pub mod proofs;
pub mod replay;
pub mod report;
pub mod results;
pub mod review;
pub mod shown;
pub mod standings;
pub mod stats;
pub mod svg;
pub mod table;
pub mod terminal;
pub mod totals;
pub mod web;
