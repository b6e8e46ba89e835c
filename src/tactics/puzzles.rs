//! Positions with a forced win, to set as exercises.

use super::{Proof, Solution, Solver, fours::Goal, missed::keeps_win, threats::Shown};
use crate::{
    board::{Colour, Point},
    game::Game,
};

/// Which positions of a game [`Solver::puzzles`] takes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Puzzles {
    min_length: u32,
    missed: bool,
    played: bool,
    threats: bool,
    unique: bool,
    side: Option<Colour>,
    book_plies: usize,
}

impl Puzzles {
    /// The last position, if its shortest win by fours has at least `min_length` attacking moves.
    pub fn of_length(min_length: u32) -> Self {
        Self {
            min_length,
            missed: false,
            played: false,
            threats: false,
            unique: false,
            side: None,
            book_plies: 0,
        }
    }

    /// Also the position before each move that let such a win go.
    #[must_use]
    pub fn with_missed_wins(self) -> Self {
        Self { missed: true, ..self }
    }

    /// Also, in a game that ends in a five, the first position from which the winner had a win by fours at every turn.
    #[must_use]
    pub fn with_played_wins(self) -> Self {
        Self { played: true, ..self }
    }

    /// Also wins by threats, where there is none by fours. The missed wins are then those of [`Solver::review`].
    #[must_use]
    pub fn with_threats(self) -> Self {
        Self { threats: true, ..self }
    }

    /// Only those in which no other first move is proved, or left open, to win: by fours, or [with
    /// threats](Self::with_threats) by those.
    #[must_use]
    pub fn unique(self) -> Self {
        Self { unique: true, ..self }
    }

    /// Only those in which `side` is to move, if it is given.
    #[must_use]
    pub fn for_side(self, side: impl Into<Option<Colour>>) -> Self {
        Self { side: side.into(), ..self }
    }

    /// Takes none of the first `plies` moves for a missed win, as they came from a book.
    #[must_use]
    pub fn after_book(self, plies: usize) -> Self {
        Self { book_plies: plies, ..self }
    }
}

/// A position to solve.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Puzzle {
    /// The position.
    pub position: Game,
    /// The moves that had been played in the game that it comes from.
    pub ply: usize,
    /// Whether it takes fours alone.
    pub is_by_fours: bool,
    /// The win.
    pub solution: Solution,
    /// The win against every defence.
    pub proof: Proof,
}

impl Puzzle {
    /// From 1 to 5. It goes up by one at lengths of 3, 5, 8 and 12, and by one more if fours alone do not win.
    pub fn difficulty(&self) -> u8 {
        let steps =
            [3, 5, 8, 12].into_iter().filter(|&length| self.solution.length() >= Some(length)).count();
        (1 + steps as u8 + u8::from(!self.is_by_fours)).min(5)
    }
}

/// What a search of one game for puzzles has found.
#[derive(Debug, Default, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct FoundPuzzles {
    /// In the order of the game.
    pub puzzles: Vec<Puzzle>,
    /// How many positions were passed over as their budget ran out.
    pub open: usize,
}

struct BudgetSpent;

impl Solver {
    /// The positions of `game` that make puzzles, in order. A search that spends its budget gives none.
    pub fn puzzles(&mut self, game: &Game, wanted: &Puzzles) -> Vec<Game> {
        self.solved_puzzles(game, wanted).puzzles.into_iter().map(|puzzle| puzzle.position).collect()
    }

    /// As [`Self::puzzles`], with their solutions.
    pub fn solved_puzzles(&mut self, game: &Game, wanted: &Puzzles) -> FoundPuzzles {
        let mut found = FoundPuzzles::default();
        let is_own = |colour| wanted.side.is_none_or(|side| side == colour);
        let is_own_miss = |ply: usize| ply > wanted.book_plies && is_own(game.moves()[ply - 1].colour());
        let mut plies: Vec<usize> = match (wanted.missed, wanted.threats) {
            (false, _) => Vec::new(),
            (true, false) => {
                let own = self.missed_wins(game).into_iter().filter(|miss| is_own_miss(miss.ply));
                let (wins, open): (Vec<_>, Vec<_>) = own.partition(|miss| miss.solution.length().is_some());
                found.open += open.len();
                wins.iter().map(|miss| miss.ply - 1).collect()
            }
            (true, true) => {
                self.review(game, wanted.book_plies, None).missed.iter().map(|miss| miss.ply - 1).collect()
            }
        };
        if wanted.played {
            plies.extend(self.start_of_last_fours(game));
            plies.sort_unstable();
            plies.dedup();
        }
        plies.extend((!game.is_over()).then_some(game.moves().len()));
        for ply in plies.into_iter().filter(|&ply| is_own(game.position_at(ply).to_move())) {
            match self.try_puzzle_at(game, ply, wanted) {
                Ok(puzzle) => found.puzzles.extend(puzzle),
                Err(BudgetSpent) => found.open += 1,
            }
        }
        found
    }

    fn start_of_last_fours(&mut self, game: &Game) -> Option<usize> {
        let winner = game.verdict().line?.colour;
        let turns =
            game.moves_to_end().iter().enumerate().rev().filter(|(_, played)| played.colour() == winner);
        turns
            .map(|(ply, _)| ply)
            .take_while(|&ply| self.win_by_fours(&game.position_at(ply)).length().is_some())
            .last()
    }

    /// The position after `ply` moves, if it is such a puzzle as is `wanted`.
    pub fn puzzle_at(&mut self, game: &Game, ply: usize, wanted: &Puzzles) -> Option<Puzzle> {
        self.try_puzzle_at(game, ply, wanted).ok().flatten()
    }

    fn try_puzzle_at(
        &mut self,
        game: &Game,
        ply: usize,
        wanted: &Puzzles,
    ) -> Result<Option<Puzzle>, BudgetSpent> {
        let position = game.position_at(ply);
        let by_fours = self.win_by_fours(&position);
        let is_by_fours = by_fours.length().is_some();
        let (solution, proof) = match by_fours {
            Solution::Win { ref line, .. } => {
                let proof = self.search.proof_by_fours(line);
                (by_fours, Some(proof))
            }
            Solution::None if wanted.threats => self.prove(&position),
            other => (other, None),
        };
        let (Solution::Win { length, line }, Some(proof)) = (&solution, proof) else {
            return if solution == Solution::Unknown { Err(BudgetSpent) } else { Ok(None) };
        };
        let is_wanted = *length >= wanted.min_length
            && (!wanted.unique || self.is_only_win(&position, line[0], wanted.threats).ok_or(BudgetSpent)?);
        let ply = ply.min(game.moves().len());
        Ok(is_wanted.then_some(Puzzle { position, ply, is_by_fours, solution, proof }))
    }

    /// `None` if the budget runs out.
    fn is_only_win(&mut self, position: &Game, first: Point, counts_threats: bool) -> Option<bool> {
        if position.winning_points().len() > 1 {
            return Some(false);
        }
        self.load(position, Self::DEFAULT_THREAT_BUDGET);
        let search = &mut *self.search;
        let by_fours = search.fours.solve(Goal::Any);
        if by_fours == Solution::Unknown {
            return None;
        }
        if !counts_threats {
            let budget = self.budget.unwrap_or(Self::DEFAULT_BUDGET);
            let fours = search.fours.fours_of(position.to_move()).free_points(&search.fours.board);
            for other in fours.into_iter().filter(|&point| point != first) {
                if keeps_win(&mut search.fours, other, budget)? {
                    return Some(false);
                }
            }
            return Some(true);
        }
        search.clear();
        let mut others = search.attacks(by_fours.length().is_some());
        others.retain(|&(point, _)| point != first);
        match search.solve_among(search.root(true), others) {
            Err(Shown::Open) => None,
            shown => Some(shown == Err(Shown::NoWin)),
        }
    }
}
