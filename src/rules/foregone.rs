//! Results that an unfinished board shows without a search.

use super::{LineBoard, Outcome, Rule};
use crate::{
    board::{Colour, Direction, Point},
    names::named,
};

named! {
    /// What proves the result of an unfinished game, from the simplest on.
    #[non_exhaustive]
    pub enum ProvedBy ("proof") {
        /// The side to move can make five.
        FiveNext = "five-next",
        /// The other side threatens five, and no move stops that.
        Unstoppable = "unstoppable",
        /// Black is to move, and the one point where White would make five is forbidden.
        ForcedFoul = "forced-foul",
        /// The winner has a VCF, now or after every move of the loser.
        Vcf = "vcf",
        /// The winner has a forced win by threats, now or after every move of the loser.
        Vct = "vct",
        /// Neither side can ever make five.
        Dead = "dead",
    }
}

/// The result of an unfinished game with best play.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Proved {
    /// `Black`, `White` or `Draw`.
    pub result: Outcome,
    /// The simplest proof of it.
    pub by: ProvedBy,
    /// Moves in turn, from the side to move. After a forced foul it is the forbidden point, and on a dead board empty.
    pub line: Vec<Point>,
}

impl LineBoard {
    /// The proof that needs no search, on a board where nobody has won.
    pub fn foregone(&mut self, mover: Colour, rule: Rule) -> Option<Proved> {
        let other = mover.other();
        if let Some(&five) = self.winning_points(mover, rule).first() {
            return Some(Proved { result: mover.into(), by: ProvedBy::FiveNext, line: vec![five] });
        }
        let threats = self.winning_points(other, rule);
        let (by, line) = match threats[..] {
            [] => {
                return self.is_dead(rule).then(|| Proved {
                    result: Outcome::Draw,
                    by: ProvedBy::Dead,
                    line: Vec::new(),
                });
            }
            [first, ..] if !self.moves_that_stop(first, other, rule).is_empty() => return None,
            [block] => (ProvedBy::ForcedFoul, vec![block]),
            _ => (ProvedBy::Unstoppable, self.vain_block(&threats, mover, rule)),
        };
        Some(Proved { result: other.into(), by, line })
    }

    /// A block of one of the `threats`, and the five that follows. It is empty if each block is forbidden.
    fn vain_block(&mut self, threats: &[Point], mover: Colour, rule: Rule) -> Vec<Point> {
        let Some(&block) = threats.iter().find(|&&point| self.is_legal(point, mover, rule)) else {
            return Vec::new();
        };
        self.toggle(block, mover);
        let five = self.winning_points(mover.other(), rule).first().copied();
        self.toggle(block, mover);
        [block].into_iter().chain(five).collect()
    }

    /// Whether no five points in a row could win, even if one side got all the empty ones among them.
    fn is_dead(&self, rule: Rule) -> bool {
        let has_room = |line: usize, colour: Colour| {
            let track = self.track(line, colour);
            let room = track.own | track.empty;
            let mut firsts = (1..5).fold(room, |firsts, step| firsts & room >> step);
            if !rule.winning().overline_wins[colour as usize] {
                firsts &= !(track.own << 1 | track.own >> 5);
            }
            if !rule.winning().wins_when_shut_in {
                firsts &= !(track.opposing << 1 & track.opposing >> 5);
            }
            firsts != 0
        };
        let mut lines = Direction::ALL.iter().flat_map(|&direction| self.range(direction));
        !lines.any(|line| Colour::ALL.iter().any(|&colour| has_room(line, colour)))
    }
}
