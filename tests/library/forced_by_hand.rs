//! The definitions of a forced win and of a lost position, tried on every move with the plain judge.

use std::collections::HashMap;

use fivescan::{Point, Solver};

use crate::{exhaustive::Exhaustive, reference::Plain};

/// Whether the attacker, to move, wins within so many moves besides a VCF.
pub type Known = HashMap<(Plain, u32), bool>;

/// Deeper than any board of these tests has points.
pub const ANY_DEPTH: u32 = 100;

impl Exhaustive {
    /// A search of some depth looks for a VCF of two fours more than that.
    fn has_vcf(&mut self, depth: u32) -> bool {
        self.shortest_within(depth + 2).is_some()
    }

    /// With the attacker to move: whether `point` is a forced block or a threat.
    fn is_forcing(&mut self, point: Point, depth: u32) -> bool {
        !self.winning_points(self.attacker.other()).is_empty()
            || self.with(point, self.attacker, |this| this.has_vcf(depth))
    }

    /// With the attacker to move: a VCF, or at most `depth` threats and forced blocks before one.
    pub fn has_forced_win(&mut self, depth: u32, known: &mut Known) -> bool {
        if let Some(&answer) = known.get(&(self.board.clone(), depth)) {
            return answer;
        }
        let attacker = self.attacker;
        let wins_by = |this: &mut Self, point, known: &mut Known| {
            this.is_forcing(point, depth - 1)
                && this.with(point, attacker, |this| this.is_lost(depth - 1, known))
        };
        let answer = self.has_vcf(depth)
            || (depth > 0 && self.legal_moves(attacker).into_iter().any(|point| wins_by(self, point, known)));
        known.insert((self.board.clone(), depth), answer);
        answer
    }

    /// With the defender to move. One who has no legal move can pass.
    pub fn is_lost(&mut self, depth: u32, known: &mut Known) -> bool {
        let defender = self.attacker.other();
        if !self.winning_points(defender).is_empty() {
            return false;
        }
        // Against a threat of five, only its blocks can matter.
        let mut replies = self.replies().unwrap_or_else(|| self.legal_moves(defender));
        if replies.is_empty() {
            return self.has_vcf(depth);
        }
        // Those that leave no VCF come first, as one that holds ends the search.
        replies.sort_by_cached_key(|&reply| self.with(reply, defender, |this| this.has_vcf(depth)));
        replies.into_iter().all(|reply| self.with(reply, defender, |this| this.has_forced_win(depth, known)))
    }

    /// Checks a forced win that the solver claims. The solver only suggests the moves: every reply is tried, down to
    /// proofs that the plain judge has checked.
    #[track_caller]
    pub fn check_forced_win(&mut self, solver: &mut Solver) {
        let game = self.game();
        if let (_, Some(proof)) = solver.prove(&game) {
            self.check_proof(&proof, &mut HashMap::new());
            return;
        }
        let attack = solver.forced_win(&game).line().unwrap_or_else(|| panic!("no win in {game:?}"))[0];
        assert!(
            self.is_legal(attack, self.attacker) && self.is_forcing(attack, ANY_DEPTH),
            "{attack} in {game:?}"
        );
        self.with(attack, self.attacker, |this| this.check_lost(solver));
    }

    #[track_caller]
    pub fn check_lost(&mut self, solver: &mut Solver) {
        let defender = self.attacker.other();
        assert_eq!(self.winning_points(defender), []);
        for reply in self.legal_moves(defender) {
            self.with(reply, defender, |this| this.check_forced_win(solver));
        }
    }
}
