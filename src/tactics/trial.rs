//! What comes of one attempt at a win by fours.

use serde::Serialize;

use super::{Solution, Solver, fours::Goal};
use crate::{board::Point, error::Result, game::Game};

/// What comes of a move in a puzzle that is to be won by fours.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(tag = "status", content = "reply", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Trial {
    /// It makes five, or a four that no legal move stops.
    Won,
    /// The win goes on after every reply, of which this one holds out longest.
    Blocked(Point),
    /// After this reply there is no win by fours.
    Refuted(Point),
    /// It forces no reply.
    NoFour,
    /// It is a foul.
    Forbidden,
    /// The other side has a four, and makes five here.
    TooSlow(Point),
    /// The budget ran out.
    Unknown,
}

impl Solver {
    /// Tries `point` as the next move of a win by fours, for the side to move.
    ///
    /// # Errors
    /// As [`Game::play`].
    pub fn try_four(&mut self, game: &Game, point: Point) -> Result<Trial> {
        let attacker = game.to_move();
        let mut after = game.clone();
        let verdict = after.play(point)?;
        if verdict.outcome == attacker.into() {
            return Ok(Trial::Won);
        } else if verdict.outcome == attacker.other().into() {
            return Ok(Trial::Forbidden);
        } else if let Some(&five) = after.winning_points().first() {
            return Ok(Trial::TooSlow(five));
        } else if after.is_over() {
            return Ok(Trial::NoFour);
        }
        self.load(game, Self::DEFAULT_BUDGET);
        let search = &mut self.search.fours;
        search.board.toggle(point, attacker);
        let Some(replies) = search.forced_replies() else { return Ok(Trial::NoFour) };
        let mut longest = None;
        for reply in replies {
            search.board.toggle(reply, attacker.other());
            match search.solve(Goal::Shortest) {
                Solution::Win { length, .. } => longest = longest.max(Some((length, reply))),
                Solution::None => return Ok(Trial::Refuted(reply)),
                Solution::Unknown => return Ok(Trial::Unknown),
            }
            search.board.toggle(reply, attacker.other());
        }
        Ok(longest.map_or(Trial::Won, |(_, reply)| Trial::Blocked(reply)))
    }
}
