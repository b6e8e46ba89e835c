//! Users' text in JSON and CSV, and on a terminal.

use std::borrow::Cow;

use crate::short;

/// Whether `text` needs only quotes to be a JSON string.
#[inline(always)]
pub(crate) fn is_plain_in_json(text: &str) -> bool {
    !short::has_byte(text.as_bytes(), |byte| !(b' '..0x7f).contains(&byte) | (byte == b'"') | (byte == b'\\'))
}

/// Appends `text` as a JSON string.
pub(crate) fn json(out: &mut Vec<u8>, text: &str) {
    if !is_plain_in_json(text) {
        out.extend(json_text(&text).as_bytes());
    } else {
        out.push(b'"');
        out.extend_from_slice(text.as_bytes());
        out.push(b'"');
    }
}

/// JSON in which every character that a terminal would obey, or that reading would tidy, is an escape.
pub(crate) fn json_text(value: &impl serde::Serialize) -> String {
    let text = serde_json::to_string(value).unwrap_or_default();
    let needs_escape = |c: char| commands_terminal(c) || is_tidied(c);
    if !text.contains(needs_escape) {
        return text;
    }
    text.chars()
        .map(|c| if needs_escape(c) { format!("\\u{:04x}", u32::from(c)) } else { c.into() })
        .collect()
}

fn is_tidied(c: char) -> bool {
    matches!(c, '\r' | '\u{a0}' | '\u{200b}' | '\u{feff}')
}

/// Whether `text` has a line end or a space that reading a text file turns into a plain one.
pub(crate) fn is_tidied_when_read(text: &str) -> bool {
    text.contains(is_tidied)
}

/// Whether `text` comes back changed from a cell or a line, in which it is made [`printable`].
pub(crate) fn is_changed_in_a_cell(text: &str) -> bool {
    text.contains(|c| commands_terminal(c) || is_tidied(c))
}

/// Whether a spreadsheet would run `text` as a formula, once any guarding apostrophes were gone.
#[inline]
fn needs_guard(text: &str) -> bool {
    matches!(text.bytes().find(|&byte| byte != b'\''), Some(b'=' | b'+' | b'-' | b'@' | b'\t' | b'\r'))
}

#[inline(always)]
fn needs_quotes(text: &str) -> bool {
    // A semicolon is the delimiter in many locales. 0xc2 starts the control characters beyond ASCII.
    short::has_byte(text.as_bytes(), |byte| {
        (byte < b' ') | (byte == b',') | (byte == b';') | (byte == b'"') | (byte == 0x7f) | (byte == 0xc2)
    })
}

/// Whether `text` is a CSV field as it stands.
#[inline(always)]
pub(crate) fn is_plain_in_csv(text: &str) -> bool {
    !needs_quotes(text) && !needs_guard(text)
}

/// Appends `text` as a CSV field. What a spreadsheet would run gets an apostrophe in front.
pub(crate) fn csv(out: &mut Vec<u8>, text: &str) {
    let guard = if needs_guard(text) { "'" } else { "" };
    if needs_quotes(text) {
        out.extend(format!("\"{guard}{}\"", printable(text).replace('"', "\"\"")).as_bytes());
    } else {
        out.extend(guard.as_bytes());
        out.extend(text.as_bytes());
    }
}

/// Takes off the apostrophe that [`csv()`] puts on.
#[inline]
pub(crate) fn unguarded(field: &str) -> &str {
    field.strip_prefix('\'').filter(|rest| needs_guard(rest)).unwrap_or(field)
}

/// `text` with each character that would command a terminal, or reorder its line, spelled as an escape.
///
/// Names, sources and errors hold whatever their files held. Pass them through this before showing them.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(commands_terminal) {
        return text.into();
    }
    let mut shown = String::new();
    for c in text.chars() {
        if commands_terminal(c) {
            shown.extend(c.escape_default());
        } else {
            shown.push(c);
        }
    }
    shown.into()
}

/// The two ranges are Unicode's line separators and its marks of writing direction.
fn commands_terminal(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Appends `items` with `between` between them.
#[inline]
pub(crate) fn joined<T>(
    out: &mut Vec<u8>,
    items: impl IntoIterator<Item = T>,
    between: &[u8],
    mut write: impl FnMut(T, &mut Vec<u8>),
) {
    for (n, item) in items.into_iter().enumerate() {
        if n > 0 {
            out.extend_from_slice(between);
        }
        write(item, out);
    }
}

/// Appends a JSON array of strings that need no escapes.
#[inline]
pub(crate) fn json_words<T>(
    out: &mut Vec<u8>,
    items: impl IntoIterator<Item = T>,
    mut write: impl FnMut(T, &mut Vec<u8>),
) {
    out.push(b'[');
    joined(out, items, b",", |item, out| {
        out.push(b'"');
        write(item, out);
        out.push(b'"');
    });
    out.push(b']');
}
