//! The sources of the records, of which there may be as many as records.

use std::io::{self, Read, Seek, SeekFrom, Write};

use tempfile::SpooledTempFile;

use super::{
    Claim, Conflict, Duplicate,
    mark::{Repeat, SourcePlace},
};
use crate::record::Record;

pub(crate) struct Sources {
    /// Each after its length, in four bytes.
    texts: SpooledTempFile,
    last_added: Option<(SourcePlace, String)>,
    /// Of the kept record and of the first claim, for the last duplicate.
    last_read: [(Option<SourcePlace>, String); 2],
}

impl Sources {
    /// Past `most_in_memory` bytes they move to a temporary file.
    pub fn new(most_in_memory: usize) -> Self {
        Self { texts: SpooledTempFile::new(most_in_memory), last_added: None, last_read: Default::default() }
    }

    pub(super) fn add(&mut self, source: &str) -> io::Result<SourcePlace> {
        if let Some((place, _)) = self.last_added.as_ref().filter(|(_, last)| last == source) {
            return Ok(*place);
        }
        let place = SourcePlace(self.texts.seek(SeekFrom::End(0))?);
        self.texts.write_all(&[&(source.len() as u32).to_le_bytes(), source.as_bytes()].concat())?;
        self.last_added = Some((place, source.into()));
        Ok(place)
    }

    /// `repeat`, which is about `record`, for a caller.
    pub fn describe<'a>(&'a mut self, record: &Record<'a>, repeat: Repeat) -> io::Result<Duplicate<'a>> {
        let Repeat { kept, first_claim, own, .. } = repeat;
        for ((known, text), place) in self.last_read.iter_mut().zip([kept.source, first_claim.source]) {
            if known.replace(place) != Some(place) {
                let mut length = [0; 4];
                self.texts.seek(SeekFrom::Start(place.0))?;
                self.texts.read_exact(&mut length)?;
                text.clear();
                Read::by_ref(&mut self.texts).take(u32::from_le_bytes(length).into()).read_to_string(text)?;
            }
        }
        let [(_, kept_source), (_, claim_source)] = &self.last_read;
        let results = own.recorded().zip(first_claim.recorded()).filter(|(own, first)| own != first);
        Ok(Duplicate {
            source: record.source(),
            index: record.index(),
            kept_source,
            kept_index: kept.index,
            same_players: repeat.has_same_players != 0,
            conflict: results.map(|(own, first)| Conflict {
                duplicate: Claim { source: record.source(), index: record.index(), recorded: own },
                of: Claim { source: claim_source, index: first_claim.index, recorded: first },
            }),
        })
    }
}
