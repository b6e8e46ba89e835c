//! An opening tree, and a comparison of two collections, as text.

use fivescan::search::{Comparison, MoveFigures, OpeningNode, OpeningTree};

use super::{
    numbers::{counted, filter_line, score, thousands},
    table::{cells, listing, section, table},
};

pub fn text(tree: &OpeningTree) -> String {
    let root = &tree.root;
    let filter = filter_line(tree.filter.as_deref().unwrap_or_default());
    if root.games == 0 {
        return filter + "No record reaches this position.\n";
    }
    let titles = match root.player_results {
        Some(_) => cells!["wins", "losses", "draws", "their score"],
        None => cells!["black", "white", "draw", "mover's score"],
    };
    let mut rows = vec![[cells!["move", "games", "by this move"], titles].concat()];
    let first_ply = root.position.split_whitespace().count() + 1;
    root.moves.iter().for_each(|node| add_rows(node, first_ply, 0, &mut rows));
    format!(
        "{filter}{} from {}; {} with {} or more, to {}\n\n{}",
        counted(root.games, "record"),
        if root.position.is_empty() { "the empty board" } else { &root.position },
        counted(tree.positions as u64, "position"),
        counted(tree.min_games, "game"),
        counted(tree.depth as u64, "move"),
        table("lrrrrrrl", rows)
    )
}

fn add_rows(node: &OpeningNode, ply: usize, depth: usize, rows: &mut Vec<Vec<String>>) {
    let played = node.played.map(|stone| stone.to_string()).unwrap_or_default();
    let first = cells![
        format!("{}{ply}. {played}", "  ".repeat(depth)),
        thousands(node.games),
        thousands(node.by_this_move)
    ];
    let counts = match node.player_results {
        Some(own) => [own.wins, own.losses, own.draws],
        None => [node.results.black, node.results.white, node.results.draw],
    };
    let pointer = node.continued_at.as_ref().map(|line| format!("continued at {line}")).unwrap_or_default();
    rows.push([first, counts.map(thousands).into(), cells![score(node.score), pointer]].concat());
    node.moves.iter().for_each(|next| add_rows(next, ply + 1, depth + 1, rows));
}

pub fn comparison(comparison: &Comparison) -> String {
    let figures = |own: &MoveFigures| {
        cells![thousands(own.games), format!("{:.1}%", 100.0 * own.share), score(own.score)]
    };
    let differences = comparison.differences.iter().map(|difference| {
        let kinds = [("share", difference.in_share), ("score", difference.in_score)];
        let kinds: Vec<&str> =
            kinds.into_iter().filter(|&(_, differs)| differs).map(|(kind, _)| kind).collect();
        let first = cells![difference.position, difference.played, kinds.join(", ")];
        [first, figures(&difference.own), figures(&difference.other)].concat()
    });
    let header = cells![
        "after",
        "move",
        "differs in",
        "games",
        "share",
        "mover's score",
        "other's games",
        "share",
        "mover's score"
    ];
    let novelties = comparison.novelties.iter().map(|novelty| {
        let game = &novelty.game;
        let [black, white] =
            [&game.black_player, &game.white_player].map(|name| name.as_deref().unwrap_or("?"));
        let played = format!("{}. {}", novelty.ply, novelty.played);
        cells![
            format!("{} #{}", game.source, game.index),
            format!("{black} v {white}"),
            played,
            thousands(novelty.other_games)
        ]
    });
    [
        filter_line(comparison.filter.as_deref().unwrap_or_default()),
        format!(
            "{} against {}: {} beyond chance, and {} with a move that the other has never seen\n",
            counted(comparison.games, "record"),
            thousands(comparison.other_games),
            counted(comparison.differences.len() as u64, "difference"),
            counted(comparison.novelties.len() as u64, "game"),
        ),
        section("Differences, the clearest first", listing("lll", header, differences)),
        section(
            "New moves",
            listing("lll", cells!["game", "players", "move", "other's games until then"], novelties),
        ),
    ]
    .concat()
}
