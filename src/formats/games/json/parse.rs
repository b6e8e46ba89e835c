//! One JSON object as a record.

use std::{borrow::Cow, fmt};

use serde::de::{self, Deserialize, Deserializer};
use serde_json::value::RawValue;

use crate::{
    error::{Error, ErrorKind, Result, bail},
    formats::games::fields::{Field, Fields, Setting},
    record::Draft,
};

pub(super) fn parse(raw: &[u8], setting: &Setting, draft: &mut Draft) -> Result<()> {
    let size = draft.given_size();
    if super::flat::read(raw).is_some_and(|fields| fill(fields, setting, draft).is_ok()) {
        return Ok(());
    }
    draft.start(size);
    let object = Object::read(raw).map_err(|error| bad_json(&error))?;
    let fields = Fields {
        has_json_lists: false,
        values: object.values.each_ref().map(Option::as_deref),
        tags: object.tags.iter().map(|(name, value)| (&**name, &**value)).collect(),
    };
    fill(fields, setting, draft)
}

#[inline]
fn fill<'a>(fields: Fields<'a>, setting: &'a Setting, draft: &mut Draft) -> Result<()> {
    if ![Field::Moves, Field::BlackStones, Field::WhiteStones, Field::Board]
        .into_iter()
        .any(|field| fields.has(field))
    {
        bail!("this object has neither `moves`, nor lists of `black` and `white` stones, nor a `board`");
    }
    fields.fill(setting, draft)
}

fn bad_json(error: &serde_json::Error) -> Error {
    // The library's message ends with a line that counts from the record, not from the file.
    let message = error.to_string();
    let error_of_ours = match message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause) {
        "recursion limit exceeded" => Error::new(ErrorKind::Limit, "it nests deeper than the limit of 127"),
        cause => Error::invalid(cause),
    };
    error_of_ours
        .within(format_args!("bad JSON at character {}", error.column()))
        .at_line(error.line().saturating_sub(1) as u64)
}

#[derive(Default)]
struct Object<'a> {
    /// The values of the keys that are known, in the order of [`Field`].
    values: [Option<Cow<'a, str>>; Field::COUNT],
    tags: Vec<(Cow<'a, str>, Cow<'a, str>)>,
}

impl<'a> Object<'a> {
    fn read(raw: &'a [u8]) -> serde_json::Result<Self> {
        let mut json = serde_json::Deserializer::from_slice(raw);
        let object = json.deserialize_map(Self::default())?;
        json.end()?;
        Ok(object)
    }
}

impl<'de> de::Visitor<'de> for Object<'de> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object such as {\"moves\": [\"h8\"]}")
    }

    fn visit_map<A: de::MapAccess<'de>>(mut self, mut entries: A) -> Result<Self, A::Error> {
        while let Some(Value { text: key, .. }) = entries.next_key()? {
            let field = Field::named(&key);
            let Some(field) = field.filter(|field| !field.may_be_a_tag()) else {
                let Some(text) = entries.next_value::<Option<&RawValue>>()?.map(as_text) else { continue };
                match field.map(|field| &mut self.values[field as usize]) {
                    Some(free @ None) => *free = Some(text),
                    _ => self.tags.push((key, text)),
                }
                continue;
            };
            let Some(value) = entries.next_value::<Option<Value>>()? else { continue };
            if value.is_object {
                return Err(de::Error::custom(format!(
                    "`{key}` is an object, and not text, a number or a list"
                )));
            }
            let field = if value.is_list { field.as_list() } else { field };
            if self.values[field as usize].replace(value.text).is_some() {
                return Err(de::Error::custom(format!("`{key}` repeats an earlier field")));
            }
        }
        Ok(self)
    }
}

/// A string as its text, and any other value as its JSON.
fn as_text(value: &RawValue) -> Cow<'_, str> {
    let json = value.get();
    let string = json.starts_with('"').then(|| serde_json::from_str::<Value>(json).ok()).flatten();
    string.map_or(json.into(), |string| string.text)
}

/// A string, a number or an object as text, or a list of them joined by spaces.
struct Value<'a> {
    text: Cow<'a, str>,
    is_list: bool,
    is_object: bool,
}

impl<'a> Value<'a> {
    fn single(text: impl Into<Cow<'a, str>>) -> Self {
        Self { text: text.into(), is_list: false, is_object: false }
    }
}

impl<'de> Deserialize<'de> for Value<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ValueVisitor)
    }
}

struct ValueVisitor;

impl<'de> de::Visitor<'de> for ValueVisitor {
    type Value = Value<'de>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("text, a number, or a list of points such as [\"h8\"]")
    }

    fn visit_borrowed_str<E>(self, text: &'de str) -> Result<Value<'de>, E> {
        Ok(Value::single(text))
    }

    fn visit_str<E>(self, text: &str) -> Result<Value<'de>, E> {
        Ok(Value::single(text.to_owned()))
    }

    fn visit_u64<E>(self, number: u64) -> Result<Value<'de>, E> {
        Ok(Value::single(number.to_string()))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Value<'de>, E> {
        Ok(Value::single(number.to_string()))
    }

    fn visit_f64<E>(self, number: f64) -> Result<Value<'de>, E> {
        Ok(Value::single(number.to_string()))
    }

    fn visit_map<A: de::MapAccess<'de>>(self, entries: A) -> Result<Value<'de>, A::Error> {
        let object = serde_json::Value::deserialize(de::value::MapAccessDeserializer::new(entries))?;
        Ok(Value { is_object: true, ..Value::single(object.to_string()) })
    }

    fn visit_seq<A: de::SeqAccess<'de>>(self, mut items: A) -> Result<Value<'de>, A::Error> {
        let mut text = String::with_capacity(256);
        let mut has_gap = false;
        while let Some(item) = items.next_element::<Option<Value>>()? {
            // Empty items may pad a list. Within it, skipping one would swap the colours after it.
            let Some(item) = item.filter(|item| !item.text.trim_ascii().is_empty()) else {
                has_gap = true;
                continue;
            };
            if has_gap {
                return Err(de::Error::custom("a move is missing within this list; a pass is \"--\""));
            }
            // Brackets keep apart what belongs to each move: `[7] [8]` are two cells, and `[7 8]` is one point.
            if item.is_list {
                text.extend(["[", &item.text.replace(['[', ']'], ""), "] "]);
            } else if item.text.parse::<i64>().is_ok() {
                text.extend(["[", &item.text, "] "]);
            } else {
                text.extend([&item.text, " "]);
            }
        }
        Ok(Value { text: text.into(), is_list: true, is_object: false })
    }
}
