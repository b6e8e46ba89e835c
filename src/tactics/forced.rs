//! Forced wins, lost positions and moves that hold. Here a defender's four only puts the question off.

use super::{
    Solution, Solver,
    fours::{FourSearch, Goal},
    threats::{Aim, Shown, ThreatSearch},
};
use crate::{
    board::{Colour, Point},
    error::Result,
    game::Game,
    row::{Cell, Cells, Row, items, serialize_as_row},
    rules::By,
};

/// What a move is worth to its player. Each line begins with the other side's reply.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum MoveVerdict {
    /// It makes five, or leaves the other side lost. The line has the defence that holds out longest.
    Wins(Vec<Point>),
    /// It leaves the other side no forced win, and has not been shown to win.
    Holds,
    /// It is a foul, or leaves the other side this forced win.
    Loses(Vec<Point>),
    /// The budget ran out.
    Unknown,
}

impl MoveVerdict {
    /// `wins`, `holds`, `loses` or `unknown`.
    pub fn status(&self) -> &'static str {
        match self {
            Self::Wins(_) => "wins",
            Self::Holds => "holds",
            Self::Loses(_) => "loses",
            Self::Unknown => "unknown",
        }
    }

    /// The line that shows a win or a loss.
    pub fn line(&self) -> Option<&[Point]> {
        match self {
            Self::Wins(line) | Self::Loses(line) => Some(line),
            Self::Holds | Self::Unknown => None,
        }
    }
}

impl Row for MoveVerdict {
    fn cells(verdict: Option<&Self>, cells: &mut impl Cells) {
        let mut line = verdict.and_then(Self::line).map(|line| line.iter().copied());
        cells.put("status", Cell::Word(verdict.map(Self::status)));
        cells.put("line", Cell::Points(items(&mut line)));
    }
}

serialize_as_row!(MoveVerdict);

/// Whether the side to move is lost.
pub(super) enum Stand {
    /// The line begins with their move.
    Lost {
        length: u32,
        line: Vec<Point>,
    },
    /// This move holds; `None` if they have no legal one.
    Holds(Option<Point>),
    Open,
}

impl ThreatSearch {
    /// Whether the attacker, who is to move, has a forced win.
    pub fn forced_win(&mut self) -> Solution {
        let place = self.root(true);
        let shown = self.solve(place);
        self.solution(place, shown)
    }

    /// Whether the defender, who is to move, is lost.
    pub fn stand(&mut self) -> Stand {
        let place = self.root(false);
        let shown = self.solve(place);
        match self.solution(place, shown) {
            Solution::Win { length, line } => Stand::Lost { length, line },
            Solution::Unknown => Stand::Open,
            Solution::None => {
                let mut edges = self.edges_of(self.node_at(place)).iter();
                let holding =
                    edges.find(|edge| self.shown(edge.node, self.after(place, edge.point)) == Shown::NoWin);
                // Without one, the search has seen that the defender wins by fours.
                Stand::Holds(holding.map(|edge| edge.point).or_else(|| {
                    self.fours.work_left = Solver::DEFAULT_BUDGET;
                    let own =
                        self.fours.with_sides_swapped(|search: &mut FourSearch| search.solve(Goal::Any));
                    Some(own.line()?[0])
                }))
            }
        }
    }
}

/// Who wins with best play, as far as forced wins tell.
pub(super) enum Outlook {
    /// The side to move does, by this line.
    Won(Vec<Point>),
    /// The other side does. The line begins with the side to move.
    Lost(Vec<Point>),
    /// Neither has been shown to. Each flag says whether that side has been shown not to.
    Undecided { has_no_win: bool, is_not_lost: bool },
}

impl Solver {
    /// A forced win for the side to move, after the game's last move. Unlike a [VCT](Self::win_by_threats), it goes on
    /// after a defender's four whose block is no threat, if every move then loses all the same.
    pub fn forced_win(&mut self, game: &Game) -> Solution {
        if !self.load(game, Self::DEFAULT_THREAT_BUDGET) {
            return Solution::None;
        }
        self.search.clear(Aim::ForcedWin);
        self.search.forced_win()
    }

    /// Whether a stone of the side to move on `point` wins, holds or loses.
    ///
    /// ```
    /// use fivescan::{Game, Rule, Size, Solver};
    ///
    /// let game = Game::parse("h8 h9 i8 i9 j8", Size::STANDARD, Rule::Standard)?;
    /// assert_eq!(Solver::new().judge_move(&game, "a1".parse()?)?.status(), "loses");
    /// # Ok::<(), fivescan::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`Game::play`].
    pub fn judge_move(&mut self, game: &Game, point: Point) -> Result<MoveVerdict> {
        let mut after = game.clone();
        Ok(match after.play(point)?.by {
            Some(By::Five) => MoveVerdict::Wins(Vec::new()),
            Some(By::Full) => MoveVerdict::Holds,
            Some(_) => MoveVerdict::Loses(Vec::new()),
            None => match self.outlook(&after, Self::DEFAULT_MOVE_BUDGET) {
                Outlook::Won(line) => MoveVerdict::Loses(line),
                Outlook::Lost(line) => MoveVerdict::Wins(line),
                Outlook::Undecided { has_no_win: true, .. } => MoveVerdict::Holds,
                Outlook::Undecided { .. } => MoveVerdict::Unknown,
            },
        })
    }

    /// For a game that is not over. The two questions take turns with growing shares of the budget, as the one that is
    /// answered with a win is mostly the easier.
    pub(super) fn outlook(&mut self, game: &Game, default_budget: u64) -> Outlook {
        const SHARES: [u64; 4] = [512, 64, 8, 2];
        let budget = self.budget.unwrap_or(default_budget);
        self.load(game, budget);
        self.search.clear(Aim::ForcedWin);
        let (mover, mut has_no_win, mut is_not_lost) = (game.to_move(), false, false);
        for work in SHARES.map(|share| budget / share) {
            let attack_with = |search: &mut ThreatSearch, attacker: Colour| {
                search.make_room();
                search.fours.prepare(attacker, game.rule(), work);
            };
            if !has_no_win {
                attack_with(&mut self.search, mover);
                match self.search.forced_win() {
                    Solution::Win { line, .. } => return Outlook::Won(line),
                    other => has_no_win = other == Solution::None,
                }
            }
            if !is_not_lost {
                attack_with(&mut self.search, mover.other());
                match self.search.stand() {
                    Stand::Lost { line, .. } => return Outlook::Lost(line),
                    other => is_not_lost = matches!(other, Stand::Holds(_)),
                }
            }
        }
        Outlook::Undecided { has_no_win, is_not_lost }
    }
}
