//! One JSON object as a record.

use std::{borrow::Cow, fmt};

use serde::de::{self, Deserialize, Deserializer, IgnoredAny};

use crate::{
    error::{Error, ErrorKind, Result, bail},
    formats::games::fields::{Field, Fields},
    record::Draft,
};

pub(super) fn parse(raw: &[u8], draft: &mut Draft) -> Result<()> {
    let object = Object::read(raw).map_err(|error| bad_json(&error))?;
    let fields = Fields(object.values.each_ref().map(Option::as_deref));
    if !fields.has(Field::Moves) && !fields.has(Field::BlackStones) && !fields.has(Field::WhiteStones) {
        bail!("this object has neither `moves` nor lists of `black` and `white` stones");
    }
    fields.fill(draft)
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

/// The values of the keys that are known, in the order of [`Field`].
#[derive(Default)]
struct Object<'a> {
    values: [Option<Cow<'a, str>>; Field::COUNT],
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
            let Some(field) = Field::named(&key) else {
                entries.next_value::<IgnoredAny>()?;
                continue;
            };
            let Some(value) = entries.next_value::<Option<Value>>()? else { continue };
            // `black` is a list of stones, or a player's name.
            let field = match field {
                Field::BlackPlayer if value.is_list => Field::BlackStones,
                Field::WhitePlayer if value.is_list => Field::WhiteStones,
                other => other,
            };
            if self.values[field as usize].replace(value.text).is_some() {
                return Err(de::Error::custom(format!("`{key}` repeats an earlier field")));
            }
        }
        Ok(self)
    }
}

/// A string or a number as text, or a list of them joined by spaces.
struct Value<'a> {
    text: Cow<'a, str>,
    is_list: bool,
}

impl<'a> Value<'a> {
    fn single(text: impl Into<Cow<'a, str>>) -> Self {
        Self { text: text.into(), is_list: false }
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

    fn visit_seq<A: de::SeqAccess<'de>>(self, mut items: A) -> Result<Value<'de>, A::Error> {
        let mut text = String::with_capacity(256);
        while let Some(item) = items.next_element::<Value>()? {
            text.push_str(&item.text);
            text.push(' ');
        }
        Ok(Value { text: text.into(), is_list: true })
    }
}
