//! The result of an unfinished game, as far as it can be proved.

use super::{
    Solution, Solver,
    forced::Outlook,
    fours::{FourSearch, Goal},
};
use crate::{
    board::Point,
    game::Game,
    row::{Cell, Cells, Row, items, serialize_as_row},
    rules::{Proved, ProvedBy},
};

/// What can be proved of an unfinished game.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Adjudication {
    /// Its result.
    Proved(Proved),
    /// The side to move has no forced win, and is not lost.
    Undecided,
    /// The budget ran out first.
    Open,
}

impl Adjudication {
    /// The proof, if there is one.
    pub fn proved(&self) -> Option<&Proved> {
        if let Self::Proved(proved) = self { Some(proved) } else { None }
    }
}

/// The columns that `fivescan judge --prove` adds.
impl Row for Adjudication {
    fn cells(adjudication: Option<&Self>, cells: &mut impl Cells) {
        let proved = adjudication.and_then(Self::proved);
        cells.put("proved", Cell::Word(proved.map(|proved| proved.result.name())));
        cells.put("proof", Cell::Word(proved.map(|proved| proved.by.name())));
        cells.put("proof_line", Cell::Points(items(&mut proved.map(|proved| proved.line.iter().copied()))));
        cells.put("proof_open", Cell::Flag(adjudication.map(|adjudication| *adjudication == Self::Open)));
    }
}

serialize_as_row!(Adjudication);

impl Solver {
    /// Proves the result of a game that is not over, whichever side is to move.
    ///
    /// ```
    /// use fivescan::{Game, Outcome, ProvedBy, Rule, Size, Solver};
    ///
    /// let game = Game::parse("h8 a1 i8 a3 j8 a5 k8", Size::STANDARD, Rule::Renju)?;
    /// let adjudication = Solver::new().adjudicate(&game).expect("the game is not over");
    /// let proved = adjudication.proved().map(|proved| (proved.result, proved.by));
    /// assert_eq!(proved, Some((Outcome::Black, ProvedBy::Unstoppable)));
    /// # Ok::<(), fivescan::Error>(())
    /// ```
    pub fn adjudicate(&mut self, game: &Game) -> Option<Adjudication> {
        if !self.load(game, Self::DEFAULT_PROOF_BUDGET) {
            return None;
        }
        let (mover, fours) = (game.to_move(), &mut self.search.fours);
        let won = |winner, by, line| Adjudication::Proved(Proved { result: From::from(winner), by, line });
        Some(if let Some(proved) = fours.board.foregone(mover, game.rule()) {
            Adjudication::Proved(proved)
        } else if let Solution::Win { line, .. } = fours.solve(Goal::Shortest) {
            won(mover, ProvedBy::Vcf, line)
        } else if let Some(line) = fours.with_sides_swapped(FourSearch::win_after_every_reply) {
            won(mover.other(), ProvedBy::Vcf, line)
        } else {
            match self.outlook(game, Self::DEFAULT_PROOF_BUDGET) {
                Outlook::Won(line) => won(mover, ProvedBy::Vct, line),
                Outlook::Lost(line) => won(mover.other(), ProvedBy::Vct, line),
                Outlook::Undecided { has_no_win: true, is_not_lost: true } => Adjudication::Undecided,
                Outlook::Undecided { .. } => Adjudication::Open,
            }
        })
    }
}

impl FourSearch {
    /// If every move of the defender, who has no five, leaves a win by fours: the move that leaves the longest, and that win.
    fn win_after_every_reply(&mut self) -> Option<Vec<Point>> {
        let Self { attacker, rule, .. } = *self;
        let replies = match self.solve(Goal::Shortest) {
            Solution::Win { length: 0, line } => self.board.moves_that_stop(line[0], attacker, rule),
            Solution::Win { line, .. } => self.replies_to(&line),
            _ => return None,
        };
        let mut longest = Vec::new();
        for reply in replies {
            self.board.toggle(reply, attacker.other());
            let win = self.solve(Goal::Shortest);
            self.board.toggle(reply, attacker.other());
            let line = [&[reply], win.line()?].concat();
            longest = std::cmp::max_by_key(line, longest, Vec::len);
        }
        (self.work_left > 0).then_some(longest)
    }
}
