//! Everything that is counted, and how a batch adds to it.

use std::collections::BTreeMap;

use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use super::{
    Opening, RenjuOpening, add_each, as_pairs,
    counts::{Counts, Results},
    heat::{Heat, Layer},
    pairings::Pairings,
};
use crate::{
    board::Size,
    error::Result,
    formats::date_of,
    names::named,
    record::{Batch, Detail, Judge, Record},
    rules::{Line, Outcome},
};

named! {
    /// What to group records by.
    pub(crate) enum Key ("key to group by") {
        Rule = "rule",
        Size = "size",
        Source = "source",
        Event = "event",
        Year = "year",
        Player = "player",
        Opening = "opening",
    }
}

named! {
    /// Which gives a game's result where the record and the board both have one.
    pub(crate) enum Trust ("source of results") {
        Record = "record",
        Board = "board",
    }
}

impl Trust {
    #[inline]
    pub fn result(self, row: &Record) -> Option<Outcome> {
        let (recorded, decided) =
            (row.recorded(), Some(row.verdict.outcome).filter(|outcome| outcome.is_result()));
        if self == Self::Record { recorded.or(decided) } else { decided.or(recorded) }
    }
}

/// The choices that shape a tally; only tallies that share them can be merged.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct Settings {
    pub by: Option<Key>,
    pub trust: Trust,
    /// How many moves make an opening.
    pub opening_plies: usize,
}

impl Default for Settings {
    fn default() -> Self {
        Self { by: None, trust: Trust::Record, opening_plies: 3 }
    }
}

#[derive(Debug, Default, Clone, Serialize, Deserialize)]
pub(crate) struct Tally {
    pub errors: u64,
    pub(super) counts: Counts,
    pub(super) directions: [u64; 4],
    pub(super) line_lengths: BTreeMap<u8, u64>,
    #[serde(with = "as_pairs")]
    pub(super) heat: BTreeMap<Size, Heat>,
    /// The named openings of 15×15 games, then all the others together.
    pub(super) renju_openings: [Results; RenjuOpening::COUNT + 1],
    #[serde(with = "as_pairs")]
    pub(super) openings: HashMap<Opening, Results>,
    pub(super) pairings: Pairings,
    pub(super) groups: BTreeMap<String, Counts>,
}

impl Tally {
    /// How many of the commonest openings are listed, unless the user says otherwise.
    pub const TOP: usize = 20;

    /// The records with any finding.
    pub fn flawed(&self) -> u64 {
        self.counts.flawed
    }

    pub fn add(&mut self, judge: &Judge, settings: Settings, batch: &Batch) -> Result<()> {
        if settings.by.is_none() && self.add_bare_positions(judge, batch)? {
            return Ok(());
        }
        let judged = judge.judge(batch)?;
        let records = &judged.records;
        records
            .boards
            .groups
            .iter()
            .for_each(|&group| self.heat_of(group.size).add_boards(judge.kernel, group));
        let mut player_ids = vec![None; records.strings.len()];
        let mut starts = HashMap::default();
        for (number, row) in judged.rows().enumerate() {
            let (result, size) = (settings.trust.result(&row), row.size());
            self.counts.add(&row, result);
            row.verdict.line.inspect(|&line| self.add_line(size, line));
            row.raw
                .played()
                .first()
                .inspect(|first| self.heat_of(size).add_point(Layer::First, size, first.target()));
            // A batch has few different starts, so each is looked up once, below.
            if row.raw.flags.is_game() {
                let moves = row.raw.moves;
                starts
                    .entry((size, &moves[..moves.len().min(settings.opening_plies.max(3))]))
                    .or_insert((number, Results::default()))
                    .1
                    .add(result);
            }
            let names = [0, 1].map(|colour| usize::from(records.texts[colour].get(number)));
            if names != [0, 0] {
                let ids = names.map(|name| {
                    *player_ids[name].get_or_insert_with(|| self.pairings.id(records.strings[name]))
                });
                self.pairings.results(ids).add(result);
            }
            for group in settings.by.iter().flat_map(|key| key.groups(&row)) {
                self.groups.entry(group).or_default().add(&row, result);
            }
        }
        for ((size, moves), (example, results)) in starts {
            if let Some(opening) = Opening::of(size, moves, settings.opening_plies) {
                self.openings.entry(opening).or_default().merge(results);
            }
            if size == Size::STANDARD {
                self.renju_openings[RenjuOpening::of(&records.get(example))
                    .map_or(RenjuOpening::COUNT, RenjuOpening::index)]
                .merge(results);
            }
        }
        Ok(())
    }

    #[inline]
    pub(super) fn heat_of(&mut self, size: Size) -> &mut Heat {
        self.heat.entry(size).or_insert_with(|| Heat::new(size))
    }

    #[inline]
    pub(super) fn add_line(&mut self, size: Size, line: Line) {
        self.directions[line.direction as usize] += 1;
        *self.line_lengths.entry(line.length).or_default() += 1;
        let heat = self.heat_of(size);
        line.points().for_each(|point| heat.add_point(Layer::Winning, size, point));
    }

    pub fn merge(&mut self, other: &Self) {
        self.errors += other.errors;
        self.counts.merge(&other.counts);
        add_each(&mut self.directions, &other.directions);
        other
            .line_lengths
            .iter()
            .for_each(|(&length, &count)| *self.line_lengths.entry(length).or_default() += count);
        other.heat.iter().for_each(|(&size, heat)| self.heat_of(size).merge(heat));
        self.renju_openings
            .iter_mut()
            .zip(other.renju_openings)
            .for_each(|(sum, results)| sum.merge(results));
        other
            .openings
            .iter()
            .for_each(|(&opening, &results)| self.openings.entry(opening).or_default().merge(results));
        self.pairings.merge(&other.pairings);
        other
            .groups
            .iter()
            .for_each(|(name, counts)| self.groups.entry(name.clone()).or_default().merge(counts));
    }
}

impl Key {
    /// The groups that a record is in: two for two players, else one, named "" if the record has no value.
    fn groups(self, row: &Record) -> Vec<String> {
        let text = |which| row.raw.text(which).to_owned();
        vec![match self {
            Self::Rule => row.rule.to_string(),
            Self::Size => row.size().to_string(),
            Self::Source => text(Detail::Source),
            Self::Event => text(Detail::Event),
            Self::Year => {
                date_of(row.raw.text(Detail::Date)).map_or_else(String::new, |[year, ..]| year.to_string())
            }
            Self::Opening => RenjuOpening::of(&row.raw).map_or("other", RenjuOpening::name).into(),
            Self::Player if text(Detail::BlackPlayer) == text(Detail::WhitePlayer) => {
                text(Detail::BlackPlayer)
            }
            Self::Player => return vec![text(Detail::BlackPlayer), text(Detail::WhitePlayer)],
        }]
    }
}
