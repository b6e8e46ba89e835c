//! A scan that Python pulls from. The library pushes its records, so the scan runs on a thread of its own, and
//! waits whenever Python has not taken its last parts.

use std::{
    ops::ControlFlow,
    sync::{
        Arc, Mutex, PoisonError,
        mpsc::{Receiver, RecvTimeoutError, sync_channel},
    },
    time::Duration,
};

use fivescan::{Colour, Error, OwnedRecord, Scan, Size};
use numpy::IntoPyArray;
use pyo3::prelude::*;

use crate::{
    convert::{Array, outcome_code, raise},
    reading::{Reading, Warned},
    record::Record,
};

/// How often a waiting reader looks for Ctrl-C.
const SIGNAL_INTERVAL: Duration = Duration::from_millis(100);

/// How many parts may wait for Python.
const PARTS_AHEAD: usize = 4;

enum Message<Part> {
    Part(Part),
    Warning(String),
    /// The last message. A scan whose thread has panicked sends none.
    End(PyResult<()>),
}

pub struct Stream<Part> {
    messages: Mutex<Receiver<Message<Part>>>,
    /// The scan stops once it holds the only handle to this, even if it finds nothing to send.
    _is_wanted: Arc<()>,
}

/// Why a streaming scan ends early.
pub enum Stop {
    Failed(Error),
    Unwanted,
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

impl<Part: Default + Send + 'static> Stream<Part> {
    /// A stream of the parts that `add` makes of the records.
    fn of_records(
        reading: Reading,
        adjust: fn(Scan) -> Scan,
        add: fn(&mut Part, fivescan::Record),
    ) -> PyResult<Self> {
        Self::start(reading, move |scan, deliver| adjust(scan).fold_in_parts(Part::default, add, deliver))
    }

    /// A stream of the parts that `job` delivers.
    pub fn start(
        reading: Reading,
        job: impl FnOnce(Scan, &dyn Fn(Part) -> Result<(), Stop>) -> Result<(), Stop> + Send + 'static,
    ) -> PyResult<Self> {
        // A wrong argument is raised here, and not at the first record.
        reading.scan()?;
        let (sender, receiver) = sync_channel(PARTS_AHEAD);
        let is_wanted = Arc::new(());
        let stream = Self { messages: Mutex::new(receiver), _is_wanted: is_wanted.clone() };
        std::thread::Builder::new().spawn(move || {
            let scan = || {
                let scan = reading.scan()?.on_event(|event| {
                    if Arc::strong_count(&is_wanted) == 1 {
                        return ControlFlow::Break(());
                    }
                    reading.hear(&event, |warning| drop(sender.send(Message::Warning(warning))))
                });
                let deliver = |part| sender.send(Message::Part(part)).map_err(|_| Stop::Unwanted);
                match job(scan, &deliver) {
                    Err(Stop::Failed(error)) => Err(raise(error)),
                    Ok(()) | Err(Stop::Unwanted) => Ok(()),
                }
            };
            sender.send(Message::End(scan())).ok();
        })?;
        Ok(stream)
    }

    /// The next part, or an empty one beside a warning; `None` at the end.
    pub fn next(&self, py: Python) -> PyResult<Option<Warned<Part>>> {
        loop {
            let receive =
                || self.messages.lock().unwrap_or_else(PoisonError::into_inner).recv_timeout(SIGNAL_INTERVAL);
            match py.detach(receive) {
                Ok(Message::Part(part)) => return Ok(Some((part, Vec::new()))),
                Ok(Message::Warning(warning)) => return Ok(Some((Part::default(), vec![warning]))),
                Ok(Message::End(result)) => return result.map(|()| None),
                Err(RecvTimeoutError::Timeout) => py.check_signals()?,
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(pyo3::exceptions::PyRuntimeError::new_err("the scan is no longer running"));
                }
            }
        }
    }
}

#[pyclass(frozen)]
pub struct RecordStream(Stream<Vec<OwnedRecord>>);

#[pymethods]
impl RecordStream {
    #[new]
    fn new(reading: Reading) -> PyResult<Self> {
        Stream::of_records(reading, |scan| scan, |records: &mut Vec<_>, record| records.push(record.into()))
            .map(Self)
    }

    fn next_part(&self, py: Python) -> PyResult<Option<Warned<Vec<Record>>>> {
        Ok(self.0.next(py)?.map(|(records, messages)| (records.into_iter().map(Record).collect(), messages)))
    }
}

/// Consecutive records of one size, for training.
struct Planes {
    size: Size,
    /// For each record, Black's cells and then White's, as 0 and 1.
    cells: Vec<u8>,
    outcomes: Vec<u8>,
    recorded: Vec<u8>,
}

fn add_planes(part: &mut Vec<Planes>, record: fivescan::Record) {
    let size = record.size();
    if part.last().is_none_or(|planes| planes.size != size) {
        part.push(Planes { size, cells: Vec::new(), outcomes: Vec::new(), recorded: Vec::new() });
    }
    let Some(planes) = part.last_mut() else { return };
    for &colour in Colour::ALL {
        let start = planes.cells.len();
        planes.cells.resize(start + size.area(), 0);
        let plane = &mut planes.cells[start..];
        record
            .stones(colour)
            .flat_map(|point| size.row_col(point))
            .for_each(|(row, col)| plane[row * size.cols() + col] = 1);
    }
    planes.outcomes.push(outcome_code(record.verdict().outcome));
    planes.recorded.push(
        record.recorded().filter(|&recorded| record.result() == Some(recorded)).map_or(0, outcome_code),
    );
}

/// The rows and columns, the cells, the outcomes and the recorded results.
type PlaneArrays<'py> = ((usize, usize), Array<'py, u8>, Array<'py, u8>, Array<'py, u8>);

#[pyclass(frozen)]
pub struct PlaneStream(Stream<Vec<Planes>>);

#[pymethods]
impl PlaneStream {
    #[new]
    fn new(reading: Reading) -> PyResult<Self> {
        Stream::of_records(reading, |scan| scan.skip_annotations(), add_planes).map(Self)
    }

    fn next_part<'py>(&self, py: Python<'py>) -> PyResult<Option<Vec<PlaneArrays<'py>>>> {
        let as_arrays = |Planes { size, cells, outcomes, recorded }| {
            (
                (size.rows(), size.cols()),
                cells.into_pyarray(py),
                outcomes.into_pyarray(py),
                recorded.into_pyarray(py),
            )
        };
        Ok(self.0.next(py)?.map(|(part, _)| part.into_iter().map(as_arrays).collect()))
    }
}
