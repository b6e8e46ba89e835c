//! What the formats without colours can hold: stones in turn, from Black's on an empty board.

use crate::{
    board::{Colour, Point},
    error::{Result, bail},
    record::RawRecord,
};

/// Refuses any other record, in the name of `format`.
pub(super) fn check_in_turn(record: &RawRecord, format: &str) -> Result<()> {
    if !record.flags.is_game() || record.played().len() < record.moves.len() {
        bail!(Refused, "{format} cannot hold stones that were not played in order; use jsonl or sgf");
    }
    if record.moves.iter().enumerate().any(|(ply, stone)| stone.colour() != Colour::after(ply)) {
        bail!(Refused, "{format} cannot hold a move out of turn; use jsonl or sgf");
    }
    Ok(())
}

pub(super) fn check_no_pass(record: &RawRecord, format: &str) -> Result<()> {
    if record.moves.iter().any(|stone| stone.point().is_none()) {
        bail!(Refused, "{format} cannot hold a pass; use jsonl or sgf");
    }
    Ok(())
}

pub(super) fn check_on_board(record: &RawRecord, format: &str) -> Result<()> {
    if record.moves.iter().filter_map(|stone| stone.point()).any(|point| !record.size().contains(point)) {
        bail!(Refused, "{format} cannot hold a move off the board; use jsonl");
    }
    Ok(())
}

/// The points of a game that passes all three checks.
pub(super) fn points_in_order(record: &RawRecord, format: &str) -> Result<Vec<Point>> {
    check_in_turn(record, format)?;
    check_no_pass(record, format)?;
    check_on_board(record, format)?;
    Ok(record.moves.iter().map(|stone| stone.target()).collect())
}
