//! What was played next from a position, and how it scored.

use serde::Serialize;

use super::{Example, Repertoire};
use crate::{
    board::{Colour, Point, Size},
    results::{Results, Score, WinsLossesDraws},
    rules::Move,
};

/// The moves that were played from a position. It serializes as the JSON of `fivescan explore`.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct NextMoves {
    /// The size of the boards that were counted.
    pub size: Size,
    /// Whose turn it is in the position.
    pub to_move: Colour,
    /// The records that reach the position, also those that end there.
    pub games: u64,
    /// Their results.
    pub results: Results,
    /// If the filter names a player or an opponent, the same from the player's side.
    pub player_results: Option<WinsLossesDraws>,
    /// The score in them of that player, or else of the side to move.
    pub score: Option<Score>,
    /// The commonest first.
    pub moves: Vec<NextMove>,
    /// If the filter names a player or an opponent, the player's games as Black and as White.
    pub repertoire: Vec<Repertoire>,
    /// The filter that the records passed, in words.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub filter: Option<String>,
    /// The records that reach the position on boards of other sizes, and were left out.
    #[serde(skip)]
    pub on_other_sizes: u64,
}

/// One move from a position, in the orientation in which the position was given. Moves that are the same but
/// for a symmetry of the position count as one.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct NextMove {
    /// The move.
    #[serde(rename = "move")]
    pub played: Move,
    /// The other points that it stands for.
    pub same_as: Vec<Point>,
    /// The games in which it was played.
    pub games: u64,
    /// Their results.
    pub results: Results,
    /// If the filter names a player or an opponent, the same from the player's side.
    pub player_results: Option<WinsLossesDraws>,
    /// The score in them of that player, or else of the side that played it.
    pub score: Option<Score>,
    /// The first few of them.
    pub examples: Vec<Example>,
}
