//! A win against every defence, as a tree.

use foldhash::HashSet;
use serde::Serialize;

use super::{
    Solution,
    place::Place,
    threats::{Edge, Shown, ThreatSearch},
};
use crate::{board::Point, rules::Move};

/// A move of a proof, and the moves that follow it.
///
/// An attack is followed by every reply that matters, the one that holds out longest first, and a reply by one attack.
/// A pass stands for all the replies that are not listed: the fours after it win against each of them. An attack
/// with nothing after it makes five, or a four that no legal move stops.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Proof {
    /// The move.
    #[serde(rename = "move")]
    pub played: Move,
    /// Whether the position after it has come earlier in the tree, and is not proved again.
    pub is_repeat: bool,
    /// What follows.
    pub next: Vec<Proof>,
}

impl Proof {
    fn new(played: Move, next: Vec<Self>) -> Self {
        Self { played, is_repeat: false, next }
    }
}

/// Reads proofs off the graph of a search.
impl ThreatSearch {
    /// The solution of `place`, of which that is `shown`. Its line begins with the side to move.
    pub fn solution(&mut self, place: Place, shown: Shown) -> Solution {
        match shown {
            Shown::Win(length) => Solution::Win { length, line: self.main_line(self.node_at(place), place) },
            Shown::NoWin => Solution::None,
            Shown::Open => Solution::Unknown,
        }
    }

    /// The moves that go on with a proved win, each with the length that is left. The best for the mover comes first.
    fn proved_moves(&self, node: u32, place: Place) -> Vec<(Edge, u32)> {
        let proved = |&edge: &Edge| match self.shown(edge.node, self.after(place, edge.point)) {
            Shown::Win(length) => Some((edge, length)),
            _ => None,
        };
        let mut moves: Vec<_> = self.edges_of(node).iter().filter_map(proved).collect();
        moves.sort_by_key(|&(_, length)| if place.is_attackers_turn { length } else { !length });
        moves
    }

    fn main_line(&mut self, node: u32, place: Place) -> Vec<Point> {
        let best = self.proved_moves(node, place).first().copied();
        if let Some((length, line)) = self.fours_at(node).map(|(length, line)| (length, line.to_vec())) {
            if place.is_attackers_turn {
                return line;
            }
            if length > best.map_or(0, |(_, length)| length) && place.allows(length) {
                return self.idle_reply(node).map_or_else(Vec::new, |idle| [vec![idle], line].concat());
            }
        }
        let Some((Edge { node, point, .. }, _)) = best else { return Vec::new() };
        self.fours.board.toggle(point, self.mover(place));
        let rest = self.main_line(node, self.after(place, point));
        self.fours.board.toggle(point, self.mover(place));
        [vec![point], rest].concat()
    }

    /// A legal reply that did not have to be searched, for a line in which that holds out longest.
    fn idle_reply(&mut self, node: u32) -> Option<Point> {
        self.legal_replies()
            .into_iter()
            .find(|&reply| self.edges_of(node).iter().all(|edge| edge.point != reply))
    }

    /// The tree of the VCT that has been proved at `place`, with the attacker to move.
    pub fn proof(&mut self, node: u32, place: Place, seen: &mut HashSet<u64>) -> Proof {
        let Some(&(Edge { node, point, .. }, _)) = self.proved_moves(node, place).first() else {
            let line = self.fours_at(node).expect("a win without a move is one by fours").1.to_vec();
            return self.proof_by_fours(&line);
        };
        let attacker = self.fours.attacker;
        let after = self.after(place, point);
        if !seen.insert(after.key()) {
            return Proof { played: Move::play(attacker, point), is_repeat: true, next: Vec::new() };
        }
        self.fours.board.toggle(point, attacker);
        let replies = self.proofs_of_replies(node, after, seen);
        self.fours.board.toggle(point, attacker);
        Proof::new(Move::play(attacker, point), replies)
    }

    fn proofs_of_replies(&mut self, node: u32, place: Place, seen: &mut HashSet<u64>) -> Vec<Proof> {
        let defender = self.mover(place);
        let mut replies = Vec::new();
        for (Edge { node, point: reply, .. }, _) in self.proved_moves(node, place) {
            self.fours.board.toggle(reply, defender);
            replies.push(Proof::new(
                Move::play(defender, reply),
                vec![self.proof(node, self.after(place, reply), seen)],
            ));
            self.fours.board.toggle(reply, defender);
        }
        if let Some((1.., line)) = self.fours_at(node).map(|(length, line)| (length, line.to_vec())) {
            replies.push(Proof::new(Move::pass(defender), vec![self.proof_by_fours(&line)]));
        }
        replies
    }

    /// The tree of a win by fours, which has side lines only under caro.
    pub fn proof_by_fours(&mut self, line: &[Point]) -> Proof {
        let fours = &mut self.fours;
        let attacker = fours.attacker;
        let attack = Move::play(attacker, line[0]);
        if fours.board.win_at(line[0], attacker, fours.rule).is_some() {
            return Proof::new(attack, Vec::new());
        }
        fours.work_left = u64::MAX;
        fours.board.toggle(line[0], attacker);
        let mut blocks = fours.forced_replies().unwrap_or_default();
        blocks.sort_by_key(|block| line.get(1) != Some(block));
        let mut replies = Vec::new();
        for block in blocks {
            self.fours.board.toggle(block, attacker.other());
            let rest = self.fours.line_after(block, line).map(|rest| self.proof_by_fours(&rest));
            replies.push(Proof::new(Move::play(attacker.other(), block), rest.into_iter().collect()));
            self.fours.board.toggle(block, attacker.other());
        }
        self.fours.board.toggle(line[0], attacker);
        Proof::new(attack, replies)
    }
}
