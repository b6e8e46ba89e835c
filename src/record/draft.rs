//! A record while it is being read.

use super::{Candidate, Detail, Entry, Facts, Flags, OwnedEntries, raw::check_details};
use crate::{
    board::{Colour, Point, Size},
    error::{Error, Hint, Remark, Result, bail},
    rules::{Move, side_to_move, split_setup},
};

/// As [`str::trim`], without decoding a character where plainly there is nothing to trim.
#[inline]
pub(crate) fn trimmed(text: &str) -> &str {
    let is_plain = |byte: Option<&u8>| byte.is_none_or(u8::is_ascii_graphic);
    if is_plain(text.as_bytes().first()) && is_plain(text.as_bytes().last()) { text } else { text.trim() }
}

/// A record being read. One draft serves a whole batch, so reading allocates nothing per record.
pub(crate) struct Draft {
    /// The size that the record states; until then, the one to use if it states none.
    pub size: Size,
    /// Whether nobody has stated the size. A move beyond it is then an error, not a lost game.
    pub size_is_assumed: bool,
    pub flags: Flags,
    /// Set-up stones, then moves. A position has only the former.
    pub moves: Vec<Move>,
    /// Whether the reader has made sure that each set-up stone is on a point of its own.
    pub is_setup_checked: bool,
    pub texts: [String; 4],
    pub facts: Facts,
    /// Its tags, and what is said about its moves.
    pub entries: OwnedEntries,
    /// What the reader passed over or had to guess.
    pub remarks: Vec<Remark>,
}

impl Draft {
    pub fn new() -> Self {
        Self {
            size: Size::STANDARD,
            size_is_assumed: true,
            flags: Flags::default(),
            moves: Vec::new(),
            is_setup_checked: false,
            texts: Default::default(),
            facts: Facts::default(),
            entries: OwnedEntries::default(),
            remarks: Vec::new(),
        }
    }

    /// Starts an empty game, on `size` if the user gave one.
    pub fn start(&mut self, size: Option<Size>) {
        self.size = size.unwrap_or(Size::STANDARD);
        self.size_is_assumed = size.is_none();
        self.flags = Flags::default();
        self.flags.set_game(true);
        self.moves.clear();
        self.is_setup_checked = false;
        self.texts.iter_mut().for_each(String::clear);
        self.facts = Facts::default();
        self.entries.bytes.clear();
        self.remarks.clear();
    }

    /// What [`Self::start`] was given, as long as nothing has been read.
    pub fn given_size(&self) -> Option<Size> {
        (!self.size_is_assumed).then_some(self.size)
    }

    pub fn set_size(&mut self, size: Size) {
        self.size = size;
        self.size_is_assumed = false;
    }

    #[inline]
    pub fn set_text(&mut self, which: Detail, text: &str) {
        let own = &mut self.texts[which as usize];
        own.clear();
        // Copying is a call, even of nothing.
        if !text.is_empty() {
            own.push_str(trimmed(text));
        }
    }

    #[inline]
    pub fn to_move(&self) -> Colour {
        side_to_move(&self.moves, self.flags.to_move())
    }

    /// Adds a move by the side whose turn it is.
    pub fn play(&mut self, point: Point) {
        self.moves.push(Move::play(self.to_move(), point));
    }

    /// The number of moves so far, without set-up stones.
    pub fn plies(&self) -> usize {
        split_setup(&self.moves).1.len()
    }

    /// Makes it a training sample, whose engine chose among these moves next.
    pub fn make_sample(&mut self, candidates: impl IntoIterator<Item = Candidate>) {
        self.facts.set_sample();
        let next_ply = self.plies() + 1;
        for candidate in candidates {
            self.entries.push(next_ply, Entry::Candidate(candidate));
        }
    }

    /// Checks what holds for every format.
    pub fn check(&self) -> Result<()> {
        if self.moves.len() > Move::MOST {
            bail!(Limit, "this record has more than the limit of {} moves", Move::MOST);
        }
        check_details(self.texts.iter().map(String::as_str))?;
        if self.size_is_assumed {
            self.check_assumed_size()?;
        }
        if self.is_setup_checked { Ok(()) } else { self.check_setup() }
    }

    /// A move off a board that nobody stated more likely shows a larger board than a lost game.
    fn check_assumed_size(&self) -> Result<()> {
        let size = self.size;
        let is_outside = |stone: &Move| !size.contains(stone.target());
        // The first test has no early exit, so it compiles to vector instructions. Passes fail it too.
        if self.moves.iter().fold(false, |any, stone| any | is_outside(stone))
            && let Some(stone) = self.moves.iter().find(|stone| is_outside(stone) && stone.point().is_some())
        {
            let cause = format!("{stone} is off the {size} board that is assumed here");
            return Err(Error::invalid(cause).with_hint(Hint::Size));
        }
        Ok(())
    }

    fn check_setup(&self) -> Result<()> {
        let setup = split_setup(&self.moves).0;
        if setup.is_empty() {
            return Ok(());
        }
        let mut taken_by_rank = [0_u64; 64];
        for stone in setup {
            if !self.size.contains(stone.target()) {
                bail!("the stone on {stone} is off the {} board", self.size);
            }
            let Point { col, rank } = stone.target();
            let taken = &mut taken_by_rank[usize::from(rank)];
            if *taken >> col & 1 != 0 {
                bail!("there are two stones on {stone}");
            }
            *taken |= 1 << col;
        }
        Ok(())
    }
}
