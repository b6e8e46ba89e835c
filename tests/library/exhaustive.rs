//! The definition of a forced win by fours, tried on every four to any depth with the plain judge.

use std::collections::HashMap;

use fivescan::{Board, Colour, Game, Point, Rule};

use crate::{
    geometry::{DIRECTIONS, step},
    reference::Plain,
};

pub struct Exhaustive {
    pub board: Plain,
    pub rule: Rule,
    pub attacker: Colour,
    /// The shortest win in each position that has been searched at this depth.
    known: HashMap<Plain, Option<u32>>,
    /// Past this many known positions the search gives up, and its answer means nothing.
    pub most_positions: usize,
    /// The attacks that may still be played.
    depth: u32,
    /// Whether the depth has ended any line.
    is_cut: bool,
}

impl Exhaustive {
    pub fn new(board: Plain, rule: Rule, attacker: Colour) -> Self {
        Self {
            board,
            rule,
            attacker,
            known: HashMap::new(),
            most_positions: usize::MAX,
            depth: u32::MAX,
            is_cut: false,
        }
    }

    /// The same position, for the library's solver.
    pub fn game(&self) -> Game {
        let mut board = Board::new(self.board.size());
        for point in self.board.size().points() {
            if let Some(colour) = self.board.get(point) {
                board.place(point, colour).unwrap();
            }
        }
        Game::from_position(board, self.rule, self.attacker)
    }

    pub fn has_given_up(&self) -> bool {
        self.known.len() > self.most_positions
    }

    /// What `look` says with a stone on the empty `point`.
    pub fn with<T>(&mut self, point: Point, colour: Colour, look: impl FnOnce(&mut Self) -> T) -> T {
        self.board.set(point, Some(colour));
        let answer = look(self);
        self.board.set(point, None);
        answer
    }

    pub fn is_legal(&mut self, point: Point, colour: Colour) -> bool {
        self.board.is_free(point)
            && !(self.rule == Rule::Renju && colour == Colour::Black && self.board.foul(point).is_some())
    }

    pub fn wins(&mut self, point: Point, colour: Colour) -> bool {
        self.board.is_free(point)
            && self.with(point, colour, |this| this.board.win_through(point, this.rule).is_some())
    }

    pub fn winning_points(&mut self, colour: Colour) -> Vec<Point> {
        self.board
            .points_in_reach_of_four(colour)
            .into_iter()
            .filter(|&point| self.wins(point, colour))
            .collect()
    }

    /// With the defender to move, the replies that do not lose at once; `None` if none is forced.
    pub fn replies(&mut self) -> Option<Vec<Point>> {
        let attacker = self.attacker;
        let defender = attacker.other();
        let threats = self.winning_points(attacker);
        if threats.is_empty() || !self.winning_points(defender).is_empty() {
            return None;
        }
        let stops_all = |this: &mut Self| !threats.iter().any(|&threat| this.wins(threat, attacker));
        // A stone changes a five only from one of its lines.
        let near: Vec<Point> = DIRECTIONS
            .into_iter()
            .flat_map(|direction| (-5..=5).map(move |steps| (direction, steps)))
            .filter(|&(direction, steps)| steps != 0 || direction == DIRECTIONS[0])
            .filter_map(|(direction, steps)| step(self.board.size(), threats[0], direction, steps))
            .collect();
        let replies = near.into_iter().filter(|&reply| {
            self.board.is_free(reply)
                && self.with(reply, defender, stops_all)
                && self.is_legal(reply, defender)
        });
        Some(replies.collect())
    }

    /// The length of the win that begins with `point`, against the replies that hold out longest.
    pub fn win_through(&mut self, point: Point) -> Option<u32> {
        if !self.is_legal(point, self.attacker) {
            return None;
        }
        self.with(point, self.attacker, |this| {
            let mut longest = 1;
            for reply in this.replies()? {
                longest = longest.max(1 + this.with(reply, this.attacker.other(), Self::win_within_depth)?);
            }
            Some(longest)
        })
    }

    /// A four needs three more of the attacker's stones within reach on one line.
    fn may_make_four(&self, point: Point) -> bool {
        DIRECTIONS.into_iter().any(|direction| {
            let near = (-4..=4).filter_map(|steps| step(self.board.size(), point, direction, steps));
            near.filter(|&near| self.board.get(near) == Some(self.attacker)).count() >= 3
        })
    }

    /// The length of the shortest win of at most `depth` attacks.
    pub fn shortest_within(&mut self, depth: u32) -> Option<u32> {
        self.depth = depth;
        self.is_cut = false;
        self.known.clear();
        self.win_within_depth()
    }

    pub fn shortest(&mut self) -> Option<u32> {
        for depth in 1.. {
            let found = self.shortest_within(depth);
            if found.is_some() || !self.is_cut || self.has_given_up() {
                return found;
            }
        }
        None
    }

    fn win_within_depth(&mut self) -> Option<u32> {
        if let Some(&known) = self.known.get(&self.board) {
            return known;
        }
        if !self.winning_points(self.attacker).is_empty() {
            return Some(0);
        }
        if self.depth == 0 || self.has_given_up() {
            self.is_cut = true;
            return None;
        }
        let candidates: Vec<_> =
            self.board.size().points().filter(|&point| self.may_make_four(point)).collect();
        self.depth -= 1;
        let shortest = candidates.into_iter().filter_map(|point| self.win_through(point)).min();
        self.depth += 1;
        self.known.insert(self.board.clone(), shortest);
        shortest
    }

    /// Plays the line: each attack is a legal four, each reply is forced, and the last four has no reply.
    #[track_caller]
    pub fn prove(&mut self, length: u32, line: &[Point]) {
        if length == 0 {
            assert!(line.len() == 1 && self.wins(line[0], self.attacker), "{line:?}");
            return;
        }
        assert_eq!(line.len() as u32, 2 * length - 1, "{line:?}");
        for pair in line.chunks(2) {
            let attack = pair[0];
            assert!(self.is_legal(attack, self.attacker), "{attack} in {line:?}");
            self.board.set(attack, Some(self.attacker));
            let replies = self.replies().unwrap_or_else(|| panic!("{attack} forces nothing in {line:?}"));
            // Under caro a four may have several replies, of which the line shows one.
            if matches!(self.rule, Rule::Caro | Rule::Caro6) && pair.len() == 2 {
                assert!(replies.contains(&pair[1]), "{line:?}");
            } else {
                assert_eq!(replies, pair[1..], "{line:?}");
            }
            if let Some(&reply) = pair.get(1) {
                self.board.set(reply, Some(self.attacker.other()));
            }
        }
    }
}
