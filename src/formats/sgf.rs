//! `sgf`: a collection of trees, of which the main line of each is a game.
//!
//! The `sgf-parse` crate takes a whole file as one string and builds every variation. Here a file is
//! streamed, and only main lines are kept: a main line is all that comes before a tree's first `)`, so
//! finding it takes a counter and no recursion.

use std::{io::BufRead, sync::Arc};

use memchr::{memchr2, memchr3};

use super::{
    Feed, fields,
    text::{LONGEST, Text, count_lines, too_long},
};
use crate::{
    board::{Colour, Point, Size},
    error::{Error, Result, bail, quoted},
    record::{self, Draft, RawRecord},
    rules::{Move, Outcome},
};

/// The largest board that has letters for its points.
pub(super) const WIDEST: usize = 52;

pub(super) fn looks_like(head: &str) -> bool {
    // A few lines of other text may come first, as in a mail.
    let starts_tree = |(at, _): (usize, &str)| {
        let node = head[at + 1..]
            .trim_start()
            .strip_prefix(';')
            .map(|node| node.trim_start_matches([';', ' ', '\n', '\t']));
        let is_at_line_start =
            head[..at].trim_end_matches([' ', '\t']).chars().next_back().is_none_or(|c| c == '\n');
        is_at_line_start
            && node.is_some_and(|node| {
                node.trim_start_matches(|c: char| c.is_ascii_alphabetic())
                    .trim_start()
                    .starts_with(['[', ')'])
            })
    };
    head.match_indices('(')
        .take_while(|&(at, _)| at < 200 || head[..at].trim().is_empty())
        .take(5)
        .any(starts_tree)
}

pub(super) fn read(text: &mut Text, source: &str, feed: &mut dyn Feed) -> Result<()> {
    feed.parse_with(Arc::new(parse));
    let (mut trees, mut variations, mut main_line) = (0, 0, Vec::new());
    while let Some(line) = find_tree(text, source, feed)? {
        trees += 1;
        main_line.clear();
        match read_tree(text, &mut main_line)? {
            _ if main_line.len() > LONGEST => feed.bad_record(too_long("main line").at_line(line))?,
            None => feed.bad_record(
                Error::invalid("this game has no closing `)`; is the file cut short?").at_line(line),
            )?,
            Some(ends) => {
                variations += ends - 1;
                feed.record(Some(line), &main_line)?;
            }
        }
    }
    if variations > 0 {
        feed.remark("passed over SGF variations, as only main lines are games", variations, source);
    }
    if trees == 0 {
        bail!("found no SGF game, which would start with `(;`");
    }
    Ok(())
}

/// Moves past the next `(;`, and returns the line of the `;`.
fn find_tree(text: &mut Text, source: &str, feed: &mut dyn Feed) -> Result<Option<u64>> {
    let (mut is_open, mut has_stray_text) = (false, false);
    let found = loop {
        let Some(&byte) = text.fill_buf()?.first() else { break None };
        text.consume(1);
        match byte {
            b';' if is_open => break Some(text.line()),
            _ if byte.is_ascii_whitespace() => {}
            _ => (has_stray_text, is_open) = (has_stray_text || is_open || byte != b'(', byte == b'('),
        }
    };
    if has_stray_text || is_open && found.is_none() {
        feed.remark("passed over text outside any SGF game", 1, source);
    }
    Ok(found)
}

/// Whether the text after a `(` starts with a property that only a game's first node may have.
fn starts_game(text: &[u8]) -> bool {
    let node = text.trim_ascii_start().strip_prefix(b";").unwrap_or_default().trim_ascii_start();
    [b"FF[", b"GM[", b"CA[", b"SZ[", b"AP["].iter().any(|name| node.starts_with(*name))
}

/// Reads to the end of a tree, and returns how many lines of play it has; `None` if the file ends or the next
/// game starts first.
fn read_tree(text: &mut Text, main_line: &mut Vec<u8>) -> Result<Option<u64>> {
    let (mut depth, mut ends, mut in_value, mut escaped, mut has_opened) = (1_u64, 0, false, false, true);
    while depth > 0 {
        let (rest, mut at) = (text.fill_buf()?, 0);
        if rest.is_empty() {
            return Ok(None);
        }
        let mut kept = if ends == 0 { rest.len() } else { 0 };
        while depth > 0 && at < rest.len() {
            if std::mem::take(&mut escaped) {
                at += 1;
                continue;
            }
            // Most values are a move, too short to be worth a search.
            if !in_value
                && matches!(rest[at..], [b';', b'B' | b'W', b'[', b'a'..=b'z', b'a'..=b'z', b']', ..])
            {
                at += 6;
                continue;
            }
            let next = if in_value {
                memchr2(b']', b'\\', &rest[at..])
            } else {
                memchr3(b'[', b'(', b')', &rest[at..])
            };
            at = next.map_or(rest.len(), |next| at + next + 1);
            match rest[at - 1] {
                _ if next.is_none() => {}
                b'\\' => escaped = true,
                b'[' | b']' => in_value = !in_value,
                b'(' if starts_game(&rest[at..]) => {
                    text.consume(at - 1);
                    return Ok(None);
                }
                b'(' => (depth, has_opened) = (depth + 1, true),
                _ => {
                    kept = kept.min(at - 1);
                    ends += u64::from(std::mem::take(&mut has_opened));
                    depth -= 1;
                }
            }
        }
        if main_line.len() <= LONGEST {
            main_line.extend(&rest[..kept]);
        }
        text.consume(at);
    }
    Ok(Some(ends))
}

/// Calls `each` with every property's name, in capitals, and each of its values as written.
fn each_value<'a>(raw: &'a [u8], mut each: impl FnMut(&[u8], &'a [u8]) -> Result<()>) -> Result<()> {
    let (mut at, mut name) = (0, Vec::new());
    while let Some(&byte) = raw.get(at) {
        let start = at;
        let result = match byte {
            b'[' => {
                at += 1;
                while raw.get(at).is_some_and(|&byte| byte != b']') {
                    at += 1 + usize::from(raw[at] == b'\\');
                }
                let value = &raw[start + 1..at.min(raw.len())];
                at += 1;
                if name.is_empty() {
                    Err(Error::invalid(format!("the value {} has no property", quoted(value))))
                } else {
                    each(&name, value)
                }
            }
            _ if byte.is_ascii_alphabetic() => {
                at += raw[at..].iter().take_while(|byte| byte.is_ascii_alphanumeric()).count();
                // Old files spell names out, as `AddBlack`; only the capitals count, if there are any.
                name.clear();
                name.extend(raw[start..at].iter().filter(|byte| byte.is_ascii_uppercase()));
                if name.is_empty() {
                    name.extend(raw[start..at].to_ascii_uppercase());
                }
                let has_value = raw[at..].trim_ascii_start().starts_with(b"[");
                if has_value {
                    Ok(())
                } else {
                    Err(Error::invalid(format!(
                        "the property {} has no value in brackets",
                        quoted(&raw[start..at])
                    )))
                }
            }
            _ => {
                at += 1;
                if byte == b';' {
                    name.clear();
                }
                let is_allowed = byte.is_ascii_whitespace() || byte == b';' || byte == b'(';
                if is_allowed {
                    Ok(())
                } else {
                    Err(Error::invalid(format!("{} is outside any brackets", quoted(&raw[start..]))))
                }
            }
        };
        result.map_err(|error| error.at_line(count_lines(&raw[..start])))?;
    }
    Ok(())
}

fn unescape(value: &[u8]) -> String {
    let (value, mut text) = (String::from_utf8_lossy(value), String::new());
    let mut chars = value.chars();
    while let Some(c) = chars.next() {
        match c {
            '\\' => text.extend(chars.next().filter(|&next| next != '\n')),
            '\n' | '\t' => text.push(' '),
            _ => text.push(c),
        }
    }
    text.trim().to_owned()
}

/// Capitals go on from `z`, but on a board too small for that they are the same as small letters.
fn point(value: &[u8], size: Size) -> Result<Point> {
    let index = |letter: u8| {
        i64::from(letter & 31) - 1
            + if letter.is_ascii_uppercase() && alphabet(size) == WIDEST { 26 } else { 0 }
    };
    match *value.trim_ascii() {
        [col, row] if col.is_ascii_alphabetic() && row.is_ascii_alphabetic() => {
            Ok(size.move_at(index(row), index(col)))
        }
        _ => bail!("{} is not a point such as hh", quoted(value)),
    }
}

/// Fills or clears a point or a rectangle. `points` counts all that the game has touched so.
fn set_up(value: &[u8], colour: Option<Colour>, points: &mut usize, draft: &mut Draft) -> Result<()> {
    if draft.moves.last().is_some_and(|last| !last.is_setup()) {
        bail!("stones are added or removed after play has begun, which no game allows");
    }
    let corners = value
        .iter()
        .position(|&byte| byte == b':')
        .map_or((value, value), |at| (&value[..at], &value[at + 1..]));
    let (a, b) = (point(corners.0, draft.size)?, point(corners.1, draft.size)?);
    let (ranks, cols) = (a.rank.min(b.rank)..=a.rank.max(b.rank), a.col.min(b.col)..=a.col.max(b.col));
    *points += ranks.len() * cols.len();
    if *points > Move::MOST {
        bail!("this game sets up or clears more than the limit of {} points", Move::MOST);
    }
    draft.moves.retain(|stone| !(ranks.contains(&stone.target().rank) && cols.contains(&stone.target().col)));
    for rank in ranks {
        draft.moves.extend(cols.clone().filter_map(|col| Some(Move::set_up(colour?, Point { col, rank }))));
    }
    Ok(())
}

fn parse(raw: &[u8], draft: &mut Draft) -> Result<()> {
    let (mut has_komi, mut has_go_rules, mut points) = (false, false, 0);
    let mut read = |name: &[u8], value: &[u8], draft: &mut Draft| {
        let text = || unescape(value);
        match name {
            b"B" | b"W" => {
                let colour = if name == b"B" { Colour::Black } else { Colour::White };
                let is_pass = value.trim_ascii().is_empty()
                    || value == b"tt"
                        && draft.size.rows().max(draft.size.cols()) <= 19
                        && !draft.size_is_assumed;
                draft.moves.push(if is_pass {
                    Move::pass(colour)
                } else {
                    Move::play(colour, point(value, draft.size)?)
                });
            }
            b"AB" | b"AW" | b"AE" if value.trim_ascii().is_empty() => {}
            b"AB" => set_up(value, Some(Colour::Black), &mut points, draft)?,
            b"AW" => set_up(value, Some(Colour::White), &mut points, draft)?,
            b"AE" => set_up(value, None, &mut points, draft)?,
            b"PL" => {
                draft.flags.set_to_move(Some(Colour::after(usize::from(text().starts_with(['W', 'w', '2'])))))
            }
            b"PB" => draft.set_text(record::Detail::BlackPlayer, &text()),
            b"PW" => draft.set_text(record::Detail::WhitePlayer, &text()),
            b"EV" => draft.set_text(record::Detail::Event, &text()),
            b"DT" => draft.set_text(record::Detail::Date, &text()),
            b"RE" if text() == "0" => draft.flags.set_recorded(Some(Outcome::Draw)),
            b"RE" => match fields::result(&text()) {
                Ok(result) => draft.flags.set_recorded(result),
                Err(_) => {
                    draft.remarks.push("passed over an SGF result (RE) that names no winner in a known way")
                }
            },
            b"RU" => match fields::rule(&text()) {
                Ok(rule) => draft.flags.set_rule(rule),
                Err(_) => {
                    has_go_rules = ["japanese", "chinese", "korean", "aga", "goe", "ing", "nz"]
                        .contains(&text().to_lowercase().as_str());
                    draft.remarks.push("passed over an SGF rule (RU) that is none of fivescan's");
                }
            },
            b"KM" => has_komi = text().parse().is_ok_and(|komi: f64| komi != 0.0),
            b"GM" if !matches!(&*text(), "1" | "4" | "5" | "") => {
                bail!("GM[{}] is another game than five in a row", quoted(value))
            }
            _ => {}
        }
        Ok(())
    };
    // Points count from the top, so the size must be known first, wherever in the root it stands.
    let root_end =
        [b";B[", b";W["].iter().filter_map(|first_move| memchr::memmem::find(raw, *first_move)).min();
    let root = root_end
        .map(|end| &raw[..end])
        .filter(|root| root.to_ascii_uppercase().windows(3).any(|key| key == b"SZ["));
    each_value(root.unwrap_or(raw), |name, value| {
        if name == b"SZ" {
            let turned: Size = unescape(value).replace(':', "x").parse()?;
            draft.set_size(Size::new(turned.cols(), turned.rows())?);
        }
        Ok(())
    })?;
    each_value(raw, |name, value| read(name, value, draft))?;
    if has_komi && has_go_rules {
        bail!("this is a game of Go, with komi and a Go rule set, not five in a row");
    }
    draft.flags.set_game(draft.moves.last().is_none_or(|last| !last.is_setup()));
    Ok(())
}

/// How many letters a board of this size has for its columns and rows.
fn alphabet(size: Size) -> usize {
    if size.rows().max(size.cols()) > 26 { WIDEST } else { 26 }
}

/// The letters that read back as `point`. Some points off the board have none, and `tt` may be a pass.
pub(super) fn letters(point: Point, size: Size) -> Option<[u8; 2]> {
    let letter = |index| (b'a'..=b'z').chain(b'A'..=b'Z').nth(index).filter(|_| index < alphabet(size));
    let row = size.rows().checked_sub(point.rank.into())?;
    Some([letter(point.col.into())?, letter(row)?]).filter(|name| name != b"tt" || size.contains(point))
}

/// Letters that are off the board, unless the board takes them all.
pub(super) fn off_the_board(size: Size) -> Option<[u8; 2]> {
    let last = if alphabet(size) == WIDEST { *b"ZZ" } else { *b"zz" };
    (size.rows().min(size.cols()) < alphabet(size)).then_some(last)
}

pub(super) fn write(record: &RawRecord, out: &mut Vec<u8>) {
    let (size, flags) = (record.size(), record.flags);
    let mut property = |name: &str, value: &str| {
        if !value.is_empty() {
            let value = value.replace('\\', "\\\\").replace(']', "\\]");
            out.extend(format!("{name}[{value}]").as_bytes());
        }
    };
    property("(;FF[4]GM[4]CA", "UTF-8");
    property(
        "SZ",
        &if size.rows() == size.cols() {
            size.rows().to_string()
        } else {
            format!("{}:{}", size.cols(), size.rows())
        },
    );
    property("RU", flags.rule().map_or("", |rule| rule.name()));
    property("RE", flags.recorded().map_or("", |result| ["B+", "W+", "0"][result as usize]));
    property("PL", flags.to_move().map_or("", |colour| ["B", "W"][colour as usize]));
    ["PB", "PW", "EV", "DT"].into_iter().zip(record.texts).for_each(|(name, text)| property(name, text));
    let bracketed = |stone: &Move, out: &mut Vec<u8>| {
        let place = stone.point().and_then(|point| letters(point, size).or(off_the_board(size)));
        out.push(b'[');
        out.extend(place.iter().flatten());
        out.push(b']');
    };
    let setup = record.setup();
    for (name, &colour) in [b"AB", b"AW"].into_iter().zip(Colour::ALL) {
        for (n, stone) in setup.iter().filter(|stone| stone.colour() == colour).enumerate() {
            out.extend(if n == 0 { &name[..] } else { &[] });
            bracketed(stone, out);
        }
    }
    for stone in record.played() {
        out.extend([b";B", b";W"][stone.colour() as usize]);
        bracketed(stone, out);
    }
    out.extend(b")\n");
}
