//! From a batch to its verdicts. Every job judges through here.

use super::{
    Batch, Boards, Counted, Finding, Findings, Flags, Judgement, KnownOutcomes, Need, RawRecords, Record,
    RuleChoice, Ruleless, Selection, Trust, batch_judge::BatchJudge, columns::Values,
};
use crate::{
    board::LANES,
    error::Result,
    kernel::{Kernel, Wins},
    rules::{OpeningRule, Outcome, Rule, Verdict, judge_stones},
};

/// The number of records with each [`Outcome`], in its order.
pub(crate) type OutcomeCounts = [u64; Outcome::ALL.len()];

/// Which rule to judge by, and with which kernel.
pub(crate) struct Judge {
    pub rules: RuleChoice,
    pub kernel: Kernel,
    pub trust: Trust,
    pub opening_rule: Option<OpeningRule>,
    /// Whether a record needs a rule even if its verdict is the same under all.
    pub requires_rule: bool,
    /// Those that were left out since the pass began.
    pub ruleless: Ruleless,
}

impl Judge {
    pub fn new(kernel: Kernel) -> Self {
        Self {
            rules: RuleChoice::default(),
            kernel,
            trust: Trust::default(),
            opening_rule: None,
            requires_rule: false,
            ruleless: Ruleless::default(),
        }
    }

    /// Whether every record with one of these flags has a rule, of its own or from the user.
    pub fn has_rules_for(&self, flags: Values<Flags>) -> bool {
        // Without an early exit, this compiles to vector instructions.
        let all_name_one = || flags.0.iter().fold(true, |all, flags| all & flags.names_rule());
        self.rules.is_given() || (flags.get(0).names_rule() && all_name_one())
    }

    /// Whether a job that needs verdicts can take `record`. If not, it is counted among the ruleless.
    #[inline]
    pub fn admits(&self, record: &Record) -> bool {
        if self.requires_rule {
            return self.admits_with_rule(record, Need::Search);
        }
        if !record.judgement.has_verdict {
            self.ruleless.add(&record.raw, Need::Verdict);
        }
        record.judgement.has_verdict
    }

    /// Likewise, for a job that needs the rule itself.
    pub fn admits_with_rule(&self, record: &Record, need: Need) -> bool {
        if record.rule().is_none() {
            self.ruleless.add(&record.raw, need);
        }
        record.rule().is_some()
    }

    /// Leaves in `selection` only the records that it [admits](Self::admits).
    pub fn keep_admitted(&self, records: &RawRecords, selection: &mut Selection) {
        if !self.has_rules_for(records.flags) {
            selection.chosen.retain(|&(number, judgement)| {
                self.admits(&Record { raw: records.get(number as usize), judgement })
            });
        }
    }

    /// The rule of a batch that holds only positions, if they have one, and all have the same flags.
    pub fn rule_of_positions(&self, batch: &Batch) -> Result<Option<Rule>> {
        Ok(batch.flags()?.shared().filter(|flags| !flags.is_game()).and_then(|flags| self.rules.of(flags)))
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
    /// It is for a batch whose records all [have a rule](Self::has_rules_for).
    pub fn count(&self, batch: &Batch) -> Result<OutcomeCounts> {
        let mut counts = OutcomeCounts::default();
        let flags = batch.flags()?;
        let Some((kind, rule)) = flags.shared_kind().and_then(|kind| Some((kind, self.rules.of(kind)?)))
        else {
            let boards = batch.boards()?;
            let judge = BatchJudge::new(self.kernel, &boards, batch.moves()?, batch.len, batch.len);
            let outcomes =
                (0..batch.len).filter_map(|number| self.outcome(&judge, number, flags.get(number)));
            outcomes.for_each(|outcome| counts[outcome as usize] += 1);
            return Ok(counts);
        };
        let (boards, wins) = self.wins(batch, rule)?;
        for (group, wins) in boards.groups.iter().zip(&wins) {
            count_outcomes(wins, group.len, &mut counts);
        }
        if kind.is_game() {
            let mut judge = BatchJudge::new(self.kernel, &boards, batch.moves()?, batch.len, batch.len);
            for (group, wins) in judge.groups.iter().zip(wins) {
                group.take_wins(rule, wins);
                let (wins, exceptions) = group.exceptions(rule, judge.room.get_mut());
                for (board, verdict) in exceptions {
                    counts[Outcome::of(wins.of(board)) as usize] -= 1;
                    counts[verdict.outcome as usize] += 1;
                }
            }
        }
        Ok(counts)
    }

    /// The outcome of each record with one of these numbers, for which it works out no more than that takes. It is
    /// `None` for those that depend on a rule which they lack.
    #[inline]
    pub fn outcomes(
        &self,
        records: &RawRecords,
        numbers: impl ExactSizeIterator<Item = usize>,
    ) -> impl Iterator<Item = Option<Outcome>> {
        let judge = BatchJudge::new(self.kernel, &records.boards, records.moves, records.len, numbers.len());
        numbers.map(move |number| self.outcome(&judge, number, records.flags.get(number)))
    }

    #[inline(always)]
    fn outcome(&self, judge: &BatchJudge, number: usize, flags: Flags) -> Option<Outcome> {
        let rule = self.rules.of(flags).or_else(|| judge.rule_as_good_as_any(number, flags.is_game()))?;
        Some(judge.verdict::<false>(number, flags.is_game(), rule).outcome)
    }

    /// How the records with these numbers count. Only those are judged whose result depends on it and whose outcome
    /// is not `known`. Those that need a rule and have none get `None`, and are counted among the ruleless.
    pub fn results(
        &self,
        records: &RawRecords,
        numbers: impl ExactSizeIterator<Item = usize> + Clone,
        known: Option<&KnownOutcomes>,
    ) -> Vec<Option<Counted>> {
        // Where only a few records are wanted, the moves of the others have not been verified.
        let of_all = || {
            (numbers.len() * LANES >= records.len).then(|| self.outcomes(records, 0..records.len).collect())
        };
        let known = known.and_then(|known| known.under(self.rules, of_all));
        let trusted =
            |flags: Flags| flags.recorded().filter(|_| self.trust == Trust::Record && !flags.is_inferred());
        let is_open = |&number: &usize| known.is_none() && trusted(records.flags.get(number)).is_none();
        let open: Vec<usize> = numbers.clone().filter(is_open).collect();
        let mut judged = self.outcomes(records, open.into_iter());
        let result_of = |number: usize| {
            let flags = records.flags.get(number);
            if let Some(recorded) = trusted(flags) {
                return Some(recorded.into());
            }
            let outcome = known.as_ref().map_or_else(|| judged.next()?, |known| known[number]);
            if outcome.is_none() {
                self.ruleless.add(&records.get(number), Need::Verdict);
            }
            Some(self.trust.count(flags, outcome?))
        };
        numbers.map(result_of).collect()
    }

    /// Judges one record that is a position, without the kernels.
    pub fn judge_position<'a>(&self, records: &RawRecords<'a>, number: usize, rule: Rule) -> Record<'a> {
        let raw = records.get(number);
        let verdict = judge_stones(raw.stones, rule);
        let findings = Findings::of(raw.flags, &[], raw.stones, verdict);
        Record { raw: raw.under(self.rules), judgement: self.judgement(verdict, findings) }
    }

    #[inline]
    fn judgement(&self, verdict: Verdict, findings: Findings) -> Judgement {
        let Self { trust, opening_rule, .. } = *self;
        Judgement { has_verdict: true, verdict, findings, trust, opening_rule, ..Judgement::none() }
    }

    /// Judges every record that it [admits](Self::admits).
    pub fn judge_all(&self, records: &RawRecords) -> Selection {
        let mut selection = self.judge(records, 0..records.len);
        self.keep_admitted(records, &mut selection);
        selection
    }

    /// Judges the records with these numbers. Those that depend on a rule which they lack get no verdict.
    #[inline]
    pub fn judge(&self, records: &RawRecords, numbers: impl ExactSizeIterator<Item = usize>) -> Selection {
        let judge = BatchJudge::new(self.kernel, &records.boards, records.moves, records.len, numbers.len());
        let kind = records.flags.shared_kind().filter(|kind| kind.is_game() && self.opening_rule.is_none());
        let usual_games = match (&judge.groups[..], kind.and_then(|kind| self.rules.of(kind))) {
            ([group], Some(rule)) => Some(group.usual_games(rule)),
            _ => None,
        };
        let mut chosen = Vec::with_capacity(numbers.len());
        for number in numbers {
            if let Some((verdict, plies)) = usual_games.as_ref().and_then(|games| games.get(number)) {
                let findings = Findings::of_ending(records.flags.get(number), plies, verdict);
                chosen.push((number as u32, self.judgement(verdict, findings)));
            } else {
                self.judge_any(&judge, records, number, &mut chosen);
            }
        }
        Selection { chosen, rules: self.rules }
    }

    #[inline(never)]
    fn judge_any(
        &self,
        judge: &BatchJudge,
        records: &RawRecords,
        number: usize,
        chosen: &mut Vec<(u32, Judgement)>,
    ) {
        let flags = records.flags.get(number);
        let Some(rule) = self.rules.of(flags).or_else(|| judge.rule_as_good_as_any(number, flags.is_game()))
        else {
            return chosen.push((number as u32, Judgement { trust: self.trust, ..Judgement::none() }));
        };
        let verdict = judge.verdict::<true>(number, flags.is_game(), rule);
        let breach =
            |rule: OpeningRule| rule.first_breach(records.boards.get(number).size, records.moves.get(number));
        let findings = (judge.findings(number, flags, rule, verdict))
            .with(Finding::OpeningRule, self.opening_rule.and_then(breach).is_some());
        chosen.push((number as u32, self.judgement(verdict, findings)));
    }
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
