//! A record's moves and variations as one tree, with what is drawn and said at each position.

use foldhash::HashMap;
use indexmap::IndexSet;
use serde::{Serialize, Serializer};

use super::{
    annotations::{reads_as_book_or_time, states_book_or_time},
    names,
    points::{read_move, read_point},
    properties::{Property, Token, for_each_token},
};
use crate::{
    board::{Colour, Point, Size},
    error::Result,
    names::named,
    record::{Entry, RawRecord, Record},
    rules::Move,
};

/// A record's moves with all its variations.
///
/// ```
/// use fivescan::{MoveTree, Scan};
///
/// let record = Scan::from_bytes("a.sgf", b"(;B[hh](;W[ii])(;W[hi]C[solid]))").nth(0)?.unwrap();
/// let tree = MoveTree::of(&record.record())?;
/// assert_eq!(tree.nodes[3].parent, 1);
/// assert!(tree.nodes[3].notes.as_ref().unwrap().comments.contains("solid"));
/// # Ok::<(), fivescan::Error>(())
/// ```
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct MoveTree {
    /// The first is the position before any move, and then comes the main line. Each node is after its parent and its
    /// elder siblings.
    pub nodes: Vec<TreeNode>,
    /// How many variations it lacks, as they set up or remove stones.
    pub left_out: usize,
    /// Whether the record has a property of a move that [`Notes`] have no place for.
    #[serde(skip)]
    pub(crate) has_other_marks: bool,
    #[serde(skip)]
    children: HashMap<(u32, Move), u32>,
}

/// A move in a [`MoveTree`].
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct TreeNode {
    /// The place of the node before it. That of the first is its own.
    pub parent: u32,
    /// The move; `None` in the first. In JSON it has its colour, as `b:h8`.
    #[serde(rename = "move", serialize_with = "with_colour")]
    pub played: Option<Move>,
    /// What is said of the position after it.
    #[serde(flatten)]
    pub notes: Option<Box<Notes>>,
}

fn with_colour<S: Serializer>(played: &Option<Move>, serializer: S) -> Result<S::Ok, S::Error> {
    played.map(|stone| format!("{}:{stone}", &stone.colour().name()[..1])).serialize(serializer)
}

named! {
    /// What a mark on the board looks like.
    pub enum Shape ("shape") {
        /// SGF's `MA`, and RenLib's only mark.
        Cross = "cross",
        /// `CR`.
        Circle = "circle",
        /// `SQ`.
        Square = "square",
        /// `TR`.
        Triangle = "triangle",
    }
}

/// What is drawn and said at one position.
#[derive(Debug, Default, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Notes {
    /// Its comments, each once.
    #[serde(skip_serializing_if = "IndexSet::is_empty")]
    pub comments: IndexSet<String>,
    /// Text on the board. A label on the node's own move is RenLib's name for that move, and shows before it is played.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub labels: Vec<(Point, String)>,
    /// Marks on the board.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub marks: Vec<(Point, Shape)>,
    /// The node's name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// Whether the move is marked as one to look at.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_marked: bool,
    /// Whether a library opens here.
    #[serde(skip)]
    pub(crate) is_start: bool,
}

impl Notes {
    /// A point keeps its first label and its first mark. Returns whether any other was dropped.
    fn merge(&mut self, other: Self) -> bool {
        fn add<T: PartialEq>(own: &mut Vec<(Point, T)>, others: Vec<(Point, T)>) -> bool {
            if own.is_empty() {
                *own = others;
                return false;
            }
            let mut is_any_dropped = false;
            for new in others {
                match own.iter().find(|old| old.0 == new.0) {
                    Some(old) => is_any_dropped |= *old != new,
                    None => own.push(new),
                }
            }
            is_any_dropped
        }
        self.comments.extend(other.comments);
        self.name = self.name.take().or(other.name);
        self.is_marked |= other.is_marked;
        self.is_start |= other.is_start;
        add(&mut self.labels, other.labels) | add(&mut self.marks, other.marks)
    }

    /// `None` if there is no place for the property.
    fn of(name: &str, value: &str, size: Size) -> Option<Self> {
        let point =
            |letters: &str| read_point(letters.as_bytes(), size).ok().filter(|&point| size.contains(point));
        let mut notes = Self::default();
        match name {
            "C" => notes.comments.extend(Some(value.to_owned()).filter(|text| !text.trim().is_empty())),
            "N" => notes.name = Some(value.into()),
            "HO" => notes.is_marked = true,
            "START" => notes.is_start = true,
            "LB" => {
                let (letters, text) = value.split_once(':')?;
                notes.labels.push((point(letters)?, text.into()));
            }
            _ => {
                let shape = Shape::ALL[["MA", "CR", "SQ", "TR"].iter().position(|known| *known == name)?];
                let (first, last) = value.split_once(':').unwrap_or((value, value));
                let (first, last) = (point(first)?, point(last)?);
                for rank in first.rank.min(last.rank)..=first.rank.max(last.rank) {
                    let cols = first.col.min(last.col)..=first.col.max(last.col);
                    notes.marks.extend(cols.map(|col| (Point { col, rank }, shape)));
                }
            }
        }
        Some(notes)
    }
}

impl Default for MoveTree {
    fn default() -> Self {
        let root = TreeNode { parent: 0, played: None, notes: None };
        Self { nodes: vec![root], left_out: 0, has_other_marks: false, children: HashMap::default() }
    }
}

impl MoveTree {
    /// The tree of `record`. Variations that begin with the same move are one, and what a node without a move says goes
    /// to the position that it stands in.
    ///
    /// # Errors
    /// If a variation cannot be read.
    pub fn of(record: &Record) -> Result<Self> {
        Self::of_raw(&record.raw)
    }

    pub(crate) fn of_raw(record: &RawRecord) -> Result<Self> {
        let (mut tree, size, played) = (Self::default(), record.size(), record.played());
        played.iter().fold(0, |parent, &stone| tree.child(parent, stone));
        for (ply, entry) in record.entries.iter() {
            let node = ply.min(played.len()) as u32;
            match entry {
                Entry::Comment(text) => tree.note(node, Notes::of("C", text, size)),
                Entry::Mark(name, value) => tree.note(node, Notes::of(name, value, size)),
                Entry::Variations(text) => tree
                    .add_variations(node, text.as_bytes(), size)
                    .map_err(|error| error.without_line().within("a variation cannot be read"))?,
                _ => {}
            }
        }
        Ok(tree)
    }

    /// It is added if it is new.
    fn child(&mut self, parent: u32, stone: Move) -> u32 {
        *self.children.entry((parent, stone)).or_insert_with(|| {
            self.nodes.push(TreeNode { parent, played: Some(stone), notes: None });
            self.nodes.len() as u32 - 1
        })
    }

    fn note(&mut self, node: u32, notes: Option<Notes>) {
        self.has_other_marks |= match notes {
            Some(notes) if notes == Notes::default() => false,
            Some(notes) => self.nodes[node as usize].notes.get_or_insert_default().merge(notes),
            None => true,
        };
    }

    fn add_variations(&mut self, from: u32, text: &[u8], size: Size) -> Result<()> {
        // `None` within a variation that is left out.
        let mut here = Some(from);
        let mut forks = Vec::new();
        let mut properties: Vec<Property> = Vec::new();
        for_each_token(text, |token| {
            if let Token::Value(property) = token {
                properties.push(property);
                return Ok(());
            }
            here = here.map(|node| self.add_node(node, &properties, size)).transpose()?.flatten();
            properties.clear();
            match token {
                Token::Open => forks.push(here),
                Token::Close => here = forks.pop().unwrap_or(Some(from)),
                _ => {}
            }
            Ok(())
        })
    }

    /// Returns the position after a node of SGF, unless it sets up stones.
    fn add_node(&mut self, mut node: u32, properties: &[Property], size: Size) -> Result<Option<u32>> {
        if properties.iter().any(|property| names::is_setup(&property.name())) {
            self.left_out += 1;
            return Ok(None);
        }
        for property in properties.iter().filter(|property| property.is_move()) {
            let colour = if property.name() == "B" { Colour::Black } else { Colour::White };
            node = self.child(node, read_move(colour, property.value, size)?);
        }
        let reads_comment = !states_book_or_time(properties);
        for property in properties.iter().filter(|property| !property.is_move()) {
            let (name, text) = (property.name(), property.text());
            if name == "MS" && text.is_empty() {
                continue;
            }
            let is_of_clock = name == "C" && reads_comment && reads_as_book_or_time(&text);
            self.note(node, Notes::of(&name, &text, size).filter(|_| !is_of_clock));
        }
        Ok(Some(node))
    }

    /// Adds the lines of `other`.
    pub(crate) fn merge(&mut self, other: Self) {
        let mut places_here = Vec::with_capacity(other.nodes.len());
        for TreeNode { parent, played, notes } in other.nodes {
            let node = played.map_or(0, |stone| self.child(places_here[parent as usize], stone));
            places_here.push(node);
            notes.into_iter().for_each(|notes| self.note(node, Some(*notes)));
        }
        self.left_out += other.left_out;
        self.has_other_marks |= other.has_other_marks;
    }

    /// How many lines of play it has.
    pub fn lines(&self) -> usize {
        let mut is_leaf = vec![true; self.nodes.len()];
        self.nodes.iter().for_each(|node| is_leaf[node.parent as usize] = false);
        is_leaf.into_iter().filter(|&is_leaf| is_leaf).count()
    }
}
