//! Writing what a scan reads as a record file, and never over one of its inputs.

use std::{cell::Cell, ops::ControlFlow, path::Path};

use super::{Event, Grain, Scan};
use crate::{
    error::{Error, Result},
    record::{Batch, Builder, OwnedBatch},
    store::{Output, Writer},
};

impl Scan<'_> {
    /// Writes every record to a record file at `path`, and returns their number. The file appears whole or
    /// not at all. A rule given to the scan is stored in place of the records' own.
    ///
    /// # Errors
    /// If the file cannot be written or is one of the inputs, or anything cannot be read.
    pub fn pack(&self, path: impl AsRef<Path>) -> Result<u64> {
        let (path, rule) = (path.as_ref(), self.judge.rule);
        self.protect_inputs_from(path)?;
        let mut writer = Writer::new(Output::create(path)?)?;
        let add = |part: &mut Vec<OwnedBatch>, batch: &Batch| copy(batch, rule).map(|copy| part.extend(copy));
        if self.fold(Grain::Fine, &add, &mut |part| part.iter().try_for_each(|batch| writer.push(batch)))? > 0
        {
            return Err(
                Error::invalid("not written, as some input could not be read").in_file(path.display())
            );
        }
        let (output, records) = writer.finish()?;
        output.commit().map(|()| records)
    }

    /// Fails if writing `output` would replace an input.
    pub(crate) fn protect_inputs_from(&self, output: &Path) -> Result<()> {
        let Some(real) = output.canonicalize().ok().filter(|real| real.is_file()) else { return Ok(()) };
        let is_replaced = |input: &Path| match input.canonicalize() {
            _ if input == Path::new("-") => {
                same_file::Handle::stdin().ok() == same_file::Handle::from_path(output).ok()
            }
            // Within a folder, last time's report or table is no input, but a file of games is.
            Ok(input) if input.is_dir() => real.starts_with(input) && holds_games(output),
            Ok(input) => input.is_file() && same_file::is_same_file(input, output).unwrap_or(false),
            Err(_) => false,
        };
        if self.inputs.iter().any(|input| is_replaced(input)) {
            let cause = "this is one of the inputs, and would be replaced; write to another name";
            return Err(Error::invalid(cause).in_file(output.display()));
        }
        Ok(())
    }
}

fn holds_games(path: &Path) -> bool {
    let found = Cell::new(false);
    let peek = Scan::new([path]).threads(1).on_event(|event| {
        found.set(matches!(event, Event::Progress { records: 1.., .. }));
        if found.get() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    peek.summary().ok();
    found.get()
}

/// A batch's records, under `rule` if there is one.
pub(crate) fn copy(batch: &Batch, rule: Option<crate::Rule>) -> Result<Option<OwnedBatch>> {
    let (records, mut builder) = (batch.records()?, Builder::default());
    (0..records.len).for_each(|number| builder.push(&records.get(number).under(rule)));
    Ok(builder.finish())
}
