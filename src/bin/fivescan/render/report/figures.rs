//! The statistics, cut to what a report has room for. The first players in the standings keep the most.

use fivescan::stats::{Player, Statistics, Tally};
use serde_json::{Value, json};

use super::text::{fitting, short, short_name};
use crate::render::{
    shown::{MOST_NAMES, Shown},
    standings::in_order,
};

const NAME_BYTES: usize = 250_000;
const MOST_PLAYERS: usize = 500;
const PLAYER_BYTES: usize = 500_000;
const PROFILE_BYTES: usize = 350_000;

pub fn fitted(mut statistics: Statistics, tally: &Tally) -> Value {
    let names = in_order(&statistics).take(MOST_NAMES).map(|player| short_name(&player.name).into());
    let mut shown = Shown::of(&statistics, tally, fitting(names, NAME_BYTES));
    let mut players: Vec<Player> = in_order(&statistics).take(MOST_PLAYERS).map(with_short_names).collect();
    let with_profile = fitting(players.iter().map(|player| json!(player.profile)), PROFILE_BYTES);
    players[with_profile..].iter_mut().for_each(|player| player.profile = None);
    let without_profile = |player: &Player| {
        let mut figures = json!(player);
        figures["profile"].take();
        figures
    };
    players.truncate(fitting(players.iter().map(without_profile), PLAYER_BYTES));

    statistics.players = players;
    statistics.cross_table.clear();
    statistics.filter = statistics.filter.map(|filter| short(&filter, 1000));
    statistics.notes.iter_mut().for_each(|note| *note = short(note, 1000));
    shown.names.iter_mut().for_each(|name| *name = short_name(name));
    if let Some(duel) = &mut shown.duel {
        (duel.player, duel.verdict) = (short_name(&duel.player), short(&duel.verdict, 300));
    }
    shown.with(statistics)
}

fn with_short_names(player: &Player) -> Player {
    let mut player = player.clone();
    let opponents = player.rounds.iter_mut().filter_map(|round| round.opponent.as_mut());
    opponents.chain([&mut player.name]).for_each(|name| *name = short_name(name));
    player
}
