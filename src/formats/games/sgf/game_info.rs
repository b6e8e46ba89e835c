//! The properties that stand for a record's result, rule, date and tags, in both directions.

use super::{names, properties::Properties};
use crate::{
    board::Colour,
    formats::games::spellings::{result_of, rule_of, termination_in, termination_of_result},
    record::{DateOrder, Detail, RawRecord, Termination, WrittenDate},
    rules::{Outcome, Rule},
};

/// What `RE` says; `None` if it names no winner in a known way.
pub(super) fn read_result(text: &str) -> Option<Option<Outcome>> {
    if text == "0" { Some(Some(Outcome::Draw)) } else { result_of(text).ok() }
}

/// The `RE` that is written unless the record has its own.
pub(super) fn result_text(result: Outcome, termination: Option<Termination>) -> &'static str {
    match (result, termination) {
        (Outcome::Black, Some(Termination::Resign)) => "B+R",
        (Outcome::Black, Some(Termination::Time)) => "B+T",
        (Outcome::Black, _) => "B+",
        (Outcome::White, Some(Termination::Resign)) => "W+R",
        (Outcome::White, Some(Termination::Time)) => "W+T",
        (Outcome::White, _) => "W+",
        _ => "0",
    }
}

/// How a game with these values of `RE` and `TE` ended. c-gomoku-cli says that in `TE`.
pub(super) fn termination_of(result: Option<&str>, ending: Option<&str>) -> Option<Termination> {
    ending.and_then(termination_in).or_else(|| termination_of_result(result?))
}

/// What `RU` says; `None` if it names no known rule.
fn read_rule(text: &str) -> Option<Option<Rule>> {
    rule_of(text).ok()
}

/// The ORC server writes no `RU`, but ends the game's name with such words as `: RIF rule`.
pub(super) fn rule_in_name(name: &str) -> Option<Rule> {
    let words = name.rsplit_once(':')?.1.to_lowercase();
    let rule = words.trim().strip_suffix("rule").or(words.trim().strip_suffix("rules"))?;
    read_rule(rule).flatten().filter(|_| rule.contains(char::is_alphabetic))
}

pub(super) fn is_rule_of_go(text: &str) -> bool {
    ["japanese", "chinese", "korean", "aga", "goe", "ing", "nz"]
        .iter()
        .any(|name| text.eq_ignore_ascii_case(name))
}

/// A date as `DT` must have it. One that cannot be read stays as it is.
pub(super) fn date_text(date: &str, order: Option<DateOrder>) -> String {
    let Some(written) = WrittenDate::read(date, order) else { return date.into() };
    let iso = written.date.to_string();
    // SGF lists the days of a long game as `2024-01-30,31`.
    let is_list = date.strip_prefix(&iso).is_some_and(|rest| {
        rest.starts_with(',') && rest.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b',' | b'-'))
    });
    if is_list { date.into() } else { iso }
}

pub(super) fn initial(colour: Colour) -> &'static str {
    match colour {
        Colour::Black => "B",
        Colour::White => "W",
    }
}

/// All that is said of the game as a whole.
pub(super) fn game_properties<'a>(record: &RawRecord<'a>) -> Properties<'a> {
    let mut all = Properties::new();
    let mut tags: Vec<(&str, &str)> = record.entries.tags().collect();
    // A rule or a result keeps the words that it came in, as long as they still mean the same.
    let mut own_words = |wanted: &str, is_same: &dyn Fn(&str) -> bool| {
        let is_plain = |text: &str| text == text.trim() && !text.contains(['\n', '\t']);
        let place =
            tags.iter().position(|&(name, text)| name == wanted && is_plain(text) && is_same(text))?;
        Some(tags.remove(place).1)
    };
    let rule = record.flags.rule();
    let usual_rule = rule.map(|rule| rule.name());
    let rule_text = own_words("RU", &|text| read_rule(text).flatten() == rule && Some(text) != usual_rule);
    let result = record.flags.recorded();
    let termination = record.facts.termination();
    let usual_result = result.map(|result| result_text(result, termination));
    let result_text =
        own_words("RE", &|text| read_result(text).flatten() == result && Some(text) != usual_result)
            .or(usual_result);

    all.extend(rule_text.or(usual_rule).map(|text| ("RU", text.into())));
    all.extend(result_text.map(|text| ("RE", text.into())));
    all.extend(record.flags.to_move().map(|colour| ("PL", initial(colour).into())));
    for (name, detail) in [("PB", Detail::BlackPlayer), ("PW", Detail::WhitePlayer), ("EV", Detail::Event)] {
        all.extend(Some(record.text(detail)).filter(|text| !text.is_empty()).map(|text| (name, text.into())));
    }
    let date = record.text(Detail::Date);
    if !date.is_empty() {
        let iso = date_text(date, record.date_order);
        let is_same = iso == date;
        all.push(("DT", iso.into()));
        all.extend((!is_same).then(|| ("DATE", date.into())));
    }
    let ending = tags.iter().rfind(|&&(name, _)| name == "TE").map(|&(_, text)| text);
    if termination_of(result_text, ending) != termination {
        all.push(("END", termination.map_or("", Termination::name).into()));
    }
    for (name, value) in tags {
        let is_own_name = names::is_free(name) && !names::is_of_node(name);
        all.push(if is_own_name {
            (name, value.into())
        } else {
            ("TAG", names::composed(name, value).into())
        });
    }
    all
}
