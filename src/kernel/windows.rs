//! What lay around each move when it was played, for many moves of a game at once, and without a board.
//!
//! A vector holds several moves of one side, with a byte for each of the four directions. That byte starts as the
//! move's *place* along its line. Every earlier stone is then taken in turn: the difference of the two places says how
//! far off it is, and a table turns that into a bit of the move's *window*.
//!
//! ```text
//! along the line   . o x x * . x .  |     * is the move, and | the edge
//! distance         4 3 2 1   1 2 3  4
//! bit              3 2 1 0   4 5 6  7
//! own              . . 1 1   . 1 .  .
//! blocked          . 1 . .   . . .  1
//! ```
//!
//! No move waits for the one before it, as it would if stones were put on a board. The price is work that grows with the
//! square of a game's length.
//!
//! All that a move makes or spoils lies in its four windows. So they also tell, for either colour, which points win
//! after each ply and which threes and fours stand.

use super::{
    byte_lanes::{NONE, ONLY_FIRST_16},
    lanes::Lanes,
};
use crate::board::Size;

/// The most moves that are prepared at a time. They stay in the first-level cache.
pub(super) const MOST_MOVES: usize = 2048;
/// With room for a vector that starts at the last of them.
const ROOM: usize = MOST_MOVES + 128;

/// For the moves with an even and with an odd number: a byte for each direction, in their usual order.
type ByParity = [[[u8; 4]; ROOM / 2]; 2];

/// The moves of some games that follow one another, ready for [`Self::around`].
///
/// Up to 16×16, a place is `16 * line + position`, cut to a byte. A stone of another line can then seem near, but
/// only where that would be beyond the edge, which is blocked. On a `WIDE` board the lines are compared by themselves.
pub(super) struct Played<const WIDE: bool> {
    size: Size,
    moves: [u8; 2 * ROOM],
    places: ByParity,
    lines: ByParity,
}

/// The windows of some moves.
pub(super) struct Windows<V> {
    /// The mover's stones. Beyond the edge it may have any bits.
    pub own: V,
    /// The other side's stones, and what is off the board.
    pub blocked: V,
}

/// By the distance along the line, plus four.
const BIT_OF_DISTANCE: [u8; 16] = [8, 4, 2, 1, 0, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0];

/// A vector read from this hides a stone from as many moves as it starts before the middle, at four bytes each.
static HIDING: [[u8; 64]; 2] = [[u8::MAX; 64], [ONLY_FIRST_16; 64]];

/// Whether a board is too large for a place to name its line too.
pub(super) fn is_wide(size: Size) -> bool {
    size.rows().max(size.cols()) > 16
}

/// Stones, each with its place and its line.
type Row<'a> = (&'a [[u8; 4]], &'a [[u8; 4]]);

impl<const WIDE: bool> Played<WIDE> {
    #[inline(always)]
    pub fn new(size: Size) -> Self {
        Self { size, moves: [0; 2 * ROOM], places: [[[0; 4]; ROOM / 2]; 2], lines: [[[0; 4]; ROOM / 2]; 2] }
    }

    /// Takes at most [`MOST_MOVES`].
    #[inline(always)]
    pub fn fill<V: Lanes>(&mut self, moves: &[u16]) {
        let bytes: &[u8] = bytemuck::cast_slice(moves);
        self.moves[..bytes.len()].copy_from_slice(bytes);
        for at in (0..bytes.len()).step_by(V::BYTES) {
            let pairs = V::read(&self.moves[at..]).and(V::repeat([0x7f; 4]));
            self.put(pairs, 0, at);
            self.put(pairs, 1, at);
        }
    }

    /// Stores the first or the second move of each of the `pairs`.
    #[inline(always)]
    fn put<V: Lanes>(&mut self, pairs: V, parity: u8, at: usize) {
        let (col, rank) = (2 * parity, 2 * parity + 1);
        let mut places = pairs.pick([col, col, col, rank]);
        let lines = (pairs.pick([rank, col, col, col]))
            .add_bytes(pairs.pick([NONE, rank, NONE, NONE]))
            .sub_bytes(pairs.pick([NONE, NONE, rank, NONE]));
        if WIDE {
            lines.write(&mut self.lines[usize::from(parity)].as_flattened_mut()[at..]);
        } else {
            places = places.add_bytes(lines.shl(4).and(V::repeat([0xf0; 4])));
        }
        places.write(&mut self.places[usize::from(parity)].as_flattened_mut()[at..]);
    }

    /// `count` moves, of which the first has this `number`, and each next one is two further on.
    #[inline(always)]
    fn every_other(&self, number: usize, count: usize) -> Row<'_> {
        (&self.places[number % 2][number / 2..][..count], &self.lines[number % 2][number / 2..][..count])
    }

    /// The windows of move `ply`, from 0, of the game that begins at move `start`, and those of the same side's next
    /// moves, as many as fill a vector. The game's moves must be in turn, and each on a point of its own. Windows past its
    /// end mean nothing.
    #[inline(always)]
    pub fn around<V: Lanes>(&self, start: usize, ply: usize) -> Windows<V> {
        let in_vector = V::BYTES / 4;
        let first = start + ply;
        let movers = self.every_other(first, in_vector);
        let here = Here::<V, WIDE> {
            places: V::read(movers.0.as_flattened()).sub_bytes(V::repeat([4; 4])),
            lines: V::read(movers.1.as_flattened()),
        };
        let mut own = V::zero();
        let mut blocked = self.edges::<V>(first);

        // The stones that all these moves come after.
        let for_all = V::repeat([ONLY_FIRST_16; 4]);
        if ply % 2 == 1 {
            blocked = blocked.or(here.see(self.every_other(start, 1), 0, for_all));
        }
        let earlier = self.every_other(start + ply % 2, ply / 2);
        let their_replies = self.every_other(start + ply % 2 + 1, ply / 2);
        for turn in 0..ply / 2 {
            own = own.or(here.see(earlier, turn, for_all));
            blocked = blocked.or(here.see(their_replies, turn, for_all));
        }

        // And those that are played among them, which only the later ones see.
        let replies = self.every_other(first + 1, in_vector);
        for turn in 0..in_vector - 1 {
            let for_later = V::read(&HIDING.as_flattened()[64 - 4 * (turn + 1)..]);
            own = own.or(here.see(movers, turn, for_later));
            blocked = blocked.or(here.see(replies, turn, for_later));
        }
        Windows { own, blocked }
    }

    /// The bits that are off the board, for move `first` and the same side's next ones.
    #[inline(always)]
    fn edges<V: Lanes>(&self, first: usize) -> V {
        // The points between a move and each edge.
        const LEFT: u8 = 0;
        const BELOW: u8 = 1;
        const RIGHT: u8 = 2;
        const ABOVE: u8 = 3;
        let [rows, cols] = [self.size.rows() as u8, self.size.cols() as u8];
        let points = V::read(&self.moves[2 * first..]).and(V::repeat([0x7f; 4])).pick([0, 1, 0, 1]);
        // Flipping a byte's bits negates it and takes one away.
        let room = (points.xor(V::repeat([0, 0, u8::MAX, u8::MAX])))
            .add_bytes(V::repeat([0, u8::MAX, cols, rows + 1]))
            .saturating_add_bytes(V::repeat([ONLY_FIRST_16; 4]));
        let before = room.look_up([0x0f, 0x0e, 0x0c, 0x08, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]);
        let after = room.look_up([0xf0, 0xe0, 0xc0, 0x80, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]);
        // A column runs upwards here, and the other lines to the right. A diagonal can meet two edges at each end.
        (before.pick([LEFT, LEFT, LEFT, BELOW]).or(before.pick([NONE, ABOVE, BELOW, NONE])))
            .or(after.pick([RIGHT, RIGHT, RIGHT, ABOVE]).or(after.pick([NONE, BELOW, ABOVE, NONE])))
    }
}

/// The moves whose windows are being filled.
#[derive(Clone, Copy)]
struct Here<V, const WIDE: bool> {
    /// Less four, which is where a window starts.
    places: V,
    lines: V,
}

impl<V: Lanes, const WIDE: bool> Here<V, WIDE> {
    /// The bit of one of the stones of a row in each window, except where `hiding` is 255.
    #[inline(always)]
    fn see(self, (places, lines): Row, stone: usize, hiding: V) -> V {
        let distances = V::repeat(places[stone]).sub_bytes(self.places);
        let bits = distances.saturating_add_bytes(hiding).look_up(BIT_OF_DISTANCE);
        if WIDE { bits.and(V::repeat(lines[stone]).equal_bytes(self.lines)) } else { bits }
    }
}
