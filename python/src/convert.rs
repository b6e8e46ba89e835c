//! The library's values as Python's, and back.

use std::str::FromStr;

use fivescan::{Error, ErrorKind, Hint, Outcome, Size};
use numpy::PyArray1;
use pyo3::{exceptions::PyValueError, prelude::*};

pub type Array<'py, T> = Bound<'py, PyArray1<T>>;

/// A hint of the library, in terms of this package's arguments.
pub fn hint_words(hint: Hint) -> String {
    match hint {
        Hint::Size => "give the real size with size=".into(),
        Hint::SeveralBoards => "if it is several boards, give size=".into(),
        Hint::Rule(fitting) => {
            let rule = fitting.unwrap_or("NAME");
            format!("give default_rule=\"{rule}\" for the records that name none, or rule=\"{rule}\" for all")
        }
        Hint::Trust => "trust=\"record\" or \"board\" settles it".into(),
        Hint::Prove => "stats, match and convert do with prove=True".into(),
        Hint::SkipBad => "skip_bad=True writes the rest".into(),
        Hint::Ambiguous => "say which with format=".into(),
        Hint::Format => "if it is one, name its format with format=".into(),
        Hint::Encoding => "name its encoding with encoding=, such as gbk, big5, shift_jis, euc-kr, windows-1251 or windows-1252".into(),
        Hint::Salvage => "skip_bad=True reads the records that are sound".into(),
        Hint::Variations => "variations=True reads each line".into(),
        Hint::DateOrder => "Filter(dates=\"day-first\") or \"month-first\" settles it".into(),
        Hint::Pairs => "say how to read them with pairs=".into(),
        other => other.to_string(),
    }
}

pub fn message(error: &Error) -> String {
    match error.hint() {
        Some(hint) => format!("{error}; {}", hint_words(hint)),
        None => error.to_string(),
    }
}

/// An `OSError` if the system failed, and else a `ValueError`.
pub fn raise(error: Error) -> PyErr {
    match error.io_kind() {
        Some(kind) if error.kind() == ErrorKind::Io => std::io::Error::new(kind, message(&error)).into(),
        _ => PyValueError::new_err(message(&error)),
    }
}

pub fn parse<T: FromStr<Err = Error>>(text: &str) -> PyResult<T> {
    text.parse().map_err(raise)
}

pub fn parse_optional<T: FromStr<Err = Error>>(text: Option<&str>) -> PyResult<Option<T>> {
    text.map(parse).transpose()
}

/// A size as Python gives it: one number for a square, or rows and columns.
#[derive(Clone, Copy, FromPyObject)]
pub enum SizeArgument {
    Square(usize),
    RowsAndCols(usize, usize),
}

impl SizeArgument {
    pub fn size(self) -> PyResult<Size> {
        match self {
            Self::Square(side) => Size::new(side, side),
            Self::RowsAndCols(rows, cols) => Size::new(rows, cols),
        }
        .map_err(raise)
    }
}

pub fn names(items: impl IntoIterator<Item = impl ToString>) -> Vec<String> {
    items.into_iter().map(|item| item.to_string()).collect()
}

pub fn to_json(value: &impl serde::Serialize) -> PyResult<String> {
    serde_json::to_string(value).map_err(|error| PyValueError::new_err(error.to_string()))
}

/// The value of `fivescan.Outcome`.
pub fn outcome_code(outcome: Outcome) -> u8 {
    match outcome {
        Outcome::Unfinished => 0,
        Outcome::Black => 1,
        Outcome::White => 2,
        Outcome::Draw => 3,
        Outcome::Both => 4,
    }
}

pub fn read_json<T: serde::de::DeserializeOwned>(text: &str) -> PyResult<T> {
    serde_json::from_str(text).map_err(|error| PyValueError::new_err(error.to_string()))
}
