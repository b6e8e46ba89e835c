//! The jobs that run a scan to its end. Structured results go to Python as JSON.

use std::{
    path::{Path, PathBuf},
    sync::Mutex,
};

use fivescan::{
    Adjudication, Error, Format, Scan, Size, Writer, Written,
    rows::Found,
    search::{NextMoveCounts, Sameness},
};
use pyo3::{exceptions::PyValueError, prelude::*};

use crate::{
    arrow::{Batches, Columns},
    convert::{parse, raise, read_json, to_json},
    reading::{Reading, Warned},
    record::Record,
};

/// The rows of `judge`, or those of `find`.
#[pyfunction]
pub fn judge(py: Python, reading: Reading, with_match_ply: bool) -> PyResult<Warned<Batches>> {
    let proves = reading.prove;
    let mut batches = match (with_match_ply, proves) {
        (true, _) => Batches::of::<Found>(),
        (_, true) => Batches::of::<(fivescan::Record, Adjudication)>(),
        _ => Batches::of::<fivescan::Record>(),
    };
    let add = |part: &mut Columns, record: fivescan::Record, adjudication| match (with_match_ply, proves) {
        (true, _) => part.push(&Found(record)),
        (_, true) => part.push(&(record, adjudication)),
        _ => part.push(&record),
    };
    reading.run(py, |scan| {
        scan.skip_annotations()
            .fold_with_proofs(Columns::default, add, |part| batches.push(part))
            .map(|()| batches)
    })
}

/// The counts of next moves, for `finish_explore`.
#[pyfunction]
pub fn partial_explore(py: Python, reading: Reading, position: &str) -> PyResult<Warned<String>> {
    let position = parse(position)?;
    let (counts, messages) = reading.run(py, |scan| scan.next_move_counts(&position))?;
    Ok((to_json(&counts)?, messages))
}

#[pyfunction]
pub fn finish_explore(first: &str, others: Vec<String>) -> PyResult<Warned<String>> {
    let mut whole: NextMoveCounts = read_json(first)?;
    for part in &others {
        whole.merge(read_json(part)?).map_err(raise)?;
    }
    let next = whole.finish().map_err(raise)?;
    Ok((to_json(&next)?, note_on_other_sizes(next.on_other_sizes, next.size).into_iter().collect()))
}

pub fn note_on_other_sizes(records: u64, size: Size) -> Option<String> {
    (records > 0).then(|| format!("left out {records} on boards other than {size}; size= chooses"))
}

/// The format `to`, or else that of the extension.
pub fn format_for(path: &Path, to: Option<&str>) -> PyResult<Format> {
    if let Some(name) = to {
        return parse(name);
    }
    Format::for_output(path).map_err(raise)?.ok_or_else(|| {
        PyValueError::new_err("say which format to write, with to= or with an extension such as games.sgf")
    })
}

pub fn loss_messages(format: Format, written: &Written) -> impl Iterator<Item = String> {
    written.losses.iter().map(move |loss| format!("{format} cannot hold, and so leaves out: {loss}"))
}

/// Runs a job that writes to a new file at `output`, which may be none of the inputs.
fn write_file<T: Send>(
    py: Python,
    reading: &Reading,
    output: &Path,
    to: Option<&str>,
    open: impl FnOnce(&Path, Format) -> fivescan::Result<Writer<'static>> + Send,
    job: impl FnOnce(&Scan, &mut Writer) -> fivescan::Result<T> + Send,
) -> PyResult<Warned<T>> {
    let format = format_for(output, to)?;
    let ((result, written), mut messages) = reading.run(py, |scan| {
        scan.check_output(output)?;
        let mut writer = open(output, format)?.skip_bad(reading.skip_bad);
        Ok((job(&scan, &mut writer)?, writer.finish()?))
    })?;
    messages.extend(loss_messages(format, &written));
    Ok((result, messages))
}

#[pyfunction]
pub fn convert(
    py: Python,
    reading: Reading,
    output: PathBuf,
    to: Option<&str>,
    merge_tree: bool,
    append: bool,
    to_encoding: Option<&str>,
) -> PyResult<Warned<u64>> {
    let open: fn(&Path, Format) -> _ = match (merge_tree, append) {
        (true, _) => |path, format| Writer::create(path, format)?.merge_tree(),
        (_, true) if format_for(&output, to)? == Format::Five => |path, _| Writer::append(path),
        (_, true) => return Err(PyValueError::new_err("only a record file can be appended to")),
        _ => |path, format| Writer::create(path, format),
    };
    let open = |path: &Path, format| reading.in_code_page(open(path, format)?, to_encoding);
    write_file(py, &reading, &output, to, open, |scan, writer| scan.write(writer).map(|()| writer.records()))
}

#[pyfunction]
pub fn dedupe(
    py: Python,
    reading: Reading,
    output: PathBuf,
    to: Option<&str>,
    by: &str,
    list_dropped: bool,
) -> PyResult<Warned<String>> {
    let sameness: Sameness = by.parse().map_err(raise)?;
    let mut dropped = Vec::new();
    let (counts, messages) = write_file(
        py,
        &reading,
        &output,
        to,
        |path, format| Writer::create(path, format),
        |scan, writer| {
            scan.write_unique(sameness, writer, |duplicate| {
                dropped.extend(list_dropped.then(|| serde_json::json!(duplicate)));
                Ok::<(), Error>(())
            })
        },
    )?;
    let mut totals = serde_json::json!(counts);
    if list_dropped {
        totals["dropped"] = dropped.into();
    }
    Ok((to_json(&totals)?, messages))
}

/// A file that appears when it is finished, and not if it is only dropped.
#[pyclass(frozen)]
pub struct RecordWriter(Mutex<Option<Writer<'static>>>);

fn finished() -> PyErr {
    PyValueError::new_err("this writer has finished")
}

#[pymethods]
impl RecordWriter {
    #[new]
    fn new(output: PathBuf, to: Option<&str>) -> PyResult<Self> {
        let writer = Writer::create(&output, format_for(&output, to)?).map_err(raise)?;
        Ok(Self(Mutex::new(Some(writer))))
    }

    fn write(&self, record: &Record) -> PyResult<()> {
        let mut writer = self.0.lock().map_err(|_| finished())?;
        writer.as_mut().ok_or_else(finished)?.write(&record.0.record()).map_err(raise)
    }

    fn finish(&self) -> PyResult<Warned<u64>> {
        let writer = self.0.lock().ok().and_then(|mut writer| writer.take()).ok_or_else(finished)?;
        let format = writer.format();
        let written = writer.finish().map_err(raise)?;
        Ok((written.records, loss_messages(format, &written).collect()))
    }
}

/// Raises what opening a record file would.
#[pyfunction]
pub fn check_record_file(path: PathBuf) -> PyResult<()> {
    let file = fivescan::RecordFile::open(path).map_err(raise)?;
    file.damage().map_or(Ok(()), |damage| Err(raise(damage.clone())))
}
