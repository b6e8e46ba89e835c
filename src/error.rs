//! The one error type: what kind of fault it is, where it happened, and why.

use std::{fmt, io};

/// A fault in an input, an output or an argument. It prints as `boards.txt:14: this row has 18 cells, …`.
///
/// The text says what is wrong and never how to ask for something else, as that depends on the program.
/// Where a setting would help, [`hint`](Self::hint) names it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Error(Box<Inner>);

#[derive(Debug, Clone, PartialEq, Eq)]
struct Inner {
    kind: ErrorKind,
    file: Option<String>,
    line: Option<u64>,
    cause: String,
    hint: Option<Hint>,
    io: Option<io::ErrorKind>,
}

/// A result whose error is [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// The kinds of [`Error`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A file or a stream could not be opened, read or written. [`Error::io_kind`] may say more.
    Io,
    /// A record, a file or an argument is not what its format asks for.
    Invalid,
    /// A file is in no format that can be read, or needs something that this build lacks.
    Unsupported,
    /// A record file or an archive is cut short, or fails a checksum.
    Damaged,
    /// The input is past one of the documented limits.
    Limit,
    /// A move is off the board, on a taken point, or after the end of the game.
    IllegalMove,
    /// Nothing was written, as a record would have been changed or a file lost.
    Refused,
    /// The listener stopped the scan.
    Stopped,
}

/// What would mend an [`Error`], or settle what a note says was guessed. Each program puts these in its own
/// words, such as the name of a flag; `Display` has words that fit any.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Hint {
    /// Give the size of the board, which the record does not state.
    Size,
    /// Give the size of the boards, so that a tall grid is cut into several.
    SeveralBoards,
    /// Give the rule of the records that name none. Where one rule fits them best, this is its name.
    Rule(Option<&'static str>),
    /// Say whether the record or the board gives a disputed result.
    Trust,
    /// Have the scan prove unfinished games.
    Prove,
    /// Allow an output that lacks what could not be read.
    SkipBad,
    /// Name the format.
    Format,
    /// Say which of two formats it is.
    Ambiguous,
    /// Name the text's encoding.
    Encoding,
    /// Copy the sound records of a damaged record file into a new one.
    Salvage,
    /// Write to a folder, as the format holds one game a file.
    Folder,
    /// Write to a file, as the format cannot go to a stream.
    File,
    /// Search for a position, as there are too many moves for an opening.
    Position,
    /// Give a tally that was saved for merging.
    Tally,
    /// Count every part with the same settings.
    SameSettings,
    /// Read each line of a tree as a record.
    Variations,
    /// Say whether a date begins with its day or its month.
    DateOrder,
    /// Say how numbers name a point.
    Pairs,
    /// Give the rule, which says that a game with a Go editor's settings is five in a row.
    NotGo,
    /// Name the player from whose side a match is seen.
    Player,
    /// Save the merged parts as a part again, if the others are to come later.
    Stages,
    /// Ask for a tree of less depth, or of more games in each position.
    SmallerTree,
}

impl fmt::Display for Hint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Size => "give the real size",
            Self::SeveralBoards => "if it is several boards, give their size",
            Self::Player => "name the player",
            Self::SmallerTree => "ask for less depth, or for more games in each position",
            Self::Stages => "merge those too",
            Self::Rule(_) => "give the rule",
            Self::Trust => "say whether to trust the record or the board",
            Self::Prove => "ask for proofs",
            Self::SkipBad => "the rest can be written by skipping what is bad",
            Self::Ambiguous => "name its format",
            Self::Format => "if it is one, name its format",
            Self::Encoding => {
                "name its encoding, such as gbk, big5, shift_jis, euc-kr, windows-1251 or windows-1252"
            }
            Self::Salvage => "its sound records can be copied by skipping what is bad",
            Self::Folder => "for more, write to a folder",
            Self::File => "write to a file",
            Self::Position => "search for a position",
            Self::Tally => "give one that was saved for merging",
            Self::Variations => "variations can be read as games too",
            Self::DateOrder => "say whether the day or the month comes first",
            Self::NotGo => "if it is five in a row all the same, give its rule",
            Self::Pairs => "say which number is the row, and whether they count from 0 or 1",
            Self::SameSettings => "count every part with the same groups, trust and length of openings",
        })
    }
}

impl Error {
    #[cold]
    pub(crate) fn new(kind: ErrorKind, cause: impl Into<String>) -> Self {
        Self(Box::new(Inner { kind, file: None, line: None, cause: cause.into(), hint: None, io: None }))
    }

    /// An error of the commonest kind, [`ErrorKind::Invalid`].
    pub(crate) fn invalid(cause: impl Into<String>) -> Self {
        Self::new(ErrorKind::Invalid, cause)
    }

    pub(crate) fn with_kind(mut self, kind: ErrorKind) -> Self {
        self.0.kind = kind;
        self
    }

    pub(crate) fn with_hint(mut self, hint: Hint) -> Self {
        self.0.hint = Some(hint);
        self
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

    /// For a record that was put together from several places, so that its own lines mean nothing.
    pub(crate) fn without_line(mut self) -> Self {
        self.0.line = None;
        self
    }

    /// Puts `context` in front of the cause.
    pub(crate) fn within(mut self, context: impl fmt::Display) -> Self {
        self.0.cause = format!("{context}: {}", self.0.cause);
        self
    }

    /// What kind of fault it is.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The file at fault, as `a.zip/x.psq` inside an archive.
    pub fn file(&self) -> Option<&str> {
        self.0.file.as_deref()
    }

    /// The line at fault, from 1, in a text file.
    pub fn line(&self) -> Option<u64> {
        self.0.line
    }

    /// What would mend it, if a setting can.
    pub fn hint(&self) -> Option<Hint> {
        self.0.hint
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
        // Decompressors report a bad stream through `Read` too, with these kinds and no system error.
        let is_bad_stream = error.raw_os_error().is_none()
            && matches!(
                error.kind(),
                io::ErrorKind::InvalidData | io::ErrorKind::InvalidInput | io::ErrorKind::UnexpectedEof
            );
        let kind = if is_bad_stream { ErrorKind::Damaged } else { ErrorKind::Io };
        let mut this = Self::new(kind, error.to_string());
        let is_from_system = error.raw_os_error().is_some() || error.kind() == io::ErrorKind::BrokenPipe;
        this.0.io = is_from_system.then(|| error.kind());
        this
    }
}

/// Returns an [`Error`] with a formatted cause: `bail!(Limit, "…")`, or `bail!("…")` for `Invalid`.
macro_rules! bail {
    ($kind:ident, $($cause:tt)*) => {
        return Err($crate::error::Error::new($crate::error::ErrorKind::$kind, format!($($cause)*)))
    };
    ($($cause:tt)*) => {
        return Err($crate::error::Error::invalid(format!($($cause)*)))
    };
}
pub(crate) use bail;

/// A user's text for a message: in quotes, on one line, and cut if it is long.
pub(crate) fn quoted(text: impl AsRef<[u8]>) -> String {
    const MOST_CHARS: usize = 40;
    let text = text.as_ref();
    let start = String::from_utf8_lossy(&text[..text.len().min(4 * MOST_CHARS + 4)]);
    let shown: String = start.chars().take(MOST_CHARS).collect();
    format!("{shown:?}{}", if shown.len() < start.len() { "…" } else { "" })
}

/// A record for a message: its index, which counts from 0, and its place as people count.
pub(crate) fn record_at(index: u64) -> String {
    let place = index.saturating_add(1);
    let ending = match (place % 100, place % 10) {
        (11..=13, _) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
        _ => "th",
    };
    format!("record {index} (the {place}{ending})")
}

/// Something that a reader passed over or had to guess. It becomes a note at the end of a scan.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Remark {
    pub text: std::borrow::Cow<'static, str>,
    pub hint: Option<Hint>,
}

impl Remark {
    pub fn new(text: impl Into<std::borrow::Cow<'static, str>>) -> Self {
        Self { text: text.into(), hint: None }
    }

    pub fn with_hint(self, hint: Hint) -> Self {
        Self { hint: Some(hint), ..self }
    }
}
