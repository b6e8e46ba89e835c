//! Positions that have been picked. Each takes eight bytes, as it only points into its game.

use std::{hint::black_box, ops::Range, sync::Arc};

use crate::{
    board::{Point, Size, Symmetry},
    formats::Excerpt,
    record::{OwnedRecord, Record},
    rules::{Move, Outcome},
};

#[derive(Clone, Copy)]
pub(super) struct Pick {
    pub game: u32,
    /// The place of the position's move among the stones of its game.
    pub at: u16,
    pub turn: Symmetry,
}

/// A forbidden point, after the place of the move that it is forbidden to.
pub(super) type Foul = (u16, Point);

/// A game that positions are picked from.
#[derive(Clone, Copy)]
pub(super) struct PickedGame<'a> {
    pub size: Size,
    pub result: Option<Outcome>,
    /// How many of the stones were set up.
    pub setup: u16,
    pub stones: &'a [Move],
    /// In the order of the moves; empty if the output has no use for them.
    pub fouls: &'a [Foul],
}

impl<'a> PickedGame<'a> {
    #[inline]
    pub fn forbidden(self, at: u16) -> impl Iterator<Item = Point> + 'a {
        let from_here = &self.fouls[self.fouls.partition_point(|foul| foul.0 < at)..];
        from_here.iter().take_while(move |foul| foul.0 == at).map(|foul| foul.1)
    }
}

struct StoredGame {
    size: Size,
    result: Option<Outcome>,
    setup: u16,
    stones: Range<u32>,
    fouls: Range<u32>,
}

#[derive(Default)]
pub(crate) struct Picks {
    pub(super) picks: Vec<Pick>,
    games: Vec<StoredGame>,
    stones: Vec<Move>,
    fouls: Vec<Foul>,
    /// One for each game, or none if the output needs only the moves.
    records: Vec<OwnedRecord>,
    /// About how much memory the games take.
    pub(super) bytes: usize,
}

impl Picks {
    /// Adds a game, and the positions that are picked from it.
    pub(super) fn push(&mut self, game: PickedGame, record: Option<OwnedRecord>, picks: &[Pick]) {
        fn append<T: Copy>(all: &mut Vec<T>, more: &[T]) -> Range<u32> {
            all.extend_from_slice(more);
            (all.len() - more.len()) as u32..all.len() as u32
        }
        let number = self.games.len() as u32;
        self.picks.extend(picks.iter().map(|&pick| Pick { game: number, ..pick }));
        let PickedGame { size, result, setup, .. } = game;
        let (stones, fouls) = (append(&mut self.stones, game.stones), append(&mut self.fouls, game.fouls));
        self.games.push(StoredGame { size, result, setup, stones, fouls });
        self.bytes += size_of::<StoredGame>() + size_of_val(game.stones) + size_of_val(game.fouls);
        self.bytes += record.as_ref().map_or(0, OwnedRecord::bytes);
        self.records.extend(record);
    }

    /// Gives `each` its games one by one, with their picks. They must not have been mixed.
    pub(super) fn take_apart<E>(
        mut self,
        mut each: impl FnMut(PickedGame, Option<OwnedRecord>, &[Pick]) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut records = std::mem::take(&mut self.records).into_iter();
        let mut by_game = self.picks.chunk_by(|a, b| a.game == b.game);
        by_game.try_for_each(|picks| each(self.game(picks[0]), records.next(), picks))
    }

    #[inline]
    pub(super) fn game(&self, pick: Pick) -> PickedGame<'_> {
        let &StoredGame { size, result, setup, ref stones, ref fouls } = &self.games[pick.game as usize];
        let wide = |range: &Range<u32>| range.start as usize..range.end as usize;
        PickedGame {
            size,
            result,
            setup,
            stones: &self.stones[wide(stones)],
            fouls: &self.fouls[wide(fouls)],
        }
    }

    /// Shuffled games lie far apart in memory. These short loops wait for many of them at once.
    #[inline]
    pub(super) fn prefetch(&self, picks: &[Pick]) {
        let stored = |pick: &Pick| &self.games[pick.game as usize];
        black_box(picks.iter().fold(0, |sum, pick| sum ^ stored(pick).stones.start ^ stored(pick).fouls.end));
        for pick in picks {
            let StoredGame { stones, fouls, .. } = stored(pick);
            let first = stones.start as usize;
            black_box((self.stones[first], self.stones[first + usize::from(pick.at)]));
            black_box(self.fouls.get(fouls.start as usize).copied());
        }
    }

    pub(super) fn record(&self, pick: Pick) -> Record<'_> {
        self.records[pick.game as usize].record()
    }
}

/// The positions that one worker turns into output at a time.
#[derive(Default)]
pub(crate) struct Piece {
    runs: Vec<(Arc<Picks>, Range<usize>)>,
    len: usize,
}

impl Piece {
    pub(super) fn len(&self) -> usize {
        self.len
    }

    pub(super) fn push(&mut self, picks: &Arc<Picks>, places: Range<usize>) {
        self.len += places.len();
        self.runs.push((picks.clone(), places));
    }

    /// Its picks, in runs that share a store of games.
    pub(super) fn runs(&self) -> impl Iterator<Item = (&Picks, &[Pick])> {
        self.runs.iter().map(|(picks, places)| (&**picks, &picks.picks[places.clone()]))
    }

    /// Its positions as a format for training takes them: those that follow one another in a game together.
    pub fn excerpts(&self) -> impl Iterator<Item = (Record<'_>, Excerpt)> {
        let follows = |a: &Pick, b: &Pick| (a.game, a.turn, a.at + 1) == (b.game, b.turn, b.at);
        self.runs().flat_map(move |(games, picks)| {
            picks.chunk_by(follows).map(move |in_a_row| {
                let first = in_a_row[0];
                let ply = usize::from(first.at - games.game(first).setup);
                (games.record(first), Excerpt { plies: ply..ply + in_a_row.len(), turn: first.turn })
            })
        })
    }
}
