//! Statistics of bare positions, from the kernels alone. No board is looked at singly unless it has more
//! than one five in a row.

use super::{Tally, add_each, heat::Layer};
use crate::{
    board::{LANES, Stones, ones},
    error::Result,
    kernel::{Kernel, Wins},
    record::{Batch, Column, Finding, Group, Judge, count_outcomes},
    rules::{By, Rule, judge_stones},
};

impl Tally {
    /// Adds the batch if it holds only positions under one rule, without results or players.
    pub(super) fn add_bare_positions(&mut self, judge: &Judge, batch: &Batch) -> Result<bool> {
        let has_players = [Column::BlackPlayer, Column::WhitePlayer]
            .iter()
            .any(|&column| !batch.columns[column as usize].is_empty());
        let is_bare = !has_players && batch.flags()?.get(0).recorded().is_none();
        let Some(rule) = judge.rule_of_positions(batch)?.filter(|_| is_bare) else { return Ok(false) };
        let (boards, wins) = judge.wins(batch, rule)?;
        for (&group, wins) in boards.groups.iter().zip(&wins) {
            self.add_outcomes(judge.kernel, group, wins);
            self.heat_of(group.size).add_boards(judge.kernel, group);
            self.add_lines(judge.kernel, group, wins, rule);
        }
        Ok(true)
    }

    fn add_outcomes(&mut self, kernel: Kernel, group: Group, wins: &Wins) {
        let (counts, mut outcomes) = (&mut self.counts, [0; 5]);
        count_outcomes(wins, group.len, &mut outcomes);
        let [black, white, draw, unfinished, both] = outcomes;
        add_each(&mut counts.outcomes, &outcomes);
        add_each(&mut counts.results.0, &[black, white, draw, unfinished + both]);
        counts.endings[By::Five as usize] += black + white + both;
        counts.endings[By::Full as usize] += draw;
        counts.findings[Finding::BothFive as usize] += both;
        for (block, impossible) in kernel.unbalanced(group.size, group.blocks).into_iter().enumerate() {
            let flawed = impossible | wins.black[block] & wins.white[block];
            if flawed != 0 {
                counts.findings[Finding::ImpossibleCount as usize] += u64::from(impossible.count_ones());
                counts.flawed += u64::from(flawed.count_ones());
            }
        }
    }

    /// On a board with a winner and a single run, that run is the line.
    fn add_lines(&mut self, kernel: Kernel, group: Group, wins: &Wins, rule: Rule) {
        let (size, words) = (group.size, group.size.words());
        let mut runs = kernel.runs(size, group.blocks);
        // Boards whose one run has more than five stones, by its length; all others have five.
        let (mut overlines, mut directions) = ([0; 64], [0; 4]);
        for (block, (stones, fives)) in
            runs.stones.chunks_mut(words).zip(runs.fives.chunks(words)).enumerate()
        {
            let (won, [a, b, c, d]) = (wins.black[block] | wins.white[block], runs.directions[block]);
            let crossed = a & b | c & d | (a | b) & (c | d);
            let mut counted = won & !crossed;
            for lane in ones((counted & runs.several[block]).into()).map(|lane| lane as usize) {
                let bits = |octets: &[[u64; LANES]]| {
                    octets.iter().map(|octet| octet[lane].count_ones() as usize).sum::<usize>()
                };
                match bits(stones) {
                    length @ ..64 if length == bits(fives) + 4 => overlines[length] += 1,
                    _ => counted &= !(1 << lane),
                }
            }
            for lane in ones(((a | b | c | d) & !counted).into()).map(|lane| lane as usize) {
                stones.iter_mut().for_each(|octet| octet[lane] = 0);
                if won >> lane & 1 != 0 {
                    let board = Stones::in_blocks(size, group.blocks, block * LANES + lane);
                    judge_stones(board, rule).line.inspect(|&line| self.add_line(size, line));
                }
            }
            directions
                .iter_mut()
                .zip([a, b, c, d])
                .for_each(|(sum, boards)| *sum += u64::from((boards & counted).count_ones()));
        }
        add_each(&mut self.directions, &directions);
        overlines[5] += directions.iter().sum::<u64>().saturating_sub(overlines.iter().sum());
        for (length, count) in (0..).zip(overlines).filter(|&(_, count)| count > 0) {
            *self.line_lengths.entry(length).or_default() += count;
        }
        self.heat_of(size).add_bitboards(kernel, &[Layer::Winning], size, &runs.stones);
    }
}
