//! What `explore` prints as text: a board with the next moves lettered, and a table of them.

use fivescan::{
    printable,
    search::{Example, NextMoves, Position, Repertoire},
};

use super::{
    diagram::Diagram,
    numbers::{counted, percent, score, spaced, thousands},
    results::result_titles,
    table::{cells, table},
    terminal,
};

/// The letters, but for the two that would look like stones, and then pluses.
fn labels() -> impl Iterator<Item = char> {
    ('A'..='Z').filter(|letter| !"XO".contains(*letter)).chain(std::iter::repeat('+'))
}

/// `players` are those of the filter.
pub fn text(next: &NextMoves, position: &Position, players: &[String], has_colour: bool) -> String {
    if next.games == 0 {
        return "No record reaches this position.\n".into();
    }
    let side = next.to_move.title();
    let mut diagram = Diagram::new(next.size);
    for &stone in position.stones() {
        diagram.add(stone, None);
    }
    let titles = match next.player_results {
        Some(_) => result_titles(true),
        None => cells!["black", "white", "draw", format!("{side}'s score")],
    };
    let mut rows =
        vec![[cells!["", "move", "games", "share"], titles, cells!["same as", "for example"]].concat()];
    for (choice, label) in next.moves.iter().zip(labels()) {
        diagram.labels.extend(choice.played.point().map(|point| (point, label)));
        let counts = match choice.player_results {
            Some(own) => cells![own.wins, own.losses, own.draws],
            None => cells![choice.results.black, choice.results.white, choice.results.draw],
        };
        rows.push(
            [
                cells![label, choice.played, thousands(choice.games), percent(choice.games, next.games)],
                counts,
                cells![score(choice.score), spaced(&choice.same_as), example(&choice.examples)],
            ]
            .concat(),
        );
    }
    let scorer = match next.player_results {
        Some(_) => format!("{side} is to move, and the player"),
        None => format!("{side} to move"),
    };
    format!(
        "{}\n{}; {scorer} scores {}\n\n{}{}",
        terminal::board(&diagram, false, has_colour),
        counted(next.games, "record"),
        score(next.score),
        table("llrrrrrrll", rows),
        next.repertoire.iter().map(|side| repertoire(side, players)).collect::<String>(),
    )
}

/// The first of the games, as `show` takes it.
fn example(examples: &[Example]) -> String {
    examples.first().map(|game| format!("{} #{}", game.source, game.index)).unwrap_or_default()
}

fn repertoire(side: &Repertoire, players: &[String]) -> String {
    const MOST_LINES: usize = 12;
    let who = if players.is_empty() { "Their opponents".into() } else { players.join(" or ") };
    let title = format!("\n{} as {}: {}", printable(&who), side.colour.title(), counted(side.games, "game"));
    if side.lines.is_empty() {
        return title + "\n";
    }
    let header = cells!["line", "games", "share", "their score", "for example"];
    let rows = side.lines.iter().take(MOST_LINES).map(|line| {
        cells![
            spaced(&line.moves),
            thousands(line.games),
            percent(line.games, side.games),
            score(line.score),
            example(&line.examples)
        ]
    });
    let more = match side.lines.len().saturating_sub(MOST_LINES) {
        0 => String::new(),
        more => format!("  and {}, which --format json lists\n", counted(more as u64, "rarer line")),
    };
    format!(
        "{title}, scoring {}\n{}{more}",
        score(side.score),
        table("lrrrl", [header].into_iter().chain(rows))
    )
}
