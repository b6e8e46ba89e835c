//! What the jobs share that read their input more than once.

use std::{io, sync::Arc};

use super::{
    Scan,
    held::HeldBatch,
    input::Input,
    run::{Grain, Pass, Reach},
};
use crate::{
    error::{Error, ErrorKind, Result},
    formats::Format,
    record::{RuleChoice, Selection},
    store::RecordFile,
    write::{Portion, Writer},
};

pub(super) fn in_spill(error: impl Into<Error>) -> Error {
    let error = error.into();
    if error.kind() == ErrorKind::Io {
        error.within("a temporary file").in_file(std::env::temp_dir().display())
    } else {
        error
    }
}

impl Scan<'_> {
    /// If an input can be read only once, a copy of them all to read in their place, and the errors in making it.
    pub(super) fn copy_if_streamed(&self) -> Result<(Option<[Input<'static>; 1]>, u64)> {
        if self.check_can_be_read_again().is_ok() {
            return Ok((None, 0));
        }
        let (file, errors) = self.copy_of_inputs()?;
        Ok((Some([Input::Open(Arc::new(file))]), errors))
    }

    /// All the records, as they are before any filter or alias, and the number of errors.
    fn copy_of_inputs(&self) -> Result<(RecordFile, u64)> {
        let file = tempfile::tempfile().map_err(in_spill)?;
        let mut writer = Writer::new(io::BufWriter::new(&file), Format::Five)?;
        let add = |part: &mut Vec<Portion>, held: HeldBatch| {
            let records = held.lend()?.records()?;
            part.push(Portion::of(
                Format::Five,
                Selection::unjudged(records.len, RuleChoice::default()).iter(&records),
            ));
            Ok(())
        };
        let pass = Pass { frees_pages: true, has_aliases: false, ..self.whole_pass(&self.inputs) };
        let errors =
            self.run(pass, &add, &mut |part| part.into_iter().try_for_each(|portion| writer.put(portion)))?;
        writer.finish()?;
        Ok((RecordFile::of_file(&file, "packed")?, errors))
    }

    /// Every shard reads all of the inputs.
    pub(super) fn whole_pass<'a>(&'a self, inputs: &'a [Input<'a>]) -> Pass<'a> {
        Pass { inputs, shard: None, ..self.pass(Grain::Fine, Reach::Whole) }
    }
}
