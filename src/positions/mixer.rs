//! Shuffling picked positions, and cutting them into pieces of one length.

use std::{mem, sync::Arc};

use fastrand::Rng;

use super::{
    picks::{Picks, Piece},
    random::mix,
    sampling::Sampling,
    split::Part,
};
use crate::error::Result;

/// A window is also full once its games take this much for each position that it may hold. Only records that give few
/// positions each, such as samples, bring that about.
const BYTES_FOR_POSITION: usize = 64;
/// The least that it may take.
const LEAST_BYTES: usize = 1 << 20;

/// One part's positions, on their way from the workers that pick them to those that write them.
pub(crate) struct Mixer {
    /// The positions to mix at a time, if they are mixed.
    most_in_window: Option<usize>,
    window: Picks,
    random: Rng,
    piece_length: usize,
    piece: Piece,
}

type Emit<'a> = dyn FnMut(Piece) -> Result<()> + 'a;

impl Mixer {
    pub fn new(sampling: &Sampling, part: Part, piece_length: usize) -> Self {
        Self {
            most_in_window: sampling.shuffle,
            window: Picks::default(),
            random: Rng::with_seed(mix(sampling.seed_of_epoch() ^ part as u64)),
            piece_length,
            piece: Piece::default(),
        }
    }

    /// A window ends after a game, and not after a batch, so the order does not depend on how the input was cut up.
    pub fn add(&mut self, picks: Picks, emit: &mut Emit) -> Result<()> {
        let Some(most) = self.most_in_window else { return self.cut(picks, emit) };
        let most_bytes = most.saturating_mul(BYTES_FOR_POSITION).max(LEAST_BYTES);
        picks.take_apart(|game, record, picks| {
            self.window.push(game, record, picks);
            let is_full = self.window.picks.len() >= most || self.window.bytes >= most_bytes;
            if is_full { self.empty_window(emit) } else { Ok(()) }
        })
    }

    pub fn finish(mut self, emit: &mut Emit) -> Result<()> {
        self.empty_window(emit)?;
        if self.piece.len() > 0 { emit(self.piece) } else { Ok(()) }
    }

    fn empty_window(&mut self, emit: &mut Emit) -> Result<()> {
        let mut window = mem::take(&mut self.window);
        self.random.shuffle(&mut window.picks);
        self.cut(window, emit)
    }

    fn cut(&mut self, picks: Picks, emit: &mut Emit) -> Result<()> {
        let picks = Arc::new(picks);
        let mut start = 0;
        while start < picks.picks.len() {
            let end = start + (picks.picks.len() - start).min(self.piece_length - self.piece.len());
            self.piece.push(&picks, start..end);
            start = end;
            if self.piece.len() == self.piece_length {
                emit(mem::take(&mut self.piece))?;
            }
        }
        Ok(())
    }
}
