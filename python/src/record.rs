//! `Record`. `_native.pyi` documents each member.

use fivescan::{Colour, Finding, Outcome, OwnedRecord, Rule, Termination};
use pyo3::{
    prelude::*,
    types::{PyDict, PyType},
};

use crate::{
    convert::{names, parse_optional, raise, to_json},
    game::{Game, Verdict, repr_with_fields},
};

/// A game or a position, with what its file says about it.
#[pyclass(module = "fivescan", frozen)]
pub struct Record(pub OwnedRecord);

#[pymethods]
impl Record {
    #[new]
    #[pyo3(signature = (game, *, black_player = None, white_player = None, recorded = None, event = None, date = None, termination = None, tags = None))]
    #[expect(clippy::too_many_arguments, reason = "they are the keywords of the Python class")]
    fn new(
        game: &Game,
        black_player: Option<&str>,
        white_player: Option<&str>,
        recorded: Option<&str>,
        event: Option<&str>,
        date: Option<&str>,
        termination: Option<&str>,
        tags: Option<Bound<PyDict>>,
    ) -> PyResult<Self> {
        let record = fivescan::Record::new(&game.0)
            .with_player(Colour::Black, black_player.unwrap_or_default())
            .with_player(Colour::White, white_player.unwrap_or_default())
            .with_recorded(recorded.map(Outcome::from_result).transpose().map_err(raise)?)
            .with_event(event.unwrap_or_default())
            .with_date(date.unwrap_or_default())
            .with_termination(parse_optional(termination)?);
        let mut record = OwnedRecord::from(record);
        for (name, value) in tags.iter().flat_map(|tags| tags.iter()) {
            let values = value.extract::<String>().map(|one| vec![one]).or_else(|_| value.extract())?;
            for value in values {
                record.add_tag(&name.extract::<String>()?, &value);
            }
        }
        Ok(Self(record))
    }

    #[getter]
    fn game(&self) -> Game {
        Game(self.0.record().game())
    }

    #[getter]
    fn rule(&self) -> Option<&'static str> {
        self.0.record().rule().map(Rule::name)
    }

    #[getter]
    fn moves(&self) -> Vec<String> {
        names(self.0.record().moves())
    }

    #[getter]
    fn verdict(&self) -> Verdict {
        self.0.record().verdict().into()
    }

    #[getter]
    fn black_player(&self) -> Option<&str> {
        self.0.record().player(Colour::Black)
    }

    #[getter]
    fn white_player(&self) -> Option<&str> {
        self.0.record().player(Colour::White)
    }

    #[getter]
    fn recorded(&self) -> Option<&'static str> {
        self.0.record().recorded().map(Outcome::name)
    }

    #[getter]
    fn result(&self) -> Option<&'static str> {
        self.0.record().result().map(Outcome::name)
    }

    #[getter]
    fn is_disputed(&self) -> bool {
        self.0.record().is_disputed()
    }

    #[getter]
    fn event(&self) -> Option<&str> {
        self.0.record().event()
    }

    #[getter]
    fn date(&self) -> Option<&str> {
        self.0.record().date()
    }

    #[getter]
    fn termination(&self) -> Option<&'static str> {
        self.0.record().termination().map(Termination::name)
    }

    #[getter]
    fn tags<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let record = self.0.record();
        let mut values = std::collections::BTreeMap::<&str, Vec<&str>>::new();
        record.tags().for_each(|(name, value)| values.entry(name).or_default().push(value));
        let tags = PyDict::new(py);
        for (name, values) in values {
            match values[..] {
                [only] => tags.set_item(name, only)?,
                _ => tags.set_item(name, values)?,
            }
        }
        Ok(tags)
    }

    #[getter]
    fn annotations<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        py.import("json")?.call_method1("loads", (to_json(&self.0.record().annotations())?,))
    }

    #[getter]
    fn book_plies(&self) -> usize {
        self.0.record().book_plies()
    }

    #[getter]
    fn is_sample(&self) -> bool {
        self.0.record().is_sample()
    }

    #[getter]
    fn source(&self) -> &str {
        self.0.record().source()
    }

    #[getter]
    fn index(&self) -> u64 {
        self.0.record().index()
    }

    #[getter]
    fn findings(&self) -> Vec<&'static str> {
        self.0.record().findings().map(Finding::name).collect()
    }

    #[getter]
    fn won_by(&self) -> Option<&'static str> {
        self.0.record().won_by().map(fivescan::WonBy::name)
    }

    #[getter]
    fn match_ply(&self) -> Option<usize> {
        self.0.record().match_ply()
    }

    /// For `pickle` and `copy`.
    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (Vec<u8>,))> {
        Ok((py.get_type::<Self>().getattr("_from_bytes")?, (self.0.to_bytes(),)))
    }

    #[classmethod]
    fn _from_bytes(_: &Bound<PyType>, bytes: &[u8]) -> PyResult<Self> {
        OwnedRecord::from_bytes(bytes).map(Self).map_err(raise)
    }

    fn __str__(&self) -> String {
        self.0.record().describe()
    }

    fn __repr__(this: &Bound<Self>) -> PyResult<String> {
        repr_with_fields(this, &["source", "index", "black_player", "white_player", "result"])
    }
}
