//! Fields on their way to another thread. This is for readers whose library has split the fields already, which
//! still leave parsing the values to the workers.

use std::sync::Arc;

use super::{Field, Fields, Setting};
use crate::formats::parser::Parser;

// No byte of UTF-8 has either of these values.
const FIELD_MARK: u8 = 0xff;
const NAME_END: u8 = 0xfe;

/// What stands in place of a field's number before a tag.
const TAG: u8 = Field::COUNT as u8;

/// Adds a field to an unparsed record. Text that is appended to `raw` next extends its value.
pub(crate) fn pack(raw: &mut Vec<u8>, field: Field, value: &str) {
    raw.extend([FIELD_MARK, field as u8]);
    raw.extend(value.as_bytes());
}

/// Likewise, a tag.
pub(crate) fn pack_tag(raw: &mut Vec<u8>, name: &str, value: &str) {
    raw.extend([FIELD_MARK, TAG]);
    raw.extend(name.as_bytes());
    raw.push(NAME_END);
    raw.extend(value.as_bytes());
}

/// The parser of what [`pack`] and [`pack_tag`] make.
pub(crate) fn packed_parser(setting: Setting) -> Parser {
    Arc::new(move |raw, draft| unpack(raw).fill(&setting, draft))
}

pub(crate) fn unpack(raw: &[u8]) -> Fields<'_> {
    let mut fields = Fields::default();
    for (&field, value) in raw.split(|&byte| byte == FIELD_MARK).filter_map(<[u8]>::split_first) {
        if field == TAG {
            let mut parts = value.split(|&byte| byte == NAME_END).flat_map(str::from_utf8);
            fields.tags.extend(parts.next().zip(parts.next()));
        } else {
            fields.values[usize::from(field)] = str::from_utf8(value).ok();
        }
    }
    fields
}
