//! The moves that each side has in a position of the search for threats.

use super::{
    Solution,
    attacks::Attack,
    fours::{FourSearch, Goal},
    guess::Guess,
    place::Place,
    point_set::PointSet,
    threats::{Kind, Options, QUIET_THREATS, ThreatSearch},
};
use crate::board::Point;

/// The work for a first look for a win by fours. The full search comes with the quiet threats.
const GLANCE: u64 = 68;

impl ThreatSearch {
    /// The win by fours that stands for `place` in a proof. Under caro, only the shortest has side lines that are no longer.
    pub fn win_by_fours(&mut self, place: Place) -> Option<Solution> {
        match self.fours.solve(if self.needs_shortest(place) { Goal::Shortest } else { Goal::Any }) {
            Solution::Unknown => {
                self.fours.work_left = 0;
                None
            }
            solution => Some(solution),
        }
    }

    fn needs_shortest(&self, place: Place) -> bool {
        place.attacks_left.is_some() || self.fours.is_caro()
    }

    pub fn attackers_options(&mut self, place: Place) -> Option<Options> {
        let by_fours = if place.is_root() || self.needs_shortest(place) {
            self.win_by_fours(place)?
        } else {
            self.fours.glance(GLANCE)
        };
        Some(match by_fours.length() {
            Some(length) if place.allows(length) => Options::Win(by_fours),
            // Only a four wins in one move.
            _ if !place.allows(2) => Options::NoWin(Kind::Plain),
            _ => {
                let (moves, kind) = match self.fours.forced_blocks() {
                    Some(blocks) => (
                        blocks.into_iter().map(|block| (block, self.weights.of_block())).collect(),
                        Kind::Blocking,
                    ),
                    None => (self.first_attacks(place), Kind::Plain),
                };
                Options::Moves { moves, threat: Solution::None, kind }
            }
        })
    }

    /// The attacks in the position in which a win by fours has just been looked for.
    pub fn attacks(&mut self, has_win_by_fours: bool) -> Vec<(Point, Guess)> {
        let attacks = match self.fours.forced_blocks() {
            Some(blocks) => blocks.into_iter().map(|block| (block, Attack::Four)).collect(),
            None if has_win_by_fours => self.fours.every_move(),
            None => self.fours.attacks(),
        };
        let guess =
            |point, attack| self.weights.of_attack(&self.fours.board, point, self.fours.attacker, attack);
        attacks.into_iter().map(|(point, attack)| (point, guess(point, attack))).collect()
    }

    /// The attacks that are quick to list, and an edge for the rest.
    fn first_attacks(&mut self, place: Place) -> Vec<(Point, Guess)> {
        let answer = self.answer_at(place);
        let mut attacks = self.fours.plain_attacks(answer);
        self.fours.keep_those_in_time(&mut attacks);
        let attacks = attacks.into_iter().map(|(point, attack)| {
            let guess = self.weights.of_attack(&self.fours.board, point, self.fours.attacker, attack);
            let guess = place
                .last_attack
                .map_or(guess, |last_attack| self.weights.following(guess, last_attack, point));
            (point, if answer == Some(point) { self.weights.having_won(guess) } else { guess })
        });
        attacks.chain([(QUIET_THREATS, self.weights.of_quiet_threats())]).collect()
    }

    pub fn defenders_options(&mut self, place: Place) -> Option<Options> {
        let attacker = self.fours.attacker;
        if !self.fours.board.winning_points(attacker.other(), self.fours.rule).is_empty() {
            return Some(Options::NoWin(Kind::Plain));
        }
        let threat = self.win_by_fours(place)?;
        let replies = match &threat {
            Solution::Win { length: 0, line } => {
                self.fours.board.moves_that_stop(line[0], attacker, self.fours.rule)
            }
            Solution::Win { .. } if self.fours.counterattack().is_some() => {
                return Some(Options::NoWin(Kind::Plain));
            }
            Solution::Win { length, line } if place.allows(*length) => self.fours.replies_to(line),
            // The threat is too long to answer an idle move in time, though some other win may.
            Solution::Win { .. } => self.legal_replies(),
            _ => return Some(Options::NoWin(Kind::Unthreatened)),
        };
        let answer = self.answer_at(place);
        let guess = |point| self.weights.of_reply(&self.fours.board, point, attacker, answer == Some(point));
        let moves = replies.into_iter().map(|point| (point, guess(point))).collect();
        Some(Options::Moves { moves, threat, kind: Kind::Plain })
    }

    /// Those of a defender who has no threat to answer. One without any legal move can pass.
    pub fn free_options(&mut self, place: Place) -> Options {
        let replies = self.legal_replies();
        if replies.is_empty() || self.fours.counterattack().is_some() {
            return Options::NoWin(Kind::Plain);
        }
        let answer = self.answer_at(place);
        let is_likely = |point| answer == Some(point) || (place.is_root() && self.feared.contains(&point));
        let guess = |point| {
            self.weights.of_free_move(&self.fours.board, point, self.fours.attacker, is_likely(point))
        };
        let moves = replies.into_iter().map(|point| (point, guess(point))).collect();
        Options::Moves { moves, threat: Solution::None, kind: Kind::Plain }
    }

    /// All the defender's legal moves.
    pub fn legal_replies(&mut self) -> Vec<Point> {
        let FourSearch { attacker, rule, .. } = self.fours;
        let board = &mut self.fours.board;
        let mut points = PointSet::free_on(board).free_points(board);
        points.retain(|&point| !board.is_forbidden(point, attacker.other(), rule));
        self.fours.spend(points.len() as u64);
        points
    }
}
