//! The statistics as text and as CSV.

use serde_json::Value;

use super::{
    table::{cells, table},
    terminal::{counted, percent, thousands},
};
use crate::{
    board::Point,
    formats::escape,
    stats::{Figures, Heatmap, OpeningFigures, Overview, Score},
};

/// The most players, or groups, in a table of the text.
const MOST_ROWS: usize = 100;
const MOST_IN_CROSS_TABLE: usize = 16;

/// `52.1% (50.2–54.0)`.
pub(crate) fn score(score: Option<Score>) -> String {
    score.map_or("-".into(), |Score { score, low, high }| {
        format!("{:.1}% ({:.1}–{:.1})", 100.0 * score, 100.0 * low, 100.0 * high)
    })
}

pub(crate) fn spaced(points: &[Point]) -> String {
    points.iter().map(Point::to_string).collect::<Vec<_>>().join(" ")
}

/// The histogram of lengths in at most `most` bins of a round width, each as its first and last length and its games.
pub(crate) fn bins(overview: &Overview, most: u32) -> Vec<(u32, u32, u64)> {
    let lengths = &overview.lengths;
    let (Some(min), Some(max)) = (lengths.min, lengths.max) else { return Vec::new() };
    let width = [2, 4, 10, 20, 50, 100, 200, 500]
        .into_iter()
        .find(|width| max / width - min / width < most)
        .unwrap_or(max / most + 1);
    let bin = |n: u32| {
        (
            n * width,
            n * width + width - 1,
            lengths.histogram.range(n * width..(n + 1) * width).map(|(_, games)| games).sum(),
        )
    };
    (min / width..=max / width).map(bin).collect()
}

fn section(title: &str, body: String) -> String {
    if body.is_empty() { body } else { format!("\n{title}\n{body}") }
}

fn shares<T: ToString>(title: &str, counts: impl IntoIterator<Item = (T, u64)>, whole: u64) -> String {
    let rows = counts
        .into_iter()
        .filter(|pair| pair.1 > 0)
        .map(|(name, count)| cells![name, thousands(count), percent(count, whole)]);
    section(title, table("l", rows))
}

/// A table with a header, cut to [`MOST_ROWS`]; nothing if it has no rows.
fn listing(align: &str, header: Vec<String>, rows: impl Iterator<Item = Vec<String>>) -> String {
    let mut rows = rows.peekable();
    if rows.peek().is_none() {
        return String::new();
    }
    let text = table(align, [header].into_iter().chain(rows.by_ref().take(MOST_ROWS)));
    match rows.count() {
        0 => text,
        more => format!("{text}  and {} more, which --format json and csv list\n", thousands(more as u64)),
    }
}

fn openings(title: &str, openings: &[OpeningFigures]) -> String {
    let row = |opening: &OpeningFigures| {
        let name = opening.name.map_or_else(
            || opening.size.to_string(),
            |name| format!("{} {name}", opening.code.as_deref().unwrap_or("")),
        );
        let favours = opening.favours.map_or("", |side| side.name());
        cells![
            name.trim(),
            spaced(&opening.moves),
            thousands(opening.games),
            score(opening.black_score),
            favours
        ]
    };
    let played = openings.iter().filter(|opening| opening.games > 0);
    section(
        title,
        listing("llrrl", cells!["", "moves", "games", "Black's score", "favours"], played.map(row)),
    )
}

fn standings(figures: &Figures) -> String {
    let whole = |elo: Option<f64>| elo.map_or("-".into(), |elo| format!("{elo:.0}"));
    let has_pools = figures.players.iter().any(|player| player.pool > Some(1));
    let rows = (1..).zip(&figures.players).map(|(rank, player)| {
        let [black, white] = [player.as_black, player.as_white]
            .map(|side| format!("{}-{}-{}", side.wins, side.losses, side.draws));
        let (total, interval) = (
            player.total,
            player
                .elo
                .map_or(String::new(), |_| format!("{}–{}", whole(player.elo_low), whole(player.elo_high))),
        );
        let pool = player.pool.filter(|_| has_pools).map_or(String::new(), |pool| pool.to_string());
        cells![
            rank,
            player.name,
            whole(player.elo),
            interval,
            player.games,
            total.wins,
            total.losses,
            total.draws,
            black,
            white,
            pool
        ]
    });
    let header = cells![
        "#",
        "player",
        "Elo",
        "95%",
        "games",
        "wins",
        "losses",
        "draws",
        "as Black",
        "as White",
        if has_pools { "pool" } else { "" }
    ];
    let mut text = section("Players", listing("rl", header, rows));
    let grid = figures.cross_grid(MOST_IN_CROSS_TABLE);
    if !figures.cross_table.is_empty() {
        let header =
            cells!["#", "player"].into_iter().chain((1..=grid.len()).map(|rank| rank.to_string())).collect();
        let rows = (1..).zip(&figures.players).zip(&grid).map(|((rank, player), scores)| {
            let scores = scores
                .iter()
                .map(|score| score.map_or("-".into(), |score| format!("{}:{}", score.wins, score.losses)));
            cells![rank, player.name].into_iter().chain(scores).collect()
        });
        text += &section(
            &format!("Cross table of the first {}, as wins:losses", grid.len()),
            listing("rl", header, rows),
        );
    }
    text + &figures.notes.iter().map(|note| format!("\n{}\n", escape::visible(note))).collect::<String>()
}

/// The layers side by side where they fit, in tenths of each one's largest count.
fn heatmap(map: &Heatmap) -> String {
    let layers = [
        ("black stones", &map.black),
        ("white stones", &map.white),
        ("first moves", &map.first),
        ("winning stones", &map.winning),
    ];
    let drawn = layers.into_iter().filter_map(|(title, counts)| {
        let most = *counts.iter().flatten().max().filter(|&&most| most > 0)?;
        let cell = |&count: &u64| {
            if count == 0 { ".".into() } else { (9 * u128::from(count)).div_ceil(most.into()).to_string() }
        };
        Some(
            [title.to_owned()]
                .into_iter()
                .chain(counts.iter().map(|row| row.iter().map(cell).collect::<Vec<_>>().join(" ")))
                .collect::<Vec<_>>(),
        )
    });
    let side_by_side = |maps: &[Vec<String>]| {
        table("llll", (0..=map.rows).map(|row| maps.iter().map(|lines| lines[row].clone() + " ").collect()))
    };
    let body = drawn
        .collect::<Vec<_>>()
        .chunks(if map.cols > 20 { 1 } else { 2 })
        .map(side_by_side)
        .collect::<Vec<_>>()
        .join("\n");
    section(
        &format!(
            "Heat maps of {} ({}), from 1, rare, to 9, the commonest",
            map.size,
            counted(map.boards, "board")
        ),
        body,
    )
}

pub(crate) fn text(figures: &Figures) -> String {
    let Figures { overview, lines, .. } = figures;
    let (records, results, lengths) = (overview.records, &overview.results, &overview.lengths);
    let mut text = format!(
        "{}: {}, {}\n",
        counted(records, "record"),
        counted(overview.games, "game"),
        counted(overview.positions, "position")
    );
    text.extend(
        overview
            .black_score
            .map(|black| format!("Black's score: {}, with its 95% interval\n", score(Some(black)))),
    );
    let groups = figures.groups.iter().map(|group| {
        let Overview { records, results, black_score, records_with_findings: flawed, lengths, .. } =
            &group.overview;
        let median = lengths.median.map_or("-".into(), |median| median.to_string());
        cells![
            group.key.as_deref().unwrap_or("(none)"),
            thousands(*records),
            results.black,
            results.white,
            results.draw,
            score(*black_score),
            median,
            flawed
        ]
    });
    let key = figures.by.map_or("", |key| key.name());
    text += &section(
        &format!("By {key}"),
        listing(
            "l",
            cells![
                key,
                "records",
                "black",
                "white",
                "draw",
                "Black's score",
                "median length",
                "with findings"
            ],
            groups,
        ),
    );
    text += &shares(
        "Results",
        [
            ("black", results.black),
            ("white", results.white),
            ("draw", results.draw),
            ("unknown", results.unknown),
        ],
        records,
    );
    text += &shares("Outcomes on the board", overview.outcomes.clone(), records);
    text += &shares("Decided by", overview.endings.clone(), records);
    text += &shares("Findings", overview.findings.clone(), records);
    text += &standings(figures);
    if let [Some(min), Some(p25), Some(median), Some(p75), Some(max)] =
        [lengths.min, lengths.p25, lengths.median, lengths.p75, lengths.max]
    {
        let bins = bins(overview, 12);
        let most = bins.iter().map(|bin| bin.2).max().unwrap_or(1) as f64;
        let rows = bins.iter().map(|&(from, to, games)| {
            cells![
                format!("{from}–{to}"),
                thousands(games),
                "#".repeat((40.0 * games as f64 / most).ceil() as usize)
            ]
        });
        text += &section(
            &format!("Moves in a game: median {median}, quartiles {p25} and {p75}, from {min} to {max}"),
            table("rrl", rows),
        );
    }
    text += &shares("Winning lines by direction", lines.directions.clone(), lines.directions.values().sum());
    text += &shares("Winning lines by length", lines.lengths.clone(), lines.lengths.values().sum());
    text += &openings("Renju openings", &figures.openings.renju);
    let title = format!(
        "The commonest first {} up to symmetry, of {}",
        counted(figures.openings.plies as u64, "move"),
        thousands(figures.openings.distinct as u64)
    );
    text += &openings(&title, &figures.openings.common);
    text + &figures.heatmaps.iter().take(3).map(heatmap).collect::<String>()
}

/// Every figure of the JSON as a row of `section,item,field,value`, which a pivot table can take apart.
pub(crate) fn csv(figures: &Figures) -> Vec<u8> {
    fn flatten(out: &mut Vec<u8>, [section, item, field]: [&str; 3], value: &Value) {
        let within = |name: &str| if field.is_empty() { name.to_owned() } else { format!("{field}.{name}") };
        match value {
            Value::Null => {}
            Value::Object(fields) => {
                fields.iter().for_each(|(name, value)| flatten(out, [section, item, &within(name)], value))
            }
            // A list of records: each is an item, known by its name.
            Value::Array(items) if items.first().is_some_and(Value::is_object) => {
                let section =
                    if field.is_empty() { section.to_owned() } else { format!("{section}.{field}") };
                for item in items {
                    let name = ["name", "player", "key", "moves", "size"]
                        .iter()
                        .map(|key| &item[key])
                        .find(|name| !name.is_null());
                    let opponent = item["opponent"]
                        .as_str()
                        .map(|opponent| format!(" v {opponent}"))
                        .unwrap_or_default();
                    flatten(out, [&section, &(name.map(plain).unwrap_or_default() + &opponent), ""], item);
                }
            }
            Value::Array(rows) if rows.first().is_some_and(Value::is_array) => {
                for (rank, row) in (1..).zip(rows.iter().rev()) {
                    for (col, count) in row.as_array().into_iter().flatten().enumerate() {
                        flatten(
                            out,
                            [section, item, &within(&format!("{}{rank}", Point::column_name(col)))],
                            count,
                        );
                    }
                }
            }
            Value::Array(items) if items.is_empty() => {}
            _ => {
                for text in [section, item, field] {
                    escape::csv(out, text);
                    out.push(b',');
                }
                if value.is_number() {
                    out.extend(value.to_string().as_bytes())
                } else {
                    escape::csv(out, &plain(value))
                }
                out.push(b'\n');
            }
        }
    }
    fn plain(value: &Value) -> String {
        match value {
            Value::String(text) => text.clone(),
            Value::Array(items) => items.iter().map(plain).collect::<Vec<_>>().join(" "),
            other => other.to_string(),
        }
    }
    let mut out = b"section,item,field,value\n".to_vec();
    let all = serde_json::to_value(figures).unwrap_or_default();
    all.as_object()
        .into_iter()
        .flatten()
        .for_each(|(section, value)| flatten(&mut out, [section, "", ""], value));
    out
}
