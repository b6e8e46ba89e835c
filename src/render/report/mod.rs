//! The statistics as one HTML page that needs no network.
//!
//! Every list has a cap, and the page says where one was reached. Together they keep it under 3 MB.

use minijinja::{Environment, value::Serde};
use serde_json::{Value, json};

use super::{
    diagram::Diagram,
    stats::{bins, score, spaced},
    svg,
    terminal::{percent, place, thousands},
};
use crate::{
    board::Colour,
    error::{Error, Result},
    formats::escape::visible,
    record::{Detail, Record},
    stats::{Figures, OpeningFigures},
};

/// The most games that can be stepped through, and the most bytes of their drawings.
pub(crate) const MOST_GAMES: usize = 100;
const GAME_BYTES: usize = 900_000;
const MOST_PLAYERS: usize = 500;
const MOST_IN_CROSS_TABLE: usize = 24;
/// The points in the heat maps of all sizes together; the largest board alone has almost this many.
const HEAT_POINTS: usize = 4000;
const MOST_SIZES: usize = 4;
pub(crate) const MOST_OPENINGS: usize = 12;

/// A user's text, cut to a length that a table can hold.
fn short(text: &str, most: usize) -> String {
    let text = visible(text);
    text.char_indices().nth(most).map_or_else(|| text.to_string(), |(end, _)| format!("{}…", &text[..end]))
}

fn bars<T: ToString>(counts: impl IntoIterator<Item = (T, u64)>) -> Vec<Value> {
    let counts: Vec<_> = counts.into_iter().filter(|pair| pair.1 > 0).collect();
    let whole = counts.iter().map(|pair| pair.1).sum();
    counts.iter().map(|(name, count)| json!({ "name": name.to_string(), "count": count, "share": percent(*count, whole) })).collect()
}

fn opening(opening: &OpeningFigures) -> Value {
    let mut diagram = Diagram::new(opening.size);
    let on_board = opening.moves.iter().enumerate().filter(|(_, point)| opening.size.contains(**point));
    diagram.stones.extend(on_board.map(|(ply, &point)| (point, (Colour::after(ply), Some(ply + 1)))));
    let moves = spaced(&opening.moves);
    let title = opening
        .name
        .zip(opening.code.as_ref())
        .map_or_else(|| moves.clone(), |(name, code)| format!("{code} {name}"));
    json!({ "figures": opening, "title": title, "score": score(opening.black_score), "svg": svg::board(&diagram, &moves, true) })
}

fn game(row: &Record) -> Value {
    // The page is for publishing, so it names a game's file and folder but not the path to them.
    let (mut shown, source) = (*row, row.source());
    shown.raw.texts[Detail::Source as usize] =
        source.rmatch_indices(['/', '\\']).nth(1).map_or(source, |(at, _)| &source[at + 1..]);
    let (title, mut diagram) = (short(&place(&shown), 200), Diagram::of(row, usize::MAX));
    diagram.labels.clear();
    let findings: Vec<Value> =
        row.findings().map(|finding| json!({ "code": finding, "text": row.explain(finding) })).collect();
    let moves: Vec<String> =
        row.raw.played().iter().map(|stone| format!("{}:{stone}", stone.colour().title())).collect();
    json!({
        "svg": svg::board(&diagram, &title, false), "title": title, "findings": findings, "story": row.story(), "rule": row.rule,
        "plies": moves.len(), "moves": moves.join(" "), "end": row.verdict.ply.unwrap_or(0),
    })
}

/// `games` are the records to show one by one, and `errors` the first messages about what was unreadable.
pub(crate) fn page<'a>(
    title: &str,
    figures: &Figures,
    games: impl Iterator<Item = Record<'a>>,
    errors: &[String],
) -> Result<String> {
    let (overview, results) = (&figures.overview, &figures.overview.results);
    let mut bytes = 0;
    let games = games.take(MOST_GAMES).map(|row| game(&row)).take_while(|game| {
        bytes += game.to_string().len();
        bytes <= GAME_BYTES
    });
    let mut points = 0;
    let heatmaps = figures.heatmaps.iter().take(MOST_SIZES).take_while(|map| {
        points += map.size.area();
        points <= HEAT_POINTS
    });
    let heatmaps = heatmaps.map(|map| {
        let layers = [("Black stones", "black", &map.black), ("White stones", "white", &map.white), ("First moves", "first", &map.first), ("Winning stones", "winning", &map.winning)];
        let layers = layers.into_iter().filter_map(|(title, class, counts)| {
            let (most, point) = counts.iter().flatten().zip(map.size.points()).max().filter(|pair| *pair.0 > 0)?;
            Some(json!({ "title": title, "most": most, "point": point, "svg": svg::heatmap(map.size, counts, class, title) }))
        });
        json!({ "size": map.size, "boards": map.boards, "layers": layers.collect::<Vec<_>>() })
    });
    let players = figures.players.iter().take(MOST_PLAYERS).map(|player| {
        let mut fields = json!(player);
        fields["name"] = short(&player.name, 60).into();
        fields
    });
    let played = |openings: &[OpeningFigures]| {
        let mut played: Vec<_> =
            openings.iter().filter(|opening| opening.games > 0 && !opening.moves.is_empty()).collect();
        played.sort_by_key(|opening| std::cmp::Reverse(opening.games));
        played.into_iter().map(opening).collect::<Vec<_>>()
    };
    let context = json!({
        "title": short(title, 200), "version": env!("CARGO_PKG_VERSION"), "board_style": svg::STYLE,
        "overview": overview, "score": overview.black_score, "error_count": figures.errors,
        "errors": errors.iter().map(|error| short(error, 300)).collect::<Vec<_>>(),
        "results": bars([("Black won", results.black), ("Drawn", results.draw), ("White won", results.white), ("No result", results.unknown)]),
        "endings": bars(overview.endings.iter().map(|(by, &count)| (by.name(), count)).chain([("nothing on the board", overview.outcomes[&crate::Outcome::Unfinished])])),
        "findings": bars(overview.findings.clone()),
        "directions": bars(figures.lines.directions.clone()),
        "line_lengths": bars(figures.lines.lengths.iter().map(|(length, &count)| (format!("{length} stones"), count))),
        "bins": bins(overview, 30),
        "heatmaps": heatmaps.collect::<Vec<_>>(), "size_count": figures.heatmaps.len(),
        "players": players.collect::<Vec<_>>(), "player_count": figures.players.len(),
        "has_pools": figures.players.iter().any(|player| player.pool > Some(1)),
        "notes": figures.notes.iter().map(|note| visible(note)).collect::<Vec<_>>(),
        "cross": if figures.cross_table.is_empty() { Vec::new() } else { figures.cross_grid(MOST_IN_CROSS_TABLE) },
        "renju": played(&figures.openings.renju), "common": played(&figures.openings.common),
        "opening_plies": figures.openings.plies, "opening_count": figures.openings.distinct,
        "games": games.collect::<Vec<_>>(),
    });
    // minijinja escapes every value in a template named `.html`, unless it is marked `safe`.
    let mut engine = Environment::new();
    engine.add_filter("thousands", thousands);
    engine.add_filter("percent", |share: f64| format!("{:.1}%", 100.0 * share));
    let files = [
        ("page.html", include_str!("page.html")),
        ("page.css", include_str!("page.css")),
        ("page.js", include_str!("page.js")),
    ];
    let added = files.into_iter().try_for_each(|(name, source)| engine.add_template(name, source));
    added
        .and_then(|()| engine.get_template("page.html")?.render(Serde(&context)))
        .map_err(|error| Error::invalid(format!("cannot make the page: {error}")))
}
