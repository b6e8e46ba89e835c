//! Running the command in a scratch folder. Each test binary uses a part of this.

use std::{
    fs,
    io::{Seek, Write},
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
};

use serde_json::Value;

pub const FIVESCAN: &str = env!("CARGO_BIN_EXE_fivescan");

/// A temporary folder that commands run in.
pub struct Scratch(tempfile::TempDir);

impl Default for Scratch {
    fn default() -> Self {
        Self::new()
    }
}

impl Scratch {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// A folder with one file in it.
    pub fn with(name: &str, content: impl AsRef<[u8]>) -> Self {
        let scratch = Self::new();
        scratch.write(name, content);
        scratch
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    /// The names in the folder, hidden ones too, in order.
    pub fn names(&self) -> Vec<String> {
        let name = |entry: std::io::Result<fs::DirEntry>| entry.unwrap().file_name().to_string_lossy().into();
        let mut names: Vec<_> = self.0.path().read_dir().unwrap().map(name).collect();
        names.sort();
        names
    }

    /// As [`Self::command`], started with pipes for its input and its outputs.
    pub fn start(&self, args: &str) -> Child {
        piped(&mut self.command(args))
    }

    /// `fivescan` with `args`, which are split at spaces.
    pub fn command(&self, args: &str) -> Command {
        let mut command = Command::new(FIVESCAN);
        command.args(args.split_whitespace()).current_dir(self.0.path());
        command
    }

    /// As [`Self::command`], after the shell commands `limits`, such as `ulimit -f 1`.
    pub fn limited(&self, limits: &str, args: &str) -> Command {
        let mut command = Command::new("sh");
        command.args(["-c", &format!("{limits} && exec \"$0\" {args}"), FIVESCAN]).current_dir(self.0.path());
        command
    }

    pub fn run(&self, args: &str) -> Run {
        self.pipe(args, "")
    }

    /// Runs with `input` as standard input.
    pub fn pipe(&self, args: &str, input: impl AsRef<[u8]>) -> Run {
        let mut file = tempfile::tempfile().unwrap();
        file.write_all(input.as_ref()).unwrap();
        file.rewind().unwrap();
        Run::of(self.command(args).stdin(file))
    }

    /// The rows of `judge`, which must succeed.
    #[track_caller]
    pub fn judge(&self, args: &str) -> Vec<Value> {
        self.run(&format!("judge --format jsonl {args}")).ok().rows()
    }
}

pub fn piped(command: &mut Command) -> Child {
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

/// Runs on standard input alone.
pub fn pipe(args: &str, input: impl AsRef<[u8]>) -> Run {
    Scratch::new().pipe(args, input)
}

/// A command that has ended.
#[derive(Debug)]
pub struct Run {
    pub code: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Run {
    pub fn of(command: &mut Command) -> Self {
        command.output().unwrap().into()
    }

    pub fn after(child: Child) -> Self {
        child.wait_with_output().unwrap().into()
    }

    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "{}", self.err);
        self
    }

    #[track_caller]
    pub fn ok(self) -> Self {
        self.exits(0)
    }

    /// Standard error has `words`.
    #[track_caller]
    pub fn says(self, words: &str) -> Self {
        assert!(self.err.contains(words), "{words:?} is not in {:?}", self.err);
        self
    }

    #[track_caller]
    pub fn fails(self, words: &str) -> Self {
        self.says(words).exits(2)
    }

    pub fn rows(&self) -> Vec<Value> {
        json_lines(&self.out)
    }

    pub fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap()
    }
}

impl From<std::process::Output> for Run {
    fn from(output: std::process::Output) -> Self {
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { code: output.status.code(), out, err }
    }
}

pub fn json_lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// Some fields of each row as a line of words, with `-` for null or an empty list.
pub fn brief(rows: &[Value], fields: &str) -> Vec<String> {
    fn word(value: &Value) -> String {
        match value {
            Value::String(text) => text.clone(),
            Value::Array(items) if !items.is_empty() => items.iter().map(word).collect::<Vec<_>>().join(","),
            Value::Null | Value::Array(_) => "-".into(),
            other => other.to_string(),
        }
    }
    let line = |row: &Value| {
        let words = fields.split(' ').map(|path| word(path.split('.').fold(row, |value, key| &value[key])));
        words.collect::<Vec<_>>().join(" ")
    };
    rows.iter().map(line).collect()
}

/// Every field of a row but its origin.
pub const VERDICT: &str =
    "rows cols rule outcome by ply plies line recorded black_player white_player findings";

pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn zip<'a>(members: impl IntoIterator<Item = (&'a str, Vec<u8>)>) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, content) in members {
        archive.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(&content).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

pub fn npy(dtype: &str, shape: &str, cells: &[u8]) -> Vec<u8> {
    let header = format!("{{'descr': '{dtype}', 'fortran_order': False, 'shape': ({shape}), }}\n");
    [b"\x93NUMPY\x01\x00", &[header.len() as u8, 0][..], header.as_bytes(), cells].concat()
}

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

pub fn tar(members: &[(&str, Vec<u8>)]) -> Vec<u8> {
    let mut archive = tar::Builder::new(Vec::new());
    for (name, content) in members {
        let mut header = tar::Header::new_gnu();
        header.set_size(content.len() as u64);
        archive.append_data(&mut header, name, &content[..]).unwrap();
    }
    archive.into_inner().unwrap()
}
