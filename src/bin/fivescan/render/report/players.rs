//! What the page says about the players.

use fivescan::{
    Termination,
    stats::{Match, Player, Statistics},
};
use serde_json::{Value, json};

use super::short;
use crate::render::{
    head_to_head,
    numbers::{dashed, duration},
    standings::sections,
};

const MOST_PLAYERS: usize = 500;
const MOST_IN_CHARTS: usize = 40;
/// The most players, and pairs of them, whose scores can be looked up.
const MOST_TO_LOOK_UP: usize = 10_000;
const MOST_PAIRS: usize = 60_000;
const LONGEST_NAME: usize = 60;

pub fn context(statistics: &Statistics) -> Value {
    let sections = sections(&statistics.players);
    let in_order: Vec<&Player> =
        sections.iter().flat_map(|section| section.players.iter().copied()).collect();
    let best = &in_order[..in_order.len().min(MOST_IN_CHARTS)];
    let mut tables = Vec::new();
    let mut listed = 0;
    for section in &sections {
        let players = &section.players[..section.players.len().min(MOST_PLAYERS - listed)];
        let rows: Vec<Value> = (listed..).zip(players).map(|(number, player)| row(number, player)).collect();
        listed += rows.len();
        tables.extend(
            (!rows.is_empty())
                .then(|| json!({ "title": section.title, "is_ranked": section.is_ranked, "rows": rows })),
        );
    }
    let charted =
        sections.first().filter(|section| section.is_ranked).map_or(&[][..], |section| &section.players);
    json!({
        "count": in_order.len(),
        "listed": listed,
        "tables": tables,
        "has_pools": in_order.iter().any(|player| player.pool > Some(1)),
        "chart": chart(&charted[..charted.len().min(MOST_IN_CHARTS)]),
        "best": best.iter().map(|player| short(&player.name, LONGEST_NAME)).collect::<Vec<_>>(),
        "cross": cross_table(statistics, best),
        "losses": losses(best),
        "times": best.iter().filter_map(|player| time(player)).collect::<Vec<_>>(),
        "lookup": lookup(statistics, &in_order[..in_order.len().min(MOST_TO_LOOK_UP)]),
    })
}

fn row(number: usize, player: &Player) -> Value {
    let mut fields = json!(player);
    fields["name"] = short(&player.name, LONGEST_NAME).into();
    fields["number"] = number.into();
    fields["interval"] = json!(player.interval());
    fields
}

/// Each rating and its interval, as shares of the chart's width.
fn chart(players: &[&Player]) -> Value {
    let rated: Vec<_> =
        players.iter().filter_map(|player| Some((&player.name, player.elo?, player.interval()?))).collect();
    let least = rated.iter().map(|(.., (low, _))| *low).fold(f64::MAX, f64::min);
    let most = rated.iter().map(|(.., (_, high))| *high).fold(f64::MIN, f64::max);
    let share = |elo: f64| (elo - least) / (most - least).max(1.0);
    let bar = |&(name, elo, (low, high)): &(&String, f64, (f64, f64))| json!({ "name": short(name, LONGEST_NAME), "elo": elo, "margin": (high - low) / 2.0, "low": share(low), "at": share(elo), "high": share(high) });
    rated.iter().map(bar).collect()
}

/// A row for each player, with their score against each of the others.
fn cross_table(statistics: &Statistics, players: &[&Player]) -> Value {
    if statistics.cross_table.is_empty() {
        return Value::Null;
    }
    let against = |player: &Player, opponent: &Player| {
        json!(statistics.encounter(&player.name, &opponent.name).map(|met| met.score))
    };
    players
        .iter()
        .map(|player| players.iter().map(|opponent| against(player, opponent)).collect::<Value>())
        .collect()
}

/// How often each player lost in each way.
fn losses(players: &[&Player]) -> Value {
    let count = |player: &Player, how| player.terminations.get(&how).map_or(0, |games| games.losses);
    let has_any = |&how: &Termination| players.iter().any(|player| count(player, how) > 0);
    let ways: Vec<Termination> = Termination::ALL.iter().copied().filter(has_any).collect();
    let rows: Vec<Vec<u64>> =
        players.iter().map(|player| ways.iter().map(|&how| count(player, how)).collect()).collect();
    json!({ "ways": ways, "rows": rows })
}

fn time(player: &Player) -> Option<Value> {
    let time = player.time?;
    let lengths = [time.mean(), time.longest_milliseconds as f64, time.milliseconds as f64].map(duration);
    Some(json!({ "name": short(&player.name, LONGEST_NAME), "moves": time.moves, "lengths": lengths }))
}

/// For the page's script: the names, and each pair once as two places among them, wins, losses and draws.
fn lookup(statistics: &Statistics, players: &[&Player]) -> Value {
    let places: std::collections::HashMap<&str, u64> =
        players.iter().map(|player| &*player.name).zip(0..).collect();
    let mut pairs = Vec::new();
    for met in &statistics.cross_table {
        if let (Some(&player), Some(&opponent)) = (places.get(&*met.player), places.get(&*met.opponent))
            && player < opponent
        {
            pairs.push([player, opponent, met.score.wins, met.score.losses, met.score.draws]);
        }
    }
    pairs.sort_unstable();
    pairs.truncate(MOST_PAIRS);
    let names: Vec<String> = players.iter().map(|player| short(&player.name, LONGEST_NAME)).collect();
    json!({ "names": names, "is_whole": 2 * pairs.len() == statistics.cross_table.len(), "pairs": pairs })
}

pub fn head_to_head(result: &Match) -> Value {
    json!({
        "verdict": short(&head_to_head::verdict(result), 300),
        "player": short(&result.player, LONGEST_NAME),
        "lead": head_to_head::lead(result),
        "score": dashed(result.total),
        "figures": result,
    })
}
