//! A plain table for a spreadsheet.

use serde_json::{Value, json};

use super::Score;
use crate::formats::escape;

/// Each cell with the name of its column.
pub(super) type Row<'a> = Vec<(&'a str, Value)>;

/// CSV with a header. A `filter` is a last column, so that it stays with every row.
pub(super) fn table<'a>(rows: impl IntoIterator<Item = Row<'a>>, filter: Option<&str>) -> String {
    let mut out = Vec::new();
    for (number, mut row) in rows.into_iter().enumerate() {
        row.extend(filter.map(|filter| ("filter", json!(filter))));
        if number == 0 {
            escape::joined(&mut out, &row, b",", |(name, _), out| escape::csv(out, name));
            out.push(b'\n');
        }
        escape::joined(&mut out, &row, b",", |(_, value), out| match value {
            Value::Null => {}
            Value::String(text) => escape::csv(out, text),
            other => out.extend(other.to_string().as_bytes()),
        });
        out.push(b'\n');
    }
    String::from_utf8(out).unwrap_or_default()
}

/// The cells of a score and the ends of its interval.
pub(super) fn score_cells(names: [&str; 3], score: Option<Score>) -> impl Iterator<Item = (&str, Value)> {
    let parts: [fn(Score) -> f64; 3] = [|all| all.score, |all| all.low, |all| all.high];
    names.into_iter().zip(parts.map(|part| json!(score.map(|score| (part(score) * 1e4).round() / 1e4))))
}

pub(super) const BLACK_SCORE: [&str; 3] = ["black_score", "black_score_low", "black_score_high"];
pub(super) const SCORE: [&str; 3] = ["score", "score_low", "score_high"];
