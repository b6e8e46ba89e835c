//! The fast path for an object as programs write games: no escapes, and no values but texts, counts and lists of
//! points. `serde_json` spends most of its time on the items of such a list. It reads or refuses all else.

use crate::{
    formats::games::fields::{Field, Fields},
    short,
};

/// `None` if the object is not of that kind.
pub(super) fn read(raw: &[u8]) -> Option<Fields<'_>> {
    if short::has_byte(raw, |byte| (byte < b' ') | (byte == b'\\')) {
        return None;
    }
    let mut fields = Fields { has_json_lists: true, ..Fields::default() };
    let mut rest = str::from_utf8(raw).ok()?.strip_prefix('{')?;
    loop {
        let (key, after_key) = split_at_byte(b'"', without_space(rest).strip_prefix('"')?)?;
        let value = without_space(after_key.strip_prefix(':')?);
        rest = read_value(key, value, &mut fields)?;
        match rest.strip_prefix(',') {
            Some(next) => rest = next,
            None => return (rest == "}").then_some(fields),
        }
    }
}

/// Returns what follows the value at the start of `text`.
#[inline]
fn read_value<'a>(key: &'a str, text: &'a str, fields: &mut Fields<'a>) -> Option<&'a str> {
    let mut field = Field::named(key);
    let (value, rest) = if let Some(string) = text.strip_prefix('"') {
        split_at_byte(b'"', string)?
    } else if let Some(list) = text.strip_prefix('[') {
        let of_points =
            |field: &Field| matches!(field, Field::Moves | Field::BlackStones | Field::WhiteStones);
        field = Some(field.map(Field::as_list).filter(of_points)?);
        split_at_byte(b']', list).filter(|(items, _)| items.is_empty() || items.starts_with('"'))?
    } else if let Some(rest) = text.strip_prefix("null") {
        return Some(rest);
    } else {
        let digits = text.bytes().take_while(u8::is_ascii_digit).count();
        let is_count = digits == 1 || ((2..10).contains(&digits) && !text.starts_with('0'));
        is_count.then(|| text.split_at(digits))?
    };
    match field {
        Some(field) => fields.values[field as usize].replace(value).is_none().then_some(rest),
        None => {
            fields.tags.push((key, value));
            Some(rest)
        }
    }
}

#[inline]
fn without_space(text: &str) -> &str {
    text.strip_prefix(' ').unwrap_or(text)
}

/// What comes before and after the first `byte`, which is ASCII.
#[inline(always)]
fn split_at_byte(byte: u8, text: &str) -> Option<(&str, &str)> {
    let at = short::find(byte, text.as_bytes())?;
    Some((&text[..at], &text[at + 1..]))
}
