//! Figures as a plain table for a spreadsheet.

use serde_json::{Value, json};

use super::{Group, GroupBy, Player, Score, Statistics};
use crate::formats::escape;

/// Each cell with the name of its column.
pub(super) type Row = Vec<(&'static str, Value)>;

/// CSV with a header. A `filter` is a last column, so that it stays with every row.
pub(super) fn table(rows: impl IntoIterator<Item = Row>, filter: Option<&str>) -> String {
    let mut out = Vec::new();
    for (number, mut row) in rows.into_iter().enumerate() {
        row.extend(filter.map(|filter| ("filter", json!(filter))));
        if number == 0 {
            escape::joined(&mut out, &row, b",", |(name, _), out| out.extend(name.as_bytes()));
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
pub(super) fn score_cells(
    names: [&'static str; 3],
    score: Option<Score>,
) -> impl Iterator<Item = (&'static str, Value)> {
    let parts: [fn(Score) -> f64; 3] = [|all| all.score, |all| all.low, |all| all.high];
    names.into_iter().zip(parts.map(|part| json!(score.map(|score| (part(score) * 1e4).round() / 1e4))))
}

pub(super) const BLACK_SCORE: [&str; 3] = ["black_score", "black_score_low", "black_score_high"];
pub(super) const SCORE: [&str; 3] = ["score", "score_low", "score_high"];

impl Statistics {
    /// CSV with a row for each group and a column for each figure. Without groups, a row is a player.
    pub fn to_wide_csv(&self) -> String {
        if self.by.is_empty() {
            table(self.players.iter().map(player_row), self.filter.as_deref())
        } else {
            table(self.groups.iter().map(|group| group_row(&self.by, group)), self.filter.as_deref())
        }
    }
}

fn player_row(player: &Player) -> Row {
    let mut row = vec![
        ("player", json!(player.name)),
        ("pool", json!(player.pool)),
        ("elo", json!(player.elo)),
        ("elo_low", json!(player.elo_low)),
        ("elo_high", json!(player.elo_high)),
        ("provisional", json!(player.provisional)),
        ("games", json!(player.games)),
        ("wins", json!(player.total.wins)),
        ("losses", json!(player.total.losses)),
        ("draws", json!(player.total.draws)),
    ];
    row.extend(score_cells(SCORE, player.total.score()));
    row
}

fn group_row(keys: &[GroupBy], group: &Group) -> Row {
    let overview = &group.overview;
    let mut row: Row = keys.iter().map(|key| (key.name(), json!(group.keys.get(key)))).collect();
    row.push(("records", json!(overview.records)));
    if let Some(own) = overview.player_results {
        row.extend([("wins", json!(own.wins)), ("losses", json!(own.losses)), ("draws", json!(own.draws))]);
        row.extend(score_cells(SCORE, overview.player_score));
    }
    row.extend([
        ("black_wins", json!(overview.results.black)),
        ("white_wins", json!(overview.results.white)),
        ("drawn", json!(overview.results.draw)),
        ("without_result", json!(overview.results.unknown)),
    ]);
    row.extend(score_cells(BLACK_SCORE, overview.black_score));
    row.extend([
        ("mean_length", json!(overview.lengths.mean.map(|mean| (mean * 100.0).round() / 100.0))),
        ("median_length", json!(overview.lengths.median)),
        ("with_findings", json!(overview.records_with_findings)),
        ("disputed", json!(overview.results.disputed)),
    ]);
    row
}
