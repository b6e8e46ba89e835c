//! The jobs that write files, and the check that keeps them from replacing an input.

use std::{cell::Cell, ops::ControlFlow, path::Path};

use same_file::Handle;

use super::{
    Event, Scan,
    held::HeldBatch,
    input::Input,
    run::{Pass, Reach},
};
use crate::{
    error::{Error, ErrorKind, Result},
    formats::{Format, ReadOptions},
    record::{Batch, Judge, Need, RawRecords, Record, Selection},
    search::Filter,
    write::{Portion, Writer},
};

/// As [`Filter::select_with_ruleless`]. Records that are only to be copied are judged only if the filter needs that.
pub(super) fn select_for_writing<'a>(
    judge: &Judge,
    filter: &Filter,
    needs_verdicts: bool,
    batch: &Batch<'a>,
) -> Result<Option<(RawRecords<'a>, Selection)>> {
    // A result that was only inferred stands or falls with the verdict.
    let flags = batch.flags()?;
    let has_inferred_results = (0..batch.len).any(|record| flags.get(record).is_inferred());
    if needs_verdicts || has_inferred_results || !filter.passes_all() {
        return filter.select_with_ruleless(judge, batch);
    }
    Ok(Some((batch.records()?, Selection::unjudged(batch.len, judge.rules))))
}

/// As [`Portion::of`], without the records that `format` needs a rule for and that have none. It tells `judge` of
/// those.
pub(super) fn portion_of<'a>(
    judge: &Judge,
    format: Format,
    records: impl Iterator<Item = Record<'a>>,
) -> Portion {
    let can_be_written = |record: &Record| {
        if format.needs_rule() {
            return judge.admits_with_rule(record, Need::Output);
        }
        let is_copied = !Portion::needs_verdicts(format) || (format.is_for_training() && record.is_sample());
        is_copied || judge.admits(record)
    };
    Portion::of(format, records.filter(can_be_written))
}

pub(super) fn has_iso_dates(format: Format) -> bool {
    matches!(format, Format::Sgf | Format::Csv | Format::Parquet)
}

impl Scan<'_> {
    /// Gives every record to `writer`, encoding them on every core. A rule given to the scan is written in place
    /// of the records' own. The writer is left open, for more records or for [`Writer::finish`].
    ///
    /// # Errors
    /// If the output fails. A record that the format cannot hold is an error like one that cannot be read, and
    /// is treated as [`Self::on_event`] says.
    pub fn write(&self, writer: &mut Writer) -> Result<()> {
        let judge = &self.judge;
        let filter = &self.filter;
        let format = writer.format();
        let prepare = writer.preparation();
        let prover = self.prover();
        let needs_verdicts = Portion::needs_verdicts(format) || prover.is_some();
        let add = |part: &mut Vec<Portion>, held: HeldBatch| {
            if let Some((records, selection)) =
                select_for_writing(judge, filter, needs_verdicts, &held.lend()?)?
            {
                let proved =
                    prover.as_ref().map_or_else(Vec::new, |prover| prover.with_results(&records, &selection));
                let at = |place: usize| match proved.get(place) {
                    Some(Some(copy)) => copy.record(),
                    _ => selection.get(&records, place),
                };
                part.push(portion_of(judge, format, (0..selection.len()).map(at).map(prepare)));
            }
            Ok(())
        };
        let pass =
            Pass { reads_dates: has_iso_dates(format), ..self.pass(self.grain_for_listing(), Reach::Whole) };
        let errors = self.run(pass, &add, &mut |part| {
            part.into_iter().try_for_each(|portion| self.put(portion, writer))
        })?;
        writer.count_errors(errors);
        Ok(())
    }

    pub(super) fn put(&self, portion: Portion, writer: &mut Writer) -> Result<()> {
        self.tell_errors(portion.refusals())?;
        writer.count_errors(portion.refusals().len() as u64);
        writer.put(portion)
    }

    /// Checks that a file can be written at `output` without replacing an input of this scan.
    ///
    /// # Errors
    /// If it is an input, under any name, or a file of games within a folder that is one.
    pub fn check_output(&self, output: impl AsRef<Path>) -> Result<()> {
        let output = output.as_ref();
        if output.is_file() && self.inputs.iter().any(|input| is_within(output, input, self.options)) {
            let cause = "this is one of the inputs, and would be replaced; write to another name";
            return Err(Error::new(ErrorKind::Refused, cause).in_file(output.display()));
        }
        Ok(())
    }
}

/// Whether reading `input` reads the existing `file`.
fn is_within(file: &Path, input: &Input, options: ReadOptions) -> bool {
    match input {
        Input::Stdin => {
            Handle::stdin().is_ok_and(|stdin| Handle::from_path(file).is_ok_and(|file| file == stdin))
        }
        // Within a folder, last time's report or table is no input, but a file of games is.
        Input::Path(folder) if folder.is_dir() => match (file.canonicalize(), folder.canonicalize()) {
            (Ok(real_file), Ok(real_folder)) => {
                real_file.starts_with(real_folder) && holds_games(file, options)
            }
            _ => false,
        },
        Input::Path(path) => path.is_file() && same_file::is_same_file(path, file).unwrap_or(false),
        Input::Bytes { .. } | Input::Reader { .. } | Input::Open(_) => false,
    }
}

/// Reads only as far as the first record.
fn holds_games(path: &Path, options: ReadOptions) -> bool {
    let found = Cell::new(false);
    let scan = Scan { options, ..Scan::new([path]) }.threads(1).on_event(|event| {
        found.set(matches!(event, Event::Progress { records: 1.., .. }));
        if found.get() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    scan.summary().ok();
    found.get()
}
