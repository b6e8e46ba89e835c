//! A few thousand records, as columns. A mapped file lends its chunks as batches without a copy.
//!
//! Nothing in a column is used before its checksum has been verified, and a column that a job does not
//! ask for is never touched.

use std::cell::Cell;

use bytemuck::Pod;

use super::{
    Boards, Column, DateOrder, Detail, Flags, Group, Moves, RawRecords,
    columns::{SizeEntry, Values},
    raw::LONGEST_SOURCE,
};
use crate::{
    board::{LANES, LaneWords, Size},
    error::{Error, ErrorKind, Result, bail},
    kernel::checksum,
    rules::Move,
};

pub(crate) struct Batch<'a> {
    pub len: usize,
    pub columns: [&'a [u8]; Column::COUNT],
    /// The checksum of each column that has not been verified yet.
    pub unverified: [Cell<Option<u32>>; Column::COUNT],
    /// For each [`Detail`], the text of records that have none. Their source is the record file that holds them.
    pub fallbacks: [&'a str; 5],
    /// For each text, what it becomes as a player's name. Empty if there are no aliases.
    pub new_names: &'a [Option<String>],
    pub date_order: Option<DateOrder>,
    /// The place of the first record in the record file.
    pub first_in_file: u64,
}

fn malformed(column: Column) -> Error {
    Error::new(ErrorKind::Damaged, format!("its {column} do not fit its other columns"))
}

impl<'a> Batch<'a> {
    /// The most records in a batch that this release writes.
    pub const MOST: usize = 4096;

    pub fn has_column(&self, column: Column) -> bool {
        !self.columns[column as usize].is_empty()
    }

    fn is_verified(&self, column: Column) -> bool {
        self.unverified[column as usize].get().is_none()
    }

    /// Compares a column's checksum with the one that `compute` gives, unless that has been done.
    fn verify(&self, column: Column, compute: impl FnOnce() -> u32) -> Result<()> {
        let expected = &self.unverified[column as usize];
        if expected.get().is_some_and(|expected| expected != compute()) {
            bail!(Damaged, "the checksum of its {column} does not match");
        }
        expected.set(None);
        Ok(())
    }

    fn unverified_column<T: Pod>(&self, column: Column) -> Result<&'a [T]> {
        match self.columns[column as usize] {
            [] => Ok(&[]),
            bytes => bytemuck::try_cast_slice(bytes).map_err(|_| malformed(column)),
        }
    }

    fn column<T: Pod>(&self, column: Column) -> Result<&'a [T]> {
        self.verify(column, || checksum(self.columns[column as usize]))?;
        self.unverified_column(column)
    }

    fn values<T: Pod>(&self, column: Column, is_valid: impl Fn(T) -> bool) -> Result<Values<'a, T>> {
        let values = self.column(column)?;
        let fits = values.len() <= 1 || values.len() == self.len;
        // Without an early exit, this compiles to vector instructions.
        let are_valid = values.iter().fold(true, |all, &value| all & is_valid(value));
        if fits && are_valid { Ok(Values(values)) } else { Err(malformed(column)) }
    }

    pub fn flags(&self) -> Result<Values<'a, Flags>> {
        self.values(Column::Flags, Flags::is_known)
    }

    /// The size and the number of boards of each group. It does not read the boards.
    pub fn sizes(&self) -> Result<Vec<(Size, usize)>> {
        Ok(self.unverified_groups()?.iter().map(|group| (group.size, group.len)).collect())
    }

    fn unverified_groups(&self) -> Result<Vec<Group<'a>>> {
        let mut rest: &[LaneWords] = self.unverified_column(Column::Boards)?;
        let mut groups = Vec::new();
        for entry in self.column::<SizeEntry>(Column::Sizes)? {
            let size = Size::new(entry.rows.into(), entry.cols.into())?;
            let len = entry.count as usize;
            let words = len.div_ceil(LANES).saturating_mul(2 * size.words());
            let blocks =
                rest.split_off(..words).filter(|_| len > 0).ok_or_else(|| malformed(Column::Boards))?;
            groups.push(Group { size, len, blocks });
        }
        let boards: usize = groups.iter().map(|group| group.len).sum();
        if rest.is_empty() && boards == self.len { Ok(groups) } else { Err(malformed(Column::Sizes)) }
    }

    fn unverified_boards(&self) -> Result<Boards<'a>> {
        let groups = self.unverified_groups()?;
        let mut places = Vec::new();
        if groups.len() > 1 {
            let ids = self.values(Column::Groups, |id: u16| usize::from(id) < groups.len())?;
            let mut counts = vec![0; groups.len()];
            for record in 0..self.len {
                let id = ids.get(record);
                places.push((id.into(), counts[usize::from(id)] as u32));
                counts[usize::from(id)] += 1;
            }
            if groups.iter().map(|group| group.len).ne(counts) {
                return Err(malformed(Column::Sizes));
            }
        }
        Ok(Boards { groups, places })
    }

    pub fn boards(&self) -> Result<Boards<'a>> {
        let was_verified = self.is_verified(Column::Boards);
        self.column::<LaneWords>(Column::Boards)?;
        let boards = self.unverified_boards()?;
        if !was_verified && !boards.groups.iter().all(Group::is_sound) {
            bail!(Damaged, "one of its boards has a stone off the board, or two on one point");
        }
        Ok(boards)
    }

    /// Runs a kernel on each group, and returns its results only if the boards' checksum matches. The kernel
    /// returns the checksum of what it read, which for the usual single group saves a pass over memory.
    pub fn scan_boards<T>(&self, kernel: impl Fn(Group<'a>) -> (T, u32)) -> Result<(Boards<'a>, Vec<T>)> {
        let boards = self.unverified_boards()?;
        let (results, checksums): (Vec<T>, Vec<u32>) =
            boards.groups.iter().map(|&group| kernel(group)).unzip();
        self.verify(Column::Boards, || match checksums[..] {
            [only] => only,
            _ => checksum(self.columns[Column::Boards as usize]),
        })?;
        Ok((boards, results))
    }

    fn unverified_moves(&self) -> Result<Moves<'a>> {
        let ends: &[u32] = self.column(Column::MoveEnds)?;
        let moves: &[Move] = self.unverified_column(Column::Moves)?;
        // Ends that go backwards give a length that wraps around, and so is far too long.
        let lengths = ends.iter().zip(ends.iter().skip(1)).map(|(&end, next)| next.wrapping_sub(end));
        let longest = lengths.max().max(ends.first().copied()).unwrap_or(0);
        let fits = (ends.is_empty() || ends.len() == self.len)
            && longest as usize <= Move::MOST
            && ends.last().map_or(0, |&end| end as usize) == moves.len();
        if fits { Ok(Moves { ends, moves }) } else { Err(malformed(Column::MoveEnds)) }
    }

    pub fn moves(&self) -> Result<Moves<'a>> {
        self.column::<Move>(Column::Moves)?;
        self.unverified_moves()
    }

    /// The moves, verified only for `records`, which are in order. Those of other records may be wrong.
    pub fn moves_of(&self, records: &[usize]) -> Result<Moves<'a>> {
        let checksums: &[u32] = self.column(Column::MoveSums)?;
        if checksums.is_empty() || self.is_verified(Column::Moves) {
            return self.moves();
        }
        let moves = self.unverified_moves()?;
        let blocks = records.chunk_by(|a, b| a / LANES == b / LANES).map(|same_block| same_block[0] / LANES);
        let bytes_of = |block: usize| -> &[u8] {
            let last = self.len.min((block + 1) * LANES) - 1;
            bytemuck::cast_slice(moves.span(block * LANES, last))
        };
        // The blocks lie far apart. Touching them all first lets their cache misses overlap.
        let cache_lines = blocks.clone().flat_map(|block| bytes_of(block).iter().step_by(64));
        std::hint::black_box(cache_lines.fold(0, |all, byte| all ^ byte));
        for block in blocks {
            if checksums.get(block) != Some(&checksum(bytes_of(block))) {
                bail!(Damaged, "the checksum of its moves does not match");
            }
        }
        Ok(moves)
    }

    pub fn strings(&self) -> Result<Vec<&'a str>> {
        let bytes: &[u8] = self.column(Column::Texts)?;
        let mut strings = vec![""];
        let mut start = 0;
        for &end in self.column::<u32>(Column::TextEnds)? {
            let text = bytes.get(start..end as usize).filter(|text| text.len() <= LONGEST_SOURCE);
            let text = text.and_then(|text| str::from_utf8(text).ok());
            strings.push(text.ok_or_else(|| malformed(Column::Texts))?);
            start = end as usize;
        }
        Ok(strings)
    }

    /// Each of `strings` as a player's name.
    fn as_names(&self, strings: &[&'a str]) -> Vec<&'a str> {
        let mut names = strings.to_vec();
        for (name, new) in names.iter_mut().zip(self.new_names) {
            *name = new.as_deref().unwrap_or(name);
        }
        names
    }

    /// The old and the new name of each player.
    pub fn players(&self) -> Result<Vec<[&'a str; 2]>> {
        let strings = self.strings()?;
        let mut is_player = vec![false; strings.len()];
        for column in [Detail::BlackPlayer, Detail::WhitePlayer].map(Column::of) {
            let Values(ids) = self.values(column, |id: u16| usize::from(id) < strings.len())?;
            ids.iter().for_each(|&id| is_player[usize::from(id)] = true);
        }
        let names = self.as_names(&strings);
        Ok((1..strings.len()).filter(|&id| is_player[id]).map(|id| [strings[id], names[id]]).collect())
    }

    /// Makes the records seem to have no tags or annotations, so that those are neither read nor verified.
    pub fn hide_entries(&mut self) {
        for column in [Column::EntryEnds, Column::Entries] {
            self.columns[column as usize] = &[];
            self.unverified[column as usize].set(None);
        }
    }

    fn entries(&self) -> Result<(&'a [u32], &'a [u8])> {
        let ends: &[u32] = self.column(Column::EntryEnds)?;
        let entries: &[u8] = self.column(Column::Entries)?;
        let fits = (ends.is_empty() || ends.len() == self.len)
            && ends.is_sorted()
            && ends.last().map_or(0, |&end| end as usize) == entries.len();
        if fits { Ok((ends, entries)) } else { Err(malformed(Column::EntryEnds)) }
    }

    pub fn records(&self) -> Result<RawRecords<'a>> {
        self.records_with(self.moves()?)
    }

    /// As [`Self::records`], for a job that looks only at the records with these `numbers`, which are in order.
    /// If they are few, the moves of the others are not verified, and may be wrong.
    pub fn records_among(&self, numbers: impl ExactSizeIterator<Item = usize>) -> Result<RawRecords<'a>> {
        if numbers.len() * LANES >= self.len {
            return self.records();
        }
        self.records_with(self.moves_of(&numbers.collect::<Vec<_>>())?)
    }

    fn records_with(&self, moves: Moves<'a>) -> Result<RawRecords<'a>> {
        let strings = self.strings()?;
        let mut details = [Values(&[][..]); 5];
        for which in Detail::ALL {
            details[which as usize] =
                self.values(Column::of(which), |id: u16| usize::from(id) < strings.len())?;
        }
        let (entry_ends, entries) = self.entries()?;
        let Values(indices) = self.values(Column::Index, |_: u64| true)?;
        Ok(RawRecords {
            len: self.len,
            boards: self.boards()?,
            flags: self.flags()?,
            facts: self.values(Column::Facts, |_| true)?,
            entry_ends,
            entries,
            moves,
            names: self.as_names(&strings),
            strings,
            details,
            indices,
            first_index: indices.first().copied().unwrap_or(self.first_in_file),
            fallbacks: self.fallbacks,
            date_order: self.date_order,
        })
    }
}
