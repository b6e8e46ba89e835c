//! Finding where a game was won and lost.

use super::{
    Defence, LosingMove, MissedWin, Review, Solution, Solver,
    forced::Stand,
    threats::{Aim, ThreatSearch},
};
use crate::{
    board::{Colour, Point},
    game::Game,
    rules::{By, Move, Outcome, Rule, split_setup},
};

/// The share of the budget for a turn that does not bear on the losing move.
const GLANCE: u64 = 200;
/// The share for finding a defence.
const DEFENCE: u64 = 8;

impl Solver {
    /// Finds the losing move of `game`, and the wins that were let go. The first `book_plies` moves are not blamed.
    /// `recorded` names the winner of a game that the board does not decide.
    ///
    /// The turns that bear on the losing move share the [budget](Self::budget). A defence gets an eighth of it besides,
    /// as does the turn after a win, and any other turn a 200th.
    ///
    /// ```
    /// use fivescan::{Game, Rule, Size, Solver};
    ///
    /// let game = Game::parse("h8 h9 i8 i9 j8 a1 k8 l8 g8", Size::STANDARD, Rule::Standard)?;
    /// let losing_move = Solver::new().review(&game, 4, None).losing_move;
    /// assert_eq!(losing_move.map(|losing| losing.played.to_string()), Some("a1".into()));
    /// # Ok::<(), fivescan::Error>(())
    /// ```
    pub fn review(&mut self, game: &Game, book_plies: usize, recorded: Option<Outcome>) -> Review {
        let result = if game.is_over() { Some(game.verdict().outcome) } else { recorded };
        self.search.clear(Aim::ForcedWin);
        let mut reviewer = Reviewer::new(
            &mut self.search,
            game,
            book_plies,
            self.budget.unwrap_or(Self::DEFAULT_REVIEW_BUDGET),
        );
        let winner = Colour::ALL.iter().copied().find(|&colour| result == Some(colour.into()));
        let losing_move = winner.and_then(|winner| reviewer.losing_move(winner));
        let mut missed: Vec<_> =
            Colour::ALL.iter().flat_map(|&colour| reviewer.missed_wins(colour, winner)).collect();
        missed.sort_by_key(|miss| miss.ply);
        let turns = || (0..).zip(&reviewer.turns).filter_map(|(before, turn)| Some((before, turn.as_ref()?)));
        let had_win = |&colour: &Colour| {
            turns().any(|(before, turn)| turn.solution.length().is_some() && reviewer.mover(before) == colour)
        };
        let open = turns()
            .filter(|(before, turn)| turn.solution == Solution::Unknown && *before < reviewer.moves.len());
        Review {
            losing_move,
            missed,
            had_win: Colour::ALL.iter().copied().filter(had_win).collect(),
            open_plies: open.map(|(before, _)| before + 1).collect(),
        }
    }
}

#[derive(Clone)]
struct Turn {
    solution: Solution,
    budget: u64,
}

/// Walks a game from its end, so that the graph of each turn helps with the one before. A turn is known by the
/// number of moves before it.
struct Reviewer<'a> {
    search: &'a mut ThreatSearch,
    game: &'a Game,
    rule: Rule,
    moves: &'a [Move],
    book_plies: usize,
    budget: u64,
    /// For each move that is on the board, whether it put a stone there.
    placed: Vec<bool>,
    /// The turns that have been searched. An unfinished game has one after its last move.
    turns: Vec<Option<Turn>>,
}

impl<'a> Reviewer<'a> {
    fn new(search: &'a mut ThreatSearch, game: &'a Game, book_plies: usize, budget: u64) -> Self {
        search.fours.board.reset(game.size());
        for &stone in split_setup(&game.stones).0 {
            search.fours.board.play(stone);
        }
        let moves = game.moves_to_end();
        let turns = vec![None; moves.len() + usize::from(!game.is_over())];
        Self { search, game, rule: game.rule(), moves, book_plies, budget, placed: Vec::new(), turns }
    }

    fn mover(&self, turn: usize) -> Colour {
        self.moves.get(turn).map_or_else(|| self.game.to_move(), |next| next.colour())
    }

    /// The turns of `colour` after the book, the last first.
    fn turns_of(&self, colour: Colour) -> Vec<usize> {
        (self.book_plies..self.turns.len()).rev().filter(|&turn| self.mover(turn) == colour).collect()
    }

    fn go_to(&mut self, turn: usize) {
        let board = &mut self.search.fours.board;
        while self.placed.len() < turn {
            self.placed.push(board.play(self.moves[self.placed.len()]));
        }
        for (stone, _) in
            self.moves[turn..].iter().zip(self.placed.drain(turn..)).filter(|&(_, placed)| placed)
        {
            board.toggle(stone.target(), stone.colour());
        }
    }

    /// Solves a turn of the winner's with the work that the later ones have left.
    fn solve_in_run(&mut self, turn: usize, work_left: &mut u64) -> Solution {
        // Where the game was won, the move that was played is the best guess by far.
        let solution =
            self.solve_by(turn, *work_left, self.moves.get(turn).and_then(|played| played.point()));
        *work_left = self.search.fours.work_left.max(self.budget / DEFENCE);
        solution
    }

    fn solve(&mut self, turn: usize, budget: u64) -> Solution {
        if let Some(known) = &self.turns[turn]
            && (known.solution != Solution::Unknown || known.budget >= budget)
        {
            return known.solution.clone();
        }
        self.solve_by(turn, budget, None)
    }

    fn solve_by(&mut self, turn: usize, budget: u64, likely: Option<Point>) -> Solution {
        self.go_to(turn);
        self.search.make_room();
        self.search.fours.prepare(self.mover(turn), self.rule, budget);
        let place = self.search.root(true);
        let shown = match likely {
            Some(likely) => self.search.solve_through(place, likely),
            None => self.search.solve(place),
        };
        let solution = self.search.solution(place, shown);
        self.turns[turn] = Some(Turn { solution: solution.clone(), budget });
        solution
    }

    /// Goes back for as long as the winner had a forced win, or the loser was lost after the winner's quiet move.
    fn losing_move(&mut self, winner: Colour) -> Option<LosingMove> {
        let is_forfeit = self.game.is_over() && self.game.verdict().by != Some(By::Five);
        let stops_at_loser = !self.game.is_over() && self.game.to_move() != winner;
        // The first turn of the winner's unbroken run of wins, and the win there.
        let mut run = (is_forfeit || stops_at_loser).then_some((self.turns.len(), None));
        let mut work_left = self.budget;
        let mut earlier = self.turns_of(winner).into_iter();
        loop {
            let before = earlier.next();
            let answer = before.map_or(Solution::None, |turn| self.solve_in_run(turn, &mut work_left));
            if let (Some(turn), Solution::Win { .. }) = (before, &answer) {
                run = Some((turn, Some(answer)));
                continue;
            }
            let (first_turn, win) = run?;
            let turn = first_turn
                .checked_sub(1)
                .filter(|&turn| turn >= self.book_plies && self.mover(turn) != winner)?;
            let defence = match self.stand(turn, win.as_ref().and_then(Solution::line).unwrap_or_default()) {
                Stand::Holds(Some(point)) => Defence::Holds(point),
                Stand::Holds(None) | Stand::Open => Defence::Unknown,
                Stand::Lost { length, line } => {
                    let before = before.filter(|&before| before + 1 == turn)?;
                    let line = [self.moves[before].point()?].into_iter().chain(line).collect();
                    let solution = Solution::Win { length: length + 1, line };
                    self.turns[before] = Some(Turn { solution: solution.clone(), budget: self.budget });
                    run = Some((before, Some(solution)));
                    continue;
                }
            };
            let (played, settled) = (*self.moves.get(turn)?, answer == Solution::None);
            return Some(LosingMove { ply: turn + 1, colour: winner.other(), played, settled, win, defence });
        }
    }

    /// Whether the side to move at `turn` is lost. The other side has the win `line` after the move that was played.
    fn stand(&mut self, turn: usize, line: &[Point]) -> Stand {
        self.go_to(turn);
        self.search.make_room();
        self.search.fours.prepare(self.mover(turn).other(), self.rule, self.budget / DEFENCE);
        self.search.feared = line.into();
        self.search.stand()
    }

    fn missed_wins(&mut self, colour: Colour, winner: Option<Colour>) -> Vec<MissedWin> {
        let mut missed = Vec::new();
        let mut next_turn = None;
        for turn in self.turns_of(colour) {
            let win = self.solve(turn, self.budget / GLANCE);
            if let (Solution::Win { .. }, Some(&played)) = (&win, self.moves.get(turn)) {
                let afterwards = match next_turn {
                    Some(next) => Some(self.solve(next, self.budget / DEFENCE)),
                    // A game that stops short of its end says nothing of a win that was still being played out.
                    None => (self.game.is_over() && winner != Some(colour)).then_some(Solution::None),
                };
                if let Some(gone) = afterwards.filter(|solution| solution.length().is_none()) {
                    missed.push(MissedWin {
                        ply: turn + 1,
                        colour,
                        played,
                        settled: gone == Solution::None,
                        win,
                    });
                }
            }
            next_turn = Some(turn);
        }
        missed
    }
}
