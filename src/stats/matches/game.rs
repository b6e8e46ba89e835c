//! What a match needs of a game.

use crate::{
    board::{Colour, Size},
    record::{Counted, Play, Record, Termination, comparable},
    rules::{Move, RenjuOpening, Rule, split_setup},
    stats::{ProofTotals, TimeUse},
    tactics::Adjudication,
};

/// How a game began, in its own orientation.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(super) struct Start {
    pub size: Size,
    pub rule: Option<Rule>,
    /// Any set-up stones, and then the first moves.
    pub stones: Box<[Move]>,
}

#[derive(Debug, Clone)]
pub(crate) struct MatchGame {
    /// Black's and White's names, empty if they are not known.
    pub(super) players: [Box<str>; 2],
    /// The same, in the form in which they compare.
    pub(super) keys: [String; 2],
    pub(super) start: Start,
    /// Whether that is as long as the file's book moves.
    pub(super) is_start_marked: bool,
    pub(super) result: Counted,
    pub(super) play: Play,
    /// The colour of the filter's player.
    pub(super) side: Option<Colour>,
    pub(super) termination: Option<Termination>,
    pub(super) times: [TimeUse; 2],
    pub(super) is_contradicted: bool,
    pub(super) proofs: ProofTotals,
}

impl MatchGame {
    /// The opening is the first `opening_plies` if they are given. Otherwise it is what the file marks as book moves or
    /// sets up, or else the first three.
    pub fn of(record: &Record, opening_plies: Option<usize>) -> Self {
        let (setup, played) = split_setup(record.raw.moves);
        let plies = opening_plies.unwrap_or(match record.book_plies() {
            0 if setup.is_empty() => RenjuOpening::PLIES,
            book => book,
        });
        let outcome = record.verdict().outcome;
        let players = [Colour::Black, Colour::White].map(|colour| record.raw.seat(colour));
        Self {
            players: players.map(Box::from),
            keys: players.map(comparable),
            start: Start {
                size: record.size(),
                rule: record.rule(),
                stones: record.raw.moves[..setup.len() + plies.min(played.len())].into(),
            },
            is_start_marked: opening_plies.is_none() && record.book_plies() > 0,
            result: record.counted(),
            play: record.play(),
            side: record.side(),
            termination: record.termination(),
            times: TimeUse::of(record),
            is_contradicted: outcome.is_result() && record.result().is_some_and(|result| result != outcome),
            proofs: ProofTotals::default(),
        }
    }

    /// The same game, with the result that its record has by the `adjudication`.
    pub fn by_proof(&self, record: &Record, adjudication: Option<&Adjudication>) -> Self {
        let (proofs, result) = ProofTotals::of(record, adjudication);
        Self { proofs, result, ..self.clone() }
    }

    /// Whether the same two play both games, with whatever colours.
    pub fn has_players_of(&self, other: &Self) -> bool {
        let [black, white] = &self.keys;
        self.keys == other.keys || [white, black] == other.keys.each_ref()
    }
}
