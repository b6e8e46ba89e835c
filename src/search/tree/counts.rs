//! The games through each common position, by their next move and their result.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Mutex,
};

use foldhash::HashMap;

use super::{
    CommonPositions, TreeSettings,
    keys::{Keys, Line, Step, USUAL_STEPS},
    parts::{PARTS, Part, Parts, locked},
};
use crate::{
    board::{Colour, Point, Size},
    error::{Error, ErrorKind, Hint, Result},
    record::{Counted, RawRecords},
    results::ResultCounts,
    rules::Rule,
};

pub(super) fn too_large(what: &str) -> Error {
    Error::new(ErrorKind::Limit, format!("this tree has more than the limit of {what}"))
        .with_hint(Hint::SmallerTree)
}

/// What some games have in common. It is two plain numbers, which are quick to hash and to compare.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Visit {
    position: u64,
    /// A byte each for the next move's column and its rank, the result and the side.
    rest: u32,
}

impl Visit {
    /// `next` is in the position's standard copy, and is `None` too where it leads to a rare position. `side` is the
    /// colour of the filter's player.
    #[inline]
    fn new(position: u64, next: Option<Point>, result: Counted, side: Option<Colour>) -> Self {
        let [col, rank] = next.map_or([0, 0], |point| [point.col, point.rank]);
        Self {
            position,
            rest: u32::from_le_bytes([col, rank, result as u8, side.map_or(u8::MAX, |side| side as u8)]),
        }
    }

    fn next(self) -> Option<Point> {
        let [col, rank, ..] = self.rest.to_le_bytes();
        (rank > 0).then_some(Point { col, rank })
    }

    fn result(self) -> Counted {
        Counted::ALL[usize::from(self.rest.to_le_bytes()[2])]
    }

    fn side(self) -> Option<Colour> {
        Colour::ALL.get(usize::from(self.rest.to_le_bytes()[3])).copied()
    }
}

impl Part for HashMap<Visit, u64> {
    type Item = Visit;

    #[inline]
    fn add(&mut self, visit: Visit) {
        match self.get_mut(&visit) {
            Some(games) => *games += 1,
            None => _ = self.insert(visit, 1),
        }
    }
}

/// Any thread may add to it.
pub(crate) struct TreeCounter<'a> {
    settings: &'a TreeSettings,
    common: &'a CommonPositions,
    /// Split by position.
    visits: Parts<HashMap<Visit, u64>>,
    /// Those of the games that reach the root.
    rules: Mutex<Rules>,
}

type Rules = BTreeSet<(Size, Option<Rule>)>;

impl<'a> TreeCounter<'a> {
    const MOST_VISITS: usize = 6_000_000;

    pub fn new(settings: &'a TreeSettings, common: &'a CommonPositions) -> Self {
        Self { settings, common, visits: Parts::new(HashMap::default), rules: Mutex::default() }
    }

    /// Each of the `games` is a record's number, its rule, its result, and the colour of the filter's player.
    pub fn add(
        &self,
        records: &RawRecords,
        games: impl Iterator<Item = (usize, Option<Rule>, Counted, Option<Colour>)>,
    ) {
        let (keys, stones) = (Keys::of_batch(records), self.settings.stones());
        let roots: Vec<Option<u64>> =
            keys.iter().map(|keys| Some(keys.line(&self.settings.root).ok()?.key())).collect();
        let mut visits = Vec::with_capacity(records.len * USUAL_STEPS);
        let (mut steps, mut are_common) = (Vec::new(), Vec::new());
        let mut rules = Rules::new();
        for (number, rule, result, side) in games {
            let group = records.boards.place(number).0;
            let keys = &keys[group];
            steps.clear();
            keys.walk(records, number, &stones, |step| steps.push(step));
            // All are looked up before any is used, so that the lookups overlap.
            are_common.clear();
            are_common.extend(steps.iter().map(|step| self.common.may_have(step.key)));
            if steps.first().is_some_and(|first| Some(first.key) == roots[group]) {
                are_common[0] = true;
                if rules.last() != Some(&(keys.size, rule)) {
                    rules.insert((keys.size, rule));
                }
            }
            for (place, step) in steps.iter().enumerate().filter(|&(place, _)| are_common[place]) {
                let goes_on =
                    are_common.get(place + 1).is_some_and(|&is_common| is_common || !self.is_in_turn(step));
                let next =
                    step.next.filter(|_| goes_on).map(|next| keys.standard(step.images, next.target()));
                visits.push(Visit::new(step.key, next, result, side));
            }
        }
        self.visits.add(visits, |visit| (visit.position as usize % PARTS, visit));
        locked(&self.rules).extend(rules);
    }

    /// A move out of turn is given to the side that is due, and so leads to another position than its game has.
    fn is_in_turn(&self, step: &Step) -> bool {
        let root = &self.settings.root;
        let due = if (step.stones - root.stones().len()).is_multiple_of(2) {
            root.to_move()
        } else {
            root.to_move().other()
        };
        step.next.is_none_or(|next| next.colour() == due)
    }

    pub fn check_room(&self) -> Result<()> {
        let visits = self.visits.sum(HashMap::len);
        if visits > Self::MOST_VISITS { Err(too_large("6 million counts of moves")) } else { Ok(()) }
    }

    pub fn finish(self) -> TreeCounts {
        let mut visits: Vec<_> = self.visits.finish().flatten().collect();
        visits.sort_unstable_by_key(|(visit, _)| visit.position);
        TreeCounts { visits, rules: std::mem::take(&mut locked(&self.rules)) }
    }
}

pub(crate) struct TreeCounts {
    /// By position.
    visits: Vec<(Visit, u64)>,
    rules: Rules,
}

/// The results of some games.
#[derive(Default, Clone, Copy)]
pub(super) struct Sums {
    pub all: ResultCounts,
    /// Those of the filter's player with each colour, counted as if they had had Black.
    pub own: [ResultCounts; 2],
}

impl Sums {
    fn add(&mut self, &(visit, games): &(Visit, u64)) {
        self.all.add_many(visit.result(), games);
        if let Some(side) = visit.side() {
            self.own[side as usize].add_many(visit.result().seen_from(side), games);
        }
    }
}

impl TreeCounts {
    fn visits_of(&self, line: &Line) -> impl Iterator<Item = &(Visit, u64)> {
        let key = line.key();
        let first = self.visits.partition_point(|(visit, _)| visit.position < key);
        self.visits[first..].iter().take_while(move |(visit, _)| visit.position == key)
    }

    /// The games that reach a position.
    pub(super) fn at(&self, line: &Line) -> Sums {
        let mut sums = Sums::default();
        self.visits_of(line).for_each(|visit| sums.add(visit));
        sums
    }

    /// Those of them that go on to a common position, by their move in the standard copy.
    pub(super) fn by_move(&self, line: &Line) -> BTreeMap<Point, Sums> {
        let mut moves = BTreeMap::<Point, Sums>::new();
        for visit in self.visits_of(line) {
            visit.0.next().into_iter().for_each(|next| moves.entry(next).or_default().add(visit));
        }
        moves
    }

    /// The games that reach the root on boards of each size.
    pub(super) fn games_by_size(&self, settings: &TreeSettings) -> BTreeMap<Size, u64> {
        let games_on =
            |size| Keys::new(size).line(&settings.root).map_or(0, |root| self.at(&root).all.games());
        self.rules.iter().map(|&(size, _)| (size, games_on(size))).collect()
    }

    /// The size that is `given`, or else the one with the most games.
    pub fn size(&self, settings: &TreeSettings, given: Option<Size>) -> Size {
        let commonest = || self.games_by_size(settings).into_iter().max_by_key(|&(_, games)| games);
        given.or_else(|| Some(commonest()?.0)).unwrap_or(Size::STANDARD)
    }

    /// The rule of the games on such boards, if all have the same.
    pub(super) fn rule(&self, size: Size) -> Option<Rule> {
        let mut rules = self.rules.iter().filter(|(its_size, _)| *its_size == size);
        rules.next().filter(|_| rules.next().is_none())?.1
    }
}
