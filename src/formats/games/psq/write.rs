//! A game as `psq`.

use super::{LEAGUE, NO_RESULT, PLAYERS, result_of_digit, rule_of_league, split_leading_number};
use crate::{
    board::Colour,
    error::Result,
    formats::{
        games::{
            move_lines::{END_CODES, NOT_ENDED, SEPARATORS, UNKNOWN_TIME, implied_result, termination_of},
            playing_order::{check_in_turn, check_no_pass},
        },
        loss::{Loss, Losses},
        text::escape,
    },
    record::{Entry, RawRecord},
    rules::Rule,
};

/// The moves that are written with no time. If that were all of them, it would mark none.
fn opening_length(record: &RawRecord) -> usize {
    Some(record.book_plies()).filter(|&plies| plies < record.moves.len()).unwrap_or(0)
}

/// The third number of each move.
fn times(record: &RawRecord) -> Vec<i64> {
    let mut times = vec![UNKNOWN_TIME; record.moves.len()];
    for (ply, entry) in record.entries.iter() {
        if let (Entry::Milliseconds(time), Some(place)) = (entry, times.get_mut(ply.wrapping_sub(1))) {
            *place = time.into();
        }
    }
    let (opening, later) = times.split_at_mut(opening_length(record));
    opening.fill(0);
    if let Some(first @ 0) = later.first_mut() {
        *first = UNKNOWN_TIME;
    }
    times
}

/// The code that reads back as the record's termination, if one does.
fn end_code(record: &RawRecord) -> Option<i8> {
    let meaning = |code| termination_of(code, record.size(), record.moves, record.flags.rule());
    // Without a league there is no line for the result, and the code alone would give one.
    let implied =
        implied_result(record.facts.termination(), record.moves).filter(|_| league(record).is_none());
    let code = END_CODES.into_iter().find(|&code| meaning(code) == record.facts.termination());
    code.filter(|_| implied.is_none() || implied == record.flags.recorded())
}

pub(super) fn write(record: &RawRecord, out: &mut Vec<u8>) -> Result<()> {
    check_in_turn(record, "psq")?;
    check_no_pass(record, "psq")?;
    let size = record.size();
    let mut text = format!("Piskvorky {}x{}, 11:11, 0\n", size.cols(), size.rows());
    for (stone, time) in record.moves.iter().zip(times(record)) {
        let point = stone.target();
        let x = point.col + 1;
        let y = size.rows() as i64 + 1 - i64::from(point.rank);
        text += &format!("{x},{y},{time}\n");
    }
    let names = PLAYERS.map(|player| record.text(player));
    if names != ["", ""] {
        text.extend(names.map(player_line));
    }
    text += &format!("{}\n", end_code(record).unwrap_or(NOT_ENDED));
    if let Some(league) = league(record) {
        let is_swapped = Colour::after(opening_length(record)) == Colour::White;
        let result = record.flags.recorded().map(|result| if is_swapped { result.swapped() } else { result });
        let digit = ["0", "1", "2"].into_iter().find(|digit| result_of_digit(digit) == result);
        text += &format!("{},{league}\n", digit.unwrap_or(NO_RESULT));
    }
    out.extend(text.as_bytes());
    Ok(())
}

/// With an extension after it, no name can pass for an end code or be blank. Only a number and a separator at
/// its start would pass for a move.
fn player_line(name: &str) -> String {
    let mut name = escape::printable(name).into_owned();
    if split_leading_number(&name).is_some() {
        name = name.replace(SEPARATORS, " ");
    }
    name + ".zip\n"
}

/// The league's name reads back as the rule, so a record's own is written only if it says the same.
fn league(record: &RawRecord) -> Option<String> {
    let is_faithful = |league: &&str| {
        rule_of_league(league) == record.flags.rule()
            && league.starts_with(char::is_alphabetic)
            && league.chars().all(|c| c.is_alphanumeric() || " -_".contains(c))
    };
    let of_rule = |rule: Rule| rule.name()[..1].to_uppercase() + &rule.name()[1..];
    record.entries.tag(LEAGUE).filter(is_faithful).map(String::from).or(record.flags.rule().map(of_rule))
}

pub(super) fn losses(record: &RawRecord) -> Losses {
    let times = times(record);
    let is_timed = times[opening_length(record)..].iter().any(|&time| time != UNKNOWN_TIME);
    let loses_time = |(ply, entry): (usize, Entry)| {
        let Entry::Milliseconds(time) = entry else { return false };
        !is_timed || ply <= opening_length(record) || times.get(ply - 1) != Some(&time.into())
    };
    let changes_name =
        |name: &str| escape::is_changed_in_a_cell(name) || player_line(name) != format!("{name}.zip\n");
    let league = league(record);
    let loses_tag = |tag: (&str, &str)| Some(tag) != league.as_deref().map(|league| (LEAGUE, league));
    let checked = [Loss::Termination, Loss::Times, Loss::Book, Loss::Tags];
    Losses::of(record)
        .without(&[Loss::MoveOrder, Loss::Size, Loss::Rule, Loss::Players])
        .without(&checked)
        .with(Loss::Termination, end_code(record).is_none())
        .with(Loss::Times, record.entries.iter().any(loses_time))
        .with(Loss::Book, opening_length(record) != record.book_plies())
        .with(Loss::Tags, record.entries.tags().any(loses_tag))
        .with(Loss::Spelling, PLAYERS.into_iter().map(|player| record.text(player)).any(changes_name))
}
