//! The four columns of a table that say how some games ended: by colour, or from one player's side.

use fivescan::{
    Colour,
    stats::{Results, WinsLossesDraws},
};

use super::{numbers::score, table::cells};

pub fn result_titles(takes_sides: bool) -> Vec<String> {
    if takes_sides {
        cells!["wins", "losses", "draws", "score"]
    } else {
        cells!["black", "white", "draw", "Black's score"]
    }
}

pub fn result_cells(results: Results, player_results: Option<WinsLossesDraws>) -> Vec<String> {
    match player_results {
        Some(own) => cells![own.wins, own.losses, own.draws, score(own.score())],
        None => cells![results.black, results.white, results.draw, score(results.score(Colour::Black))],
    }
}
