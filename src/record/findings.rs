//! What is wrong with a record.

use super::Flags;
use crate::{
    board::{Colour, Stones, ones},
    names::named,
    rules::{By, Move, Outcome, Verdict, split_setup},
};

named! {
    /// Something in a record that a game played by the rules could not have.
    #[non_exhaustive]
    pub enum Finding ("finding") {
        /// The board decides the game, and the recorded result says otherwise.
        ResultMismatch = "result-mismatch",
        /// There are moves after the end.
        PlayedOn = "played-on",
        /// The game ended with a move on a taken point or off the board.
        IllegalMove = "illegal-move",
        /// White began on an empty board, or a colour moved twice running.
        OutOfTurn = "out-of-turn",
        /// Each colour has a winning run.
        BothFive = "both-five",
        /// In a position, Black has neither as many stones as White nor one more.
        ImpossibleCount = "impossible-count",
        /// One of the first moves breaks the protocol of the scan's option `opening-rule`.
        OpeningRule = "opening-rule",
    }
}

/// A set of [`Finding`]s, a bit for each.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Findings(u8);

impl Findings {
    /// The findings of a record whose final board has these `stones`.
    pub fn of(flags: Flags, moves: &[Move], stones: Stones, verdict: Verdict) -> Self {
        let (setup, played) = split_setup(moves);
        let is_balanced = || stones.count(Colour::Black).wrapping_sub(stones.count(Colour::White)) <= 1;
        let to_end = &played[..moves_to_end(played.len(), verdict)];
        Self::of_ending(flags, played.len(), verdict)
            .with(Finding::OutOfTurn, first_out_of_turn(setup, to_end).is_some())
            .with(Finding::ImpossibleCount, !flags.is_game() && !is_balanced())
    }

    /// Those that show without a look at the stones or at their order.
    #[inline]
    pub fn of_ending(flags: Flags, plies: usize, verdict: Verdict) -> Self {
        let is_contradicted = |recorded| verdict.outcome.is_result() & (recorded != verdict.outcome);
        Self::default()
            .with(
                Finding::ResultMismatch,
                flags.recorded().is_some_and(is_contradicted) & !flags.is_inferred(),
            )
            .with(Finding::PlayedOn, moves_to_end(plies, verdict) < plies)
            .with(Finding::IllegalMove, verdict.by == Some(By::Illegal))
            .with(Finding::BothFive, verdict.outcome == Outcome::Both)
    }

    #[inline]
    pub fn with(self, finding: Finding, is_found: bool) -> Self {
        Self(self.0 | u8::from(is_found) << finding as u8)
    }

    pub fn without(self, finding: Finding) -> Self {
        Self(self.0 & !(1 << finding as u8))
    }

    pub fn are_known(self) -> bool {
        self.0 >> Finding::ALL.len() == 0
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn contains(self, finding: Finding) -> bool {
        self.0 >> finding as u8 & 1 != 0
    }

    #[inline]
    pub fn iter(self) -> impl Iterator<Item = Finding> {
        ones(self.0.into()).map(|bit| Finding::ALL[bit as usize])
    }
}

#[inline]
fn moves_to_end(plies: usize, verdict: Verdict) -> usize {
    if verdict.by.is_some() { verdict.ply.unwrap_or(0) as usize } else { plies }
}

/// The index of the first move by the wrong colour. After set-up stones either colour may begin.
#[inline]
pub(super) fn first_out_of_turn(setup: &[Move], played: &[Move]) -> Option<usize> {
    let (first, rest) = played.split_first()?;
    if setup.is_empty() && first.colour() == Colour::White {
        return Some(0);
    }
    let mut repeats = played.iter().zip(rest).map(|(before, next)| before.colour() == next.colour());
    // Nearly every game has no repeat, and a test without an early exit compiles to vector instructions.
    if !repeats.clone().fold(false, |any, repeat| any | repeat) {
        return None;
    }
    repeats.position(|repeat| repeat).map(|before| before + 1)
}
