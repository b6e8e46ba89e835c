//! A few thousand records, as columns. A mapped file lends its chunks as batches without a copy.
//!
//! Nothing in a column is used before its checksum has been verified, and a column that a job does not
//! ask for is never touched. `docs/record-file.md` specifies each column.

use std::cell::Cell;

use bytemuck::Pod;

use super::{Detail, Flags, RawRecord};
use crate::{
    board::{LANES, LaneWords, Size, Stones},
    error::{Error, Result, bail},
    kernel::checksum,
    names::named,
    rules::Move,
};

named! {
    /// The columns, in the order of their numbers in the record file.
    pub(crate) enum Column ("column") {
        Sizes = "sizes",
        Boards = "boards",
        Groups = "groups",
        Flags = "flags",
        MoveEnds = "move ends",
        MoveSums = "move checksums",
        Moves = "moves",
        TextEnds = "text ends",
        Texts = "texts",
        BlackPlayer = "black players",
        WhitePlayer = "white players",
        Event = "events",
        Date = "dates",
        Source = "sources",
        Index = "indices",
    }
}

impl Column {
    pub const COUNT: usize = Self::ALL.len();

    pub fn of(text: Detail) -> Self {
        Self::ALL[Self::BlackPlayer as usize + text as usize]
    }

    fn is_malformed(self) -> Error {
        Error::invalid(format!("its {self} do not fit its other columns"))
    }
}

/// An entry of the `sizes` column.
#[derive(Clone, Copy, Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(super) struct SizeEntry {
    pub rows: u16,
    pub cols: u16,
    pub count: u32,
}

pub(crate) struct Batch<'a> {
    pub len: usize,
    pub columns: [&'a [u8]; Column::COUNT],
    /// The checksum of each column that has not been verified yet.
    pub unverified: [Cell<Option<u32>>; Column::COUNT],
    /// The record file, and the place there of the first record: the origin of records that name none.
    pub origin: (&'a str, u64),
}

/// The boards of one size.
#[derive(Clone, Copy)]
pub(crate) struct Group<'a> {
    pub size: Size,
    pub len: usize,
    pub blocks: &'a [LaneWords],
}

impl Group<'_> {
    /// Whether every stone is on a point of one of the boards, and alone there.
    fn is_sound(&self) -> bool {
        let (words, mut strays) = (self.size.words(), [0; LANES]);
        for word in 0..words {
            let outside = !self.size.mask(word);
            for block in self.blocks.chunks_exact(2 * words) {
                for (strays, (black, white)) in
                    strays.iter_mut().zip(block[word].iter().zip(block[words + word]))
                {
                    *strays |= black & white | (black | white) & outside;
                }
            }
        }
        let (last, used) = (&self.blocks[self.blocks.len() - 2 * words..], (self.len - 1) % LANES + 1);
        strays == [0; LANES] && last.iter().flat_map(|octet| &octet[used..]).all(|&spare| spare == 0)
    }
}

/// A batch's boards, grouped by size.
pub(crate) struct Boards<'a> {
    pub groups: Vec<Group<'a>>,
    /// Each record's group and its place there; empty if there is one group.
    places: Vec<(u32, u32)>,
}

impl<'a> Boards<'a> {
    #[inline]
    pub fn place(&self, record: usize) -> (usize, usize) {
        self.places.get(record).map_or((0, record), |&(group, board)| (group as usize, board as usize))
    }

    #[inline]
    pub fn get(&self, record: usize) -> Stones<'a> {
        let (group, board) = self.place(record);
        Stones::in_blocks(self.groups[group].size, self.groups[group].blocks, board)
    }
}

/// A column with a value per record, or one value for all, or none when all are zero.
#[derive(Clone, Copy)]
pub(crate) struct Values<'a, T>(&'a [T]);

impl<T: Pod> Values<'_, T> {
    #[inline]
    pub fn get(self, record: usize) -> T {
        self.0.get(record).or(self.0.first()).copied().unwrap_or_else(T::zeroed)
    }

    /// The value, if the column says that all records share it.
    pub fn shared(self) -> Option<T> {
        (self.0.len() <= 1).then(|| self.get(0))
    }
}

/// Every record's moves.
#[derive(Clone, Copy)]
pub(crate) struct Moves<'a> {
    ends: &'a [u32],
    moves: &'a [Move],
}

impl<'a> Moves<'a> {
    #[inline]
    pub fn get(self, record: usize) -> &'a [Move] {
        self.span(record, record)
    }

    #[inline]
    fn span(self, first: usize, last: usize) -> &'a [Move] {
        let end = |record: usize| self.ends.get(record).map_or(0, |&end| end as usize);
        &self.moves[end(first.wrapping_sub(1))..end(last)]
    }
}

/// A batch with its columns verified.
pub(crate) struct RawRecords<'a> {
    pub len: usize,
    pub boards: Boards<'a>,
    pub flags: Values<'a, Flags>,
    pub moves: Moves<'a>,
    /// The different texts; the first is the empty one.
    pub strings: Vec<&'a str>,
    /// For each kind of [`Detail`], indices into `strings`.
    pub texts: [Values<'a, u16>; 5],
    indices: &'a [u64],
    origin: (&'a str, u64),
}

impl<'a> RawRecords<'a> {
    #[inline]
    pub fn get(&self, record: usize) -> RawRecord<'a> {
        let mut texts = [""; 5];
        for (text, ids) in texts.iter_mut().zip(&self.texts) {
            *text = self.strings[usize::from(ids.get(record))];
        }
        if texts[Detail::Source as usize].is_empty() {
            texts[Detail::Source as usize] = self.origin.0;
        }
        let counted = || self.indices.first().unwrap_or(&self.origin.1).wrapping_add(record as u64);
        let index = self.indices.get(record).copied().unwrap_or_else(counted);
        RawRecord {
            flags: self.flags.get(record),
            stones: self.boards.get(record),
            moves: self.moves.get(record),
            texts,
            index,
        }
    }
}

impl<'a> Batch<'a> {
    /// The most records in a batch that this release writes.
    pub const MOST: usize = 4096;
    /// The most bytes in a text: enough for a path through the deepest archives.
    const LONGEST_TEXT: usize = 1 << 17;

    /// Takes `found` as the checksum of a column, from a kernel that computed it on the way.
    fn accept(&self, column: Column, found: impl FnOnce() -> u32) -> Result<()> {
        let expected = &self.unverified[column as usize];
        if expected.get().is_some_and(|expected| expected != found()) {
            bail!("the checksum of its {column} does not match");
        }
        expected.set(None);
        Ok(())
    }

    fn unchecked<T: Pod>(&self, column: Column) -> Result<&'a [T]> {
        match self.columns[column as usize] {
            [] => Ok(&[]),
            bytes => bytemuck::try_cast_slice(bytes).map_err(|_| column.is_malformed()),
        }
    }

    fn column<T: Pod>(&self, column: Column) -> Result<&'a [T]> {
        self.accept(column, || checksum(self.columns[column as usize]))?;
        self.unchecked(column)
    }

    fn values<T: Pod>(&self, column: Column, is_valid: impl Fn(T) -> bool) -> Result<Values<'a, T>> {
        let values = self.column(column)?;
        let fits = values.len() <= 1 || values.len() == self.len;
        if fits && values.iter().fold(true, |all, &value| all & is_valid(value)) {
            Ok(Values(values))
        } else {
            Err(column.is_malformed())
        }
    }

    pub fn flags(&self) -> Result<Values<'a, Flags>> {
        self.values(Column::Flags, Flags::is_known)
    }

    /// The size and the number of boards of each group. It does not read the boards.
    pub fn sizes(&self) -> Result<Vec<(Size, usize)>> {
        Ok(self.unchecked_boards()?.groups.iter().map(|group| (group.size, group.len)).collect())
    }

    fn unchecked_boards(&self) -> Result<Boards<'a>> {
        let mut rest: &[LaneWords] = self.unchecked(Column::Boards)?;
        let mut groups = Vec::new();
        for entry in self.column::<SizeEntry>(Column::Sizes)? {
            let (size, len) = (Size::new(entry.rows.into(), entry.cols.into())?, entry.count as usize);
            let blocks =
                rest.split_off(..len.div_ceil(LANES).saturating_mul(2 * size.words())).filter(|_| len > 0);
            groups.push(Group { size, len, blocks: blocks.ok_or_else(|| Column::Boards.is_malformed())? });
        }
        let mut counts = vec![0; groups.len()];
        let mut places = Vec::new();
        if let [only] = &mut counts[..] {
            *only = self.len;
        } else {
            let ids = self.values(Column::Groups, |id: u16| usize::from(id) < groups.len())?;
            for id in (0..self.len).map(|record| ids.get(record)) {
                let count = counts.get_mut(usize::from(id)).ok_or_else(|| Column::Sizes.is_malformed())?;
                places.push((id.into(), *count as u32));
                *count += 1;
            }
        }
        if !rest.is_empty() || groups.iter().map(|group| group.len).ne(counts) {
            return Err(Column::Sizes.is_malformed());
        }
        Ok(Boards { groups, places })
    }

    pub fn boards(&self) -> Result<Boards<'a>> {
        let is_new = self.unverified[Column::Boards as usize].get().is_some();
        self.column::<LaneWords>(Column::Boards)?;
        let boards = self.unchecked_boards()?;
        if is_new && !boards.groups.iter().all(Group::is_sound) {
            bail!("one of its boards has a stone off the board, or two on one point");
        }
        Ok(boards)
    }

    /// Runs a kernel on each group, and lets its results out only if the boards prove sound. The kernel
    /// returns the checksum of what it read, which for the usual single group saves a pass over memory.
    pub fn scan_boards<T>(&self, kernel: impl Fn(Group<'a>) -> (T, u32)) -> Result<(Boards<'a>, Vec<T>)> {
        let boards = self.unchecked_boards()?;
        let (results, sums): (Vec<T>, Vec<u32>) = boards.groups.iter().map(|&group| kernel(group)).unzip();
        self.accept(Column::Boards, || match sums[..] {
            [only] => only,
            _ => checksum(self.columns[Column::Boards as usize]),
        })?;
        Ok((boards, results))
    }

    fn unchecked_moves(&self) -> Result<Moves<'a>> {
        let (ends, moves): (&[u32], &[Move]) =
            (self.column(Column::MoveEnds)?, self.unchecked(Column::Moves)?);
        let fits = ends.is_empty() || ends.len() == self.len;
        // Ends that go backwards give a length that wraps around.
        let longest = ends.iter().zip(ends.iter().skip(1)).map(|(&end, next)| next.wrapping_sub(end)).max();
        if !fits
            || longest.max(ends.first().copied()) > Some(Move::MOST as u32)
            || ends.last().map_or(0, |&end| end as usize) != moves.len()
        {
            return Err(Column::MoveEnds.is_malformed());
        }
        Ok(Moves { ends, moves })
    }

    pub fn moves(&self) -> Result<Moves<'a>> {
        self.column::<Move>(Column::Moves)?;
        self.unchecked_moves()
    }

    /// The moves, verified only for `records` and their neighbours in a block; no others may be read.
    pub fn some_moves(&self, records: &[usize]) -> Result<Moves<'a>> {
        let sums: &[u32] = self.column(Column::MoveSums)?;
        if sums.is_empty() || self.unverified[Column::Moves as usize].get().is_none() {
            return self.moves();
        }
        let moves = self.unchecked_moves()?;
        let blocks = records.chunk_by(|a, b| a / LANES == b / LANES).map(|same_block| {
            let block = same_block[0] / LANES;
            (
                block,
                bytemuck::cast_slice::<_, u8>(
                    moves.span(block * LANES, self.len.min((block + 1) * LANES) - 1),
                ),
            )
        });
        // The blocks lie far apart. Touching them all first lets their cache misses overlap.
        std::hint::black_box(
            blocks.clone().flat_map(|(_, bytes)| bytes.iter().step_by(64)).fold(0, |all, byte| all ^ byte),
        );
        for (block, bytes) in blocks {
            if sums.get(block) != Some(&checksum(bytes)) {
                bail!("the checksum of its moves does not match");
            }
        }
        Ok(moves)
    }

    fn strings(&self) -> Result<Vec<&'a str>> {
        let bytes: &[u8] = self.column(Column::Texts)?;
        let (mut strings, mut start) = (vec![""], 0);
        for &end in self.column::<u32>(Column::TextEnds)? {
            let text = bytes.get(start..end as usize).filter(|text| text.len() <= Self::LONGEST_TEXT);
            let text = text.and_then(|text| str::from_utf8(text).ok());
            strings.push(text.ok_or_else(|| Column::Texts.is_malformed())?);
            start = end as usize;
        }
        Ok(strings)
    }

    pub fn records(&self) -> Result<RawRecords<'a>> {
        self.records_with(self.moves()?)
    }

    /// As [`Self::records`], with moves from [`Self::some_moves`].
    pub fn records_with(&self, moves: Moves<'a>) -> Result<RawRecords<'a>> {
        let strings = self.strings()?;
        let mut texts = [Values(&[][..]); 5];
        for which in Detail::ALL {
            texts[which as usize] =
                self.values(Column::of(which), |id: u16| usize::from(id) < strings.len())?;
        }
        let Values(indices) = self.values(Column::Index, |_: u64| true)?;
        let (boards, flags) = (self.boards()?, self.flags()?);
        Ok(RawRecords { len: self.len, boards, flags, moves, strings, texts, indices, origin: self.origin })
    }
}
