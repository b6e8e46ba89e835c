//! The players: their scores, their ratings, and how each did against each other.

use std::{
    borrow::Cow,
    cmp::{Ordering, Reverse},
    collections::BTreeMap,
};

use serde::Serialize;

use super::{
    Advantage, RatingSettings, ResultCounts, Results, TimeUse, WinsLossesDraws,
    pairings::Pairings,
    ratings::{Fit, MOST_IN_CORE, Meeting, Rating},
};
use crate::{
    board::Colour,
    error::{Error, Result},
    record::{Nearest, Spellings, Termination, WonBy},
};

/// One line of the standings.
#[derive(Debug, Default, Clone, Serialize)]
#[non_exhaustive]
pub struct Player {
    /// The name, as the records most often spell it. Letter case makes no other player.
    pub name: String,
    /// All their games, also those without a result.
    pub games: u64,
    /// Their results with either colour.
    #[serde(flatten)]
    pub total: WinsLossesDraws,
    /// Those with Black.
    pub as_black: WinsLossesDraws,
    /// Those with White.
    pub as_white: WinsLossesDraws,
    /// Their rating, to a tenth; `None` without a result against another named player.
    pub elo: Option<f64>,
    /// The lower end of its 95% interval, against the pool's mean or its anchors; `None` in a pool that is too large.
    pub elo_low: Option<f64>,
    /// The upper end.
    pub elo_high: Option<f64>,
    /// The set of players that a chain of games links them to, from 1 for the largest. Ratings compare only within a pool.
    pub pool: Option<usize>,
    /// Their results by how the files say that the games ended.
    pub terminations: BTreeMap<Termination, WinsLossesDraws>,
    /// Whether they have [too few](RatingSettings::min_games) rated games to be ranked, while others have enough.
    pub provisional: bool,
    /// The time that they took, if it [was counted](super::Settings::times) and the files give it.
    pub time: Option<TimeUse>,
    /// Their wins by how they came about; empty unless that [was counted](super::Settings::how_won).
    pub won_by: BTreeMap<WonBy, u64>,
    /// Likewise, their losses.
    pub lost_by: BTreeMap<WonBy, u64>,
    /// If the scan [proves](crate::Scan::prove) unfinished games, their results if each proved one counted.
    pub by_proofs: Option<WinsLossesDraws>,
}

/// One player's results against another.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Encounter {
    /// Whose side it is seen from.
    pub player: String,
    /// Whom they met.
    pub opponent: String,
    /// How it went.
    #[serde(flatten)]
    pub score: WinsLossesDraws,
    /// The likelihood of superiority: the chance, by all games, that the player is the stronger of the two.
    pub los: Option<f64>,
}

impl Player {
    fn set_rating(&mut self, rating: Rating) {
        let to_tenths = |elo: f64| Some((elo * 10.0).round() / 10.0);
        self.elo = to_tenths(rating.elo);
        self.elo_low = rating.margin.and_then(|margin| to_tenths(rating.elo - margin));
        self.elo_high = rating.margin.and_then(|margin| to_tenths(rating.elo + margin));
        self.pool = Some(rating.pool + 1);
    }

    /// The 95% interval of their rating.
    pub fn interval(&self) -> Option<(f64, f64)> {
        self.elo_low.zip(self.elo_high)
    }

    /// Pool by pool, the largest first, and within each the best first.
    fn order(&self, other: &Self) -> Ordering {
        let pool_of = |player: &Self| player.pool.unwrap_or(usize::MAX);
        let elo_of = |player: &Self| player.elo.unwrap_or(0.0);
        (pool_of(self).cmp(&pool_of(other)))
            .then(elo_of(other).total_cmp(&elo_of(self)))
            .then_with(|| self.name.cmp(&other.name))
    }

    fn has_won_or_lost_all(&self) -> bool {
        self.elo.is_some() && self.total.draws == 0 && self.total.wins.min(self.total.losses) == 0
    }
}

/// Who played whom, with each player under one name.
pub(super) struct Players<'a> {
    /// The games that passed the filter.
    pub chosen: Cow<'a, Pairings>,
    /// If that names players, the games of all players.
    pub field: Option<Cow<'a, Pairings>>,
    pub spellings: Spellings,
}

impl Players<'_> {
    /// The games that the ratings come from.
    pub fn rated(&self) -> &Pairings {
        self.field.as_ref().unwrap_or(&self.chosen)
    }
}

pub(super) struct Standings {
    pub players: Vec<Player>,
    pub cross_table: Vec<Encounter>,
    pub advantage: Option<Advantage>,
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

/// The players' results, before anybody is rated. All lists are in the order of the names.
struct Table {
    players: Vec<Player>,
    rated_games: Vec<u64>,
    /// By the places of the player and of the opponent, and then by the player's colour.
    scores: BTreeMap<[usize; 2], [WinsLossesDraws; 2]>,
}

impl Table {
    fn of(pairings: &Pairings) -> Self {
        let by_way = |name: &str, games: fn(Results) -> u64| {
            let counts = pairings.ways_of(name).map(|(way, counts)| (way, games(counts.into())));
            counts.filter(|&(_, games)| games > 0).collect()
        };
        let new_player = |&name: &&str| Player {
            name: name.into(),
            terminations: (pairings.terminations_of(name))
                .map(|(termination, counts)| (termination, WinsLossesDraws::of(counts.into(), Colour::Black)))
                .collect(),
            time: pairings.time_of(name),
            by_proofs: pairings.by_proofs_of(name).and_then(ResultCounts::as_own),
            won_by: by_way(name, |own| own.black),
            lost_by: by_way(name, |own| own.white),
            ..Player::default()
        };
        let (names, pairings) = pairings.sorted();
        let mut players: Vec<Player> = names.iter().map(new_player).collect();
        let mut scores = BTreeMap::<[usize; 2], [WinsLossesDraws; 2]>::new();
        let mut rated_games = vec![0; names.len()];
        for pairing in pairings {
            let results = Results::from(pairing.results);
            let of_black = WinsLossesDraws::of(results, Colour::Black);
            let of_white = WinsLossesDraws::of(results, Colour::White);
            players[pairing.black].as_black.add(of_black);
            players[pairing.white].as_white.add(of_white);
            let are_both_named = !names[pairing.black].is_empty() && !names[pairing.white].is_empty();
            let is_rated = are_both_named && pairing.black != pairing.white && of_black.games() > 0;
            for (player, opponent, colour, score) in [
                (pairing.black, pairing.white, Colour::Black, of_black),
                (pairing.white, pairing.black, Colour::White, of_white),
            ] {
                players[player].games += results.games();
                players[player].total.add(score);
                if is_rated {
                    scores.entry([player, opponent]).or_default()[colour as usize].add(score);
                    rated_games[player] += score.games();
                }
            }
        }
        Self { players, rated_games, scores }
    }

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

    /// Gives each player the rating that they have in `field`, and returns their places there.
    fn take_ratings(&mut self, field: &Self) -> Vec<Option<usize>> {
        let places: Vec<_> = self.players.iter().map(|player| field.place_of(&player.name)).collect();
        for (player, place) in self.players.iter_mut().zip(&places) {
            let Some(rated) = place.map(|place| &field.players[place]) else { continue };
            let Player { elo, elo_low, elo_high, pool, provisional, .. } = *rated;
            *player = Player { elo, elo_low, elo_high, pool, provisional, ..std::mem::take(player) };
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
    /// `anchors` are by the order of [`Pairings::sorted`] for the rated games, and may be left empty.
    pub fn of(players: &Players, settings: &RatingSettings, anchors: Vec<Option<f64>>) -> Self {
        let mut table = Table::of(players.rated());
        let fit = table.rate(settings, anchors);
        let mut notes = notes_on(&table.in_order(), &fit, settings);
        let mut places_in_fit: Vec<_> = (0..table.players.len()).map(Some).collect();
        if players.field.is_some() {
            let field = std::mem::replace(&mut table, Table::of(&players.chosen));
            places_in_fit = table.take_ratings(&field);
            notes.push(
                "The ratings come from the games of all players, and not only from those counted here."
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
        Self { players: table.into_order(), cross_table, advantage: fit.advantage, notes }
    }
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

/// `text`, followed by the first few of the players that it is about, if there are any.
fn note_on(players: &[&Player], is_meant: fn(&Player) -> bool, text: &str) -> Option<String> {
    const MOST_NAMES: usize = 3;
    const LONGEST_NAME: usize = 60;
    let mut meant = players.iter().filter(|player| is_meant(player));
    let names: Vec<String> = meant
        .by_ref()
        .take(MOST_NAMES)
        .map(|player| player.name.chars().take(LONGEST_NAME).collect())
        .collect();
    let others = match meant.count() {
        0 => String::new(),
        others => format!(" and {others} more"),
    };
    (!names.is_empty()).then(|| format!("{text}: {}{others}.", names.join(", ")))
}
