//! What `review` prints.

use fivescan::{Record, Review, stats::ReviewTotals};

use super::{
    numbers::{counted, percent, thousands},
    table::{cells, table},
    terminal,
};

pub fn game_text(record: &Record, review: &Review) -> String {
    let mut lines: Vec<(usize, String)> =
        review.missed.iter().map(|miss| (miss.ply, miss.to_string())).collect();
    lines.extend(review.losing_move.iter().map(|losing| (losing.ply, losing.to_string())));
    lines.sort();
    let mut text = format!("{}: {}", terminal::place(record), record.describe());
    text.extend(lines.iter().map(|(ply, line)| format!("\n  move {ply}: {line}")));
    if lines.is_empty() {
        text += "\n  no losing move and no missed win was found";
    }
    if !review.open_plies.is_empty() {
        text += &format!("\n  {} left open by the budget", counted(review.open_plies.len() as u64, "turn"));
    }
    text
}

pub fn totals_text(totals: &ReviewTotals) -> String {
    let heading = format!(
        "{}: {} with a losing move, {} of them settled\n",
        counted(totals.games, "game"),
        thousands(totals.losing_moves),
        thousands(totals.settled)
    );
    if totals.players.is_empty() {
        return heading;
    }
    let header =
        cells!["player", "games", "wins missed", "in 100", "losing moves", "in 100", "won positions", "won"];
    let rows = totals.players.iter().map(|(name, player)| {
        cells![
            name,
            thousands(player.games),
            thousands(player.missed),
            format!("{:.1}", player.missed_per_100),
            thousands(player.losing_moves),
            format!("{:.1}", player.losing_moves_per_100),
            thousands(player.won_positions),
            if player.won_positions == 0 {
                "-".into()
            } else {
                percent(player.converted, player.won_positions)
            },
        ]
    });
    heading + &table("l", [header].into_iter().chain(rows))
}
