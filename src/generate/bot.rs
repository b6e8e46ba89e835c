//! A quick player that makes and blocks threats.
//!
//! It looks only along the lines through the last moves: it takes a five, blocks one, makes or stops an open
//! four, and otherwise plays the most crowded of a few points near the stones. Each of the named players
//! overlooks threats at a rate of its own, so that they differ in strength.

use fastrand::Rng;

use crate::{
    board::{Colour, Direction, Point, Size, ones},
    rules::{LineBoard, Move, Outcome, Rule, Track},
};

pub(super) const PLAYERS: u32 = 12;

/// A board at which the bots play one game after another.
pub(super) struct Table {
    rule: Rule,
    pub random: Rng,
    board: LineBoard,
    /// For each colour, points that made five when they were noted.
    fives: [Vec<Point>; 2],
    /// Likewise, points that made an open four.
    fours: [Vec<Point>; 2],
}

impl Table {
    pub fn new(size: Size, rule: Rule, random: Rng) -> Self {
        Self {
            rule,
            random,
            board: LineBoard::new(size),
            fives: Default::default(),
            fours: Default::default(),
        }
    }

    /// Plays a game between Black's and White's player, and returns its result. In one game of eight, a side
    /// resigns at a random move.
    pub fn play(&mut self, players: [u32; 2], moves: &mut Vec<Move>) -> Outcome {
        let size = self.board.size();
        self.board.reset(size);
        self.fives.iter_mut().chain(&mut self.fours).for_each(Vec::clear);
        let resigning_ply = if self.random.u8(..8) == 0 { self.random.usize(10..60) } else { usize::MAX };
        for ply in 0..size.area() {
            let colour = Colour::after(ply);
            if ply == resigning_ply {
                return colour.other().into();
            }
            let mut point = self.choose(colour, players[colour as usize], moves);
            let mut is_foul = self.board.is_forbidden(point, colour, self.rule);
            // A bot notices seven of eight fouls, and then tries one other move.
            if is_foul && self.random.u8(..8) != 0 {
                point = self.quiet_move(colour, moves);
                is_foul = self.board.is_forbidden(point, colour, self.rule);
            }
            moves.push(Move::play(colour, point));
            if is_foul {
                return Outcome::White;
            }
            if self.board.win_at(point, colour, self.rule).is_some() {
                return colour.into();
            }
            self.place(point, colour);
        }
        Outcome::Draw
    }

    /// Puts a stone down, and notes the threats on its four lines.
    fn place(&mut self, point: Point, colour: Colour) {
        self.board.toggle(point, colour);
        for (line, _) in LineBoard::places(point) {
            let track = self.board.track(line, colour);
            let [_, with_three_stones, _] = track.stretches();
            if with_three_stones != 0 {
                let points = |bits| ones(bits).map(move |bit| LineBoard::point(line, bit));
                self.fives[colour as usize].extend(points(track.wins(colour, self.rule)));
                self.fours[colour as usize].extend(points(open_four_points(track)));
            }
        }
    }

    fn choose(&mut self, colour: Colour, player: u32, moves: &[Move]) -> Point {
        let own = colour as usize;
        let other = colour.other() as usize;
        let board = &self.board;
        let take_free =
            |points: &mut Vec<Point>| std::iter::from_fn(|| points.pop()).find(|&point| board.is_free(point));
        let percent_overlooked = 2 + 2 * player;
        let sees_threes = self.random.u32(..100) >= percent_overlooked;
        if let Some(point) = take_free(&mut self.fives[own]).or_else(|| take_free(&mut self.fives[other])) {
            return point;
        }
        if sees_threes
            && let Some(point) = take_free(&mut self.fours[own]).or_else(|| take_free(&mut self.fours[other]))
        {
            // The three's other points are spent too.
            self.fours.iter_mut().for_each(Vec::clear);
            return point;
        }
        self.quiet_move(colour, moves)
    }

    /// The most crowded of three free points near the last moves.
    fn quiet_move(&mut self, colour: Colour, moves: &[Move]) -> Point {
        const MOST_TRIES: usize = 12;
        if moves.is_empty() {
            let size = self.board.size();
            let is_central = self.random.u8(..3) != 0;
            return if is_central { size.at(size.rows() / 2, size.cols() / 2) } else { self.anywhere() };
        }
        let wanted = if moves.len() < 3 { 1 } else { 3 };
        let mut best = None;
        let mut found = 0;
        for _ in 0..MOST_TRIES {
            let point = self.point_near(moves);
            if self.board.is_free(point) {
                best = best.max(Some((self.crowding(point, colour), point)));
                found += 1;
                if found == wanted {
                    break;
                }
            }
        }
        best.map_or_else(|| self.anywhere(), |(_, point)| point)
    }

    /// A point one or two steps from one of the last ten moves. As in renju, the second move is next to the first
    /// and the third is near it.
    #[inline]
    fn point_near(&mut self, moves: &[Move]) -> Point {
        // One random number serves all three choices.
        let bits = self.random.u32(..) as usize;
        let moves_back = (bits >> 8 & 0xff) * moves.len().min(10) / 256;
        let from = if moves.len() < 3 { moves[0] } else { moves[moves.len() - 1 - moves_back] };
        let steps: &[i32] = if moves.len() == 1 { &[1, -1] } else { &[1, -1, 2, -2] };
        from.target().step(Direction::ALL[bits % 4], steps[bits / 4 % steps.len()])
    }

    /// How much a stone on `point` would add to lines that can still make five.
    fn crowding(&self, point: Point, colour: Colour) -> u32 {
        let worth = |(line, bit): (usize, u32)| {
            let track = self.board.track(line, colour);
            let [with_two, with_three, _] = Track { own: track.own | 1 << bit, ..track }.stretches();
            // Whether one of these stretches starts at the point or at one of the four before it.
            let covers_point = |firsts: u64| u32::from(firsts << (63 - bit) >> 59 != 0);
            covers_point(with_two) + 3 * covers_point(with_three)
        };
        LineBoard::places(point).into_iter().map(worth).sum()
    }

    /// A free point; the board must have one.
    fn anywhere(&mut self) -> Point {
        let size = self.board.size();
        loop {
            let point = size.at(self.random.usize(..size.rows()), self.random.usize(..size.cols()));
            if self.board.is_free(point) {
                return point;
            }
        }
    }
}

/// The points that make four in a row with both ends empty.
fn open_four_points(Track { own, empty, .. }: Track) -> u64 {
    let ends = empty << 1 & empty >> 4;
    let with_gap_at =
        |gap: u32| (0..4).fold(ends, |firsts, n| firsts & if n == gap { empty } else { own } >> n) << gap;
    (0..4).map(with_gap_at).fold(0, |points, more| points | more)
}
