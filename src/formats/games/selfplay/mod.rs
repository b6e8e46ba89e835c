//! The training data of c-gomoku-cli and Rapfi.
//!
//! A *sample* is a position within a game, with the move that was played there and the game's result. `bin`,
//! `samples` and `npz` hold samples, and a game that is written in them becomes one for each of its moves.
//! `binpack` holds whole games.

mod bin;
mod binpack;
mod framing;
pub(crate) mod npz;
mod sample;
mod split;
mod table;

pub(super) use self::{
    bin::CODEC as BIN_CODEC, binpack::CODEC as BINPACK_CODEC, table::CODEC as SAMPLES_CODEC,
};
