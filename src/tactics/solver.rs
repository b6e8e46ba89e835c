//! The public face of the searches.

use super::{Solution, fours::FourSearch};
use crate::{
    game::Game,
    rules::{By, judge_board},
};

/// Looks for forced wins. It keeps its tables from one search to the next, so make one for each thread and
/// reuse it. An answer never depends on the searches before it.
///
/// ```
/// use fivescan::{Game, Rule, Size, Solver};
///
/// let game = Game::parse("h8 a1 i8 a3 j8 a15", Size::STANDARD, Rule::Standard)?;
/// let solution = Solver::new().budget(1000).win_by_fours(&game);
/// assert_eq!(solution.length(), Some(1));
/// # Ok::<(), fivescan::Error>(())
/// ```
pub struct Solver {
    pub(super) fours: Box<FourSearch>,
}

impl Solver {
    /// The moves that one search may try, unless [`Self::budget`] says otherwise.
    pub const DEFAULT_BUDGET: u64 = 2_000_000;

    /// A solver with the default budget.
    pub fn new() -> Self {
        Self { fours: Box::new(FourSearch::new(Self::DEFAULT_BUDGET)) }
    }

    /// The most moves to try in one search. Past that, its answer is [`Solution::Unknown`].
    #[must_use]
    pub fn budget(mut self, moves: u64) -> Self {
        self.fours.budget = moves;
        self
    }

    /// The shortest win by consecutive fours for the side to move, after the game's last move. Where somebody
    /// has five already, there is none.
    pub fn win_by_fours(&mut self, game: &Game) -> Solution {
        if has_five(game) {
            return Solution::None;
        }
        self.fours.board.load(game.board().stones());
        self.fours.solve(game.to_move(), game.rule())
    }
}

/// A game that ended in another way may have been played on to a five.
fn has_five(game: &Game) -> bool {
    match game.verdict().by {
        None => false,
        Some(By::Five) => true,
        Some(_) => judge_board(game.board(), game.rule()).line.is_some(),
    }
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

impl std::fmt::Debug for Solver {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Solver").field("budget", &self.fours.budget).finish_non_exhaustive()
    }
}
