use super::{Detail, Flags};
use crate::{
    board::{Colour, Point, Size},
    error::{Result, bail},
    rules::{Move, due_after, split_setup},
};

/// A record being read. One draft serves a whole batch, so reading allocates nothing per record.
pub(crate) struct Draft {
    /// The size that the record states; until then, the one to use if it states none.
    pub size: Size,
    /// Whether nobody has stated the size. A move beyond it is then an error, not a lost game.
    pub size_is_assumed: bool,
    pub flags: Flags,
    /// Set-up stones, then moves. A position has only the former.
    pub moves: Vec<Move>,
    pub texts: [String; 4],
    /// What the reader passed over or had to guess.
    pub remarks: Vec<&'static str>,
}

impl Draft {
    /// The most bytes in a name, an event or a date.
    pub const LONGEST_TEXT: usize = 1024;

    pub fn new() -> Self {
        Self {
            size: Size::STANDARD,
            size_is_assumed: true,
            flags: Flags::default(),
            moves: Vec::new(),
            texts: Default::default(),
            remarks: Vec::new(),
        }
    }

    /// Starts an empty game, on `size` if the user gave one.
    pub fn start(&mut self, size: Option<Size>) {
        (self.size, self.size_is_assumed) = (size.unwrap_or(Size::STANDARD), size.is_none());
        self.flags = Flags::default();
        self.flags.set_game(true);
        self.moves.clear();
        self.texts.iter_mut().for_each(String::clear);
        self.remarks.clear();
    }

    pub fn set_size(&mut self, size: Size) {
        (self.size, self.size_is_assumed) = (size, false);
    }

    pub fn set_text(&mut self, which: Detail, text: &str) {
        text.trim().clone_into(&mut self.texts[which as usize]);
    }

    /// Whose turn it is: the colour that did not move last, else the stated one, else by the stone count.
    pub fn to_move(&self) -> Colour {
        match self.moves.last() {
            Some(last) if !last.is_setup() => last.colour().other(),
            _ => self.flags.to_move().unwrap_or_else(|| due_after(&self.moves)),
        }
    }

    /// Adds a move by the side whose turn it is.
    pub fn play(&mut self, point: Point) {
        self.moves.push(Move::play(self.to_move(), point));
    }

    /// Checks what holds for every format.
    pub fn check(&self) -> Result<()> {
        if self.moves.len() > Move::MOST {
            bail!("this record has more than the limit of {} moves", Move::MOST);
        }
        if self.texts.iter().any(|text| text.len() > Self::LONGEST_TEXT) {
            bail!("a name, event or date is longer than the limit of {} bytes", Self::LONGEST_TEXT);
        }
        let size = self.size;
        let is_outside = |stone: &Move| !size.contains(stone.target());
        if self.size_is_assumed
            && self.moves.iter().fold(false, |any, stone| any | is_outside(stone))
            && let Some(stone) = self.moves.iter().find(|stone| is_outside(stone) && stone.point().is_some())
        {
            bail!("{stone} is off the {size} board that is assumed here; give the real size with --size");
        }
        let (setup, _) = split_setup(&self.moves);
        if !setup.is_empty() {
            let mut taken = [0_u64; 64];
            for stone in setup {
                if is_outside(stone) {
                    bail!("the stone on {stone} is off the {size} board");
                }
                let Point { col, rank } = stone.target();
                if taken[usize::from(rank)] >> col & 1 != 0 {
                    bail!("there are two stones on {stone}");
                }
                taken[usize::from(rank)] |= 1 << col;
            }
        }
        Ok(())
    }
}
