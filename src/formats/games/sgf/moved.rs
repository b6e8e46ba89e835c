//! What one game of a merged tree says about the moves that it shares. That moves to the game's leaf, and back when the
//! line is read as a game:
//!
//! ```text
//! ;B[hh](;W[ii];PB[Ann]C[Move 1: solid]ATMOVE[1:C:solid])(;W[hi];PB[Bo])
//! ```
//!
//! The comment is only a copy, for editors, which show no property that they do not know.

use std::borrow::Cow;

use memchr::memmem;

use super::{
    annotations::reads_as_book_or_time,
    properties::{Property, Token, for_each_token, joined, text_of},
};
use crate::error::Result;

const AT_MOVE: &str = "ATMOVE";

/// Properties, each with its ply, which is 0 for the root.
#[derive(Default)]
pub(super) struct Moved<'a>(Vec<(usize, Property<'a>)>);

impl<'a> Moved<'a> {
    /// Adds the properties in `text`.
    pub fn add(&mut self, ply: usize, text: &'a [u8]) -> Result<()> {
        for_each_token(text, |token| {
            if let Token::Value(property) = token {
                self.0.push((ply, property));
            }
            Ok(())
        })
    }

    /// The properties for the leaf.
    pub fn text(&self) -> Vec<u8> {
        let comment = Some(self.comment()).filter(|comment| !comment.is_empty());
        let values = self.0.iter().map(|(ply, property)| {
            (AT_MOVE, [format!("{ply}:{}:", property.name()).as_bytes(), property.value].concat())
        });
        joined(comment.map(|comment| ("C", comment)).into_iter().chain(values).collect())
    }

    fn comment(&self) -> Vec<u8> {
        let is_prose = |text: Cow<str>| !reads_as_book_or_time(&text);
        let comments =
            self.0.iter().filter(|(_, property)| property.word == b"C" && is_prose(property.text()));
        let paragraphs = comments.map(|(ply, comment)| {
            let label = if *ply == 0 { String::new() } else { format!("Move {ply}: ") };
            [label.as_bytes(), comment.value].concat()
        });
        paragraphs.collect::<Vec<_>>().join(&b"\n\n"[..])
    }

    /// Takes out of a node what [`Self::text`] has put there, for a line of `plies` moves.
    fn take_from(node: &mut Vec<Property<'a>>, plies: usize) -> Self {
        let mut moved = Self::default();
        node.retain(|property| {
            let found = decomposed(*property).filter(|&(ply, _)| ply <= plies);
            moved.0.extend(found);
            found.is_none()
        });
        let copy = moved.comment();
        node.retain(|property| copy.is_empty() || property.word != b"C" || property.value != copy);
        moved
    }
}

fn decomposed(property: Property<'_>) -> Option<(usize, Property<'_>)> {
    let mut parts = property.value.splitn(3, |&byte| byte == b':');
    let (ply, word, value) = (parts.next()?, parts.next()?, parts.next()?);
    let inner = Property { word, value };
    let is_name = !word.is_empty() && word.iter().all(u8::is_ascii_uppercase);
    let ply = str::from_utf8(ply).ok()?.parse().ok()?;
    (property.word == AT_MOVE.as_bytes() && is_name && !inner.is_move()).then_some((ply, inner))
}

/// A line of play, from after its `(;`, with all that was moved back in its place.
pub(super) fn restored(line: &[u8]) -> Result<Cow<'_, [u8]>> {
    if memmem::find(line, AT_MOVE.as_bytes()).is_none() {
        return Ok(line.into());
    }
    let mut nodes = vec![Vec::new()];
    let mut node_of_ply = vec![0];
    for_each_token(line, |token| {
        let last = nodes.len() - 1;
        match token {
            Token::Node => nodes.push(Vec::new()),
            Token::Value(property) => {
                node_of_ply.extend(property.is_move().then_some(last));
                nodes[last].push(property);
            }
            Token::Open | Token::Close => {}
        }
        Ok(())
    })?;
    for leaf in 0..nodes.len() {
        for (ply, property) in Moved::take_from(&mut nodes[leaf], node_of_ply.len() - 1).0 {
            nodes[node_of_ply[ply]].push(property);
        }
    }
    Ok(nodes.iter().map(text_of).collect::<Vec<_>>().join(&b';').into())
}
