//! What `explore` prints as text: a board with the next moves lettered, and a table of them.

use fivescan::search::{NextMoves, Position};

use super::{
    diagram::Diagram,
    numbers::{counted, percent, score, spaced, thousands},
    table::{cells, table},
    terminal,
};

/// The letters, but for the two that would look like stones, and then pluses.
fn labels() -> impl Iterator<Item = char> {
    ('A'..='Z').filter(|letter| !"XO".contains(*letter)).chain(std::iter::repeat('+'))
}

pub fn text(next: &NextMoves, position: &Position, has_colour: bool) -> String {
    if next.games == 0 {
        return "No record reaches this position.\n".into();
    }
    let side = next.to_move.title();
    let mut diagram = Diagram::new(next.size);
    for &stone in position.stones() {
        diagram.add(stone, None);
    }
    let mut rows = vec![cells![
        "",
        "move",
        "games",
        "share",
        "black",
        "white",
        "draw",
        format!("{side}'s score"),
        "same as"
    ]];
    for (choice, label) in next.moves.iter().zip(labels()) {
        diagram.labels.extend(choice.played.point().map(|point| (point, label)));
        rows.push(cells![
            label,
            choice.played,
            thousands(choice.games),
            percent(choice.games, next.games),
            choice.results.black,
            choice.results.white,
            choice.results.draw,
            score(choice.score),
            spaced(&choice.same_as),
        ]);
    }
    format!(
        "{}\n{}; {side} to move scores {}\n\n{}",
        terminal::board(&diagram, false, has_colour),
        counted(next.games, "record"),
        score(next.score),
        table("llrrrrrrl", rows),
    )
}
