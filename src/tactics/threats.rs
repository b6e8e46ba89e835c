//! The search for a win by threats: Nagai's depth-first proof-number search, with Pawlewicz and Lew's 1+ε trick.
//!
//! Listing a position's moves costs far more than storing them, so the graph keeps them. Stones are only ever added,
//! so it has no cycles, and what is proved of a position holds however it was reached.

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering::Relaxed},
};

use foldhash::HashMap;

use super::{
    fours::{DEEPEST, FourSearch, SCAN_WORK},
    guess::Guess,
    table::{key_of, mix},
};
use crate::board::{Colour, Direction, Point, ones};
use crate::rules::{LineBoard, Move};

/// With these, the graph takes at most 300 MB.
const MOST_NODES: usize = 7 << 19;
const MOST_EDGES: usize = 1 << 24;

/// The work that it would take to show what is false.
const ENDLESS: u32 = u32::MAX;
const NO_NODE: u32 = u32::MAX;

/// The work that is thought to be left, to show that the side to move succeeds and to show that it fails.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Effort {
    to_succeed: u32,
    to_fail: u32,
}

impl Effort {
    const SUCCEEDED: Self = Self { to_succeed: 0, to_fail: ENDLESS };
    const FAILED: Self = Self { to_succeed: ENDLESS, to_fail: 0 };
    const UNLIMITED: Self = Self { to_succeed: ENDLESS, to_fail: ENDLESS };
}

#[derive(Clone, Copy)]
struct Node {
    effort: Effort,
    first_edge: u32,
    edges: u16,
    /// Once the attacker's win is proved, its length.
    length: u16,
}

#[derive(Clone, Copy)]
struct Edge {
    /// Where it leads, once that is known.
    node: u32,
    point: Point,
    guess: Guess,
}

/// The point of an edge that stands for the threats that are neither fours nor open threes. Finding them takes most
/// of a position's time, so it waits until the others look worse.
pub(super) const QUIET_THREATS: Point = Point { col: 0, rank: 0 };

/// What a position has in store.
pub(super) enum Options {
    Win(u32),
    /// The side to move needs one of these to succeed. The attacker's win is at least `length` long.
    Moves {
        moves: Vec<(Point, Guess)>,
        length: u32,
    },
    NoWin,
}

/// Where the search stands. The stones are on the board of the search for fours.
#[derive(Clone, Copy)]
pub(super) struct Place {
    /// Of the stones and the attacker.
    stones_key: u64,
    pub is_attackers_turn: bool,
    /// The most attacks that a win may still take.
    pub attacks_left: Option<u32>,
    attacks_made: u32,
    last_move: Option<Move>,
    pub last_attack: Option<Point>,
}

impl Place {
    pub fn is_root(self) -> bool {
        self.last_move.is_none()
    }

    pub fn key(self) -> u64 {
        let state =
            u64::from(self.attacks_left.map_or(0, |left| left + 1)) << 1 | u64::from(self.is_attackers_turn);
        self.stones_key ^ mix(1 << 32 | state)
    }

    pub fn within(self, attacks: u32) -> Self {
        Self { attacks_left: Some(attacks), ..self }
    }

    pub fn allows(self, length: u32) -> bool {
        self.attacks_left.is_none_or(|left| length <= left)
    }
}

/// What the search has shown of a position.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Shown {
    Win(u32),
    NoWin,
    Open,
}

pub(super) struct ThreatSearch {
    pub fours: FourSearch,
    /// Once this is set, every budget is spent.
    pub stop: Option<Arc<AtomicBool>>,
    places: HashMap<u64, u32>,
    nodes: Vec<Node>,
    edges: Vec<Edge>,
    /// By a move, the answer that last succeeded against it. That is likely to succeed in a like position too.
    answers: HashMap<Move, Point>,
}

impl ThreatSearch {
    pub fn new() -> Self {
        Self {
            fours: FourSearch::new(),
            stop: None,
            places: HashMap::default(),
            nodes: Vec::new(),
            edges: Vec::new(),
            answers: HashMap::default(),
        }
    }

    /// Forgets every position. The graph holds for one size and one rule.
    pub fn clear(&mut self) {
        // Clearing takes as long as the table is large, which would make small searches pay for one that was huge.
        if self.places.capacity() > 4 * self.places.len() + 1000 {
            self.places = HashMap::default();
        }
        self.places.clear();
        self.nodes.clear();
        self.edges.clear();
        self.answers.clear();
    }

    /// Forgets them if they leave a new search less than half the room.
    pub fn make_room(&mut self) {
        if self.nodes.len() > MOST_NODES / 2 || self.edges.len() > MOST_EDGES / 2 {
            self.clear();
        }
    }

    /// The position that is on the board.
    pub fn root(&self, is_attackers_turn: bool) -> Place {
        let board = &self.fours.board;
        let mut stones_key = mix(2 << 32 | self.fours.attacker as u64);
        for line in board.range(Direction::Across) {
            for &colour in Colour::ALL {
                for bit in ones(board.track(line, colour).own) {
                    stones_key ^= key_of(LineBoard::point(line, bit), colour);
                }
            }
        }
        Place {
            stones_key,
            is_attackers_turn,
            attacks_left: None,
            attacks_made: 0,
            last_move: None,
            last_attack: None,
        }
    }

    pub fn mover(&self, place: Place) -> Colour {
        if place.is_attackers_turn { self.fours.attacker } else { self.fours.attacker.other() }
    }

    pub fn after(&self, place: Place, point: Point) -> Place {
        let attacks = u32::from(place.is_attackers_turn);
        Place {
            stones_key: place.stones_key ^ key_of(point, self.mover(place)),
            is_attackers_turn: !place.is_attackers_turn,
            attacks_left: place.attacks_left.map(|left| left - attacks),
            attacks_made: place.attacks_made + attacks,
            last_move: Some(Move::play(self.mover(place), point)),
            last_attack: if place.is_attackers_turn { Some(point) } else { place.last_attack },
        }
    }

    /// Searches until the position is solved or the budget is spent.
    pub fn solve(&mut self, place: Place) -> Shown {
        let Some(node) = self.node_for(place) else { return Shown::Open };
        self.search(node, place, Effort::UNLIMITED);
        self.shown(node, place)
    }

    /// As [`Self::solve`], but with most of the work for one legal `attack`, unless a glance settles the position.
    pub fn solve_through(&mut self, place: Place, attack: Point) -> Shown {
        let budget = self.fours.work_left;
        let glance = budget / 100;
        let reserve = budget / 8;
        self.fours.work_left = glance;
        let shown = self.solve(place);
        if shown != Shown::Open {
            return shown;
        }
        self.fours.work_left = budget - glance - reserve;
        if let Some(&node) = self.places.get(&place.key())
            && let Some(narrow) = self.search_among(place, vec![(attack, Guess::OF_BLOCK)])
            && self.nodes[narrow as usize].effort == Effort::SUCCEEDED
        {
            self.nodes[node as usize] = self.nodes[narrow as usize];
        }
        self.fours.work_left += reserve;
        self.solve(place)
    }

    /// Looks for one of `moves` with which the side to move succeeds. `Err` is what has been shown otherwise.
    pub fn solve_among(&mut self, place: Place, moves: Vec<(Point, Guess)>) -> Result<Point, Shown> {
        let node = self.search_among(place, moves).ok_or(Shown::Open)?;
        let succeeds = |edge: &&Edge| self.effort_after(edge, place) == Effort::FAILED;
        self.edges_of(node).iter().find(succeeds).map(|edge| edge.point).ok_or(self.shown(node, place))
    }

    /// Makes and searches a node that has only these `moves`, and that no position leads to.
    fn search_among(&mut self, place: Place, moves: Vec<(Point, Guess)>) -> Option<u32> {
        let node = self.add_node(place, Options::Moves { moves, length: 0 })?;
        self.search(node, place, Effort::UNLIMITED);
        Some(node)
    }

    /// The moves of a position that has been searched, with what was shown after each. A win by fours has none.
    pub fn moves(&self, place: Place) -> Vec<(Point, Shown)> {
        let edges = self.places.get(&place.key()).map_or(&[][..], |&node| self.edges_of(node));
        edges.iter().map(|edge| (edge.point, self.shown(edge.node, self.after(place, edge.point)))).collect()
    }

    fn shown(&self, node: u32, place: Place) -> Shown {
        let Some(node) = self.nodes.get(node as usize) else { return Shown::Open };
        match (node.effort, place.is_attackers_turn) {
            (Effort::SUCCEEDED, true) | (Effort::FAILED, false) => Shown::Win(node.length.into()),
            (Effort::SUCCEEDED, false) | (Effort::FAILED, true) => Shown::NoWin,
            _ => Shown::Open,
        }
    }

    fn edges_of(&self, node: u32) -> &[Edge] {
        let node = self.nodes[node as usize];
        &self.edges[node.first_edge as usize..][..node.edges.into()]
    }

    /// The effort of the other side, after a move from `place`.
    #[inline(always)]
    fn effort_after(&self, edge: &Edge, place: Place) -> Effort {
        let [proof, disproof] = [edge.guess.proof, edge.guess.disproof].map(u32::from);
        match self.nodes.get(edge.node as usize) {
            Some(node) => node.effort,
            None if place.is_attackers_turn => Effort { to_succeed: disproof, to_fail: proof },
            None => Effort { to_succeed: proof, to_fail: disproof },
        }
    }

    /// Works on the most promising move, until either of the node's efforts reaches its `limit`.
    fn search(&mut self, node: u32, place: Place, limit: Effort) {
        let Node { first_edge, edges, effort, .. } = self.nodes[node as usize];
        if effort.to_succeed == 0 || effort.to_fail == 0 {
            return;
        }
        let edges = first_edge as usize..first_edge as usize + usize::from(edges);
        self.find_transpositions(edges.clone(), place);
        loop {
            self.fours.spend(1 + edges.len() as u64 / 16);
            let (effort, best, second_best) = self.weigh(edges.clone(), place);
            self.nodes[node as usize].effort = effort;
            if effort.to_succeed == 0 || effort.to_fail == 0 {
                return self.settle(node, place, best);
            }
            if effort.to_succeed >= limit.to_succeed
                || effort.to_fail >= limit.to_fail
                || self.fours.work_left == 0
            {
                return;
            }
            let edge = self.edges[best];
            if edge.point == QUIET_THREATS {
                self.widen(node, place);
                return self.search(node, place, limit);
            }
            // The ε: the defender stays with a reply until it looks two and a half times as hard as the next.
            let slack = if place.is_attackers_turn { 0 } else { second_best.saturating_add(second_best / 2) };
            let to_fail = limit.to_fail - effort.to_fail;
            let limit_after = Effort {
                to_succeed: to_fail.saturating_add(self.effort_after(&edge, place).to_succeed),
                to_fail: limit.to_succeed.min(second_best.saturating_add(slack).saturating_add(1)),
            };
            let next = self.after(place, edge.point);
            self.fours.board.toggle(edge.point, self.mover(place));
            if let Some(child) =
                Some(edge.node).filter(|&node| node != NO_NODE).or_else(|| self.node_for(next))
            {
                self.edges[best].node = child;
                self.search(child, next, limit_after);
            }
            self.fours.board.toggle(edge.point, self.mover(place));
        }
    }

    fn find_transpositions(&mut self, edges: std::ops::Range<usize>, place: Place) {
        self.fours.spend(edges.len() as u64 / 4);
        for index in edges {
            if self.edges[index].node == NO_NODE
                && let Some(&node) = self.places.get(&self.after(place, self.edges[index].point).key())
            {
                self.edges[index].node = node;
            }
        }
    }

    /// The effort of a node, its best edge, and what it would take to succeed by the second best.
    fn weigh(&self, edges: std::ops::Range<usize>, place: Place) -> (Effort, usize, u32) {
        let mut best = edges.start;
        let mut least = ENDLESS;
        let mut second_least = ENDLESS;
        let mut sum = 0_u64;
        let mut greatest = 0;
        for index in edges {
            let after = self.effort_after(&self.edges[index], place);
            if after.to_fail < least {
                (best, least, second_least) = (index, after.to_fail, least);
            } else {
                second_least = second_least.min(after.to_fail);
            }
            sum += u64::from(after.to_succeed);
            greatest = greatest.max(u64::from(after.to_succeed));
        }
        if !place.is_attackers_turn {
            // The wins against different replies have much in common, so all but the hardest count for less.
            sum -= (sum - greatest) * 5 / 16;
        }
        if least == 0 {
            return (Effort::SUCCEEDED, best, second_least);
        }
        let to_fail = sum.min(u64::from(ENDLESS / 2)) as u32;
        (Effort { to_succeed: least, to_fail }, best, second_least)
    }

    /// Notes the length of a win that has just been proved, and the move that has succeeded.
    fn settle(&mut self, node: u32, place: Place, best: usize) {
        let length_after = |edge: &Edge| self.nodes[edge.node as usize].length;
        match (self.shown(node, place), place.is_attackers_turn) {
            (Shown::Win(_), true) => {
                let length = 1 + length_after(&self.edges[best]);
                // The other attacks go, or one that is proved later could make the proof differ from its length.
                self.nodes[node as usize] =
                    Node { effort: Effort::SUCCEEDED, first_edge: best as u32, edges: 1, length };
            }
            (Shown::Win(after_a_pass), false) => {
                let longest = self.edges_of(node).iter().map(length_after).max().unwrap_or(0);
                self.nodes[node as usize].length = longest.max(after_a_pass as u16);
            }
            _ => {}
        }
        if self.nodes[node as usize].effort == Effort::SUCCEEDED {
            self.answers.extend(place.last_move.map(|last_move| (last_move, self.edges[best].point)));
        }
    }

    /// The node of the position on the board, which is made if it is new. `None` if the budget has run out.
    fn node_for(&mut self, place: Place) -> Option<u32> {
        if let Some(&node) = self.places.get(&place.key()) {
            return Some(node);
        }
        self.fours.spend(3 * SCAN_WORK);
        let options = if place.is_attackers_turn {
            self.attackers_options(place)
        } else {
            self.defenders_options(place)
        };
        let node = self.add_node(place, options?)?;
        self.places.insert(place.key(), node);
        Some(node)
    }

    fn add_node(&mut self, place: Place, options: Options) -> Option<u32> {
        let for_attacker =
            |wins: bool| if wins == place.is_attackers_turn { Effort::SUCCEEDED } else { Effort::FAILED };
        let (effort, moves, length) = match options {
            Options::Win(length) => (for_attacker(true), Vec::new(), length),
            Options::NoWin => (for_attacker(false), Vec::new(), 0),
            Options::Moves { moves, length } if moves.is_empty() => (Effort::FAILED, moves, length),
            Options::Moves { moves, length } => (Effort { to_succeed: 1, to_fail: 1 }, moves, length),
        };
        if place.attacks_made > DEEPEST {
            self.fours.work_left = 0;
        }
        if !self.has_room_for(moves.len()) {
            return None;
        }
        let first_edge = self.edges.len() as u32;
        self.nodes.push(Node { effort, first_edge, edges: moves.len() as u16, length: length as u16 });
        self.edges.extend(moves.into_iter().map(|(point, guess)| Edge { node: NO_NODE, point, guess }));
        Some(self.nodes.len() as u32 - 1)
    }

    /// What last succeeded against the move that led to `place`.
    pub fn answer_at(&self, place: Place) -> Option<Point> {
        self.answers.get(&place.last_move?).copied()
    }

    /// Puts the quiet threats in place of the edge that stands for them, unless fours win after all.
    fn widen(&mut self, node: u32, place: Place) {
        let Some(by_fours) = self.win_by_fours(place) else { return };
        if let Some(length) = by_fours.length().filter(|&length| place.allows(length)) {
            self.nodes[node as usize] =
                Node { effort: Effort::SUCCEEDED, first_edge: 0, edges: 0, length: length as u16 };
            return;
        }
        let mut attacks = self.attacks(by_fours.length().is_some());
        self.fours.keep_those_in_time(&mut attacks);
        let Node { first_edge, edges, .. } = self.nodes[node as usize];
        let plain = first_edge as usize..first_edge as usize + usize::from(edges) - 1;
        attacks.retain(|&(point, _)| self.edges[plain.clone()].iter().all(|edge| edge.point != point));
        if !self.has_room_for(plain.len() + attacks.len()) {
            return;
        }
        let node = &mut self.nodes[node as usize];
        node.first_edge = self.edges.len() as u32;
        node.edges = (plain.len() + attacks.len()) as u16;
        self.edges.extend_from_within(plain);
        self.edges.extend(attacks.into_iter().map(|(point, guess)| Edge { node: NO_NODE, point, guess }));
    }

    /// Whether the search may go on, with one more node that has so many `edges`.
    fn has_room_for(&mut self, edges: usize) -> bool {
        let is_stopped = self.stop.as_ref().is_some_and(|stop| stop.load(Relaxed));
        if is_stopped || self.nodes.len() == MOST_NODES || self.edges.len() + edges > MOST_EDGES {
            self.fours.work_left = 0;
        }
        self.fours.work_left > 0
    }
}
