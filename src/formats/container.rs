//! Opening a stream: through compression and archives, down to the reader of its format.

use std::{
    cell::Cell,
    fs::File,
    io::{self, BufRead, BufReader, Read, Seek},
};

use super::{
    Feed, Format, Hints, detect,
    lz4::Lz4Frames,
    text::{LONGEST, Text, too_long},
};
use crate::error::{Error, Result, bail, quoted};

/// The most archives and compressed streams within one another.
const DEEPEST: u32 = 8;
/// Unpacking stops once it has given `FREE` bytes and `RATIO` times what it was given.
const FREE: u64 = 256 << 20;
const RATIO: u64 = 20_000;
/// The most bytes in the name of an archive's member.
const LONGEST_NAME: usize = 4096;
const NOT_FILES: &str = "passed over links and other entries of archives that are no plain files";

pub(super) fn check_expansion(packed: u64, unpacked: u64) -> Result<()> {
    if unpacked > FREE.max(packed.saturating_mul(RATIO)) {
        bail!("this unpacks to more than the limit of {RATIO} times its size");
    }
    Ok(())
}

/// Where a stream comes from.
#[derive(Clone, Copy)]
pub(crate) struct Origin<'a> {
    /// The name in rows and messages.
    pub source: &'a str,
    /// Whether the user named it. If not, and it holds no games, that is no error.
    pub is_named: bool,
    /// The stream as a regular file, for the formats that need to seek.
    pub file: Option<&'a File>,
    /// The bytes read from disk so far, by this stream and those before it.
    pub progress: &'a Cell<u64>,
}

/// Reads every record of a stream into `feed`, and reports there what goes wrong.
pub(crate) fn read(stream: &mut dyn Read, origin: Origin, hints: Hints, feed: &mut dyn Feed) -> Result<()> {
    let (packed, unpacked) = (Cell::new(0), Cell::new(0));
    let mut counted = Metered(stream, |bytes| {
        packed.set(packed.get() + bytes);
        origin.progress.set(origin.progress.get() + bytes);
        Ok(())
    });
    let name = origin.source.to_ascii_lowercase();
    Layer { origin, name: &name, hints, depth: 0, packed: &packed, unpacked: &unpacked }
        .read(&mut counted, feed)
}

/// A stream that tells a closure of each read.
struct Metered<'a, F>(&'a mut dyn Read, F);

impl<F: FnMut(u64) -> io::Result<()>> Read for Metered<'_, F> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let read = self.0.read(out)?;
        self.1(read as u64).map(|()| read)
    }
}

#[derive(Clone, Copy)]
struct Layer<'a> {
    origin: Origin<'a>,
    /// The name to detect by: in lower case, and without the extensions of the layers outside.
    name: &'a str,
    hints: Hints,
    depth: u32,
    packed: &'a Cell<u64>,
    unpacked: &'a Cell<u64>,
}

impl Layer<'_> {
    fn read(self, stream: &mut dyn Read, feed: &mut dyn Feed) -> Result<()> {
        self.open(stream, feed).or_else(|error| feed.bad_file(error.in_file(self.origin.source)))
    }

    fn open(self, stream: &mut dyn Read, feed: &mut dyn Feed) -> Result<()> {
        let mut start = Vec::with_capacity(512);
        stream.take(512).read_to_end(&mut start)?;
        let stream = &mut start.as_slice().chain(stream);
        let mut unsupported = |kind| {
            self.holds_no_games(feed, &format!("fivescan does not open {kind} files; unpack it first"))
        };
        match start[..] {
            [0x1f, 0x8b, 8, ..] => self.inflate(&mut flate2::read::MultiGzDecoder::new(stream), feed),
            [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => {
                self.inflate(&mut zstd::Decoder::new(stream)?, feed)
            }
            [0x04, 0x22, 0x4d, 0x18, ..] => self.inflate(&mut Lz4Frames::new(stream), feed),
            [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => {
                self.with_file(stream, |file| self.unzip(file, feed))
            }
            _ if start.get(257..262) == Some(b"ustar") => self.untar(stream, feed),
            [b'7', b'z', 0xbc, 0xaf, ..] => unsupported("7z"),
            [b'R', b'a', b'r', b'!', ..] => unsupported("rar"),
            [0xfd, b'7', b'z', b'X', ..] => unsupported("xz"),
            [b'B', b'Z', b'h', _, b'1', b'A', b'Y', ..] => unsupported("bzip2"),
            // The companion that macOS puts beside each file, under the same extension.
            [0, 5, 0x16, 7, ..] => self.holds_no_games(feed, "this is a macOS resource file"),
            _ => self.read_records(&start, stream, feed),
        }
    }

    fn read_records(self, start: &[u8], stream: &mut dyn Read, feed: &mut dyn Feed) -> Result<()> {
        let Origin { source, is_named, .. } = self.origin;
        feed.begin(source);
        let by_name = detect::by_name(self.name);
        match self.hints.format.or_else(|| detect::binary(start, by_name, is_named)) {
            Some(Format::Five) => self.with_file(stream, |file| feed.record_file(file, source)),
            Some(Format::Parquet) => {
                self.with_file(stream, |file| super::parquet::read(file, is_named, source, feed))
            }
            Some(Format::Npy) => super::npy::read(stream, feed),
            Some(Format::Bin) => super::selfplay::read_positions(stream, feed),
            Some(Format::Binpack) => super::selfplay::read_games(stream, feed),
            given => {
                let mut text = Text::new(stream, self.hints.encoding);
                let (head, is_whole) = text.head();
                let is_empty = is_whole && head.trim().is_empty();
                let Some(format) =
                    given.or_else(|| detect::text(head, is_whole, by_name, is_named, self.hints))
                else {
                    if is_empty && is_named {
                        feed.remark("an input is empty", 1, source);
                        return Ok(());
                    }
                    // A failed read says more than the guess that followed from it.
                    text.fill_buf()?;
                    if [".zip", ".tar", ".gz", ".tgz", ".zst", ".lz4"]
                        .iter()
                        .any(|end| self.name.ends_with(end))
                        && self.depth == 0
                    {
                        bail!("this archive is damaged: it does not start as its extension says it should");
                    }
                    return self.holds_no_games(
                        feed,
                        "this is no game file that fivescan knows; if it is one, name its format with --from",
                    );
                };
                let result = detect::read_text(format, &mut text, self.name, source, self.hints, feed);
                text.report(feed, source);
                result
            }
        }
    }

    fn holds_no_games(self, feed: &mut dyn Feed, cause: &str) -> Result<()> {
        if self.origin.is_named {
            return Err(Error::invalid(cause));
        }
        feed.remark(detect::PASSED_OVER, 1, self.origin.source);
        Ok(())
    }

    /// Gives `job` the stream as a file, copying it to a nameless temporary one if it is none.
    fn with_file(self, stream: &mut dyn Read, job: impl FnOnce(&File) -> Result<()>) -> Result<()> {
        if let Some(file) = self.origin.file {
            self.packed.set(file.metadata()?.len());
            return job(file);
        }
        let mut copy = tempfile::tempfile()
            .map_err(|error| Error::from(error).within("cannot make a temporary copy"))?;
        io::copy(stream, &mut copy)?;
        copy.rewind()?;
        job(&copy)
    }

    /// Reads a stream that lies within this one.
    fn descend(self, origin: Origin, name: &str, stream: &mut dyn Read, feed: &mut dyn Feed) -> Result<()> {
        if self.depth == DEEPEST {
            bail!("archives lie within one another deeper than the limit of {DEEPEST}");
        }
        let check = |bytes| {
            self.unpacked.set(self.unpacked.get() + bytes);
            check_expansion(self.packed.get(), self.unpacked.get()).map_err(io::Error::other)
        };
        // Once the limit is reached, an archive gives up as a whole, not member by member.
        check(0)?;
        let origin = Origin { file: None, ..origin };
        Layer { origin, name, depth: self.depth + 1, ..self }.read(&mut Metered(stream, check), feed)
    }

    fn inflate(self, stream: &mut dyn Read, feed: &mut dyn Feed) -> Result<()> {
        let name = [".gz", ".zst", ".lz4"].iter().find_map(|end| self.name.strip_suffix(end));
        self.descend(self.origin, name.unwrap_or(self.name), stream, feed)
    }

    fn member(self, name: &str, stream: &mut dyn Read, feed: &mut dyn Feed) -> Result<()> {
        if name.len() > LONGEST_NAME {
            let cause = format!("the name {} is longer than the limit of {LONGEST_NAME} bytes", quoted(name));
            return feed.bad_file(Error::invalid(cause).in_file(self.origin.source));
        }
        let source = format!("{}/{}", self.origin.source, name.trim_start_matches("./"));
        let origin = Origin { source: &source, is_named: false, ..self.origin };
        self.descend(origin, &name.to_ascii_lowercase(), stream, feed)
    }

    fn unzip(self, file: &File, feed: &mut dyn Feed) -> Result<()> {
        let damaged = |error| Error::invalid(format!("cannot read this zip archive: {error}"));
        let mut archive = zip::ZipArchive::new(BufReader::new(file)).map_err(damaged)?;
        // In the order of a folder, so that a folder and its zip give the same rows.
        let name = |number| {
            (archive.name_for_index(number).and_then(Result::ok).unwrap_or_default().to_string(), number)
        };
        let mut members: Vec<(String, usize)> = (0..archive.len()).map(name).collect();
        members.sort_by(|a, b| a.0.split('/').cmp(b.0.split('/')));
        if members.iter().any(|(name, _)| name == "[Content_Types].xml" || name == "META-INF/manifest.xml") {
            return self.holds_no_games(feed, "this is an office document; save the sheet as CSV");
        }
        for (name, number) in members {
            match archive.by_index(number) {
                Ok(mut member) if member.is_file() => self.member(&name, &mut member, feed)?,
                Ok(member) if member.is_dir() => {}
                Ok(_) => feed.remark(NOT_FILES, 1, self.origin.source),
                Err(error) => {
                    feed.bad_file(damaged(error).in_file(format_args!("{}/{name}", self.origin.source)))?
                }
            }
        }
        Ok(())
    }

    fn untar(self, stream: &mut dyn Read, feed: &mut dyn Feed) -> Result<()> {
        // The library holds a member's headers in memory, however long they claim to be.
        let allowance = Cell::new(LONGEST as u64);
        let mut archive = tar::Archive::new(Metered(stream, |bytes| {
            let left = allowance.get().checked_sub(bytes);
            left.map(|left| allowance.set(left)).ok_or_else(|| io::Error::other(too_long("tar header")))
        }));
        for member in archive.entries()? {
            let mut member = member?;
            allowance.set(u64::MAX);
            let (kind, mut left) = (member.header().entry_type(), member.size());
            let name = String::from_utf8_lossy(&member.path_bytes()).into_owned();
            // To its reader, a member that is cut short would look whole.
            let mut whole = Metered(&mut member, |bytes| {
                left = left.saturating_sub(bytes);
                if bytes == 0 && left > 0 {
                    Err(io::Error::other("the archive is cut short"))
                } else {
                    Ok(())
                }
            });
            if kind.is_file() || kind.is_contiguous() {
                self.member(&name, &mut whole, feed)?;
            } else if !kind.is_dir() && !kind.is_pax_global_extensions() {
                feed.remark(NOT_FILES, 1, self.origin.source);
            }
            // The holes of a sparse file may be endless, and take no room in the archive.
            let stored = if kind.is_gnu_sparse() { member.header().entry_size()? } else { 0 };
            if !kind.is_gnu_sparse() {
                io::copy(&mut member, &mut io::sink())?;
            }
            allowance.set(stored.saturating_add(LONGEST as u64));
        }
        // The checksum of a compressed archive comes after its last member.
        allowance.set(u64::MAX);
        io::copy(&mut archive.into_inner(), &mut io::sink())?;
        Ok(())
    }
}
