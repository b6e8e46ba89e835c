//! Statistics of bare positions, from the kernels alone. No board is looked at singly unless it has more
//! than one five in a row.
//!
//! A `u8` here is a set of the eight boards of a block, a bit for each.

use super::{counts::add_each, heat::Layer, sums::Sums};
use crate::{
    board::{Direction, LANES, LaneWords, Stones, ones},
    error::Result,
    kernel::{Kernel, Wins},
    record::{Batch, Column, Finding, Group, Judge, OutcomeCounts, count_outcomes},
    rules::{By, Rule, judge_stones},
};

/// The rule of a batch that holds only positions under one rule, without results, players or facts.
pub(super) fn rule_of_bare_positions(judge: &Judge, batch: &Batch) -> Result<Option<Rule>> {
    let has_players = batch.has_column(Column::BlackPlayer) || batch.has_column(Column::WhitePlayer);
    if has_players || batch.has_column(Column::Facts) || batch.flags()?.get(0).recorded().is_some() {
        return Ok(None);
    }
    judge.rule_of_positions(batch)
}

impl Sums {
    /// Adds a batch of bare positions. Returns the numbers of the first `most_flawed` that have a finding.
    pub fn add_positions(
        &mut self,
        judge: &Judge,
        batch: &Batch,
        rule: Rule,
        most_flawed: usize,
    ) -> Result<Vec<usize>> {
        let (boards, wins) = judge.wins(batch, rule)?;
        let flawed_before = self.counts.flawed;
        let mut flawed_by_group = Vec::new();
        for (&group, wins) in boards.groups.iter().zip(&wins) {
            self.add_outcomes(group, wins);
            flawed_by_group.push(self.add_findings(judge.kernel, group, wins));
            self.heat_of(group.size).add_boards(judge.kernel, group);
            self.add_lines(judge.kernel, group, wins, rule);
        }
        let is_flawed = |&record: &usize| {
            let (group, board) = boards.place(record);
            flawed_by_group[group][board / LANES] >> (board % LANES) & 1 != 0
        };
        let flawed = (self.counts.flawed - flawed_before) as usize;
        Ok((0..batch.len).filter(is_flawed).take(flawed.min(most_flawed)).collect())
    }

    fn add_outcomes(&mut self, group: Group, wins: &Wins) {
        let mut outcomes = OutcomeCounts::default();
        count_outcomes(wins, group.len, &mut outcomes);
        let [black, white, draw, unfinished, both] = outcomes;
        let counts = &mut self.counts;
        add_each(&mut counts.outcomes, &outcomes);
        add_each(&mut counts.results.0, &[black, white, draw, unfinished + both]);
        counts.endings[By::Five as usize] += black + white + both;
        counts.endings[By::Full as usize] += draw;
        counts.findings[Finding::BothFive as usize] += both;
    }

    /// Returns, for each block, the boards with any finding.
    fn add_findings(&mut self, kernel: Kernel, group: Group, wins: &Wins) -> Vec<u8> {
        let mut blocks = kernel.unbalanced(group.size, group.blocks);
        for (block, boards) in blocks.iter_mut().enumerate() {
            let unbalanced = *boards;
            *boards |= wins.black[block] & wins.white[block];
            if *boards != 0 {
                self.counts.findings[Finding::ImpossibleCount as usize] += u64::from(unbalanced.count_ones());
                self.counts.flawed += u64::from(boards.count_ones());
            }
        }
        blocks
    }

    /// On a board with a winner and a single run, that run is the line, so all such boards are counted at once.
    /// The few other boards with a winner are judged one by one.
    fn add_lines(&mut self, kernel: Kernel, group: Group, wins: &Wins, rule: Rule) {
        let size = group.size;
        let mut runs = kernel.runs(size, group.blocks);
        let mut by_direction = [0; Direction::ALL.len()];
        let mut by_length = [0; 64];
        let blocks = runs.stones.chunks_mut(size.words()).zip(runs.fives.chunks(size.words()));
        for (block, (run_stones, fives)) in blocks.enumerate() {
            let with_winner = wins.black[block] | wins.white[block];
            let [a, b, c, d] = runs.directions[block];
            let with_run = a | b | c | d;
            let with_two_directions = a & b | c & d | (a | b) & (c | d);
            let mut with_single_run = with_winner & !with_two_directions;

            for lane in lanes(with_single_run & runs.several[block]) {
                match overline_length(run_stones, fives, lane) {
                    Some(length) => by_length[length] += 1,
                    None => with_single_run &= !(1 << lane),
                }
            }
            for lane in lanes(with_run & !with_single_run) {
                run_stones.iter_mut().for_each(|words| words[lane] = 0);
                if with_winner >> lane & 1 != 0
                    && let Some(line) =
                        judge_stones(Stones::in_blocks(size, group.blocks, block * LANES + lane), rule).line
                {
                    self.add_lines_like(size, line, 1);
                }
            }
            for (sum, boards) in by_direction.iter_mut().zip([a, b, c, d]) {
                *sum += u64::from((boards & with_single_run).count_ones());
            }
        }
        // Every single run that is no overline has five stones.
        by_length[5] += by_direction.iter().sum::<u64>().saturating_sub(by_length.iter().sum());
        add_each(&mut self.directions, &by_direction);
        for (length, count) in (0..).zip(by_length).filter(|&(_, count)| count > 0) {
            *self.line_lengths.entry(length).or_default() += count;
        }
        self.heat_of(size).add_bitboards(kernel, &[Layer::Winning], size, &runs.stones);
    }
}

#[inline]
fn lanes(boards: u8) -> impl Iterator<Item = usize> {
    ones(boards.into()).map(|lane| lane as usize)
}

/// The length of a board's run, if its several fives all lie in one. A run of n stones holds n − 4 fives, and
/// two runs would hold fewer for their stones.
#[inline]
fn overline_length(run_stones: &[LaneWords], fives: &[LaneWords], lane: usize) -> Option<usize> {
    let count = |bitboard: &[LaneWords]| {
        bitboard.iter().map(|words| words[lane].count_ones() as usize).sum::<usize>()
    };
    Some(count(run_stones)).filter(|&stones| stones < 64 && stones == count(fives) + 4)
}
