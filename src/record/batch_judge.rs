//! The quickest right way to the verdict of each record of a batch.

use super::{Boards, Moves};
use crate::{
    board::{Colour, LANES, LaneWords, Size},
    kernel::{Kernel, Wins},
    rules::{
        LineBoard, Move, Outcome, Rule, Screen, Verdict, judge_stones, line_through, replay, split_setup,
    },
};

/// The kernels work on a whole batch. That pays only if more than one record in this many is wanted.
const SPARSE: usize = 16;

/// What the kernels have said of one group so far. Each is asked only when a record first needs it.
#[derive(Default)]
struct KernelAnswers {
    wins_by_rule: [Option<Wins>; Rule::ALL.len()],
    stone_counts: Option<Vec<[LaneWords; 2]>>,
    /// Runs of five or more on the boards as they were before each game's last move.
    wins_before_last_move: Option<Wins>,
    screen: Option<Box<Screen>>,
}

/// Judges the records of one batch, each in the quickest way that is right for it.
///
/// Where a method has `WITH_LINE`, it leaves the winning line out of the verdict unless that is true.
pub(super) struct BatchJudge<'b, 'a> {
    kernel: Kernel,
    boards: &'b Boards<'a>,
    moves: Moves<'a>,
    len: usize,
    is_sparse: bool,
    /// For each group of boards.
    answers: Vec<KernelAnswers>,
    replay_board: LineBoard,
}

impl<'b, 'a> BatchJudge<'b, 'a> {
    /// A judge of `wanted` of the `len` records.
    pub fn new(kernel: Kernel, boards: &'b Boards<'a>, moves: Moves<'a>, len: usize, wanted: usize) -> Self {
        let answers = boards.groups.iter().map(|_| KernelAnswers::default()).collect();
        let is_sparse = wanted * SPARSE < len;
        Self { kernel, boards, moves, len, is_sparse, answers, replay_board: LineBoard::new(Size::STANDARD) }
    }

    /// For a record without a rule: one to judge it by, if every rule gives the same verdict.
    ///
    /// A run that wins under caro wins under every rule, and one that wins under any wins under freestyle. So where
    /// those two agree, only a foul can make a difference.
    #[cold]
    pub fn rule_as_good_as_any(&mut self, number: usize, is_game: bool) -> Option<Rule> {
        let mut under = |rule| self.verdict::<true>(number, is_game, rule);
        let verdict = under(Rule::Freestyle);
        let is_same = (verdict.line.is_none() || under(Rule::Caro) == verdict)
            && (!is_game || under(Rule::Renju) == verdict);
        is_same.then_some(Rule::Freestyle)
    }

    #[inline(always)]
    pub fn verdict<const WITH_LINE: bool>(&mut self, number: usize, is_game: bool, rule: Rule) -> Verdict {
        match (is_game, self.is_sparse) {
            (false, false) => self.judge_position::<WITH_LINE>(number, rule),
            (false, true) => judge_stones(self.boards.get(number), rule),
            (true, false) if self.only_the_last_move_can_decide(number, rule) => {
                self.judge_final_board::<WITH_LINE>(number, rule)
            }
            (true, _) => self.replay(number, rule),
        }
    }

    fn replay(&mut self, number: usize, rule: Rule) -> Verdict {
        let size = self.boards.groups[self.boards.place(number).0].size;
        replay(&mut self.replay_board, size, self.moves.get(number), rule)
    }

    #[inline(always)]
    fn judge_position<const WITH_LINE: bool>(&mut self, number: usize, rule: Rule) -> Verdict {
        match self.final_outcome(number, rule) {
            Outcome::Black | Outcome::White | Outcome::Both if WITH_LINE => {
                judge_stones(self.boards.get(number), rule)
            }
            outcome => Verdict::new(outcome, None),
        }
    }

    /// Whether the game was certainly not over before its last move: every move placed a stone, no five stood
    /// on the board before the last, and Black made no foul.
    #[inline(always)]
    fn only_the_last_move_can_decide(&mut self, number: usize, rule: Rule) -> bool {
        let moves = self.moves.get(number);
        let [black, white] = self.counts_by_kernel(number);
        moves.last().is_some_and(|last| !last.is_setup())
            && black + white == moves.len() as u64
            && !self.had_ended_before_last_move(number)
            && (!rule.restricts(Colour::Black) || self.has_no_foul(number))
    }

    /// The verdict of a game that only its last move can have decided.
    #[inline(always)]
    fn judge_final_board<const WITH_LINE: bool>(&mut self, number: usize, rule: Rule) -> Verdict {
        let outcome = self.final_outcome(number, rule);
        let played = split_setup(self.moves.get(number)).1;
        let winning_move = played.last().filter(|last| WITH_LINE && outcome == last.colour().into());
        let line = winning_move
            .and_then(|last| line_through(self.boards.get(number), last.target(), last.colour(), rule));
        Verdict::new(outcome, line).at(played.len())
    }

    /// The outcome of the record's final board, as a position.
    #[inline(always)]
    fn final_outcome(&mut self, number: usize, rule: Rule) -> Outcome {
        let (id, board) = self.boards.place(number);
        let group = &self.boards.groups[id];
        let wins = self.answers[id].wins_by_rule[rule as usize]
            .get_or_insert_with(|| self.kernel.wins(group.size, group.blocks, rule.winning()));
        Outcome::of(wins.of(board))
    }

    #[inline(always)]
    pub fn stone_counts(&mut self, number: usize) -> [u64; 2] {
        if self.is_sparse {
            return [Colour::Black, Colour::White].map(|colour| self.boards.get(number).count(colour) as u64);
        }
        self.counts_by_kernel(number)
    }

    #[inline(always)]
    fn counts_by_kernel(&mut self, number: usize) -> [u64; 2] {
        let (id, board) = self.boards.place(number);
        let group = &self.boards.groups[id];
        let counts = self.answers[id]
            .stone_counts
            .get_or_insert_with(|| self.kernel.count_stones(group.size, group.blocks));
        let [black, white] = &counts[board / LANES];
        [black[board % LANES], white[board % LANES]]
    }

    #[inline(always)]
    fn had_ended_before_last_move(&mut self, number: usize) -> bool {
        let (id, board) = self.boards.place(number);
        let wins = self.answers[id].wins_before_last_move.get_or_insert_with(|| {
            let blocks = without_last_moves(self.boards, self.moves, id, self.len);
            // Whatever wins under any rule wins under freestyle.
            self.kernel.wins(self.boards.groups[id].size, &blocks, Rule::Freestyle.winning())
        });
        Outcome::of(wins.of(board)) != Outcome::Unfinished
    }

    #[inline(always)]
    fn has_no_foul(&mut self, number: usize) -> bool {
        let id = self.boards.place(number).0;
        let screen =
            self.answers[id].screen.get_or_insert_with(|| Screen::new(self.boards.groups[id].size).into());
        screen.has_no_foul(self.moves.get(number))
    }
}

/// A copy of the blocks of group `id`, in which each game lacks its last stone.
#[inline(never)]
fn without_last_moves(boards: &Boards, moves: Moves, id: usize, records: usize) -> Vec<LaneWords> {
    let size = boards.groups[id].size;
    let mut blocks = boards.groups[id].blocks.to_vec();
    for record in 0..records {
        let (group, board) = boards.place(record);
        let is_here = |last: &&Move| group == id && size.contains(last.target());
        if let Some(last) = moves.get(record).last().filter(is_here) {
            let (word, bit) = size.place(last.target());
            let bitboard = board / LANES * 2 + last.colour() as usize;
            blocks[bitboard * size.words() + word][board % LANES] &= !bit;
        }
    }
    blocks
}
