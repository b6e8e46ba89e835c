//! Plausible games from a quick player that makes and blocks threats.
//!
//! The player looks only along the lines through the last moves: it takes a five, blocks one, makes or
//! stops an open four, and otherwise plays the most crowded of a few points near the stones. Each of the
//! named players overlooks threats at a rate of its own, so that they differ in strength.

use std::fmt::Write;

use fastrand::Rng;

use crate::{
    board::{Colour, Direction, Point, Size, ones},
    error::Result,
    record::{Batch, Builder, Detail, Draft, OwnedBatch},
    rules::{LineBoard, Move, Outcome, Rule, Track},
    scan::in_order,
};

const PLAYERS: u32 = 12;

/// What to generate. The same recipe gives the same records on any number of threads.
#[derive(Clone, Copy)]
pub(crate) struct Recipe {
    pub count: u64,
    pub size: Size,
    pub rule: Rule,
    pub seed: u64,
    /// Keep only the final boards.
    pub positions: bool,
}

impl Recipe {
    pub fn run(self, threads: usize, mut deliver: impl FnMut(OwnedBatch) -> Result<()>) -> Result<()> {
        in_order(
            threads,
            |submit| (0..self.count).step_by(Batch::MOST).try_for_each(submit),
            |first| self.batches(first),
            |batches| batches.into_iter().try_for_each(&mut deliver),
        )
    }

    fn batches(self, first: u64) -> Vec<OwnedBatch> {
        let random =
            Rng::with_seed(Rng::with_seed(self.seed).u64(..) ^ Rng::with_seed(first).u64(..).rotate_left(32));
        let mut table = Table {
            rule: self.rule,
            random,
            lines: LineBoard::new(self.size),
            fives: Default::default(),
            fours: Default::default(),
        };
        let (mut draft, mut builder, mut batches) = (Draft::new(), Builder::default(), Vec::new());
        for _ in first..self.count.min(first.saturating_add(Batch::MOST as u64)) {
            draft.start(Some(self.size));
            draft.flags.set_rule(Some(self.rule));
            draft.flags.set_game(!self.positions);
            let black = table.random.u32(..PLAYERS);
            let players = [black, (black + table.random.u32(1..PLAYERS)) % PLAYERS];
            let result = table.play(players, &mut draft.moves);
            if !self.positions {
                draft.flags.set_recorded(Some(result));
                for (which, player) in Detail::ALL.into_iter().zip(players) {
                    write!(draft.texts[which as usize], "bot-{}", char::from(b'a' + player as u8)).ok();
                }
            }
            builder.push_draft(&draft, "", 0);
            if builder.is_full() {
                batches.extend(builder.finish());
            }
        }
        batches.extend(builder.finish());
        batches
    }
}

struct Table {
    rule: Rule,
    random: Rng,
    lines: LineBoard,
    /// For each colour, points that made five when they were noted.
    fives: [Vec<Point>; 2],
    /// Likewise, points that made an open four.
    fours: [Vec<Point>; 2],
}

impl Table {
    /// Plays a game, and returns its result. One game in eight has a limit, at which a side resigns.
    fn play(&mut self, players: [u32; 2], moves: &mut Vec<Move>) -> Outcome {
        let size = self.lines.size();
        self.lines.reset(size);
        self.fives.iter_mut().chain(&mut self.fours).for_each(Vec::clear);
        let limit = if self.random.u8(..8) == 0 { self.random.usize(10..60) } else { usize::MAX };
        for ply in 0..size.area() {
            let colour = Colour::after(ply);
            if ply == limit {
                return colour.other().into();
            }
            let mut point = self.choose(colour, players[colour as usize], moves);
            let is_foul = |table: &mut Self, point| {
                table.rule.restricts(colour) && table.lines.foul_at(point).is_some()
            };
            let mut has_fouled = is_foul(self, point);
            if has_fouled && self.random.u8(..8) != 0 {
                point = self.quiet_move(colour, moves);
                has_fouled = is_foul(self, point);
            }
            moves.push(Move::play(colour, point));
            if has_fouled {
                return Outcome::White;
            }
            if self.lines.win_at(point, colour, self.rule).is_some() {
                return colour.into();
            }
            self.place(point, colour);
        }
        Outcome::Draw
    }

    fn place(&mut self, point: Point, colour: Colour) {
        self.lines.toggle(point, colour);
        for (line, _) in LineBoard::places(point) {
            let track = self.lines.track(line, colour);
            if track.stretches()[1] != 0 {
                self.fives[colour as usize]
                    .extend(ones(track.wins(colour, self.rule)).map(|bit| LineBoard::point(line, bit)));
                self.fours[colour as usize]
                    .extend(ones(open_four_points(track)).map(|bit| LineBoard::point(line, bit)));
            }
        }
    }

    fn choose(&mut self, colour: Colour, player: u32, moves: &[Move]) -> Point {
        let (own, other) = (colour as usize, colour.other() as usize);
        let lines = &self.lines;
        let take =
            |points: &mut Vec<Point>| std::iter::from_fn(|| points.pop()).find(|&point| lines.is_free(point));
        let is_awake = self.random.u32(..100) >= 2 + 2 * player;
        if let Some(point) = take(&mut self.fives[own]).or_else(|| take(&mut self.fives[other])) {
            return point;
        }
        if is_awake && let Some(point) = take(&mut self.fours[own]).or_else(|| take(&mut self.fours[other])) {
            // The three's other points are spent too.
            self.fours.iter_mut().for_each(Vec::clear);
            return point;
        }
        self.quiet_move(colour, moves)
    }

    fn quiet_move(&mut self, colour: Colour, moves: &[Move]) -> Point {
        let size = self.lines.size();
        let Some(first) = moves.first().map(|first| first.target()) else {
            let is_central = self.random.u8(..3) != 0;
            return if is_central { size.at(size.rows() / 2, size.cols() / 2) } else { self.anywhere() };
        };
        let (mut best, mut looks) = (None, 0);
        for _ in 0..12 {
            let bits = self.random.u32(..) as usize;
            let from = if moves.len() < 3 {
                first
            } else {
                moves[moves.len() - 1 - (bits >> 8 & 0xff) * moves.len().min(10) / 256].target()
            };
            let reach = if moves.len() == 1 { 2 } else { 4 };
            let point = from.step(Direction::ALL[bits % 4], [1, -1, 2, -2][bits / 4 % reach]);
            if self.lines.is_free(point) {
                best = best.max(Some((self.crowding(point, colour), point)));
                looks += 1;
                if looks == 3 || moves.len() < 3 {
                    break;
                }
            }
        }
        best.map_or_else(|| self.anywhere(), |(_, point)| point)
    }

    /// How much a stone on `point` would add to lines that can still make five.
    fn crowding(&self, point: Point, colour: Colour) -> u32 {
        let worth = |(line, bit): (usize, u32)| {
            let track = self.lines.track(line, colour);
            let [two, three, _] = Track { own: track.own | 1 << bit, ..track }.stretches();
            let covers = |firsts: u64| u32::from(firsts << (63 - bit) >> 59 != 0);
            covers(two) + 3 * covers(three)
        };
        LineBoard::places(point).into_iter().map(worth).sum()
    }

    /// A free point; the board must have one.
    fn anywhere(&mut self) -> Point {
        let size = self.lines.size();
        loop {
            let point = size.at(self.random.usize(..size.rows()), self.random.usize(..size.cols()));
            if self.lines.is_free(point) {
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
