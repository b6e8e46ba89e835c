//! Every filter. An entry here is a flag of the command, a parameter of the routes and a field of Python's `Filter`.

use std::cmp::Ordering;

use super::{
    players::Role,
    test::{Check, Test},
};
use crate::{
    board::Size,
    error::{Result, bail, quoted},
    record::{Date, DateOrder, Detail, Finding, Play, RawRecord, SideResult, Termination, WonBy, comparable},
    rules::{By, Outcome, Rule},
    search::{Opening, Pattern, Position},
    setting::{
        Setting,
        Takes::{List, Many, Nothing, One},
        whole_number,
    },
};

/// Makes the test of one value.
type Parse = fn(&str) -> Result<Test>;

#[rustfmt::skip]
pub(crate) const FILTERS: &[(Setting, Parse)] = &[
    (
        Setting::new("player", Many("NAME"), "Only games of this player, in any letter case; repeat for any of several"),
        |name| Ok(Test::new("player", name.trim(), Check::Player(Role::Player))),
    ),
    (
        Setting::new("opponent", Many("NAME"), "Only games against this player"),
        |name| Ok(Test::new("opponent", name.trim(), Check::Player(Role::Opponent))),
    ),
    (
        Setting::new("black", Many("NAME"), "Only games in which this player had Black"),
        |name| Ok(Test::new("Black", name.trim(), Check::Player(Role::Black))),
    ),
    (
        Setting::new("white", Many("NAME"), "Only games in which this player had White"),
        |name| Ok(Test::new("White", name.trim(), Check::Player(Role::White))),
    ),
    (
        Setting::new("event", Many("NAME"), "Only games of this event, in any letter case"),
        |name| Ok(Test::new("event", name.trim(), Check::Text(Detail::Event, comparable))),
    ),
    (
        Setting::new("source", Many("NAME"), "Only records from this file, as the `source` of a row names it"),
        |name| Ok(Test::new("source", name, Check::Text(Detail::Source, str::to_owned))),
    ),
    (Setting::new("tag", Many("KEY=VALUE"), "Only records with this tag, such as RO=3"), tag),
    (
        Setting::new("since", One("DATE"), "Only games from this date on: 2021, 2021-06 or 2021-06-30"),
        |date| Ok(Test::of_details("since", date.parse()?, |&date, record| is_dated(record, Ordering::is_ge, date))),
    ),
    (
        Setting::new("until", One("DATE"), "Only games up to and including this date"),
        |date| Ok(Test::of_details("until", date.parse()?, |&date, record| is_dated(record, Ordering::is_le, date))),
    ),
    (
        Setting::new("dates", One("ORDER"), "How to read a record's date such as 01/02/2024").among(DateOrder::NAMES),
        |order| Ok(Test::new("dates", order, Check::DateOrder(order.parse()?))),
    ),
    (
        Setting::new("only-rule", List("RULE"), "Only records of this rule").among(Rule::NAMES),
        |rule| Ok(Test::of_details("rule", rule.parse()?, |&rule, record| record.flags.rule() == Some(rule))),
    ),
    (
        Setting::new("only-size", List("N|ROWSxCOLS"), "Only boards of this size"),
        |size| Ok(Test::of_details("size", size.parse::<Size>()?, |&size, record| record.size() == size)),
    ),
    (
        Setting::new("opening", Many("OPENING"), "Only games that begin so: a renju opening such as Kagetsu or D4, `other`, or first moves"),
        |opening| Ok(Test::of_details("opening", opening.parse()?, Opening::begins)),
    ),
    (
        Setting::new("position", One("MOVES"), "Only records that reach these stones, such as 'h8 i9 j8', in any order and under any symmetry"),
        |moves| Ok(position(moves.parse()?)),
    ),
    (
        Setting::new("contains", Nothing, "Allow other stones besides those of the position").needing("position"),
        |_| Ok(Test::new("among other stones", "", Check::Loosening)),
    ),
    (
        Setting::new("pattern", One("GRID"), "Only records that show this shape: rows of x, o, . (empty) and ? (anything), split by /"),
        |grid| Ok(pattern(grid.parse()?)),
    ),
    (
        Setting::new("either-colour", Nothing, "Also find the pattern with the colours swapped").needing("pattern"),
        |_| Ok(Test::new("in either colour", "", Check::Loosening)),
    ),
    (
        Setting::new("min-plies", One("N"), "Only games of at least this many moves"),
        |plies| Ok(Test::of_details("moves at least", whole_number(plies)?, |&least, record| {
            record.flags.is_game() && record.played().len() >= least
        })),
    ),
    (
        Setting::new("max-plies", One("N"), "Only games of at most this many moves"),
        |plies| Ok(Test::of_details("moves at most", whole_number(plies)?, |&most, record| {
            record.flags.is_game() && record.played().len() <= most
        })),
    ),
    (
        Setting::new("play", List("KIND"), "Only records that were played, or only forfeits or byes").among(Play::NAMES),
        |kind| Ok(Test::of_details("kind", kind.parse()?, |&kind, record| record.play() == kind)),
    ),
    (
        Setting::new("outcome", List("OUTCOME"), "Only records with this outcome on the board").among(Outcome::NAMES),
        |name| Ok(Test::of_verdict("outcome", name.parse::<Outcome>()?, |&outcome, record| {
            record.verdict().outcome == outcome
        })),
    ),
    (
        Setting::new("result", List("RESULT"), "Only records with this result: black, white or draw"),
        |name| Ok(result(Outcome::from_result(name)?)),
    ),
    (
        Setting::new("player-result", List("RESULT"), "Only games with this result for the player").among(SideResult::NAMES),
        |name| name.parse::<SideResult>().map(|result| Test::new("player's result", result, Check::PlayerResult(result))),
    ),
    (
        Setting::new("won-by", List("WAY"), "Only games that were won so").among(WonBy::NAMES),
        |way| Ok(Test::of_verdict("won by", way.parse()?, |&way, record| record.won_by() == Some(way))),
    ),
    (
        Setting::new("foul", List("FOUL"), "Only games that Black lost by this foul, played or forced; `any` also takes those whose files say so").among(FOULS),
        foul,
    ),
    (
        Setting::new("termination", List("WAY"), "Only games that ended so, as their files say").among(Termination::NAMES),
        |way| Ok(Test::of_details("termination", way.parse()?, |&way, record| record.facts.termination() == Some(way))),
    ),
    (Setting::new("finding", List("FINDING"), "Only records with this finding, or with `any`").among(&FINDINGS), finding),
    (
        Setting::new("clean", Nothing, "Only records without any finding"),
        |_| Ok(Test::of_verdict("no finding", "", |_, record| !record.has_findings())),
    ),
];

pub(super) fn result(result: Outcome) -> Test {
    Test::of_verdict("result", result, |&result, record| record.result() == Some(result))
}

pub(super) fn position(position: Position) -> Test {
    Test::new("position", position.to_string(), Check::Position(position))
}

pub(super) fn pattern(pattern: Pattern) -> Test {
    Test::new("pattern", pattern.to_string(), Check::Pattern(pattern))
}

/// `any`, and then the name of each.
const FINDINGS: [&str; Finding::NAMES.len() + 1] = {
    let mut names = ["any"; Finding::NAMES.len() + 1];
    names.split_at_mut(1).1.copy_from_slice(Finding::NAMES);
    names
};

fn finding(name: &str) -> Result<Test> {
    if name.trim().eq_ignore_ascii_case("any") {
        return Ok(Test::of_verdict("finding", "any", |_, record| record.has_findings()));
    }
    Ok(Test::of_verdict("finding", name.parse()?, |&finding, record| {
        record.judgement.findings.contains(finding)
    }))
}

const FOULS: &[&str] = &["any", By::Overline.name(), By::DoubleFour.name(), By::DoubleThree.name()];

fn foul(name: &str) -> Result<Test> {
    if name.trim().eq_ignore_ascii_case("any") {
        return Ok(Test::of_verdict("foul", "any", |_, record| {
            record.termination() == Some(Termination::Foul) || record.foul().is_some()
        }));
    }
    let Some(foul) = name.parse::<By>().ok().filter(|by| FOULS.contains(&by.name())) else {
        bail!("{} is no foul; use one of {}", quoted(name), FOULS.join(", "))
    };
    Ok(Test::of_verdict("foul", foul, |&foul, record| record.foul() == Some(foul)))
}

/// Each name is a kind of test of its own.
fn tag(text: &str) -> Result<Test> {
    let Some((name, value)) = text.split_once('=') else {
        bail!("write a tag's name and its value, as in RO=3")
    };
    let wanted = (comparable(name), comparable(value));
    let kind = format!("tag {} =", wanted.0);
    let has_tag = move |record: &RawRecord| {
        record
            .entries
            .tags()
            .any(|(name, value)| comparable(name) == wanted.0 && comparable(value) == wanted.1)
    };
    Ok(Test::new(&kind, value.trim(), Check::Details(std::sync::Arc::new(has_tag))))
}

/// Dates are compared as far as both are known, and a record without one fails.
fn is_dated(record: &RawRecord, is_in_order: fn(Ordering) -> bool, limit: Date) -> bool {
    record.iso_date().is_some_and(|date| is_in_order(date.compare(limit)))
}
