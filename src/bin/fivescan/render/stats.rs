//! The statistics as text.

use std::collections::BTreeMap;

use fivescan::{
    Termination, printable,
    stats::{Heatmap, Lengths, OpeningResults, Openings, Player, Statistics, WinsLossesDraws},
};

use super::{
    histogram::bins,
    numbers::{counted, percent, score, spaced, thousands},
    table::{cells, table},
};

/// The most players, or groups, in a table.
const MOST_ROWS: usize = 100;
const MOST_IN_CROSS_TABLE: usize = 16;
const MOST_HEATMAPS: usize = 3;

pub fn text(statistics: &Statistics) -> String {
    let overview = &statistics.overview;
    let records = overview.records;
    let results = overview.results;
    let lines = &statistics.lines;
    let results = [
        ("black", results.black),
        ("white", results.white),
        ("draw", results.draw),
        ("unknown", results.unknown),
    ];
    let mut sections = vec![
        headline(statistics),
        groups(statistics),
        shares("Results", results, records),
        shares("Outcomes on the board", pairs(&overview.outcomes), records),
        shares("Decided by", pairs(&overview.endings), records),
        shares("Ended, as the files say, by", pairs(&overview.terminations), records),
        shares("Findings", pairs(&overview.findings), records),
        standings(&statistics.players),
        losses_by_termination(statistics),
        cross_table(statistics),
    ];
    sections.extend(statistics.notes.iter().map(|note| format!("\n{}\n", printable(note))));
    sections.extend([
        lengths(&overview.lengths).unwrap_or_default(),
        shares("Winning lines by direction", pairs(&lines.directions), lines.directions.values().sum()),
        shares("Winning lines by length", pairs(&lines.lengths), lines.lengths.values().sum()),
        openings("Renju openings", &statistics.openings.renju),
        common_openings(&statistics.openings),
    ]);
    sections.extend(statistics.heatmaps.iter().take(MOST_HEATMAPS).map(heatmap));
    sections.concat()
}

/// A section without a body is left out.
fn section(title: &str, body: String) -> String {
    if body.is_empty() { body } else { format!("\n{title}\n{body}") }
}

fn pairs<Key>(counts: &BTreeMap<Key, u64>) -> impl Iterator<Item = (&Key, u64)> {
    counts.iter().map(|(key, &count)| (key, count))
}

fn shares<T: ToString>(title: &str, counts: impl IntoIterator<Item = (T, u64)>, whole: u64) -> String {
    let counts = counts.into_iter().filter(|&(_, count)| count > 0);
    section(
        title,
        table("l", counts.map(|(name, count)| cells![name, thousands(count), percent(count, whole)])),
    )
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

fn headline(statistics: &Statistics) -> String {
    let overview = &statistics.overview;
    let mut text = format!(
        "{}: {}, {}\n",
        counted(overview.records, "record"),
        counted(overview.games, "game"),
        counted(overview.positions, "position")
    );
    if overview.samples > 0 {
        text += &format!("Of these, training samples: {}\n", thousands(overview.samples));
    }
    if overview.black_score.is_some() {
        text += &format!("Black's score: {}, with its 95% interval\n", score(overview.black_score));
    }
    text
}

fn groups(statistics: &Statistics) -> String {
    let Some(key) = statistics.by else { return String::new() };
    let header =
        cells![key, "records", "black", "white", "draw", "Black's score", "median length", "with findings"];
    let rows = statistics.groups.iter().map(|group| {
        let overview = &group.overview;
        cells![
            group.key.as_deref().unwrap_or("(none)"),
            thousands(overview.records),
            overview.results.black,
            overview.results.white,
            overview.results.draw,
            score(overview.black_score),
            overview.lengths.median.map_or("-".into(), |median| median.to_string()),
            overview.records_with_findings,
        ]
    });
    section(&format!("By {key}"), listing("l", header, rows))
}

fn standings(players: &[Player]) -> String {
    let has_pools = players.iter().any(|player| player.pool > Some(1));
    let dashed = |side: WinsLossesDraws| format!("{}-{}-{}", side.wins, side.losses, side.draws);
    let pool_title = if has_pools { "pool" } else { "" };
    let header = cells![
        "#", "player", "Elo", "95%", "games", "wins", "losses", "draws", "as Black", "as White", pool_title
    ];
    let rows = (1..).zip(players).map(|(rank, player)| {
        cells![
            rank,
            player.name,
            player.elo.map_or("-".into(), |elo| format!("{elo:.0}")),
            player
                .elo_low
                .zip(player.elo_high)
                .map_or(String::new(), |(low, high)| format!("{low:.0}–{high:.0}")),
            player.games,
            player.total.wins,
            player.total.losses,
            player.total.draws,
            dashed(player.as_black),
            dashed(player.as_white),
            player.pool.filter(|_| has_pools).map_or(String::new(), |pool| pool.to_string()),
        ]
    });
    section("Players", listing("rl", header, rows))
}

fn losses_by_termination(statistics: &Statistics) -> String {
    let losses =
        |player: &Player, termination| player.terminations.get(&termination).map_or(0, |all| all.losses);
    let has_losses =
        |&termination: &Termination| statistics.players.iter().any(|player| losses(player, termination) > 0);
    let terminations: Vec<Termination> = Termination::ALL.iter().copied().filter(has_losses).collect();
    let mut header = cells!["player"];
    header.extend(terminations.iter().map(Termination::to_string));
    let rows = statistics.players.iter().filter(|_| !terminations.is_empty()).map(|player| {
        let mut row = cells![player.name];
        row.extend(terminations.iter().map(|&termination| thousands(losses(player, termination))));
        row
    });
    section("How each player lost", listing("l", header, rows))
}

fn cross_table(statistics: &Statistics) -> String {
    if statistics.cross_table.is_empty() {
        return String::new();
    }
    let best = &statistics.players[..statistics.players.len().min(MOST_IN_CROSS_TABLE)];
    let mut header = cells!["#", "player"];
    header.extend((1..=best.len()).map(|rank| rank.to_string()));
    let rows = (1..).zip(best).map(|(rank, player)| {
        let mut row = cells![rank, player.name];
        for opponent in best {
            let met = statistics.encounter(&player.name, &opponent.name);
            row.push(met.map_or("-".into(), |score| format!("{}:{}", score.wins, score.losses)));
        }
        row
    });
    section(&format!("Cross table of the first {}, as wins:losses", best.len()), listing("rl", header, rows))
}

/// `None` if there are no games.
fn lengths(lengths: &Lengths) -> Option<String> {
    const LONGEST_BAR: f64 = 40.0;
    let title = format!(
        "Moves in a game: median {}, quartiles {} and {}, from {} to {}",
        lengths.median?, lengths.p25?, lengths.p75?, lengths.min?, lengths.max?
    );
    let bins = bins(lengths, 12);
    let most = bins.iter().map(|bin| bin.games).max()? as f64;
    let rows = bins.iter().map(|bin| {
        let bar = "#".repeat((LONGEST_BAR * bin.games as f64 / most).ceil() as usize);
        cells![format!("{}–{}", bin.first, bin.last), thousands(bin.games), bar]
    });
    Some(section(&title, table("rrl", rows)))
}

fn common_openings(all: &Openings) -> String {
    let moves = counted(all.plies as u64, "move");
    openings(
        &format!("The commonest first {moves} up to symmetry, of {}", thousands(all.distinct as u64)),
        &all.common,
    )
}

fn openings(title: &str, openings: &[OpeningResults]) -> String {
    let rows = openings.iter().filter(|opening| opening.games > 0).map(|opening| {
        let name = match (&opening.code, opening.name) {
            (Some(code), Some(name)) => format!("{code} {name}"),
            (None, Some(name)) => name.into(),
            (_, None) => opening.size.to_string(),
        };
        let favours = opening.favours.map_or("", |side| side.name());
        cells![name, spaced(&opening.moves), thousands(opening.games), score(opening.black_score), favours]
    });
    section(title, listing("llrrl", cells!["", "moves", "games", "Black's score", "favours"], rows))
}

/// The layers side by side where they fit.
fn heatmap(map: &Heatmap) -> String {
    let layers = [
        ("black stones", &map.black),
        ("white stones", &map.white),
        ("first moves", &map.first),
        ("winning stones", &map.winning),
    ];
    let drawn: Vec<Vec<String>> =
        layers.into_iter().filter_map(|(title, counts)| heat_layer(title, counts)).collect();
    let side_by_side = |layers: &[Vec<String>]| {
        table(
            "ll",
            (0..=map.rows).map(|line| layers.iter().map(|lines| format!("{} ", lines[line])).collect()),
        )
    };
    let layers_in_a_row = if map.cols > 20 { 1 } else { 2 };
    let body: Vec<String> = drawn.chunks(layers_in_a_row).map(side_by_side).collect();
    let boards = counted(map.boards, "board");
    section(
        &format!("Heat maps of {} ({boards}), from 1, rare, to 9, the commonest", map.size),
        body.join("\n"),
    )
}

/// The title, and then each row in ninths of the largest count; `None` if all are zero.
fn heat_layer(title: &str, counts: &[Vec<u64>]) -> Option<Vec<String>> {
    let most = *counts.iter().flatten().max().filter(|&&most| most > 0)?;
    let digit = |&count: &u64| match count {
        0 => ".".into(),
        _ => (9 * u128::from(count)).div_ceil(most.into()).to_string(),
    };
    let rows = counts.iter().map(|row| row.iter().map(digit).collect::<Vec<_>>().join(" "));
    Some([title.to_owned()].into_iter().chain(rows).collect())
}
