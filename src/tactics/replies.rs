//! The replies that may stop a threat.
//!
//! A threat is a win by fours that would follow a pass. That same line follows any reply which
//! - takes none of its points,
//! - gives the defender no four, at once or with the blocks that the line forces,
//! - under renju, leaves Black's attacks allowed and Black's last block forbidden, and
//! - under caro, is not near enough to a four to help shut it in.
//!
//! So only the other replies have to be searched.

use super::{
    Solution,
    fours::{FourSearch, Goal, SCAN_WORK},
    point_set::PointSet,
};
use crate::{
    board::{Colour, Point, ones},
    rules::{LineBoard, Track},
};

/// The points that matter to a line.
struct Zone {
    sure: PointSet,
    /// Those that have a say in whether one of its points is forbidden.
    near_fouls: Option<PointSet>,
}

impl FourSearch {
    /// The legal replies after which `line`, a win by fours of one attack or more, may fail.
    pub fn replies_to(&mut self, line: &[Point]) -> Vec<Point> {
        let defender = self.attacker.other();
        let mut zone = Zone { sure: self.fours_of(defender), near_fouls: None };
        self.mark_line(line, &mut zone);
        for point in zone.near_fouls.map(|points| points.free_points(&self.board)).unwrap_or_default() {
            if !zone.sure.contains(point) {
                self.spend(line.len() as u64);
                self.board.toggle(point, defender);
                if !self.fouls_still_suit(line) {
                    zone.sure.add(point);
                }
                self.board.toggle(point, defender);
            }
        }
        let mut replies = zone.sure.free_points(&self.board);
        replies.retain(|&reply| !self.board.is_forbidden(reply, defender, self.rule));
        replies
    }

    /// The defender's legal moves that leave the attacker no winning point. `None` if no reply is forced:
    /// the attacker has no such point, or the defender can win first.
    pub fn forced_replies(&mut self) -> Option<Vec<Point>> {
        let Self { attacker, rule, .. } = *self;
        let defender = attacker.other();
        let threat = *self.board.winning_points(attacker, rule).first()?;
        if !self.board.winning_points(defender, rule).is_empty() {
            return None;
        }
        Some(self.board.moves_that_stop(threat, attacker, rule))
    }

    /// The points on which `colour` may make a four.
    pub fn fours_of(&mut self, colour: Colour) -> PointSet {
        self.spend(SCAN_WORK);
        let mut points = PointSet::EMPTY;
        self.board.holding(colour, 3).for_each(|line| {
            let track = self.board.track(line, colour);
            points.add_bits(line, track.gaps(track.stretches()[1]));
        });
        points
    }

    fn mark_line(&mut self, line: &[Point], zone: &mut Zone) {
        let attacker = self.attacker;
        let attack = line[0];
        self.spend(1);
        zone.sure.add(attack);
        if self.rule.restricts(attacker) && self.board.looks_like_double_three(attack) {
            self.mark_foul_grounds(attack, zone);
        }
        self.board.toggle(attack, attacker);
        if self.is_caro() {
            zone.sure.add_star(attack, &self.board);
            for block in self.forced_replies().unwrap_or_default() {
                self.mark_block(block, line, zone);
            }
        } else if let Some(&block) = line.get(1) {
            self.mark_block(block, line, zone);
        } else {
            self.mark_last_four(attack, zone);
        }
        self.board.toggle(attack, attacker);
    }

    /// Marks a `block` of the first four of `line`, and what follows it.
    fn mark_block(&mut self, block: Point, line: &[Point], zone: &mut Zone) {
        let defender = self.attacker.other();
        zone.sure.add(block);
        self.board.toggle(block, defender);
        for (line, bit) in LineBoard::places(block) {
            let track = self.board.track(line, defender);
            zone.sure.add_bits(line, track.gaps(track.stretches()[1] & Track::stretches_over(bit)));
        }
        if let Some(rest) = self.line_after(block, line) {
            self.mark_line(&rest, zone);
        }
        self.board.toggle(block, defender);
    }

    /// How the win goes on once the first four of `line` and `block` are on the board. Under caro that may be another
    /// block than the line's own. `None` if the budget has run out.
    pub fn line_after(&mut self, block: Point, line: &[Point]) -> Option<Vec<Point>> {
        if line.get(1) == Some(&block) {
            return Some(line[2..].into());
        }
        match self.solve(Goal::Shortest) {
            Solution::Win { line, .. } => Some(line),
            _ => None,
        }
    }

    fn mark_last_four(&mut self, attack: Point, zone: &mut Zone) {
        let fives = self.fives_through(attack);
        fives.iter().for_each(|&five| zone.sure.add(five));
        if let [only] = fives[..] {
            self.mark_foul_grounds(only, zone);
        }
    }

    fn fives_through(&self, attack: Point) -> Vec<Point> {
        let mut fives = Vec::new();
        for (line, _) in LineBoard::places(attack) {
            let wins = self.board.track(line, self.attacker).wins(self.attacker, self.rule);
            fives.extend(ones(wins).map(|bit| LineBoard::point(line, bit)));
        }
        fives
    }

    fn mark_foul_grounds(&mut self, point: Point, zone: &mut Zone) {
        let points = zone.near_fouls.get_or_insert(PointSet::EMPTY);
        self.board.visit_foul_grounds(point, &mut |point, board| points.add_star(point, board));
    }

    /// Whether Black may play each attack of `line`, or, if White attacks, may not block the last.
    fn fouls_still_suit(&mut self, line: &[Point]) -> bool {
        let attack = line[0];
        if self.board.is_forbidden(attack, self.attacker, self.rule) {
            return false;
        }
        self.board.toggle(attack, self.attacker);
        let suits = if let Some(&block) = line.get(1) {
            self.board.toggle(block, self.attacker.other());
            let suits = self.fouls_still_suit(&line[2..]);
            self.board.toggle(block, self.attacker.other());
            suits
        } else {
            match self.fives_through(attack)[..] {
                [only] => self.board.is_forbidden(only, Colour::Black, self.rule),
                _ => true,
            }
        };
        self.board.toggle(attack, self.attacker);
        suits
    }
}
