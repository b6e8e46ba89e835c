//! `offline`: RenjuOffline's `games.xml`. Each field of a `<game>` is an element within it.

use quick_xml::events::BytesStart;

use super::{
    codec::{Codec, FileInfo, Reader},
    fields::{self, Field, Setting},
    spellings::is_unknown_rule,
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
    ["<root", "<game", "<board", "<black"].iter().all(|tag| has_tag(head, tag))
}

fn read(text: &mut Text, input: &FileInfo, feed: &mut dyn Feed) -> Result<()> {
    feed.parse_with(fields::packed_parser(Setting::of(input)));
    xml::read(text, &mut Games::default(), feed)
}

#[derive(Default)]
struct Games {
    open: Option<Game>,
    /// Whether the last element that closed was the root.
    has_ended: bool,
}

#[derive(Default)]
struct Game {
    line: u64,
    /// The name and the text of each element so far.
    fields: Vec<(String, String)>,
    is_in_field: bool,
    /// Past the limit, nothing more is kept.
    bytes: usize,
}

impl Document for Games {
    fn open(&mut self, name: &str, _: &BytesStart, line: u64, feed: &mut dyn Feed) -> Result<()> {
        if name == "game" {
            if let Some(unclosed) = self.open.replace(Game { line, ..Game::default() }) {
                feed.bad_record(Error::invalid("this game has no </game>").at_line(unclosed.line))?;
            }
        } else if let Some(game) = &mut self.open {
            game.is_in_field = game.has_room_for(name);
            game.fields.extend(game.is_in_field.then(|| (name.into(), String::new())));
        }
        Ok(())
    }

    fn close(&mut self, name: &str, feed: &mut dyn Feed) -> Result<()> {
        self.has_ended = name == "root";
        self.open.iter_mut().for_each(|game| game.is_in_field = false);
        let Some(game) = self.open.take_if(|_| name == "game") else { return Ok(()) };
        match game.packed() {
            Ok(raw) => feed.record(Some(game.line), &raw),
            Err(error) => feed.bad_record(error.at_line(game.line)),
        }
    }

    fn add_text(&mut self, text: &str) {
        if let Some(game) = self.open.as_mut().filter(|game| game.is_in_field)
            && game.has_room_for(text)
            && let Some((_, so_far)) = game.fields.last_mut()
        {
            so_far.push_str(text);
        }
    }

    fn finish(&self) -> Result<()> {
        if !self.has_ended || self.open.is_some() {
            bail!("the file ends before </root>; is it cut short?");
        }
        Ok(())
    }
}

impl Game {
    fn has_room_for(&mut self, text: &str) -> bool {
        self.bytes += text.len();
        self.bytes <= LONGEST
    }

    fn get(&self, wanted: &str) -> Option<&str> {
        self.fields.iter().find(|(name, _)| name == wanted).map(|(_, text)| text.trim())
    }

    fn packed(&self) -> Result<Vec<u8>> {
        if self.bytes > LONGEST {
            return Err(too_long("game"));
        }
        let Some(moves) = self.get("board") else { bail!("this game has no <board>") };
        let mut raw = Vec::new();
        fields::pack(&mut raw, Field::Size, "15");
        // A game that never began has the time 0.
        let mut times = ["start_time", "creation_time"].into_iter().filter_map(|name| self.get(name));
        fields::pack(&mut raw, Field::Date, times.find(|time| !matches!(*time, "" | "0")).unwrap_or(""));
        for (name, text) in &self.fields {
            let text = text.trim();
            match name.as_str() {
                "board" => fields::pack(&mut raw, Field::Moves, text),
                "black" => fields::pack(&mut raw, Field::BlackPlayer, text),
                "white" => fields::pack(&mut raw, Field::WhitePlayer, text),
                "winner" => fields::pack(&mut raw, Field::Result, text),
                "winby" => fields::pack(&mut raw, Field::Termination, text),
                "rule" if is_unknown_rule(text) => fields::pack_tag(&mut raw, "rule_name", text),
                "rule" => fields::pack(&mut raw, Field::Rule, text),
                "moves" if text == moves => {}
                _ => fields::pack_tag(&mut raw, name, text),
            }
        }
        Ok(raw)
    }
}
