//! `rif`: the RenjuNet database, as XML. Its tables come first, so its games can be streamed.

mod tables;

use quick_xml::{
    escape::resolve_predefined_entity,
    events::{BytesRef, BytesStart, Event},
};

use self::tables::{Attributes, Tables};
use super::{
    codec::{Codec, FileInfo, Reader},
    fields::{self, Field, Setting},
    spellings::termination_in,
};
use crate::{
    error::{Error, Result, bail},
    formats::{
        feed::Feed,
        text::{LONGEST, LimitedText, Text, too_long},
    },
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

fn read(text: &mut Text, input: &FileInfo, feed: &mut dyn Feed) -> Result<()> {
    feed.parse_with(fields::packed_parser(Setting::of(input)));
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
    /// The packed fields of the open game, but for the next two.
    raw: Vec<u8>,
    moves: String,
    info: String,
    /// Which of those two the text that is met belongs to.
    open_element: Option<Element>,
    /// Whether the last element that closed was the database itself.
    has_ended: bool,
}

#[derive(Clone, Copy)]
enum Element {
    Move,
    Info,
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
            table @ ("country" | "city") => self.tables.add_place(table, &Attributes::of(element)),
            "game" => {
                self.raw.clear();
                self.moves.clear();
                self.info.clear();
                let fault = self.tables.pack_game(&Attributes::of(element), &mut self.raw).err();
                if let Some(unclosed) = self.game.replace(OpenGame { line, fault }) {
                    feed.bad_record(Error::invalid("this game has no </game>").at_line(unclosed.line))?;
                }
            }
            "move" => self.open_element = Some(Element::Move),
            "info" => self.open_element = Some(Element::Info),
            _ => self.open_element = None,
        }
        Ok(())
    }

    fn close(&mut self, name: &str, feed: &mut dyn Feed) -> Result<()> {
        self.open_element = None;
        self.has_ended = name.eq_ignore_ascii_case("database");
        if !name.eq_ignore_ascii_case("game") {
            return Ok(());
        }
        let Some(OpenGame { line, fault }) = self.game.take() else { return Ok(()) };
        fields::pack(&mut self.raw, Field::Moves, &self.moves);
        fields::pack_tag(&mut self.raw, "info", self.info.trim());
        if let Some(termination) = termination_in(&self.info) {
            fields::pack(&mut self.raw, Field::Termination, termination.name());
        }
        if self.raw.len() > LONGEST {
            return feed.bad_record(too_long("game").at_line(line));
        }
        match fault {
            Some(error) => feed.bad_record(error.at_line(line)),
            None => feed.record(Some(line), &self.raw),
        }
    }

    fn add_text(&mut self, text: &str) {
        let so_far = match self.open_element.filter(|_| self.game.is_some()) {
            Some(Element::Move) => &mut self.moves,
            Some(Element::Info) => &mut self.info,
            None => return,
        };
        if so_far.len() <= LONGEST {
            so_far.push_str(text);
        }
    }

    fn finish(&self) -> Result<()> {
        if !self.has_ended || self.game.is_some() {
            bail!("the file ends before </database>; is it cut short?");
        }
        Ok(())
    }
}
