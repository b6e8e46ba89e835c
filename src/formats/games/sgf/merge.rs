//! Games as one tree, in which they share the moves that they have in common.
//!
//! Each game ends in a leaf of its own, so that reading every line gives the games back. What differs between
//! the games, such as their players, stands in that leaf.

use std::io::Write;

use indexmap::{IndexMap, IndexSet};

use super::{
    names,
    properties::{Property, Token, for_each_token, group_by_name},
};
use crate::{
    error::Result,
    formats::loss::{Loss, Losses},
};

/// Games on another board, or from other stones, cannot share a root. So there is a tree for each start.
#[derive(Default)]
pub(crate) struct MergedTree(IndexMap<Vec<u8>, Tree>);

struct Tree {
    /// The first is the root.
    nodes: Vec<Node>,
    /// Each node but the root, by its parent and its key.
    places: foldhash::HashMap<(usize, Vec<u8>), usize>,
    /// The different texts of what is said about whole games.
    game_infos: IndexSet<GameInfo>,
    has_lost_annotations: bool,
}

/// The same properties, for the root and for a leaf.
#[derive(PartialEq, Eq, Hash)]
struct GameInfo {
    in_root: Vec<u8>,
    in_leaf: Vec<u8>,
}

#[derive(Default)]
struct Node {
    text: Vec<u8>,
    children: Vec<usize>,
    /// For each line that ends here, the place of its game's properties.
    endings: Vec<usize>,
}

fn text_of<'a>(properties: impl IntoIterator<Item = &'a Property<'a>>) -> Vec<u8> {
    let named = properties.into_iter().map(|property| (property.name(), property.value.to_vec()));
    joined(named.collect())
}

fn joined(mut properties: Vec<(impl AsRef<str>, Vec<u8>)>) -> Vec<u8> {
    group_by_name(&mut properties);
    let mut text = Vec::new();
    for values in properties.chunk_by(|(a, _), (b, _)| a.as_ref() == b.as_ref()) {
        text.extend(values[0].0.as_ref().as_bytes());
        values.iter().for_each(|(_, value)| text.extend([b"[", &value[..], b"]"].concat()));
    }
    text
}

impl GameInfo {
    fn of(properties: &[&Property]) -> Self {
        // Outside the root, a property that the standard does not know would pass for a mark.
        let for_leaf = |property: &&Property| match property.name() {
            name if names::is_game_info(&name) || name == "TE" => {
                (name.into_owned(), property.value.to_vec())
            }
            name => ("TAG".into(), [name.as_bytes(), b":", property.value].concat()),
        };
        Self {
            in_root: text_of(properties.iter().copied()),
            in_leaf: joined(properties.iter().map(for_leaf).collect()),
        }
    }
}

/// A tree's tokens with each node's properties gathered.
enum Part<'a> {
    Node(Vec<Property<'a>>),
    Open,
    Close,
}

fn parts_of(game: &[u8]) -> Result<Vec<Part<'_>>> {
    let mut parts = Vec::new();
    for_each_token(game, |token| {
        match (token, parts.last_mut()) {
            (Token::Value(property), Some(Part::Node(properties))) => properties.push(property),
            (Token::Value(property), _) => parts.push(Part::Node(vec![property])),
            (Token::Node, _) => parts.push(Part::Node(Vec::new())),
            (Token::Open, _) => parts.push(Part::Open),
            (Token::Close, _) => parts.push(Part::Close),
        }
        Ok(())
    })?;
    Ok(parts)
}

impl MergedTree {
    /// Adds a game as the writer has made it.
    pub fn add(&mut self, game: &[u8]) -> Result<()> {
        let parts =
            parts_of(game).map_err(|error| error.without_line().within("a variation cannot be read"))?;
        let [Part::Open, Part::Node(root), rest @ ..] = &parts[..] else { return Ok(()) };
        let is_of_start =
            |property: &&Property| names::is_of_board(&property.name()) && property.word != b"GM";
        let is_of_root = |property: &&Property| names::is_of_node(&property.name()) || property.word == b"GM";
        let root_text = text_of(root.iter().filter(is_of_root));
        let tree = self.0.entry(text_of(root.iter().filter(is_of_start))).or_insert_with(|| Tree {
            nodes: vec![Node { text: root_text.clone(), ..Node::default() }],
            places: Default::default(),
            game_infos: IndexSet::new(),
            has_lost_annotations: false,
        });
        tree.has_lost_annotations |= tree.nodes[0].text != root_text
            && root.iter().any(|property| names::is_of_node(&property.name()));
        let of_game: Vec<&Property> =
            root.iter().filter(|property| !is_of_start(property) && !is_of_root(property)).collect();
        let game_info = tree.game_infos.insert_full(GameInfo::of(&of_game)).0;
        tree.add_lines(rest, game_info);
        Ok(())
    }

    pub fn write(self, out: &mut impl Write) -> Result<Losses> {
        let mut has_lost_annotations = false;
        for (start, tree) in self.0 {
            tree.write(&start, out)?;
            has_lost_annotations |= tree.has_lost_annotations;
        }
        Ok(Losses::default().with(Loss::SharedMoves, has_lost_annotations))
    }
}

/// What is left to write of a tree. The stack of these takes the place of recursion.
enum Step {
    Node(usize),
    Ending(usize),
    Text(&'static [u8]),
}

impl Tree {
    fn add_lines(&mut self, parts: &[Part], game_info: usize) {
        let mut here = 0;
        let mut branches = Vec::new();
        let mut is_in_leaf = true;
        for part in parts {
            match part {
                Part::Node(properties) => here = self.child(here, properties),
                Part::Open => {
                    branches.push(here);
                    is_in_leaf = true;
                }
                Part::Close => {
                    if std::mem::take(&mut is_in_leaf) {
                        self.nodes[here].endings.push(game_info);
                    }
                    here = branches.pop().unwrap_or(0);
                }
            }
        }
    }

    /// Nodes are the same if their moves are. The first game to play a move keeps its words on it.
    fn child(&mut self, parent: usize, properties: &[Property]) -> usize {
        let text = text_of(properties);
        let moves = text_of(properties.iter().filter(|property| matches!(&*property.name(), "B" | "W")));
        let key = if moves.is_empty() { text.clone() } else { moves };
        let new = self.nodes.len();
        let place = *self.places.entry((parent, key)).or_insert(new);
        if place == new {
            self.nodes[parent].children.push(new);
            self.nodes.push(Node { text, ..Node::default() });
        } else {
            self.has_lost_annotations |= self.nodes[place].text != text;
        }
        place
    }

    fn write(&self, start: &[u8], out: &mut impl Write) -> Result<()> {
        let is_info_shared = self.game_infos.len() == 1;
        out.write_all(&[b"(;", start].concat())?;
        if is_info_shared {
            out.write_all(&self.game_infos[0].in_root)?;
        }
        let mut steps = vec![Step::Text(b")\n"), Step::Node(0)];
        while let Some(step) = steps.pop() {
            match step {
                Step::Text(text) => out.write_all(text)?,
                Step::Ending(_) if is_info_shared => {}
                Step::Ending(game_info) => out.write_all(&self.game_infos[game_info].in_leaf)?,
                Step::Node(place) => {
                    out.write_all(&self.nodes[place].text)?;
                    self.push_branches(&self.nodes[place], is_info_shared, &mut steps);
                }
            }
        }
        Ok(())
    }

    fn push_branches(&self, node: &Node, is_info_shared: bool, steps: &mut Vec<Step>) {
        if is_info_shared && node.children.is_empty() && node.endings.len() == 1 {
            return;
        }
        let is_alone = node.children.len() + node.endings.len() == 1;
        let children = node.children.iter().map(|&child| Step::Node(child));
        for branch in children.chain(node.endings.iter().map(|&ending| Step::Ending(ending))).rev() {
            if is_alone {
                steps.extend([branch, Step::Text(b";")]);
            } else {
                steps.extend([Step::Text(b")"), branch, Step::Text(b"\n(;")]);
            }
        }
    }
}
