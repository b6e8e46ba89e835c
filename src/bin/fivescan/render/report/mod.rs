//! The statistics as one HTML page that needs no network.
//!
//! Every list has a cap, and the page says where one was reached. Together they keep it under 3 MB.

mod games;
mod players;
mod text;

use std::cmp::Reverse;

use fivescan::{
    Colour, Move, Outcome, printable,
    stats::{Heatmap, OpeningResults, Score, Statistics, Tally},
};
use minijinja::{Environment, value::Serde};
use serde_json::{Value, json};

use self::{players::Lookup, text::short};
use super::{
    diagram::Diagram,
    histogram::bins,
    numbers::{percent, score, spaced, thousands},
    svg,
};
use crate::failure::{Failure, Result};

const STYLE: [&str; 3] =
    [include_str!("../../web/theme.css"), svg::STYLE, include_str!("../../web/report.css")];
/// Each after those that it imports.
const MODULES: [&str; 5] = [
    include_str!("../../web/dom.js"),
    include_str!("../../web/notation.js"),
    include_str!("../../web/board.js"),
    include_str!("../../web/replay.js"),
    include_str!("../../web/report.js"),
];

/// The most games with findings.
pub const MOST_FLAWED: usize = 100;
const FLAWED_BYTES: usize = 300_000;
/// The most games in the players' lists. They get the bytes that the rest of the page leaves.
pub const MOST_LISTED: usize = 8000;
const PAGE_BYTES: usize = 2_950_000;
pub const MOST_OPENINGS: usize = 12;
pub const MOST_ERRORS: usize = 10;
const MOST_SIZES: usize = 4;
/// The points in the heat maps of all sizes together; the largest board alone has almost this many.
const HEAT_POINTS: usize = 4000;

/// `errors` are the first messages about what was unreadable.
pub fn page(title: &str, statistics: &Statistics, tally: &Tally, errors: &[String]) -> Result<String> {
    let overview = &statistics.overview;
    let results = overview.results;
    let endings = overview.endings.iter().map(|(by, &count)| (by.name(), count));
    let undecided = ("nothing on the board", overview.outcomes[&Outcome::Unfinished]);
    let results = [
        ("Black won", results.black),
        ("Drawn", results.draw),
        ("White won", results.white),
        ("No result", results.unknown),
        ("Disputed", results.disputed),
    ];
    let line_lengths =
        statistics.lines.lengths.iter().map(|(length, &count)| (format!("{length} stones"), count));
    let lookup = Lookup::of(statistics);
    let flawed = games::flawed(tally.examples(), FLAWED_BYTES);
    let mut context = json!({
        "title": short(title, 200),
        "version": env!("CARGO_PKG_VERSION"),
        "style": STYLE.concat(),
        "script": script(),
        "overview": overview,
        "score": overview.player_score.or(overview.black_score),
        "scorer": scorer(overview.player_score),
        "error_count": statistics.errors,
        "errors": errors.iter().map(|error| short(error, 300)).collect::<Vec<_>>(),
        "results": bars(results),
        "endings": bars(endings.chain([undecided])),
        "won_by": bars(statistics.won_by.clone().unwrap_or_default()),
        "findings": bars(overview.findings.clone()),
        "directions": bars(statistics.lines.directions.clone()),
        "line_lengths": bars(line_lengths),
        "bins": bins(&overview.lengths, 30),
        "heatmaps": heatmaps(&statistics.heatmaps),
        "size_count": statistics.heatmaps.len(),
        "players": players::context(statistics, &lookup),
        "duel": tally.head_to_head().as_ref().map(players::head_to_head),
        "advantage": statistics.first_move_advantage,
        "filter": statistics.filter.as_ref().map(|filter| short(filter, 1000)),
        "terminations": bars(overview.terminations.clone()),
        "lopsided": played_openings(&statistics.openings.lopsided),
        "notes": statistics.notes.iter().map(|note| printable(note)).collect::<Vec<_>>(),
        "renju": played_openings(&statistics.openings.renju),
        "common": played_openings(&statistics.openings.common),
        "opening_plies": statistics.openings.plies,
        "opening_count": statistics.openings.distinct,
        "games": flawed,
    });
    let mut page_with = |listed: Vec<Value>| {
        context["games_listed"] = listed.len().into();
        let data = json!({ "flawed": flawed, "names": lookup.names, "pairs": lookup.pairs, "games": listed });
        context["data"] = games::embedded(&data).into();
        fill_template(&context).map_err(|error| Failure::new(format!("cannot make the page: {error}")))
    };
    let room = PAGE_BYTES.saturating_sub(page_with(Vec::new())?.len());
    page_with(games::listed(tally.first_records(), &lookup, room))
}

/// Whose score is shown.
fn scorer(player_score: Option<Score>) -> &'static str {
    if player_score.is_some() { "The player" } else { "Black" }
}

/// The modules as one, in which nothing needs importing.
fn script() -> String {
    MODULES.concat().split_inclusive('\n').filter(|line| !line.starts_with("import ")).collect()
}

/// minijinja escapes every value in a template named `.html`, unless it is marked `safe`.
fn fill_template(context: &Value) -> Result<String, minijinja::Error> {
    let mut engine = Environment::new();
    engine.add_filter("thousands", thousands);
    engine.add_filter("percent", |share: f64| format!("{:.1}%", 100.0 * share));
    engine.add_template("page.html", include_str!("page.html"))?;
    engine.add_template("players.html", include_str!("players.html"))?;

    engine.get_template("page.html")?.render(Serde(context))
}

fn bars<T: ToString>(counts: impl IntoIterator<Item = (T, u64)>) -> Vec<Value> {
    let counts: Vec<_> = counts.into_iter().filter(|&(_, count)| count > 0).collect();
    let whole = counts.iter().map(|(_, count)| count).sum();
    let bar = |(name, count): &(T, u64)| json!({ "name": name.to_string(), "count": count, "share": percent(*count, whole) });
    counts.iter().map(bar).collect()
}

fn heatmaps(maps: &[Heatmap]) -> Vec<Value> {
    let mut points = 0;
    let fitting = maps.iter().take(MOST_SIZES).take_while(|map| {
        points += map.size.area();
        points <= HEAT_POINTS
    });
    fitting.map(heatmap).collect()
}

fn heatmap(map: &Heatmap) -> Value {
    let mut layers = Vec::new();
    for (title, class, counts) in [
        ("Black stones", "black", &map.black.rows()),
        ("White stones", "white", &map.white.rows()),
        ("First moves", "first", &map.first.rows()),
        ("Winning stones", "winning", &map.winning.rows()),
    ] {
        if let Some((&most @ 1.., point)) = counts.iter().flatten().zip(map.size.points()).max() {
            let svg = svg::heatmap(map.size, counts, class, title);
            layers.push(json!({ "title": title, "most": most, "point": point, "svg": svg }));
        }
    }
    json!({ "size": map.size, "boards": map.boards, "layers": layers })
}

/// The commonest first.
fn played_openings(openings: &[OpeningResults]) -> Vec<Value> {
    let mut played: Vec<_> =
        openings.iter().filter(|opening| opening.games > 0 && !opening.moves.is_empty()).collect();
    played.sort_by_key(|opening| Reverse(opening.games));
    played.into_iter().map(opening).collect()
}

fn opening(opening: &OpeningResults) -> Value {
    let mut diagram = Diagram::new(opening.size);
    for (ply, (&point, &colour)) in (1..).zip(opening.moves.iter().zip(Colour::ALL.iter().cycle())) {
        diagram.add(Move::play(colour, point), Some(ply));
    }
    let moves = spaced(&opening.moves);
    let title = match (&opening.code, opening.name) {
        (Some(code), Some(name)) => format!("{code} {name}"),
        _ => moves.clone(),
    };
    json!({
        "figures": opening,
        "title": title,
        "score": opening.player_score.or(opening.black_score),
        "score_text": score(opening.player_score.or(opening.black_score)),
        "scorer": scorer(opening.player_score),
        "svg": svg::board(&diagram, &moves, true),
    })
}
