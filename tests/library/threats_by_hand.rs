//! The definition of a forced win by threats, with the plain judge: tried on every move, and held against a proof.

use std::collections::{HashMap, HashSet};

use fivescan::{Colour, Point, Proof};

use crate::{exhaustive::Exhaustive, reference::Plain};

impl Exhaustive {
    pub fn legal_moves(&mut self, colour: Colour) -> Vec<Point> {
        self.board.size().points().filter(|&point| self.is_legal(point, colour)).collect()
    }

    /// The length of the shortest win by threats, with the attacker to move.
    pub fn shortest_by_threats(&mut self, known: &mut HashMap<Plain, Option<u32>>) -> Option<u32> {
        if let Some(&length) = known.get(&self.board) {
            return length;
        }
        let attacker = self.attacker;
        let mut shortest = self.shortest();
        for attack in self.legal_moves(attacker) {
            if shortest.is_none_or(|length| length > 2) {
                let length =
                    self.with(attack, attacker, |this| this.longest_defence(known)).map(|rest| rest + 1);
                shortest = shortest.into_iter().chain(length).min();
            }
        }
        known.insert(self.board.clone(), shortest);
        shortest
    }

    /// With the defender to move; `None` if the attacker's last move was no threat, or can be met.
    fn longest_defence(&mut self, known: &mut HashMap<Plain, Option<u32>>) -> Option<u32> {
        let defender = self.attacker.other();
        if !self.winning_points(defender).is_empty() || self.shortest().is_none() {
            return None;
        }
        self.legal_moves(defender).into_iter().try_fold(0, |longest, reply| {
            Some(longest.max(self.with(reply, defender, |this| this.shortest_by_threats(known))?))
        })
    }

    /// Checks every legal reply to every attack of `proof`, and gives the length of the win. `proved` has that of the
    /// positions after the attacks so far.
    #[track_caller]
    pub fn check_proof(&mut self, proof: &Proof, proved: &mut HashMap<Plain, u32>) -> u32 {
        let attack = proof.played.point().unwrap();
        assert!(proof.played.colour() == self.attacker && self.is_legal(attack, self.attacker), "{attack}");
        if self.wins(attack, self.attacker) {
            return 0;
        }
        self.with(attack, self.attacker, |this| {
            if !proof.is_repeat {
                let length = 1 + this.check_replies(&proof.next, proved);
                proved.insert(this.board.clone(), length);
            }
            proved[&this.board]
        })
    }

    fn check_replies(&mut self, replies: &[Proof], proved: &mut HashMap<Plain, u32>) -> u32 {
        let defender = self.attacker.other();
        assert_eq!(self.winning_points(defender), []);
        assert!(replies.iter().all(|reply| reply.played.colour() == defender && reply.next.len() == 1));
        let listed: HashSet<Point> = replies.iter().filter_map(|reply| reply.played.point()).collect();
        let mut longest = 0;
        for reply in replies {
            let Some(point) = reply.played.point() else { continue };
            assert!(self.is_legal(point, defender), "{point}");
            longest =
                longest.max(self.with(point, defender, |this| this.check_proof(&reply.next[0], proved)));
        }
        let Some(pass) = replies.iter().find(|reply| reply.played.point().is_none()) else {
            assert!(self.replies().expect("a four").iter().all(|block| listed.contains(block)));
            return longest;
        };
        let fours = &pass.next[0];
        let threat = self.length_of_fours(fours).expect("a threat");
        for reply in self.legal_moves(defender).into_iter().filter(|reply| !listed.contains(reply)) {
            assert!(
                self.with(reply, defender, |this| this.length_of_fours(fours)).is_some(),
                "{reply} is left out"
            );
        }
        longest.max(threat)
    }

    /// The length of the win that `fours` is on this board, if it is one.
    fn length_of_fours(&mut self, fours: &Proof) -> Option<u32> {
        let attack = fours.played.point().filter(|&attack| self.is_legal(attack, self.attacker))?;
        self.with(attack, self.attacker, |this| {
            this.replies()?.into_iter().try_fold(1, |longest, block| {
                let reply = fours.next.iter().find(|reply| reply.played.point() == Some(block))?;
                let rest =
                    this.with(block, this.attacker.other(), |this| this.length_of_fours(&reply.next[0]))?;
                Some(longest.max(1 + rest))
            })
        })
    }
}
