//! Zip archives.

use std::{
    collections::BTreeSet,
    io::{BufReader, Cursor, Read, Seek, SeekFrom},
};

use zip::{
    ZipArchive,
    read::{ZipFile, read_zipfile_from_stream},
    result::{ZipError, ZipResult},
};

use super::member::Member;
use crate::{
    error::{Error, ErrorKind, Result},
    formats::whole::Whole,
};

trait ReadAndSeek: Read + Seek {}

impl<T: Read + Seek> ReadAndSeek for T {}

pub(crate) struct Zip<'a> {
    archive: ZipArchive<Box<dyn ReadAndSeek + 'a>>,
    whole: Whole<'a>,
    /// In the order of a folder, so that a folder and its zip give the same rows.
    entries: Vec<Entry>,
}

struct Entry {
    name: String,
    place: Place,
}

#[derive(Clone, Copy)]
enum Place {
    /// In the library's directory.
    Index(usize),
    /// That has only the last member of each name. An earlier one is read from its own header, at this offset.
    Offset(u64),
    /// Some earlier ones could not be found.
    Unknown,
}

fn reader_of(whole: Whole<'_>) -> Box<dyn ReadAndSeek + '_> {
    match whole {
        Whole::File(file) => Box::new(BufReader::new(file)),
        Whole::Bytes(bytes) => Box::new(Cursor::new(bytes)),
    }
}

/// The members that the library's directory leaves out, found by going from one header to the next.
fn hidden_entries(archive: &mut ZipArchive<impl Read + Seek>, whole: Whole) -> ZipResult<Vec<Entry>> {
    let listed: BTreeSet<u64> = (0..archive.len())
        .map(|index| Ok(archive.by_index_raw(index)?.header_start()))
        .collect::<ZipResult<_>>()?;
    let mut reader = reader_of(whole);
    let mut offset = reader.seek(SeekFrom::Start(archive.offset()))?;
    let mut hidden = Vec::new();
    loop {
        let Some(file) = read_zipfile_from_stream(&mut reader)? else { return Ok(hidden) };
        if !listed.contains(&offset) {
            hidden.push(Entry { name: file.name()?.into(), place: Place::Offset(offset) });
        }
        drop(file);
        offset = reader.stream_position()?;
    }
}

impl<'a> Zip<'a> {
    pub fn open(whole: Whole<'a>) -> Result<Self> {
        let mut archive = ZipArchive::new(reader_of(whole)).map_err(|error| match error {
            ZipError::InvalidArchive(_) => {
                Error::new(ErrorKind::Damaged, "cannot read this zip archive: it is cut short or damaged")
            }
            other => unreadable(other),
        })?;
        let mut entries = Vec::new();
        if archive.has_duplicate_names() {
            entries = hidden_entries(&mut archive, whole)
                .unwrap_or(vec![Entry { name: String::new(), place: Place::Unknown }]);
        }
        for index in 0..archive.len() {
            let name = archive.name_for_index(index).and_then(Result::ok).unwrap_or_default();
            entries.push(Entry { name: name.to_string(), place: Place::Index(index) });
        }
        entries.sort_by(|a, b| a.name.split('/').cmp(b.name.split('/')));
        Ok(Self { archive, whole, entries })
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.entries.iter().map(|entry| entry.name.as_str())
    }

    /// Whether this is a file such as `.xlsx` or `.ods`, which are zips too.
    pub fn is_office_document(&self) -> bool {
        self.entries
            .iter()
            .any(|entry| matches!(&*entry.name, "[Content_Types].xml" | "META-INF/manifest.xml"))
    }

    pub fn for_each(mut self, visit: &mut dyn FnMut(Member) -> Result<()>) -> Result<()> {
        for Entry { name, place } in &self.entries {
            match *place {
                Place::Index(index) => visit_file(name, self.archive.by_index(index), visit)?,
                Place::Offset(offset) => {
                    let mut reader = reader_of(self.whole);
                    reader.seek(SeekFrom::Start(offset))?;
                    let file = read_zipfile_from_stream(&mut reader)
                        .and_then(|file| file.ok_or(ZipError::FileNotFound));
                    visit_file(name, file, visit)?;
                }
                Place::Unknown => {
                    let cause =
                        "several members of this zip have the same name, and only the last of them is read";
                    visit(Member::Unreadable { name, error: Error::new(ErrorKind::Unsupported, cause) })?;
                }
            }
        }
        Ok(())
    }
}

fn visit_file(
    name: &str,
    file: ZipResult<ZipFile<impl Read>>,
    visit: &mut dyn FnMut(Member) -> Result<()>,
) -> Result<()> {
    match file {
        Ok(mut file) if file.is_file() => visit(Member::File { name, content: &mut file }),
        Ok(file) if file.is_dir() => Ok(()),
        Ok(_) => visit(Member::Special),
        Err(error) => visit(Member::Unreadable { name, error: unreadable(error) }),
    }
}

fn unreadable(error: ZipError) -> Error {
    let kind = match &error {
        ZipError::Io(error) if error.raw_os_error().is_some() => ErrorKind::Io,
        ZipError::UnsupportedArchive(_) | ZipError::CompressionMethodNotSupported(_) => {
            ErrorKind::Unsupported
        }
        _ => ErrorKind::Damaged,
    };
    Error::new(kind, format!("cannot read this zip archive: {error}"))
}
