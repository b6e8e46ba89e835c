//! `rif`: the RenjuNet database, as XML. Its tables come first, so its games can be streamed.

use std::sync::Arc;

use foldhash::HashMap;
use quick_xml::{
    Reader, XmlVersion,
    escape::resolve_predefined_entity,
    events::{BytesStart, Event},
};

use super::{
    Feed,
    fields::{self, Field},
    text::{LONGEST, Rationed, Text, too_long},
};
use crate::{
    error::{Error, Result, bail, quoted},
    record::Draft,
    rules::Rule,
};

pub(super) fn looks_like(head: &str) -> bool {
    let has =
        |tag: &str| head.as_bytes().windows(tag.len()).any(|text| text.eq_ignore_ascii_case(tag.as_bytes()));
    head.trim_start().starts_with('<')
        && has("<database")
        && ["<games", "<rules", "<players", "<countries"].into_iter().any(has)
}

/// An element's attributes. Only XML's own five entities are expanded, never one that the file declares.
struct Attributes(Vec<(String, String)>);

impl Attributes {
    fn of(element: &BytesStart) -> Self {
        let attributes = element
            .html_attributes()
            .with_checks(false)
            .flatten()
            .map(|attribute| {
                let value = attribute
                    .normalized_value(XmlVersion::Implicit1_0)
                    .unwrap_or_else(|_| attribute.value.clone());
                // What is too long stays so, but is not copied whole into every game.
                (
                    attribute.key.0.to_ascii_lowercase(),
                    value.trim().chars().take(Draft::LONGEST_TEXT + 1).collect(),
                )
            })
            .collect();
        Self(attributes)
    }

    fn get(&self, name: &str) -> &str {
        self.0.iter().find(|(key, _)| key == name).map_or("", |(_, value)| value)
    }
}

#[derive(Default)]
struct Tables {
    rules: HashMap<String, Rule>,
    players: HashMap<String, String>,
    /// How many players have had each name.
    names: HashMap<String, u32>,
    /// The name, the date and the rule of each.
    tournaments: HashMap<String, [String; 3]>,
}

impl Tables {
    fn add(&mut self, table: &str, row: &Attributes) {
        let id = row.get("id").to_owned();
        match table {
            "rule" => {
                let is_gomoku = row.get("name").to_lowercase().contains("gomoku");
                self.rules.insert(id, if is_gomoku { Rule::Standard } else { Rule::Renju });
            }
            "player" => {
                let name = format!("{} {}", row.get("name"), row.get("surname")).trim().to_owned();
                let namesakes = self.names.entry(name.clone()).or_default();
                *namesakes += 1;
                // Two people with one name must not become one player.
                let name = if *namesakes > 1 { format!("{name} #{id}") } else { name };
                self.players.insert(id, name);
            }
            _ => {
                let date = [row.get("start"), row.get("year")]
                    .into_iter()
                    .find(|date| !date.is_empty() && !date.starts_with("0000"));
                self.tournaments
                    .insert(id, [row.get("name"), date.unwrap_or(""), row.get("rule")].map(str::to_owned));
            }
        }
    }

    /// Packs all of a game but its moves, which are to follow.
    fn start_game(&self, game: &Attributes, raw: &mut Vec<u8>) -> Result<()> {
        let [event, date, rule] = self
            .tournaments
            .get(game.get("tournament"))
            .map_or([""; 3], |found| found.each_ref().map(String::as_str));
        let rule = self.rules.get(game.get("rule")).or(self.rules.get(rule)).unwrap_or(&Rule::Renju);
        let result = match game.get("bresult").replace(',', ".").parse::<f32>() {
            Ok(1.0) => "black",
            Ok(0.0) => "white",
            Ok(0.5) => "draw",
            _ if game.get("bresult").is_empty() => "",
            _ => bail!("bresult is {}, not 1, 0.5 or 0", quoted(game.get("bresult"))),
        };
        for (field, colour) in [(Field::BlackPlayer, "black"), (Field::WhitePlayer, "white")] {
            match (game.get(colour), self.players.get(game.get(colour))) {
                (_, Some(name)) => fields::pack(raw, field, name),
                ("", None) => {}
                (id, None) => fields::pack(raw, field, &format!("#{id}")),
            }
        }
        let rest = [
            (Field::Size, "15"),
            (Field::Rule, rule.name()),
            (Field::Result, result),
            (Field::Event, event),
            (Field::Date, date),
            (Field::Moves, ""),
        ];
        rest.into_iter().for_each(|(field, value)| fields::pack(raw, field, value));
        Ok(())
    }
}

fn failed(error: &quick_xml::Error, line: u64) -> Error {
    let ours = if let quick_xml::Error::Io(error) = error { error.get_ref() } else { None };
    ours.and_then(|error| error.downcast_ref().cloned()).unwrap_or_else(|| {
        // The library's own message names only the kind of error.
        let cause = std::error::Error::source(error).unwrap_or(error);
        Error::invalid(format!("bad XML: {cause}")).at_line(line)
    })
}

fn lenient_reader<R>(text: R) -> Reader<R> {
    let mut reader = Reader::from_reader(text);
    let config = reader.config_mut();
    (config.allow_dangling_amp, config.check_end_names, config.allow_unmatched_ends) = (true, false, true);
    reader
}

pub(super) fn read(text: &mut Text, feed: &mut dyn Feed) -> Result<()> {
    feed.parse_with(Arc::new(fields::unpack));
    let (mut reader, mut opened) = (lenient_reader(Rationed::new(text)), 0);
    let (mut tables, mut buffer, mut raw) = (Tables::default(), Vec::new(), Vec::new());
    // The line of the game being read, and whether it is readable so far.
    let mut game: Option<(u64, Result<()>)> = None;
    let (mut in_move, mut has_ended) = (false, false);
    loop {
        buffer.clear();
        reader.get_mut().renew();
        let line = reader.get_ref().text.line();
        let event = reader.read_event_into(&mut buffer).map_err(|error| failed(&error, line))?;
        if let Event::Start(element) | Event::Empty(element) = &event {
            match element.local_name().as_ref().to_ascii_lowercase().as_str() {
                table @ ("rule" | "player" | "tournament") => tables.add(table, &Attributes::of(element)),
                "game" => {
                    raw.clear();
                    let started = tables.start_game(&Attributes::of(element), &mut raw);
                    if let Some((line, _)) = game.replace((line, started)) {
                        feed.bad_record(Error::invalid("this game has no </game>").at_line(line))?;
                    }
                }
                name => in_move = name == "move" && game.is_some(),
            }
            // A reader keeps the name of every open element. A fresh one has none, so depth costs nothing.
            opened += element.len() + 1;
            if opened > LONGEST {
                (reader, opened) = (lenient_reader(reader.into_inner()), 0);
            }
        }
        let closed = match &event {
            Event::Empty(element) => Some(element.local_name()),
            Event::End(element) => Some(element.local_name()),
            _ => None,
        };
        if let Some(name) = closed {
            (in_move, has_ended) = (false, name.as_ref().eq_ignore_ascii_case("database"));
            match game.take_if(|_| name.as_ref().eq_ignore_ascii_case("game")) {
                Some((line, _)) if raw.len() > LONGEST => feed.bad_record(too_long("game").at_line(line))?,
                Some((line, Ok(()))) => feed.record(Some(line), &raw)?,
                Some((line, Err(error))) => feed.bad_record(error.at_line(line))?,
                None => {}
            }
        }
        let mut moves = |text: &str| {
            if in_move && raw.len() <= LONGEST {
                raw.extend(text.as_bytes());
            }
        };
        match event {
            Event::Text(text) => moves(&text),
            Event::CData(text) => moves(&text),
            Event::GeneralRef(name) => match name.resolve_char_ref() {
                Ok(Some(c)) => moves(if c.is_whitespace() { ' ' } else { c }.encode_utf8(&mut [0; 4])),
                _ => moves(resolve_predefined_entity(&name).unwrap_or(&format!("&{};", &*name))),
            },
            Event::Eof if has_ended && game.is_none() => return Ok(()),
            Event::Eof => {
                return Err(
                    Error::invalid("the file ends before </database>; is it cut short?").at_line(line)
                );
            }
            _ => {}
        }
    }
}
