//! Making games, for tests and benchmarks.

mod bot;
mod tricky;

use std::fmt::Write;

use fastrand::Rng;

use self::bot::{PLAYERS, Table};
pub use self::tricky::tricky_boards;
use crate::{
    board::Size,
    error::Result,
    formats::Format,
    kernel::Kernel,
    parallel::{in_order, thread_count},
    record::{Batch, Builder, Detail, Draft, Judge, OwnedBatch, RuleChoice, Selection},
    rules::Rule,
    write::{Portion, Writer},
};

/// Makes plausible games between twelve bots of different strengths. The same settings give the same games, on
/// any number of threads.
///
/// ```
/// use fivescan::{Format, Generator, Rule, Writer};
///
/// let mut sgf = Vec::new();
/// let mut writer = Writer::new(&mut sgf, Format::Sgf)?;
/// Generator::new(100).rule(Rule::Renju).seed(7).write(&mut writer, |_| {})?;
/// assert_eq!(writer.finish()?.records, 100);
/// # Ok::<(), fivescan::Error>(())
/// ```
#[derive(Debug, Clone)]
#[must_use]
pub struct Generator {
    count: u64,
    size: Size,
    rule: Rule,
    seed: u64,
    keeps_moves: bool,
    threads: usize,
}

impl Generator {
    /// A generator of `count` freestyle games on 15×15, from the seed 0, on all cores.
    pub fn new(count: u64) -> Self {
        Self { count, size: Size::STANDARD, rule: Rule::Freestyle, seed: 0, keeps_moves: true, threads: 0 }
    }

    /// The size of the board.
    pub fn size(self, size: Size) -> Self {
        Self { size, ..self }
    }

    /// The rule to play by.
    pub fn rule(self, rule: Rule) -> Self {
        Self { rule, ..self }
    }

    /// The seed of the random choices.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Keeps only the final board of each game.
    pub fn positions(self) -> Self {
        Self { keeps_moves: false, ..self }
    }

    /// The number of threads; 0 is one for each core.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Gives the games to `writer`, and now and then tells `progress` how many there are so far.
    ///
    /// # Errors
    /// If the output fails, or its format cannot hold such games.
    pub fn write(&self, writer: &mut Writer, mut progress: impl FnMut(u64)) -> Result<()> {
        let format = writer.format();
        let records_before = writer.records();
        in_order(
            thread_count(self.threads),
            |submit| (0..self.count).step_by(Batch::MOST).try_for_each(submit),
            |first| {
                self.batches(first).into_iter().map(|batch| encode(batch, format)).collect::<Result<Vec<_>>>()
            },
            |portions| {
                for portion in portions? {
                    writer.put_whole(portion)?;
                    progress(writer.records() - records_before);
                }
                Ok(())
            },
        )
    }

    /// The games from number `first` on, up to a batch's worth. Large ones fill several batches.
    fn batches(&self, first: u64) -> Vec<OwnedBatch> {
        // Each stretch of games has its own seed, so it does not matter which thread plays it.
        let seed = Rng::with_seed(self.seed).u64(..) ^ Rng::with_seed(first).u64(..).rotate_left(32);
        let mut table = Table::new(self.size, self.rule, Rng::with_seed(seed));
        let mut draft = Draft::new();
        let mut builder = Builder::default();
        let mut batches = Vec::new();
        for _ in first..self.count.min(first.saturating_add(Batch::MOST as u64)) {
            self.play(&mut table, &mut draft);
            builder.push_draft(&draft, "", 0);
            if builder.is_full() {
                batches.extend(builder.finish());
            }
        }
        batches.extend(builder.finish());
        batches
    }

    fn play(&self, table: &mut Table, draft: &mut Draft) {
        draft.start(Some(self.size));
        draft.flags.set_rule(Some(self.rule));
        draft.flags.set_game(self.keeps_moves);
        let black = table.random.u32(..PLAYERS);
        let white = (black + table.random.u32(1..PLAYERS)) % PLAYERS;
        let result = table.play([black, white], &mut draft.moves);
        if self.keeps_moves {
            draft.flags.set_recorded(Some(result));
            for (which, player) in [(Detail::BlackPlayer, black), (Detail::WhitePlayer, white)] {
                write!(draft.texts[which as usize], "bot-{}", char::from(b'a' + player as u8)).ok();
            }
        }
    }
}

fn encode(batch: OwnedBatch, format: Format) -> Result<Portion> {
    if format == Format::Five {
        return Ok(Portion::Batch(Some(batch)));
    }
    let records = batch.lend().records()?;
    let selection = if Portion::needs_verdicts(format) {
        Judge::new(Kernel::best()).judge_all(&records)
    } else {
        Selection::unjudged(records.len, RuleChoice::default())
    };
    Ok(Portion::of(format, selection.iter(&records)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::kernel::Span;

    /// The screen is only a shortcut, so no verdict would show that it had stopped working.
    #[test]
    fn the_screen_for_fouls_clears_most_plausible_games() {
        for size in ["15", "20", "63", "8x27", "27x8"] {
            let size = size.parse().unwrap();
            let batch = Generator::new(60).size(size).rule(Rule::Renju).seed(1).batches(0).remove(0);
            let moves = batch.lend().moves().unwrap();
            let games: Vec<_> =
                moves.spans(60).into_iter().map(|game| Span { end: game.end - 1, ..game }).collect();
            for kernel in Kernel::available().filter(|&kernel| kernel != Kernel::Portable) {
                let suspects = kernel.screen_for_fouls(size, moves.bits(), &games).len();
                assert!(suspects < 12, "{kernel}, {size}: {suspects}");
            }
        }
    }
}
