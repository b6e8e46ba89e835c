//! The tree that the counts make.

use std::cmp::Reverse;

use foldhash::HashMap;
use serde::Serialize;

use super::{
    TreeCounts, TreeSettings,
    counts::{Sums, too_large},
    keys::{Keys, Line},
};
use crate::{
    board::{Colour, Size},
    error::Result,
    results::{Results, Score, WinsLossesDraws},
    rules::{Move, Rule},
};

/// The positions below one, and how their games ended. It serializes as the JSON of `fivescan explore --depth`.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct OpeningTree {
    /// The size of the boards that were counted.
    pub size: Size,
    /// The rule of the games that reach the root, if all have the same.
    pub rule: Option<Rule>,
    /// How many moves it goes below the root.
    pub depth: usize,
    /// The fewest games that a position below the root has.
    pub min_games: u64,
    /// How many different positions it has.
    pub positions: usize,
    /// The filter that the records passed, in words.
    pub filter: Option<String>,
    /// The records that reach the root on boards of other sizes, and were left out.
    pub on_other_sizes: u64,
    /// The position that it starts from.
    #[serde(flatten)]
    pub root: OpeningNode,
    #[serde(skip)]
    pub(super) root_stones: Vec<Move>,
}

/// A position in a tree. Its figures are of all the games that reach it, in any order of moves and under any symmetry.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct OpeningNode {
    /// The move that leads here; `None` at the root.
    #[serde(rename = "move")]
    pub played: Option<Move>,
    /// The root's stones and the moves from there, such as `h8 i9`.
    pub position: String,
    /// The games that reach it.
    pub games: u64,
    /// Those of them that came by this move from the position above.
    pub by_this_move: u64,
    /// Their results.
    pub results: Results,
    /// If the filter names a player or an opponent, the same from the player's side.
    pub player_results: Option<WinsLossesDraws>,
    /// Those in which the player had Black.
    pub as_black: Option<WinsLossesDraws>,
    /// Those in which they had White.
    pub as_white: Option<WinsLossesDraws>,
    /// The score of that player, or else of the side that made the move. At the root that is the side to move.
    pub score: Option<Score>,
    /// If another way to this position was played more often: the `position` of the node there, which has the moves.
    pub continued_at: Option<String>,
    /// The moves from here, the commonest first.
    pub moves: Vec<OpeningNode>,
}

impl OpeningNode {
    fn of(line: &Line, sums: Sums, scorer: Colour) -> Self {
        let results = Results::from(sums.all);
        let [mut own, as_white] = sums.own;
        own.merge(as_white);
        Self {
            played: None,
            position: line.text(),
            games: results.games(),
            by_this_move: results.games(),
            results,
            player_results: own.as_own(),
            as_black: sums.own[0].as_own(),
            as_white: as_white.as_own(),
            score: own.as_own().map_or(results.score(scorer), WinsLossesDraws::score),
            continued_at: None,
            moves: Vec::new(),
        }
    }
}

/// A node before it has been given its moves.
struct Sprout {
    /// Its parent's place in the level above.
    parent: usize,
    line: Line,
    node: OpeningNode,
}

impl OpeningTree {
    /// The most nodes in a tree.
    pub const MOST_NODES: usize = 400_000;

    pub(crate) fn of(counts: &TreeCounts, settings: &TreeSettings, size: Size) -> Result<Self> {
        let keys = Keys::new(size);
        let line = keys.line(&settings.root)?;
        let node = OpeningNode::of(&line, counts.at(&line), line.to_move());
        let mut levels = vec![vec![Sprout { parent: 0, line, node }]];
        for depth in 0..settings.depth {
            let room = Self::MOST_NODES - levels.iter().map(Vec::len).sum::<usize>();
            let mut level = level_below(&levels[depth], counts, &keys, settings.min_games, room)?;
            point_to_commonest_ways(&mut level);
            levels.push(level);
        }
        let positions = levels.iter().flatten().filter(|sprout| sprout.node.continued_at.is_none()).count();
        let join = |below: Vec<Sprout>, mut above: Vec<Sprout>| {
            below.into_iter().for_each(|sprout| above[sprout.parent].node.moves.push(sprout.node));
            above
        };
        let root = levels.into_iter().rev().fold(Vec::new(), join).remove(0).node;
        Ok(Self {
            size,
            rule: counts.rule(size),
            depth: settings.depth,
            min_games: settings.min_games,
            positions,
            filter: None,
            on_other_sizes: counts.games_by_size(settings).values().sum::<u64>() - root.games,
            root,
            root_stones: settings.root.stones().into(),
        })
    }
}

/// Fails if it has more nodes than there is `room` for.
fn level_below(
    above: &[Sprout],
    counts: &TreeCounts,
    keys: &Keys,
    min_games: u64,
    room: usize,
) -> Result<Vec<Sprout>> {
    let mut level: Vec<Sprout> = Vec::new();
    for (parent, from) in above.iter().enumerate().filter(|(_, from)| from.node.continued_at.is_none()) {
        let first = level.len();
        for (standard, by_move) in counts.by_move(&from.line) {
            let line = keys.after(&from.line, standard);
            let sums = counts.at(&line);
            if sums.all.games() >= min_games {
                let node = OpeningNode::of(&line, sums, from.line.to_move());
                let node = OpeningNode {
                    played: line.stones.last().copied(),
                    by_this_move: by_move.all.games(),
                    ..node
                };
                level.push(Sprout { parent, line, node });
            }
        }
        level[first..].sort_by_key(|sprout| Reverse((sprout.node.by_this_move, sprout.node.played)));
        if level.len() > room {
            return Err(too_large(&format!("{} nodes", OpeningTree::MOST_NODES)));
        }
    }
    Ok(level)
}

/// Of the ways to one position, the one that was played most is continued, and of those the first.
fn point_to_commonest_ways(level: &mut [Sprout]) {
    let mut commonest = HashMap::<u64, usize>::default();
    for (place, sprout) in level.iter().enumerate() {
        let best = commonest.entry(sprout.line.key()).or_insert(place);
        if sprout.node.by_this_move > level[*best].node.by_this_move {
            *best = place;
        }
    }
    for place in 0..level.len() {
        let best = commonest[&level[place].line.key()];
        level[place].node.continued_at = (best != place).then(|| level[best].node.position.clone());
    }
}
