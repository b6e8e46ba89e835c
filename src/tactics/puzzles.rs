//! Positions with a forced win, to set as exercises.

use super::{
    Proof, Review, Solution, Solver,
    fours::{FourSearch, Goal},
    threats::{Aim, Shown},
};
use crate::{
    board::{Colour, Point},
    game::Game,
};

/// Which positions of a game make [puzzles](crate::Questions::puzzles). Where the [missed wins](crate::Questions::missed)
/// are asked for too, the position before each of those is tried as well.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Puzzles {
    min_length: u32,
    played: bool,
    threats: bool,
    unique: bool,
    side: Option<Colour>,
}

impl Puzzles {
    /// The last position, if its shortest win by fours has at least `min_length` attacking moves.
    pub fn of_length(min_length: u32) -> Self {
        Self { min_length, played: false, threats: false, unique: false, side: None }
    }

    /// Also, in a game that ends in a five, the first position from which the winner had a win by fours at every turn.
    #[must_use]
    pub fn with_played_wins(self) -> Self {
        Self { played: true, ..self }
    }

    /// Also wins by threats, where there is none by fours.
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
    pub(crate) fn for_side(self, side: Option<Colour>) -> Self {
        Self { side, ..self }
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
    /// The positions of `game` that make puzzles, with those before the wins that its `review` found to be missed.
    pub(crate) fn puzzles(&mut self, game: &Game, wanted: &Puzzles, review: Option<&Review>) -> FoundPuzzles {
        let mut found = FoundPuzzles::default();
        let is_own = |colour| wanted.side.is_none_or(|side| side == colour);
        let mut plies: Vec<usize> =
            review.iter().flat_map(|review| &review.missed).map(|miss| miss.ply - 1).collect();
        if wanted.played {
            plies.extend(self.start_of_last_fours(game));
            plies.sort_unstable();
            plies.dedup();
        }
        plies.extend((!game.is_over()).then_some(game.moves().len()));
        for ply in plies.into_iter().filter(|&ply| is_own(game.position_at(ply).to_move())) {
            match self.puzzle_at(game, ply, wanted) {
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
    fn puzzle_at(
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
        search.clear(Aim::ForcedWin);
        let mut others = search.attacks(by_fours.length().is_some());
        others.retain(|&(point, _)| point != first);
        match search.solve_among(search.root(true), others) {
            Err(Shown::Open) => None,
            shown => Some(shown == Err(Shown::NoWin)),
        }
    }
}

/// Whether the win is still forced after the attacker plays `point`; `None` if the budget cannot tell.
fn keeps_win(search: &mut FourSearch, point: Point, budget: u64) -> Option<bool> {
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
