//! Writing what a scan reads as a record file.

use std::path::Path;

use super::{Grain, Scan};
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
    /// If the file cannot be written, or anything cannot be read.
    pub fn pack(&self, path: impl AsRef<Path>) -> Result<u64> {
        let rule = self.judge.rule;
        self.save(path.as_ref(), false, &|batch| copy(batch, rule))
    }

    /// Writes the batches that `choose` makes of each batch. Unless `skip_bad`, an error in any input
    /// means that nothing is written.
    pub(crate) fn save(
        &self,
        path: &Path,
        skip_bad: bool,
        choose: &(dyn Fn(&Batch) -> Result<Option<OwnedBatch>> + Sync),
    ) -> Result<u64> {
        let mut writer = Writer::new(Output::create(path)?)?;
        let add = |part: &mut Vec<OwnedBatch>, batch: &Batch| choose(batch).map(|chosen| part.extend(chosen));
        let errors =
            self.fold(Grain::Fine, &add, &mut |part| part.iter().try_for_each(|batch| writer.push(batch)))?;
        refuse_partial(path, errors, skip_bad)?;
        let (output, records) = writer.finish()?;
        output.commit().map(|()| records)
    }
}

/// A record file made of what could be read would pass for the whole, so it takes the user's word.
pub(crate) fn refuse_partial(path: &Path, errors: u64, skip_bad: bool) -> Result<()> {
    if errors > 0 && !skip_bad {
        let cause = "not written, as some input could not be read; --skip-bad writes the rest";
        return Err(Error::new(cause).in_file(path.display()));
    }
    Ok(())
}

/// A batch's records, under `rule` if there is one.
pub(crate) fn copy(batch: &Batch, rule: Option<crate::Rule>) -> Result<Option<OwnedBatch>> {
    let (records, mut builder) = (batch.records()?, Builder::default());
    (0..records.len).for_each(|number| builder.push(&records.get(number).under(rule)));
    Ok(builder.finish())
}
