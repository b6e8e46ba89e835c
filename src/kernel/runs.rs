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
    lanes::Lanes,
    shape::{Shape, with_shape},
};
use crate::board::{Colour, Direction, Point, Stones, ones};

/// Which runs of five or more win.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Winning {
    /// Whether a run of six or more wins, for Black and for White.
    pub overline_wins: [bool; 2],
    /// Whether exactly five wins with an opposing stone at both ends.
    pub wins_when_shut_in: bool,
}

/// The stones that are followed along `direction` by one of their own colour.
#[inline(always)]
fn links<V: Lanes, const N: usize, const SLOT: i32>(
    shape: Shape<N, SLOT>,
    [black, white]: &[[V; N]; 2],
    direction: Direction,
) -> [V; N] {
    let mut links = [V::zero(); N];
    for word in 0..shape.words() {
        let black = black[word].and(shape.look(black, word, direction.step(), 1));
        links[word] = black.or_both(white[word], shape.look(white, word, direction.step(), 1));
    }
    links
}

/// The first of every two links in a row.
#[inline(always)]
fn double_links<V: Lanes, const N: usize, const SLOT: i32>(
    shape: Shape<N, SLOT>,
    stones: &[[V; N]; 2],
    direction: Direction,
) -> [V; N] {
    let links = links(shape, stones, direction);
    let mut doubles = [V::zero(); N];
    for word in 0..shape.words() {
        doubles[word] = links[word].and(shape.look(&links, word, direction.step(), 1));
    }
    doubles
}

/// Adds to `fives` the first stone of every five in a row along `direction`; an overline has several.
#[inline(always)]
pub(super) fn add_fives<V: Lanes, const N: usize, const SLOT: i32>(
    shape: Shape<N, SLOT>,
    stones: &[[V; N]; 2],
    direction: Direction,
    fives: &mut [V; N],
) {
    let doubles = double_links(shape, stones, direction);
    for word in 0..shape.words() {
        fives[word] = fives[word].or_both(doubles[word], shape.look(&doubles, word, direction.step(), 2));
    }
}

/// The lanes in which a bitboard has more than one bit.
#[inline(always)]
pub(super) fn has_several<V: Lanes>(bitboard: &[V]) -> u8 {
    let mut seen = V::zero();
    let mut again = V::zero();
    for &word in bitboard {
        again = again.or_both(seen, word);
        seen = seen.or(word);
    }
    // Either two words share a bit, or `seen` has two, in which case it shares one with `seen - 1`.
    again.or_both(seen, seen.add(V::splat(u64::MAX))).nonzero()
}

/// Adds to `starts` the first stone of every winning run along `direction`, of either colour.
#[inline(always)]
pub(super) fn add_starts<V: Lanes, const N: usize, const SLOT: i32>(
    shape: Shape<N, SLOT>,
    stones @ [black, white]: &[[V; N]; 2],
    direction: Direction,
    winning: Winning,
    starts: &mut [V; N],
) {
    let step = direction.step();
    let links = links(shape, stones, direction);
    let mut heads = [V::zero(); N];
    let mut tails = [V::zero(); N];
    for word in 0..shape.words() {
        let before = shape.look(&links, word, step, -1);
        let after = shape.look(&links, word, step, 1);
        heads[word] = links[word].and_without(after, before);
        tails[word] = match winning.overline_wins {
            [true, true] => links[word].and(before),
            [false, true] => links[word].and_without(before, after.and(black[word])),
            [true, false] => links[word].and_without(before, after.and(white[word])),
            [false, false] => links[word].and_without(before, after),
        };
    }
    for (word, mut head) in heads.into_iter().enumerate().take(shape.words()) {
        if !winning.wins_when_shut_in {
            // A stone just before a run is an opposing one, or the run would start there. A stone after
            // the fifth is an opposing one unless a link joins the two.
            let before = shape.look(black, word, step, -1).or(shape.look(white, word, step, -1));
            let after = shape.look(black, word, step, 5).or(shape.look(white, word, step, 5));
            head = head.without(before.and_without(after, shape.look(&links, word, step, 4)));
        }
        starts[word] = starts[word].or_both(head, shape.look(&tails, word, step, 3));
    }
}

/// Calls `found` with the first stone and the direction of each winning run of one board.
pub(crate) fn first_stones(board: Stones, winning: Winning, mut found: impl FnMut(Point, Direction)) {
    with_shape!(board.size, |shape| {
        let stones = [Colour::Black, Colour::White].map(|colour| {
            std::array::from_fn(|word| if word < shape.words() { board.word(colour, word) } else { 0 })
        });
        // Spelled out, so that each direction's shifts are constants.
        let mut starts = [stones[0].map(|_| 0_u64); 4];
        add_starts(shape, &stones, Direction::Across, winning, &mut starts[0]);
        add_starts(shape, &stones, Direction::DownRight, winning, &mut starts[1]);
        add_starts(shape, &stones, Direction::UpRight, winning, &mut starts[2]);
        add_starts(shape, &stones, Direction::Down, winning, &mut starts[3]);
        for (starts, &direction) in starts.iter().zip(Direction::ALL) {
            for (word, &bits) in starts.iter().enumerate().take(shape.words()) {
                for point in ones(bits).filter_map(|bit| board.size.point_of_bit(word, bit)) {
                    found(point, direction);
                }
            }
        }
    });
}
