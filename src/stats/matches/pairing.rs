//! Finding the two games of a pair: the same players and the same opening, with the colours swapped.

use std::collections::{BTreeSet, VecDeque};

use foldhash::{HashMap, HashSet, fast::RandomState};
use indexmap::{IndexMap, IndexSet};

use super::game::{MatchGame, Start};
use crate::{board::Colour, record::Counted};

/// Who played from which start, as places in the lists of a [`Schedule`].
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Fixture {
    start: u32,
    black: u32,
    white: u32,
}

impl Fixture {
    fn reversed(self) -> Self {
        Self { black: self.white, white: self.black, ..self }
    }
}

/// The games so far, in order, at a few bytes each.
#[derive(Default)]
pub(super) struct Schedule {
    /// Each with whether a file has marked it as a book opening.
    starts: IndexMap<Start, bool, RandomState>,
    players: IndexSet<String, RandomState>,
    games: Vec<(Fixture, Counted, Option<Colour>)>,
}

/// A game, once all are known.
pub(super) struct Played<'a> {
    pub start: &'a Start,
    pub result: Counted,
    /// As it was given to [`Schedule::add`].
    pub side: Option<Colour>,
    /// If it completes a pair, the result of the pair's first game.
    pub partner: Option<Counted>,
}

impl Schedule {
    pub fn add(&mut self, game: MatchGame, side: Option<Colour>) {
        let entry = self.starts.entry(game.start);
        let start = entry.index() as u32;
        *entry.or_default() |= game.is_start_marked;
        let [black, white] = game.keys.map(|name| self.players.insert_full(name).0 as u32);
        self.games.push((Fixture { start, black, white }, game.result, side));
    }

    /// The games in order. One without a result takes its place in a pair too, so that the later ones find their own
    /// partners.
    pub fn played(&self) -> impl Iterator<Item = Played<'_>> {
        let true_starts = self.true_starts();
        let mut waiting = HashMap::<Fixture, VecDeque<Counted>>::default();
        self.games.iter().map(move |&(fixture, result, side)| {
            let fixture = Fixture { start: true_starts[fixture.start as usize], ..fixture };
            let partner = waiting.get_mut(&fixture.reversed()).and_then(VecDeque::pop_front);
            if partner.is_none() {
                waiting.entry(fixture).or_default().push_back(result);
            }
            Played { start: self.start(fixture.start), result, side, partner }
        })
    }

    fn start(&self, place: u32) -> &Start {
        self.starts.get_index(place as usize).expect("a fixture's start is listed").0
    }

    /// For each start, the opening that was really set.
    ///
    /// `psq` marks the book only by moves that took no time, so an instant reply passes for one of them. The game then
    /// lacks its partner, and so does the partner. A start is therefore cut back to a shorter marked one if half of its
    /// games or more have no partner, and one of them finds its partner there.
    fn true_starts(&self) -> Vec<u32> {
        let mut counts = HashMap::<Fixture, u64>::default();
        self.games.iter().for_each(|&(fixture, ..)| *counts.entry(fixture).or_default() += 1);
        let mut paired_less_lone = vec![0_i64; self.starts.len()];
        let mut lone = Vec::new();
        for (&fixture, &games) in &counts {
            let paired = games.min(counts.get(&fixture.reversed()).copied().unwrap_or(0));
            paired_less_lone[fixture.start as usize] += 2 * paired as i64 - games as i64;
            lone.extend((paired < games && self.starts[fixture.start as usize]).then_some(fixture));
        }

        let marked = self.starts.iter().filter(|&(_, &is_marked)| is_marked);
        let lengths: BTreeSet<usize> = marked.map(|(start, _)| start.stones.len()).collect();
        // The same game from each marked start that it begins with, its own included, the longest first.
        let cut_back = |fixture: Fixture| {
            let whole = self.start(fixture.start);
            lengths.range(..=whole.stones.len()).rev().filter_map(move |&length| {
                let (start, _, &is_marked) =
                    self.starts.get_full(&Start { stones: whole.stones[..length].into(), ..*whole })?;
                is_marked.then_some(Fixture { start: start as u32, ..fixture })
            })
        };
        let lone_games: HashSet<Fixture> = lone.iter().copied().flat_map(cut_back).collect();
        let length_of = |start: u32| self.start(start).stones.len();
        let mut true_starts: Vec<u32> = (0..self.starts.len() as u32).collect();
        for fixture in lone.into_iter().filter(|fixture| paired_less_lone[fixture.start as usize] <= 0) {
            let with_partner = cut_back(fixture).skip(1).find(|cut| lone_games.contains(&cut.reversed()));
            let known = &mut true_starts[fixture.start as usize];
            if let Some(cut) = with_partner.filter(|cut| length_of(cut.start) < length_of(*known)) {
                *known = cut.start;
            }
        }
        let shortest = |mut start: u32| {
            while true_starts[start as usize] != start {
                start = true_starts[start as usize];
            }
            start
        };
        true_starts.iter().copied().map(shortest).collect()
    }
}
