//! The fast judge against the plain one, and both against the rules.

mod cases;
mod games;
mod parts;
mod positions;

use super::{Move, Rule, Verdict, plain::Plain};
use crate::{
    Kernel, Size,
    record::{Builder, Draft, Judge, OwnedBatch},
};

/// A game, or a position if it has only set-up stones.
fn draft(size: Size, rule: Option<Rule>, moves: impl IntoIterator<Item = Move>) -> Draft {
    let mut draft = Draft::new();
    draft.start(Some(size));
    draft.moves.extend(moves);
    draft.flags.set_game(draft.moves.iter().any(|stone| !stone.is_setup()));
    draft.flags.set_rule(rule);
    draft.check().unwrap();
    draft
}

fn batch(drafts: impl IntoIterator<Item = Draft>) -> OwnedBatch {
    let mut builder = Builder::default();
    drafts.into_iter().for_each(|draft| builder.push_draft(&draft, "", 0));
    builder.finish().unwrap()
}

/// The plain judge's verdicts, once every kernel has given the same, row by row and as totals.
fn agreed(batch: &OwnedBatch, rule: Option<Rule>) -> Vec<Verdict> {
    let batch = batch.lend();
    let records = batch.records().unwrap();
    let plain = |number| {
        let record = records.get(number);
        let rule = rule.or(record.flags.rule()).unwrap();
        if record.flags.is_game() {
            Plain::judge_game(record.size(), record.moves, rule)
        } else {
            Plain::of(record.stones).judge_position(rule)
        }
    };
    let expected: Vec<Verdict> = (0..records.len).map(plain).collect();
    let mut totals = [0; 5];
    expected.iter().for_each(|verdict| totals[verdict.outcome as usize] += 1);
    for kernel in Kernel::available() {
        let judge = Judge::new(rule, kernel);
        for (row, &expected) in judge.judge(&batch).unwrap().rows().zip(&expected) {
            assert_eq!(row.verdict, expected, "{kernel}, {}: {:?}{:?}", row.rule, row.raw.moves, row.board());
        }
        assert_eq!(judge.count(&batch).unwrap(), totals, "{kernel}, {rule:?}, {}", records.get(0).size());
    }
    expected
}
