//! The jobs that give every position of every game.

use super::{
    Event, Scan,
    held::HeldBatch,
    input::Input,
    run::{CallersError, Grain, Pass, Reach},
    solvers::Solvers,
};
use crate::{
    error::{Error, Result, bail},
    parallel::in_order,
    positions::{
        Column, Columns, Key, Line, Mixer, Owners, Part, Picked, Picker, Piece, PositionRow, Purpose,
        Sampling, Tensors, Totals, visit_rows,
    },
    record::{Batch, Judge, RawRecords, Selection},
    search::Filter,
    tactics::Solver,
    write::{Portion, Writer},
};

/// The positions that a worker turns into rows or samples at a time, and fewer if each is searched.
const PIECE: usize = 4096;
const SEARCHED_PIECE: usize = 64;

impl Scan<'_> {
    /// Makes a [row](PositionRow) of the position before each move, up to the deciding one, on every core. `start`, `add`
    /// and `deliver` are those of [`Self::fold_in_parts`], and `deliver` is also told the part of the split.
    ///
    /// If a column depends on the rule, records without one are left out with an error.
    ///
    /// # Errors
    /// That of `deliver` or of [`Sampling::check`], or as [`Self::on_event`] says.
    pub fn positions<T: Send, E: From<Error>>(
        &self,
        sampling: &Sampling,
        columns: &Columns,
        start: impl Fn() -> T + Sync,
        add: impl Fn(&mut T, &PositionRow) + Sync,
        mut deliver: impl FnMut(Part, T) -> Result<(), E>,
    ) -> Result<Totals, E> {
        let model = columns.budget.into_iter().fold(Solver::new(), Solver::budget);
        let solvers = Solvers::like(&model, self.threads);
        let example = PositionRow::example(columns, sampling);
        let rows_of = |piece: &Piece| {
            let mut rows = start();
            let solve = |game: &_| solvers.lend(|solver| solver.win_by_fours(game));
            visit_rows(piece, &example, &solve, &mut |row| add(&mut rows, row));
            rows
        };
        let length = if columns.has(Column::Vcf) { SEARCHED_PIECE } else { PIECE };
        let mut failure = CallersError::new();
        let scanned =
            self.pick_positions(sampling, Purpose::Table(*columns), length, &rows_of, &mut |part, rows| {
                failure.keep(deliver(part, rows))
            });
        failure.or(scanned)
    }

    /// Gives `each` the positions as batches of `batch_size`, of which the last may be shorter. A position whose move is a
    /// foul or illegal is left out. With `has_mask` they have the legal moves, and every record needs a rule.
    ///
    /// # Errors
    /// That of `each` or of [`Sampling::check`]; if the sampling gives several parts; if the boards differ in size; or as
    /// [`Self::on_event`] says.
    pub fn position_batches<E: From<Error>>(
        &self,
        sampling: &Sampling,
        batch_size: usize,
        has_mask: bool,
        mut each: impl FnMut(Tensors) -> Result<(), E>,
    ) -> Result<Totals, E> {
        if batch_size == 0 || sampling.parts().len() > 1 {
            return Err(Error::invalid("batches need a size from 1 up, and one part of a split").into());
        }
        let mut first_size = None;
        let mut failure = CallersError::new();
        let tensors_of = |piece: &Piece| Tensors::of(piece, has_mask);
        let scanned = self.pick_positions(
            sampling,
            Purpose::Tensors { has_mask },
            batch_size,
            &tensors_of,
            &mut |_, tensors| {
                let tensors = tensors?;
                tensors.check_size(*first_size.get_or_insert(tensors.size))?;
                failure.keep(each(tensors))
            },
        );
        failure.or(scanned)
    }

    /// Writes the positions as `npz`, `bin` or `samples`, or their whole games as `binpack`. `writers` has one of that
    /// format for each of the sampling's [parts](Sampling::parts), and they are left open for [`Writer::finish_together`].
    ///
    /// # Errors
    /// If the writers are not such, that of [`Sampling::check`], or as [`Self::write`].
    pub fn write_positions(&self, sampling: &Sampling, writers: &mut [Writer]) -> Result<Totals> {
        sampling.check()?;
        let parts = sampling.parts();
        let is_for_all = |&format: &_| writers.iter().all(|writer| writer.format() == format);
        let format = writers.first().map(Writer::format).filter(is_for_all);
        let Some(format) = format.filter(|format| format.is_for_training() && writers.len() == parts.len())
        else {
            bail!(Unsupported, "positions need a writer for each part, all of npz, bin, binpack or samples");
        };
        let encode = |piece: &Piece| Portion::of_excerpts(format, piece.excerpts());
        let totals =
            self.pick_positions(sampling, Purpose::Trainer(format), PIECE, &encode, &mut |part, portion| {
                self.put(portion, &mut writers[parts.partition_point(|&earlier| earlier < part)])
            })?;
        writers.iter_mut().for_each(|writer| writer.count_errors(totals.errors));
        Ok(totals)
    }

    /// The scan picks positions, and the calling thread mixes them and cuts them into pieces of `length`. A second set of
    /// workers then has `render` turn those into output.
    fn pick_positions<Done: Send>(
        &self,
        sampling: &Sampling,
        purpose: Purpose,
        length: usize,
        render: &(dyn Fn(&Piece) -> Done + Sync),
        deliver: &mut dyn FnMut(Part, Done) -> Result<()>,
    ) -> Result<Totals> {
        sampling.check()?;
        let holds_out = !purpose.takes_whole_games() && sampling.parts() != [Part::Train];
        let (copy, errors) = if holds_out { self.copy_if_streamed()? } else { (None, 0) };
        let inputs: &[Input] = copy.as_ref().map_or(&self.inputs[..], |copy| copy);
        // The move of a sample is among its annotations.
        let pass = Pass { inputs, frees_pages: true, ..self.pass(Grain::Fine, Reach::Whole) };
        let owners = if holds_out { self.owners(sampling, pass)? } else { Owners::default() };

        let (judge, filter) = (&self.judge, &self.filter);
        let picker = Picker { sampling, purpose, owners: &owners, judge };
        let add = |picked: &mut Picked, held: HeldBatch| {
            if let Some((records, selection)) = select(judge, filter, sampling, &held.lend()?)? {
                picker.add(selection.iter(&records), picked);
            }
            Ok(())
        };
        let mut totals = Totals { errors, ..Totals::default() };
        let produce = |submit: &mut dyn FnMut((Part, Piece)) -> Result<()>| {
            let mut mixers: Vec<_> =
                Part::ALL.iter().map(|&part| (part, Mixer::new(sampling, part, length))).collect();
            let unreadable = self.run(pass, &add, &mut |picked| {
                self.tell_errors(&picked.refusals)?;
                totals.add(picked.totals);
                totals.errors += picked.refusals.len() as u64;
                let mut parts = mixers.iter_mut().zip(picked.parts);
                parts.try_for_each(|((part, mixer), picks)| {
                    mixer.add(picks, &mut |piece| submit((*part, piece)))
                })
            })?;
            totals.errors += unreadable;
            mixers.into_iter().try_for_each(|(part, mixer)| mixer.finish(&mut |piece| submit((part, piece))))
        };
        in_order(
            self.threads,
            produce,
            |(part, piece)| (part, render(&piece)),
            |(part, done)| deliver(part, done),
        )?;
        let counted = |count: u64, noun| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
        if totals.without_moves > 0 {
            self.tell(Event::Note(&format!(
                "left out {} without a move",
                counted(totals.without_moves, "record")
            )))?;
        }
        if holds_out {
            let positions = counted(totals.shared, "position");
            self.tell(Event::Note(&format!(
                "left out {positions} so that none is in two parts of the split"
            )))?;
        }
        Ok(totals)
    }

    /// Finds the first part of each held-out position that `pass` will meet. One reading gathers those positions, and in
    /// another every game claims its own, whichever shard or worker it belongs to.
    fn owners(&self, sampling: &Sampling, pass: Pass) -> Result<Owners> {
        let (judge, filter) = (&self.judge, &self.filter);
        let each_line = |sampling: &Sampling, held: HeldBatch, visit: &mut dyn FnMut(&Line)| {
            let Some((records, selection)) = select(judge, filter, sampling, &held.lend()?)? else {
                return Ok(());
            };
            let mut room = Vec::new();
            for record in selection.iter(&records) {
                Line::of(&record, &mut room).iter().for_each(&mut *visit);
            }
            Ok(())
        };
        let pass = Pass { is_repeated: true, ..pass };
        let mut owners = Owners::default();
        let gather = |keys: &mut Vec<Key>, held| {
            each_line(sampling, held, &mut |line| sampling.gather_held_out(line, keys))
        };
        self.run(pass, &gather, &mut |keys| {
            keys.into_iter().for_each(|key| owners.add(key));
            Ok(())
        })?;
        let of_all = Sampling { worker: None, ..sampling.clone() };
        let claim = |(): &mut (), held| each_line(&of_all, held, &mut |line| sampling.claim(line, &owners));
        self.run(Pass { shard: None, ..pass }, &claim, &mut |()| Ok(()))?;
        Ok(owners)
    }
}

/// As [`Filter::select_with_ruleless`]. The records of other workers are not judged.
fn select<'a>(
    judge: &Judge,
    filter: &Filter,
    sampling: &Sampling,
    batch: &Batch<'a>,
) -> Result<Option<(RawRecords<'a>, Selection)>> {
    let Some((records, mut candidates)) = filter.candidates(judge, batch)? else { return Ok(None) };
    if sampling.worker.is_some() {
        candidates.retain(|&(number, _)| sampling.is_for_this_worker(&records.get(number)));
    }
    let selection = filter.judge_candidates(judge, &records, candidates, false);
    Ok(Some((records, selection)))
}
