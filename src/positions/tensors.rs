//! Positions as the arrays that a network is trained on.

use super::picks::{Pick, PickedGame, Piece};
use crate::{
    board::{Colour, Size},
    error::{Error, ErrorKind, Result},
    record::SideResult,
};

/// A batch of positions on boards of one size. Each array has an entry for each position.
///
/// A *cell* is the number of a point in reading order, from 0 at the top left.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Tensors {
    /// The size of the boards.
    pub size: Size,
    /// Two planes of 0 and 1, with a byte for each cell: the stones of the side to move, and then the other's.
    pub planes: Vec<u8>,
    /// 0 for Black, and 1 for White.
    pub to_move: Vec<u8>,
    /// The cell that was played. A pass is the number after the last cell.
    pub moves: Vec<i64>,
    /// For the side to move: 1 for a win, 0 for a draw and -1 for a loss. It is NaN if the game has no result, or a
    /// disputed one.
    pub results: Vec<f32>,
    /// If it was asked for, whether each cell is empty and not forbidden to the side to move.
    pub legal: Option<Vec<bool>>,
}

impl Tensors {
    /// The most bytes in the planes of a batch.
    const MOST_BYTES: usize = 1 << 31;

    /// `piece` is not empty.
    pub(crate) fn of(piece: &Piece, has_mask: bool) -> Result<Self> {
        let size = piece.runs().next().map_or(Size::STANDARD, |(games, picks)| games.game(picks[0]).size);
        let (count, area) = (piece.len(), size.area());
        if count.saturating_mul(2 * area) > Self::MOST_BYTES {
            let cause = format!("a batch of {count} positions on {size} is larger than the limit of 2 GiB");
            return Err(Error::new(ErrorKind::Limit, cause));
        }
        let mut tensors = Self {
            size,
            planes: vec![0; count * 2 * area],
            to_move: Vec::with_capacity(count),
            moves: Vec::with_capacity(count),
            results: Vec::with_capacity(count),
            legal: has_mask.then(|| Vec::with_capacity(count * area)),
        };
        for (games, picks) in piece.runs() {
            for few in picks.chunks(32) {
                games.prefetch(few);
                for &pick in few {
                    let game = games.game(pick);
                    tensors.check_size(game.size)?;
                    tensors.add_board(game, pick);
                    tensors.add_labels(game, pick);
                }
            }
        }
        Ok(tensors)
    }

    /// Fails unless its boards have this size.
    #[inline]
    pub(crate) fn check_size(&self, other: Size) -> Result<()> {
        if other == self.size {
            return Ok(());
        }
        let [a, b] = [self.size.min(other), self.size.max(other)];
        let cause =
            format!("batches hold boards of one size, and the input has {a} and {b}; filter it by size");
        Err(Error::new(ErrorKind::Unsupported, cause))
    }

    #[inline]
    fn add_labels(&mut self, game: PickedGame, pick: Pick) {
        let played = game.stones[usize::from(pick.at)];
        let cell = played.point().map_or(self.size.area(), pick.turn.cells(self.size));
        // By table, as the result is too random to branch on.
        let value = |result| [1.0, -1.0, 0.0][SideResult::of(result, played.colour()) as usize];
        self.to_move.push(u8::from(played.colour() == Colour::White));
        self.moves.push(cell as i64);
        self.results.push(game.result.map_or(f32::NAN, value));
    }

    #[inline]
    fn add_board(&mut self, game: PickedGame, pick: Pick) {
        let (place, area) = (self.moves.len(), self.size.area());
        let cell_of = pick.turn.cells(self.size);
        let mover = game.stones[usize::from(pick.at)].colour();
        let planes = &mut self.planes[place * 2 * area..][..2 * area];
        for stone in &game.stones[..pick.at.into()] {
            if let Some(point) = stone.point() {
                planes[usize::from(stone.colour() != mover) * area + cell_of(point)] = 1;
            }
        }
        if let Some(legal) = &mut self.legal {
            let (own, opposing) = planes.split_at(area);
            legal.extend(own.iter().zip(opposing).map(|(own, opposing)| own | opposing == 0));
            game.forbidden(pick.at).for_each(|point| legal[place * area + cell_of(point)] = false);
        }
    }
}
