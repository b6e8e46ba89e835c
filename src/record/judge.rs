//! From a batch to its verdicts. Every job judges through here.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::{
    Batch, Boards, Finding, Findings, Flags, Judgement, Moves, RawRecord, RawRecords, Record, Selection,
    Trust,
};
use crate::{
    board::{Colour, LANES, LaneWords, Size},
    error::Result,
    kernel::{Kernel, Wins},
    rules::{
        LineBoard, Move, OpeningRule, Outcome, Rule, Screen, Verdict, judge_stones, line_through, replay,
        split_setup,
    },
};

/// The number of records with each [`Outcome`], in its order.
pub(crate) type OutcomeCounts = [u64; Outcome::ALL.len()];

/// The kernels work on a whole batch. That pays only if more than one record in this many is wanted.
const SPARSE: usize = 16;

/// Which rule to judge by, and with which kernel.
pub(crate) struct Judge {
    /// The rule for every record, whatever it says itself.
    pub rule: Option<Rule>,
    pub kernel: Kernel,
    pub trust: Trust,
    pub opening_rule: Option<OpeningRule>,
    /// Whether a record had to be judged under [`Self::FALLBACK`].
    has_assumed: AtomicBool,
    /// Whether a job had to use a date whose day and month could be each other.
    pub has_met_ambiguous_date: AtomicBool,
}

impl Judge {
    /// The rule of a record that names none.
    pub const FALLBACK: Rule = Rule::Freestyle;

    pub fn new(rule: Option<Rule>, kernel: Kernel) -> Self {
        Self {
            rule,
            kernel,
            trust: Trust::Record,
            opening_rule: None,
            has_assumed: false.into(),
            has_met_ambiguous_date: false.into(),
        }
    }

    #[inline]
    fn rule_for(&self, flags: Flags) -> Rule {
        self.rule.or(flags.rule()).unwrap_or_else(|| {
            // Threads share this flag, and a store for every record would make them fight over it.
            if !self.has_assumed() {
                self.has_assumed.store(true, Relaxed);
            }
            Self::FALLBACK
        })
    }

    /// For a record whose date a job uses as a date, and not as text.
    pub fn note_date(&self, record: &RawRecord) {
        if !self.has_met_ambiguous_date.load(Relaxed)
            && record.written_date().is_some_and(|date| date.is_ambiguous)
        {
            self.has_met_ambiguous_date.store(true, Relaxed);
        }
    }

    pub fn has_assumed(&self) -> bool {
        self.has_assumed.load(Relaxed)
    }

    /// The rule of a batch that holds only positions, if they all have the same flags.
    pub fn rule_of_positions(&self, batch: &Batch) -> Result<Option<Rule>> {
        Ok(batch.flags()?.shared().filter(|flags| !flags.is_game()).map(|flags| self.rule_for(flags)))
    }

    /// The winners of each group, with the boards verified in the same pass.
    pub fn wins<'a>(&self, batch: &Batch<'a>, rule: Rule) -> Result<(Boards<'a>, Vec<Wins>)> {
        batch.scan_boards(|group| {
            let wins = self.kernel.wins(group.size, group.blocks, rule.winning());
            let checksum = wins.checksum;
            (wins, checksum)
        })
    }

    /// How many records have each outcome. This is the fastest path: for positions it reads only boards.
    pub fn count(&self, batch: &Batch) -> Result<OutcomeCounts> {
        let mut counts = OutcomeCounts::default();
        if let Some(rule) = self.rule_of_positions(batch)? {
            let (boards, wins) = self.wins(batch, rule)?;
            for (group, wins) in boards.groups.iter().zip(&wins) {
                count_outcomes(wins, group.len, &mut counts);
            }
            return Ok(counts);
        }
        let flags = batch.flags()?;
        let boards = batch.boards()?;
        let mut judge = BatchJudge::new(self.kernel, &boards, batch.moves()?, batch.len);
        for number in 0..batch.len {
            let flags = flags.get(number);
            let verdict = judge.verdict::<false>(number, flags.is_game(), self.rule_for(flags));
            counts[verdict.outcome as usize] += 1;
        }
        Ok(counts)
    }

    /// Gives `each` the outcome of the records with these numbers, and works out no more than that takes.
    #[inline]
    pub fn outcomes(
        &self,
        records: &RawRecords,
        numbers: impl ExactSizeIterator<Item = usize>,
        mut each: impl FnMut(Outcome),
    ) {
        let is_sparse = numbers.len() * SPARSE < records.len;
        let mut judge = BatchJudge::new(self.kernel, &records.boards, records.moves, records.len);
        for number in numbers {
            let flags = records.flags.get(number);
            let rule = self.rule_for(flags);
            let verdict = if is_sparse {
                judge.verdict_without_kernels(number, flags.is_game(), rule)
            } else {
                judge.verdict::<false>(number, flags.is_game(), rule)
            };
            each(verdict.outcome);
        }
    }

    /// The [`Record::result`] of the records with these numbers. Only those are judged whose result depends on it.
    pub fn results(
        &self,
        records: &RawRecords,
        numbers: impl Iterator<Item = usize>,
    ) -> Vec<Option<Outcome>> {
        let mut open = Vec::new();
        let stated = |(place, number): (usize, usize)| {
            let flags = records.flags.get(number);
            let recorded = flags.recorded().filter(|_| self.trust == Trust::Record && !flags.is_inferred());
            if recorded.is_none() {
                open.push((place, number));
            }
            recorded
        };
        let mut results: Vec<_> = numbers.enumerate().map(stated).collect();
        let mut places = open.iter();
        self.outcomes(records, open.iter().map(|&(_, number)| number), |outcome| {
            if let Some(&(place, number)) = places.next() {
                results[place] = self.trust.result(records.flags.get(number), outcome);
            }
        });
        results
    }

    /// Judges one record that is a position, without the kernels.
    pub fn judge_position<'a>(&self, records: &RawRecords<'a>, number: usize) -> Record<'a> {
        let raw = records.get(number);
        let rule = self.rule_for(raw.flags);
        let verdict = judge_stones(raw.stones, rule);
        let counts = [Colour::Black, Colour::White].map(|colour| raw.stones.count(colour) as u64);
        let findings = Findings::of(raw.flags, &[], counts, verdict);
        let judgement = Judgement {
            rule,
            verdict,
            findings,
            trust: self.trust,
            matched: None,
            opening_rule: self.opening_rule,
        };
        Record { raw: raw.under(self.rule), judgement }
    }

    /// Judges every record.
    pub fn judge_all(&self, records: &RawRecords) -> Selection {
        self.judge(records, 0..records.len)
    }

    /// Judges the records with these numbers.
    #[inline]
    pub fn judge(&self, records: &RawRecords, numbers: impl ExactSizeIterator<Item = usize>) -> Selection {
        let is_sparse = numbers.len() * SPARSE < records.len;
        let mut judge = BatchJudge::new(self.kernel, &records.boards, records.moves, records.len);
        let mut chosen = Vec::with_capacity(numbers.len());
        for number in numbers {
            let flags = records.flags.get(number);
            let rule = self.rule_for(flags);
            let verdict = if is_sparse {
                judge.verdict_without_kernels(number, flags.is_game(), rule)
            } else {
                judge.verdict::<true>(number, flags.is_game(), rule)
            };
            let counts = if is_sparse {
                [Colour::Black, Colour::White].map(|colour| records.boards.get(number).count(colour) as u64)
            } else {
                judge.stone_counts(number)
            };
            let moves = records.moves.get(number);
            let opening_rule = self.opening_rule;
            let breach =
                opening_rule.and_then(|rule| rule.first_breach(records.boards.get(number).size, moves));
            let findings =
                Findings::of(flags, moves, counts, verdict).with(Finding::OpeningRule, breach.is_some());
            chosen.push((
                number as u32,
                Judgement { rule, verdict, findings, trust: self.trust, matched: None, opening_rule },
            ));
        }
        Selection { chosen, rule: self.rule }
    }
}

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
struct BatchJudge<'b, 'a> {
    kernel: Kernel,
    boards: &'b Boards<'a>,
    moves: Moves<'a>,
    len: usize,
    /// For each group of boards.
    answers: Vec<KernelAnswers>,
    replay_board: LineBoard,
}

impl<'b, 'a> BatchJudge<'b, 'a> {
    fn new(kernel: Kernel, boards: &'b Boards<'a>, moves: Moves<'a>, len: usize) -> Self {
        let answers = boards.groups.iter().map(|_| KernelAnswers::default()).collect();
        Self { kernel, boards, moves, len, answers, replay_board: LineBoard::new(Size::STANDARD) }
    }

    #[inline(always)]
    fn verdict<const WITH_LINE: bool>(&mut self, number: usize, is_game: bool, rule: Rule) -> Verdict {
        if !is_game {
            self.judge_position::<WITH_LINE>(number, rule)
        } else if self.only_the_last_move_can_decide(number, rule) {
            self.judge_final_board::<WITH_LINE>(number, rule)
        } else {
            self.replay(number, rule)
        }
    }

    fn verdict_without_kernels(&mut self, number: usize, is_game: bool, rule: Rule) -> Verdict {
        if is_game { self.replay(number, rule) } else { judge_stones(self.boards.get(number), rule) }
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
        let [black, white] = self.stone_counts(number);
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
    fn stone_counts(&mut self, number: usize) -> [u64; 2] {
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

/// Adds the outcomes of the first `boards` boards to `counts`, 64 at a time where it can.
pub(crate) fn count_outcomes(wins: &Wins, boards: usize, counts: &mut OutcomeCounts) {
    fn whole_words(bits: &[u8], boards: usize) -> impl Iterator<Item = u64> {
        bits[..boards / 64 * 8].as_chunks().0.iter().map(|&word| u64::from_le_bytes(word))
    }
    let black_words = whole_words(&wins.black, boards);
    let white_words = whole_words(&wins.white, boards);
    let full_words = whole_words(&wins.full, boards);
    for ((black, white), full) in black_words.zip(white_words).zip(full_words) {
        let neither = !(black | white);
        let mut add = |outcome: Outcome, bits: u64| counts[outcome as usize] += u64::from(bits.count_ones());
        add(Outcome::Black, black & !white);
        add(Outcome::White, white & !black);
        add(Outcome::Draw, neither & full);
        add(Outcome::Unfinished, neither & !full);
        add(Outcome::Both, black & white);
    }
    for board in boards / 64 * 64..boards {
        counts[Outcome::of(wins.of(board)) as usize] += 1;
    }
}
