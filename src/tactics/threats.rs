//! The search for a win by threats: Nagai's depth-first proof-number search, with Pawlewicz and Lew's 1+ε trick.
//!
//! Listing a position's moves costs far more than storing them, so the graph keeps them. Stones are only ever added,
//! so it has no cycles, and what is proved of a position holds however it was reached.
//!
//! It answers two questions, which differ in what a defender's four does. See [`Aim`].

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering::Relaxed},
};

use foldhash::HashMap;

use super::{
    Solution,
    fours::{DEEPEST, FourSearch, SCAN_WORK},
    guess::{Guess, Weights},
    place::Place,
};
use crate::board::{Colour, Point};
use crate::rules::Move;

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

/// What a search is to show.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Aim {
    /// A VCT. The attack ends if a block that the defender has forced is no threat.
    Threats,
    /// A forced win. After such a block the defender may play anywhere, and must lose all the same.
    ForcedWin,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Plain,
    /// The attacker has to block a four.
    Blocking,
    /// The attacker's last move was no threat.
    Unthreatened,
}

#[derive(Clone, Copy)]
struct Node {
    effort: Effort,
    first_edge: u32,
    /// Where its [`Fours`] are in the list of those, or past it.
    fours: u32,
    edges: u16,
    /// Once the attacker's win is proved, its length.
    length: u16,
    kind: Kind,
}

/// A win by fours: the attacker's, or at the defender's turn the one that is threatened.
#[derive(Clone, Copy)]
struct Fours {
    first_point: u32,
    points: u16,
    length: u16,
}

#[derive(Clone, Copy)]
pub(super) struct Edge {
    /// Where it leads, once that is known.
    pub node: u32,
    pub point: Point,
    guess: Guess,
}

/// The point of an edge that stands for the threats that are neither fours nor open threes. Finding them takes most
/// of a position's time, so it waits until the others look worse.
pub(super) const QUIET_THREATS: Point = Point { col: 0, rank: 0 };

/// What a position has in store.
pub(super) enum Options {
    /// A win by fours.
    Win(Solution),
    /// The side to move needs one of these to succeed. A defender has to stop the `threat`.
    Moves {
        moves: Vec<(Point, Guess)>,
        threat: Solution,
        kind: Kind,
    },
    NoWin(Kind),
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
    pub aim: Aim,
    pub weights: Weights,
    /// The points of a win that the defender at the root has to fear.
    pub feared: Vec<Point>,
    places: HashMap<u64, u32>,
    nodes: Vec<Node>,
    edges: Vec<Edge>,
    wins_by_fours: Vec<Fours>,
    points_of_fours: Vec<Point>,
    /// By a move, the answer that last succeeded against it. That is likely to succeed in a like position too.
    answers: HashMap<Move, Point>,
}

impl ThreatSearch {
    pub fn new() -> Self {
        Self {
            fours: FourSearch::new(),
            stop: None,
            aim: Aim::Threats,
            weights: Weights::TUNED,
            feared: Vec::new(),
            places: HashMap::default(),
            nodes: Vec::new(),
            edges: Vec::new(),
            wins_by_fours: Vec::new(),
            points_of_fours: Vec::new(),
            answers: HashMap::default(),
        }
    }

    /// Forgets every position. The graph holds for one size, one rule and one aim.
    pub fn clear(&mut self, aim: Aim) {
        self.aim = aim;
        // Clearing takes as long as the table is large, which would make small searches pay for one that was huge.
        if self.places.capacity() > 4 * self.places.len() + 1000 {
            self.places = HashMap::default();
        }
        self.places.clear();
        self.nodes.clear();
        self.edges.clear();
        self.wins_by_fours.clear();
        self.points_of_fours.clear();
        self.feared.clear();
        self.answers.clear();
    }

    /// Forgets them if they leave a new search less than half the room.
    pub fn make_room(&mut self) {
        if self.nodes.len() > MOST_NODES / 2 || self.edges.len() > MOST_EDGES / 2 {
            self.clear(self.aim);
        }
    }

    /// The position that is on the board. At the defender's turn, it asks whether they are lost.
    pub fn root(&self, is_attackers_turn: bool) -> Place {
        let is_free_move = !is_attackers_turn && self.aim == Aim::ForcedWin;
        Place::root(&self.fours.board, self.fours.attacker, is_attackers_turn, is_free_move)
    }

    pub fn mover(&self, place: Place) -> Colour {
        if place.is_attackers_turn { self.fours.attacker } else { self.fours.attacker.other() }
    }

    pub fn after(&self, place: Place, point: Point) -> Place {
        place.after(self.mover(place), point)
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
        self.fours.work_left += budget - glance;
        if shown != Shown::Open {
            return shown;
        }
        self.fours.spend(reserve);
        if let Some(&node) = self.places.get(&place.key())
            && let Some(narrow) = self.search_among(place, vec![(attack, self.weights.of_block())])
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
        let is_blocking = place.is_attackers_turn && self.fours.forced_blocks().is_some();
        let kind = if is_blocking { Kind::Blocking } else { Kind::Plain };
        let node = self.add_node(place, Options::Moves { moves, threat: Solution::None, kind })?;
        self.search(node, place, Effort::UNLIMITED);
        Some(node)
    }

    /// The node of a position that has been searched.
    pub fn node_at(&self, place: Place) -> u32 {
        self.places[&place.key()]
    }

    /// The length and the line of the node's win by fours, or of the one that it has to stop.
    pub fn fours_at(&self, node: u32) -> Option<(u32, &[Point])> {
        let fours = self.wins_by_fours.get(self.nodes[node as usize].fours as usize)?;
        Some((
            fours.length.into(),
            &self.points_of_fours[fours.first_point as usize..][..fours.points.into()],
        ))
    }

    fn keep_fours(&mut self, solution: &Solution) -> u32 {
        let Solution::Win { length, line } = solution else { return u32::MAX };
        let first_point = self.points_of_fours.len() as u32;
        self.points_of_fours.extend(line);
        self.wins_by_fours.push(Fours { first_point, points: line.len() as u16, length: *length as u16 });
        self.wins_by_fours.len() as u32 - 1
    }

    pub fn shown(&self, node: u32, place: Place) -> Shown {
        let Some(node) = self.nodes.get(node as usize) else { return Shown::Open };
        match (node.effort, place.is_attackers_turn) {
            (Effort::SUCCEEDED, true) | (Effort::FAILED, false) => Shown::Win(node.length.into()),
            (Effort::SUCCEEDED, false) | (Effort::FAILED, true) => Shown::NoWin,
            _ => Shown::Open,
        }
    }

    /// A win by fours has none, and any other win of the attacker only the one that wins.
    pub fn edges_of(&self, node: u32) -> &[Edge] {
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
    fn search(&mut self, node: u32, mut place: Place, limit: Effort) {
        let Node { first_edge, edges, effort, kind, .. } = self.nodes[node as usize];
        place.needs_no_threat |= kind == Kind::Blocking && self.aim == Aim::ForcedWin;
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
                let node = &mut self.nodes[node as usize];
                *node = Node { first_edge: best as u32, edges: 1, length, ..*node };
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
        let node = if place.is_attackers_turn {
            self.fours.spend(3 * SCAN_WORK);
            let options = self.attackers_options(place)?;
            self.add_node(place, options)?
        } else if place.needs_no_threat {
            // If there is a threat, how the position came about makes no difference.
            let usual = self.node_for(Place { needs_no_threat: false, ..place })?;
            if self.nodes[usual as usize].kind == Kind::Unthreatened {
                let options = self.free_options(place);
                self.add_node(place, options)?
            } else {
                usual
            }
        } else {
            self.fours.spend(3 * SCAN_WORK);
            let options = self.defenders_options(place)?;
            self.add_node(place, options)?
        };
        self.places.insert(place.key(), node);
        Some(node)
    }

    fn add_node(&mut self, place: Place, options: Options) -> Option<u32> {
        let for_attacker =
            |wins: bool| if wins == place.is_attackers_turn { Effort::SUCCEEDED } else { Effort::FAILED };
        let (effort, moves, by_fours, kind) = match options {
            Options::Win(by_fours) => (for_attacker(true), Vec::new(), by_fours, Kind::Plain),
            Options::NoWin(kind) => (for_attacker(false), Vec::new(), Solution::None, kind),
            Options::Moves { moves, threat, kind } if moves.is_empty() => {
                (Effort::FAILED, moves, threat, kind)
            }
            Options::Moves { moves, threat, kind } => {
                (Effort { to_succeed: 1, to_fail: 1 }, moves, threat, kind)
            }
        };
        if place.attacks_made > DEEPEST {
            self.fours.work_left = 0;
        }
        if !self.has_room_for(moves.len()) {
            return None;
        }
        let first_edge = self.edges.len() as u32;
        let length = by_fours.length().filter(|&length| place.allows(length)).unwrap_or(0) as u16;
        let fours = self.keep_fours(&by_fours);
        self.nodes.push(Node { effort, first_edge, fours, edges: moves.len() as u16, length, kind });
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
            let (fours, length) = (self.keep_fours(&by_fours), length as u16);
            self.nodes[node as usize] =
                Node { effort: Effort::SUCCEEDED, first_edge: 0, fours, edges: 0, length, kind: Kind::Plain };
            return;
        }
        let mut attacks = self.attacks(by_fours.length().is_some());
        self.fours.keep_those_in_time(&mut attacks);
        let [plain @ .., _quiet_threats] = self.edges_of(node) else { return };
        attacks.retain(|&(point, _)| plain.iter().all(|edge| edge.point != point));
        let plain = plain.len();
        if !self.has_room_for(plain + attacks.len()) {
            return;
        }
        let node = &mut self.nodes[node as usize];
        let kept = node.first_edge as usize..node.first_edge as usize + plain;
        node.first_edge = self.edges.len() as u32;
        node.edges = (plain + attacks.len()) as u16;
        self.edges.extend_from_within(kept);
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
