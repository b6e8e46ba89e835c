//! Judging a game move by move.

use super::{LineBoard, Move, Outcome, Rule, Verdict, judge_board, split_setup};
use crate::board::{Colour, Size};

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

/// The verdict of Black's first foul under renju, in a game whose stones are each on a point of their own, and in which
/// nobody made five before the last move. The first `sound` of the `moves` are not tested.
pub(crate) fn first_foul(board: &mut LineBoard, size: Size, moves: &[Move], sound: usize) -> Option<Verdict> {
    board.reset(size);
    let setup = split_setup(moves).0.len();
    let (before, suspects) = moves.split_at(sound.max(setup));
    for stone in before {
        board.toggle(stone.target(), stone.colour());
    }
    for (ply, next) in (before.len() - setup + 1..).zip(suspects) {
        if next.colour() == Colour::Black
            && let Some(foul) = board.foul_at(next.target())
        {
            return Some(Verdict::forfeit(Colour::Black, foul).at(ply));
        }
        board.toggle(next.target(), next.colour());
    }
    None
}
