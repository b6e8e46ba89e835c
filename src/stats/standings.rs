//! The players: their scores, their ratings, and how each did against each other.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{
    Advantage, RatingSettings, Results, TimeUse, WinsLossesDraws,
    pairings::Pairings,
    ratings::{Fit, MOST_IN_CORE, Meeting, Rating},
};
use crate::{
    board::Colour,
    error::{Error, Result},
    record::{Nearest, Termination},
};

/// One line of the standings.
#[derive(Debug, Default, Clone, Serialize)]
#[non_exhaustive]
pub struct Player {
    /// The name, as the records have it.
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
    /// The lower end of its 95% interval, if the ratings of their opponents were exact.
    pub elo_low: Option<f64>,
    /// The upper end.
    pub elo_high: Option<f64>,
    /// The set of players that a chain of games links them to, from 1. Ratings compare only within a pool.
    pub pool: Option<usize>,
    /// Their results by how the files say that the games ended.
    pub terminations: BTreeMap<Termination, WinsLossesDraws>,
    /// The lower end of the rating's 95% interval from the full covariance: against the pool's mean or its anchors.
    pub elo_full_low: Option<f64>,
    /// The upper end.
    pub elo_full_high: Option<f64>,
    /// Whether they have [too few](RatingSettings::min_games) rated games to be ranked, while others have enough.
    pub provisional: bool,
    /// The time that they took, if it [was counted](super::Settings::times) and the files give it.
    pub time: Option<TimeUse>,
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
        self.elo_low = to_tenths(rating.elo - rating.margin);
        self.elo_high = to_tenths(rating.elo + rating.margin);
        self.elo_full_low = rating.full_margin.and_then(|margin| to_tenths(rating.elo - margin));
        self.elo_full_high = rating.full_margin.and_then(|margin| to_tenths(rating.elo + margin));
        self.pool = Some(rating.pool + 1);
    }

    /// The 95% interval of their rating: from the full covariance where there is one.
    pub fn interval(&self) -> Option<(f64, f64)> {
        self.elo_full_low.zip(self.elo_full_high).or(self.elo_low.zip(self.elo_high))
    }

    fn has_won_or_lost_all(&self) -> bool {
        self.elo.is_some() && self.total.draws == 0 && self.total.wins.min(self.total.losses) == 0
    }
}

pub(super) struct Standings {
    pub players: Vec<Player>,
    pub cross_table: Vec<Encounter>,
    pub advantage: Option<Advantage>,
    has_converged: bool,
    has_anchors: bool,
}

/// The rating that each of `names` is held at.
pub(super) fn anchors_among(names: &[&str], settings: &RatingSettings) -> Result<Vec<Option<f64>>> {
    let mut anchors = vec![None; names.len()];
    for (typed, elo) in &settings.anchors {
        let nearest = Nearest::among(typed, names.iter().copied());
        let exact = names.binary_search(&typed.as_str()).ok();
        let place = exact.or_else(|| names.binary_search(&nearest.found()?).ok());
        anchors
            [place.ok_or_else(|| Error::invalid(nearest.complaint()).within("cannot set the anchor"))?] =
            Some(*elo);
    }
    Ok(anchors)
}

impl Standings {
    /// `anchors` are by the order of [`Pairings::sorted`], and may be left empty.
    pub fn of(pairings: &Pairings, settings: &RatingSettings, mut anchors: Vec<Option<f64>>) -> Self {
        let new_player = |&name: &&str| Player {
            name: name.into(),
            terminations: (pairings.terminations_of(name))
                .map(|(termination, counts)| (termination, WinsLossesDraws::of(counts.into(), Colour::Black)))
                .collect(),
            time: pairings.time_of(name),
            ..Player::default()
        };
        let (names, pairings) = pairings.sorted();
        let mut players: Vec<Player> = names.iter().map(new_player).collect();
        // By the places of the player and of the opponent, and then by the player's colour.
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

        let each_pair_once = scores.iter().filter(|([player, opponent], _)| player < opponent);
        let meetings: Vec<Meeting> =
            each_pair_once.map(|(&players, &scores)| Meeting { players, scores }).collect();
        anchors.resize(names.len(), None);
        let fit = Fit::new(&anchors, &meetings, settings.fits_advantage);
        let has_any_enough = rated_games.iter().any(|&games| games >= settings.min_games);
        for ((player, &rating), games) in players.iter_mut().zip(&fit.ratings).zip(rated_games) {
            rating.into_iter().for_each(|rating| player.set_rating(rating));
            player.provisional = has_any_enough && games < settings.min_games;
        }
        players.retain(|player| !player.name.is_empty());
        players.sort_by(|a, b| b.elo.unwrap_or(f64::MIN).total_cmp(&a.elo.unwrap_or(f64::MIN)));

        let cross_table = scores.into_iter().map(|([player, opponent], [mut score, as_white])| {
            score.add(as_white);
            let los = fit.superiority(player, opponent).map(|chance| (chance * 1e6).round() / 1e6);
            Encounter { player: names[player].into(), opponent: names[opponent].into(), score, los }
        });
        Self {
            players,
            cross_table: cross_table.collect(),
            advantage: fit.advantage,
            has_converged: fit.has_converged,
            has_anchors: !settings.anchors.is_empty(),
        }
    }

    /// What a reader of the ratings should know.
    pub fn notes(&self) -> Vec<String> {
        let mut notes = Vec::new();
        if !self.has_converged {
            notes.push("The fit did not converge, so these ratings are not to be trusted.".into());
        }
        let pools = self.players.iter().filter_map(|player| player.pool).max().unwrap_or(0);
        if pools > 1 {
            let which = if self.has_anchors { " without an anchor" } else { "" };
            notes.push(format!(
                "The players fall into {pools} pools that never met. Each pool{which} has a mean of 1600, so ratings \
                 compare only within a pool."
            ));
        }
        if self.players.iter().any(|player| player.elo.is_some() && player.elo_full_low.is_none()) {
            notes.push(format!(
                "A pool has over {MOST_IN_CORE} players with many opponents each. Its intervals take the opponents' \
                 ratings as exact, and it has no likelihoods of superiority."
            ));
        }
        notes.extend(self.note_on(
            Player::has_won_or_lost_all,
            "These won or lost every game, so only the fit's extra draws keep their ratings finite",
        ));
        notes.extend(self.note_on(
            |player| player.elo.is_none(),
            "These have no rating, as they have no result against another named player",
        ));
        notes
    }

    /// `text`, followed by the first few of the players that it is about, if there are any.
    fn note_on(&self, is_meant: fn(&Player) -> bool, text: &str) -> Option<String> {
        const MOST_NAMES: usize = 3;
        const LONGEST_NAME: usize = 60;
        let mut meant = self.players.iter().filter(|player| is_meant(player));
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
}
