//! What is kept of a record to find its duplicates, as bytes: a [`Header`], its canonical form, its rule, result and
//! date, and its players.

use bytemuck::{Pod, Zeroable};

use super::{
    Sameness,
    mark::{Mark, SourcePlace},
    wider::WiderHashes,
};
use crate::{
    board::Symmetry,
    record::{Detail, RawRecord, comparable, comparable_date},
    rules::{Move, as_setup},
};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, packed)]
pub(super) struct Header {
    /// Its place among all the records that are compared.
    pub ordinal: u64,
    pub mark: Mark,
    form_length: u16,
    /// Of all that follows the form.
    details_length: u32,
    players_length: u32,
}

#[derive(Clone, Copy)]
pub(crate) struct Entry<'a>(pub(super) &'a [u8]);

impl<'a> Entry<'a> {
    const HEADER: usize = size_of::<Header>();

    /// The one that `bytes` start with.
    #[inline]
    pub(super) fn first_in(bytes: &'a [u8]) -> Self {
        let header = Self(bytes).header();
        Self(&bytes[..Self::HEADER + usize::from(header.form_length) + header.details_length as usize])
    }

    pub(super) fn all_in(mut bytes: &'a [u8]) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || {
            let entry = (!bytes.is_empty()).then(|| Self::first_in(bytes))?;
            bytes = &bytes[entry.0.len()..];
            Some(entry)
        })
    }

    #[inline]
    pub(super) fn header(self) -> Header {
        bytemuck::pod_read_unaligned(&self.0[..Self::HEADER])
    }

    /// What duplicates have in common.
    #[inline]
    pub(super) fn key(self, sameness: Sameness) -> &'a [u8] {
        let all = &self.0[Self::HEADER..];
        if sameness == Sameness::Game { all } else { &all[..self.header().form_length.into()] }
    }

    pub(super) fn players(self) -> &'a [u8] {
        &self.0[self.0.len() - self.header().players_length as usize..]
    }
}

/// The entries of some records, one after another.
#[derive(Default)]
pub(crate) struct Entries {
    bytes: Vec<u8>,
    /// Where each run of records with one source ends in `bytes`, and that source.
    sources: Vec<(usize, String)>,
    form: Vec<Move>,
    pub wider: WiderHashes,
}

impl Entries {
    pub fn push(&mut self, record: &RawRecord, sameness: Sameness) {
        canonical_form(record, sameness, &mut self.form);
        let size = [record.size().rows() as u8, record.size().cols() as u8];
        let form: &[u8] = bytemuck::cast_slice(&self.form);
        self.wider.push(record, form, sameness);
        let [black, white] =
            [Detail::BlackPlayer, Detail::WhitePlayer].map(|player| comparable(record.text(player)));
        let rule = record.flags.rule().map_or(u8::MAX, |rule| rule as u8);
        let result = record.flags.recorded().map_or(u8::MAX, |result| result as u8);
        let date = comparable_date(record.text(Detail::Date), record.date_order);
        // No byte of UTF-8 is 0xff.
        let details: [&[u8]; 6] =
            [&[rule, result], date.as_bytes(), &[0xff], black.as_bytes(), &[0xff], white.as_bytes()];
        let header = Header {
            ordinal: 0,
            mark: Mark {
                source: SourcePlace::zeroed(),
                index: record.index,
                result,
                is_inferred: record.flags.is_inferred().into(),
            },
            form_length: (size.len() + form.len()) as u16,
            details_length: details.iter().map(|part| part.len() as u32).sum(),
            players_length: (black.len() + 1 + white.len()) as u32,
        };
        for part in [bytemuck::bytes_of(&header), &size, form].into_iter().chain(details) {
            self.bytes.extend_from_slice(part);
        }
        match self.sources.last_mut() {
            Some((end, source)) if source == record.text(Detail::Source) => *end = self.bytes.len(),
            _ => self.sources.push((self.bytes.len(), record.text(Detail::Source).into())),
        }
    }

    /// Fills in what only the thread that sees all records in order knows. `ordinal` is that of the first, and counts on.
    pub fn number(&mut self, ordinal: &mut u64, sources: &mut super::Sources) -> std::io::Result<()> {
        let mut start = 0;
        for (end, source) in &self.sources {
            let source = sources.add(source)?;
            while start < *end {
                let length = Entry::first_in(&self.bytes[start..]).0.len();
                let header: &mut Header = bytemuck::from_bytes_mut(&mut self.bytes[start..][..Entry::HEADER]);
                header.ordinal = *ordinal;
                header.mark.source = source;
                *ordinal += 1;
                start += length;
            }
        }
        Ok(())
    }

    pub fn iter(&self) -> impl Iterator<Item = Entry<'_>> {
        Entry::all_in(&self.bytes)
    }
}

/// Makes `form` the sorted set-up stones and then the moves, in the one orientation that all of a record's turned and
/// mirrored copies lead to.
fn canonical_form(record: &RawRecord, sameness: Sameness, form: &mut Vec<Move>) {
    let size = record.size();
    let (setup, played) = match sameness {
        Sameness::Game | Sameness::Moves => (record.setup(), record.played()),
        Sameness::Position => (as_setup(record.stones).collect(), &[][..]),
    };
    form.clear();
    // Moves have an order, so their first few settle the orientation. Set-up stones have none.
    if setup.is_empty() {
        let symmetry = Symmetry::canonical(size, played.iter().map(|stone| stone.target()));
        form.extend(played.iter().map(|stone| stone.turned(size, symmetry)));
        return;
    }
    let image = |symmetry: Symmetry| {
        let mut stones: Vec<Move> =
            setup.iter().chain(played).map(|stone| stone.turned(size, symmetry)).collect();
        stones[..setup.len()].sort_unstable();
        stones
    };
    *form = Symmetry::all(size).map(image).min().unwrap_or_default();
}
