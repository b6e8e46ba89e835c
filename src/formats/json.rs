//! `jsonl`: an object a line. One array of objects, or objects spread over lines, are read too.

use std::{borrow::Cow, fmt, io::BufRead, sync::Arc};

use serde::de::{self, Deserialize, Deserializer, IgnoredAny};

use super::{
    Feed, escape,
    fields::{self, Field, Fields},
    text::{LONGEST, Text, too_long},
};
use crate::{
    board::Colour,
    error::{Error, Result, bail},
    record::{Draft, RawRecord},
    rules::Move,
};

pub(super) fn looks_like(head: &str) -> bool {
    let has_list = |key: &str, openers: &[char]| {
        let value = |(at, _): (usize, &str)| {
            head[at + key.len()..].trim_start().strip_prefix(':').map(str::trim_start)
        };
        head.match_indices(key).filter_map(value).any(|value| value.starts_with(openers))
    };
    let starts_object = |line: &str| line.trim_start().trim_start_matches(['[', ' ']).starts_with('{');
    head.lines().filter(|line| !line.trim().is_empty()).take(5).any(starts_object)
        && (has_list("\"moves\"", &['[', '"'])
            || has_list("\"black\"", &['['])
            || has_list("\"white\"", &['[']))
}

/// Finds where objects end without parsing them, and gets back in step after one that is broken.
#[derive(Default)]
struct Framer {
    record: Vec<u8>,
    first_line: u64,
    depth: usize,
    in_string: bool,
    escaped: bool,
    in_array: bool,
}

impl Framer {
    /// Takes the bytes of `rest` up to the end of a record or of a line, and says if a record ended.
    fn take(&mut self, rest: &[u8]) -> (usize, bool) {
        for (at, &byte) in rest.iter().enumerate() {
            match byte {
                b'\n' => return (at + 1, self.in_string || self.depth == 0),
                _ if self.escaped => self.escaped = false,
                b'\\' if self.in_string => self.escaped = true,
                b'"' => self.in_string = !self.in_string,
                b'{' if !self.in_string => self.depth += 1,
                b'}' if !self.in_string && self.depth > 0 => {
                    self.depth -= 1;
                    if self.depth == 0 {
                        return (at + 1, true);
                    }
                }
                _ => {}
            }
        }
        (rest.len(), false)
    }

    fn finish(&mut self, feed: &mut dyn Feed) -> Result<()> {
        (self.depth, self.in_string, self.escaped) = (0, false, false);
        let result = match self.record.len() {
            0 => Ok(()),
            1..=LONGEST => feed.record(Some(self.first_line), self.record.trim_ascii_end()),
            _ => feed.bad_record(too_long("record").at_line(self.first_line)),
        };
        self.record.clear();
        result
    }
}

pub(super) fn read(text: &mut Text, feed: &mut dyn Feed) -> Result<()> {
    feed.parse_with(Arc::new(parse));
    let mut framer = Framer::default();
    loop {
        let line = text.line();
        let rest = text.fill_buf()?;
        let Some(&next) = rest.first() else { break };
        let in_list = || framer.record.trim_ascii_end().last().is_some_and(|last| b"[,:".contains(last));
        if next == b'{' && framer.record.ends_with(b"\n") && (!framer.in_array || !in_list()) {
            framer.finish(feed)?;
        }
        if framer.record.is_empty() {
            framer.first_line = line;
            let opens_array = next == b'['
                && !framer.in_array
                && rest[1..].trim_ascii_start().first().is_none_or(|after| b"{]".contains(after));
            let closes_array = next == b']' && framer.in_array;
            if next.is_ascii_whitespace() || next == b',' || opens_array || closes_array {
                framer.in_array ^= opens_array || closes_array;
                text.consume(1);
                continue;
            }
        }
        let (taken, has_ended) = framer.take(rest);
        if framer.record.len() <= LONGEST {
            framer.record.extend(&rest[..taken]);
        }
        text.consume(taken);
        if has_ended {
            framer.finish(feed)?;
        }
    }
    let is_cut_short = framer.in_array && framer.record.is_empty();
    framer.finish(feed)?;
    if is_cut_short {
        return Err(
            Error::invalid("the array has no closing bracket; is the file cut short?").at_line(text.line())
        );
    }
    Ok(())
}

/// A string, a number, or a list of strings joined by spaces.
struct Value<'a> {
    text: Cow<'a, str>,
    is_list: bool,
}

impl<'de: 'a, 'a> Deserialize<'de> for Value<'a> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Visitor;
        fn single<'a, E>(text: impl Into<Cow<'a, str>>) -> Result<Value<'a>, E> {
            Ok(Value { text: text.into(), is_list: false })
        }
        impl<'de> de::Visitor<'de> for Visitor {
            type Value = Value<'de>;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("text, a number, or a list of points such as [\"h8\"]")
            }

            fn visit_borrowed_str<E>(self, text: &'de str) -> Result<Value<'de>, E> {
                single(text)
            }

            fn visit_str<E>(self, text: &str) -> Result<Value<'de>, E> {
                single(text.to_owned())
            }

            fn visit_u64<E>(self, number: u64) -> Result<Value<'de>, E> {
                single(number.to_string())
            }

            fn visit_i64<E>(self, number: i64) -> Result<Value<'de>, E> {
                single(number.to_string())
            }

            fn visit_f64<E>(self, number: f64) -> Result<Value<'de>, E> {
                single(number.to_string())
            }

            fn visit_seq<A: de::SeqAccess<'de>>(self, mut items: A) -> Result<Value<'de>, A::Error> {
                let mut text = String::with_capacity(256);
                while let Some(item) = items.next_element::<Value>()? {
                    text.extend([&*item.text, " "]);
                }
                Ok(Value { text: text.into(), is_list: true })
            }
        }
        deserializer.deserialize_any(Visitor)
    }
}

#[derive(Default)]
struct Object<'a>([Option<Cow<'a, str>>; Field::Date as usize + 1]);

impl<'de> de::Visitor<'de> for Object<'de> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object such as {\"moves\": [\"h8\"]}")
    }

    fn visit_map<A: de::MapAccess<'de>>(mut self, mut entries: A) -> Result<Self, A::Error> {
        while let Some(Value { text: key, .. }) = entries.next_key()? {
            let Some(field) = Field::named(&key) else {
                entries.next_value::<IgnoredAny>()?;
                continue;
            };
            let Some(Value { text, is_list }) = entries.next_value()? else { continue };
            // `black` is a list of stones, or a player's name.
            let field = match field {
                Field::BlackPlayer if is_list => Field::BlackStones,
                Field::WhitePlayer if is_list => Field::WhiteStones,
                other => other,
            };
            if self.0[field as usize].replace(text).is_some() {
                return Err(de::Error::custom(format!("`{key}` repeats an earlier field")));
            }
        }
        Ok(self)
    }
}

fn parse(raw: &[u8], draft: &mut Draft) -> Result<()> {
    let mut json = serde_json::Deserializer::from_slice(raw);
    let object = json.deserialize_map(Object::default()).and_then(|object| json.end().map(|()| object));
    let Object(values) = object.map_err(|error| {
        let message = error.to_string();
        let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
        let cause = cause.replace("recursion limit exceeded", "it nests deeper than the limit of 127");
        Error::invalid(format!("bad JSON at character {}: {cause}", error.column()))
            .at_line(error.line().saturating_sub(1) as u64)
    })?;
    let fields: Fields = values.each_ref().map(Option::as_deref);
    if [Field::Moves, Field::BlackStones, Field::WhiteStones]
        .iter()
        .all(|&field| fields[field as usize].is_none())
    {
        bail!("this object has neither `moves` nor lists of `black` and `white` stones");
    }
    fields::read_fields(&fields, draft)
}

pub(super) fn write(record: &RawRecord, out: &mut Vec<u8>) {
    let size = record.size();
    out.extend(
        match (size.rows(), size.cols()) {
            (rows, cols) if rows == cols => format!("{{\"size\":{rows}"),
            (rows, cols) => format!("{{\"rows\":{rows},\"cols\":{cols}"),
        }
        .as_bytes(),
    );
    let key =
        |out: &mut Vec<u8>, key: &str| out.extend([b",\"", key.as_bytes(), b"\":"].into_iter().flatten());
    let (flags, setup) = (record.flags, record.setup());
    if !setup.is_empty() || !flags.is_game() {
        for &colour in Colour::ALL {
            key(out, colour.name());
            escape::json_words(
                out,
                setup.iter().copied().filter(|stone| stone.colour() == colour),
                Move::write,
            );
        }
    }
    if flags.is_game() {
        key(out, "moves");
        let mut due = super::write::first_to_move(record);
        escape::json_words(out, record.played(), |stone, out| {
            fields::write_moves(&[*stone], due, b"", out);
            due = stone.colour().other();
        });
    }
    for (name, value) in super::write::details(record).into_iter().filter(|(_, value)| !value.is_empty()) {
        key(out, name);
        escape::json(out, value);
    }
    out.extend(b"}\n");
}
