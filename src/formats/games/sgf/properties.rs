//! The syntax of a tree: nodes that start with `;`, of properties such as `AB[hh][ii]`, and round brackets
//! where it branches.

use std::{borrow::Cow, sync::LazyLock};

use indexmap::IndexSet;

use crate::{
    error::{Result, bail, quoted},
    formats::text::count_lines,
    record::trimmed,
    short,
};

#[derive(Clone, Copy)]
pub(super) enum Token<'a> {
    /// `;`
    Node,
    /// `(`
    Open,
    /// `)`
    Close,
    Value(Property<'a>),
}

/// One value of a property, both as they are written.
#[derive(Clone, Copy)]
pub(super) struct Property<'a> {
    pub word: &'a [u8],
    pub value: &'a [u8],
}

impl<'a> Property<'a> {
    /// Old files spell names out, as `AddBlack`; only the capitals count, if there are any.
    #[inline(always)]
    pub fn name(self) -> Cow<'a, str> {
        match self.word {
            b"B" => "B".into(),
            b"W" => "W".into(),
            &[first @ b'A'..=b'Z', second @ b'A'..=b'Z'] => two_capitals(first, second).into(),
            word if word.iter().all(u8::is_ascii_uppercase) => {
                str::from_utf8(word).unwrap_or_default().into()
            }
            word if word.iter().all(u8::is_ascii_alphabetic) && word.iter().any(u8::is_ascii_uppercase) => {
                word.iter().filter(|byte| byte.is_ascii_uppercase()).copied().map(char::from).collect()
            }
            word => word.iter().map(|byte| char::from(byte.to_ascii_uppercase())).collect(),
        }
    }

    pub fn is_move(self) -> bool {
        matches!(&*self.name(), "B" | "W")
    }

    /// The value with its line ends, as a comment has them.
    pub fn text(self) -> Cow<'a, str> {
        let value = String::from_utf8_lossy(self.value);
        if !value.contains('\\') {
            return value;
        }
        let mut chars = value.chars();
        let mut text = String::new();
        while let Some(c) = chars.next() {
            // A line end after a backslash only wraps a long line.
            text.extend(if c == '\\' { chars.next().filter(|&next| next != '\n') } else { Some(c) });
        }
        text.into()
    }

    /// The value on one line, and trimmed.
    pub fn simple_text(self) -> Cow<'a, str> {
        if !short::has_byte(self.value, |byte| (byte < b' ') | (byte == b'\\'))
            && let Ok(plain) = str::from_utf8(self.value)
        {
            return trimmed(plain).into();
        }
        match self.text() {
            Cow::Borrowed(text) if !text.contains(['\n', '\t']) => text.trim().into(),
            text => text.trim().replace(['\n', '\t'], " ").into(),
        }
    }
}

/// Nearly every name is two capitals. Cutting them from a text of all such spares checking that they are UTF-8.
#[inline]
fn two_capitals(first: u8, second: u8) -> &'static str {
    static ALL: LazyLock<String> = LazyLock::new(|| {
        ('A'..='Z').flat_map(|first| ('A'..='Z').flat_map(move |second| [first, second])).collect()
    });
    let start = 2 * (26 * usize::from(first - b'A') + usize::from(second - b'A'));
    &ALL[start..start + 2]
}

pub(super) trait TokenReader<'a> {
    fn read(&mut self, token: Token<'a>) -> Result<()>;
}

impl<'a, Visit: FnMut(Token<'a>) -> Result<()>> TokenReader<'a> for Visit {
    fn read(&mut self, token: Token<'a>) -> Result<()> {
        self(token)
    }
}

/// Calls `visit` with each token of `raw`. An error gets the line of its token.
#[inline]
pub(super) fn for_each_token<'a>(
    raw: &'a [u8],
    mut visit: impl FnMut(Token<'a>) -> Result<()>,
) -> Result<()> {
    walk_tokens(raw, &mut visit, |_, _| 0)
}

/// As [`for_each_token`]. At each node, `shortcut` may deal with some nodes by itself, short of the last, and returns their length.
#[inline]
pub(super) fn walk_tokens<'a, Reader: TokenReader<'a>>(
    raw: &'a [u8],
    reader: &mut Reader,
    shortcut: impl Fn(&mut Reader, &'a [u8]) -> usize,
) -> Result<()> {
    let mut word: &[u8] = b"";
    let mut at = 0;
    while at < raw.len() {
        if raw[at] == b';' {
            at += shortcut(reader, &raw[at..]);
        }
        match read_token(&raw[at..], &mut word, &mut |token| reader.read(token)) {
            Ok(length) => at += length,
            Err(error) => return Err(error.at_line(count_lines(&raw[..at]))),
        }
    }
    Ok(())
}

/// Reads the name, the value or the separator that `text` starts with, and returns its length. `word` is
/// the name of the current property.
#[inline]
fn read_token<'a>(
    text: &'a [u8],
    word: &mut &'a [u8],
    visit: &mut impl FnMut(Token<'a>) -> Result<()>,
) -> Result<usize> {
    if starts_with_move(text) {
        *word = &text[1..2];
        visit(Token::Node)?;
        visit(Token::Value(Property { word, value: &text[3..5] }))?;
        return Ok(MOVE_LENGTH);
    }
    // Nearly every other property has two capitals.
    if let [b'A'..=b'Z', b'A'..=b'Z', b'[', rest @ ..] = text {
        *word = &text[..2];
        let value = up_to_closing_bracket(rest);
        visit(Token::Value(Property { word, value }))?;
        return Ok(value.len() + 4);
    }
    match text[0] {
        b'[' => {
            let value = up_to_closing_bracket(&text[1..]);
            if word.is_empty() {
                bail!("the value {} has no property", quoted(value));
            }
            visit(Token::Value(Property { word, value }))?;
            Ok(value.len() + 2)
        }
        // The ORC server has a property `5A`.
        b'A'..=b'Z' | b'a'..=b'z' | b'0'..=b'9' => {
            let length = text.iter().take_while(|byte| byte.is_ascii_alphanumeric()).count();
            let (name, after) = text.split_at(length);
            if !after.trim_ascii_start().starts_with(b"[") {
                bail!("the property {} has no value in brackets", quoted(name));
            }
            *word = name;
            Ok(length)
        }
        b';' => {
            *word = b"";
            visit(Token::Node).map(|()| 1)
        }
        b'(' => visit(Token::Open).map(|()| 1),
        b')' => visit(Token::Close).map(|()| 1),
        byte if byte.is_ascii_whitespace() => Ok(1),
        _ => bail!("{} is outside any brackets", quoted(text)),
    }
}

pub(super) const MOVE_LENGTH: usize = ";B[hh]".len();

/// Most of a game is nodes such as `;B[hh]`, which are worth taking in one step.
#[inline]
pub(super) fn starts_with_move(text: &[u8]) -> bool {
    matches!(text, [b';', b'B' | b'W', b'[', b'a'..=b'z', b'a'..=b'z', b']', ..])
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

/// The places of the round brackets that are outside any value.
pub(crate) fn round_brackets(text: &[u8]) -> impl Iterator<Item = usize> {
    let mut at = 0;
    std::iter::from_fn(move || {
        loop {
            let byte = *text.get(at)?;
            at += 1;
            match byte {
                b'[' => at += up_to_closing_bracket(&text[at..]).len() + 1,
                b'(' | b')' => return Some(at - 1),
                _ => {}
            }
        }
    })
}

/// The main line, and for each `(` in it the text of the other branches there, from the last to the first.
pub(super) fn split_main_line(tree: &[u8]) -> (&[u8], Vec<&[u8]>) {
    let mut others = Vec::new();
    if memchr::memchr(b')', tree).is_none() {
        return (tree, others);
    }
    let mut brackets = round_brackets(tree);
    let Some(end) = brackets.find(|&at| tree[at] == b')') else { return (tree, others) };
    let mut start = end + 1;
    let mut depth = 0_usize;
    for at in brackets {
        if tree[at] == b'(' {
            depth += 1;
        } else if depth > 0 {
            depth -= 1;
        } else {
            others.push(tree[start..at].trim_ascii());
            start = at + 1;
        }
    }
    (&tree[..end], others)
}

/// Appends `value` in its brackets.
pub(crate) fn write_value(value: &str, out: &mut Vec<u8>) {
    out.push(b'[');
    for &byte in value.as_bytes() {
        if matches!(byte, b'\\' | b']') {
            out.push(b'\\');
        }
        out.push(byte);
    }
    out.push(b']');
}

/// The properties of a node, a pair for each value.
pub(super) type Properties<'a> = Vec<(&'a str, Cow<'a, str>)>;

/// Properties as they stand in a node.
pub(super) fn text_of<'a>(properties: impl IntoIterator<Item = &'a Property<'a>>) -> Vec<u8> {
    let named = properties.into_iter().map(|property| (property.name(), property.value.to_vec()));
    joined(named.collect())
}

/// As [`text_of`], for names with values that are escaped already.
pub(super) fn joined(mut properties: Vec<(impl AsRef<str>, Vec<u8>)>) -> Vec<u8> {
    group_by_name(&mut properties);
    let mut text = Vec::new();
    for values in properties.chunk_by(|(a, _), (b, _)| a.as_ref() == b.as_ref()) {
        text.extend(values[0].0.as_ref().as_bytes());
        values.iter().for_each(|(_, value)| text.extend([b"[", &value[..], b"]"].concat()));
    }
    text
}

/// Brings the values of each name together, where that name first stands.
pub(super) fn group_by_name<Name: AsRef<str>, Value>(properties: &mut [(Name, Value)]) {
    const FEW: usize = 16;
    let name = |place: usize| properties[place].0.as_ref();
    let is_new_or_next =
        |place: usize| name(place - 1) == name(place) || (0..place).all(|other| name(other) != name(place));
    if properties.len() <= FEW && (1..properties.len()).all(is_new_or_next) {
        return;
    }
    let names: IndexSet<String> = properties.iter().map(|(name, _)| name.as_ref().into()).collect();
    properties.sort_by_cached_key(|(name, _)| names.get_index_of(name.as_ref()));
}
