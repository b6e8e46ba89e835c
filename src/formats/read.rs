//! Leading a stream through its compression and archives, down to the reader of its format.

use std::{
    cell::Cell,
    io::{self, BufRead, BufReader, Read, Seek},
};

use super::{
    Format, detect,
    feed::Feed,
    games::{self, FileInfo, Reader},
    options::ReadOptions,
    text::Text,
    unpack::{self, Compression, Expansion, Member, ObservedReader, Packing, Zip},
    whole::Whole,
};
use crate::error::{Error, ErrorKind, Hint, Remark, Result, bail};

/// Enough of a file's start to hold any signature. That of tar lies furthest in.
const SIGNATURE_BYTES: usize = 512;

/// The start of the companion that macOS puts beside each file, under the same extension.
const MACOS_RESOURCE_MAGIC: &[u8] = &[0, 5, 0x16, 7];

/// Where a stream comes from.
#[derive(Clone, Copy)]
pub(crate) struct Origin<'a> {
    /// The name in rows and messages.
    pub source: &'a str,
    /// Whether the user named it. If not, and it holds no games, that is no error.
    pub is_named: bool,
    /// The same bytes as the stream, for the formats that need to seek.
    pub whole: Option<Whole<'a>>,
    /// The bytes read from disk so far, by this stream and those before it.
    pub progress: &'a Cell<u64>,
}

/// Reads every record of a stream into `feed`, and reports there what goes wrong.
pub(crate) fn read(
    stream: &mut dyn Read,
    origin: Origin,
    options: ReadOptions,
    feed: &mut dyn Feed,
) -> Result<()> {
    let expansion = Expansion::default();
    let mut counted = ObservedReader::new(stream, |bytes| {
        expansion.add_packed(bytes);
        origin.progress.set(origin.progress.get() + bytes);
        Ok(())
    });
    let name = origin.source.to_ascii_lowercase();
    let input = FileInfo { source: origin.source, name: &name, is_named: origin.is_named, options };
    let outermost = NestedFile { input, whole: origin.whole, depth: 0, expansion: &expansion };
    outermost.read(&mut counted, feed)
}

/// A file on disk, or one within an archive or a compressed stream.
#[derive(Clone, Copy)]
struct NestedFile<'a> {
    input: FileInfo<'a>,
    whole: Option<Whole<'a>>,
    /// How many archives and compressed streams lie around it.
    depth: u32,
    /// Shared by all that lies within one file on disk.
    expansion: &'a Expansion,
}

impl NestedFile<'_> {
    /// A fault in this file goes to `feed`, so that the files beside it are still read.
    fn read(self, stream: &mut dyn Read, feed: &mut dyn Feed) -> Result<()> {
        self.open(stream, feed).or_else(|error| feed.bad_file(error.in_file(self.input.source)))
    }

    fn open(self, stream: &mut dyn Read, feed: &mut dyn Feed) -> Result<()> {
        let mut start = Vec::with_capacity(SIGNATURE_BYTES);
        stream.take(SIGNATURE_BYTES as u64).read_to_end(&mut start)?;
        let stream = &mut start.as_slice().chain(stream);
        match Packing::of(&start) {
            Some(Packing::Compressed(compression)) => self.decompress(compression, stream, feed),
            Some(Packing::SkippableFrame) => {
                let stream = &mut BufReader::new(stream);
                self.decompress(unpack::skip_to_compression(stream)?, stream, feed)
            }
            Some(Packing::Zip) => self.with_whole(stream, |whole| self.unzip(whole, feed)),
            Some(Packing::Tar) => unpack::for_each_in_tar(stream, &mut |member| self.member(member, feed)),
            Some(Packing::Unsupported(kind)) => {
                let cause = format!("fivescan does not open {kind} files; unpack it first");
                self.holds_no_games(&cause, feed)
            }
            None if start.starts_with(MACOS_RESOURCE_MAGIC) => {
                self.holds_no_games("this is a macOS resource file", feed)
            }
            None => self.read_records(&start, stream, feed),
        }
    }

    fn holds_no_games(self, cause: &str, feed: &mut dyn Feed) -> Result<()> {
        self.input.holds_no_games(Error::new(ErrorKind::Unsupported, cause), feed)
    }

    /// Gives `job` all of the stream. One that cannot seek is first copied to a nameless temporary file.
    fn with_whole(self, stream: &mut dyn Read, job: impl FnOnce(Whole) -> Result<()>) -> Result<()> {
        if let Some(whole) = self.whole {
            self.expansion.set_packed(whole.length()?);
            return job(whole);
        }
        let mut copy = tempfile::tempfile()
            .map_err(|error| Error::from(error).within("cannot make a temporary copy"))?;
        io::copy(stream, &mut copy)?;
        copy.rewind()?;
        job(Whole::File(&copy))
    }

    /// Reads a stream that lies within this one.
    fn descend(self, input: FileInfo, stream: &mut dyn Read, feed: &mut dyn Feed) -> Result<()> {
        let depth = self.depth + 1;
        unpack::check_depth(depth)?;
        // Once the limit is reached, an archive gives up as a whole, not member by member.
        self.expansion.check()?;
        let mut limited = ObservedReader::new(stream, |bytes| self.expansion.add_unpacked(bytes));
        NestedFile { input, whole: None, depth, expansion: self.expansion }.read(&mut limited, feed)
    }

    fn decompress(self, compression: Compression, stream: &mut dyn Read, feed: &mut dyn Feed) -> Result<()> {
        let input = FileInfo { name: Compression::strip_extension(self.input.name), ..self.input };
        self.descend(input, &mut compression.decoder(stream)?, feed)
    }

    fn unzip(self, whole: Whole, feed: &mut dyn Feed) -> Result<()> {
        let zip = Zip::open(whole)?;
        if zip.is_office_document() {
            return self.holds_no_games("this is an office document; save the sheet as CSV", feed);
        }
        if games::npz::holds_samples(&zip)
            && let Reader::Whole(read) = games::codec(Format::Npz).reader
        {
            feed.begin(self.input.source);
            return read(whole, &self.input, feed);
        }
        zip.for_each(&mut |member| self.member(member, feed))
    }

    fn member(self, member: Member, feed: &mut dyn Feed) -> Result<()> {
        let archive = self.input.source;
        match member {
            Member::File { name, content } => {
                if let Err(error) = unpack::check_name(name) {
                    return feed.bad_file(error.in_file(archive));
                }
                let source = format!("{archive}/{}", name.trim_start_matches("./"));
                let name = name.to_ascii_lowercase();
                let input = FileInfo { source: &source, name: &name, is_named: false, ..self.input };
                self.descend(input, content, feed)
            }
            Member::Unreadable { name, error } => {
                feed.bad_file(error.in_file(format_args!("{archive}/{name}")))
            }
            Member::Special => {
                let text = "passed over links and other entries of archives that are no plain files";
                feed.remark(Remark::new(text), 1, archive);
                Ok(())
            }
        }
    }

    /// Reads a stream that needs no more unpacking.
    fn read_records(self, start: &[u8], stream: &mut dyn Read, feed: &mut dyn Feed) -> Result<()> {
        let input = &self.input;
        feed.begin(input.source);
        let format = input.options.format.or_else(|| detect::binary(start, input));
        match format.map(|format| games::codec(format).reader) {
            Some(Reader::Whole(read)) => self.with_whole(stream, |whole| read(whole, input, feed)),
            Some(Reader::Stream(read)) => read(stream, input, feed),
            Some(Reader::Text { .. }) | None => self.read_text(format, stream, feed),
        }
    }

    fn read_text(self, given: Option<Format>, stream: &mut dyn Read, feed: &mut dyn Feed) -> Result<()> {
        let input = &self.input;
        let mut text = Text::new(stream, input.options.encoding);
        let format = if given.is_some() { given } else { detect::text(text.head(), input)? };
        let Some(format) = format else {
            return self.report_unknown(&mut text, feed);
        };
        match games::codec(format).reader {
            Reader::Text { read, .. } => read(&mut text, input, feed),
            _ => {
                Err(Error::invalid(format!("this is text, though its name says that it is a {format} file")))
            }
        }
    }

    /// Says why a text is in no known format.
    fn report_unknown(self, text: &mut Text, feed: &mut dyn Feed) -> Result<()> {
        let head = text.head();
        if self.input.is_named && head.is_whole && head.text.trim().is_empty() {
            feed.remark(Remark::new("an input is empty"), 1, self.input.source);
            return Ok(());
        }
        let cause = detect::refusal(head);
        let is_binary = head.is_binary();
        let encoding_error = text.take_encoding_error().filter(|_| !is_binary);
        // If reading failed, that is the fault to report.
        text.fill_buf()?;
        if self.depth == 0 && Packing::is_promised_by(self.input.name) {
            bail!(Damaged, "this archive is damaged: it does not start as its extension says it should");
        }
        // In its own encoding it may be a game, as a board of ● and ○ is.
        match encoding_error {
            Some(error) if self.input.is_named => return Err(error.into()),
            Some(_) => {
                let remark =
                    Remark::new("passed over files that are not Unicode, and show no games as they are");
                feed.remark(remark.with_hint(Hint::Encoding), 1, self.input.source);
                return Ok(());
            }
            None => {}
        }
        let error = Error::new(ErrorKind::Unsupported, cause);
        self.input.holds_no_games(error.with_hint(Hint::Format), feed)
    }
}
