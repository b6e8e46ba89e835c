//! The quickest right way to the verdict of each record of a batch.

use std::cell::RefCell;

use super::{Boards, Finding, Findings, Flags, Moves, group_judge::GroupJudge};
use crate::{
    board::Size,
    kernel::Kernel,
    rules::{LineBoard, Rule, Verdict, judge_stones, replay},
};

/// The kernels work on a whole batch. That pays only if more than one record in this many is wanted.
const SPARSE: usize = 16;

/// Judges the records of one batch: by the kernels, or one by one if only a few are wanted.
pub(super) struct BatchJudge<'b, 'a> {
    boards: &'b Boards<'a>,
    moves: Moves<'a>,
    /// One for each group of boards, or none if the kernels are not used.
    pub groups: Vec<GroupJudge<'a>>,
    /// For a replay.
    pub room: RefCell<LineBoard>,
}

impl<'b, 'a> BatchJudge<'b, 'a> {
    /// A judge of `wanted` of the `len` records.
    pub fn new(kernel: Kernel, boards: &'b Boards<'a>, moves: Moves<'a>, len: usize, wanted: usize) -> Self {
        let mut groups = Vec::new();
        if wanted * SPARSE >= len {
            groups.extend(boards.groups.iter().map(|&group| GroupJudge::new(kernel, group, moves)));
            match &mut groups[..] {
                [only] => only.games = moves.spans(len),
                all => {
                    for (number, game) in moves.spans(len).into_iter().enumerate() {
                        all[boards.place(number).0].games.push(game);
                    }
                }
            }
        }
        Self { boards, moves, groups, room: LineBoard::new(Size::STANDARD).into() }
    }

    /// For a record without a rule: one to judge it by, if every rule gives the same verdict.
    ///
    /// A run that wins under caro wins under every rule, and one that wins under any wins under freestyle. So where
    /// those two agree, only a foul can make a difference.
    #[cold]
    pub fn rule_as_good_as_any(&self, number: usize, is_game: bool) -> Option<Rule> {
        let under = |rule| self.verdict::<true>(number, is_game, rule);
        let verdict = under(Rule::Freestyle);
        let is_same = (verdict.line.is_none() || under(Rule::Caro) == verdict)
            && (!is_game || under(Rule::Renju) == verdict);
        is_same.then_some(Rule::Freestyle)
    }

    /// Unless `WITH_LINE` is true, it may lack the winning line.
    #[inline(always)]
    pub fn verdict<const WITH_LINE: bool>(&self, number: usize, is_game: bool, rule: Rule) -> Verdict {
        let (id, board) = self.boards.place(number);
        match (self.groups.get(id), is_game) {
            (Some(group), true) => group.judge_game::<WITH_LINE>(board, rule, &mut self.room.borrow_mut()),
            (Some(group), false) => group.judge_position::<WITH_LINE>(board, rule),
            (None, true) => {
                replay(&mut self.room.borrow_mut(), self.boards.groups[id].size, self.moves.get(number), rule)
            }
            (None, false) => judge_stones(self.boards.get(number), rule),
        }
    }

    /// Those of a record that has this verdict under `rule`.
    #[inline(always)]
    pub fn findings(&self, number: usize, flags: Flags, rule: Rule, verdict: Verdict) -> Findings {
        let (id, board) = self.boards.place(number);
        match self.groups.get(id) {
            Some(group) if flags.is_game() && group.are_in_turn()[board] => {
                Findings::of_ending(flags, group.games[board].len(), verdict)
            }
            Some(group) if !flags.is_game() => Findings::of_ending(flags, 0, verdict)
                .with(Finding::ImpossibleCount, group.keys(rule).has_impossible_count(board)),
            _ => Findings::of(flags, self.moves.get(number), self.boards.get(number), verdict),
        }
    }
}
