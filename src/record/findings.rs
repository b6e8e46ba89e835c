//! What is wrong with a record.

use super::{Flags, Record};
use crate::{
    board::Colour,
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
    }
}

/// A set of [`Finding`]s.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Findings(u8);

impl Findings {
    #[inline]
    pub fn of(flags: Flags, moves: &[Move], [black, white]: [u64; 2], verdict: Verdict) -> Self {
        let (setup, played) = split_setup(moves);
        let end = verdict.by.map_or(played.len(), |_| verdict.ply.unwrap_or(0) as usize);
        let contradicts = |recorded| verdict.outcome.is_result() && recorded != verdict.outcome;
        let found = [
            flags.recorded().is_some_and(contradicts) && !flags.is_inferred(),
            end < played.len(),
            verdict.by == Some(By::Illegal),
            first_out_of_turn(setup, &played[..end]).is_some(),
            verdict.outcome == Outcome::Both,
            !flags.is_game() && black.wrapping_sub(white) > 1,
        ];
        Self(found.into_iter().rev().fold(0, |bits, found| bits << 1 | u8::from(found)))
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn contains(self, finding: Finding) -> bool {
        self.0 >> finding as u8 & 1 != 0
    }

    pub fn iter(self) -> impl Iterator<Item = Finding> {
        crate::board::ones(self.0.into()).map(|bit| Finding::ALL[bit as usize])
    }
}

/// The index of the first move by the wrong colour. After set-up stones either colour may begin.
#[inline]
fn first_out_of_turn(setup: &[Move], played: &[Move]) -> Option<usize> {
    let (first, rest) = played.split_first()?;
    if setup.is_empty() && first.colour() == Colour::White {
        return Some(0);
    }
    let mut repeats = played.iter().zip(rest).map(|(before, next)| before.colour() == next.colour());
    // The fold has no early exit, so it is vectorised; nearly every game passes it.
    repeats
        .clone()
        .fold(false, |any, repeat| any | repeat)
        .then(|| repeats.position(|repeat| repeat))?
        .map(|n| n + 1)
}

impl Record<'_> {
    /// Says where the finding is and what is wrong, in a player's words.
    pub(crate) fn explain(&self, finding: Finding) -> String {
        let (setup, played) = split_setup(self.raw.moves);
        let end = self.verdict.ply.unwrap_or(0) as usize;
        match finding {
            Finding::ResultMismatch => {
                let claim = self.recorded().map_or("", Outcome::in_words);
                format!("the record says that {claim}, but {}", self.story())
            }
            Finding::PlayedOn => match played.len() - end {
                1 => format!("{}, but one more move follows", self.story()),
                more => format!("{}, but {more} more moves follow", self.story()),
            },
            Finding::IllegalMove | Finding::BothFive => self.story(),
            Finding::OutOfTurn => {
                let index = first_out_of_turn(setup, played).unwrap_or(0);
                let (stone, mover) = (played[index], played[index].colour());
                format!(
                    "move {}, {stone}, is {}'s, but it was {}'s turn",
                    index + 1,
                    mover.title(),
                    mover.other().title()
                )
            }
            Finding::ImpossibleCount => {
                let [black, white] =
                    [Colour::Black, Colour::White].map(|colour| self.raw.stones.count(colour));
                format!(
                    "the stones are {black} black to {white} white, but Black must have as many as White or one more"
                )
            }
        }
    }

    /// The verdict as a sentence.
    pub(crate) fn story(&self) -> String {
        let Verdict { outcome, by, ply, line } = self.verdict;
        let at = ply.map_or(String::new(), |ply| format!(" at move {ply}"));
        let last = ply.and_then(|ply| self.raw.played().get(ply as usize - 1));
        match (by, line, last) {
            _ if outcome == Outcome::Both => "Black and White each have a winning run".into(),
            (Some(By::Five), Some(line), _) => {
                let (length, last) =
                    (line.length, line.first.step(line.direction, i32::from(line.length) - 1));
                let length = if length == 5 { "five".into() } else { length.to_string() };
                format!("{}{at} with {length} in a row, {} to {last}", outcome.in_words(), line.first)
            }
            (Some(By::Full), ..) => format!("the board is full{at}: a draw"),
            (Some(by), _, Some(last)) => {
                let fault = match by {
                    By::Illegal if self.raw.size().contains(last.target()) => "on a point that is taken",
                    By::Illegal => "off the board",
                    By::Overline => "a forbidden overline",
                    By::DoubleFour => "a forbidden double four",
                    _ => "a forbidden double three",
                };
                format!("{}{at}, as {}'s {last} is {fault}", outcome.in_words(), last.colour().title())
            }
            _ => outcome.in_words().into(),
        }
    }
}

impl Outcome {
    pub(crate) fn in_words(self) -> &'static str {
        match self {
            Self::Black => "Black won",
            Self::White => "White won",
            Self::Draw => "it was a draw",
            Self::Unfinished => "nothing on the board ends the game",
            Self::Both => "both have won",
        }
    }
}
