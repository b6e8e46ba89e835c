//! The verdicts of many boards, from the kernels, without looking at a board by itself.

use super::Group;
use crate::{
    board::{Colour, Direction, LANES, Point},
    kernel::{Kernel, Wins},
    rules::{Line, Outcome, Verdict},
};

/// All that tells the verdicts and findings of two positions of one size apart.
pub(crate) struct VerdictKeys {
    /// A number below [`Self::count`] for each board, or one above if it has won with anything but a single five.
    pub keys: Vec<u32>,
    /// For each bit of the first word of a bitboard.
    points: [Point; 64],
}

impl VerdictKeys {
    pub fn count(group: Group) -> usize {
        (64 * group.size.words()) << Self::BITS_BELOW_PLACE
    }

    /// From the lowest: an impossible count (1), the outcome (2), and the direction (2) and the place of the five.
    const BITS_BELOW_PLACE: u32 = 5;
    const UNUSUAL: u32 = 1 << 31;

    /// That of a board, unless it has won with anything but a single five.
    #[inline(always)]
    pub fn verdict(&self, board: usize) -> Option<Verdict> {
        let key = self.keys[board];
        if key & Self::UNUSUAL != 0 {
            return None;
        }
        static OUTCOMES: [Outcome; 4] = [Outcome::Unfinished, Outcome::Black, Outcome::White, Outcome::Draw];
        let outcome = OUTCOMES[key as usize >> 1 & 3];
        let place = key as usize >> Self::BITS_BELOW_PLACE;
        let Point { col, rank } = self.points[place % 64];
        let line = Line {
            // The same bit of the next word is the point below.
            first: Point { col, rank: rank.wrapping_sub((place / 64) as u8) },
            direction: Direction::ALL[key as usize >> 3 & 3],
            length: 5,
            colour: if outcome == Outcome::Black { Colour::Black } else { Colour::White },
        };
        Some(Verdict::new(outcome, matches!(outcome, Outcome::Black | Outcome::White).then_some(line)))
    }

    #[inline(always)]
    pub fn has_impossible_count(&self, board: usize) -> bool {
        self.keys[board] & 1 != 0
    }

    pub fn of(kernel: Kernel, group: Group, wins: &Wins) -> Self {
        let size = group.size;
        let fives = kernel.fives(size, group.blocks);
        let unbalanced = kernel.unbalanced(size, group.blocks);
        let mut keys = Vec::with_capacity(group.len + LANES);
        for (block, places) in fives.places.iter().enumerate() {
            let [black, white, full] = [&wins.black, &wins.white, &wins.full].map(|bits| bits[block]);
            let [a, b, c, d] = fives.directions[block];
            let has_winner = black | white;
            let is_unusual = has_winner & (fives.several[block] | a & b | c & d | (a | b) & (c | d));
            let key_bits = [
                unbalanced[block],
                black | full & !has_winner,
                white | full & !has_winner,
                (b | d) & has_winner,
                (c | d) & has_winner,
            ];
            let low_bits = (0..)
                .zip(key_bits)
                .fold(0, |bytes, (place, boards)| bytes | spread(boards) << place)
                .to_le_bytes();
            keys.extend((0..LANES).map(|lane| {
                let mask_of = |boards: u8| u32::from(boards >> lane & 1).wrapping_neg();
                (places[lane] as u32) << Self::BITS_BELOW_PLACE & mask_of(has_winner)
                    | u32::from(low_bits[lane])
                    | mask_of(is_unusual) & Self::UNUSUAL
            }));
        }
        keys.truncate(group.len);
        let point_of = |bit| size.point_of_bit(0, bit as u32).unwrap_or(size.at(0, 0));
        Self { keys, points: std::array::from_fn(point_of) }
    }
}

/// A byte of 0 or 1 for each bit.
#[inline]
pub(crate) fn spread(bits: u8) -> u64 {
    static BYTES: [u64; 256] = {
        let mut bytes = [0; 256];
        let mut bits = 1;
        while bits < 256 {
            bytes[bits] = bytes[bits / 2] << 8 | bits as u64 & 1;
            bits += 1;
        }
        bytes
    };
    BYTES[usize::from(bits)]
}
