//! Whether a move may be played, and whether it ends the game. Replay, `Game` and the solver all ask here.

use super::{By, LineBoard, Move, Rule, Verdict};
use crate::board::{Colour, Point};

impl LineBoard {
    /// Whether `rule` forbids `colour` the empty `point`.
    #[inline(always)]
    pub fn is_forbidden(&mut self, point: Point, colour: Colour, rule: Rule) -> bool {
        rule.restricts(colour) && self.foul_at(point).is_some()
    }

    /// Whether `colour` can play `point` without losing by it.
    #[inline]
    pub fn is_legal(&mut self, point: Point, colour: Colour, rule: Rule) -> bool {
        self.is_free(point) && !self.is_forbidden(point, colour, rule)
    }

    /// The verdict, if a stone of `colour` on `point` would be illegal, be forbidden or win.
    #[inline(always)]
    pub fn verdict_of_move(&mut self, point: Point, colour: Colour, rule: Rule) -> Option<Verdict> {
        if !self.is_free(point) {
            Some(Verdict::forfeit(colour, By::Illegal))
        } else if rule.restricts(colour) {
            // For Black in renju, one table answers for fives and fouls alike.
            self.renju_verdict(point)
        } else {
            self.win_at(point, colour, rule).map(|line| Verdict::new(colour.into(), Some(line)))
        }
    }

    /// The legal moves of the other side that leave `colour`, who wins on `threat`, no winning point.
    pub fn moves_that_stop(&mut self, threat: Point, colour: Colour, rule: Rule) -> Vec<Point> {
        // A five is stopped on its own point or, under caro, at either of its ends.
        let mut moves = vec![threat];
        if !rule.winning().wins_when_shut_in
            && let Some(five) = self.win_at(threat, colour, rule)
        {
            moves.extend([-1, five.length.into()].map(|steps| five.first.step(five.direction, steps)));
        }
        moves.retain(|&point| {
            if !self.is_legal(point, colour.other(), rule) {
                return false;
            }
            self.toggle(point, colour.other());
            let stops_all = self.winning_points(colour, rule).is_empty();
            self.toggle(point, colour.other());
            stops_all
        });
        moves
    }

    /// Puts the move's stone on the board if its point is free, and says whether it did.
    #[inline]
    pub fn play(&mut self, stone: Move) -> bool {
        let is_free = self.is_free(stone.target());
        if is_free {
            self.toggle(stone.target(), stone.colour());
        }
        is_free
    }
}
