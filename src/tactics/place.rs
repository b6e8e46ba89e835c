//! Where the search for a win by threats stands, and the key by which it knows that position again.

use super::table::{key_of, mix};
use crate::board::{Colour, Direction, Point, ones};
use crate::rules::{LineBoard, Move};

/// Where the search stands. The stones are on the board of the search for fours.
#[derive(Clone, Copy)]
pub(super) struct Place {
    /// Of the stones and the attacker.
    pub stones_key: u64,
    pub is_attackers_turn: bool,
    /// Whether the attack goes on without a threat. At the attacker's turn, whether it will after the next move.
    pub needs_no_threat: bool,
    /// The most attacks that a win may still take.
    pub attacks_left: Option<u32>,
    pub attacks_made: u32,
    pub last_move: Option<Move>,
    pub last_attack: Option<Point>,
}

impl Place {
    /// The position on the `board`. With `is_free_move`, the defender is to move and need not be threatened.
    pub fn root(board: &LineBoard, attacker: Colour, is_attackers_turn: bool, is_free_move: bool) -> Self {
        let mut stones_key = mix(2 << 32 | attacker as u64);
        for line in board.range(Direction::Across) {
            for &colour in Colour::ALL {
                for bit in ones(board.track(line, colour).own) {
                    stones_key ^= key_of(LineBoard::point(line, bit), colour);
                }
            }
        }
        Self {
            stones_key,
            is_attackers_turn,
            needs_no_threat: is_free_move,
            attacks_left: None,
            attacks_made: 0,
            last_move: None,
            last_attack: None,
        }
    }

    pub fn after(self, mover: Colour, point: Point) -> Self {
        let attacks = u32::from(self.is_attackers_turn);
        Self {
            stones_key: self.stones_key ^ key_of(point, mover),
            is_attackers_turn: !self.is_attackers_turn,
            needs_no_threat: self.needs_no_threat && self.is_attackers_turn,
            attacks_left: self.attacks_left.map(|left| left - attacks),
            attacks_made: self.attacks_made + attacks,
            last_move: Some(Move::play(mover, point)),
            last_attack: if self.is_attackers_turn { Some(point) } else { self.last_attack },
        }
    }

    pub fn is_root(self) -> bool {
        self.last_move.is_none()
    }

    pub fn key(self) -> u64 {
        let state =
            u64::from(self.attacks_left.map_or(0, |left| left + 1)) << 1 | u64::from(self.is_attackers_turn);
        let is_free_move = self.needs_no_threat && !self.is_attackers_turn;
        self.stones_key ^ mix(u64::from(is_free_move) << 40 | 1 << 32 | state)
    }

    pub fn within(self, attacks: u32) -> Self {
        Self { attacks_left: Some(attacks), ..self }
    }

    pub fn allows(self, length: u32) -> bool {
        self.attacks_left.is_none_or(|left| length <= left)
    }
}
