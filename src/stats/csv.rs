//! The statistics as one long table. It is made from their JSON, so the two cannot differ.

use serde_json::Value;

use super::Statistics;
use crate::{board::Point, formats::escape};

impl Statistics {
    /// Every figure as a row of `section,item,field,value`, which a pivot table can take apart.
    pub fn to_csv(&self) -> String {
        let mut out = b"section,item,field,value\n".to_vec();
        if let Ok(Value::Object(sections)) = serde_json::to_value(self) {
            for (section, value) in &sections {
                Place { section, item: "", field: "" }.write(value, &mut out);
            }
        }
        String::from_utf8(out).unwrap_or_default()
    }
}

/// The first three cells of a row.
#[derive(Clone, Copy)]
struct Place<'a> {
    section: &'a str,
    item: &'a str,
    field: &'a str,
}

impl Place<'_> {
    /// Writes a row for each figure within `value`.
    fn write(self, value: &Value, out: &mut Vec<u8>) {
        match value {
            Value::Null => {}
            Value::Object(fields) => {
                fields.iter().for_each(|(name, value)| self.write_field(name, value, out))
            }
            Value::Array(items) => match items.first() {
                None => {}
                Some(Value::Object(_)) => self.write_items(items, out),
                Some(Value::Array(_)) => self.write_heatmap(items, out),
                Some(_) => self.write_row(value, out),
            },
            _ => self.write_row(value, out),
        }
    }

    fn write_field(self, name: &str, value: &Value, out: &mut Vec<u8>) {
        Place { field: &dotted(self.field, name), ..self }.write(value, out);
    }

    /// A list of players, openings or the like is a section of its own.
    fn write_items(self, items: &[Value], out: &mut Vec<u8>) {
        let section = &dotted(self.section, self.field);
        for item in items {
            Place { section, item: &name_of(item), field: "" }.write(item, out);
        }
    }

    /// Each count is named by its point.
    fn write_heatmap(self, rows: &[Value], out: &mut Vec<u8>) {
        for (rank, row) in (1..).zip(rows.iter().rev()) {
            for (col, count) in row.as_array().into_iter().flatten().enumerate() {
                self.write_field(&format!("{}{rank}", Point::column_name(col)), count, out);
            }
        }
    }

    fn write_row(self, value: &Value, out: &mut Vec<u8>) {
        for cell in [self.section, self.item, self.field] {
            escape::csv(out, cell);
            out.push(b',');
        }
        // Escaping would take a negative number for a formula.
        if value.is_number() {
            out.extend(value.to_string().as_bytes());
        } else {
            escape::csv(out, &as_text(value));
        }
        out.push(b'\n');
    }
}

fn dotted(outer: &str, inner: &str) -> String {
    if outer.is_empty() || inner.is_empty() { [outer, inner].concat() } else { format!("{outer}.{inner}") }
}

fn name_of(item: &Value) -> String {
    let name =
        ["name", "player", "key", "moves", "size"].iter().map(|key| &item[key]).find(|name| !name.is_null());
    let name = name.map(as_text).unwrap_or_default();
    match item["opponent"].as_str() {
        Some(opponent) => format!("{name} v {opponent}"),
        None => name,
    }
}

fn as_text(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(as_text).collect::<Vec<_>>().join(" "),
        other => other.to_string(),
    }
}
