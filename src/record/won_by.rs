//! How a game was won.

use super::Record;
use crate::{
    board::Colour,
    names::named,
    rules::{By, LineBoard, Makes, Move, Outcome, Rule, split_setup, with_line_board},
};

named! {
    /// How a game was won. `docs/rules.md` defines each way.
    #[non_exhaustive]
    pub enum WonBy ("way to win") {
        /// An open four that came from no four-three.
        OpenFour = "open-four",
        /// A four and a three with one stone.
        FourThree = "four-three",
        /// Two fours with one stone.
        DoubleFour = "double-four",
        /// A four that Black was forbidden to block.
        ForcedFoul = "forced-foul",
        /// A plain four that was not blocked.
        Four = "four",
        /// A foul that nothing forced.
        Foul = "foul",
        /// Nothing that the last moves show, as after a loss on time or an early resignation.
        Other = "other",
        /// The record names no rule, and the way depends on it.
        Unknown = "unknown",
    }
}

impl Record<'_> {
    /// How it was won, if it is a game whose [result](Self::result) has a winner. A sample is no game.
    ///
    /// ```
    /// use fivescan::{Game, Record, Rule, Size, WonBy};
    ///
    /// let game = Game::parse("h8 a1 i8 a3 j8 a5 k8 l8 g8", Size::STANDARD, Rule::Renju)?;
    /// assert_eq!(Record::new(&game).won_by(), Some(WonBy::OpenFour));
    /// # Ok::<(), fivescan::Error>(())
    /// ```
    pub fn won_by(&self) -> Option<WonBy> {
        Some(self.way_and_forced_foul()?.0)
    }

    /// The foul that Black played, or else the one that Black was forced to.
    pub fn foul(&self) -> Option<By> {
        self.played_foul().or_else(|| self.way_and_forced_foul()?.1).or_else(|| self.foregone_foul())
    }

    fn played_foul(&self) -> Option<By> {
        self.verdict().by.filter(|by| matches!(by, By::Overline | By::DoubleFour | By::DoubleThree))
    }

    fn way_and_forced_foul(&self) -> Option<(WonBy, Option<By>)> {
        let winner = match self.result().filter(|_| self.raw.flags.is_game() && !self.is_sample())? {
            Outcome::Black => Colour::Black,
            Outcome::White => Colour::White,
            _ => return None,
        };
        let under = |rule| with_line_board(|board| way_under(rule, self, winner, board));
        if let Some(rule) = self.rule() {
            return Some(under(rule));
        }
        let way = under(Rule::ALL[0]);
        Some(if Rule::ALL[1..].iter().all(|&rule| under(rule) == way) { way } else { (WonBy::Unknown, None) })
    }
}

/// The way, and the foul if one was forced. It takes the game's last moves back one by one.
fn way_under(rule: Rule, record: &Record, winner: Colour, board: &mut LineBoard) -> (WonBy, Option<By>) {
    let verdict = record.verdict();
    if verdict.by.is_some() && verdict.outcome != winner.into() {
        return (WonBy::Other, None);
    }
    let (setup, played) = split_setup(record.raw.moves);
    let before_end = verdict.by.map_or(played.len(), |_| verdict.ply.unwrap_or(1) as usize - 1);
    let mut moves = &played[..before_end];
    board.reset(record.size());
    for &stone in setup.iter().chain(moves) {
        board.play(stone);
    }
    let can_win = |board: &LineBoard, colour| !board.winning_points(colour, rule).is_empty();
    let is_winners_turn = moves.last().is_some_and(|last| last.colour() != winner);
    let has_five = verdict.by == Some(By::Five) || (is_winners_turn && can_win(board, winner));
    let otherwise = match record.played_foul() {
        _ if has_five => WonBy::Four,
        Some(_) => WonBy::Foul,
        None => WonBy::Other,
    };

    take_back_to_last_of(winner, &mut moves, board);
    let could_lose = can_win(board, winner.other());
    if could_lose && !has_five {
        return (otherwise, None);
    }
    if !could_lose
        && rule.restricts(winner.other())
        && let [block] = board.winning_points(winner, rule)[..]
        && let Some(foul) = board.foul_at(block)
    {
        return (WonBy::ForcedFoul, Some(foul));
    }
    let mut take_back_a_turn = || {
        take_back_to_last_of(winner, &mut moves, board);
        let last = take_back(&mut moves, board)?;
        Some(board.makes(last.target(), winner, rule))
    };
    let way = match take_back_a_turn() {
        Some(Makes::OpenFour) if take_back_a_turn() == Some(Makes::FourThree) => WonBy::FourThree,
        Some(Makes::OpenFour) => WonBy::OpenFour,
        Some(Makes::FourThree) => WonBy::FourThree,
        Some(Makes::DoubleFour) => WonBy::DoubleFour,
        _ => otherwise,
    };
    (way, None)
}

fn take_back_to_last_of(colour: Colour, moves: &mut &[Move], board: &mut LineBoard) {
    while moves.last().is_some_and(|last| last.colour() != colour) {
        take_back(moves, board);
    }
}

fn take_back(moves: &mut &[Move], board: &mut LineBoard) -> Option<Move> {
    let &last = moves.split_off_last()?;
    if board.size().contains(last.target()) {
        board.toggle(last.target(), last.colour());
    }
    Some(last)
}
