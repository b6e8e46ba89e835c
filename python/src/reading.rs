//! A scan, from the arguments that Python has gathered.

use std::{cell::RefCell, fs::File, ops::ControlFlow, path::PathBuf};

use fivescan::{Aliases, Event, Format, Scan, Solver, Takes, Topic, Writer};
use pyo3::{exceptions::PyValueError, prelude::*, pybacked::PyBackedBytes};

use crate::convert::{hint_words, message, raise};

/// The fields of `fivescan._reading.Reading`.
#[derive(FromPyObject)]
pub struct Reading {
    paths: Vec<PathBuf>,
    /// A file in memory, in place of the paths: its name and its content.
    data: Option<(String, PyBackedBytes)>,
    /// The keyword, the library's name and the value of each input option and filter.
    settings: Vec<(String, String, String)>,
    aliases: Vec<(String, String)>,
    alias_file: Option<PathBuf>,
    threads: usize,
    shard: Option<(usize, usize)>,
    memory: Option<u64>,
    pub prove: bool,
    proof_budget: Option<u64>,
    pub skip_bad: bool,
}

/// The filters, or else the input options: the name of each, whether it is a switch, and its help.
#[pyfunction]
pub fn settings(filters: bool) -> Vec<(&'static str, bool, &'static str)> {
    let topics = if filters { &[Topic::Filters][..] } else { &[Topic::Reading, Topic::Judging] };
    let all = topics.iter().flat_map(|topic| topic.settings());
    all.map(|setting| (setting.name, setting.takes == Takes::Nothing, setting.help)).collect()
}

/// A job's result, and the messages to warn of.
pub type Warned<T> = (T, Vec<String>);

impl Reading {
    /// A scan without a listener.
    pub fn scan(&self) -> PyResult<Scan<'_>> {
        let input = match &self.data {
            Some((name, bytes)) => Scan::from_bytes(name, bytes),
            None => Scan::new(&self.paths),
        };
        let mut scan =
            input.aliases(self.aliases().map_err(raise)?).threads(self.threads).hint_words(hint_words);
        for (keyword, name, value) in &self.settings {
            let blame = |error| PyValueError::new_err(format!("{keyword}: {}", message(&error)));
            scan = scan.with(name, value).map_err(blame)?;
        }
        if self.prove {
            scan = scan.prove(self.proof_budget.into_iter().fold(Solver::new(), Solver::budget));
        }
        if let Some(bytes) = self.memory {
            scan = scan.memory(bytes).map_err(raise)?;
        }
        if let Some((index, count)) = self.shard {
            scan = scan.shard(index, count).map_err(raise)?;
        }
        Ok(scan)
    }

    /// Has a library written in the code page that is `given`, or else in that of the inputs.
    pub fn in_code_page<'a>(&self, writer: Writer<'a>, given: Option<&str>) -> fivescan::Result<Writer<'a>> {
        let of_inputs =
            self.settings.iter().find(|setting| setting.1 == "encoding" && writer.format() == Format::Lib);
        given.or(of_inputs.map(|setting| &*setting.2)).into_iter().try_fold(writer, Writer::encoding)
    }

    fn aliases(&self) -> fivescan::Result<Aliases> {
        let mut aliases = Aliases::default();
        if let Some(path) = &self.alias_file {
            aliases.read(File::open(path)?)?;
        }
        self.aliases.iter().try_for_each(|(old, new)| aliases.add(old, new))?;
        Ok(aliases)
    }

    /// Gives `warn` the message of a note or of an error that is skipped. Any other error stops the scan.
    pub fn hear(&self, event: &Event, warn: impl FnOnce(String)) -> ControlFlow<()> {
        match event {
            Event::Error(_) if !self.skip_bad => return ControlFlow::Break(()),
            Event::Error(error) => warn(message(error)),
            Event::Note(note) => warn((*note).to_owned()),
            _ => {}
        }
        ControlFlow::Continue(())
    }

    /// Runs `job` without the GIL. Ctrl-C stops it.
    pub fn run<T: Send>(
        &self,
        py: Python,
        job: impl FnOnce(Scan) -> fivescan::Result<T> + Send,
    ) -> PyResult<Warned<T>> {
        py.detach(|| self.run_detached(job))
    }

    /// The same, on a thread that has let go of the GIL.
    pub fn run_detached<T>(&self, job: impl FnOnce(Scan) -> fivescan::Result<T>) -> PyResult<Warned<T>> {
        let messages = RefCell::new(Vec::new());
        let interrupt = RefCell::new(None);
        let scan = self.scan()?.on_event(|event| {
            if matches!(event, Event::Progress { .. })
                && let Err(signal) = Python::attach(|py| py.check_signals())
            {
                interrupt.replace(Some(signal));
                return ControlFlow::Break(());
            }
            self.hear(&event, |message| messages.borrow_mut().push(message))
        });
        let result = job(scan).map_err(|error| interrupt.take().unwrap_or_else(|| raise(error)))?;
        Ok((result, messages.take()))
    }
}
