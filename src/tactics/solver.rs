//! The public face of the searches.

use std::sync::{Arc, atomic::AtomicBool};

use foldhash::HashSet;

use super::{
    Proof, Solution,
    fours::Goal,
    place::Place,
    threats::{Aim, Shown, ThreatSearch},
};
use crate::game::Game;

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
    pub(super) search: Box<ThreatSearch>,
    pub(super) budget: Option<u64>,
    wants_shortest: bool,
}

impl Solver {
    /// The work that a search for fours may do, unless [`Self::budget`] says otherwise.
    pub const DEFAULT_BUDGET: u64 = 2_000_000;
    /// Likewise, a search for threats.
    pub const DEFAULT_THREAT_BUDGET: u64 = 200_000_000;
    /// Likewise, the hardest search in the [review](Self::review) of a game.
    pub const DEFAULT_REVIEW_BUDGET: u64 = 2_000_000;

    /// Likewise, the searches that [judge a move](Self::judge_move).
    pub const DEFAULT_MOVE_BUDGET: u64 = 20_000_000;

    /// Likewise, those that [adjudicate](Self::adjudicate) a game.
    pub const DEFAULT_PROOF_BUDGET: u64 = 2_000_000;

    /// A solver with the default budgets.
    pub fn new() -> Self {
        Self { search: Box::new(ThreatSearch::new()), budget: None, wants_shortest: false }
    }

    /// The most work to do in one search, in steps that each cost about as much as trying a move. Past that, its
    /// answer is [`Solution::Unknown`].
    #[must_use]
    pub fn budget(mut self, moves: u64) -> Self {
        self.budget = Some(moves);
        self
    }

    /// Makes a win by threats count only once it is known to be the shortest, which can take far longer.
    #[must_use]
    pub fn shortest(mut self) -> Self {
        self.wants_shortest = true;
        self
    }

    /// Has searches for threats give up, as if their budget were spent, once another thread sets `flag`.
    #[must_use]
    pub fn stop_on(mut self, flag: Arc<AtomicBool>) -> Self {
        self.search.stop = Some(flag);
        self
    }

    /// The shortest win by consecutive fours for the side to move, after the game's last move. A game that is over
    /// has none.
    pub fn win_by_fours(&mut self, game: &Game) -> Solution {
        if !self.load(game, Self::DEFAULT_BUDGET) {
            return Solution::None;
        }
        self.search.fours.solve(Goal::Shortest)
    }

    /// A win by consecutive threats for the side to move, after the game's last move. A threat is a move after which
    /// its player would win by fours if the other side passed. The line follows the defence that holds out longest.
    ///
    /// A search takes at most 300 MB, and its answer is [`Solution::Unknown`] if it needs more.
    ///
    /// ```
    /// use fivescan::{Game, Rule, Size, Solver};
    ///
    /// let game = Game::parse("h8 a1 i8 a15 j9 o1 j10 o15", Size::STANDARD, Rule::Standard)?;
    /// assert_eq!(Solver::new().win_by_fours(&game).length(), None);
    /// assert_eq!(Solver::new().shortest().win_by_threats(&game).length(), Some(2));
    /// # Ok::<(), fivescan::Error>(())
    /// ```
    pub fn win_by_threats(&mut self, game: &Game) -> Solution {
        self.search_threats(game).map_or(Solution::None, |(place, shown)| self.search.solution(place, shown))
    }

    /// As [`Self::win_by_threats`], with the proof if it is a win.
    pub fn prove(&mut self, game: &Game) -> (Solution, Option<Proof>) {
        let Some((place, shown)) = self.search_threats(game) else { return (Solution::None, None) };
        let proof = matches!(shown, Shown::Win(_))
            .then(|| self.search.proof(self.search.node_at(place), place, &mut HashSet::default()));
        (self.search.solution(place, shown), proof)
    }

    /// `None` if the game is over.
    pub(super) fn search_threats(&mut self, game: &Game) -> Option<(Place, Shown)> {
        if !self.load(game, Self::DEFAULT_THREAT_BUDGET) {
            return None;
        }
        self.search.clear(Aim::Threats);
        let root = self.search.root(true);
        let shown = self.search.solve(root);
        if let (Shown::Win(length), true) = (shown, self.wants_shortest) {
            for place in (1..length).map(|attacks| root.within(attacks)) {
                match self.search.solve(place) {
                    Shown::NoWin => {}
                    shorter => return Some((place, shorter)),
                }
            }
        }
        Some((root, shown))
    }

    /// The budget that it was given.
    pub(crate) fn given_budget(&self) -> Option<u64> {
        self.budget
    }

    /// Sets up the last position of `game`, unless that is over.
    pub(super) fn load(&mut self, game: &Game, default_budget: u64) -> bool {
        let fours = &mut self.search.fours;
        fours.board.load(game.board().stones());
        fours.prepare(game.to_move(), game.rule(), self.budget.unwrap_or(default_budget));
        !game.is_over()
    }
}

/// A solver with the same settings, and tables of its own.
impl Clone for Solver {
    fn clone(&self) -> Self {
        let mut search = Box::new(ThreatSearch::new());
        search.stop.clone_from(&self.search.stop);
        Self { search, ..*self }
    }
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

impl std::fmt::Debug for Solver {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Solver").field("budget", &self.budget).finish_non_exhaustive()
    }
}
