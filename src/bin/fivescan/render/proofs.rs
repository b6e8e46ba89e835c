//! Proofs of results, in words.

use fivescan::{Proved, Record, stats::ProofTotals};

use super::numbers::{counted, spaced, thousands};

/// `white by vcf, White to move: h8 i9 j8; but the record says that it was a draw`.
pub fn proof_in_words(record: &Record, proved: &Proved) -> String {
    let mut text = format!("{} by {}", proved.result, proved.by);
    if !proved.line.is_empty() {
        text += &format!(", {} to move: {}", record.to_move().title(), spaced(&proved.line));
    }
    let other = record.recorded().filter(|&recorded| recorded != proved.result);
    text.extend(other.map(|recorded| format!("; but the record says that {}", recorded.in_words())));
    text
}

/// A sentence on what has been proved.
pub fn proofs_in_words(totals: ProofTotals) -> String {
    format!(
        "Of {}, {} proved and {} left open by the budget. The proofs contradict {}, and decide {} without one.\n",
        counted(totals.unfinished, "unfinished game"),
        thousands(totals.proved),
        thousands(totals.open),
        counted(totals.contradicted, "recorded result"),
        counted(totals.new_results, "game"),
    )
}
