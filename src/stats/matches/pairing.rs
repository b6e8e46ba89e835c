//! Finding the two games of a pair.

use std::collections::VecDeque;

use foldhash::HashMap;

use crate::{
    board::{Colour, Size},
    record::{Record, Termination},
    rules::{Move, Outcome, Rule, split_setup},
    stats::TimeUse,
};

/// How a game began, in its own orientation.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(super) struct Start {
    pub size: Size,
    pub rule: Rule,
    /// Any set-up stones, and then the first moves.
    pub stones: Box<[Move]>,
}

/// What a match needs of a game.
#[derive(Debug, Clone)]
pub(crate) struct MatchGame {
    /// Black's and White's names, empty if they are not known.
    pub(super) players: [Box<str>; 2],
    pub(super) start: Start,
    pub(super) result: Option<Outcome>,
    pub(super) termination: Option<Termination>,
    pub(super) times: [TimeUse; 2],
    pub(super) is_contradicted: bool,
}

impl MatchGame {
    /// The opening is the book moves where the file marks them, and else the first `opening_plies`.
    pub fn of(record: &Record, opening_plies: usize) -> Self {
        let (setup, played) = split_setup(record.raw.moves);
        let plies = match record.book_plies() {
            0 if setup.is_empty() => opening_plies.min(played.len()),
            book => book,
        };
        let outcome = record.verdict().outcome;
        Self {
            players: [Colour::Black, Colour::White]
                .map(|colour| record.player(colour).unwrap_or_default().into()),
            start: Start {
                size: record.size(),
                rule: record.rule(),
                stones: record.raw.moves[..setup.len() + plies].into(),
            },
            result: record.result(),
            termination: record.termination(),
            times: TimeUse::of(record),
            is_contradicted: outcome.is_result() && record.result() != Some(outcome),
        }
    }

    /// Whether the same two play both games, with whatever colours.
    pub fn has_players_of(&self, other: &Self) -> bool {
        let [black, white] = &self.players;
        self.players == other.players || [white, black] == other.players.each_ref()
    }

    /// What the player of `colour` got, from 0 to 2.
    pub(super) fn half_points(&self, colour: Colour) -> Option<u8> {
        self.result.map(|result| match result {
            Outcome::Draw => 1,
            _ if result == colour.into() => 2,
            _ => 0,
        })
    }
}

/// Black's and White's names, and the opening.
type Fixture = ([Box<str>; 2], Start);

/// The games that wait for their partner, each as its result.
#[derive(Default)]
pub(super) struct Waiting(HashMap<Fixture, VecDeque<Option<u8>>>);

impl Waiting {
    /// If `game` completes a pair of which both have a result, the half points that Black got in the other game.
    /// A game without a result takes its place in a pair too, so that the later ones find their own partners.
    pub fn pair(&mut self, game: &MatchGame) -> Option<u8> {
        let [black, white] = game.players.clone();
        let mut key = ([white, black], game.start.clone());
        let Some(partners) = self.0.get_mut(&key) else {
            key.0.reverse();
            self.0.entry(key).or_default().push_back(game.half_points(Colour::Black));
            return None;
        };
        let partner = partners.pop_front().flatten();
        if partners.is_empty() {
            self.0.remove(&key);
        }
        partner.filter(|_| game.result.is_some())
    }
}
