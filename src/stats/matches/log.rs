//! One player's match against another, or against all comers.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use super::{
    MatchGame, Sample, Sprt, TestState,
    pairing::{Played, Schedule},
};
use crate::{
    board::Colour,
    error::{Error, Hint, Result, bail, quoted},
    record::{Counted, Nearest, Play, Termination, comparable},
    stats::{ProofTotals, TimeUse, WinsLossesDraws},
};

/// Whose match to look at, and how. The default suits games that are all between two players, and takes the side
/// of the one who has Black first.
#[derive(Debug, Default, Clone)]
#[must_use]
pub struct MatchSettings {
    player: Option<String>,
    opponent: Option<String>,
    pub(crate) opening_plies: Option<usize>,
    sprt: Option<Sprt>,
}

impl MatchSettings {
    /// Takes the side of this player, in any letter case. Without an opponent, all their games count.
    pub fn player(self, name: &str) -> Self {
        Self { player: Some(name.into()), ..self }
    }

    /// Counts only games against this player.
    pub fn opponent(self, name: &str) -> Self {
        Self { opponent: Some(name.into()), ..self }
    }

    /// How many first moves the games of a pair share. By default they are the file's book moves, or else three.
    pub fn opening_plies(self, plies: impl Into<Option<usize>>) -> Self {
        Self { opening_plies: plies.into(), ..self }
    }

    pub(crate) fn check(&self) -> Result<()> {
        if self.player.is_some()
            && self.player.as_deref().map(comparable) == self.opponent.as_deref().map(comparable)
        {
            bail!("the player and the opponent have the same name");
        }
        Ok(())
    }

    /// Also runs this test.
    pub fn sprt(self, sprt: impl Into<Option<Sprt>>) -> Self {
        Self { sprt: sprt.into(), ..self }
    }
}

/// A match from one player's side. It serializes as the JSON of `fivescan match`.
#[derive(Debug, Default, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Match {
    /// That player.
    pub player: String,
    /// Whom they met.
    pub opponents: Vec<String>,
    /// The games with a result.
    pub games: u64,
    /// How they went.
    #[serde(flatten)]
    pub total: WinsLossesDraws,
    /// The pairs that gave the player 0, ½, 1, 1½ and 2 points.
    pub pentanomial: [u64; 5],
    /// The games that are in no pair.
    pub unpaired: u64,
    /// Whether the figures below take pairs as the sample, and not games.
    pub by_pairs: bool,
    /// The player's lead; `None` unless both sides have scored.
    pub elo: Option<f64>,
    /// The lower end of its 95% interval; `None` if it has no bound.
    pub elo_low: Option<f64>,
    /// Likewise, the upper end.
    pub elo_high: Option<f64>,
    /// The lead in normalized Elo.
    pub nelo: Option<f64>,
    /// The likelihood that the player is the stronger, from 0 to 1.
    pub los: f64,
    /// The test, if one was asked for.
    #[serde(flatten)]
    pub test: Option<TestState>,
    /// The player's results with Black.
    pub as_black: WinsLossesDraws,
    /// Those with White.
    pub as_white: WinsLossesDraws,
    /// The player's results by how the files say that the games ended.
    pub terminations: BTreeMap<Termination, WinsLossesDraws>,
    /// The time that each side took.
    pub time: Side<Option<TimeUse>>,
    /// The games without a result, which are in no other figure.
    pub without_result: u64,
    /// The games whose recorded result the moves refute, which are in no other figure either.
    pub disputed: u64,
    /// The records with a result and no moves, which are left out likewise.
    pub forfeits: u64,
    /// The games whose result, as it was counted, the board contradicts.
    pub contradicted: u64,
    /// The filter that the games passed, in words.
    pub filter: Option<String>,
    /// What the scan has [proved](crate::Scan::prove) of the unfinished games, if it was to.
    pub proofs: Option<MatchProofs>,
}

/// The proofs, and the figures of a [`Match`] as they would be if each proved result counted.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[non_exhaustive]
pub struct MatchProofs {
    /// How many there are.
    #[serde(flatten)]
    pub totals: ProofTotals,
    /// The player's results.
    #[serde(flatten)]
    pub total: WinsLossesDraws,
    /// The player's lead.
    pub elo: Option<f64>,
    /// The lower end of its 95% interval.
    pub elo_low: Option<f64>,
    /// The upper end.
    pub elo_high: Option<f64>,
    /// The likelihood that the player is the stronger.
    pub los: f64,
}

/// A figure for each side of a match.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Serialize)]
pub struct Side<T> {
    /// The player's.
    pub player: T,
    /// That of their opponents.
    pub opponent: T,
}

/// A match while its games come in, in order.
pub(crate) struct MatchLog<'a> {
    settings: &'a MatchSettings,
    /// The comparable names of the two sides, once they are known.
    sides: Side<Option<String>>,
    /// Every name in any game, as it was first spelled, by its comparable form.
    names: BTreeMap<String, Box<str>>,
    /// The comparable ones.
    opponents: BTreeSet<String>,
    /// Whether a game was passed over that could as well have been the match.
    is_ambiguous: bool,
    schedule: Schedule,
    times: Side<TimeUse>,
    counts: Match,
    proofs: ProofTotals,
}

impl<'a> MatchLog<'a> {
    pub fn new(settings: &'a MatchSettings) -> Self {
        Self {
            settings,
            sides: Side {
                player: settings.player.as_deref().map(comparable),
                opponent: settings.opponent.as_deref().map(comparable),
            },
            names: BTreeMap::new(),
            opponents: BTreeSet::new(),
            is_ambiguous: false,
            schedule: Schedule::default(),
            times: Side::default(),
            counts: Match::default(),
            proofs: ProofTotals::default(),
        }
    }

    /// The player's colour, if the game is one of the match. The first game settles the sides that were not named.
    fn colour_in(&mut self, game: &MatchGame) -> Option<Colour> {
        let names = &game.keys;
        if names[0] == names[1] || names.iter().any(String::is_empty) {
            return None;
        }
        let is = |side: &Option<String>, colour: Colour| {
            side.as_ref().is_none_or(|name| *name == names[colour as usize])
        };
        let fits =
            |&colour: &Colour| is(&self.sides.player, colour) && is(&self.sides.opponent, colour.other());
        let colour = Colour::ALL.iter().copied().find(fits);
        if self.settings.player.is_none() {
            self.is_ambiguous |= colour.is_none()
                && self.settings.opponent.as_ref().is_none_or(|name| names.contains(&comparable(name)));
            let colour = colour?;
            self.sides = Side {
                player: Some(names[colour as usize].clone()),
                opponent: Some(names[colour.other() as usize].clone()),
            };
        }
        colour
    }

    pub fn add(&mut self, game: MatchGame) {
        for (key, name) in game.keys.iter().zip(&game.players) {
            if !key.is_empty() && !self.names.contains_key(key) {
                self.names.insert(key.clone(), name.clone());
            }
        }
        let Some(colour) = self.colour_in(&game) else { return };
        self.counts.player = self.names[&game.keys[colour as usize]].to_string();
        self.opponents.insert(game.keys[colour.other() as usize].clone());
        if game.play != Play::Played {
            self.counts.forfeits += 1;
            return;
        }
        self.proofs.add(game.proofs);
        match game.result.half_points(colour) {
            Some(half_points) => self.add_result(&game, colour, half_points),
            None if game.result == Counted::Disputed => self.counts.disputed += 1,
            None => self.counts.without_result += 1,
        }
        self.schedule.add(game, Some(colour));
    }

    fn pentanomial(&self) -> [u64; 5] {
        let points_in_pair = |Played { result, side, partner, .. }| {
            Some(result.half_points(side?)? + partner?.half_points(side?.other())?)
        };
        let mut pairs = [0; 5];
        self.schedule
            .played()
            .filter_map(points_in_pair)
            .for_each(|half_points| pairs[usize::from(half_points)] += 1);
        pairs
    }

    fn add_result(&mut self, game: &MatchGame, colour: Colour, half_points: u8) {
        let counts = &mut self.counts;
        counts.total.add_game(half_points);
        if colour == Colour::Black { &mut counts.as_black } else { &mut counts.as_white }
            .add_game(half_points);
        if let Some(termination) = game.termination {
            counts.terminations.entry(termination).or_default().add_game(half_points);
        }
        counts.contradicted += u64::from(game.is_contradicted);
        self.times.player.add(game.times[colour as usize]);
        self.times.opponent.add(game.times[colour.other() as usize]);
    }

    /// In a match that `is_running`, some games always wait for their partner. Pairs are then the sample as long as
    /// most games are in one.
    pub fn finish(self, is_running: bool) -> Result<Match> {
        self.check()?;
        let WinsLossesDraws { wins, losses, draws } = self.counts.total;
        let games = self.counts.total.games();
        let pentanomial = self.pentanomial();
        let paired = 2 * pentanomial.iter().sum::<u64>();
        let unpaired = games - paired;
        let by_pairs = if is_running { paired >= unpaired } else { unpaired == 0 };
        let sample =
            if by_pairs { Sample::Pairs(pentanomial) } else { Sample::Games { wins, losses, draws } };
        let [elo_low, elo_high] = sample.elo_interval();
        let mut opponents: Vec<String> =
            self.opponents.iter().map(|key| self.names[key].to_string()).collect();
        opponents.sort_unstable();
        Ok(Match {
            opponents,
            pentanomial,
            games,
            unpaired,
            by_pairs,
            elo: sample.elo(),
            elo_low,
            elo_high,
            nelo: sample.normalized_elo(),
            los: sample.los(),
            test: self.settings.sprt.map(|sprt| sprt.test(sample)),
            time: Side { player: self.times.player.if_any(), opponent: self.times.opponent.if_any() },
            ..self.counts
        })
    }

    /// For a log of games [by their proofs](MatchGame::by_proof).
    pub fn finish_proofs(self, is_running: bool) -> Result<MatchProofs> {
        let totals = self.proofs;
        let Match { total, elo, elo_low, elo_high, los, .. } = self.finish(is_running)?;
        Ok(MatchProofs { totals, total, elo, elo_low, elo_high, los })
    }

    fn check(&self) -> Result<()> {
        const MOST_LISTED: usize = 5;
        let names = || self.names.values().map(|name| &**name);
        if self.names.is_empty() {
            bail!("no game names its players");
        }
        for typed in self.settings.player.iter().chain(&self.settings.opponent) {
            let nearest = Nearest::among(typed, names());
            if nearest.found().is_none() {
                return Err(Error::invalid(nearest.complaint()));
            }
        }
        if self.is_ambiguous {
            let listed = names().take(MOST_LISTED).map(quoted).collect::<Vec<_>>().join(", ");
            let cause = format!("there are {} players, such as {listed}", self.names.len());
            return Err(Error::invalid(cause).with_hint(Hint::Player));
        }
        if self.counts.total.games() == 0 {
            bail!("there is no game with a result between the two sides");
        }
        Ok(())
    }
}
