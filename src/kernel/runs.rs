//! Runs of five, by shift and AND.
//!
//! Both colours are searched at once. A *link* joins a stone to the next one in a direction if they have
//! the same colour, so five in a row is four links in a row, whoever owns them:
//!
//! ```text
//! stones   o x x x x x . o o
//! links    . 1 1 1 1 . . 1 .
//! heads    . 1 . . . . . . .     no link before, one here, one after
//! tails    . . . . 1 . . . .     a link before, one here, and for exactly five none after
//! ```
//!
//! A run starts where a head has a tail three steps on. Its colour is that of the stone there. The last
//! column and the guard never hold a link that points right, so a head is never so far right that the
//! search reads another row.

use super::{
    Lanes,
    shape::{Shape, with_shape},
};
use crate::board::{Colour, Direction, Stones};

/// Which runs of five or more win.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Winning {
    /// Whether a run of six or more wins, for Black and for White.
    pub overline: [bool; 2],
    /// Whether exactly five wins with an opposing stone at both ends.
    pub shut_in: bool,
}

/// The stones that are followed along `direction` by one of their own colour.
#[inline(always)]
pub(super) fn links<V: Lanes, const N: usize, const SLOT: i32>(
    shape: Shape<N, SLOT>,
    [black, white]: &[[V; N]; 2],
    direction: Direction,
) -> [V; N] {
    let mut links = [V::zero(); N];
    for word in 0..shape.words() {
        let black = black[word].and(shape.look(black, word, direction.step(), 1));
        links[word] = black.or(white[word].and(shape.look(white, word, direction.step(), 1)));
    }
    links
}

/// The first stone of every winning run along `direction`, of either colour.
#[inline(always)]
pub(super) fn starts<V: Lanes, const N: usize, const SLOT: i32>(
    shape: Shape<N, SLOT>,
    stones @ [black, white]: &[[V; N]; 2],
    direction: Direction,
    winning: Winning,
) -> [V; N] {
    let step = direction.step();
    let links = links(shape, stones, direction);
    let (mut starts, mut tails) = ([V::zero(); N], [V::zero(); N]);
    for word in 0..shape.words() {
        let (before, after) = (shape.look(&links, word, step, -1), shape.look(&links, word, step, 1));
        starts[word] = links[word].and(after).without(before);
        let too_long = match winning.overline {
            [true, true] => V::zero(),
            [false, true] => after.and(black[word]),
            [true, false] => after.and(white[word]),
            [false, false] => after,
        };
        tails[word] = links[word].and(before).without(too_long);
    }
    for (word, start) in starts.iter_mut().enumerate().take(shape.words()) {
        *start = start.and(shape.look(&tails, word, step, 3));
        if !winning.shut_in {
            // A stone just before a run is an opposing one, and so is one after the fifth but for a link.
            let before = shape.look(black, word, step, -1).or(shape.look(white, word, step, -1));
            let after = shape.look(black, word, step, 5).or(shape.look(white, word, step, 5));
            *start = start.without(before.and(after).without(shape.look(&links, word, step, 4)));
        }
    }
    starts
}

/// [`starts`] for each direction, in the order of [`Direction::ALL`]. Spelled out, so that each
/// direction's shifts are constants.
#[inline(always)]
fn all_starts<V: Lanes, const N: usize, const SLOT: i32>(
    shape: Shape<N, SLOT>,
    stones: &[[V; N]; 2],
    winning: Winning,
) -> [[V; N]; 4] {
    [
        starts(shape, stones, Direction::Across, winning),
        starts(shape, stones, Direction::DownRight, winning),
        starts(shape, stones, Direction::UpRight, winning),
        starts(shape, stones, Direction::Down, winning),
    ]
}

/// Calls `found` with the first stone and the direction of each winning run of one board.
pub(crate) fn first_stones(board: Stones, winning: Winning, mut found: impl FnMut(crate::Point, Direction)) {
    with_shape!(board.size, |shape| {
        let stones = [Colour::Black, Colour::White].map(|colour| {
            std::array::from_fn(|word| if word < shape.words() { board.word(colour, word) } else { 0 })
        });
        for (starts, &direction) in all_starts(shape, &stones, winning).iter().zip(Direction::ALL) {
            for (word, &bits) in starts.iter().enumerate().take(shape.words()) {
                for point in crate::board::ones(bits).filter_map(|bit| board.size.point_of_bit(word, bit)) {
                    found(point, direction);
                }
            }
        }
    });
}
