//! The players: their scores, their ratings, and how each did against each other.

use std::{cmp::Reverse, collections::BTreeMap};

use super::{
    Advantage, Encounter, Player, RatingSettings, StandingsOrder, WinsLossesDraws,
    pairings::{Pairings, Players},
    player_table::Table,
    ratings::{Fit, MOST_IN_CORE, Meeting},
    rounds::{Events, MOST_ROUNDS},
};
use crate::{
    error::{Error, Result},
    record::{Nearest, Play},
};

pub(super) struct Standings {
    pub players: Vec<Player>,
    pub cross_table: Vec<Encounter>,
    pub advantage: Option<Advantage>,
    pub order: StandingsOrder,
    pub rounds: Vec<String>,
    /// What a reader of the ratings should know.
    pub notes: Vec<String>,
}

/// The rating that each of `names` is held at.
pub(super) fn anchors_among(names: &[&str], settings: &RatingSettings) -> Result<Vec<Option<f64>>> {
    let mut anchors = vec![None; names.len()];
    for (typed, elo) in &settings.anchors {
        let nearest = Nearest::among(typed, names.iter().copied());
        let place = nearest.found().and_then(|name| names.binary_search(&name).ok());
        anchors
            [place.ok_or_else(|| Error::invalid(nearest.complaint()).within("cannot set the anchor"))?] =
            Some(*elo);
    }
    Ok(anchors)
}

impl Table {
    fn rate(&mut self, settings: &RatingSettings, mut anchors: Vec<Option<f64>>) -> Fit {
        let each_pair_once = self.scores.iter().filter(|([player, opponent], _)| player < opponent);
        let meetings: Vec<Meeting> =
            each_pair_once.map(|(&players, &scores)| Meeting { players, scores }).collect();
        anchors.resize(self.players.len(), None);
        let fit = Fit::new(&anchors, &meetings, settings.fits_advantage);
        let has_any_enough = self.rated_games.iter().any(|&games| games >= settings.min_games);
        for ((player, &rating), &games) in self.players.iter_mut().zip(&fit.ratings).zip(&self.rated_games) {
            rating.into_iter().for_each(|rating| player.set_rating(rating));
            player.provisional = has_any_enough && games < settings.min_games;
        }
        self.number_pools_by_size();
        fit
    }

    fn number_pools_by_size(&mut self) {
        let mut sizes = BTreeMap::<usize, usize>::new();
        self.players
            .iter()
            .filter_map(|player| player.pool)
            .for_each(|pool| *sizes.entry(pool).or_default() += 1);
        let mut pools: Vec<usize> = sizes.keys().copied().collect();
        pools.sort_by_key(|pool| Reverse(sizes[pool]));
        let numbers: BTreeMap<usize, usize> = pools.into_iter().zip(1..).collect();
        self.players.iter_mut().for_each(|player| player.pool = player.pool.map(|pool| numbers[&pool]));
    }

    fn place_of(&self, name: &str) -> Option<usize> {
        self.players.binary_search_by_key(&name, |player| &player.name).ok()
    }

    /// Gives each player the rating and the rank that they have in `field`, and returns their places there.
    fn take_ratings(&mut self, field: &Self) -> Vec<Option<usize>> {
        let places: Vec<_> = self.players.iter().map(|player| field.place_of(&player.name)).collect();
        for (player, place) in self.players.iter_mut().zip(&places) {
            let Some(rated) = place.map(|place| &field.players[place]) else { continue };
            let Player { elo, elo_low, elo_high, pool, provisional, .. } = *rated;
            *player = Player { elo, elo_low, elo_high, pool, provisional, ..std::mem::take(player) };
            let Player { rank, points, buchholz, berger, .. } = *rated;
            *player = Player {
                rank,
                points,
                buchholz,
                berger,
                rounds: rated.rounds.clone(),
                ..std::mem::take(player)
            };
        }
        places
    }

    /// The named players, as the standings list them.
    fn in_order(&self) -> Vec<&Player> {
        let mut players: Vec<&Player> =
            self.players.iter().filter(|player| !player.name.is_empty()).collect();
        players.sort_unstable_by(|a, b| a.order(b));
        players
    }

    /// Likewise, without a second copy of each.
    fn into_order(mut self) -> Vec<Player> {
        self.players.retain(|player| !player.name.is_empty());
        self.players.sort_unstable_by(Player::order);
        self.players
    }
}

impl Standings {
    /// `anchors` are by the order of [`Pairings::sorted_names`] for the rated games, and may be left empty.
    pub fn of(players: &Players, settings: &RatingSettings, anchors: Vec<Option<f64>>) -> Self {
        let mut table = Table::of(players.rated());
        let fit = table.rate(settings, anchors);
        table.rank(&settings.tie_breaks);
        let rounds = table.add_rounds(players.rated());
        let in_order = table.in_order();
        let order = settings.order.unwrap_or_else(|| usual_order(players.rated(), &in_order, &rounds));
        let mut notes = notes_on_rounds(players.rated(), &in_order);
        if order == StandingsOrder::Rank && rounds.is_empty() {
            notes.extend(note_on_unequal_games(&in_order));
        }
        notes.extend(notes_on(&in_order, &fit, settings));
        let mut places_in_fit: Vec<_> = (0..table.players.len()).map(Some).collect();
        if players.field.is_some() {
            let field = std::mem::replace(&mut table, Table::of(&players.chosen));
            places_in_fit = table.take_ratings(&field);
            notes.push(
                "The ratings, ranks, points and tie-breaks come from the games of all players, and not only from those counted here."
                    .into(),
            );
        }
        let encounter =
            |(&[player, opponent], &[mut score, as_white]): (&[usize; 2], &[WinsLossesDraws; 2])| {
                score.add(as_white);
                let los = places_in_fit[player]
                    .zip(places_in_fit[opponent])
                    .and_then(|(a, b)| fit.superiority(a, b));
                let [player, opponent] = [player, opponent].map(|place| table.players[place].name.clone());
                Encounter { player, opponent, score, los: los.map(|chance| (chance * 1e6).round() / 1e6) }
            };
        let cross_table = table.scores.iter().map(encounter).collect();
        Self { players: table.into_order(), cross_table, advantage: fit.advantage, order, rounds, notes }
    }
}

/// Games that name no event are taken for one, unless they have no rounds and their players fall apart into pools.
fn usual_order(pairings: &Pairings, players: &[&Player], rounds: &[String]) -> StandingsOrder {
    let has_pools = players.iter().any(|player| player.pool > Some(1));
    match &pairings.rounds.events {
        Events::One(name) if name.is_empty() && rounds.is_empty() && has_pools => StandingsOrder::Rating,
        Events::Several => StandingsOrder::Rating,
        _ => StandingsOrder::Rank,
    }
}

fn notes_on_rounds(pairings: &Pairings, players: &[&Player]) -> Vec<String> {
    let mut notes = Vec::new();
    let doubles = players.iter().flat_map(|player| {
        let rounds = player.rounds.chunk_by(|a, b| a.round == b.round);
        let doubled = rounds.filter(|same| same.len() > 1 || same[0].games > 1);
        doubled.map(|same| format!("{} in round {}", shortened(&player.name), same[0].round))
    });
    notes.extend(note_listing("These have more than one game in a round", doubles));
    let played = pairings.rounds.iter().filter(|(_, (.., play), _)| *play == Play::Played);
    let in_rounds: u64 = played.map(|(.., results)| results.games()).sum();
    if in_rounds > 0 && in_rounds < pairings.games() {
        let without = pairings.games() - in_rounds;
        notes.push(format!(
            "Games that name no round count for the points, and are in no round's column: {without}."
        ));
    }
    if pairings.rounds.has_too_many {
        notes.push(format!(
            "The games name over {MOST_ROUNDS} rounds, which is too many for a table of them."
        ));
    }
    notes
}

/// Games without rounds may be a collection that only looks like one event.
fn note_on_unequal_games(players: &[&Player]) -> Option<String> {
    const WIDE_GAP: u64 = 10;
    let games = players.iter().map(|player| player.games);
    let (fewest, most) = games.clone().min().zip(games.max())?;
    (most >= 2 * fewest && most - fewest >= WIDE_GAP).then(|| {
        format!("The players have from {fewest} to {most} games. Points favour those who played more; ratings do not.")
    })
}

fn notes_on(players: &[&Player], fit: &Fit, settings: &RatingSettings) -> Vec<String> {
    let mut notes = Vec::new();
    if !fit.has_converged {
        notes.push("The fit did not converge, so these ratings are not to be trusted.".into());
    }
    let pools = players.iter().filter_map(|player| player.pool).max().unwrap_or(0);
    if pools > 1 {
        let which = if settings.anchors.is_empty() { "" } else { " without an anchor" };
        notes.push(format!(
            "The players fall into {pools} pools that never met. Each pool{which} has a mean of 1600, so ratings \
             compare only within a pool."
        ));
    }
    if players.iter().any(|player| player.elo.is_some() && player.elo_low.is_none()) {
        notes.push(format!(
            "A pool has over {MOST_IN_CORE} players with many opponents each. That is too many to work out intervals \
             and likelihoods of superiority, so it has none."
        ));
    }
    notes.extend(note_on(
        players,
        Player::has_won_or_lost_all,
        "These won or lost every game, so only the fit's extra draws keep their ratings finite",
    ));
    notes.extend(note_on(
        players,
        |player| player.elo.is_none(),
        "These have no rating, as they have no result against another named player",
    ));
    notes
}

fn shortened(name: &str) -> String {
    const LONGEST_NAME: usize = 60;
    name.chars().take(LONGEST_NAME).collect()
}

fn note_on(players: &[&Player], is_meant: fn(&Player) -> bool, text: &str) -> Option<String> {
    note_listing(text, players.iter().filter(|player| is_meant(player)).map(|player| shortened(&player.name)))
}

/// `text`, followed by the first few of the `items`, if there are any.
fn note_listing(text: &str, mut items: impl Iterator<Item = String>) -> Option<String> {
    const MOST_NAMED: usize = 3;
    let named: Vec<String> = items.by_ref().take(MOST_NAMED).collect();
    let others = match items.count() {
        0 => String::new(),
        others => format!(" and {others} more"),
    };
    (!named.is_empty()).then(|| format!("{text}: {}{others}.", named.join(", ")))
}
