//! What a file says about one move.

use indexmap::IndexMap;
use serde::{Serialize, Serializer, ser::SerializeMap};

use crate::{
    board::{Colour, Point},
    rules::Move,
};

/// What a file says about one move. See [`Record::annotations`](crate::Record::annotations).
#[derive(Debug, Default, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Annotation<'a> {
    /// The number of the move, from 1. In a training sample, that may be the move after its last. At 0 stands
    /// what comes before the first move.
    pub ply: usize,
    /// Its comment.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub comment: Option<&'a str>,
    /// Its other properties by name, such as SGF's labels. A name comes again for each further value.
    #[serde(skip_serializing_if = "Vec::is_empty", serialize_with = "by_name")]
    pub marks: Vec<(&'a str, &'a str)>,
    /// The time that it took.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub milliseconds: Option<u32>,
    /// The engine's score, in its own units and from the side of the player who moved.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub evaluation: Option<i32>,
    /// The moves that the engine weighed. The first is the one that it chose.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub candidates: Vec<Candidate>,
}

/// A move that an engine weighed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Candidate {
    /// Where; `None` for a pass.
    #[serde(rename = "move", serialize_with = "point_or_pass")]
    pub point: Option<Point>,
    /// Its evaluation, from the side of the player to move.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score: Option<i16>,
    /// Its share of a training target, out of 65,535.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub weight: Option<u16>,
}

impl Candidate {
    pub(crate) fn at(point: Option<Point>) -> Self {
        Self { point, score: None, weight: None }
    }

    pub(crate) fn as_move(self, colour: Colour) -> Move {
        self.point.map_or(Move::pass(colour), |point| Move::play(colour, point))
    }
}

fn point_or_pass<S: Serializer>(point: &Option<Point>, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(&Candidate::at(*point).as_move(Colour::Black))
}

fn by_name<S: Serializer>(pairs: &[(&str, &str)], serializer: S) -> Result<S::Ok, S::Error> {
    ByName(pairs).serialize(serializer)
}

/// Tags or marks as a map. A name with several values has a list of them.
pub(crate) struct ByName<'a>(pub &'a [(&'a str, &'a str)]);

impl Serialize for ByName<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut values = IndexMap::<&str, Vec<&str>>::new();
        self.0.iter().for_each(|&(name, value)| values.entry(name).or_default().push(value));
        let mut map = serializer.serialize_map(Some(values.len()))?;
        for (name, values) in values {
            match values[..] {
                [only] => map.serialize_entry(name, only)?,
                _ => map.serialize_entry(name, &values)?,
            }
        }
        map.end()
    }
}
