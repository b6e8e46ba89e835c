//! From a batch to its verdicts. Every command judges through here.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::{Batch, Boards, Findings, Flags, RawRecords, Record, batch::Moves};
use crate::{
    board::{Colour, LANES, LaneWords, Size},
    error::Result,
    kernel::{Kernel, Wins},
    rules::{
        LineBoard, Move, Outcome, Rule, Screen, Verdict, judge_stones, line_through, replay, split_setup,
    },
};

/// Which rule to judge by, and with which kernel.
pub(crate) struct Judge {
    /// The rule for every record, whatever it says itself.
    pub rule: Option<Rule>,
    pub kernel: Kernel,
    /// Whether a record had to be judged under [`Self::FALLBACK`].
    assumed: AtomicBool,
}

/// A batch with its verdicts.
pub(crate) struct Judged<'a> {
    pub judge: &'a Judge,
    pub records: RawRecords<'a>,
    pub verdicts: Vec<Verdict>,
    pub findings: Vec<Findings>,
}

impl<'a> Judged<'a> {
    #[inline]
    pub fn row(&self, index: usize) -> Record<'a> {
        let record = self.records.get(index);
        Record {
            raw: record,
            rule: self.judge.rule_for(record.flags),
            verdict: self.verdicts[index],
            findings: self.findings[index],
        }
    }

    pub fn rows(&self) -> impl Iterator<Item = Record<'a>> {
        (0..self.records.len).map(|index| self.row(index))
    }
}

/// What the kernels have said of one group so far. Each is asked only when a record needs it.
#[derive(Default)]
struct Answers {
    wins: [Option<Wins>; Rule::ALL.len()],
    counts: Option<Vec<[LaneWords; 2]>>,
    /// Runs of five or more on the boards as they were before each game's last move.
    earlier: Option<Wins>,
    screen: Option<Box<Screen>>,
}

impl Judge {
    /// The rule of a record that names none.
    pub const FALLBACK: Rule = Rule::Freestyle;

    pub fn new(rule: Option<Rule>, kernel: Kernel) -> Self {
        Self { rule, kernel, assumed: AtomicBool::new(false) }
    }

    #[inline]
    pub fn rule_for(&self, flags: Flags) -> Rule {
        self.rule.or(flags.rule()).unwrap_or_else(|| {
            // Threads share this flag, and a store for every record would make them fight over it.
            if !self.has_assumed() {
                self.assumed.store(true, Relaxed);
            }
            Self::FALLBACK
        })
    }

    pub fn assumption() -> String {
        format!("assumed the rule {} where none is named; --rule gives another", Self::FALLBACK)
    }

    pub fn has_assumed(&self) -> bool {
        self.assumed.load(Relaxed)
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
    pub fn count(&self, batch: &Batch) -> Result<[u64; 5]> {
        let mut counts = [0; 5];
        if let Some(rule) = self.rule_of_positions(batch)? {
            let (boards, wins) = self.wins(batch, rule)?;
            boards
                .groups
                .iter()
                .zip(&wins)
                .for_each(|(group, wins)| count_outcomes(wins, group.len, &mut counts));
        } else {
            self.each_verdict(batch, false, |_, verdict, _| counts[verdict.outcome as usize] += 1)?;
        }
        Ok(counts)
    }

    /// The verdict and the findings of every record.
    pub fn judge<'a>(&'a self, batch: &Batch<'a>) -> Result<Judged<'a>> {
        let records = batch.records()?;
        let (mut verdicts, mut findings) = (Vec::with_capacity(batch.len), Vec::with_capacity(batch.len));
        self.each_verdict(batch, true, |record, verdict, counts| {
            findings.push(Findings::of(
                records.flags.get(record),
                records.moves.get(record),
                counts,
                verdict,
            ));
            verdicts.push(verdict);
        })?;
        Ok(Judged { judge: self, records, verdicts, findings })
    }

    /// Calls `each` with every record's number, verdict, and counts of black and white stones.
    #[inline]
    fn each_verdict(
        &self,
        batch: &Batch,
        with_lines: bool,
        mut each: impl FnMut(usize, Verdict, [u64; 2]),
    ) -> Result<()> {
        let (flags, boards, all_moves) = (batch.flags()?, batch.boards()?, batch.moves()?);
        let mut answers: Vec<Answers> = boards.groups.iter().map(|_| Answers::default()).collect();
        let mut lines = LineBoard::new(Size::STANDARD);
        for record in 0..batch.len {
            let (flags, moves, (id, board)) =
                (flags.get(record), all_moves.get(record), boards.place(record));
            let (rule, group, answers) = (self.rule_for(flags), boards.groups[id], &mut answers[id]);
            let counts =
                answers.counts.get_or_insert_with(|| self.kernel.count_stones(group.size, group.blocks));
            let counts = [counts[board / LANES][0][board % LANES], counts[board / LANES][1][board % LANES]];
            let mut outcome = || {
                let wins = || self.kernel.wins(group.size, group.blocks, rule.winning());
                Outcome::of(answers.wins[rule as usize].get_or_insert_with(wins).of(board))
            };
            let verdict = match moves.last() {
                _ if !flags.is_game() => match outcome() {
                    Outcome::Black | Outcome::White | Outcome::Both if with_lines => {
                        judge_stones(boards.get(record), rule)
                    }
                    outcome => Verdict::new(outcome, None),
                },
                // With no fouls, a stone for every move, and no five before the last, only the last move
                // can have decided the game, and the final board shows how.
                Some(last)
                    if !last.is_setup() && counts[0] + counts[1] == moves.len() as u64 && {
                        let earlier = || self.before_last_moves(&boards, all_moves, id, batch.len);
                        answers.earlier.get_or_insert_with(earlier).of(board) == [false; 3]
                            && (rule != Rule::Renju
                                || answers
                                    .screen
                                    .get_or_insert_with(|| Screen::new(group.size).into())
                                    .has_no_foul(moves))
                    } =>
                {
                    let outcome = outcome();
                    let has_line = with_lines && outcome == last.colour().into();
                    let line = has_line
                        .then(|| line_through(boards.get(record), last.target(), last.colour(), rule));
                    Verdict::new(outcome, line.flatten()).at(split_setup(moves).1.len())
                }
                _ => replay(&mut lines, group.size, moves, rule),
            };
            each(record, verdict, counts);
        }
        Ok(())
    }

    fn before_last_moves(&self, boards: &Boards, moves: Moves, id: usize, records: usize) -> Wins {
        let size = boards.groups[id].size;
        let mut blocks = boards.groups[id].blocks.to_vec();
        for record in 0..records {
            let (group, board) = boards.place(record);
            let is_here = |last: &&Move| group == id && size.contains(last.target());
            if let Some(last) = moves.get(record).last().filter(is_here) {
                let (word, bit) = size.place(last.target());
                let colour = board / LANES * 2 + usize::from(last.colour() == Colour::White);
                blocks[colour * size.words() + word][board % LANES] &= !bit;
            }
        }
        self.kernel.wins(size, &blocks, Rule::Freestyle.winning())
    }
}

/// Adds the outcomes of the first `boards` boards to `counts`, 64 at a time where it can.
pub(crate) fn count_outcomes(wins: &Wins, boards: usize, counts: &mut [u64; 5]) {
    fn words(bits: &[u8], boards: usize) -> impl Iterator<Item = u64> {
        bits[..boards / 64 * 8].as_chunks().0.iter().map(|&word| u64::from_le_bytes(word))
    }
    let words = |bits| words(bits, boards);
    for ((black, white), full) in words(&wins.black).zip(words(&wins.white)).zip(words(&wins.full)) {
        let neither = !(black | white);
        let each = [black & !white, white & !black, neither & full, neither & !full, black & white];
        counts.iter_mut().zip(each).for_each(|(count, bits)| *count += u64::from(bits.count_ones()));
    }
    for board in boards / 64 * 64..boards {
        counts[Outcome::of(wins.of(board)) as usize] += 1;
    }
}
