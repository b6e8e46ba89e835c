//! A game as `psq`.

use super::{NO_RESULT, PLAYERS, result_of_digit, split_leading_number};
use crate::{
    board::Colour,
    error::Result,
    formats::{
        games::{
            move_lines::{END_CODES, NOT_ENDED, SEPARATORS, UNKNOWN_TIME, termination_of},
            playing_order::{check_in_turn, check_no_pass},
        },
        loss::{Loss, Losses},
        text::escape,
    },
    record::{Detail, Entry, RawRecord},
    rules::{Outcome, Rule},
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
    END_CODES.into_iter().find(|&code| meaning(code) == record.facts.termination())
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
    if let Some(rule) = record.flags.rule() {
        let is_swapped = Colour::after(opening_length(record)) == Colour::White;
        text += &result_line(
            record.flags.recorded().map(|result| if is_swapped { result.swapped() } else { result }),
            rule,
        );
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

fn result_line(result: Option<Outcome>, rule: Rule) -> String {
    let digit = ["0", "1", "2"].into_iter().find(|digit| result_of_digit(digit) == result);
    let (initial, rest) = rule.name().split_at(1);
    format!("{},{}{rest}\n", digit.unwrap_or(NO_RESULT), initial.to_uppercase())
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
    let is_league = |rule: Rule| record.text(Detail::Event).eq_ignore_ascii_case(rule.name());
    let loses_event = !record.text(Detail::Event).is_empty() && !record.flags.rule().is_some_and(is_league);
    let checked = [Loss::Termination, Loss::Times, Loss::Book, Loss::EventAndDate];
    Losses::of(record)
        .without(&[Loss::MoveOrder, Loss::Size, Loss::Rule, Loss::Players])
        .without(&checked)
        .with(Loss::Termination, end_code(record).is_none())
        .with(Loss::Times, record.entries.iter().any(loses_time))
        .with(Loss::Book, opening_length(record) != record.book_plies())
        .with(Loss::EventAndDate, loses_event || !record.text(Detail::Date).is_empty())
        .with(Loss::Spelling, PLAYERS.into_iter().map(|player| record.text(player)).any(changes_name))
}
