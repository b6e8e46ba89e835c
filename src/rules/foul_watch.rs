//! Black's forbidden points after each move of a game.
//!
//! A point can be forbidden only if its own four lines show more than one three and one four. Only a black stone in a
//! stretch of five with it can bring that about. So each black stone adds a few suspects, and no other point is tested.

use super::{LineBoard, Move, Track};
use crate::board::{Colour, Point, Size, ones};

pub(crate) struct FoulWatch {
    board: LineBoard,
    suspects: Vec<Point>,
}

impl FoulWatch {
    pub fn new() -> Self {
        Self { board: LineBoard::new(Size::STANDARD), suspects: Vec::new() }
    }

    /// Begins again on an empty board.
    pub fn reset(&mut self, size: Size) {
        self.board.reset(size);
        self.suspects.clear();
    }

    #[inline]
    pub fn play(&mut self, stone: Move) {
        if !self.board.play(stone) || stone.colour() == Colour::White {
            return;
        }
        for (line, bit) in LineBoard::places(stone.target()) {
            let track = self.board.track(line, Colour::Black);
            let [with_two, ..] = track.stretches();
            for gap in ones(track.gaps(with_two & Track::stretches_over(bit))) {
                let point = LineBoard::point(line, gap);
                if self.board.may_be_forbidden(point) && !self.suspects.contains(&point) {
                    self.suspects.push(point);
                }
            }
        }
    }

    /// Visits the points that are forbidden now, in no order.
    #[inline]
    pub fn visit_forbidden(&mut self, mut visit: impl FnMut(Point)) {
        let board = &mut self.board;
        self.suspects.retain(|&point| {
            if !board.is_free(point) {
                return false;
            }
            if board.foul_at(point).is_some() {
                visit(point);
                return true;
            }
            board.may_be_forbidden(point)
        });
    }
}
