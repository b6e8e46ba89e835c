//! `rif`: the RenjuNet database, as XML. Its tables come first, so its games can be streamed.

mod tables;

use quick_xml::events::BytesStart;

use self::tables::{Attributes, Tables};
use super::{
    codec::{Codec, FileInfo, Reader},
    fields::{self, Field, Setting},
    spellings::termination_in,
    xml::{self, Document, has_tag},
};
use crate::{
    error::{Error, Result, bail},
    formats::{
        feed::Feed,
        text::{LONGEST, Text, too_long},
    },
};

pub(super) const CODEC: Codec =
    Codec { magic: None, reader: Reader::Text { looks_like, read }, encoder: None };

fn looks_like(head: &str, _: &FileInfo) -> bool {
    has_tag(head, "<database")
        && ["<games", "<rules", "<players", "<countries"].iter().any(|tag| has_tag(head, tag))
}

fn read(text: &mut Text, input: &FileInfo, feed: &mut dyn Feed) -> Result<()> {
    feed.parse_with(fields::packed_parser(Setting::of(input)));
    xml::read(text, &mut Database::default(), feed)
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

impl Document for Database {
    fn open(&mut self, name: &str, element: &BytesStart, line: u64, feed: &mut dyn Feed) -> Result<()> {
        match name {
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
        self.has_ended = name == "database";
        if name != "game" {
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
