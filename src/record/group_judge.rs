//! The verdicts of the records that have one size, from the kernels.
//!
//! Nearly every game ends as its final board says. The kernels find the few that may not, and only those are replayed.

use std::{cell::OnceCell, ops::Range};

use super::{Group, Moves, VerdictKeys};
use crate::{
    board::{Colour, LANES, Stones, ones},
    kernel::{Kernel, Span, Wins},
    rules::{LineBoard, Outcome, Rule, Verdict, first_foul, judge_stones, line_through, replay, split_setup},
};

/// Each kernel is asked when a record first needs it, and then about all the boards.
///
/// Where a method has `WITH_LINE`, it may leave the winning line out of the verdict unless that is true.
pub(super) struct GroupJudge<'a> {
    kernel: Kernel,
    group: Group<'a>,
    moves: Moves<'a>,
    /// One for each board.
    pub games: Vec<Span>,
    are_in_turn: OnceCell<Vec<bool>>,
    /// A bit for each board.
    in_need_of_replay: OnceCell<Vec<u8>>,
    by_rule: [OnceCell<Box<UnderRule>>; Rule::ALL.len()],
}

struct UnderRule {
    wins: Wins,
    keys: OnceCell<VerdictKeys>,
    doubts: OnceCell<Doubts>,
}

/// The games that may not end as their final boards say.
struct Doubts {
    /// A bit for each board.
    games: Vec<u8>,
    /// Under renju, for each of those, the moves outside which there is no foul.
    suspects: Vec<Range<u16>>,
}

/// The games of a group under one rule, for a loop that cannot afford to ask for each kernel's answer every time.
pub(super) struct UsualGames<'j> {
    games: &'j [Span],
    keys: &'j VerdictKeys,
    doubts: &'j [u8],
    are_in_turn: &'j [bool],
}

impl UsualGames<'_> {
    /// The verdict and the length of a game that is in turn and ends as its final board says, with one five at most.
    #[inline(always)]
    pub fn get(&self, board: usize) -> Option<(Verdict, usize)> {
        if has(self.doubts, board) | !self.are_in_turn[board] {
            return None;
        }
        let plies = self.games[board].len();
        Some((self.keys.verdict(board)?.at(plies), plies))
    }
}

impl Doubts {
    /// Those of one game must come in order.
    fn suspect(&mut self, board: usize, plies: Range<u16>) {
        self.games[board / LANES] |= 1 << (board % LANES);
        let so_far = &mut self.suspects[board];
        *so_far = if so_far.end == 0 { plies.start } else { so_far.start }..plies.end;
    }
}

#[inline(always)]
fn has(bits: &[u8], board: usize) -> bool {
    bits[board / LANES] >> (board % LANES) & 1 != 0
}

impl<'a> GroupJudge<'a> {
    /// Its `games` have yet to be filled in.
    pub fn new(kernel: Kernel, group: Group<'a>, moves: Moves<'a>) -> Self {
        Self {
            kernel,
            group,
            moves,
            games: Vec::new(),
            are_in_turn: OnceCell::new(),
            in_need_of_replay: OnceCell::new(),
            by_rule: Default::default(),
        }
    }

    /// Spares it working out `wins`.
    pub fn take_wins(&self, rule: Rule, wins: Wins) {
        self.by_rule[rule as usize].get_or_init(|| UnderRule::new(wins));
    }

    #[inline(always)]
    fn under(&self, rule: Rule) -> &UnderRule {
        let Group { size, blocks, .. } = self.group;
        self.by_rule[rule as usize]
            .get_or_init(|| UnderRule::new(self.kernel.wins(size, blocks, rule.winning())))
    }

    #[inline(always)]
    pub fn keys(&self, rule: Rule) -> &VerdictKeys {
        let under = self.under(rule);
        under.keys.get_or_init(|| VerdictKeys::of(self.kernel, self.group, &under.wins))
    }

    /// For each board, whether its game has no set-up stones, and alternates from Black.
    #[inline(always)]
    pub fn are_in_turn(&self) -> &[bool] {
        self.are_in_turn.get_or_init(|| self.kernel.are_in_turn(self.moves.bits(), &self.games))
    }

    fn in_need_of_replay(&self) -> &[u8] {
        let Group { size, blocks, .. } = self.group;
        self.in_need_of_replay
            .get_or_init(|| self.kernel.in_need_of_replay(size, blocks, self.moves.bits(), &self.games))
    }

    #[inline(always)]
    fn doubts(&self, rule: Rule) -> &Doubts {
        let under = self.under(rule);
        under.doubts.get_or_init(|| {
            let mut doubts = Doubts { games: self.in_need_of_replay().to_vec(), suspects: Vec::new() };
            if rule.restricts(Colour::Black) {
                self.add_possible_fouls(&under.wins, &mut doubts);
            }
            doubts
        })
    }

    fn add_possible_fouls(&self, wins: &Wins, doubts: &mut Doubts) {
        let mut screened = self.games.clone();
        doubts.suspects = vec![0..0; screened.len()];
        for (board, (game, &is_in_turn)) in screened.iter_mut().zip(self.are_in_turn()).enumerate() {
            if is_in_turn && !has(&doubts.games, board) {
                // A move that makes five is no foul.
                game.end -= u32::from(has(&wins.black, board));
            } else {
                doubts.suspect(board, 0..game.len() as u16);
                game.end = game.start;
            }
        }
        for suspect in self.kernel.screen_for_fouls(self.group.size, self.moves.bits(), &screened) {
            doubts.suspect(suspect.game, suspect.plies);
        }
    }

    /// If all its records are games.
    pub fn usual_games(&self, rule: Rule) -> UsualGames<'_> {
        let doubts = &self.doubts(rule).games;
        UsualGames { games: &self.games, keys: self.keys(rule), doubts, are_in_turn: self.are_in_turn() }
    }

    fn stones(&self, board: usize) -> Stones<'a> {
        Stones::in_blocks(self.group.size, self.group.blocks, board)
    }

    #[inline(always)]
    pub fn judge_position<const WITH_LINE: bool>(&self, board: usize, rule: Rule) -> Verdict {
        if WITH_LINE {
            self.keys(rule).verdict(board).unwrap_or_else(|| judge_stones(self.stones(board), rule))
        } else {
            Verdict::new(Outcome::of(self.under(rule).wins.of(board)), None)
        }
    }

    /// `room` is for a replay.
    #[inline(always)]
    pub fn judge_game<const WITH_LINE: bool>(
        &self,
        board: usize,
        rule: Rule,
        room: &mut LineBoard,
    ) -> Verdict {
        if has(&self.doubts(rule).games, board)
            && let Some(verdict) = self.other_verdict(board, rule, room)
        {
            return verdict;
        }
        let played = split_setup(self.games[board].of(self.moves.moves)).1;
        let verdict = if WITH_LINE {
            self.keys(rule).verdict(board).unwrap_or_else(|| self.win_with_several_fives(board, rule))
        } else {
            self.judge_position::<false>(board, rule)
        };
        verdict.at(played.len())
    }

    /// The verdict of a game in doubt, unless that turns out to be the one of its final board.
    #[inline(never)]
    fn other_verdict(&self, board: usize, rule: Rule, room: &mut LineBoard) -> Option<Verdict> {
        let moves = self.games[board].of(self.moves.moves);
        if has(self.in_need_of_replay(), board) {
            return Some(replay(room, self.group.size, moves, rule));
        }
        let Range { start, end } = self.doubts(rule).suspects[board];
        first_foul(room, self.group.size, &moves[..end.into()], start.into())
    }

    #[inline(never)]
    fn win_with_several_fives(&self, board: usize, rule: Rule) -> Verdict {
        let last = self.games[board].of(self.moves.moves).last();
        let line = last.and_then(|last| line_through(self.stones(board), last.target(), last.colour(), rule));
        Verdict::new(Outcome::of(self.under(rule).wins.of(board)), line)
    }

    /// If all its records are games: the winners on their final boards, and each game with another verdict than that.
    pub fn exceptions(
        &self,
        rule: Rule,
        room: &mut LineBoard,
    ) -> (&Wins, impl Iterator<Item = (usize, Verdict)>) {
        let blocks = self.doubts(rule).games.chunks(8).enumerate();
        let in_doubt = blocks.flat_map(|(number, bytes)| {
            let bits = bytes.iter().rev().fold(0, |bits, &byte| bits << 8 | u64::from(byte));
            ones(bits).map(move |bit| 64 * number + bit as usize)
        });
        let judged = move |board| Some((board, self.other_verdict(board, rule, room)?));
        (&self.under(rule).wins, in_doubt.take_while(|&board| board < self.group.len).filter_map(judged))
    }
}

impl UnderRule {
    fn new(wins: Wins) -> Box<Self> {
        Box::new(Self { wins, keys: OnceCell::new(), doubts: OnceCell::new() })
    }
}
