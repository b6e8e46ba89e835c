//! The players: their scores, their ratings, and how each did against each other.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{
    Results, WinsLossesDraws,
    pairings::Pairings,
    ratings::{self, Meeting, Rating},
};
use crate::{board::Colour, record::Termination};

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
    /// The lower end of its 95% interval.
    pub elo_low: Option<f64>,
    /// The upper end.
    pub elo_high: Option<f64>,
    /// The set of players that a chain of games links them to, from 1. Ratings compare only within a pool.
    pub pool: Option<usize>,
    /// Their results by how the files say that the games ended.
    pub terminations: BTreeMap<Termination, WinsLossesDraws>,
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
}

impl Player {
    fn set_rating(&mut self, rating: Rating) {
        let to_tenths = |elo: f64| Some((elo * 10.0).round() / 10.0);
        self.elo = to_tenths(rating.elo);
        self.elo_low = to_tenths(rating.elo - rating.margin);
        self.elo_high = to_tenths(rating.elo + rating.margin);
        self.pool = Some(rating.pool + 1);
    }

    fn has_won_or_lost_all(&self) -> bool {
        self.elo.is_some() && self.total.draws == 0 && self.total.wins.min(self.total.losses) == 0
    }
}

pub(super) struct Standings {
    pub players: Vec<Player>,
    pub cross_table: Vec<Encounter>,
}

impl Standings {
    pub fn of(pairings: &Pairings) -> Self {
        let new_player = |&name: &&str| Player {
            name: name.into(),
            terminations: (pairings.terminations_of(name))
                .map(|(termination, counts)| (termination, WinsLossesDraws::of(counts.into(), Colour::Black)))
                .collect(),
            ..Player::default()
        };
        let (names, pairings) = pairings.sorted();
        let mut players: Vec<Player> = names.iter().map(new_player).collect();
        // By the places of the player and of the opponent.
        let mut scores = BTreeMap::<[usize; 2], WinsLossesDraws>::new();
        for pairing in pairings {
            let results = Results::from(pairing.results);
            let of_black = WinsLossesDraws::of(results, Colour::Black);
            let of_white = WinsLossesDraws::of(results, Colour::White);
            players[pairing.black].as_black.add(of_black);
            players[pairing.white].as_white.add(of_white);
            let are_both_named = !names[pairing.black].is_empty() && !names[pairing.white].is_empty();
            let is_rated = are_both_named && pairing.black != pairing.white && of_black.games() > 0;
            for (player, opponent, score) in
                [(pairing.black, pairing.white, of_black), (pairing.white, pairing.black, of_white)]
            {
                players[player].games += results.games();
                players[player].total.add(score);
                if is_rated {
                    scores.entry([player, opponent]).or_default().add(score);
                }
            }
        }

        let each_pair_once = scores.iter().filter(|([player, opponent], _)| player < opponent);
        let meetings: Vec<Meeting> =
            each_pair_once.map(|(&players, &score)| Meeting { players, score }).collect();
        for (player, rating) in players.iter_mut().zip(ratings::fit(names.len(), &meetings)) {
            if let Some(rating) = rating {
                player.set_rating(rating);
            }
        }
        players.retain(|player| !player.name.is_empty());
        players.sort_by(|a, b| b.elo.unwrap_or(f64::MIN).total_cmp(&a.elo.unwrap_or(f64::MIN)));

        let cross_table = scores.into_iter().map(|([player, opponent], score)| Encounter {
            player: names[player].into(),
            opponent: names[opponent].into(),
            score,
        });
        Self { players, cross_table: cross_table.collect() }
    }

    /// What a reader of the ratings should know.
    pub fn notes(&self) -> Vec<String> {
        let mut notes = Vec::new();
        let pools = self.players.iter().filter_map(|player| player.pool).max().unwrap_or(0);
        if pools > 1 {
            notes.push(format!(
                "The players fall into {pools} pools that never met. Each pool has a mean of 1600, so ratings \
                 compare only within a pool."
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
