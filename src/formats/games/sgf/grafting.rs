//! Adding lines of play to a tree, and leaving all else in it as it is.

use super::{
    points::read_move,
    properties::{Property, Token, for_each_token, text_of},
    write::write_sgf_node,
};
use crate::{
    board::{Colour, Size},
    error::Result,
    rules::Move,
};

#[derive(Default)]
struct Node {
    /// From its `;` on.
    text: Vec<u8>,
    played: Option<Move>,
    children: Vec<usize>,
}

/// The first node stands above the root, and has no text.
struct Nodes(Vec<Node>);

/// One game's SGF with further variations. Each of the `lines` has its moves from the start of the game, and branches
/// off where the tree does not have the next. The main line stays as it is, even where a line goes on after its end.
///
/// ```
/// use fivescan::{Game, Rule, Size, add_lines_to_sgf};
///
/// let line = Game::parse("h8 h9", Size::STANDARD, Rule::Renju)?.moves().to_vec();
/// let sgf = add_lines_to_sgf(b"(;SZ[15];B[hh];W[ii]C[slow])", Size::STANDARD, &[line])?;
/// assert_eq!(sgf, b"(;SZ[15];B[hh](;W[ii]C[slow])(;W[hg]))\n");
/// # Ok::<(), fivescan::Error>(())
/// ```
///
/// # Errors
/// If `sgf` cannot be read.
pub fn add_lines_to_sgf(sgf: &[u8], size: Size, lines: &[Vec<Move>]) -> Result<Vec<u8>> {
    let mut nodes = Nodes::read(sgf, size)?;
    let end_of_game = std::iter::successors(Some(0), |&node| nodes.0[node].children.first().copied()).last();
    let root = nodes.0[0].children.first().copied().unwrap_or(0);
    for line in lines {
        line.iter().fold(root, |parent, &stone| {
            nodes.after(parent, stone).unwrap_or_else(|| {
                if Some(parent) == end_of_game && nodes.0[parent].children.is_empty() {
                    nodes.add(parent, Node { text: b";".into(), ..Node::default() });
                }
                let mut text = Vec::new();
                write_sgf_node(stone, None, size, &mut text);
                nodes.add(parent, Node { text, played: Some(stone), children: Vec::new() })
            })
        });
    }
    Ok(nodes.text())
}

impl Nodes {
    fn read(sgf: &[u8], size: Size) -> Result<Self> {
        let mut nodes = Self(vec![Node::default()]);
        let (mut here, mut forks, mut properties) = (0, Vec::new(), Vec::<Property>::new());
        for_each_token(sgf, |token| {
            if !matches!(token, Token::Value(_)) {
                nodes.0[here].text.extend(text_of(&properties));
                properties.clear();
            }
            match token {
                Token::Open => forks.push(here),
                Token::Close => here = forks.pop().unwrap_or(0),
                Token::Node => here = nodes.add(here, Node { text: b";".into(), ..Node::default() }),
                Token::Value(property) => {
                    if property.is_move() {
                        let colour = if property.name() == "B" { Colour::Black } else { Colour::White };
                        nodes.0[here].played = Some(read_move(colour, property.value, size)?);
                    }
                    properties.push(property);
                }
            }
            Ok(())
        })?;
        Ok(nodes)
    }

    fn add(&mut self, parent: usize, node: Node) -> usize {
        let place = self.0.len();
        self.0.push(node);
        self.0[parent].children.push(place);
        place
    }

    /// The node that has this as the next move. Nodes without a move may lie between.
    fn after(&self, parent: usize, stone: Move) -> Option<usize> {
        let mut open: Vec<usize> = self.0[parent].children.iter().rev().copied().collect();
        while let Some(place) = open.pop() {
            match self.0[place].played {
                Some(played) if played == stone => return Some(place),
                Some(_) => {}
                None => open.extend(self.0[place].children.iter().rev()),
            }
        }
        None
    }

    fn text(&self) -> Vec<u8> {
        let mut out = Vec::new();
        // `None` ends a branch.
        let mut waiting: Vec<Option<usize>> = self.0[0].children.iter().rev().copied().map(Some).collect();
        while let Some(next) = waiting.pop() {
            let Some(mut place) = next else {
                out.push(b')');
                continue;
            };
            out.push(b'(');
            out.extend(&self.0[place].text);
            while let [only] = self.0[place].children[..] {
                place = only;
                out.extend(&self.0[place].text);
            }
            waiting.push(None);
            waiting.extend(self.0[place].children.iter().rev().copied().map(Some));
        }
        out.push(b'\n');
        out
    }
}
