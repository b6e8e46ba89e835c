//! The command's errors: the library's with the flag that would help, and its own.

use std::{fmt, io, path::Path};

use fivescan::{Error, Hint};

#[derive(Debug)]
pub struct Failure {
    message: String,
    is_broken_pipe: bool,
}

pub type Result<T, E = Failure> = std::result::Result<T, E>;

impl Failure {
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), is_broken_pipe: false }
    }

    /// Puts `context`, such as a flag, in front of the message.
    pub fn within(self, context: impl fmt::Display) -> Self {
        Self { message: format!("{context}: {}", self.message), ..self }
    }

    pub fn in_file(self, path: &Path) -> Self {
        self.within(path.display())
    }

    pub fn is_broken_pipe(&self) -> bool {
        self.is_broken_pipe
    }
}

/// A hint of the library, in terms of this command's flags.
pub fn hint_words(hint: Hint) -> String {
    let words = match hint {
        Hint::Size => "give the real size with --size",
        Hint::SeveralBoards => "if it is several boards, give --size",
        Hint::Rule(fitting) => {
            let rule = fitting.unwrap_or("NAME");
            return format!(
                "give --set rule={rule} for the records that name none, or --rule {rule} for all"
            );
        }
        Hint::Trust => "--trust record or --trust board settles it, and --clean leaves such games out",
        Hint::Prove => "`stats`, `match` and `convert` do with --prove",
        Hint::SkipBad => "--skip-bad writes the rest",
        Hint::Ambiguous => "say which with --from",
        Hint::Format => "if it is one, name its format with --from",
        Hint::Encoding => {
            "name its encoding with --encoding, such as gbk, big5, shift_jis, euc-kr, windows-1251 or windows-1252"
        }
        Hint::Salvage => "`fivescan pack --skip-bad` saves the records that are sound",
        Hint::Folder => "for more, give a folder, as -o games/ with --to",
        Hint::File => "give a file with -o",
        Hint::Position => "use --position",
        Hint::Tally => "it is not what `stats --partial` of this version writes",
        Hint::SameSettings => {
            "it was made with another --by, --times, --how-won, --prove, --budget, --trust or --opening-plies"
        }
        Hint::Variations => "--variations reads each line",
        Hint::DateOrder => "--dates day-first or month-first settles it",
        Hint::NotGo => "if it is five in a row all the same, give --rule",
        Hint::SmallerTree => "give a smaller --depth or a larger --min-games",
        Hint::Stages => "to merge in stages, give --partial",
        Hint::Player => "say whose match it is with --player",
        Hint::Pairs => "say how to read them with --pairs",
        other => return other.to_string(),
    };
    words.into()
}

impl From<&Error> for Failure {
    fn from(error: &Error) -> Self {
        let message = match error.hint() {
            Some(hint) => format!("{error}; {}", hint_words(hint)),
            None => error.to_string(),
        };
        Self { message, is_broken_pipe: error.io_kind() == Some(io::ErrorKind::BrokenPipe) }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::from(&error)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Error::from(error).into()
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Failure {}

/// Returns a [`Failure`] with a formatted message.
macro_rules! fail {
    ($($message:tt)*) => {
        return Err($crate::failure::Failure::new(format!($($message)*)))
    };
}
pub(crate) use fail;
