//! Judging a game move by move.

use super::{By, LineBoard, Move, Outcome, Rule, Verdict, judge_board, split_setup};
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

/// Judges set-up stones and moves, using `lines` as the board.
pub(crate) fn replay(lines: &mut LineBoard, size: Size, moves: &[Move], rule: Rule) -> Verdict {
    lines.reset(size);
    let (setup, moves) = split_setup(moves);
    let mut free = size.area() - setup.iter().filter(|&&stone| lines.play(stone)).count();
    if !setup.is_empty() {
        let verdict = judge_board(&lines.to_board(), rule);
        if verdict.by.is_some() {
            return verdict;
        }
    }
    for (ply, &next) in (1..).zip(moves) {
        let (colour, point) = (next.colour(), next.target());
        if !lines.is_free(point) {
            match next.point() {
                Some(_) => return Verdict::forfeit(colour, By::Illegal).at(ply),
                None => continue,
            }
        }
        if rule.restricts(colour) {
            // For Black in renju, one table answers for fives and fouls alike.
            if let Some(verdict) = lines.renju_verdict(point) {
                return verdict.at(ply);
            }
        } else if let Some(line) = lines.win_at(point, colour, rule) {
            return Verdict::new(colour.into(), Some(line)).at(ply);
        }
        lines.toggle(point, colour);
        free -= 1;
        if free == 0 {
            return Verdict::new(Outcome::Draw, None).at(ply);
        }
    }
    Verdict::UNFINISHED
}

impl LineBoard {
    /// Puts the move's stone on the board if its point is free, and says whether it did.
    #[inline]
    pub fn play(&mut self, stone: Move) -> bool {
        let free = self.is_free(stone.target());
        if free {
            self.toggle(stone.target(), stone.colour());
        }
        free
    }
}
