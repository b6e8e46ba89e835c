//! Telling whether a file that comes in is one that is served already.

use std::{fs::File, io, path::PathBuf};

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Fingerprint {
    pub length: u64,
    pub checksum: u32,
}

#[derive(Clone)]
pub enum Origin {
    /// An input of the command.
    Path(PathBuf),
    Upload(String, Fingerprint),
}

impl Origin {
    /// The name counts too, as two files of one short game may have the same content.
    pub fn is(&self, name: &str, fingerprint: Fingerprint) -> bool {
        match self {
            Self::Upload(own_name, own) => own_name == name && *own == fingerprint,
            Self::Path(path) => {
                path.file_name().is_some_and(|own| own == name)
                    && path.metadata().is_ok_and(|file| file.is_file() && file.len() == fingerprint.length)
                    && File::open(path).and_then(checksum).is_ok_and(|own| own == fingerprint.checksum)
            }
        }
    }
}

fn checksum(file: File) -> io::Result<u32> {
    let mut reader = flate2::CrcReader::new(file);
    io::copy(&mut reader, &mut io::sink())?;
    Ok(reader.crc().sum())
}
