//! What a move makes: fives, fours and threes, under any rule.

use super::{By, LineBoard, Rule, Track};
use crate::{
    board::{Colour, Point, ones},
    names::named,
};

named! {
    /// What a move makes. Where several apply, it is the first of these. `docs/rules.md` defines them.
    #[non_exhaustive]
    pub enum Makes ("effect of a move") {
        /// A winning run.
        Five = "five",
        /// One of Black's fouls under renju.
        Foul = "foul",
        /// Four in a row that win at either end, also once the other end is blocked.
        OpenFour = "open-four",
        /// Two fours.
        DoubleFour = "double-four",
        /// A four and a three.
        FourThree = "four-three",
        /// Stones that one more turns into a winning run.
        Four = "four",
        /// Two threes.
        DoubleThree = "double-three",
        /// Stones that one more turns into an open four.
        Three = "three",
        /// None of those. A pass and an illegal move make nothing.
        Nothing = "nothing",
    }
}

impl LineBoard {
    /// What a stone of `colour` would make on `point`.
    pub fn makes(&mut self, point: Point, colour: Colour, rule: Rule) -> Makes {
        match self.verdict_of_move(point, colour, rule).and_then(|verdict| verdict.by) {
            None => {}
            Some(By::Five) => return Makes::Five,
            Some(By::Illegal) => return Makes::Nothing,
            Some(_) => return Makes::Foul,
        }
        self.toggle(point, colour);
        let (mut has_open_four, mut fours, mut threes) = (false, 0, 0);
        for (line, bit) in Self::places(point) {
            let track = self.track(line, colour);
            let [_, with_three, _] = track.stretches();
            if with_three & Track::stretches_over(bit) == 0 {
                continue;
            }
            let fours_here = track.fours_through(bit, colour, rule);
            fours += fours_here;
            has_open_four |= track.is_open_four(bit, colour, rule);
            let opens = |end: u32| {
                track.with(1 << end).is_open_four(bit, colour, rule)
                    && self.verdict_of_move(Self::point(line, end), colour, rule).is_none()
            };
            threes += u32::from(fours_here == 0 && ones(track.free_ends(bit)).any(opens));
        }
        self.toggle(point, colour);
        match (fours, threes) {
            _ if has_open_four => Makes::OpenFour,
            (2.., _) => Makes::DoubleFour,
            (1, 1..) => Makes::FourThree,
            (1, 0) => Makes::Four,
            (0, 2..) => Makes::DoubleThree,
            (0, 1) => Makes::Three,
            (0, 0) => Makes::Nothing,
        }
    }
}

impl Track {
    /// The empty points at the ends of the run through `bit`. Only a stone there can lengthen it.
    fn free_ends(self, bit: u32) -> u64 {
        let run = self.run_through(bit);
        (1 << run.first >> 1 | 1 << (run.first + run.length)) & self.empty
    }

    /// Four in a row are one four, even if both ends win.
    fn fours_through(self, bit: u32, colour: Colour, rule: Rule) -> u32 {
        let winning_ends = self.winning_among(self.free_ends(bit), colour, rule).count_ones();
        if self.run_through(bit).length == 4 { winning_ends.min(1) } else { winning_ends }
    }

    fn is_open_four(self, bit: u32, colour: Colour, rule: Rule) -> bool {
        let ends = self.free_ends(bit);
        let wins_if_blocked = |block: u32| {
            let blocked = Self { opposing: self.opposing | 1 << block, ..self };
            blocked.winning_among(ends & !(1 << block), colour, rule) != 0
        };
        self.run_through(bit).length == 4 && ends.count_ones() == 2 && ones(ends).all(wins_if_blocked)
    }
}
