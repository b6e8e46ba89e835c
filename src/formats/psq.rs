//! `psq` of Piskvork and Gomocup, and its forerunner `rec`: a game a file, a move a line.

use std::{io::Read, sync::Arc};

use super::{
    Feed, Parser,
    text::{LONGEST, Text, too_long},
};
use crate::{
    board::Size,
    error::{Error, Result, bail, quoted},
    record::{self, Draft, RawRecord},
    rules::{Outcome, Rule},
};

const SEPARATORS: [char; 3] = [',', ';', '\t'];

/// The lines that are not blank, trimmed, each with its number from 0.
fn lines(text: &str) -> impl Iterator<Item = (u64, &str)> + Clone {
    (0..)
        .zip(text.lines().map(|line| line.trim().trim_end_matches([',', ';'])))
        .filter(|(_, line)| !line.is_empty())
}

/// `x,y` and the milliseconds, if they are there.
fn numbers(line: &str) -> Option<(i64, i64, Option<i64>)> {
    let separators: &[char] = if line.contains(SEPARATORS) { &SEPARATORS } else { &[' '] };
    let mut parts = line.split(separators).map(|part| part.trim().trim_matches('"').parse::<i64>());
    let (x, y, time) = (parts.next()?.ok()?, parts.next()?.ok()?, parts.next().transpose().ok()?);
    parts.all(|more| more.is_ok()).then_some((x, y, time))
}

fn header(line: &str) -> Option<&str> {
    line.split_at_checked(9).filter(|(word, _)| word.eq_ignore_ascii_case("piskvorky")).map(|(_, rest)| rest)
}

pub(super) fn looks_like_psq(head: &str) -> bool {
    lines(head)
        .next()
        .and_then(|(_, line)| header(line))
        .is_some_and(|rest| rest.trim_start().starts_with(|c: char| c.is_ascii_digit()))
}

pub(super) fn looks_like_rec(head: &str) -> bool {
    let is_move = |(_, line)| {
        numbers(line).is_some_and(|(x, y, time)| {
            x.max(y) < 20 && time.is_some() && line.split(SEPARATORS).count() == 3
        })
    };
    let is_name = |(_, line): (u64, &str)| !line.contains(SEPARATORS) && line.contains(char::is_alphabetic);
    lines(head).take(2).all(is_name)
        && lines(head).nth(2).is_some()
        && lines(head).skip(2).take(5).all(is_move)
}

fn read_whole(text: &mut Text, parser: Parser, feed: &mut dyn Feed) -> Result<()> {
    let mut raw = Vec::new();
    if text.take(LONGEST as u64 + 1).read_to_end(&mut raw)? > LONGEST {
        return Err(too_long("game"));
    }
    feed.parse_with(parser);
    feed.record(Some(1), &raw)
}

pub(super) fn read_psq(text: &mut Text, name: &str, feed: &mut dyn Feed) -> Result<()> {
    let result = result_in_name(name);
    read_whole(
        text,
        Arc::new(move |raw, draft| parse_psq(&String::from_utf8_lossy(raw), result, draft)),
        feed,
    )
}

pub(super) fn read_rec(text: &mut Text, feed: &mut dyn Feed) -> Result<()> {
    read_whole(text, Arc::new(|raw, draft| parse_rec(&String::from_utf8_lossy(raw), draft)), feed)
}

fn result_of(digit: &str) -> Option<Outcome> {
    [("1", Outcome::Black), ("2", Outcome::White), ("0", Outcome::Draw)]
        .into_iter()
        .find(|pair| pair.0 == digit)
        .map(|pair| pair.1)
}

/// Gomocup names a game `round_a_b_D.psq`, where D is the winner's colour.
fn result_in_name(name: &str) -> Option<Outcome> {
    let parts: Vec<&str> = name.rsplit(['/', '\\']).next()?.strip_suffix(".psq")?.split('_').collect();
    result_of(
        parts.get(3).filter(|_| parts.len() == 4 && parts.iter().all(|part| part.parse::<u32>().is_ok()))?,
    )
}

fn player(name: &str) -> &str {
    let is_program = |(_, extension): &(&str, &str)| {
        ["zip", "exe"].iter().any(|known| extension.eq_ignore_ascii_case(known))
    };
    name.rsplit_once('.').filter(is_program).map_or(name, |(stem, _)| stem)
}

fn rule_of_league(league: &str) -> Option<Rule> {
    let league = league.trim().to_lowercase().replace("fastgame", "freestyle");
    Rule::ALL.iter().copied().rfind(|rule| league.starts_with(rule.name()))
}

fn parse_psq(text: &str, named_result: Option<Outcome>, draft: &mut Draft) -> Result<()> {
    let mut lines = lines(text).peekable();
    let (number, first) = lines.next().unwrap_or((0, ""));
    let settings = header(first).ok_or_else(|| {
        Error::invalid("a psq file starts with a line such as `Piskvorky 15x15, 11:11, 0`").at_line(number)
    })?;
    let settings: Vec<&str> = settings.split(SEPARATORS).map(str::trim).collect();
    let turned = settings[0].parse::<Size>().map_err(|error| error.at_line(number))?;
    draft.set_size(Size::new(turned.cols(), turned.rows())?);

    // The set opening is the leading moves that took no time.
    let (mut opening, mut in_opening) = (0, true);
    while let Some((x, y, time)) = lines.peek().and_then(|(_, line)| numbers(line)) {
        draft.play(draft.size.move_at(y.saturating_sub(1), x.saturating_sub(1)));
        in_opening &= time == Some(0);
        opening += usize::from(in_opening);
        lines.next();
    }

    let (mut names, mut has_ended, mut digit) = (Vec::new(), false, None);
    for (number, line) in lines {
        // Straight after the moves, any other number is a move that was cut short.
        let is_end_code = |code: i8| names.len() == 2 || code <= 0 || code == 15;
        let before_comma = line.split_once(SEPARATORS).map(|(first, rest)| (first.trim(), rest));
        let fault = match before_comma.filter(|(first, _)| first.parse::<i64>().is_ok()) {
            _ if header(line).is_some() => "starts a second game, but a psq file holds one",
            Some(_) if numbers(line).is_some() => "is a move, but the list of moves has ended above it",
            Some((first, league))
                if (result_of(first).is_some() || first == "-1")
                    && league.trim().starts_with(char::is_alphabetic)
                    && (has_ended || names.len() == 2 || rule_of_league(league).is_some()) =>
            {
                digit = result_of(first);
                draft.flags.set_rule(rule_of_league(league));
                draft.set_text(record::Detail::Event, league);
                continue;
            }
            Some(_) => "is not a move such as 8,8,0",
            None if !has_ended && names.len() != 1 && line.parse().is_ok_and(is_end_code) => {
                has_ended = true;
                continue;
            }
            None if !has_ended && names.len() < 2 => {
                names.push((number, line));
                continue;
            }
            None if has_ended => {
                draft.remarks.push("passed over lines after the end of a psq game");
                continue;
            }
            None => "is not a move, a player or an end code",
        };
        // With moves further down, what passed for a name was a broken move.
        return Err(match names.first().filter(|_| !has_ended && numbers(line).is_some()) {
            Some(&(number, broken)) => {
                Error::invalid(format!("{} is not a move such as 8,8,0", quoted(broken))).at_line(number)
            }
            None => Error::invalid(format!("{} {fault}", quoted(line))).at_line(number),
        });
    }
    if let [(number, line)] = names[..] {
        return Err(Error::invalid(format!("{} is neither a move nor one of two players", quoted(line)))
            .at_line(number));
    }
    if settings.len() > 2 && settings.last() == Some(&"1") {
        names.reverse();
    }
    for ((_, name), which) in names.into_iter().zip(record::Detail::ALL) {
        draft.set_text(which, player(name));
    }

    // The last line's digit counts engines from the one that moved first after the opening.
    let inferred = digit.map(|result| if opening % 2 == 1 { result.swapped() } else { result });
    draft.flags.set_recorded(named_result.or(inferred));
    if named_result.is_none() && inferred.is_some_and(|result| result != Outcome::Draw) {
        draft.flags.set_inferred();
    }
    Ok(())
}

fn parse_rec(text: &str, draft: &mut Draft) -> Result<()> {
    if draft.size_is_assumed {
        draft.set_size(Size::of(20, 20));
    }
    let mut lines = lines(text);
    for which in [record::Detail::BlackPlayer, record::Detail::WhitePlayer] {
        match lines.next() {
            Some((_, name)) if numbers(name).is_none() => draft.set_text(which, player(name)),
            _ => bail!("a rec file starts with two lines of names"),
        }
    }
    for (number, line) in lines {
        let (x, y, _) = numbers(line).ok_or_else(|| {
            Error::invalid(format!("{} is not a move such as 8,8,0", quoted(line))).at_line(number)
        })?;
        draft.play(draft.size.move_at(y, x));
    }
    Ok(())
}

pub(super) fn write(record: &RawRecord, out: &mut Vec<u8>) {
    let size = record.size();
    let mut text = format!("Piskvorky {}x{}, 11:11, 0\n", size.cols(), size.rows());
    for point in record.moves.iter().map(|stone| stone.target()) {
        // A time of 0 would make the move part of a set opening, which can reverse the result's digit.
        text += &format!("{},{},1\n", point.col + 1, size.rows() as i64 + 1 - i64::from(point.rank));
    }
    let names = [record::Detail::BlackPlayer, record::Detail::WhitePlayer].map(|which| record.text(which));
    if names.iter().any(|name| !name.is_empty()) {
        // With the extension, no name can pass for an end code or be blank. Only a number and a comma at its
        // start would pass for a move.
        text.extend(names.map(|name| {
            let name = super::escape::visible(name);
            let starts_as_move =
                name.split(SEPARATORS).next().is_some_and(|first| first.trim().parse::<i64>().is_ok());
            format!(
                "{}.zip\n",
                if starts_as_move { name.replace(SEPARATORS, " ") } else { name.into_owned() }
            )
        }));
    }
    text += "-1\n";
    if let Some(rule) = record.flags.rule() {
        let digit = ["1", "2", "0"].into_iter().find(|digit| result_of(digit) == record.flags.recorded());
        let league = rule.name()[..1].to_uppercase() + &rule.name()[1..];
        text += &format!("{},{league}\n", digit.unwrap_or("-1"));
    }
    out.extend(text.as_bytes());
}
