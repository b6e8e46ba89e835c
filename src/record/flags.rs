//! A record's small facts, packed in 16 bits.

use crate::{
    board::Colour,
    rules::{Outcome, Rule},
};

/// A record's small facts, with the bits of the record file. From the lowest: a game (1), the rule (4),
/// the recorded result (2), that result is inferred (1), the side to move (2). Zero means not stated.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub(crate) struct Flags(u16);

/// A field's lowest bit and its width.
type Field = (u16, u16);
const GAME: Field = (0, 1);
const RULE: Field = (1, 4);
const RECORDED: Field = (5, 2);
const INFERRED: Field = (7, 1);
const TO_MOVE: Field = (8, 2);

impl Flags {
    #[inline]
    fn get(self, (first, width): Field) -> usize {
        usize::from(self.0 >> first) % (1 << width)
    }

    fn set(&mut self, (first, width): Field, value: u16) {
        self.0 = self.0 & !(((1 << width) - 1) << first) | value << first;
    }

    /// Whether every field has a value that this release knows.
    pub fn is_known(self) -> bool {
        self.get(RULE) <= Rule::ALL.len() && self.get(TO_MOVE) <= 2
    }

    #[inline]
    pub fn is_game(self) -> bool {
        self.get(GAME) != 0
    }

    /// Whether both are games or both positions, and they name the same rule or none.
    #[inline]
    pub fn is_of_kind(self, other: Self) -> bool {
        (self.0 ^ other.0).trailing_zeros() >= u32::from(RULE.0 + RULE.1)
    }

    pub fn set_game(&mut self, is_game: bool) {
        self.set(GAME, is_game.into());
    }

    #[inline]
    pub fn rule(self) -> Option<Rule> {
        Rule::ALL.get(self.get(RULE).wrapping_sub(1)).copied()
    }

    #[inline]
    pub fn names_rule(self) -> bool {
        self.get(RULE) != 0
    }

    pub fn set_rule(&mut self, rule: Option<Rule>) {
        self.set(RULE, rule.map_or(0, |rule| rule as u16 + 1));
    }

    #[inline]
    pub fn recorded(self) -> Option<Outcome> {
        Outcome::ALL.get(self.get(RECORDED).wrapping_sub(1)).copied()
    }

    /// The recorded result of a game with this outcome. An inferred one gives way to the board.
    #[inline]
    pub fn recorded_given(self, outcome: Outcome) -> Option<Outcome> {
        self.recorded().filter(|&recorded| !self.is_inferred() || !outcome.is_result() || recorded == outcome)
    }

    pub fn set_recorded(&mut self, result: Option<Outcome>) {
        self.set(INFERRED, 0);
        self.set(RECORDED, result.filter(|result| result.is_result()).map_or(0, |result| result as u16 + 1));
    }

    /// Whether the recorded result rests on a guess, and so counts only where the board decides nothing.
    #[inline]
    pub fn is_inferred(self) -> bool {
        self.get(INFERRED) != 0
    }

    pub fn set_inferred(&mut self) {
        self.set(INFERRED, 1);
    }

    pub fn to_move(self) -> Option<Colour> {
        Colour::ALL.get(self.get(TO_MOVE).wrapping_sub(1)).copied()
    }

    pub fn set_to_move(&mut self, colour: Option<Colour>) {
        self.set(TO_MOVE, colour.map_or(0, |colour| colour as u16 + 1));
    }
}
