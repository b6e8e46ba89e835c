//! Rows as Arrow batches, which pyarrow takes over without a copy.

use std::sync::Mutex;

use arrow_array::{
    RecordBatch, RecordBatchIterator,
    builder::{ArrayBuilder, BooleanBuilder, Int32Builder, Int64Builder, ListBuilder, StringBuilder},
    ffi_stream::FFI_ArrowArrayStream,
};
use fivescan::rows::{Cell, Cells, Row};
use pyo3::{exceptions::PyValueError, prelude::*, types::PyCapsule};

/// Some rows of one kind.
#[derive(Default)]
pub struct Columns {
    columns: Vec<(String, Box<dyn ArrayBuilder>)>,
    /// The column that the next cell of the current row goes to.
    next: usize,
    /// What the names of the current nested row begin with.
    prefix: String,
}

impl Columns {
    pub fn push(&mut self, row: &impl Row) {
        self.next = 0;
        Row::cells(Some(row), self);
    }

    /// The first row makes the columns, and every row has the same.
    fn column<Builder: ArrayBuilder + Default>(&mut self, name: &str) -> &mut Builder {
        if self.next == self.columns.len() {
            self.columns.push(([&self.prefix, name].concat(), Box::new(Builder::default())));
        }
        self.next += 1;
        self.columns[self.next - 1].1.as_any_mut().downcast_mut().expect("a column keeps its type")
    }

    /// `None` if it has no row.
    fn finish(self) -> Option<RecordBatch> {
        let arrays = self.columns.into_iter().map(|(name, mut builder)| (name, builder.finish(), true));
        RecordBatch::try_from_iter_with_nullable(arrays).ok()
    }
}

impl Cells for Columns {
    fn put(&mut self, name: &'static str, cell: Cell) {
        type Texts = ListBuilder<StringBuilder>;
        match cell {
            Cell::Text(text) | Cell::Word(text) | Cell::Json(text) => {
                self.column::<StringBuilder>(name).append_option(text)
            }
            Cell::Flag(flag) => self.column::<BooleanBuilder>(name).append_option(flag),
            Cell::Number(number) => self.column::<Int32Builder>(name).append_option(number.map(|n| n as i32)),
            Cell::LargeNumber(number) => {
                self.column::<Int64Builder>(name).append_option(number.map(|n| n as i64))
            }
            Cell::SignedNumber(number) => self.column::<Int32Builder>(name).append_option(number),
            Cell::Words(words) => {
                self.column::<Texts>(name).append_option(words.map(|words| words.map(Some)))
            }
            Cell::Points(points) => {
                self.column::<Texts>(name)
                    .append_option(points.map(|points| points.map(|point| Some(point.to_string()))));
            }
            Cell::Numbers(numbers) => {
                let numbers = numbers.map(|numbers| numbers.map(|n| Some(n as i32)));
                self.column::<ListBuilder<Int32Builder>>(name).append_option(numbers);
            }
        }
    }

    fn nest<R: Row>(&mut self, name: &'static str, row: Option<&R>) {
        let outer = self.prefix.len();
        self.prefix.extend([name, "_"]);
        R::cells(row, self);
        self.prefix.truncate(outer);
    }
}

/// A table, for `pyarrow.RecordBatchReader.from_stream`. Its first batch has no rows, and gives the schema.
#[pyclass(frozen)]
pub struct Batches(Mutex<Vec<RecordBatch>>);

impl Batches {
    pub fn of<R: Row>() -> Self {
        Self::like(None::<&R>)
    }

    /// A table with the columns of `example`.
    pub fn like<R: Row>(example: Option<&R>) -> Self {
        let mut blank = Columns::default();
        R::cells(example, &mut blank);
        Self(Mutex::new(blank.finish().map(|batch| batch.slice(0, 0)).into_iter().collect()))
    }

    pub fn push(&mut self, part: Columns) -> fivescan::Result<()> {
        self.0.get_mut().into_iter().zip(part.finish()).for_each(|(batches, batch)| batches.push(batch));
        Ok(())
    }
}

#[pymethods]
impl Batches {
    /// Arrow's PyCapsule interface. It hands the batches over, so it can be called once.
    #[pyo3(signature = (requested_schema = None))]
    fn __arrow_c_stream__<'py>(
        &self,
        py: Python<'py>,
        requested_schema: Option<Bound<'py, PyAny>>,
    ) -> PyResult<Bound<'py, PyCapsule>> {
        // The interface lets a producer keep its own schema.
        drop(requested_schema);
        let batches = self.0.lock().map(|mut batches| std::mem::take(&mut *batches)).unwrap_or_default();
        let schema =
            batches.first().ok_or_else(|| PyValueError::new_err("these rows have been taken"))?.schema();
        let stream = FFI_ArrowArrayStream::new(Box::new(RecordBatchIterator::new(
            batches.into_iter().map(Ok),
            schema,
        )));
        PyCapsule::new_with_value(py, stream, c"arrow_array_stream")
    }
}
