//! Streaming through XML, for the databases that are published in it.

use quick_xml::{
    escape::resolve_predefined_entity,
    events::{BytesRef, BytesStart, Event},
};

use crate::{
    error::{Error, Result},
    formats::{
        feed::Feed,
        text::{LONGEST, LimitedText, Text},
    },
};

/// What a format does with the parts of its file. Names are in lower case.
pub(super) trait Document {
    fn open(&mut self, name: &str, element: &BytesStart, line: u64, feed: &mut dyn Feed) -> Result<()>;
    fn close(&mut self, name: &str, feed: &mut dyn Feed) -> Result<()>;
    fn add_text(&mut self, text: &str);
    /// Fails if the file should not end here.
    fn finish(&self) -> Result<()>;
}

/// Whether the start of a file is XML, and has `tag` in any letter case.
pub(super) fn has_tag(head: &str, tag: &str) -> bool {
    head.trim_start().starts_with('<')
        && head.as_bytes().windows(tag.len()).any(|text| text.eq_ignore_ascii_case(tag.as_bytes()))
}

pub(super) fn read(text: &mut Text, document: &mut impl Document, feed: &mut dyn Feed) -> Result<()> {
    let name_of = |element: &BytesStart| element.local_name().as_ref().to_ascii_lowercase();
    let mut xml = lenient_reader(LimitedText::new(text));
    let mut buffer = Vec::new();
    let mut bytes_in_tags = 0;
    loop {
        buffer.clear();
        xml.get_mut().reset_limit();
        let line = xml.get_ref().line();
        match xml.read_event_into(&mut buffer).map_err(|error| bad_xml(&error, line))? {
            Event::Start(element) => {
                document.open(&name_of(&element), &element, line, feed)?;
                bytes_in_tags += element.len() + 1;
            }
            Event::Empty(element) => {
                document.open(&name_of(&element), &element, line, feed)?;
                document.close(&name_of(&element), feed)?;
            }
            Event::End(element) => {
                document.close(&element.local_name().as_ref().to_ascii_lowercase(), feed)?
            }
            Event::Text(text) => document.add_text(&text),
            Event::CData(text) => document.add_text(&text),
            Event::GeneralRef(reference) => document.add_text(&resolve(&reference)),
            Event::Eof => return document.finish().map_err(|error| error.at_line(line)),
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
