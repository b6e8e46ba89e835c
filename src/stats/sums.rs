//! Everything that is counted, and how judged records add to it.

use std::collections::{BTreeMap, BTreeSet};

use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use super::{
    ResultCounts, TimeUse, as_pairs,
    counts::{Counts, add_by_key, add_each},
    groups::Groups,
    heat::{Heat, Layer},
    pairings::Pairings,
    settings::Method,
    shards::{self, ShardSet},
};
use crate::{
    board::{Direction, Size},
    kernel::Kernel,
    record::{Detail, RawRecords, Record, Selection},
    rules::{FirstMoves, Line, Move, RenjuOpening},
};

/// The counts of a tally. A saved tally is this structure as JSON, so its fields keep their names.
#[derive(Debug, Default, Clone, Serialize, Deserialize)]
pub(super) struct Sums {
    pub errors: u64,
    pub counts: Counts,
    /// Winning lines by their direction.
    pub directions: [u64; Direction::ALL.len()],
    pub line_lengths: BTreeMap<u8, u64>,
    #[serde(with = "as_pairs")]
    pub heat: BTreeMap<Size, Heat>,
    /// The named openings of 15×15 games, then all the others together.
    pub renju_openings: [ResultCounts; RenjuOpening::COUNT + 1],
    #[serde(with = "as_pairs")]
    pub openings: HashMap<FirstMoves, ResultCounts>,
    pub pairings: Pairings,
    pub groups: Groups,
    /// The filters that the records passed, in words.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub filters: BTreeSet<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub shards: Vec<ShardSet>,
}

impl Sums {
    pub fn add(&mut self, method: &Method, kernel: Kernel, records: &RawRecords, selection: &Selection) {
        self.add_stones(kernel, records, selection);
        // A batch has few different starts and few different names, so each is looked up only once.
        let start_length = method.opening_plies.max(RenjuOpening::PLIES);
        let mut starts: HashMap<(Size, &[Move]), ResultCounts> = HashMap::default();
        let mut player_ids = vec![None; records.strings.len()];

        for (number, record) in selection.numbers().zip(selection.iter(records)) {
            self.add_record(&record);
            if record.raw.flags.is_game() {
                let moves = record.raw.moves;
                let start = &moves[..moves.len().min(start_length)];
                starts.entry((record.size(), start)).or_default().add(record.result());
            }
            let black = records.string_id(Detail::BlackPlayer, number);
            let white = records.string_id(Detail::WhitePlayer, number);
            if black != 0 || white != 0 {
                let mut id_of = |name: usize| {
                    *player_ids[name].get_or_insert_with(|| self.pairings.id(records.names[name]))
                };
                let black = id_of(black);
                let white = id_of(white);
                self.pairings.results(black, white).add(record.result());
                if method.counts_times {
                    let times = [black, white].into_iter().zip(TimeUse::of(&record));
                    times.for_each(|(player, time)| self.pairings.add_time(player, time));
                }
                if let Some(termination) = record.termination() {
                    self.pairings.add_termination([black, white], termination, record.result());
                }
            }
        }
        for ((size, start), results) in starts {
            self.add_opening(method, size, start, results);
        }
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
        if let Some(line) = record.verdict().line {
            self.add_line(size, line);
        }
        if let Some(first) = record.moves().first() {
            self.heat_of(size).add_point(Layer::First, size, first.target());
        }
    }

    fn add_opening(&mut self, method: &Method, size: Size, start: &[Move], results: ResultCounts) {
        if let Some(opening) = FirstMoves::of(size, start, method.opening_plies) {
            self.openings.entry(opening).or_default().merge(results);
        }
        if size == Size::STANDARD {
            let place = RenjuOpening::of(size, start).map_or(RenjuOpening::COUNT, RenjuOpening::index);
            self.renju_openings[place].merge(results);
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
        for (sum, results) in self.renju_openings.iter_mut().zip(other.renju_openings) {
            sum.merge(results);
        }
        for (&opening, &results) in &other.openings {
            self.openings.entry(opening).or_default().merge(results);
        }
        self.pairings.merge(&other.pairings);
        self.groups.merge(&other.groups);
        shards::merge(&mut self.shards, &other.shards);
        self.filters.extend(other.filters.iter().cloned());
    }
}
