//! From a record to the positions that are taken of it.

use std::ops::Range;

use super::{
    columns::{Column, Columns},
    line::Line,
    picks::{Foul, Pick, PickedGame, Picks},
    random::{as_share, mix, number_of},
    sampling::{Sampling, Symmetries},
    split::{Owners, Part},
};
use crate::{
    board::{Colour, Symmetry},
    error::Error,
    formats::Format,
    record::{Judge, Need, Record},
    rules::{FoulWatch, Rule},
    write::Portion,
};

/// What the positions are picked for.
#[derive(Clone, Copy)]
pub(crate) enum Purpose {
    Table(Columns),
    Tensors { has_mask: bool },
    Trainer(Format),
}

impl Purpose {
    /// Whether a game is picked as one, in place of its positions.
    pub fn takes_whole_games(self) -> bool {
        matches!(self, Self::Trainer(format) if !format.holds_samples())
    }

    fn needs_fouls(self) -> bool {
        match self {
            Self::Table(columns) => columns.has(Column::Forbidden),
            Self::Tensors { has_mask } => has_mask,
            Self::Trainer(_) => false,
        }
    }

    /// What it needs the rule for, even where the verdict does not.
    fn need_of_rule(self) -> Option<Need> {
        match self {
            Self::Table(columns) => columns.need_rule().then_some(Need::Search),
            Self::Tensors { has_mask } => has_mask.then_some(Need::Output),
            Self::Trainer(format) => format.needs_rule().then_some(Need::Output),
        }
    }
}

/// What a job on positions gave, and what it left out.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Totals {
    /// The positions that each [`Part`] got, once for each symmetry. In `binpack` they are games.
    pub given: [u64; 3],
    /// The positions that were left out of a held-out part, as an earlier part has them.
    pub shared: u64,
    /// Those that were left out of data for training, as their move is a foul or illegal.
    pub unsound: u64,
    /// The records that have no move, and so no position before one.
    pub without_moves: u64,
    /// The records, chunks and files that could not be read, and the records that the output cannot hold.
    pub errors: u64,
}

impl Totals {
    pub(crate) fn add(&mut self, other: Self) {
        self.given = std::array::from_fn(|part| self.given[part] + other.given[part]);
        self.shared += other.shared;
        self.unsound += other.unsound;
        self.without_moves += other.without_moves;
        self.errors += other.errors;
    }
}

/// What has been picked of some records.
#[derive(Default)]
pub(crate) struct Picked {
    /// For each [`Part`].
    pub parts: [Picks; 3],
    pub totals: Totals,
    /// Why a trainer's format cannot hold some of them.
    pub refusals: Vec<Error>,
}

pub(crate) struct Picker<'a> {
    pub sampling: &'a Sampling,
    pub purpose: Purpose,
    pub owners: &'a Owners,
    pub judge: &'a Judge,
}

impl Picker<'_> {
    pub fn add<'r>(&self, records: impl Iterator<Item = Record<'r>>, picked: &mut Picked) {
        let mut watch = FoulWatch::new();
        let (mut stones, mut picks, mut fouls) = (Vec::new(), Vec::new(), Vec::new());
        for record in records {
            let Some(line) = Line::of(&record, &mut stones) else {
                picked.totals.without_moves += 1;
                continue;
            };
            let part = self.sampling.part_of(&line);
            let is_admitted = || match self.purpose.need_of_rule() {
                Some(need) => self.judge.admits_with_rule(&record, need),
                None => self.judge.admits(&record),
            };
            if !self.sampling.takes(part) || !is_admitted() {
                continue;
            }
            let moves = self.usable_moves(&record, &line, picked);
            picks.clear();
            picked.totals.shared += self.draw(&record, &line, moves, part, &mut picks);
            if picks.is_empty() {
                continue;
            }
            fouls.clear();
            if self.purpose.needs_fouls() && record.rule() == Some(Rule::Renju) {
                find_fouls(&line, &picks, &mut watch, &mut fouls);
            }
            let Line { size, stones, setup, .. } = line;
            let game =
                PickedGame { size, result: record.result(), setup: setup as u16, stones, fouls: &fouls };
            let copy = (!matches!(self.purpose, Purpose::Tensors { .. })).then(|| record.into());
            picked.parts[part as usize].push(game, copy, &picks);
            picked.totals.given[part as usize] += picks.len() as u64;
        }
    }

    /// The places of the moves that suit the purpose.
    fn usable_moves(&self, record: &Record, line: &Line, picked: &mut Picked) -> Range<usize> {
        let mut moves = line.moves();
        if line.ends_unsound && !matches!(self.purpose, Purpose::Table(_)) {
            moves.end -= 1;
            picked.totals.unsound += 1;
        }
        if let Purpose::Trainer(format) = self.purpose
            && !moves.is_empty()
        {
            let samples = Portion::samples_in(format, record).unwrap_or_else(|refusal| {
                picked.refusals.push(refusal);
                0
            });
            moves.end = moves.start + if self.purpose.takes_whole_games() { samples.min(1) } else { samples };
        }
        moves
    }

    /// Adds the picks among `moves`, and returns how many the split has left out.
    fn draw(
        &self,
        record: &Record,
        line: &Line,
        moves: Range<usize>,
        part: Part,
        picks: &mut Vec<Pick>,
    ) -> u64 {
        let &Sampling { share, symmetries, .. } = self.sampling;
        let seed = mix(number_of(&record.raw) ^ self.sampling.seed_of_epoch());
        let turns = Symmetry::all(line.size);
        let last_turn = turns.clone().count() - 1;
        let mut keys = (part != Part::Train && !self.purpose.takes_whole_games()).then(|| line.keys());
        let mut shared = 0;
        for at in moves {
            let key = keys.as_mut().and_then(Iterator::next);
            let drawn = mix(seed.wrapping_add(at as u64));
            let pick = |turn| Pick { game: 0, at: at as u16, turn };
            if share.is_some_and(|share| as_share(drawn) >= share) {
                continue;
            }
            if key.is_some_and(|key| !self.owners.is_owner(key, part)) {
                shared += 1;
                continue;
            }
            match symmetries {
                None => picks.push(pick(Symmetry::IDENTITY)),
                Some(Symmetries::Random) => picks.push(pick(Symmetry::numbered(drawn as usize & last_turn))),
                Some(Symmetries::All) => picks.extend(turns.clone().map(pick)),
            }
        }
        shared
    }
}

/// Adds the forbidden points of each picked position in which Black is to move.
fn find_fouls(line: &Line, picks: &[Pick], watch: &mut FoulWatch, fouls: &mut Vec<Foul>) {
    watch.reset(line.size);
    let mut placed = 0;
    for same_position in picks.chunk_by(|a, b| a.at == b.at) {
        let at = same_position[0].at;
        if line.stones[usize::from(at)].colour() == Colour::Black {
            line.stones[placed..at.into()].iter().for_each(|&stone| watch.play(stone));
            placed = at.into();
            watch.visit_forbidden(|point| fouls.push((at, point)));
        }
    }
}
