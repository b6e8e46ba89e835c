//! Judging stones that have no order.

use super::{Line, Outcome, Rule, Verdict};
use crate::{
    board::{Board, Colour, Direction, Point, Stones},
    kernel::first_stones,
};

/// Judges one position. Fouls need an order of moves, so under renju Black's overline is just no win.
///
/// ```
/// use fivescan::{Board, Colour, Outcome, Rule, Size, judge_board};
///
/// let mut board = Board::new(Size::STANDARD);
/// for name in ["c3", "d4", "e5", "f6", "g7", "h8"] {
///     board.place(name.parse()?, Colour::Black)?;
/// }
/// assert_eq!(judge_board(&board, Rule::Freestyle).outcome, Outcome::Black);
/// assert_eq!(judge_board(&board, Rule::Standard).outcome, Outcome::Unfinished);
/// # Ok::<(), fivescan::Error>(())
/// ```
pub fn judge_board(board: &Board, rule: Rule) -> Verdict {
    judge_stones(board.stones(), rule)
}

pub(crate) fn judge_stones(stones: Stones, rule: Rule) -> Verdict {
    let (mut won, mut best) = ([false; 2], None::<Line>);
    first_stones(stones, rule.winning(), |first, direction| {
        let colour = if stones.has(first, Colour::Black) { Colour::Black } else { Colour::White };
        let length = 5 + reach(stones, first.step(direction, 4), colour, direction, 1);
        let line = Line { first, direction, length: length as u8, colour };
        won[colour as usize] = true;
        best = Some(best.map_or(line, |best| best.min(line)));
    });
    let full =
        best.is_none() && stones.count(Colour::Black) + stones.count(Colour::White) == stones.size.area();
    Verdict::new(Outcome::of([won[0], won[1], full]), best)
}

/// The first winning run through the stone of `colour` on `point`.
pub(crate) fn line_through(stones: Stones, point: Point, colour: Colour, rule: Rule) -> Option<Line> {
    let line = |&direction: &Direction| {
        let (back, on) =
            (reach(stones, point, colour, direction, -1), reach(stones, point, colour, direction, 1));
        let opposed = |steps| stones.has(point.step(direction, steps), colour.other());
        let length = (back + 1 + on) as u8;
        (length >= 5 && rule.wins(colour, length.into(), opposed(-back - 1) && opposed(on + 1)))
            .then(|| Line { first: point.step(direction, -back), direction, length, colour })
    };
    Direction::ALL.iter().filter_map(line).min()
}

/// How many stones of `colour` follow `from`, with `way` 1, or precede it, with -1.
#[inline]
fn reach(stones: Stones, from: Point, colour: Colour, direction: Direction, way: i32) -> i32 {
    (1..).take_while(|steps| stones.has(from.step(direction, steps * way), colour)).count() as i32
}
