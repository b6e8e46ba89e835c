//! How hard a move will be to prove or to refute, before it is searched. A poor guess costs time, and no more.
//!
//! The numbers are in eighths of a doubling. They are where a local search for the least work on hard positions of
//! engine games has ended. `tuning.rs` runs that search.

use super::attacks::Attack;
use crate::{
    board::{Colour, Point},
    rules::{LineBoard, Track},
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
        let [two, three, four] = stretches.map(|firsts| firsts & Track::stretches_over(bit));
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

/// The work to prove and the work to disprove.
type Efforts = [i32; 2];

/// Every number that a guess is made of.
#[derive(Debug, Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(super) struct Weights {
    made_by_attack: Worths,
    stopped_by_attack: Worths,
    stopped_by_reply: Worths,
    made_by_reply: Worths,
    block: Efforts,
    /// Of all the threats that are neither fours nor open threes, before they are listed.
    quiet_threats: Efforts,
    four: Efforts,
    /// By the fours that its plan takes: one, two, or more.
    planned: [Efforts; 3],
    doubtful: Efforts,
    reply: Efforts,
    reply_with_four: Efforts,
    free_move: Efforts,
    /// How much easier a move is that has succeeded before: an attack, a reply and a free move.
    known: [i32; 3],
    /// In quarters, how much harder an attack is for each point that it lies further from the last one.
    distance: i32,
    /// In sixteenths, how much of a move's worth goes into disproving an attack, proving a reply and disproving one.
    shares: [i32; 3],
}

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
    fn of([proof, disproof]: Efforts) -> Self {
        Self { proof: power(proof), disproof: power(disproof) }
    }

    fn harder_by(self, eighths: i32) -> Self {
        const UNIT: i32 = 80;
        let proof = u32::from(self.proof) * u32::from(power(UNIT + eighths)) / u32::from(power(UNIT));
        Self { proof: proof.clamp(1, u16::MAX.into()) as u16, ..self }
    }
}

impl Weights {
    pub const TUNED: Self = Self {
        // A four is worth less than nothing: played early, it only uses up a three.
        made_by_attack: [0, 0, 11, 9, 13, -8],
        stopped_by_attack: [0, -1, 0, 1, 1, 11],
        stopped_by_reply: [0, 2, 6, 2, 4, 3],
        made_by_reply: [0, 4, 5, 2, 8, 2],
        block: [38, 24],
        quiet_threats: [77, 29],
        four: [67, 68],
        planned: [[84, 53], [85, 53], [95, 53]],
        doubtful: [79, 0],
        reply: [26, 81],
        reply_with_four: [32, 115],
        free_move: [30, 120],
        known: [46, 14, 16],
        distance: 5,
        shares: [5, 4, 26],
    };

    pub fn of_block(&self) -> Guess {
        Guess::of(self.block)
    }

    pub fn of_quiet_threats(&self) -> Guess {
        Guess::of(self.quiet_threats)
    }

    /// Of an attack that has won against the same move elsewhere.
    pub fn having_won(&self, guess: Guess) -> Guess {
        guess.harder_by(-self.known[0])
    }

    /// Of an attack on `point`, which is more promising near the last one.
    pub fn following(&self, guess: Guess, last_attack: Point, point: Point) -> Guess {
        let distance = last_attack.col.abs_diff(point.col).max(last_attack.rank.abs_diff(point.rank));
        guess.harder_by((i32::from(distance.min(7)) - 3) * self.distance / 4)
    }

    pub fn of_attack(&self, board: &LineBoard, point: Point, attacker: Colour, attack: Attack) -> Guess {
        let made = weigh(rows_at(board, point, attacker), &self.made_by_attack);
        let worth = made + weigh(rows_at(board, point, attacker.other()), &self.stopped_by_attack);
        let [proof, disproof] = match attack {
            Attack::Four => self.four,
            Attack::Planned(1) => self.planned[0],
            Attack::Planned(2) => self.planned[1],
            Attack::Planned(_) => self.planned[2],
            Attack::Doubtful => return Guess::of([self.doubtful[0] - worth, self.doubtful[1]]),
        };
        Guess::of([proof - worth, disproof + worth * self.shares[0] / 16])
    }

    /// Of any move of a defender who has no threat to answer.
    pub fn of_free_move(&self, board: &LineBoard, point: Point, attacker: Colour, is_likely: bool) -> Guess {
        let stopped = weigh(rows_at(board, point, attacker), &self.stopped_by_reply);
        let worth = stopped + weigh(rows_at(board, point, attacker.other()), &self.made_by_reply);
        let [proof, disproof] = self.free_move;
        Guess::of([proof, disproof - 2 * worth - self.known[2] * i32::from(is_likely)])
    }

    pub fn of_reply(
        &self,
        board: &LineBoard,
        point: Point,
        attacker: Colour,
        has_held_before: bool,
    ) -> Guess {
        let made = rows_at(board, point, attacker.other());
        let bonus = self.known[1] * i32::from(has_held_before);
        if made.iter().any(|row| matches!(row, Row::Four)) {
            return Guess::of([self.reply_with_four[0], self.reply_with_four[1] - bonus]);
        }
        let stopped = weigh(rows_at(board, point, attacker), &self.stopped_by_reply);
        let worth = stopped + weigh(made, &self.made_by_reply) + bonus;
        let [proof, disproof] = self.reply;
        Guess::of([proof - worth * self.shares[1] / 16, disproof - worth * self.shares[2] / 16])
    }
}
