//! `rif`: the RenjuNet database, as XML. Its tables come first, so its games can be streamed.

use std::sync::Arc;

use foldhash::HashMap;
use quick_xml::{
    XmlVersion,
    escape::resolve_predefined_entity,
    events::{BytesRef, BytesStart, Event},
};

use super::{
    codec::{Codec, FileInfo, Reader},
    fields::{self, Field},
};
use crate::{
    error::{Error, Result, bail, quoted},
    formats::{
        feed::Feed,
        text::{LONGEST, LimitedText, Text, too_long},
    },
    record::LONGEST_DETAIL,
    rules::Rule,
};

pub(super) const CODEC: Codec =
    Codec { magic: None, reader: Reader::Text { looks_like, read }, encoder: None };

fn looks_like(head: &str, _: &FileInfo) -> bool {
    let has =
        |tag: &str| head.as_bytes().windows(tag.len()).any(|text| text.eq_ignore_ascii_case(tag.as_bytes()));
    head.trim_start().starts_with('<')
        && has("<database")
        && ["<games", "<rules", "<players", "<countries"].into_iter().any(has)
}

fn read(text: &mut Text, _: &FileInfo, feed: &mut dyn Feed) -> Result<()> {
    feed.parse_with(Arc::new(fields::parse_packed));
    let mut xml = lenient_reader(LimitedText::new(text));
    let mut database = Database::default();
    let mut buffer = Vec::new();
    let mut bytes_in_tags = 0;
    loop {
        buffer.clear();
        xml.get_mut().reset_limit();
        let line = xml.get_ref().line();
        match xml.read_event_into(&mut buffer).map_err(|error| bad_xml(&error, line))? {
            Event::Start(element) => {
                database.open(&element, line, feed)?;
                bytes_in_tags += element.len() + 1;
            }
            Event::Empty(element) => {
                database.open(&element, line, feed)?;
                database.close(element.local_name().as_ref(), feed)?;
            }
            Event::End(element) => database.close(element.local_name().as_ref(), feed)?,
            Event::Text(text) => database.add_text(&text),
            Event::CData(text) => database.add_text(&text),
            Event::GeneralRef(reference) => database.add_text(&resolve(&reference)),
            Event::Eof => return database.finish().map_err(|error| error.at_line(line)),
            _ => {}
        }
        // A reader keeps the name of every open element. A fresh one has none, so depth takes no memory.
        if bytes_in_tags > LONGEST {
            xml = lenient_reader(xml.into_inner());
            bytes_in_tags = 0;
        }
    }
}

fn lenient_reader<R>(text: R) -> quick_xml::Reader<R> {
    let mut reader = quick_xml::Reader::from_reader(text);
    let config = reader.config_mut();
    config.allow_dangling_amp = true;
    config.allow_unmatched_ends = true;
    config.check_end_names = false;
    reader
}

fn bad_xml(error: &quick_xml::Error, line: u64) -> Error {
    if let quick_xml::Error::Io(error) = error
        && let Some(ours) = error.get_ref().and_then(|inner| inner.downcast_ref::<Error>())
    {
        return ours.clone();
    }
    // The library's own message names only the kind of error.
    let cause = std::error::Error::source(error).unwrap_or(error);
    Error::invalid(format!("bad XML: {cause}")).at_line(line)
}

/// The text of `&name;`. Only XML's own five entities are expanded, never one that the file declares.
fn resolve(reference: &BytesRef) -> String {
    match reference.resolve_char_ref() {
        Ok(Some(c)) if c.is_whitespace() => " ".into(),
        Ok(Some(c)) => c.into(),
        _ => resolve_predefined_entity(reference).map_or_else(|| format!("&{};", &**reference), String::from),
    }
}

/// What has been read of the file so far.
#[derive(Default)]
struct Database {
    tables: Tables,
    game: Option<OpenGame>,
    /// The packed fields of the open game. Its moves come last, so that text can be added to them.
    raw: Vec<u8>,
    is_in_moves: bool,
    /// Whether the last element that closed was the database itself.
    has_ended: bool,
}

struct OpenGame {
    line: u64,
    /// What is wrong with its attributes.
    fault: Option<Error>,
}

impl Database {
    fn open(&mut self, element: &BytesStart, line: u64, feed: &mut dyn Feed) -> Result<()> {
        match element.local_name().as_ref().to_ascii_lowercase().as_str() {
            "rule" => self.tables.add_rule(&Attributes::of(element)),
            "player" => self.tables.add_player(&Attributes::of(element)),
            "tournament" => self.tables.add_tournament(&Attributes::of(element)),
            "game" => {
                self.raw.clear();
                let fault = self.tables.pack_game(&Attributes::of(element), &mut self.raw).err();
                if let Some(unclosed) = self.game.replace(OpenGame { line, fault }) {
                    feed.bad_record(Error::invalid("this game has no </game>").at_line(unclosed.line))?;
                }
            }
            name => self.is_in_moves = name == "move" && self.game.is_some(),
        }
        Ok(())
    }

    fn close(&mut self, name: &str, feed: &mut dyn Feed) -> Result<()> {
        self.is_in_moves = false;
        self.has_ended = name.eq_ignore_ascii_case("database");
        if !name.eq_ignore_ascii_case("game") {
            return Ok(());
        }
        let Some(OpenGame { line, fault }) = self.game.take() else { return Ok(()) };
        if self.raw.len() > LONGEST {
            return feed.bad_record(too_long("game").at_line(line));
        }
        match fault {
            Some(error) => feed.bad_record(error.at_line(line)),
            None => feed.record(Some(line), &self.raw),
        }
    }

    fn add_text(&mut self, text: &str) {
        if self.is_in_moves && self.raw.len() <= LONGEST {
            self.raw.extend(text.as_bytes());
        }
    }

    fn finish(&self) -> Result<()> {
        if !self.has_ended || self.game.is_some() {
            bail!("the file ends before </database>; is it cut short?");
        }
        Ok(())
    }
}

/// An element's attributes: each name in lower case, with its value.
struct Attributes(Vec<(String, String)>);

impl Attributes {
    fn of(element: &BytesStart) -> Self {
        let mut attributes = Vec::new();
        for attribute in element.html_attributes().with_checks(false).flatten() {
            // A value with an entity that the file declares stays as it is written.
            let value = attribute
                .normalized_value(XmlVersion::Implicit1_0)
                .unwrap_or_else(|_| attribute.value.clone());
            // An overlong value is cut to where it is still refused, so that not every game copies all of it.
            let value = value.trim().chars().take(LONGEST_DETAIL + 1).collect();
            attributes.push((attribute.key.0.to_ascii_lowercase(), value));
        }
        Self(attributes)
    }

    /// The value of an attribute; empty if it is missing.
    fn get(&self, name: &str) -> &str {
        self.0.iter().find(|(key, _)| key == name).map_or("", |(_, value)| value)
    }
}

/// What games refer to, by id.
#[derive(Default)]
struct Tables {
    rules: HashMap<String, Rule>,
    players: HashMap<String, String>,
    tournaments: HashMap<String, Tournament>,
    /// How many players have had each name.
    namesakes: HashMap<String, u32>,
}

#[derive(Default)]
struct Tournament {
    name: String,
    date: String,
    rule_id: String,
}

impl Tables {
    fn add_rule(&mut self, row: &Attributes) {
        let is_gomoku = row.get("name").to_lowercase().contains("gomoku");
        self.rules.insert(row.get("id").into(), if is_gomoku { Rule::Standard } else { Rule::Renju });
    }

    fn add_player(&mut self, row: &Attributes) {
        let id = row.get("id");
        let name = format!("{} {}", row.get("name"), row.get("surname")).trim().to_owned();
        let namesakes = self.namesakes.entry(name.clone()).or_default();
        *namesakes += 1;
        // Two people with one name must not become one player.
        let name = if *namesakes > 1 { format!("{name} #{id}") } else { name };
        self.players.insert(id.into(), name);
    }

    fn add_tournament(&mut self, row: &Attributes) {
        let is_known = |date: &&str| !date.is_empty() && !date.starts_with("0000");
        let date = [row.get("start"), row.get("year")].into_iter().find(is_known).unwrap_or("");
        let tournament =
            Tournament { name: row.get("name").into(), date: date.into(), rule_id: row.get("rule").into() };
        self.tournaments.insert(row.get("id").into(), tournament);
    }

    /// Packs all of a game but its moves, which are to follow.
    fn pack_game(&self, game: &Attributes, raw: &mut Vec<u8>) -> Result<()> {
        let unknown = Tournament::default();
        let tournament = self.tournaments.get(game.get("tournament")).unwrap_or(&unknown);
        let rule = self.rules.get(game.get("rule")).or(self.rules.get(&tournament.rule_id));
        fields::pack(raw, Field::Result, result_of_score(game.get("bresult"))?);
        self.pack_player(Field::BlackPlayer, game.get("black"), raw);
        self.pack_player(Field::WhitePlayer, game.get("white"), raw);
        fields::pack(raw, Field::Size, "15");
        fields::pack(raw, Field::Rule, rule.unwrap_or(&Rule::Renju).name());
        fields::pack(raw, Field::Event, &tournament.name);
        fields::pack(raw, Field::Date, &tournament.date);
        fields::pack(raw, Field::Moves, "");
        Ok(())
    }

    fn pack_player(&self, field: Field, id: &str, raw: &mut Vec<u8>) {
        if let Some(name) = self.players.get(id) {
            fields::pack(raw, field, name);
        } else if !id.is_empty() {
            fields::pack(raw, field, &format!("#{id}"));
        }
    }
}

/// The result that Black's score stands for.
fn result_of_score(score: &str) -> Result<&'static str> {
    Ok(match score.replace(',', ".").parse::<f32>() {
        Ok(1.0) => "black",
        Ok(0.0) => "white",
        Ok(0.5) => "draw",
        _ if score.is_empty() => "",
        _ => bail!("bresult is {}, not 1, 0.5 or 0", quoted(score)),
    })
}
