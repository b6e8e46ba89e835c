//! Where a command saves records, and what it says about that.

use std::path::Path;

use fivescan::{ErrorKind, Format, Loss, Record, Scan, Writer, Written};

use crate::{
    args::check_extension,
    console::Console,
    failure::{Failure, Result, fail},
    inputs::Inputs,
    render::numbers::counted,
    sink::{Sink, is_stream, names_stdout},
};

/// The format that the extension of `path` names. A stream gets a record file.
pub fn format_by_extension(path: &Path) -> Result<Format> {
    if names_folder(path) {
        return Err(Failure::new("this names a folder, and a file is needed").in_file(path));
    }
    if is_stream(path) {
        return Ok(Format::from_extension(path).unwrap_or(Format::Five));
    }
    let cause = "this has no extension to say the format; use .five, .sgf, .jsonl or .csv, for example";
    Format::for_output(path)?.ok_or_else(|| Failure::new(cause).in_file(path))
}

fn names_folder(path: &Path) -> bool {
    path.is_dir() || path.as_os_str().to_string_lossy().ends_with(std::path::is_separator)
}

#[derive(clap::Args)]
pub struct CodePage {
    /// The code page of a RenLib library that is written, such as gbk [default: that of --encoding, else UTF-8]
    #[arg(long, value_name = "NAME")]
    to_encoding: Option<String>,
}

impl CodePage {
    pub fn apply<'a>(&self, mut destination: Destination<'a>, inputs: &Inputs) -> Result<Destination<'a>> {
        let of_inputs =
            inputs.reading.values("encoding").pop().filter(|_| destination.writer.format() == Format::Lib);
        if let Some(label) = self.to_encoding.clone().or(of_inputs) {
            destination.writer = destination.writer.encoding(&label)?;
        }
        Ok(destination)
    }
}

pub struct Destination<'a> {
    pub writer: Writer<'static>,
    /// `None` for standard output.
    pub path: Option<&'a Path>,
    console: &'a Console,
}

impl<'a> Destination<'a> {
    /// A file in the format of its extension. It must be none of the inputs of `scan`.
    pub fn by_extension(path: &'a Path, scan: &Scan, console: &'a Console) -> Result<Self> {
        scan.check_output(path)?;
        Self::open(format_by_extension(path)?, Some(path), console)
    }

    /// For a command that writes only `format`. The extension must name no other, and the file be no input.
    pub fn in_format(
        format: Format,
        path: Option<&'a Path>,
        scan: &Scan,
        console: &'a Console,
    ) -> Result<Self> {
        if let Some(path) = path {
            scan.check_output(path)?;
            check_extension(path, &[format.name()], console)?;
        }
        Self::open(format, path, console)
    }

    /// A file, a folder with a file for each record, or standard output.
    pub fn open(format: Format, path: Option<&'a Path>, console: &'a Console) -> Result<Self> {
        // Naming /dev/stdout is the way to ask for a binary format in a pipe.
        if format.is_binary() && path.is_none_or(|path| path == Path::new("-")) {
            fail!("{format} is not text, so give a file with -o");
        }
        let path = path.filter(|path| !names_stdout(path));
        let writer = match path {
            Some(path) if names_folder(path) => Writer::create_folder(path, format)?,
            Some(path) => Writer::create(path, format)?,
            None if format == Format::Npy => fail!("npy cannot be written to a pipe; give a file with -o"),
            None => {
                let stdout = Sink::stdout_for_records();
                if stdout.is_terminal() {
                    console.end_progress();
                }
                Writer::new(stdout, format)?
            }
        };
        Ok(Self { writer, path, console })
    }

    /// The record file at `path`, with the records that it has.
    pub fn append(path: &'a Path, console: &'a Console) -> Result<Self> {
        Ok(Self { writer: Writer::append(path)?, path: Some(path), console })
    }

    /// Writes one record. If the format cannot hold it, that is reported, and the others can follow.
    pub fn write(&mut self, record: &Record) -> Result<()> {
        match self.writer.write(record) {
            Err(error) if error.kind() == ErrorKind::Refused => self.console.error(error),
            result => result?,
        }
        Ok(())
    }

    /// Puts the file in place. After an error, [`Writer::finish`] says when that takes `skip_bad`.
    pub fn finish(mut self, skip_bad: bool) -> Result<()> {
        let format = self.writer.format();
        if self.path.is_none() && self.writer.records() == 0 && self.console.errors() > 0 {
            return Ok(());
        }
        self.writer.count_errors(self.console.errors());
        let written = self.writer.skip_bad(skip_bad).finish()?;
        tell_written(format, &[written], &[self.path], self.console);
        Ok(())
    }
}

/// Notes what the format has left out, and what each file has got.
pub fn tell_written(format: Format, written: &[Written], paths: &[Option<&Path>], console: &Console) {
    let mut losses: Vec<Loss> = written.iter().flat_map(|written| written.losses.clone()).collect();
    losses.sort_by_key(|&loss| loss as usize);
    losses.dedup();
    if !losses.is_empty() {
        let losses: Vec<String> = losses.into_iter().map(loss_words).collect();
        console.note(&format!("{format} cannot hold, and so leaves out: {}", losses.join("; ")));
    }
    for (written, path) in written.iter().zip(paths) {
        let Some(path) = path else { continue };
        let records = counted(written.records, "record");
        let what = match written.samples {
            Some(samples) if samples == written.records => counted(samples, "sample"),
            Some(samples) => format!("{} from {records}", counted(samples, "sample")),
            None => records,
        };
        console.note(&format!("wrote {what} to {}", path.display()));
    }
}

fn loss_words(loss: Loss) -> String {
    match loss {
        Loss::Variations => format!("{loss} (--variations writes each line)"),
        Loss::Unicode => format!("{loss} (--to-encoding names that of the reader's computer)"),
        Loss::Size => format!("{loss} (read it with --size)"),
        Loss::Rule => format!("{loss} (read it with --rule)"),
        _ => loss.to_string(),
    }
}
