//! What lay around each move when it was played, for several games at once, and without a board.
//!
//! A vector holds the same move of several games, with a byte for each of the four directions. That byte starts as the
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
    games::Span,
    lanes::Lanes,
};
use crate::board::{Colour, Size};

/// The games that the widest vector holds.
const MOST_ABREAST: usize = 16;

/// As many games as fill a vector, side by side. A *turn* is a move of Black and White's reply.
///
/// Up to 16×16, a place is `16 * line + position`, cut to a byte. A stone of another line can then seem near, but
/// only where that would be beyond the edge, which is blocked. On a `WIDE` board the lines are compared by themselves.
pub(super) struct Abreast<V, const WIDE: bool> {
    size: Size,
    /// For each turn and each game, the two moves as the record file has them.
    turns: Vec<[[u8; 4]; MOST_ABREAST]>,
    /// For each turn, those of Black and those of White.
    places: Vec<[V; 2]>,
    lines: Vec<[V; 2]>,
}

/// The windows of one move of each game.
pub(super) struct Windows<V> {
    /// The mover's stones. Beyond the edge it may have any bits.
    pub own: V,
    /// The other side's stones, and what is off the board.
    pub blocked: V,
}

/// By the distance along the line, plus four.
const BIT_OF_DISTANCE: [u8; 16] = [8, 4, 2, 1, 0, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0];

/// Whether a board is too large for a place to name its line too.
pub(super) fn is_wide(size: Size) -> bool {
    size.rows().max(size.cols()) > 16
}

impl<V: Lanes, const WIDE: bool> Abreast<V, WIDE> {
    pub const GAMES: usize = V::BYTES / 4;

    #[inline(always)]
    pub fn new(size: Size, most_turns: usize) -> Self {
        let vectors = vec![[V::zero(); 2]; most_turns];
        Self { size, turns: vec![Default::default(); most_turns], lines: vectors.clone(), places: vectors }
    }

    /// Takes so many `turns` of at most [`Self::GAMES`] games. Their moves must be in turn, and each on a point of its own.
    #[inline(always)]
    pub fn fill(&mut self, moves: &[u16], games: impl Iterator<Item = Span>, turns: usize) {
        let rows = &mut self.turns[..turns];
        for (lane, game) in (0..Self::GAMES).zip(games) {
            // A shorter game runs on into the next, which keeps this loop as long as the one before.
            let (pairs, odd_move) = bytemuck::cast_slice::<_, u8>(&moves[game.start as usize..]).as_chunks();
            for (row, &pair) in rows.iter_mut().zip(pairs) {
                row[lane] = pair;
            }
            if let Some(row) = rows.get_mut(pairs.len()) {
                row[lane][..odd_move.len()].copy_from_slice(odd_move);
            }
        }
        for turn in 0..turns {
            self.put(turn, Colour::Black);
            self.put(turn, Colour::White);
        }
    }

    /// The columns and the ranks of a turn's moves.
    #[inline(always)]
    fn points(&self, turn: usize) -> V {
        V::read(self.turns[turn].as_flattened()).and(V::repeat([0x7f; 4]))
    }

    #[inline(always)]
    fn put(&mut self, turn: usize, colour: Colour) {
        let points = self.points(turn);
        let (col, rank) = (2 * colour as u8, 2 * colour as u8 + 1);
        let mut places = points.pick([col, col, col, rank]);
        let lines = (points.pick([rank, col, col, col]))
            .add_bytes(points.pick([NONE, rank, NONE, NONE]))
            .sub_bytes(points.pick([NONE, NONE, rank, NONE]));
        if WIDE {
            self.lines[turn][colour as usize] = lines;
        } else {
            places = places.add_bytes(lines.shl(4).and(V::repeat([0xf0; 4])));
        }
        self.places[turn][colour as usize] = places;
    }

    /// The windows of the move of `colour` in a turn, from 0. Those past the end of a game mean nothing.
    #[inline(always)]
    pub fn around(&self, turn: usize, colour: Colour) -> Windows<V> {
        let (mover, other) = (colour as usize, colour.other() as usize);
        let (places, lines) = (&self.places[..=turn], &self.lines[..=turn]);
        let here = Here::<V, WIDE> {
            places: places[turn][mover].sub_bytes(V::repeat([4; 4])),
            lines: lines[turn][mover],
        };
        let mut own = V::zero();
        let mut blocked = self.edges(turn, colour);
        if colour == Colour::White {
            blocked = blocked.or(here.see(places[turn][other], lines[turn][other]));
        }
        for earlier in 0..turn {
            own = own.or(here.see(places[earlier][mover], lines[earlier][mover]));
            blocked = blocked.or(here.see(places[earlier][other], lines[earlier][other]));
        }
        Windows { own, blocked }
    }

    /// The bits of those windows that are off the board.
    #[inline(always)]
    fn edges(&self, turn: usize, colour: Colour) -> V {
        // The points between a move and each edge.
        const LEFT: u8 = 0;
        const BELOW: u8 = 1;
        const RIGHT: u8 = 2;
        const ABOVE: u8 = 3;
        let [rows, cols] = [self.size.rows() as u8, self.size.cols() as u8];
        let (col, rank) = (2 * colour as u8, 2 * colour as u8 + 1);
        // Flipping a byte's bits negates it and takes one away.
        let room = (self.points(turn).pick([col, rank, col, rank]).xor(V::repeat([0, 0, u8::MAX, u8::MAX])))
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
    /// The bit that an earlier stone of each game has in each window.
    #[inline(always)]
    fn see(self, places: V, lines: V) -> V {
        let distances = places.sub_bytes(self.places).saturating_add_bytes(V::repeat([ONLY_FIRST_16; 4]));
        let bits = distances.look_up(BIT_OF_DISTANCE);
        if WIDE { bits.and(lines.equal_bytes(self.lines)) } else { bits }
    }
}
