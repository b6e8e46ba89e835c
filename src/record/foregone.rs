//! What the last board of an unfinished record shows without a search.

use super::Record;
use crate::rules::{By, Outcome, Proved, ProvedBy, Rule, with_line_board};

impl Record<'_> {
    /// The result of an unfinished record, if the board shows it without a search. Without a rule, every rule must agree.
    pub fn foregone(&self) -> Option<Proved> {
        if self.verdict().outcome != Outcome::Unfinished {
            return None;
        }
        with_line_board(|board| {
            board.load(self.raw.stones);
            let mut under = |&rule: &Rule| board.foregone(self.to_move(), rule);
            let rule = self.rule().unwrap_or(Rule::ALL[0]);
            under(&rule).filter(|proved| {
                self.rule().is_some() || Rule::ALL.iter().all(|rule| under(rule).as_ref() == Some(proved))
            })
        })
    }

    /// The foul that Black is forced to in an unfinished record.
    pub(super) fn foregone_foul(&self) -> Option<By> {
        let block = self.foregone().filter(|proved| proved.by == ProvedBy::ForcedFoul)?.line[0];
        with_line_board(|board| {
            board.load(self.raw.stones);
            board.foul_at(block)
        })
    }
}
