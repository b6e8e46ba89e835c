//! The samples that a record gives.

use std::ops::Range;

use crate::{
    board::{Colour, Symmetry},
    error::{Result, bail},
    formats::loss::{Loss, Losses},
    record::{Candidate, RawRecord},
    rules::Outcome,
};

/// What to write of a record.
#[derive(Clone)]
pub(crate) struct Excerpt {
    /// The moves of a game that become samples. A record that is one sample, or that is written whole, has no choice.
    pub plies: Range<usize>,
    pub turn: Symmetry,
}

impl Excerpt {
    pub const WHOLE: Self = Self { plies: 0..usize::MAX, turn: Symmetry::IDENTITY };

    /// The moves before each of its samples.
    pub fn plies_of(&self, record: &RawRecord) -> Range<usize> {
        let plies = record.played().len();
        if is_single(record) { plies..plies + 1 } else { self.plies.start..self.plies.end.min(plies) }
    }
}

/// A position of a record, and what was played there.
pub(super) struct Sample {
    /// The moves before it.
    pub ply: usize,
    /// It has not been turned, nor have the others.
    pub played: Option<Candidate>,
    pub others: Vec<Candidate>,
}

/// Whether the record is one sample, and not a game that gives many.
pub(super) fn is_single(record: &RawRecord) -> bool {
    record.facts.is_sample() || !record.flags.is_game()
}

/// The positions after each number of moves in `plies`. Candidates off the board are left out.
pub(super) fn samples_at(record: &RawRecord, plies: Range<usize>) -> impl Iterator<Item = Sample> {
    let mut listed = vec![Vec::new(); if record.entries.is_empty() { 0 } else { plies.len() }];
    for (ply, candidate) in record.entries.candidates() {
        if candidate.point.is_none_or(|point| record.size().contains(point))
            && let Some(candidates) = listed.get_mut(ply.wrapping_sub(plies.start + 1))
        {
            candidates.push(candidate);
        }
    }
    let (moves, mut listed) = (record.played(), listed.into_iter());
    plies.map(move |ply| {
        let mut others = listed.next().unwrap_or_default();
        let first = (!others.is_empty()).then(|| others.remove(0));
        match moves.get(ply).map(|stone| stone.point()) {
            Some(point) if first.is_none_or(|first| first.point != point) => {
                Sample { ply, played: Some(Candidate::at(point)), others: Vec::new() }
            }
            _ => Sample { ply, played: first, others },
        }
    })
}

pub(super) fn samples_of(
    record: &RawRecord,
    excerpt: &Excerpt,
    format: &str,
) -> Result<impl Iterator<Item = Sample>> {
    let plies = excerpt.plies_of(record);
    if plies.is_empty() {
        bail!(Refused, "{format} holds a sample for each move, and this game has none");
    }
    Ok(samples_at(record, plies))
}

/// 0 if `side` lost, 1 for a draw and 2 if it won.
pub(super) fn result_code(record: &RawRecord, side: Colour, format: &str) -> Result<u32> {
    match record.flags.recorded() {
        None => bail!(Refused, "{format} cannot hold a record without a result"),
        Some(Outcome::Draw) => Ok(1),
        Some(winner) => Ok(if winner == side.into() { 2 } else { 0 }),
    }
}

pub(super) fn outcome_of_code(code: u32, side: Colour) -> Outcome {
    match code {
        0 => side.other().into(),
        1 => Outcome::Draw,
        _ => side.into(),
    }
}

/// What `record` loses in a format that holds a sample's moves, its result and one point that was played.
pub(super) fn losses_with_one_move(record: &RawRecord) -> Losses {
    let next_ply = record.played().len() + 1;
    let is_kept = |(ply, candidate): (usize, Candidate)| {
        let is_on_board = candidate.point.is_some_and(|point| record.size().contains(point));
        is_single(record) && ply == next_ply && is_on_board && candidate == Candidate::at(candidate.point)
    };
    let mut candidates = record.entries.candidates();
    let loses_candidates =
        candidates.next().is_some_and(|first| !is_kept(first)) || candidates.next().is_some();
    Losses::of(record)
        .without(&[Loss::MoveOrder, Loss::Result, Loss::Sample, Loss::Candidates])
        .with(Loss::Candidates, loses_candidates)
        .with(Loss::WholeGames, !is_single(record))
}

/// Takes the tags off what is lost, if `record` has no other than one that the format `holds`.
pub(super) fn keeping_tag(losses: Losses, record: &RawRecord, name: &str, holds: bool) -> Losses {
    let mut tags = record.entries.tags();
    let is_only_tag = tags.next().is_some_and(|(first, _)| first == name) && tags.next().is_none();
    if holds && is_only_tag { losses.without(&[Loss::Tags]) } else { losses }
}
