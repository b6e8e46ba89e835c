//! Everything that is counted, and how judged records add to it.

use std::collections::{BTreeMap, BTreeSet};

use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use super::{
    ResultCounts,
    counts::{Counts, add_by_key, add_each},
    groups::Groups,
    heat::{Heat, Layer},
    openings::OpeningCounts,
    pairings::Pairings,
    settings::Method,
    shards::{self, ShardSet},
    standings::Players,
};
use crate::{
    as_pairs,
    board::{Direction, Size},
    kernel::Kernel,
    record::{RawRecords, Record, Selection},
    rules::{Line, Move, RenjuOpening},
};

/// The counts of a tally. A saved tally is this structure as JSON.
#[derive(Debug, Default, Clone, Serialize, Deserialize)]
pub(super) struct Sums {
    pub errors: u64,
    pub counts: Counts,
    /// Winning lines by their direction.
    pub directions: [u64; Direction::ALL.len()],
    pub line_lengths: BTreeMap<u8, u64>,
    #[serde(with = "as_pairs")]
    pub heat: BTreeMap<Size, Heat>,
    pub openings: OpeningCounts,
    /// Those of the filter's player, counted as if they had always had Black.
    pub own_openings: OpeningCounts,
    pub pairings: Pairings,
    /// If the filter names players, the games of all players, which the ratings come from.
    pub field: Option<Pairings>,
    pub groups: Groups,
    /// The filters that the records passed, in words.
    pub filters: BTreeSet<String>,
    pub shards: Vec<ShardSet>,
}

impl Sums {
    pub fn add(&mut self, method: &Method, kernel: Kernel, records: &RawRecords, selection: &Selection) {
        self.add_stones(kernel, records, selection);
        self.pairings.add(records, selection, method.counts_times);
        // A batch has few different starts, so each is looked up only once.
        let start_length = method.opening_plies.max(RenjuOpening::PLIES);
        let mut starts: HashMap<(Size, &[Move]), [ResultCounts; 2]> = HashMap::default();
        for record in selection.iter(records) {
            self.add_record(&record);
            if record.raw.flags.is_game() && !record.is_sample() {
                let moves = record.raw.moves;
                let [all, own] =
                    starts.entry((record.size(), &moves[..moves.len().min(start_length)])).or_default();
                all.add(record.counted());
                record.side().into_iter().for_each(|side| own.add(record.counted().seen_from(side)));
            }
        }
        for ((size, start), [all, own]) in starts {
            self.openings.add(size, start, method.opening_plies, all);
            if own.games() > 0 {
                self.own_openings.add(size, start, method.opening_plies, own);
            }
        }
    }

    /// The players, each under one name.
    pub fn players(&self) -> Players {
        let spellings = self.field.as_ref().unwrap_or(&self.pairings).spellings();
        let field = self.field.as_ref().map(|field| field.spelled(&spellings));
        Players { chosen: self.pairings.spelled(&spellings), field, spellings }
    }

    fn add_stones(&mut self, kernel: Kernel, records: &RawRecords, selection: &Selection) {
        if selection.len() == records.len {
            for &group in &records.boards.groups {
                self.heat_of(group.size).add_boards(kernel, group);
            }
        } else {
            for group in records.boards.gather(selection.numbers()) {
                self.heat_of(group.size).add_boards(kernel, group.lend());
            }
        }
    }

    #[inline]
    fn add_record(&mut self, record: &Record) {
        let size = record.size();
        self.counts.add(record);
        if let Some(side) = record.side() {
            self.counts.own.add(record.counted().seen_from(side));
        }
        if let Some(line) = record.verdict().line {
            self.add_line(size, line);
        }
        if let Some(first) = record.moves().first() {
            self.heat_of(size).add_point(Layer::First, size, first.target());
        }
    }

    #[inline]
    pub fn heat_of(&mut self, size: Size) -> &mut Heat {
        self.heat.entry(size).or_default()
    }

    #[inline]
    pub fn add_line(&mut self, size: Size, line: Line) {
        self.directions[line.direction as usize] += 1;
        *self.line_lengths.entry(line.length).or_default() += 1;
        let heat = self.heat_of(size);
        for point in line.points() {
            heat.add_point(Layer::Winning, size, point);
        }
    }

    pub fn merge(&mut self, other: &Self) {
        self.errors += other.errors;
        self.counts.merge(&other.counts);
        add_each(&mut self.directions, &other.directions);
        add_by_key(&mut self.line_lengths, &other.line_lengths);
        for (&size, heat) in &other.heat {
            self.heat_of(size).merge(size, heat);
        }
        self.openings.merge(&other.openings);
        self.own_openings.merge(&other.own_openings);
        if self.field.is_some() || other.field.is_some() {
            let field = self.field.get_or_insert_with(|| self.pairings.clone());
            field.merge(other.field.as_ref().unwrap_or(&other.pairings));
        }
        self.pairings.merge(&other.pairings);
        self.groups.merge(&other.groups);
        shards::merge(&mut self.shards, &other.shards);
        self.filters.extend(other.filters.iter().cloned());
    }
}
