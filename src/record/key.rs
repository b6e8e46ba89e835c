//! A name for a record that does not depend on what it is read with.

use super::{Detail, RawRecord, Record};
use crate::board::Colour;

impl RawRecord<'_> {
    pub fn key(&self) -> String {
        let mut checksum = crc32fast::Hasher::new();
        let file = self.text(Detail::Source).rsplit(['/', '\\']).next().unwrap_or_default();
        for text in [file, self.text(Detail::BlackPlayer), self.text(Detail::WhitePlayer)] {
            checksum.update(text.as_bytes());
            checksum.update(b"\n");
        }
        let stones = Colour::ALL.iter().flat_map(|&colour| self.stones.points(colour));
        for point in stones.chain(self.played().iter().filter_map(|stone| stone.point())) {
            checksum.update(&[point.col, point.rank]);
        }
        format!("{}-{:08x}", self.index, checksum.finalize())
    }
}

impl Record<'_> {
    /// Its [index](Self::index), and a checksum of its file's name, its players and its stones, as `12-9f3a01bc`. It
    /// stays the same when the file is moved or packed, or read among others.
    pub fn key(&self) -> String {
        self.raw.key()
    }
}
