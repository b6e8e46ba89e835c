//! Numbers and short lists, as people read them.

use fivescan::{
    Point, printable,
    stats::{Score, WinsLossesDraws},
};

/// `1,234,567`.
pub fn thousands(number: u64) -> String {
    let digits = number.to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(",")
}

/// `1 game`, `1,200 games`.
pub fn counted(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", thousands(number), if number == 1 { "" } else { "s" })
}

/// `41.7%`.
pub fn percent(part: u64, whole: u64) -> String {
    format!("{:.1}%", 100.0 * part as f64 / whole.max(1) as f64)
}

/// `52.1% (50.2–54.0)`, or `-`.
pub fn score(score: Option<Score>) -> String {
    score.map_or("-".into(), |Score { score, low, high, .. }| {
        format!("{:.1}% ({:.1}–{:.1})", 100.0 * score, 100.0 * low, 100.0 * high)
    })
}

/// `h8 i9`.
pub fn spaced(points: &[Point]) -> String {
    points.iter().map(Point::to_string).collect::<Vec<_>>().join(" ")
}

/// `5-3-2`: wins, losses and draws.
pub fn dashed(score: WinsLossesDraws) -> String {
    format!("{}-{}-{}", score.wins, score.losses, score.draws)
}

/// `3.2 ms`, `41.0 s` or `2.5 h`.
pub fn duration(milliseconds: f64) -> String {
    let units = [(3_600_000.0, "h"), (60_000.0, "min"), (1000.0, "s")];
    let (length, unit) = units.into_iter().find(|&(length, _)| milliseconds >= length).unwrap_or((1.0, "ms"));
    format!("{:.1} {unit}", milliseconds / length)
}

/// A line that says how the records were filtered; nothing if they were not.
pub fn filter_line(filter: impl ToString) -> String {
    let words = filter.to_string();
    if words.is_empty() { words } else { format!("Filtered by: {}\n", printable(&words)) }
}
