//! Zip archives.

use std::io::{BufReader, Cursor, Read, Seek};

use zip::{ZipArchive, result::ZipError};

use super::member::Member;
use crate::{
    error::{Error, ErrorKind, Result},
    formats::whole::Whole,
};

trait ReadAndSeek: Read + Seek {}

impl<T: Read + Seek> ReadAndSeek for T {}

pub(crate) struct Zip<'a> {
    archive: ZipArchive<Box<dyn ReadAndSeek + 'a>>,
    /// In the order of a folder, so that a folder and its zip give the same rows.
    entries: Vec<Entry>,
}

struct Entry {
    name: String,
    index: usize,
}

impl<'a> Zip<'a> {
    pub fn open(whole: Whole<'a>) -> Result<Self> {
        let reader: Box<dyn ReadAndSeek> = match whole {
            Whole::File(file) => Box::new(BufReader::new(file)),
            Whole::Bytes(bytes) => Box::new(Cursor::new(bytes)),
        };
        let archive = ZipArchive::new(reader).map_err(unreadable)?;
        let mut entries = Vec::new();
        for index in 0..archive.len() {
            let name = archive.name_for_index(index).and_then(Result::ok).unwrap_or_default();
            entries.push(Entry { name: name.to_string(), index });
        }
        entries.sort_by(|a, b| a.name.split('/').cmp(b.name.split('/')));
        Ok(Self { archive, entries })
    }

    /// Whether this is a file such as `.xlsx` or `.ods`, which are zips too.
    pub fn is_office_document(&self) -> bool {
        self.entries
            .iter()
            .any(|entry| matches!(&*entry.name, "[Content_Types].xml" | "META-INF/manifest.xml"))
    }

    pub fn for_each(mut self, visit: &mut dyn FnMut(Member) -> Result<()>) -> Result<()> {
        for Entry { name, index } in &self.entries {
            match self.archive.by_index(*index) {
                Ok(mut file) if file.is_file() => visit(Member::File { name, content: &mut file })?,
                Ok(file) if file.is_dir() => {}
                Ok(_) => visit(Member::Special)?,
                Err(error) => visit(Member::Unreadable { name, error: unreadable(error) })?,
            }
        }
        Ok(())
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
