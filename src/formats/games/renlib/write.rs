//! Records as one library.

use encoding_rs::{Encoding, UTF_8};

use super::{
    node::{
        HAS_COMMENT, HAS_LABEL, HAS_NO_MOVE, HAS_SIBLING, HEADER_BYTES, IS_LEAF, IS_MARKED, IS_START, MAGIC,
        TITLE_END,
    },
    tree::MOST_NODES,
};
use crate::{
    board::{Colour, Point, Size},
    error::{Result, bail, quoted},
    formats::{
        games::sgf::{MoveTree, Notes, Shape, TreeNode},
        loss::{Loss, Losses},
        text::encoding_named,
    },
    record::RawRecord,
    rules::{Move, Rule},
};

const VERSION: [u8; 2] = [3, 0];
/// The further flags of a node with a label.
const LABEL_FLAGS: [u8; 2] = [0, 1];

/// The lines of all the records so far.
pub(crate) struct Library {
    tree: MoveTree,
    /// How many lines they had by themselves.
    lines: usize,
    encoding: &'static Encoding,
}

impl Default for Library {
    fn default() -> Self {
        Self { tree: MoveTree::default(), lines: 0, encoding: UTF_8 }
    }
}

impl Library {
    pub fn set_encoding(&mut self, label: &str) -> Result<()> {
        self.encoding = encoding_named(label)?;
        if self.encoding.output_encoding() != self.encoding {
            bail!(Unsupported, "a library cannot hold text in {}", self.encoding.name());
        }
        Ok(())
    }

    /// The tree that `record` adds to a library, and what it loses there. It is refused if it would come back as
    /// another game.
    pub fn part_of(record: &RawRecord) -> Result<(MoveTree, Losses)> {
        if record.size() != Size::STANDARD || !record.setup().is_empty() {
            bail!(Refused, "lib holds only moves from an empty 15x15 board; use sgf");
        }
        let tree = MoveTree::of_raw(record)?;
        for node in &tree.nodes {
            let due = tree.nodes[node.parent as usize]
                .played
                .map_or(Colour::Black, |before| before.colour().other());
            let is_off_the_board =
                |stone: Move| stone.point().is_some_and(|point| !Size::STANDARD.contains(point));
            if node.played.is_some_and(|stone| stone.colour() != due || is_off_the_board(stone)) {
                bail!(Refused, "lib cannot hold a move out of turn or off the board; use sgf");
            }
        }
        let losses = Losses::of(record)
            .without(&[Loss::MoveOrder, Loss::Rule, Loss::Comments, Loss::Variations])
            .with(Loss::Rule, record.flags.rule().is_some_and(|rule| rule != Rule::Renju))
            .with(Loss::Comments, record.has_notes_beyond_moves())
            .with(Loss::Variations, tree.left_out > 0);
        Ok((tree, losses))
    }

    pub fn add(&mut self, part: MoveTree) -> Result<()> {
        self.lines += part.lines().max(1);
        self.tree.merge(part);
        check_nodes(self.tree.nodes.len())
    }

    /// The file, and what only the whole loses.
    pub fn finish(self) -> Result<(Vec<u8>, Losses)> {
        let shares_lines = self.tree.lines().max(1) < self.lines;
        let mut outline = Outline { has_lost_marks: self.tree.has_other_marks, nodes: Vec::new() };
        outline.fill(self.tree.nodes);
        check_nodes(outline.nodes.len())?;
        let mut out = [MAGIC, &VERSION].concat();
        out.resize(HEADER_BYTES, 0xff);
        outline.write(self.encoding, &mut out)?;
        let is_ascii = outline.nodes.iter().all(|node| node.comment.is_ascii() && node.label.is_ascii());
        let losses = Losses::default()
            .with(Loss::SharedLines, shares_lines)
            .with(Loss::OtherMarks, outline.has_lost_marks)
            .with(Loss::Unicode, self.encoding == UTF_8 && !is_ascii);
        Ok((out, losses))
    }
}

fn check_nodes(nodes: usize) -> Result<()> {
    if nodes > MOST_NODES {
        bail!(Limit, "this library would have more than the limit of {MOST_NODES} nodes");
    }
    Ok(())
}

/// The nodes as RenLib has them. There a label or a mark belongs to the move on its point, or else to a node of its own
/// that has no move.
struct Outline {
    /// The first is the root.
    nodes: Vec<Node>,
    has_lost_marks: bool,
}

#[derive(Default)]
struct Node {
    /// `None` for a pass, and for the root.
    point: Option<Point>,
    flags: u8,
    comment: String,
    label: String,
    children: Vec<u32>,
}

impl Outline {
    fn fill(&mut self, moves: Vec<TreeNode>) {
        self.nodes.extend(
            moves.iter().map(|node| Node { point: node.played.and_then(Move::point), ..Node::default() }),
        );
        for (place, node) in (0..).zip(&moves).skip(1) {
            self.nodes[node.parent as usize].children.push(place);
        }
        // From the last, so that a move's own label comes before the one that its parent puts on it.
        for (place, node) in moves.into_iter().enumerate().rev() {
            node.notes.into_iter().for_each(|notes| self.add_notes(place, *notes));
        }
    }

    fn add_notes(&mut self, place: usize, notes: Notes) {
        let own = &mut self.nodes[place];
        own.comment = Vec::from_iter(notes.comments).join("\n\n");
        own.flags |= if notes.is_marked { IS_MARKED } else { 0 } | if notes.is_start { IS_START } else { 0 };
        let own_point = own.point;
        match (notes.name, own_point) {
            (Some(name), None) => own.label = name,
            (name, _) => self.has_lost_marks |= name.is_some(),
        }
        for (point, text) in notes.labels {
            let holder = if own_point == Some(point) { place } else { self.child_at(place, point) };
            match &mut self.nodes[holder].label {
                label if label.is_empty() => *label = text,
                label => self.has_lost_marks |= *label != text,
            }
        }
        for (point, shape) in notes.marks {
            let holder = self.child_at(place, point);
            self.nodes[holder].flags |= IS_MARKED;
            self.has_lost_marks |= shape != Shape::Cross;
        }
    }

    /// The child on `point`, which is made without a move if there is none.
    fn child_at(&mut self, parent: usize, point: Point) -> usize {
        let mut children = self.nodes[parent].children.iter().map(|&child| child as usize);
        children.find(|&child| self.nodes[child].point == Some(point)).unwrap_or_else(|| {
            let child = self.nodes.len();
            self.nodes.push(Node { point: Some(point), flags: HAS_NO_MOVE, ..Node::default() });
            self.nodes[parent].children.push(child as u32);
            child
        })
    }

    fn write(&self, encoding: &'static Encoding, out: &mut Vec<u8>) -> Result<()> {
        let root = &self.nodes[0];
        // A first node without a point is the root. So that is written if it says anything, or a pass would pass for it.
        let begins_with_pass =
            root.children.first().is_some_and(|&first| self.nodes[first as usize].point.is_none());
        let has_root =
            begins_with_pass || root.flags != 0 || !root.comment.is_empty() || !root.label.is_empty();
        let mut siblings: Vec<&[u32]> = vec![if has_root { &[0] } else { &root.children }];
        while let Some(waiting) = siblings.pop() {
            let Some((&place, later)) = waiting.split_first() else { continue };
            let node = &self.nodes[place as usize];
            node.write(!later.is_empty(), encoding, out)?;
            siblings.extend([later, &node.children]);
        }
        Ok(())
    }
}

impl Node {
    fn write(&self, has_sibling: bool, encoding: &'static Encoding, out: &mut Vec<u8>) -> Result<()> {
        let flag = |flag: u8, is_set: bool| if is_set { flag } else { 0 };
        let flags = self.flags
            | flag(HAS_SIBLING, has_sibling)
            | flag(IS_LEAF, self.children.is_empty())
            | flag(HAS_COMMENT, !self.comment.is_empty())
            | flag(HAS_LABEL, !self.label.is_empty());
        out.extend([
            self.point.map_or(0, |point| (Size::STANDARD.row(point) as u8) << 4 | (point.col + 1)),
            flags,
        ]);
        if !self.label.is_empty() {
            out.extend(LABEL_FLAGS);
        }
        // The first line of a comment is its title.
        let comment =
            self.comment.replacen('\n', TITLE_END.encode_utf8(&mut [0; 4]), 1).replace('\n', "\r\n");
        [&comment, &self.label]
            .into_iter()
            .filter(|text| !text.is_empty())
            .try_for_each(|text| write_text(text, encoding, out))
    }
}

/// A zero ends it, and another pads it to an even length.
fn write_text(text: &str, encoding: &'static Encoding, out: &mut Vec<u8>) -> Result<()> {
    let (bytes, _, has_other_characters) = encoding.encode(text);
    if has_other_characters || bytes.contains(&0) {
        bail!(Refused, "a library in {} cannot hold the text {}", encoding.name(), quoted(text));
    }
    out.extend(&*bytes);
    out.resize((out.len() + 1).next_multiple_of(2), 0);
    Ok(())
}
