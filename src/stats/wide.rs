//! The statistics with a row for each player or group.

use std::sync::LazyLock;

use serde_json::json;

use super::{
    Group, GroupBy, Player, Statistics,
    table::{BLACK_SCORE, Row, SCORE, score_cells, table},
};
use crate::record::WonBy;

impl Statistics {
    /// CSV with a row for each group and a column for each figure. Without groups, a row is a player, in the
    /// order of the [standings](Self::standings).
    pub fn to_wide_csv(&self) -> String {
        if self.by.is_empty() {
            let titles: Vec<String> = self.rounds.iter().map(|round| format!("round_{round}")).collect();
            let has_ratings = self.players.iter().any(|player| player.performance.is_some());
            let row = |player: &Player| {
                let mut row = player_row(player, self.won_by.is_some());
                row.extend(table_cells(player));
                row.extend(performance_cells(player).into_iter().filter(|_| has_ratings));
                row.extend(
                    titles
                        .iter()
                        .zip(&self.rounds)
                        .map(|(title, round)| (&**title, json!(player.in_round(round)))),
                );
                row
            };
            let players = self.standings().into_iter().flat_map(|section| section.players);
            table(players.map(row), self.filter.as_deref())
        } else {
            table(self.groups.iter().map(|group| group_row(&self.by, group)), self.filter.as_deref())
        }
    }
}

/// The titles of the columns for each way to win, in its order.
static WAY_TITLES: LazyLock<Vec<[String; 2]>> = LazyLock::new(|| {
    let titles = |way: &WonBy| ["won", "lost"].map(|verb| format!("{verb}_by_{way}").replace('-', "_"));
    WonBy::ALL.iter().map(titles).collect()
});

fn player_row<'a>(player: &Player, has_ways: bool) -> Row<'a> {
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
    for (side, counts) in [&player.won_by, &player.lost_by].into_iter().enumerate().filter(|_| has_ways) {
        for (way, titles) in WonBy::ALL.iter().zip(&*WAY_TITLES) {
            row.push((&titles[side], json!(counts.get(way).unwrap_or(&0))));
        }
    }
    row
}

fn table_cells<'a>(player: &Player) -> Row<'a> {
    vec![
        ("rank", json!(player.rank)),
        ("points", json!(player.points)),
        ("buchholz", json!(player.buchholz)),
        ("berger", json!(player.berger)),
        ("forfeits", json!(player.forfeits.games())),
        ("byes", json!(player.byes.games())),
    ]
}

fn performance_cells<'a>(player: &Player) -> Row<'a> {
    let performance = player.performance.as_deref();
    let expectation = performance.and_then(|performance| performance.expectation);
    vec![
        ("own_rating", json!(expectation.map(|rated| rated.own_rating))),
        ("performance", json!(performance.map(|performance| performance.rating))),
        ("rated_points", json!(expectation.map(|rated| rated.points))),
        ("expected_points", json!(expectation.map(|rated| rated.expected))),
    ]
}

fn group_row<'a>(keys: &[GroupBy], group: &Group) -> Row<'a> {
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
        ("forfeits", json!(overview.forfeits)),
        ("byes", json!(overview.byes)),
    ]);
    row
}
