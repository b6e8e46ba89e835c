//! Games as one tree, in which they share the moves that they have in common.
//!
//! Each game ends in a leaf of its own, so that reading every line gives the games back. What differs between
//! the games, such as their players, stands in that leaf. So does what a game says about a move, unless all
//! the games through that move say the same.

use std::io::Write;

use indexmap::{IndexMap, IndexSet};

use super::{
    moved::Moved,
    names,
    properties::{Property, Token, for_each_token, joined, text_of},
};
use crate::error::Result;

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
    sayings: Vec<Saying>,
}

/// The same properties, for the root and for a leaf.
#[derive(PartialEq, Eq, Hash)]
struct GameInfo {
    in_root: Vec<u8>,
    in_leaf: Vec<u8>,
}

#[derive(Default)]
struct Node {
    /// Its move and its set-up stones. If it has no move, all its properties.
    text: Vec<u8>,
    /// Its other properties, if every game through it has the same.
    agreed: Option<Vec<u8>>,
    children: Vec<usize>,
    endings: Vec<Ending>,
}

/// Where a line of one game has got to.
#[derive(Default, Clone, Copy)]
struct Walk {
    node: usize,
    ply: usize,
    last_saying: Option<usize>,
}

/// The end of a line.
#[derive(Clone, Copy)]
struct Ending {
    game_info: usize,
    last_saying: Option<usize>,
}

/// The comment, marks and time that one game has on a node.
struct Saying {
    text: Vec<u8>,
    /// Its node and ply, and the saying before it in the line.
    at: Walk,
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
        let (said, of_game): (Vec<&Property>, Vec<&Property>) = (root.iter())
            .filter(|property| !names::is_of_board(&property.name()))
            .partition(|property| names::is_of_node(&property.name()));
        let said = text_of(said);
        let tree = self.0.entry(text_of(root.iter().filter(is_of_start))).or_insert_with(|| {
            let text = text_of(root.iter().filter(|property| property.word == b"GM"));
            Tree {
                nodes: vec![Node { text, agreed: Some(said.clone()), ..Node::default() }],
                places: Default::default(),
                game_infos: IndexSet::new(),
                sayings: Vec::new(),
            }
        });
        let game_info = tree.game_infos.insert_full(GameInfo::of(&of_game)).0;
        let start = tree.say(Walk::default(), said);
        tree.add_lines(start, rest, game_info);
        Ok(())
    }

    pub fn write(self, out: &mut impl Write) -> Result<()> {
        self.0.iter().try_for_each(|(start, tree)| tree.write(start, out))
    }
}

/// What is left to write of a tree. The stack of these takes the place of recursion.
enum Step {
    Node(usize),
    Ending(Ending),
    Text(&'static [u8]),
}

impl Tree {
    fn add_lines(&mut self, start: Walk, parts: &[Part], game_info: usize) {
        let mut here = start;
        let mut branches = Vec::new();
        let mut is_in_leaf = true;
        for part in parts {
            match part {
                Part::Node(properties) => here = self.step(here, properties),
                Part::Open => {
                    branches.push(here);
                    is_in_leaf = true;
                }
                Part::Close => {
                    if std::mem::take(&mut is_in_leaf) {
                        self.nodes[here.node]
                            .endings
                            .push(Ending { game_info, last_saying: here.last_saying });
                    }
                    here = branches.pop().unwrap_or(start);
                }
            }
        }
    }

    /// Nodes are the same if their moves are.
    fn step(&mut self, from: Walk, properties: &[Property]) -> Walk {
        let moves = properties.iter().filter(|property| property.is_move()).count();
        let (own, said): (Vec<&Property>, Vec<&Property>) = (properties.iter())
            .partition(|property| moves == 0 || property.is_move() || names::is_of_board(&property.name()));
        let (text, said) = (text_of(own), text_of(said));
        let new = self.nodes.len();
        let node = *self.places.entry((from.node, text.clone())).or_insert(new);
        if node == new {
            self.nodes[from.node].children.push(new);
            self.nodes.push(Node { text, agreed: Some(said.clone()), ..Node::default() });
        }
        self.say(Walk { node, ply: from.ply + moves, ..from }, said)
    }

    fn say(&mut self, at: Walk, text: Vec<u8>) -> Walk {
        self.nodes[at.node].agreed.take_if(|agreed| *agreed != text);
        if text.is_empty() {
            return at;
        }
        self.sayings.push(Saying { text, at });
        Walk { last_saying: Some(self.sayings.len() - 1), ..at }
    }

    fn is_info_shared(&self) -> bool {
        self.game_infos.len() == 1
    }

    /// What a line says and the nodes on its way do not, from its end backwards.
    fn own_sayings(&self, ending: Ending) -> impl Iterator<Item = &Saying> {
        let saying = |place: Option<usize>| Some(&self.sayings[place?]);
        std::iter::successors(saying(ending.last_saying), move |later| saying(later.at.last_saying))
            .filter(|saying| self.nodes[saying.at.node].agreed.is_none())
    }

    fn write(&self, start: &[u8], out: &mut impl Write) -> Result<()> {
        out.write_all(&[b"(;", start].concat())?;
        if self.is_info_shared() {
            out.write_all(&self.game_infos[0].in_root)?;
        }
        let mut steps = vec![Step::Text(b")\n"), Step::Node(0)];
        while let Some(step) = steps.pop() {
            match step {
                Step::Text(text) => out.write_all(text)?,
                Step::Ending(ending) => self.write_leaf(ending, out)?,
                Step::Node(place) => {
                    let node = &self.nodes[place];
                    out.write_all(&node.text)?;
                    out.write_all(node.agreed.as_deref().unwrap_or_default())?;
                    self.push_branches(node, &mut steps);
                }
            }
        }
        Ok(())
    }

    fn write_leaf(&self, ending: Ending, out: &mut impl Write) -> Result<()> {
        if !self.is_info_shared() {
            out.write_all(&self.game_infos[ending.game_info].in_leaf)?;
        }
        let mut moved = Moved::default();
        for saying in self.own_sayings(ending).collect::<Vec<_>>().into_iter().rev() {
            moved.add(saying.at.ply, &saying.text)?;
        }
        Ok(out.write_all(&moved.text())?)
    }

    fn push_branches(&self, node: &Node, steps: &mut Vec<Step>) {
        let is_alone = node.children.len() + node.endings.len() == 1;
        let is_blank = |&ending: &Ending| self.is_info_shared() && self.own_sayings(ending).next().is_none();
        if is_alone && node.endings.first().is_some_and(is_blank) {
            return;
        }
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
