//! Judging stones that have no order.

use super::{
    rule::Rule,
    verdict::{Line, Outcome, Verdict},
};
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
    let mut black_won = false;
    let mut white_won = false;
    let mut best: Option<Line> = None;
    first_stones(stones, rule.winning(), |first, direction| {
        let colour = if stones.has(first, Colour::Black) { Colour::Black } else { Colour::White };
        let length = 5 + reach(stones, first.step(direction, 4), colour, direction, 1);
        let line = Line { first, direction, length: length as u8, colour };
        black_won |= colour == Colour::Black;
        white_won |= colour == Colour::White;
        best = Some(best.map_or(line, |best| best.min(line)));
    });
    let full =
        best.is_none() && stones.count(Colour::Black) + stones.count(Colour::White) == stones.size.area();
    Verdict::new(Outcome::of([black_won, white_won, full]), best)
}

/// The first winning run through the stone of `colour` on `point`.
pub(crate) fn line_through(stones: Stones, point: Point, colour: Colour, rule: Rule) -> Option<Line> {
    Direction::ALL.iter().filter_map(|&direction| winning_run(stones, point, colour, direction, rule)).min()
}

/// The run through `point` along `direction`, if it wins.
#[inline]
fn winning_run(
    stones: Stones,
    point: Point,
    colour: Colour,
    direction: Direction,
    rule: Rule,
) -> Option<Line> {
    let before = reach(stones, point, colour, direction, -1);
    let after = reach(stones, point, colour, direction, 1);
    let length = (before + 1 + after) as u8;
    if length < 5 {
        return None;
    }
    let is_opposed = |steps| stones.has(point.step(direction, steps), colour.other());
    let is_shut_in = is_opposed(-before - 1) && is_opposed(after + 1);
    let line = Line { first: point.step(direction, -before), direction, length, colour };
    rule.wins(colour, length.into(), is_shut_in).then_some(line)
}

/// How many stones of `colour` follow `from`, with `way` 1, or precede it, with -1.
#[inline]
fn reach(stones: Stones, from: Point, colour: Colour, direction: Direction, way: i32) -> i32 {
    (1..).take_while(|steps| stones.has(from.step(direction, steps * way), colour)).count() as i32
}
