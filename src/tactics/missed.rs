//! Forced wins that a player had and let go.

use super::{
    Solution, Solver,
    fours::{FourSearch, Goal},
};
use crate::{board::Point, game::Game, rules::split_setup};

/// A move that let a forced win go, or may have.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Miss {
    /// The number of the move, from 1.
    pub ply: usize,
    /// The win that its player had, or [`Solution::Unknown`] if the budget could not tell whether one was let go.
    pub solution: Solution,
}

impl Solver {
    /// Solves the position before each move, up to the end of the game, and lists the moves that let a win by
    /// fours go.
    ///
    /// A win is kept by a five, or by a four after which it is still forced, however long it then takes.
    pub fn missed_wins(&mut self, game: &Game) -> Vec<Miss> {
        let budget = self.budget.unwrap_or(Self::DEFAULT_BUDGET);
        let search = &mut self.search.fours;
        search.board.reset(game.size());
        for &stone in split_setup(&game.stones).0 {
            search.board.play(stone);
        }
        let mut misses = Vec::new();
        for (ply, &next) in (1..).zip(game.moves_to_end()) {
            search.prepare(next.colour(), game.rule(), budget);
            let solution = match search.solve(Goal::Shortest) {
                win @ Solution::Win { .. } => match keeps_win(search, next.target(), budget) {
                    Some(true) => Solution::None,
                    Some(false) => win,
                    None => Solution::Unknown,
                },
                other => other,
            };
            if solution != Solution::None {
                misses.push(Miss { ply, solution });
            }
            search.board.play(next);
        }
        misses
    }
}

/// Whether the win is still forced after the attacker plays `point`; `None` if the budget cannot tell.
pub(super) fn keeps_win(search: &mut FourSearch, point: Point, budget: u64) -> Option<bool> {
    let FourSearch { attacker, rule, .. } = *search;
    if let Some(verdict) = search.board.verdict_of_move(point, attacker, rule) {
        return Some(verdict.outcome == attacker.into());
    }
    search.board.toggle(point, attacker);
    let replies = search.forced_replies();
    let mut keeps = Some(replies.is_some());
    for reply in replies.unwrap_or_default() {
        search.board.toggle(reply, attacker.other());
        search.work_left = budget;
        match search.solve(Goal::Any) {
            Solution::None => keeps = Some(false),
            Solution::Unknown if keeps == Some(true) => keeps = None,
            _ => {}
        }
        search.board.toggle(reply, attacker.other());
    }
    search.board.toggle(point, attacker);
    keeps
}
