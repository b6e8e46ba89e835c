//! A library's tree as the text of SGF.

use super::{
    node::{HAS_NO_MOVE, IS_MARKED, IS_START, Node},
    tree::Tree,
};
use crate::{
    board::Size,
    error::{Result, bail},
    formats::{
        games::sgf::{LARGEST_TREE, reads_as_book_or_time, write_value},
        text::{LONGEST, Pieces, too_long},
    },
};

/// The text from after the `(;`, and the number of its lines of play.
pub(super) fn write(tree: &Tree, pieces: &Pieces) -> Result<(Vec<u8>, u64)> {
    let mut sgf = Sgf { text: b"SZ[15]RU[renju]".into(), ..Sgf::default() };
    sgf.write_notes(Notes::default(), tree.first_nodes(), pieces)?;
    for (place, node) in tree.nodes().enumerate().filter(|(_, node)| !node.is_label()) {
        sgf.begin_node(tree.later_siblings(place).any(|sibling| !sibling.is_label()));
        sgf.write_move(node, place == 0)?;
        sgf.write_notes(Notes::of(node, pieces)?, tree.children(place), pieces)?;
        sgf.write_flags(node);
        if tree.children(place).all(Node::is_label) {
            sgf.end_line();
        }
    }
    sgf.text.push(b')');
    Ok((sgf.text, sgf.lines))
}

#[derive(Default)]
struct Sgf {
    text: Vec<u8>,
    branches: Vec<Branch>,
    /// The moves from the root to the last node.
    plies: usize,
    /// The lines of play that have ended.
    lines: u64,
    /// Whether the next node is the sibling of an earlier one.
    is_sibling_due: bool,
}

/// A bracket that is open.
struct Branch {
    plies_before: usize,
    has_sibling: bool,
}

impl Sgf {
    fn begin_node(&mut self, has_sibling: bool) {
        if std::mem::take(&mut self.is_sibling_due) || has_sibling {
            self.text.push(b'(');
            self.branches.push(Branch { plies_before: self.plies, has_sibling });
        }
        self.text.push(b';');
    }

    fn write_property(&mut self, name: &str, values: &[impl AsRef<str>]) {
        if !values.is_empty() {
            self.text.extend(name.as_bytes());
        }
        values.iter().for_each(|value| write_value(value.as_ref(), &mut self.text));
    }

    fn write_move(&mut self, node: Node, is_first: bool) -> Result<()> {
        let place = node.place()?;
        let is_old_root = is_first && place.is_none();
        if !node.has(HAS_NO_MOVE) && !is_old_root {
            self.write_property(["B", "W"][self.plies % 2], &[place.map(letters).unwrap_or_default()]);
            self.plies += 1;
        }
        Ok(())
    }

    /// Writes a position's own `notes`, and those of the labels among its `children`.
    fn write_notes<'a>(
        &mut self,
        mut notes: Notes,
        children: impl Iterator<Item = Node<'a>>,
        pieces: &Pieces,
    ) -> Result<()> {
        for (count, label) in children.filter(|child| child.is_label()).enumerate() {
            if count == Size::STANDARD.area() {
                bail!(Damaged, "a position has more labels than the board has points");
            }
            notes.add_label(label, pieces)?;
        }
        let comment = Some(notes.comments.join("\n")).filter(|comment| !comment.is_empty());
        self.write_property("C", comment.as_slice());
        if comment.as_deref().is_some_and(reads_as_book_or_time) {
            self.write_property("MS", &[""]);
        }
        self.write_property("N", notes.name.as_slice());
        self.write_property("LB", &notes.labels);
        self.write_property("MA", &notes.marked);
        if self.text.len() > LARGEST_TREE {
            bail!(Limit, "as SGF, this library is larger than the limit of 64 MiB");
        }
        if self.lines == 0 && self.text.len() > LONGEST {
            return Err(too_long("main line"));
        }
        Ok(())
    }

    fn write_flags(&mut self, node: Node) {
        if node.has(IS_MARKED) {
            self.write_property("HO", &["1"]);
        }
        if node.has(IS_START) {
            self.write_property("START", &[""]);
        }
    }

    /// Goes back to where the next line branches off.
    fn end_line(&mut self) {
        self.lines += 1;
        while let Some(branch) = self.branches.pop() {
            self.text.push(b')');
            if branch.has_sibling {
                self.plies = branch.plies_before;
                self.is_sibling_due = true;
                return;
            }
        }
    }
}

/// What is said of one position, as the values of SGF's properties.
#[derive(Default)]
struct Notes {
    comments: Vec<String>,
    /// The label of a pass, which has no point to stand on.
    name: Option<String>,
    labels: Vec<String>,
    marked: Vec<String>,
}

impl Notes {
    fn of(node: Node, pieces: &Pieces) -> Result<Self> {
        let mut notes = Self::default();
        notes.comments.extend(Some(node.comment(pieces)?).filter(|comment| !comment.trim().is_empty()));
        match (pieces.decode(node.label)?, node.place()?) {
            (label, _) if label.is_empty() => {}
            (label, None) => notes.name = Some(label.into()),
            (label, Some(place)) => notes.labels.push(format!("{}:{label}", letters(place))),
        }
        Ok(notes)
    }

    /// Adds what a node that [is only a label](Node::is_label) says. Its comment gets the name of its point.
    fn add_label(&mut self, node: Node, pieces: &Pieces) -> Result<()> {
        let Some(place @ [col, row]) = node.place()? else { return Ok(()) };
        let Self { comments, labels, .. } = Self::of(node, pieces)?;
        let point = Size::STANDARD.move_at(row.into(), col.into());
        self.comments.extend(comments.iter().map(|comment| format!("{point}: {comment}")));
        self.labels.extend(labels);
        self.marked.extend(node.has(IS_MARKED).then(|| letters(place)));
        Ok(())
    }
}

fn letters(place: [u8; 2]) -> String {
    place.iter().map(|&number| char::from(b'a' + number)).collect()
}
