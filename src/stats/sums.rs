//! Everything that is counted, and how judged records add to it.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::{
    counts::{Counts, add_by_key, add_each},
    groups::Groups,
    heat::{Heat, Layer},
    openings::OpeningCounts,
    pairings::{Pairings, Players},
    proofs::ProofCounts,
    settings::Method,
    shards::{self, ShardSet},
};
use crate::{
    as_pairs,
    board::{Colour, Direction, Point, Size},
    kernel::Kernel,
    record::{Counted, Play, RawRecords, Selection, WonBy},
    rules::{Line, split_setup},
};

/// The counts of a tally. A saved tally is this structure as JSON.
#[derive(Debug, Default, Clone, Serialize, Deserialize)]
pub(super) struct Sums {
    pub errors: u64,
    pub counts: Counts,
    /// Winning lines by their direction.
    pub directions: [u64; Direction::ALL.len()],
    pub line_lengths: BTreeMap<u8, u64>,
    /// Games by how they were won.
    pub ways: [u64; WonBy::ALL.len()],
    #[serde(with = "as_pairs")]
    pub heat: BTreeMap<Size, Heat>,
    pub openings: OpeningCounts,
    /// Those of the filter's player, counted as if they had always had Black.
    pub own_openings: OpeningCounts,
    pub pairings: Pairings,
    /// If the filter names players, the games of all players, which the ratings come from.
    pub field: Option<Pairings>,
    pub groups: Groups,
    pub proofs: ProofCounts,
    /// The filters that the records passed, in words.
    pub filters: BTreeSet<String>,
    pub shards: Vec<ShardSet>,
}

/// What the records of one batch and one size have on each point, in reading order.
struct Points {
    size: Size,
    counts: Vec<AtPoint>,
}

#[derive(Default, Clone, Copy)]
struct AtPoint {
    first_moves: u32,
    /// The winning lines of five stones that start there, by their direction.
    fives: [u32; Direction::ALL.len()],
}

impl Points {
    fn new(size: Size) -> Self {
        Self { size, counts: vec![AtPoint::default(); size.area()] }
    }

    #[inline]
    fn at(&mut self, point: Point) -> &mut AtPoint {
        &mut self.counts[self.size.cell(point)]
    }
}

impl Sums {
    pub fn add(&mut self, method: &Method, kernel: Kernel, records: &RawRecords, selection: &Selection) {
        self.add_stones(kernel, records, selection);
        let results = selection.results(records);
        let mut ways = Vec::new();
        if method.counts_ways {
            ways.extend(selection.iter(records).map(|record| record.won_by()));
            ways.iter().flatten().for_each(|&way| self.ways[way as usize] += 1);
        }
        self.pairings.add(records, selection, &results);
        self.pairings.add_details(method, records, selection, &results, &ways);
        self.add_verdicts(method.opening_plies, records, selection, &results);
    }

    /// The players, each under one name.
    pub fn players(&self) -> Players<'_> {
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

    /// What goes into a map is first counted in an array, so that the map is asked once for the whole batch.
    fn add_verdicts(
        &mut self,
        opening_plies: usize,
        records: &RawRecords,
        selection: &Selection,
        results: &[Counted],
    ) {
        let mut lengths = [0_u32; 512];
        let mut points: Vec<Points> =
            records.boards.groups.iter().map(|group| Points::new(group.size)).collect();
        for ((number, judgement), &result) in selection.judgements().zip(results) {
            let facts = records.facts.get(number);
            let moves = records.moves.get(number);
            let played = split_setup(moves).1;
            let points = &mut points[records.boards.place(number).0];
            let play = records.play(number);
            self.counts.add_without_length(judgement, facts, result, play);
            if play != Play::Played {
                continue;
            }
            if let Some(side) = judgement.side {
                self.counts.own.add(result.seen_from(side));
            }
            if records.flags.get(number).is_game() && !facts.is_sample() {
                match lengths.get_mut(played.len()) {
                    Some(count) => *count += 1,
                    None => *self.counts.lengths.entry(played.len() as u32).or_default() += 1,
                }
                self.openings.add(points.size, moves, opening_plies, result);
                if let Some(side) = judgement.side {
                    self.own_openings.add(points.size, moves, opening_plies, result.seen_from(side));
                }
            }
            match judgement.verdict.line {
                Some(line) if line.length == 5 => points.at(line.first).fives[line.direction as usize] += 1,
                Some(line) => self.add_lines_like(points.size, line, 1),
                None => {}
            }
            if let Some(first) = played.first().filter(|first| points.size.contains(first.target())) {
                points.at(first.target()).first_moves += 1;
            }
        }
        for (length, count) in (0..).zip(lengths).filter(|&(_, count)| count > 0) {
            *self.counts.lengths.entry(length).or_default() += u64::from(count);
        }
        points.into_iter().for_each(|points| self.add_points(points));
    }

    fn add_points(&mut self, Points { size, counts }: Points) {
        for (first, at) in size.points().zip(counts) {
            if at.first_moves > 0 {
                self.heat_of(size).add_point(Layer::First, size, first, at.first_moves.into());
            }
            for (&direction, count) in Direction::ALL.iter().zip(at.fives).filter(|&(_, count)| count > 0) {
                self.add_lines_like(
                    size,
                    Line { first, direction, length: 5, colour: Colour::Black },
                    count.into(),
                );
            }
        }
    }

    #[inline]
    pub fn heat_of(&mut self, size: Size) -> &mut Heat {
        self.heat.entry(size).or_default()
    }

    /// Adds `count` winning lines in the place of `line`, of either colour.
    pub fn add_lines_like(&mut self, size: Size, line: Line, count: u64) {
        self.directions[line.direction as usize] += count;
        *self.line_lengths.entry(line.length).or_default() += count;
        let heat = self.heat_of(size);
        for point in line.points() {
            heat.add_point(Layer::Winning, size, point, count);
        }
    }

    pub fn merge(&mut self, other: &Self) {
        self.errors += other.errors;
        self.counts.merge(&other.counts);
        add_each(&mut self.directions, &other.directions);
        add_each(&mut self.ways, &other.ways);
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
        self.proofs.merge(other.proofs);
        shards::merge(&mut self.shards, &other.shards);
        self.filters.extend(other.filters.iter().cloned());
    }
}
