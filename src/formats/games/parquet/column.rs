//! A column on its way to a file, in the form that the `parquet` crate takes.
//!
//! Parquet stores only the values that are there. Beside them it has an entry for each cell, or for each item
//! of a list, with two *levels*. The definition level says how much of the entry is there. The repetition
//! level, which only lists have, says whether the entry starts a row.

use bytes::Bytes;
use parquet::data_type::ByteArray;

use super::point_names::PointName;

// Definition levels. Level 2 would be a null item, which is never written.
const NULL: i16 = 0;
const CELL: i16 = 1;
const EMPTY_LIST: i16 = 1;
pub(super) const ITEM: i16 = 3;

// Repetition levels.
pub(super) const NEW_ROW: i16 = 0;
const SAME_ROW: i16 = 1;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ColumnType {
    Flag,
    Int32,
    Int64,
    Text,
    Int32List,
    TextList,
    /// To a reader of the file, a list of texts as well.
    PointList,
}

pub(super) struct Column {
    pub name: String,
    pub column_type: ColumnType,
    pub definitions: Vec<i16>,
    /// Empty unless the cells are lists.
    pub repetitions: Vec<i16>,
    // The values, in whichever of these suits the type.
    pub numbers: Vec<i64>,
    pub texts: Vec<ByteArray>,
    pub points: Vec<PointName>,
    /// The length of the texts, without fixed words and those that repeat the one above.
    text_bytes: usize,
}

impl Column {
    pub fn new(name: String, column_type: ColumnType) -> Self {
        Self {
            name,
            column_type,
            definitions: Vec::new(),
            repetitions: Vec::new(),
            numbers: Vec::new(),
            texts: Vec::new(),
            points: Vec::new(),
            text_bytes: 0,
        }
    }

    pub fn is_list(&self) -> bool {
        matches!(self.column_type, ColumnType::Int32List | ColumnType::TextList | ColumnType::PointList)
    }

    /// About how much memory the column takes once it is encoded. A value that a dictionary holds takes a byte
    /// or two, and most do.
    pub fn estimated_bytes(&self) -> usize {
        let bytes_in_number = if self.column_type == ColumnType::Int64 { 8 } else { 1 };
        bytes_in_number * self.numbers.len() + self.texts.len() + self.text_bytes + self.points.len()
    }

    pub fn push_number(&mut self, number: Option<i64>) {
        self.definitions.push(if number.is_some() { CELL } else { NULL });
        self.numbers.extend(number);
    }

    pub fn push_word(&mut self, word: Option<&'static str>) {
        self.definitions.push(if word.is_some() { CELL } else { NULL });
        self.texts.extend(word.map(static_text));
    }

    /// An empty text is null.
    pub fn push_text(&mut self, text: Option<&str>) {
        let Some(text) = text.filter(|text| !text.is_empty()) else {
            self.definitions.push(NULL);
            return;
        };
        // Sources and events repeat for many rows, which can share one copy.
        let value = match self.texts.last() {
            Some(above) if above.data() == text.as_bytes() => above.clone(),
            _ => {
                self.text_bytes += text.len();
                Bytes::copy_from_slice(text.as_bytes()).into()
            }
        };
        self.definitions.push(CELL);
        self.texts.push(value);
    }

    pub fn push_words(&mut self, words: Option<impl Iterator<Item = &'static str>>) {
        let items = words.map(|words| append(&mut self.texts, words.map(static_text)));
        self.push_list_levels(items);
    }

    pub fn push_numbers(&mut self, numbers: Option<impl Iterator<Item = usize>>) {
        let items = numbers.map(|numbers| append(&mut self.numbers, numbers.map(|number| number as i64)));
        self.push_list_levels(items);
    }

    pub fn push_points(&mut self, points: Option<impl Iterator<Item = PointName>>) {
        let items = points.map(|points| append(&mut self.points, points));
        self.push_list_levels(items);
    }

    fn push_list_levels(&mut self, items: Option<usize>) {
        self.repetitions.push(NEW_ROW);
        match items {
            None => self.definitions.push(NULL),
            Some(0) => self.definitions.push(EMPTY_LIST),
            Some(items) => {
                self.definitions.resize(self.definitions.len() + items, ITEM);
                self.repetitions.resize(self.definitions.len(), SAME_ROW);
            }
        }
    }
}

/// Returns how many there were.
fn append<T>(values: &mut Vec<T>, items: impl Iterator<Item = T>) -> usize {
    let before = values.len();
    values.extend(items);
    values.len() - before
}

fn static_text(text: &'static str) -> ByteArray {
    Bytes::from_static(text.as_bytes()).into()
}
