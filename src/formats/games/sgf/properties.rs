//! The syntax of a main line: nodes that start with `;`, of properties such as `AB[hh][ii]`.

use crate::{
    error::{Result, bail, quoted},
    formats::text::count_lines,
};

/// Calls `visit` with every property's name, in capitals, and each of its values as written.
pub(super) fn for_each_value(raw: &[u8], mut visit: impl FnMut(&[u8], &[u8]) -> Result<()>) -> Result<()> {
    let mut name = Vec::new();
    let mut at = 0;
    while at < raw.len() {
        match read_token(&raw[at..], &mut name, &mut visit) {
            Ok(length) => at += length,
            Err(error) => return Err(error.at_line(count_lines(&raw[..at]))),
        }
    }
    Ok(())
}

/// Reads the name, the value or the separator that `text` starts with, and returns its length. `name` is
/// that of the current property.
#[inline]
fn read_token(
    text: &[u8],
    name: &mut Vec<u8>,
    visit: &mut impl FnMut(&[u8], &[u8]) -> Result<()>,
) -> Result<usize> {
    // Most of a game is nodes such as `;B[hh]`, which are worth taking in one step.
    if let [b';', colour @ (b'B' | b'W'), b'[', b'a'..=b'z', b'a'..=b'z', b']', ..] = *text {
        name.clear();
        name.push(colour);
        visit(name, &text[3..5])?;
        return Ok(6);
    }
    match text[0] {
        b'[' => {
            let value = up_to_closing_bracket(&text[1..]);
            if name.is_empty() {
                bail!("the value {} has no property", quoted(value));
            }
            visit(name, value)?;
            Ok(value.len() + 2)
        }
        b'A'..=b'Z' | b'a'..=b'z' => {
            let length = text.iter().take_while(|byte| byte.is_ascii_alphanumeric()).count();
            let (word, after) = text.split_at(length);
            if !after.trim_ascii_start().starts_with(b"[") {
                bail!("the property {} has no value in brackets", quoted(word));
            }
            set_name(name, word);
            Ok(length)
        }
        b';' => {
            name.clear();
            Ok(1)
        }
        byte if byte == b'(' || byte.is_ascii_whitespace() => Ok(1),
        _ => bail!("{} is outside any brackets", quoted(text)),
    }
}

#[inline]
fn up_to_closing_bracket(text: &[u8]) -> &[u8] {
    let mut at = 0;
    while let Some(&byte) = text.get(at) {
        match byte {
            b']' => return &text[..at],
            b'\\' => at += 2,
            _ => at += 1,
        }
    }
    text
}

/// Old files spell names out, as `AddBlack`; only the capitals count, if there are any.
#[inline]
fn set_name(name: &mut Vec<u8>, word: &[u8]) {
    name.clear();
    name.extend(word.iter().filter(|byte| byte.is_ascii_uppercase()));
    if name.is_empty() {
        name.extend(word.to_ascii_uppercase());
    }
}

/// A value as text on one line.
pub(super) fn unescape(value: &[u8]) -> String {
    let value = String::from_utf8_lossy(value);
    let mut chars = value.chars();
    let mut text = String::new();
    while let Some(c) = chars.next() {
        match c {
            // A line end after a backslash only wraps a long line.
            '\\' => text.extend(chars.next().filter(|&next| next != '\n')),
            '\n' | '\t' => text.push(' '),
            _ => text.push(c),
        }
    }
    text.trim().to_owned()
}

/// Appends a property with one value, unless that is empty.
pub(super) fn write_property(name: &str, value: &str, out: &mut Vec<u8>) {
    if !value.is_empty() {
        let value = value.replace('\\', "\\\\").replace(']', "\\]");
        out.extend(format!("{name}[{value}]").as_bytes());
    }
}
