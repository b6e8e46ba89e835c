//! How the nodes of a library hang together. They come in preorder, and each says whether it has a child and a
//! later sibling.

use super::node::{HAS_SIBLING, IS_LEAF, Node};
use crate::error::{Result, bail};

pub(super) const MOST_NODES: usize = 8_000_000;

/// A node is known by its place in the file, from 0.
pub(super) struct Tree<'a> {
    body: &'a [u8],
    links: Vec<Link>,
    /// Whether it is a branch that was saved from a larger library. The moves that lead to such a branch promise the
    /// siblings and the child that they had there.
    pub is_extracted: bool,
}

struct Link {
    /// Where the node begins in the body.
    start: u32,
    /// 0 if it has none.
    next_sibling: u32,
}

impl<'a> Tree<'a> {
    /// `body` is what follows the header.
    pub fn read(body: &'a [u8]) -> Result<Self> {
        let mut links: Vec<Link> = Vec::new();
        // The nodes whose sibling has yet to come, from the root down.
        let mut waiting: Vec<u32> = Vec::new();
        let mut first_leaf = None;
        let mut is_after_leaf = false;
        let mut rest = body;
        while !rest.is_empty() {
            if links.len() == MOST_NODES {
                bail!(Limit, "this library has more than the limit of {MOST_NODES} nodes");
            }
            let place = links.len() as u32;
            if is_after_leaf {
                let Some(elder) = waiting.pop() else {
                    bail!(Damaged, "more nodes follow the end of the library's tree");
                };
                links[elder as usize].next_sibling = place;
            }
            links.push(Link { start: (body.len() - rest.len()) as u32, next_sibling: 0 });
            let Some(node) = Node::take(&mut rest) else {
                bail!(Damaged, "the library is cut short, within a node");
            };
            if node.has(HAS_SIBLING) {
                waiting.push(place);
            }
            is_after_leaf = node.has(IS_LEAF);
            first_leaf = first_leaf.or(is_after_leaf.then_some(place));
        }
        // Leading moves come before the first leaf. From there on, every promise must have been kept.
        if first_leaf.is_some_and(|leaf| !is_after_leaf || waiting.last().is_some_and(|&last| last >= leaf)) {
            bail!(Damaged, "the library is cut short, within a line of play");
        }
        let is_extracted = !links.is_empty() && (first_leaf.is_none() || !waiting.is_empty());
        Ok(Self { body, links, is_extracted })
    }

    fn node(&self, place: usize) -> Option<Node<'a>> {
        Node::take(&mut &self.body[self.links.get(place)?.start as usize..])
    }

    /// All of them, in order.
    pub fn nodes(&self) -> impl Iterator<Item = Node<'a>> {
        (0..).map_while(|place| self.node(place))
    }

    /// The nodes on the empty board.
    pub fn first_nodes(&self) -> impl Iterator<Item = Node<'a>> {
        self.siblings_from(Some(0))
    }

    pub fn children(&self, place: usize) -> impl Iterator<Item = Node<'a>> {
        self.siblings_from(self.node(place).filter(|node| !node.has(IS_LEAF)).map(|_| place + 1))
    }

    pub fn later_siblings(&self, place: usize) -> impl Iterator<Item = Node<'a>> {
        self.siblings_from(Some(place)).skip(1)
    }

    fn siblings_from(&self, first: Option<usize>) -> impl Iterator<Item = Node<'a>> {
        let next =
            |&place: &usize| Some(self.links.get(place)?.next_sibling as usize).filter(|&next| next > 0);
        std::iter::successors(first, next).map_while(|place| self.node(place))
    }
}
