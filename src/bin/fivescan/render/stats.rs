//! The statistics as text.

use std::collections::BTreeMap;

use fivescan::{
    printable,
    stats::{GroupBy, Heatmap, Lengths, OpeningResults, Openings, Player, Statistics},
};

use super::{
    by_player::{Breakdown, breakdowns},
    head_to_head::time_table,
    histogram::bins,
    numbers::{counted, dashed, filter_line, percent, score, spaced, thousands},
    profile::profiles,
    proofs::proofs_in_words,
    results::{result_cells, result_titles},
    standings,
    table::{MOST_ROWS, cells, listing, section, table},
};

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
        ("disputed", results.disputed),
    ];
    let mut sections = vec![
        filter_line(statistics.filter.as_deref().unwrap_or_default()),
        headline(statistics),
        groups(statistics),
        shares("Results", results, overview.results.games()),
        shares("Outcomes on the board", pairs(&overview.outcomes), records),
        shares("Decided by", pairs(&overview.endings), records),
        statistics.won_by.iter().map(|ways| shares("Won by", pairs(ways), ways.values().sum())).collect(),
        shares("Ended, as the files say, by", pairs(&overview.terminations), records),
        shares("Findings", pairs(&overview.findings), records),
        standings::players(statistics),
        standings::rounds(statistics),
        standings::performances(statistics),
        profiles(statistics),
        proofs(statistics),
        ways_by_player(statistics),
        time_table(
            statistics
                .players
                .iter()
                .filter_map(|player| Some((player.name.clone(), player.time?)))
                .take(MOST_ROWS),
        ),
        standings::cross_tables(statistics),
    ];
    sections.extend(statistics.notes.iter().map(|note| format!("\n{}\n", printable(note))));
    sections.extend([
        lengths(&overview.lengths).unwrap_or_default(),
        shares("Winning lines by direction", pairs(&lines.directions), lines.directions.values().sum()),
        shares("Winning lines by length", pairs(&lines.lengths), lines.lengths.values().sum()),
        openings("Renju openings", &statistics.openings.renju),
        common_openings(&statistics.openings),
        openings("Rarer ones that favour a side", &statistics.openings.lopsided),
    ]);
    sections.extend(statistics.heatmaps.iter().take(MOST_HEATMAPS).map(heatmap));
    sections.concat()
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

fn headline(statistics: &Statistics) -> String {
    let overview = &statistics.overview;
    let mut kinds = vec![counted(overview.games, "game"), counted(overview.positions, "position")];
    kinds.extend((overview.samples > 0).then(|| counted(overview.samples, "training sample")));
    kinds.extend((overview.forfeits > 0).then(|| counted(overview.forfeits, "forfeit")));
    kinds.extend((overview.byes > 0).then(|| counted(overview.byes, "bye")));
    let mut text = format!("{}: {}\n", counted(overview.records, "record"), kinds.join(", "));
    if let Some(own) = overview.player_results {
        text += &format!("The player's score: {}, with its 95% interval\n", score(own.score()));
        text += &format!("Their wins-losses-draws: {}\n", dashed(own));
    } else if overview.black_score.is_some() {
        text += &format!("Black's score: {}, with its 95% interval\n", score(overview.black_score));
    }
    text
}

fn groups(statistics: &Statistics) -> String {
    let keys: Vec<String> = statistics.by.iter().map(GroupBy::to_string).collect();
    let takes_sides = statistics.groups.iter().any(|group| group.overview.player_results.is_some());
    let header = [
        keys.clone(),
        cells!["records"],
        result_titles(takes_sides),
        cells!["median length", "with findings"],
    ]
    .concat();
    let rows = statistics.groups.iter().map(|group| {
        let overview = &group.overview;
        let value = |key| group.keys.get(key).cloned().flatten().unwrap_or("(none)".into());
        let median = overview.lengths.median.map_or("-".into(), |median| median.to_string());
        [
            statistics.by.iter().map(value).collect(),
            cells![thousands(overview.records)],
            result_cells(overview.results, overview.player_results),
            cells![median, overview.records_with_findings],
        ]
        .concat()
    });
    section(&format!("By {}", keys.join(" and ")), listing(&"l".repeat(keys.len()), header, rows))
}

fn proofs(statistics: &Statistics) -> String {
    let Some(proofs) = statistics.proofs else { return String::new() };
    let whose = if proofs.player_results.is_some() { "the player's" } else { "Black's" };
    let changed = statistics.players.iter().filter_map(|player| {
        let by_proofs = player.by_proofs.filter(|&by_proofs| by_proofs != player.total)?;
        Some(cells![player.name, dashed(player.total), dashed(by_proofs)])
    });
    let summary =
        format!("By the proofs, {whose} score is {}.\n", score(proofs.player_score.or(proofs.black_score)));
    let players = listing("l", cells!["player", "as counted", "by the proofs"], changed);
    section("Proofs", proofs_in_words(proofs.totals) + &summary + &players)
}

fn ways_by_player(statistics: &Statistics) -> String {
    let players: Vec<&Player> = standings::in_order(statistics).collect();
    let as_text = |Breakdown { title, ways, rows }| {
        let header = ["player"].into_iter().chain(ways).map(String::from).collect();
        let row = |(player, counts): (&&Player, Vec<u64>)| {
            [player.name.clone()].into_iter().chain(counts.into_iter().map(thousands)).collect()
        };
        section(title, listing("l", header, players.iter().zip(rows).map(row)))
    };
    breakdowns(&players).into_iter().map(as_text).collect()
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
    let takes_sides = openings.iter().any(|opening| opening.player_results.is_some());
    let rows = openings.iter().filter(|opening| opening.games > 0).map(|opening| {
        let name = match (&opening.code, opening.name) {
            (Some(code), Some(name)) => format!("{code} {name}"),
            (None, Some(name)) => name.into(),
            (_, None) => opening.size.to_string(),
        };
        let shown = if takes_sides { opening.player_score } else { opening.black_score };
        let favours = opening.favours.map_or("", |side| side.name());
        cells![name, spaced(&opening.moves), thousands(opening.games), score(shown), favours]
    });
    let whose = if takes_sides { "their score" } else { "Black's score" };
    section(title, listing("llrrl", cells!["", "moves", "games", whose, "favours"], rows))
}

/// The layers side by side where they fit.
fn heatmap(map: &Heatmap) -> String {
    let layers = [
        ("black stones", &map.black.rows()),
        ("white stones", &map.white.rows()),
        ("first moves", &map.first.rows()),
        ("winning stones", &map.winning.rows()),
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
