//! Judging a game move by move.

use super::{LineBoard, Move, Outcome, Rule, Verdict, judge_board, split_setup};
use crate::board::{Colour, Point, Size};

/// Judges a game in which Black moves first and the colours alternate; `None` is a pass.
///
/// The game ends at the first move that wins, is forbidden, is illegal, or fills the board. What follows
/// changes nothing.
///
/// ```
/// use fivescan::{By, Outcome, Rule, Size, judge_game};
///
/// let moves = "h8 a1 h9 a3 i10 a5 j10 a7 h10".split(' ').map(|name| name.parse().ok());
/// let verdict = judge_game(Size::STANDARD, moves, Rule::Renju);
/// assert_eq!((verdict.outcome, verdict.by, verdict.ply), (Outcome::White, Some(By::DoubleThree), Some(9)));
/// ```
pub fn judge_game(size: Size, moves: impl IntoIterator<Item = Option<Point>>, rule: Rule) -> Verdict {
    let coloured = |(ply, point): (usize, Option<Point>)| {
        point.map_or(Move::pass(Colour::after(ply)), |point| Move::play(Colour::after(ply), point))
    };
    let moves: Vec<Move> = moves.into_iter().enumerate().map(coloured).collect();
    replay(&mut LineBoard::new(size), size, &moves, rule)
}

/// Judges set-up stones and moves. `board` is only room to work in, which callers reuse from game to game.
pub(crate) fn replay(board: &mut LineBoard, size: Size, moves: &[Move], rule: Rule) -> Verdict {
    board.reset(size);
    let (setup, played) = split_setup(moves);
    let mut empty_points = size.area();
    for &stone in setup {
        empty_points -= usize::from(board.play(stone));
    }
    if !setup.is_empty() {
        let verdict = judge_board(&board.to_board(), rule);
        if verdict.by.is_some() {
            return verdict;
        }
    }
    for (ply, next) in (1..).zip(played) {
        let Some(point) = next.point() else { continue };
        if let Some(verdict) = board.verdict_of_move(point, next.colour(), rule) {
            return verdict.at(ply);
        }
        board.toggle(point, next.colour());
        empty_points -= 1;
        if empty_points == 0 {
            return Verdict::new(Outcome::Draw, None).at(ply);
        }
    }
    Verdict::UNFINISHED
}
