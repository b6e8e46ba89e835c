//! The moves that each side has in a position of the search for threats.

use super::{
    Solution,
    attacks::Attack,
    fours::{FourSearch, Goal},
    guess::Guess,
    point_set::PointSet,
    threats::{Options, Place, QUIET_THREATS, ThreatSearch},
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
            Some(length) if place.allows(length) => Options::Win(length),
            // Only a four wins in one move.
            _ if !place.allows(2) => Options::NoWin,
            _ => Options::Moves { moves: self.first_attacks(place), length: 0 },
        })
    }

    /// The attacks in the position in which a win by fours has just been looked for.
    pub fn attacks(&mut self, has_win_by_fours: bool) -> Vec<(Point, Guess)> {
        let attacks = match self.fours.forced_blocks() {
            Some(blocks) => blocks.into_iter().map(|block| (block, Attack::Four)).collect(),
            None if has_win_by_fours => self.fours.every_move(),
            None => self.fours.attacks(),
        };
        let guess = |point, attack| Guess::of_attack(&self.fours.board, point, self.fours.attacker, attack);
        attacks.into_iter().map(|(point, attack)| (point, guess(point, attack))).collect()
    }

    /// The attacks that are quick to list, and an edge for the rest.
    fn first_attacks(&mut self, place: Place) -> Vec<(Point, Guess)> {
        if let Some(blocks) = self.fours.forced_blocks() {
            return blocks.into_iter().map(|block| (block, Guess::OF_BLOCK)).collect();
        }
        let answer = self.answer_at(place);
        let mut attacks = self.fours.plain_attacks(answer);
        self.fours.keep_those_in_time(&mut attacks);
        let attacks = attacks.into_iter().map(|(point, attack)| {
            let guess = Guess::of_attack(&self.fours.board, point, self.fours.attacker, attack);
            let guess = place.last_attack.map_or(guess, |last_attack| guess.following(last_attack, point));
            (point, if answer == Some(point) { guess.having_won() } else { guess })
        });
        attacks.chain([(QUIET_THREATS, Guess::OF_QUIET_THREATS)]).collect()
    }

    pub fn defenders_options(&mut self, place: Place) -> Option<Options> {
        let attacker = self.fours.attacker;
        if !self.fours.board.winning_points(attacker.other(), self.fours.rule).is_empty() {
            return Some(Options::NoWin);
        }
        let (replies, length) = match self.win_by_fours(place)? {
            Solution::Win { length: 0, line } => (self.fours.moves_that_stop(line[0], attacker), 0),
            Solution::Win { .. } if self.fours.counterattack().is_some() => return Some(Options::NoWin),
            Solution::Win { length, line } if place.allows(length) => (self.fours.replies_to(&line), length),
            // The threat is too long to answer an idle move in time, though some other win may.
            Solution::Win { .. } => (self.legal_replies(), 0),
            _ => return Some(Options::NoWin),
        };
        let answer = self.answer_at(place);
        let guess = |point| Guess::of_reply(&self.fours.board, point, attacker, answer == Some(point));
        Some(Options::Moves {
            moves: replies.into_iter().map(|point| (point, guess(point))).collect(),
            length,
        })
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
