//! What the page says about the players.

use std::collections::HashMap;

use fivescan::stats::{Match, Player, Statistics};
use serde_json::{Value, json};

use super::text::{short, short_name};
use crate::render::{
    by_player::breakdowns,
    head_to_head,
    numbers::{dashed, duration},
    standings::comparable,
};

const MOST_PLAYERS: usize = 500;
const MOST_IN_CHARTS: usize = 40;
/// The most players, and pairs of them, whose scores can be looked up.
const MOST_TO_LOOK_UP: usize = 10_000;
const MOST_PAIRS: usize = 60_000;

pub fn context(statistics: &Statistics, lookup: &Lookup) -> Value {
    let sections = statistics.standings();
    let in_order: Vec<&Player> =
        sections.iter().flat_map(|section| section.players.iter().copied()).collect();
    let best = &in_order[..in_order.len().min(MOST_IN_CHARTS)];
    let crossed: Vec<&Player> = comparable(statistics).take(MOST_IN_CHARTS).collect();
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
        "best": best.iter().map(|player| short_name(&player.name)).collect::<Vec<_>>(),
        "cross": cross_table(statistics, &crossed),
        "crossed": crossed.len(),
        "breakdowns": breakdowns(best),
        "times": best.iter().filter_map(|player| time(player)).collect::<Vec<_>>(),
        "is_lookup_whole": 2 * lookup.pairs.len() == statistics.cross_table.len(),
    })
}

fn row(number: usize, player: &Player) -> Value {
    let mut fields = json!(player);
    fields["name"] = short_name(&player.name).into();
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
    let bar = |&(name, elo, (low, high)): &(&String, f64, (f64, f64))| json!({ "name": short_name(name), "elo": elo, "margin": (high - low) / 2.0, "low": share(low), "at": share(elo), "high": share(high) });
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

fn time(player: &Player) -> Option<Value> {
    let time = player.time?;
    let lengths = [time.mean(), time.longest_milliseconds as f64, time.milliseconds as f64].map(duration);
    Some(json!({ "name": short_name(&player.name), "moves": time.moves, "lengths": lengths }))
}

/// The players that the page's script can show, in the order of the standings.
pub struct Lookup<'a> {
    pub names: Vec<String>,
    pub places: HashMap<&'a str, u64>,
    /// Each pair once: two places, wins, losses and draws.
    pub pairs: Vec<[u64; 5]>,
}

impl<'a> Lookup<'a> {
    pub fn of(statistics: &'a Statistics) -> Self {
        let players: Vec<&Player> = statistics
            .standings()
            .into_iter()
            .flat_map(|section| section.players)
            .take(MOST_TO_LOOK_UP)
            .collect();
        let places: HashMap<&str, u64> = players.iter().map(|player| &*player.name).zip(0..).collect();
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
        Self { names: players.iter().map(|player| short_name(&player.name)).collect(), places, pairs }
    }
}

pub fn head_to_head(result: &Match) -> Value {
    json!({
        "verdict": short(&head_to_head::verdict(result), 300),
        "player": short_name(&result.player),
        "lead": head_to_head::lead(result),
        "score": dashed(result.total),
        "figures": result,
    })
}
