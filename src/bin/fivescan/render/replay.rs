//! A record as `web/common/replay.js` steps through it, in the report and in the served page.

use fivescan::{Finding, Point, Record, Rule};
use serde::Serialize;

#[derive(Serialize)]
pub struct Replay {
    rows: usize,
    cols: usize,
    rule: Option<Rule>,
    /// As a `Game` prints.
    moves: String,
    story: String,
    /// The move that ended the game.
    end: Option<u32>,
    deciding_rows: Vec<Vec<Point>>,
    findings: Vec<(Finding, String)>,
    faulty_ply: Option<usize>,
}

impl Replay {
    pub fn of(record: &Record) -> Self {
        let game = record.game();
        Self {
            rows: record.size().rows(),
            cols: record.size().cols(),
            rule: record.rule(),
            moves: game.to_string(),
            story: record.describe(),
            end: record.verdict().ply,
            deciding_rows: game.deciding_rows(),
            findings: record.explain_findings(),
            faulty_ply: record.faulty_ply(),
        }
    }
}

/// In ISO form if that can be told, and else as its file has it.
pub fn date_of(record: &Record) -> Option<String> {
    record.iso_date().map(|date| date.to_string()).or(record.date().map(String::from))
}
