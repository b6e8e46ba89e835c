//! Where a command's data goes: standard output, or a file that appears whole or not at all.

use std::{
    borrow::Cow,
    io::{self, BufWriter, IsTerminal, Write},
    path::Path,
};

use fivescan::{Scan, files::Output, printable};

use crate::{
    console::Console,
    failure::{Failure, Result},
};

pub enum Sink {
    Stdout(io::Stdout),
    /// The same, for a job that must go on to its end after a reader such as `head` has left.
    Outlasting(io::Stdout),
    /// Standard output, where whatever would command the terminal is spelled out, but for the characters here.
    Terminal(&'static [char]),
    File(Output),
}

/// Replacing the file behind `/dev/stdout` would lose what `>>` is adding to, so its names are not paths here.
pub fn names_stdout(path: &Path) -> bool {
    ["-", "/dev/stdout", "/dev/fd/1"].iter().any(|name| path == Path::new(name))
}

/// Whether `path` is standard output, a pipe or a device, whose name says nothing of a format.
pub fn is_stream(path: &Path) -> bool {
    names_stdout(path) || (path.exists() && !path.is_file() && !path.is_dir())
}

impl Sink {
    /// For what the command lays out itself, with colours. Its text, JSON and CSV have no user's tab or escape.
    pub fn stdout() -> Self {
        Self::stdout_passing(&['\n', '\t', '\x1b'])
    }

    /// For formats that hold users' text as it came, as SGF does.
    pub fn stdout_for_records() -> Self {
        Self::stdout_passing(&['\n'])
    }

    fn stdout_passing(controls: &'static [char]) -> Self {
        if io::stdout().is_terminal() { Self::Terminal(controls) } else { Self::Stdout(io::stdout()) }
    }

    /// Standard output, or the file at `path` if it is none of the inputs of `scan`.
    pub fn open(path: Option<&Path>, scan: &Scan) -> Result<Self> {
        let Some(path) = path else { return Ok(Self::stdout()) };
        scan.check_output(path)?;
        Ok(if names_stdout(path) { Self::stdout() } else { Self::File(Output::create(path)?) })
    }

    #[must_use]
    pub fn outlasting_its_reader(self) -> Self {
        if let Self::Stdout(stdout) = self { Self::Outlasting(stdout) } else { self }
    }

    pub fn is_terminal(&self) -> bool {
        matches!(self, Self::Terminal(_))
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
        Self::finish_together(vec![self], console)
    }

    /// Puts the files in place, once all of them have been written.
    pub fn finish_together(sinks: Vec<Self>, console: &Console) -> Result<()> {
        let mut files = Vec::new();
        for sink in sinks {
            match sink {
                // A mistyped input must not cost the user an existing file.
                Self::File(output) if console.has_only_errors() => {
                    return Err(Failure::new("not written, as nothing could be read").in_file(output.path()));
                }
                Self::File(output) => files.push(output),
                mut stream => stream.flush()?,
            }
        }
        Ok(Output::commit_together(files)?)
    }

    pub fn finish_json(self, value: &impl serde::Serialize, console: &Console) -> Result<()> {
        self.finish_with(
            |out| {
                serde_json::to_writer(&mut *out, value)
                    .map_err(io::Error::from)
                    .and_then(|()| out.write_all(b"\n"))
            },
            console,
        )
    }

    /// As [`Self::finish`], for what may be too large to hold.
    pub fn finish_with(
        mut self,
        write: impl FnOnce(&mut BufWriter<&mut Self>) -> io::Result<()>,
        console: &Console,
    ) -> Result<()> {
        if self.is_terminal() {
            console.end_progress();
        }
        let mut out = BufWriter::with_capacity(1 << 16, &mut self);
        write(&mut out)?;
        out.flush()?;
        drop(out);
        self.finish("", console)
    }
}

fn in_stdout(error: io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("standard output: {error}"))
}

fn unless_unread<T>(written: io::Result<T>, as_if_written: T) -> io::Result<T> {
    match written {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(as_if_written),
        other => other.map_err(in_stdout),
    }
}

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self {
            Self::Stdout(stdout) => stdout.write(bytes).map_err(in_stdout),
            Self::Outlasting(stdout) => unless_unread(stdout.write(bytes), bytes.len()),
            Self::Terminal(passed) => {
                io::stdout().write_all(harmless(bytes, passed).as_bytes()).map_err(in_stdout)?;
                Ok(bytes.len())
            }
            Self::File(output) => output.write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        match self {
            Self::Stdout(_) | Self::Terminal(_) => io::stdout().flush().map_err(in_stdout),
            Self::Outlasting(stdout) => unless_unread(stdout.flush(), ()),
            Self::File(output) => output.flush(),
        }
    }
}

/// The escapes are those of JSON, which so keeps its meaning.
fn harmless(bytes: &[u8], passed: &[char]) -> String {
    let mut shown = String::with_capacity(bytes.len());
    for c in String::from_utf8_lossy(bytes).chars() {
        if passed.contains(&c) || matches!(printable(c.encode_utf8(&mut [0; 4])), Cow::Borrowed(_)) {
            shown.push(c);
        } else {
            shown += &format!("\\u{:04x}", u32::from(c));
        }
    }
    shown
}
