//! The moves that may be threats.
//!
//! A move that is left out must not be a threat. Where the [chains](super::chains) have no plan, a threat has to
//! be part of a new one. Where they have a plan that fails on the board, a move may also threaten by mending it.
//! The win that it allows then leaves the tree of the failed search at some four, so the move is part of that four,
//! or is one of the search's obstacles.

use super::{
    fours::{FourSearch, SCAN_WORK},
    point_set::PointSet,
};
use crate::board::Point;

/// What is known of an attack before it is tried.
#[derive(Clone, Copy)]
pub(super) enum Attack {
    Four,
    /// It is part of a plan of this many fours.
    Planned(u32),
    /// It is most likely no threat.
    Doubtful,
}

impl FourSearch {
    /// The attacker's legal moves that leave the defender no five, if the defender has one now.
    pub fn forced_blocks(&mut self) -> Option<Vec<Point>> {
        let defender = self.attacker.other();
        let threat = *self.board.winning_points(defender, self.rule).first()?;
        Some(self.board.moves_that_stop(threat, defender, self.rule))
    }

    /// The attacker's legal fours and open threes in the position that was last solved, and `also` if it is legal.
    pub fn plain_attacks(&mut self, also: Option<Point>) -> Vec<(Point, Attack)> {
        self.spend(SCAN_WORK);
        let fours = self.four_points();
        let mut points = fours.clone();
        self.board.holding(self.attacker, 2).for_each(|line| {
            let track = self.board.track(line, self.attacker);
            let [two, ..] = track.stretches();
            // The four points that two stretches in a row share.
            let shared = (two & two >> 1) << 1;
            points.add_bits(line, (shared | shared << 1 | shared << 2 | shared << 3) & track.empty);
        });
        also.into_iter().for_each(|point| points.add(point));
        let mut points = points.free_points(&self.board);
        points.retain(|&point| !self.board.is_forbidden(point, self.attacker, self.rule));
        let kind = |point| if fours.contains(point) { Attack::Four } else { Attack::Planned(1) };
        points.into_iter().map(|point| (point, kind(point))).collect()
    }

    /// The attacker's legal moves that may be threats. The last search must have found no win on this board, and the
    /// defender must have no five.
    pub fn attacks(&mut self) -> Vec<(Point, Attack)> {
        self.chains.complete(&self.board);
        if self.chains.has_given_up {
            self.spend_on_chains();
            return self.every_move();
        }
        let fours = self.four_points();
        let near_fours = self.chains.near_fours(&self.board);
        let mut candidates = near_fours.clone();
        self.obstacles.iter().for_each(|obstacles| candidates.add_all(obstacles));
        let mut attacks = Vec::new();
        for point in candidates.free_points(&self.board) {
            let attack = if fours.contains(point) {
                Attack::Four
            } else if near_fours.contains(point)
                && let Some(length) = self.chains.plan_with(point, &self.board)
            {
                Attack::Planned(length)
            } else if self.obstacles.is_some() {
                Attack::Doubtful
            } else {
                continue;
            };
            if !self.board.is_forbidden(point, self.attacker, self.rule) {
                attacks.push((point, attack));
            }
        }
        self.spend_on_chains();
        self.spend(SCAN_WORK);
        attacks
    }

    /// All the attacker's legal moves. Any may be a threat where there is a win by fours already.
    pub fn every_move(&mut self) -> Vec<(Point, Attack)> {
        let fours = self.four_points();
        let mut points = PointSet::free_on(&self.board).free_points(&self.board);
        self.spend(points.len() as u64);
        points.retain(|&point| !self.board.is_forbidden(point, self.attacker, self.rule));
        let kind = |point| if fours.contains(point) { Attack::Four } else { Attack::Doubtful };
        points.into_iter().map(|point| (point, kind(point))).collect()
    }
}
