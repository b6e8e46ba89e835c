//! The one error type: where it happened, and why.

use std::{fmt, io};

/// A fault in an input or an output. It prints as `boards.txt:14: this row has 18 cells, …`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Error(Box<Inner>);

#[derive(Debug, Clone, PartialEq, Eq)]
struct Inner {
    file: Option<String>,
    line: Option<u64>,
    cause: String,
    io: Option<io::ErrorKind>,
}

/// A result whose error is [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    #[cold]
    pub(crate) fn new(cause: impl Into<String>) -> Self {
        Self(Box::new(Inner { file: None, line: None, cause: cause.into(), io: None }))
    }

    /// Names the file, unless one is named already.
    pub(crate) fn in_file(mut self, file: impl fmt::Display) -> Self {
        self.0.file.get_or_insert_with(|| file.to_string());
        self
    }

    /// Moves the error down by `lines`; one without a line counts as at line 0. A parser counts from
    /// the start of its record, and its caller adds where the record starts.
    pub(crate) fn at_line(mut self, lines: u64) -> Self {
        *self.0.line.get_or_insert(0) += lines;
        self
    }

    /// Puts `context` in front of the cause.
    pub(crate) fn within(mut self, context: impl fmt::Display) -> Self {
        self.0.cause = format!("{context}: {}", self.0.cause);
        self
    }

    /// The file at fault, as `a.zip/x.psq` inside an archive.
    pub fn file(&self) -> Option<&str> {
        self.0.file.as_deref()
    }

    /// The line at fault, from 1, in a text file.
    pub fn line(&self) -> Option<u64> {
        self.0.line
    }

    /// What the operating system reported, if the fault came from there.
    pub fn io_kind(&self) -> Option<io::ErrorKind> {
        self.0.io
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.0.file, self.0.line) {
            (Some(file), Some(line)) => write!(f, "{file}:{line}: ")?,
            (Some(file), None) => write!(f, "{file}: ")?,
            (None, _) => {}
        }
        f.write_str(&self.0.cause)
    }
}

impl std::error::Error for Error {}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        // One of ours that had to pass through `Read` or `Write`.
        if let Some(ours) = error.get_ref().and_then(|inner| inner.downcast_ref::<Self>()) {
            return ours.clone();
        }
        let mut this = Self::new(error.to_string());
        this.0.io = error.raw_os_error().map(|_| error.kind());
        this
    }
}

/// Returns an [`Error`] with a formatted cause.
macro_rules! bail {
    ($($cause:tt)*) => { return Err($crate::error::Error::new(format!($($cause)*))) };
}
pub(crate) use bail;

/// A user's text for a message: in quotes, on one line, and cut if it is long.
pub(crate) fn quoted(text: impl AsRef<[u8]>) -> String {
    const MOST: usize = 40;
    let text = text.as_ref();
    let start = String::from_utf8_lossy(&text[..text.len().min(4 * MOST + 4)]);
    let shown: String = start.chars().take(MOST).collect();
    format!("{shown:?}{}", if shown.len() < start.len() { "…" } else { "" })
}
