//! The native part of the Python package. It converts arguments and results, and holds no rule.

use std::{cell::RefCell, io::ErrorKind, ops::ControlFlow, path::PathBuf};

use fivescan::{Error, Event, Outcome, Scan, Size, internals};
use numpy::{IntoPyArray, PyArray1, PyReadonlyArray3, PyUntypedArrayMethods};
use pyo3::{exceptions::PyValueError, prelude::*, types::PyBytes};

fn raise(error: Error) -> PyErr {
    match error.io_kind() {
        Some(kind) if kind != ErrorKind::InvalidData => std::io::Error::new(kind, error.to_string()).into(),
        _ => PyValueError::new_err(error.to_string()),
    }
}

fn parse<T: std::str::FromStr<Err = Error>>(name: Option<&str>) -> PyResult<Option<T>> {
    name.map(str::parse).transpose().map_err(raise)
}

/// The value of `fivescan.Outcome`.
fn code(outcome: Outcome) -> u8 {
    match outcome {
        Outcome::Unfinished => 0,
        Outcome::Black => 1,
        Outcome::White => 2,
        Outcome::Draw => 3,
        Outcome::Both => 4,
    }
}

type Array<'py, T> = Bound<'py, PyArray1<T>>;

fn size_of(boards: &PyReadonlyArray3<i8>) -> PyResult<Size> {
    Size::new(boards.shape()[1], boards.shape()[2]).map_err(raise)
}

#[pyfunction]
fn judge_cells<'py>(
    py: Python<'py>,
    boards: PyReadonlyArray3<i8>,
    rule: &str,
    first: usize,
    threads: usize,
) -> PyResult<Array<'py, u8>> {
    let (size, rule, cells) = (size_of(&boards)?, rule.parse().map_err(raise)?, boards.as_slice()?);
    let outcomes = py.detach(|| internals::judge_cells(cells, size, rule, first, threads)).map_err(raise)?;
    Ok(outcomes.into_iter().map(code).collect::<Vec<_>>().into_pyarray(py))
}

#[pyfunction]
fn forbidden_cells<'py>(
    py: Python<'py>,
    boards: PyReadonlyArray3<i8>,
    first: usize,
    threads: usize,
) -> PyResult<Array<'py, bool>> {
    let (size, cells) = (size_of(&boards)?, boards.as_slice()?);
    Ok(py.detach(|| internals::forbidden_cells(cells, size, first, threads)).map_err(raise)?.into_pyarray(py))
}

/// The fields of `fivescan._files.Reading`.
#[derive(FromPyObject)]
struct Reading {
    paths: Vec<PathBuf>,
    rule: Option<String>,
    size: Option<(usize, usize)>,
    format: Option<String>,
    encoding: Option<String>,
    threads: usize,
    shard: Option<(usize, usize)>,
    skip_bad: bool,
}

impl Reading {
    fn scan<'a>(&self) -> PyResult<Scan<'a>> {
        let size = self.size.map(|(rows, cols)| Size::new(rows, cols)).transpose().map_err(raise)?;
        let scan =
            Scan::new(&self.paths).rule(parse(self.rule.as_deref())?).format(parse(self.format.as_deref())?);
        let scan = self
            .encoding
            .iter()
            .try_fold(scan.size(size).threads(self.threads), |scan, label| scan.encoding(label));
        scan.and_then(|scan| {
            self.shard.iter().try_fold(scan, |scan, &(index, count)| scan.shard(index, count))
        })
        .map_err(raise)
    }

    /// Runs `job` without the GIL, and returns its result with the messages to warn of.
    fn run<T: Send>(
        &self,
        py: Python,
        job: impl FnOnce(&Scan) -> fivescan::Result<T> + Send,
    ) -> PyResult<(T, Vec<String>)> {
        py.detach(|| {
            let (messages, interrupt) = (RefCell::new(Vec::new()), RefCell::new(None));
            let result = job(&self.scan()?.on_event(|event| {
                match event {
                    Event::Error(_) if !self.skip_bad => return ControlFlow::Break(()),
                    Event::Error(error) => messages.borrow_mut().push(error.to_string()),
                    Event::Note(note) => messages.borrow_mut().push(note.to_owned()),
                    _ => *interrupt.borrow_mut() = Python::attach(|py| py.check_signals()).err(),
                }
                if interrupt.borrow().is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            }));
            Ok((result.map_err(|error| interrupt.take().unwrap_or_else(|| raise(error)))?, messages.take()))
        })
    }
}

/// The rows as an Arrow IPC stream.
#[pyfunction]
fn judge<'py>(py: Python<'py>, reading: Reading) -> PyResult<(Bound<'py, PyBytes>, Vec<String>)> {
    let (tables, messages) = reading.run(py, internals::tables)?;
    let stream = py.detach(|| {
        let mut writer = arrow_ipc::writer::StreamWriter::try_new(Vec::new(), &tables[0].schema())?;
        tables.into_iter().skip(1).try_for_each(|table| writer.write(&table))?;
        writer.into_inner()
    });
    Ok((PyBytes::new(py, &stream.map_err(|error| PyValueError::new_err(error.to_string()))?), messages))
}

#[pyfunction]
fn partial_stats(
    py: Python,
    reading: Reading,
    by: Option<&str>,
    trust: &str,
    opening_plies: usize,
) -> PyResult<(String, Vec<String>)> {
    reading.run(py, |scan| internals::partial_stats(scan, by, trust, opening_plies))
}

#[pyfunction]
fn merge_stats(py: Python, parts: Vec<String>, finish: bool) -> PyResult<String> {
    py.detach(|| internals::merge_stats(&parts, finish)).map_err(raise)
}

#[pyclass(frozen)]
struct RecordFile(internals::Records);

type Planes<'py> = ((usize, usize), Array<'py, u8>, Array<'py, u8>, Array<'py, u8>);

#[pymethods]
impl RecordFile {
    #[new]
    fn new(path: PathBuf) -> PyResult<Self> {
        internals::Records::open(&path).map(Self).map_err(raise)
    }

    fn __len__(&self) -> usize {
        self.0.chunks()
    }

    fn planes<'py>(&self, py: Python<'py>, chunk: usize, rule: Option<&str>) -> PyResult<Vec<Planes<'py>>> {
        let rule = parse(rule)?;
        let arrays = |planes: internals::Planes| {
            let outcomes: Vec<u8> = planes.outcomes.into_iter().map(code).collect();
            let recorded: Vec<u8> =
                planes.recorded.into_iter().map(|result| result.map_or(0, code)).collect();
            (
                (planes.size.rows(), planes.size.cols()),
                planes.cells.into_pyarray(py),
                outcomes.into_pyarray(py),
                recorded.into_pyarray(py),
            )
        };
        Ok(py.detach(|| self.0.planes(chunk, rule)).map_err(raise)?.into_iter().map(arrays).collect())
    }
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{RecordFile, forbidden_cells, judge, judge_cells, merge_stats, partial_stats};
}
