//! Where a command's data goes: standard output, or a file that appears whole or not at all.

use std::{
    io::{self, IsTerminal, Write},
    path::Path,
};

use super::Console;
use crate::{
    error::{Error, Result},
    store::Output,
};

pub(super) enum Sink {
    Stdout(io::Stdout),
    File(Output),
}

impl Sink {
    pub fn open(path: Option<&Path>) -> Result<Self> {
        // Replacing the file behind /dev/stdout would lose what `>>` is adding to.
        let is_stdout =
            |path: &Path| ["-", "/dev/stdout", "/dev/fd/1"].iter().any(|name| path == Path::new(name));
        path.filter(|path| !is_stdout(path))
            .map_or(Ok(Self::Stdout(io::stdout())), |path| Output::create(path).map(Self::File))
    }

    pub fn is_terminal(&self) -> bool {
        matches!(self, Self::Stdout(stdout) if stdout.is_terminal())
    }

    pub fn has_colour(&self) -> bool {
        self.is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
    }

    /// Writes `bytes`; on a terminal, the progress bar makes way for them.
    pub fn put(&mut self, bytes: impl AsRef<[u8]>, console: &Console) -> Result<()> {
        if !bytes.as_ref().is_empty() && self.is_terminal() {
            console.end_progress();
        }
        Ok(self.write_all(bytes.as_ref())?)
    }

    /// Writes the last `bytes`, and puts the file in place.
    pub fn finish(mut self, bytes: impl AsRef<[u8]>, console: &Console) -> Result<()> {
        self.put(bytes, console)?;
        match self {
            Self::Stdout(_) => Ok(self.flush()?),
            // A mistyped input must not cost the user an existing file.
            Self::File(output) if console.has_only_errors() => {
                Err(Error::invalid("not written, as nothing could be read").in_file(output.path().display()))
            }
            Self::File(output) => output.commit(),
        }
    }

    pub fn finish_json(self, value: &impl serde::Serialize, console: &Console) -> Result<()> {
        let json = serde_json::to_string(value).map_err(|error| Error::invalid(error.to_string()))?;
        self.finish(json + "\n", console)
    }
}

fn named(error: io::Error) -> io::Error {
    io::Error::new(error.kind(), Error::from(error).in_file("standard output"))
}

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self {
            Self::Stdout(stdout) => stdout.write(bytes).map_err(named),
            Self::File(output) => output.write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        match self {
            Self::Stdout(stdout) => stdout.flush().map_err(named),
            Self::File(output) => output.flush(),
        }
    }
}
