//! Forced wins that a player had and let go.

use super::{Solver, Vcf};
use crate::{
    board::Size,
    rules::{Move, Rule, split_setup},
};

/// The plies, from 1, at which a forced win was let go, and those at which the budget could not tell.
#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct Missed {
    pub plies: Vec<usize>,
    pub unknown: Vec<usize>,
}

impl Solver {
    /// Looks at the position before each of a game's `moves`, which stop at its end.
    /// A win is kept by a move that wins,
    /// or by a four after which it is still forced, however long it takes; any other move lets it go.
    /// `on_missed` gets the number of moves before each one that does, and the win's length.
    pub fn missed(
        &mut self,
        size: Size,
        moves: &[Move],
        rule: Rule,
        mut on_missed: impl FnMut(usize, u32),
    ) -> Missed {
        let ((setup, played), mut missed) = (split_setup(moves), Missed::default());
        self.board.reset(size);
        setup.iter().for_each(|&stone| _ = self.board.play(stone));
        for (before, &next) in played.iter().enumerate() {
            match self.solve(next.colour(), rule) {
                Vcf::None => {}
                Vcf::Unknown => missed.unknown.push(before + 1),
                Vcf::Win { length, .. } => match self.keeps_win(next, rule) {
                    Some(true) => {}
                    None => missed.unknown.push(before + 1),
                    Some(false) => {
                        missed.plies.push(before + 1);
                        on_missed(before, length);
                    }
                },
            }
            self.board.play(next);
        }
        missed
    }

    fn keeps_win(&mut self, next: Move, rule: Rule) -> Option<bool> {
        let (point, colour) = (next.target(), next.colour());
        if !self.board.is_free(point) || rule.restricts(colour) && self.board.foul_at(point).is_some() {
            return Some(false);
        }
        if self.board.win_at(point, colour, rule).is_some() {
            return Some(true);
        }
        self.board.toggle(point, colour);
        let replies = self.replies(colour, rule);
        let mut keeps = Some(replies.is_some());
        for reply in replies.unwrap_or_default() {
            self.board.toggle(reply, colour.other());
            keeps = match self.solve(colour, rule) {
                Vcf::None => Some(false),
                Vcf::Unknown => keeps.filter(|&keeps| !keeps),
                Vcf::Win { .. } => keeps,
            };
            self.board.toggle(reply, colour.other());
        }
        self.board.toggle(point, colour);
        keeps
    }
}
