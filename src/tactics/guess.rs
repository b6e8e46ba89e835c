//! How hard a move will be to prove or to refute, before it is searched. A poor guess costs time, and no more.
//!
//! The numbers are in eighths of a doubling. They were found by a local search for the least work on hard positions of
//! engine games.

use super::{attacks::Attack, point_set::stretches_over};
use crate::{
    board::{Colour, Point},
    rules::LineBoard,
};

/// The work that it will take to show that the attacker wins after a move, and that they do not.
#[derive(Clone, Copy)]
pub(super) struct Guess {
    pub proof: u16,
    pub disproof: u16,
}

/// The best that a stone makes on one line. An open row has room to grow in two ways or more.
#[derive(Clone, Copy)]
enum Row {
    Nothing,
    ClosedTwo,
    OpenTwo,
    ClosedThree,
    OpenThree,
    Four,
}

fn rows_at(board: &LineBoard, point: Point, colour: Colour) -> [Row; 4] {
    LineBoard::places(point).map(|(line, bit)| {
        let stretches = board.track(line, colour).with(1 << bit).stretches();
        let [two, three, four] = stretches.map(|firsts| firsts & stretches_over(bit));
        let is_open = |firsts: u64| firsts & firsts >> 1 != 0;
        let rank = u8::from(two != 0) + u8::from(is_open(two));
        let rank = if three == 0 { rank } else { 3 + u8::from(is_open(three)) };
        let rank = if four == 0 { rank } else { 5 };
        [Row::Nothing, Row::ClosedTwo, Row::OpenTwo, Row::ClosedThree, Row::OpenThree, Row::Four]
            [usize::from(rank)]
    })
}

/// What each [`Row`] is worth, in their order.
type Worths = [i32; 6];

/// A four is worth less than nothing: played early, it only uses up a three.
const MADE_BY_ATTACK: Worths = [0, 0, 11, 9, 13, -8];
const STOPPED_BY_ATTACK: Worths = [0, -1, 0, 1, 1, 11];
const STOPPED_BY_REPLY: Worths = [0, 2, 6, 2, 4, 3];
const MADE_BY_REPLY: Worths = [0, 4, 5, 2, 8, 2];

fn weigh(rows: [Row; 4], worths: &Worths) -> i32 {
    rows.iter().map(|&row| worths[row as usize]).sum()
}

/// About 2 to the power of an eighth of `eighths`.
const fn power(eighths: i32) -> u16 {
    let eighths = if eighths < 0 {
        0
    } else if eighths > 120 {
        120
    } else {
        eighths as u32
    };
    ((8 + eighths % 8) << (eighths / 8) >> 3) as u16
}

impl Guess {
    pub const OF_BLOCK: Self = Self { proof: power(38), disproof: 8 };

    /// Of all the threats that are neither fours nor open threes, before they are listed.
    pub const OF_QUIET_THREATS: Self = Self { proof: power(77), disproof: power(29) };

    /// Of an attack that has won against the same move elsewhere.
    pub fn having_won(self) -> Self {
        self.harder_by(-46)
    }

    /// Of an attack on `point`, which is more promising near the last one.
    pub fn following(self, last_attack: Point, point: Point) -> Self {
        let distance = last_attack.col.abs_diff(point.col).max(last_attack.rank.abs_diff(point.rank));
        self.harder_by((i32::from(distance.min(7)) - 3) * 5 / 4)
    }

    fn harder_by(self, eighths: i32) -> Self {
        const UNIT: i32 = 80;
        let proof = u32::from(self.proof) * u32::from(power(UNIT + eighths)) / u32::from(power(UNIT));
        Self { proof: proof.clamp(1, u16::MAX.into()) as u16, ..self }
    }

    pub fn of_attack(board: &LineBoard, point: Point, attacker: Colour, attack: Attack) -> Self {
        let made = weigh(rows_at(board, point, attacker), &MADE_BY_ATTACK);
        let worth = made + weigh(rows_at(board, point, attacker.other()), &STOPPED_BY_ATTACK);
        let (proof, disproof) = match attack {
            Attack::Four => (67, 68),
            Attack::Planned(1) => (84, 53),
            Attack::Planned(2) => (85, 53),
            Attack::Planned(_) => (95, 53),
            Attack::Doubtful => return Self { proof: power(79 - worth), disproof: 1 },
        };
        Self { proof: power(proof - worth), disproof: power(disproof + worth * 5 / 16) }
    }

    /// Of any move of the defender, where the attacker is known to win by a line that it may lie on.
    pub fn of_defence(board: &LineBoard, point: Point, attacker: Colour, is_on_line: bool) -> Self {
        let stopped = weigh(rows_at(board, point, attacker), &STOPPED_BY_REPLY);
        let worth = stopped + weigh(rows_at(board, point, attacker.other()), &MADE_BY_REPLY);
        Self { proof: power(30), disproof: power(120 - 2 * worth - 16 * i32::from(is_on_line)) }
    }

    pub fn of_reply(board: &LineBoard, point: Point, attacker: Colour, has_held_before: bool) -> Self {
        let made = rows_at(board, point, attacker.other());
        let bonus = 14 * i32::from(has_held_before);
        if made.iter().any(|row| matches!(row, Row::Four)) {
            return Self { proof: power(32), disproof: power(115 - bonus) };
        }
        let worth =
            weigh(rows_at(board, point, attacker), &STOPPED_BY_REPLY) + weigh(made, &MADE_BY_REPLY) + bonus;
        Self { proof: power(26 - worth / 4), disproof: power(81 - worth * 13 / 8) }
    }
}
