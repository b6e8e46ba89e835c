//! Positions with a forced win, to set as exercises.

use super::{Solution, Solver};
use crate::game::Game;

/// Which positions of a game [`Solver::puzzles`] takes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Puzzles {
    min_length: u32,
    missed: bool,
}

impl Puzzles {
    /// The last position, if its shortest win has at least `min_length` attacking moves.
    pub fn of_length(min_length: u32) -> Self {
        Self { min_length, missed: false }
    }

    /// Also the position before each move that let such a win go.
    #[must_use]
    pub fn with_missed_wins(self) -> Self {
        Self { missed: true, ..self }
    }

    fn takes(&self, solution: &Solution) -> bool {
        solution.length().is_some_and(|length| length >= self.min_length)
    }
}

impl Solver {
    /// The positions of `game` that make puzzles, in order. A search that spends its budget gives none.
    pub fn puzzles(&mut self, game: &Game, wanted: &Puzzles) -> Vec<Game> {
        let mut puzzles = Vec::new();
        if wanted.missed {
            for miss in self.missed_wins(game) {
                if wanted.takes(&miss.solution) {
                    puzzles.push(game.position_at(miss.ply - 1));
                }
            }
        }
        if wanted.takes(&self.win_by_fours(game)) {
            puzzles.push(game.position_at(game.moves().len()));
        }
        puzzles
    }
}
