//! The statistics as one long table. It is made from their JSON, so the two cannot differ.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::{Value, json};

use super::Statistics;
use crate::{board::Point, formats::escape};

impl Statistics {
    /// Writes every figure as a row of `section,item,field,value`, which a pivot table can take apart.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write_csv(&self, mut out: impl Write) -> io::Result<()> {
        out.write_all(b"section,item,field,value\n")?;
        // As a JSON value, a list takes many times its own memory. So the long ones go an item at a time.
        let without_lists = json!(Self {
            heatmaps: Vec::new(),
            players: Vec::new(),
            cross_table: Vec::new(),
            groups: Vec::new(),
            overview: self.overview.clone(),
            lines: self.lines.clone(),
            openings: self.openings.clone(),
            notes: self.notes.clone(),
            by: self.by.clone(),
            tie_breaks: self.tie_breaks.clone(),
            rounds: self.rounds.clone(),
            filter: self.filter.clone(),
            won_by: self.won_by.clone(),
            ..*self
        });
        for (section, value) in without_lists.as_object().into_iter().flatten() {
            match section.as_str() {
                "heatmaps" => write_list(section, &self.heatmaps, &mut out)?,
                "players" => write_list(section, &self.players, &mut out)?,
                "cross_table" => write_list(section, &self.cross_table, &mut out)?,
                "groups" => self.groups.iter().try_for_each(|group| {
                    let values: Vec<&str> =
                        self.by.iter().map(|key| group.keys[key].as_deref().unwrap_or_default()).collect();
                    write_section(section, &values.join(" / "), &json!(group), &mut out)
                })?,
                _ => write_section(section, "", value, &mut out)?,
            }
        }
        Ok(())
    }
}

fn write_list(section: &str, items: &[impl Serialize], out: &mut impl Write) -> io::Result<()> {
    items
        .iter()
        .map(|item| json!(item))
        .try_for_each(|item| write_section(section, &name_of(&item), &item, out))
}

fn write_section(section: &str, item: &str, value: &Value, out: &mut impl Write) -> io::Result<()> {
    let mut rows = Vec::new();
    Place { section, item, field: "" }.write(value, &mut rows);
    out.write_all(&rows)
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
            let name = if self.item.is_empty() {
                name_of(item)
            } else {
                format!("{} / {}", self.item, name_of(item))
            };
            Place { section, item: &name, field: "" }.write(item, out);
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
    let name = ["name", "player", "moves", "size", "round", "period"]
        .iter()
        .map(|key| &item[key])
        .find(|name| !name.is_null());
    let name = name.map(as_text).unwrap_or_default();
    match (item["opponent"].as_str(), item["colour"].as_str()) {
        (Some(opponent), _) => format!("{name} v {opponent}"),
        (None, Some(colour)) => format!("{name} as {colour}"),
        (None, None) => name,
    }
}

fn as_text(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(as_text).collect::<Vec<_>>().join(" "),
        other => other.to_string(),
    }
}
