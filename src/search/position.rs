//! Games that reach a position, in any order of moves and under any symmetry of their board.
//!
//! Stones are never removed, so a game can reach a position only if its final board holds those stones.
//! One vector test per symmetry discards nearly every record before a move is read.

use std::{fmt, str::FromStr};

use crate::{
    board::{Board, Colour, LANES, Size, Stones, Symmetry},
    error::{Error, Result, bail},
    formats::turned_entries,
    kernel::Kernel,
    record::{Batch, Group, Matched, OwnedRecord, Record},
    rules::{
        Move,
        notation::{moves_text, read_moves},
        side_to_move, split_setup,
    },
};

/// The number of each of some records of a batch, and when and how it reaches a position.
pub(crate) type Candidates = Vec<(usize, Option<Matched>)>;

/// A position to look for, read from moves such as `h8 i9 j8`. A record reaches it in any order of moves, and
/// under any symmetry of its board. The default is the empty board.
#[derive(Debug, Default, Clone, PartialEq, Eq)]
pub struct Position {
    stones: Vec<Move>,
    allows_other_stones: bool,
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rest = if self.allows_other_stones { " among other stones" } else { "" };
        write!(f, "{}{rest}", moves_text(&self.stones))
    }
}

impl FromStr for Position {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut moves = Vec::new();
        read_moves(text.as_bytes(), Colour::Black, &mut moves)?;
        let mut board = Board::new(Size::LARGEST);
        for (number, stone) in (1..).zip(&moves) {
            let Some(point) = stone.point() else { continue };
            if !Size::LARGEST.contains(point) {
                bail!("move {number}, {stone}, is on no board");
            }
            board
                .place(point, stone.colour())
                .map_err(|error| error.within(format_args!("move {number}")))?;
        }
        moves.retain(|stone| stone.point().is_some());
        Ok(Self { stones: moves, allows_other_stones: false })
    }
}

/// Its stones as text, and whether it allows others.
impl serde::Serialize for Position {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (moves_text(&self.stones), self.allows_other_stones).serialize(serializer)
    }
}

impl<'de> serde::Deserialize<'de> for Position {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (stones, allows_other_stones) = <(String, bool)>::deserialize(deserializer)?;
        Ok(Self { allows_other_stones, ..stones.parse().map_err(serde::de::Error::custom)? })
    }
}

/// The position on a board of one size, under one symmetry.
struct Image {
    symmetry: Symmetry,
    board: Board,
}

/// What the kernel has found in one group of boards.
struct GroupSearch {
    images: Vec<Image>,
    /// The boards that hold all the stones of some image, in order.
    boards: Vec<usize>,
}

impl Position {
    /// Few games of any large input reach a position with this many.
    pub(super) const RARE_FROM_STONES: usize = 6;

    /// The same stones, to be found whatever other stones are on the board.
    #[must_use]
    pub fn among_other_stones(self) -> Self {
        Self { allows_other_stones: true, ..self }
    }

    pub(crate) fn allows_other_stones(&self) -> bool {
        self.allows_other_stones
    }

    /// Its stones, as they were given.
    pub fn stones(&self) -> &[Move] {
        &self.stones
    }

    /// The side that did not put down the last stone.
    pub fn to_move(&self) -> Colour {
        side_to_move(&self.stones, None)
    }

    /// If `record` reaches the position only under a symmetry: a copy that is turned or mirrored to have these very
    /// stones, with its variations, labels and marks. Its comments stay as they are.
    ///
    /// # Errors
    /// If a variation cannot be read.
    pub fn turn_to_match(&self, record: &Record) -> Result<Option<OwnedRecord>> {
        let (raw, size) = (&record.raw, record.size());
        // Other stones are allowed only if no symmetry does without them.
        let symmetry = [self.clone(), self.clone().among_other_stones()].into_iter().find_map(|position| {
            let ply_of = |image: &Image| match raw.flags.is_game() {
                true => position.reached_in(raw.moves, image).map(|matched| matched.ply),
                false => raw.stones.holds(image.board.stones()).then_some(0),
            };
            let images = self.images(size);
            let reached = images.iter().filter_map(|image| Some((ply_of(image)?, image.symmetry)));
            reached.min_by_key(|&(ply, _)| ply).map(|(_, symmetry)| symmetry.inverse())
        });
        let Some(symmetry) = symmetry.filter(|&symmetry| symmetry != Symmetry::IDENTITY) else {
            return Ok(None);
        };
        Ok(Some(OwnedRecord::turned(record, symmetry, turned_entries(raw.entries, size, symmetry)?)))
    }

    /// Checks that it lies on a board of `size`.
    ///
    /// # Errors
    /// If a stone is off that board.
    pub(crate) fn check_fits(&self, size: Size) -> Result<()> {
        match self.stones.iter().find(|stone| !size.contains(stone.target())) {
            Some(stone) => bail!("the position's {stone} is off the {size} board"),
            None => Ok(()),
        }
    }

    /// An image for each symmetry, or none if the position does not fit.
    fn images(&self, size: Size) -> Vec<Image> {
        let image = |symmetry| {
            let mut board = Board::new(size);
            for stone in &self.stones {
                board.place(stone.turned(size, symmetry).target(), stone.colour()).ok()?;
            }
            Some(Image { symmetry, board })
        };
        Symmetry::all(size).filter_map(image).collect()
    }

    /// The symmetries of a board that leave the position as it is.
    pub(super) fn own_symmetries(&self, size: Size) -> Vec<Symmetry> {
        let images = self.images(size);
        images.iter().filter(|image| image.board == images[0].board).map(|image| image.symmetry).collect()
    }

    /// The number of each record that reaches the position, and for a game, when and how it does.
    pub(super) fn search(&self, kernel: Kernel, batch: &Batch) -> Result<Candidates> {
        if self.stones.len() < Self::RARE_FROM_STONES
            && !self.allows_other_stones
            && let Some(found) = self.search_first_moves(batch)?
        {
            return Ok(found);
        }
        let (boards, groups) = batch.scan_boards(|group| self.search_group(kernel, group))?;
        let is_candidate = |&record: &usize| {
            let (group, board) = boards.place(record);
            groups[group].boards.binary_search(&board).is_ok()
        };
        let candidates: Vec<usize> = match &groups[..] {
            [only] => only.boards.clone(),
            _ => (0..batch.len).filter(is_candidate).collect(),
        };
        if candidates.is_empty() {
            return Ok(Vec::new());
        }

        let moves = batch.moves_of(&candidates)?;
        let mut found = Vec::new();
        for record in candidates {
            let last_board = boards.get(record);
            let mut images = groups[boards.place(record).0]
                .images
                .iter()
                .filter(|image| last_board.holds(image.board.stones()));
            // A record with moves is a game, so most batches never need their flags verified.
            if !moves.get(record).is_empty() || batch.flags()?.get(record).is_game() {
                let matches = images.filter_map(|image| self.reached_in(moves.get(record), image));
                found.extend(matches.min_by_key(|matched| matched.ply).map(|first| (record, Some(first))));
            } else if images.any(|image| self.is_shown_by(last_board, image)) {
                found.push((record, None));
            }
        }
        Ok(found)
    }

    /// So few stones are on many final boards, and it is quicker to look at each game's first moves. `None` unless the
    /// batch has only games, of one size.
    fn search_first_moves(&self, batch: &Batch) -> Result<Option<Candidates>> {
        let flags = batch.flags()?;
        let [(size, _)] = batch.sizes()?[..] else { return Ok(None) };
        if !(0..batch.len).fold(true, |all, record| all & flags.get(record).is_game()) {
            return Ok(None);
        }
        let images = self.images(size);
        let place_of = |stone: Move| 2 * size.cell(stone.target()) + stone.colour() as usize;
        // For each stone, a bit for each image that has it.
        let mut images_with = vec![0_u8; 2 * size.area()];
        for (bit, image) in images.iter().enumerate() {
            self.stones
                .iter()
                .for_each(|stone| images_with[place_of(stone.turned(size, image.symmetry))] |= 1 << bit);
        }
        let moves = batch.moves()?;
        let plies = self.stones.len();
        let mut found = Vec::with_capacity(batch.len);
        for record in 0..batch.len {
            let game = moves.get(record);
            let first = &game[..plies.min(game.len())];
            let is_new = |(ply, stone): (usize, &Move)| {
                size.contains(stone.target())
                    && first[..ply].iter().all(|before| before.target() != stone.target())
            };
            let is_usual = !game.first().is_some_and(|stone| stone.is_setup())
                && first.len() == plies
                && first.iter().enumerate().all(is_new);
            let matched = if is_usual {
                let left = first.iter().fold(u8::MAX, |left, &stone| left & images_with[place_of(stone)]);
                images
                    .get(left.trailing_zeros() as usize)
                    .map(|image| Matched { ply: plies as u16, symmetry: image.symmetry })
            } else {
                images
                    .iter()
                    .filter_map(|image| self.reached_in(game, image))
                    .min_by_key(|matched| matched.ply)
            };
            if matched.is_some() {
                found.push((record, matched));
            }
        }
        Ok(Some(found))
    }

    /// Also returns the checksum of the group's boards.
    fn search_group(&self, kernel: Kernel, group: Group) -> (GroupSearch, u32) {
        let images = self.images(group.size);
        let block_length = 2 * group.size.words();
        let mut wanted = vec![[0; LANES]; images.len() * block_length];
        for (image, block) in images.iter().zip(wanted.chunks_mut(block_length)) {
            image.board.stones().copy_into(block, 0);
        }
        let (mut boards, checksum) = kernel.supersets(group.size, group.blocks, &wanted);
        // The spare lanes of the last block are empty boards, which hold the empty position.
        boards.retain(|&board| board < group.len && !images.is_empty());
        (GroupSearch { images, boards }, checksum)
    }

    /// Whether a board that holds all the stones of `image` counts as that position.
    fn is_shown_by(&self, board: Stones, image: &Image) -> bool {
        self.allows_other_stones || image.board.stones().holds(board)
    }

    /// When a game has all the stones of `image`, unless it has had another stone by then that may not be there.
    fn reached_in(&self, moves: &[Move], image: &Image) -> Option<Matched> {
        let wanted = image.board.stones();
        let setup = split_setup(moves).0.len();
        let mut taken_by_rank = [0_u64; 64];
        let mut missing = self.stones.len();
        let mut done = 0;
        while missing > 0 || done < setup {
            let stone = moves.get(done)?;
            done += 1;
            let point = stone.target();
            if !wanted.size.contains(point) || taken_by_rank[usize::from(point.rank)] >> point.col & 1 != 0 {
                continue;
            }
            taken_by_rank[usize::from(point.rank)] |= 1 << point.col;
            if wanted.has(point, stone.colour()) {
                missing -= 1;
            } else if !self.allows_other_stones {
                return None;
            }
        }
        Some(Matched { ply: (done - setup) as u16, symmetry: image.symmetry })
    }
}
