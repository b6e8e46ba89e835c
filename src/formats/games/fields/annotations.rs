//! The fields `tags` and `annotations`, which are JSON in every format.

use indexmap::IndexMap;
use serde::Deserialize;
use serde_json::Value;

use crate::{
    board::Point,
    record::{Annotation, Candidate, Draft},
};

/// Names with their values: a text, or a list of them where a name has several.
type Named = IndexMap<String, Value>;

/// `None` if a value is anything but texts, numbers and truth values.
fn pairs_of(named: &Named) -> Option<Vec<(&str, String)>> {
    let mut pairs = Vec::new();
    for (name, value) in named {
        for value in value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice) {
            match value {
                Value::String(text) => pairs.push((name.as_str(), text.clone())),
                Value::Number(_) | Value::Bool(_) => pairs.push((name.as_str(), value.to_string())),
                Value::Null => {}
                Value::Array(_) | Value::Object(_) => return None,
            }
        }
    }
    Some(pairs)
}

/// Returns whether `text` has the form of the field.
pub(super) fn read_tags(text: &str, draft: &mut Draft) -> bool {
    if draft.entries.are_skipped && !draft.entries.keeps_table_tags {
        return true;
    }
    let Ok(named) = serde_json::from_str(text) else { return false };
    let Some(tags) = pairs_of(&named) else { return false };
    tags.iter().for_each(|(name, value)| draft.entries.push_tag(name, value));
    true
}

/// The JSON of an [`Annotation`].
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    ply: usize,
    comment: Option<String>,
    #[serde(default)]
    marks: Named,
    milliseconds: Option<u32>,
    evaluation: Option<i32>,
    #[serde(default)]
    candidates: Vec<WrittenCandidate>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenCandidate {
    #[serde(rename = "move")]
    point: String,
    score: Option<i16>,
    weight: Option<u16>,
}

impl WrittenCandidate {
    fn read(&self) -> Option<Candidate> {
        let point = if self.point == "--" { None } else { Some(self.point.parse::<Point>().ok()?) };
        Some(Candidate { point, score: self.score, weight: self.weight })
    }
}

/// Likewise. The draft must have its moves.
pub(super) fn read_annotations(text: &str, draft: &mut Draft) -> bool {
    if draft.entries.are_skipped {
        return true;
    }
    let before = draft.entries.bytes.len();
    let is_read = add_annotations(text, draft).is_some();
    if !is_read {
        draft.entries.bytes.truncate(before);
    }
    is_read
}

fn add_annotations(text: &str, draft: &mut Draft) -> Option<()> {
    let all: Vec<Written> = serde_json::from_str(text).ok()?;
    let last_ply = draft.plies() + 1;
    if !all.is_sorted_by(|a, b| a.ply < b.ply) || all.last().is_some_and(|last| last.ply > last_ply) {
        return None;
    }
    for written in &all {
        let marks = pairs_of(&written.marks)?;
        draft.entries.push_annotation(&Annotation {
            ply: written.ply,
            comment: written.comment.as_deref(),
            marks: marks.iter().map(|(name, value)| (*name, value.as_str())).collect(),
            milliseconds: written.milliseconds,
            evaluation: written.evaluation,
            candidates: written.candidates.iter().map(WrittenCandidate::read).collect::<Option<_>>()?,
        });
    }
    Some(())
}
