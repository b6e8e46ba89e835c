//! The links whose block may be forbidden to Black.

use super::{Chains, Link};
use crate::{
    board::{Colour, Point},
    rules::{LineBoard, Track},
};

impl Chains {
    /// Under renju, White also wins by a four whose block is forbidden. Only the links from `first_new` on, and those
    /// whose block they come near, are looked at.
    pub(super) fn look_for_fouls(&mut self, first_new: usize, board: &LineBoard) {
        if !self.rule.restricts(self.attacker.other()) {
            return;
        }
        for index in 0..self.links.len() {
            let link = &self.links[index];
            let is_new = index >= first_new
                || self.links[first_new..].iter().any(|new| are_near(new.block, link.block));
            let is_shorter = self.plan.is_none_or(|plan| u32::from(link.length) < plan.length);
            if is_new && is_shorter && self.may_be_forbidden(link, board) {
                self.add_plan(link.stones.attacks | self.extra);
            }
        }
    }

    /// Whether the block of `link` may be forbidden, with the black stones of any fours that can come before it.
    pub(super) fn may_be_forbidden(&self, link: &Link, board: &LineBoard) -> bool {
        let places = LineBoard::places(link.block);
        if !link.block_may_foul(places.map(|(line, bit)| self.numbered[line] & !(1 << bit)), board) {
            return false;
        }
        let own_point = 1 << self.number_of(link.point);
        let mut blocks = [0; 4];
        for other in self.links.iter().filter(|other| are_near(other.block, link.block)) {
            if other.stones.all() & own_point == 0 && other.stones.and(link.stones).is_some() {
                for (direction, (line, bit)) in LineBoard::places(other.block).into_iter().enumerate() {
                    blocks[direction] |= u64::from(line == places[direction].0) << bit;
                }
            }
        }
        link.block_may_foul(blocks, board)
    }
}

impl Link {
    /// Whether its block may be forbidden once Black has these `blocks` on the four lines through it.
    fn block_may_foul(&self, blocks: [u64; 4], board: &LineBoard) -> bool {
        let mut threes = 0;
        let mut fours = 0;
        for ((line, bit), blocks) in LineBoard::places(self.block).into_iter().zip(blocks) {
            let mut track: Track = board.track(line, Colour::Black);
            if line == usize::from(self.stretch.line) {
                track.empty &= !self.stretch.bits() | 1 << bit;
            }
            let track = track.with(blocks);
            let [two, three, _] = track.stretches().map(|firsts| firsts & Track::stretches_over(bit));
            threes += u32::from(two & two >> 1 != 0);
            // More than three stones in reach may make two fours on one line, or an overline.
            let in_reach = Track { empty: track.own, ..track }.gaps(three);
            fours += u32::from(three != 0) + u32::from(three != 0 && in_reach.count_ones() > 3);
        }
        threes >= 2 || fours >= 2
    }
}

/// Whether two different points lie on one line, in one stretch.
#[inline(always)]
fn are_near(a: Point, b: Point) -> bool {
    let across = a.col.abs_diff(b.col);
    let down = a.rank.abs_diff(b.rank);
    (across == 0 || down == 0 || across == down) & (1..5).contains(&across.max(down))
}
