//! Choosing records.

mod players;
mod select;
mod table;
mod test;

use std::{collections::BTreeMap, fmt};

pub(crate) use self::table::FILTERS;
use self::{
    players::Players,
    test::{Check, Test},
};
use super::{Pattern, Position};
use crate::{
    error::{Result, bail, quoted},
    record::DateOrder,
    rules::Outcome,
    setting::Takes,
};

/// Which records a [`Scan`](crate::Scan) takes. A record must pass every kind of test that is given. Where a kind
/// is given several times, any one of its values is enough.
///
/// [`Self::with`] takes any filter of the command by the name of its flag. The commonest have a method too.
///
/// ```
/// use fivescan::{Filter, Outcome, Scan};
///
/// let filter = Filter::new().result(Outcome::White).min_plies(20).with("position", "h8")?;
/// let long_white_wins = Scan::new(["data/games.jsonl"]).filter(filter).summary()?.records();
/// # assert!(long_white_wins > 0);
/// # Ok::<(), fivescan::Error>(())
/// ```
#[derive(Default, Clone)]
#[must_use]
pub struct Filter {
    /// The tests of each kind, by its place in the table and its words.
    kinds: BTreeMap<(usize, String), Vec<Test>>,
}

impl Filter {
    /// A filter that every record passes.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds the test `name`, which is one of [`Topic::Filters`](crate::Topic::Filters).
    ///
    /// # Errors
    /// If no filter has that name, or `value` does not suit it.
    pub fn with(mut self, name: &str, value: &str) -> Result<Self> {
        let Some(place) = place_of(name) else { bail!("{} is no filter or option", quoted(name)) };
        let (setting, parse) = FILTERS[place];
        for value in setting.values_in(value)? {
            self = self.with_test(name, parse(value)?);
        }
        Ok(self)
    }

    fn with_test(mut self, name: &str, test: Test) -> Self {
        let place = place_of(name).expect("the name is in the table");
        let tests = self.kinds.entry((place, test.kind.clone())).or_default();
        if matches!(FILTERS[place].0.takes, Takes::Nothing | Takes::One(_)) {
            tests.clear();
        }
        tests.push(test);
        self
    }

    fn with_valid(self, name: &str, value: impl ToString) -> Self {
        self.with(name, &value.to_string()).expect("any value of this type suits this filter")
    }

    /// Games of this player, with either colour. Letter case does not count.
    pub fn player(self, name: &str) -> Self {
        self.with_valid("player", name)
    }

    /// Records with this outcome on the board.
    pub fn outcome(self, outcome: Outcome) -> Self {
        self.with_valid("outcome", outcome)
    }

    /// Records with this [`result`](crate::Record::result).
    pub fn result(self, result: Outcome) -> Self {
        self.with_test("result", table::result(result))
    }

    /// Games of at least this many moves.
    pub fn min_plies(self, plies: usize) -> Self {
        self.with_valid("min-plies", plies)
    }

    /// Games of at most this many moves.
    pub fn max_plies(self, plies: usize) -> Self {
        self.with_valid("max-plies", plies)
    }

    /// Records without any finding.
    pub fn clean(self) -> Self {
        self.with_valid("clean", true)
    }

    /// Records that reach this position. [`Record::match_ply`](crate::Record::match_ply) says when.
    pub fn position(self, position: Position) -> Self {
        self.with_test("position", table::position(position))
    }

    /// Records that show this pattern at some time.
    pub fn pattern(self, pattern: Pattern) -> Self {
        self.with_test("pattern", table::pattern(pattern))
    }

    /// Whether it has no test.
    pub fn passes_all(&self) -> bool {
        self.checks().all(|check| matches!(check, Check::DateOrder(_)))
    }

    /// The position that it asks for, if any.
    pub fn sought_position(&self) -> Option<Position> {
        let position = self.checks().find_map(Check::position)?.clone();
        Some(if self.has("contains") { position.among_other_stones() } else { position })
    }

    fn sought_pattern(&self) -> Option<Pattern> {
        let pattern = self.checks().find_map(Check::pattern)?.clone();
        Some(if self.has("either-colour") { pattern.in_either_colour() } else { pattern })
    }

    fn checks(&self) -> impl Iterator<Item = &Check> {
        self.kinds.values().flatten().map(|test| &test.check)
    }

    fn has(&self, name: &str) -> bool {
        self.kinds.keys().any(|&(place, _)| FILTERS[place].0.name == name)
    }

    fn without(&self, is_dropped: impl Fn(&Check) -> bool) -> Self {
        let mut rest = self.clone();
        rest.kinds.retain(|_, tests| !is_dropped(&tests[0].check));
        rest
    }

    pub(crate) fn without_position(&self) -> Self {
        self.without(|check| check.position().is_some())
    }

    /// The same without its tests of who played, if it has any.
    pub(crate) fn for_all_players(&self) -> Option<Self> {
        (!self.players().is_empty())
            .then(|| self.without(|check| matches!(check, Check::Player(_) | Check::PlayerResult(_))))
    }

    /// Fails if it asks for the result of a player, and names none.
    pub(crate) fn check(&self) -> Result<()> {
        if self.has("player-result") && !self.takes_sides() {
            bail!("a filter by the player's result needs a player or an opponent");
        }
        Ok(())
    }

    fn players(&self) -> Players<'_> {
        let role_of = |test: &Test| if let Check::Player(role) = test.check { Some(role) } else { None };
        Players::of(self.kinds.values().flatten().filter_map(|test| Some((role_of(test)?, &*test.value))))
    }

    /// Every player that it names.
    pub(crate) fn names(&self) -> Vec<&str> {
        self.players().names().collect()
    }

    pub(crate) fn takes_sides(&self) -> bool {
        self.players().takes_sides()
    }

    pub(crate) fn order_of_dates(&self) -> Option<DateOrder> {
        self.checks().find_map(|check| if let Check::DateOrder(order) = check { Some(*order) } else { None })
    }

    pub(crate) fn reads_tags(&self) -> bool {
        self.has("tag")
    }

    pub(crate) fn reads_dates(&self) -> bool {
        self.has("since") || self.has("until")
    }

    /// Whether only a small share of any large input can pass.
    pub(crate) fn is_narrow(&self) -> bool {
        self.sought_position().is_some_and(|position| position.stones().len() >= Position::RARE_FROM_STONES)
    }
}

fn place_of(name: &str) -> Option<usize> {
    FILTERS.iter().position(|(setting, _)| setting.name == name)
}

/// The tests in words, such as `player Ann; result white or draw`.
impl fmt::Display for Filter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let tests = self.without(|check| matches!(check, Check::DateOrder(_)));
        let in_words = |((_, kind), tests): (&(usize, String), &Vec<Test>)| {
            let values: Vec<&str> = tests.iter().map(|test| &*test.value).collect();
            format!("{kind} {}", values.join(" or ")).trim_end().to_owned()
        };
        f.write_str(&tests.kinds.iter().map(in_words).collect::<Vec<_>>().join("; "))
    }
}

impl fmt::Debug for Filter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Filter({self})")
    }
}
