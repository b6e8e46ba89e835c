//! The statistics as text.

use std::collections::BTreeMap;

use fivescan::{
    printable,
    stats::{Advantage, Encounter, GroupBy, Heatmap, Lengths, OpeningResults, Openings, Player, Statistics},
};

use super::{
    by_player::{Breakdown, breakdowns},
    head_to_head::time_table,
    histogram::bins,
    numbers::{counted, dashed, filter_line, percent, score, spaced, thousands},
    proofs::proofs_in_words,
    results::{result_cells, result_titles},
    standings::{Section, first_pool, sections},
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
        ("disputed", results.disputed),
    ];
    let mut sections = vec![
        filter_line(statistics.filter.as_deref().unwrap_or_default()),
        headline(statistics),
        groups(statistics),
        shares("Results", results, records),
        shares("Outcomes on the board", pairs(&overview.outcomes), records),
        shares("Decided by", pairs(&overview.endings), records),
        statistics.won_by.iter().map(|ways| shares("Won by", pairs(ways), ways.values().sum())).collect(),
        shares("Ended, as the files say, by", pairs(&overview.terminations), records),
        shares("Findings", pairs(&overview.findings), records),
        standings(statistics),
        proofs(statistics),
        ways_by_player(statistics),
        time_table(
            statistics
                .players
                .iter()
                .filter_map(|player| Some((player.name.clone(), player.time?)))
                .take(MOST_ROWS),
        ),
        cross_table(statistics, "wins-losses-draws", |met| dashed(met.score)),
        cross_table(statistics, "the percent chance to be the stronger", |met| {
            met.los.map_or("?".into(), |los| format!("{:.1}", 100.0 * los))
        }),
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
    let mut kinds = vec![counted(overview.games, "game"), counted(overview.positions, "position")];
    kinds.extend((overview.samples > 0).then(|| counted(overview.samples, "training sample")));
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

fn standings(statistics: &Statistics) -> String {
    const MOST_POOLS: usize = 10;
    let has_pools = statistics.players.iter().any(|player| player.pool > Some(1));
    let (pools, unranked): (Vec<_>, Vec<_>) =
        sections(&statistics.players).into_iter().partition(|section| section.is_ranked);
    let mut text: String = pools.iter().take(MOST_POOLS).map(|pool| standings_of(pool, false)).collect();
    if pools.len() > MOST_POOLS {
        text += &format!(
            "\nand {}, which --format json and wide list\n",
            counted((pools.len() - MOST_POOLS) as u64, "smaller pool")
        );
    }
    text.extend(unranked.iter().map(|others| standings_of(others, has_pools)));
    if let Some(Advantage { elo, elo_low, elo_high, .. }) = statistics.first_move_advantage {
        text += &format!("\nHaving Black is worth {elo:+.0} Elo (95%: {elo_low:+.0} to {elo_high:+.0}).\n");
    }
    text
}

fn standings_of(part: &Section, shows_pool: bool) -> String {
    let pool_title = if shows_pool { "pool" } else { "" };
    let header = cells![
        "#", "player", "Elo", "95%", "games", "wins", "losses", "draws", "as Black", "as White", pool_title
    ];
    let rows = (1..).zip(&part.players).map(|(rank, player)| {
        cells![
            if part.is_ranked { rank.to_string() } else { "-".into() },
            player.name,
            player.elo.map_or("-".into(), |elo| format!("{elo:.0}")),
            player.interval().map_or(String::new(), |(low, high)| format!("{low:.0}–{high:.0}")),
            player.games,
            player.total.wins,
            player.total.losses,
            player.total.draws,
            dashed(player.as_black),
            dashed(player.as_white),
            player.pool.filter(|_| shows_pool).map_or(String::new(), |pool| pool.to_string()),
        ]
    });
    section(&part.title, listing("rl", header, rows))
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
    let players: Vec<&Player> = statistics.players.iter().collect();
    let as_text = |Breakdown { title, ways, rows }| {
        let header = ["player"].into_iter().chain(ways).map(String::from).collect();
        let row = |(player, counts): (&&Player, Vec<u64>)| {
            [player.name.clone()].into_iter().chain(counts.into_iter().map(thousands)).collect()
        };
        section(title, listing("l", header, players.iter().zip(rows).map(row)))
    };
    breakdowns(&players).into_iter().map(as_text).collect()
}

/// A table of the best players of the largest pool against one another, with `cell` for those who met.
fn cross_table(statistics: &Statistics, what: &str, cell: fn(&Encounter) -> String) -> String {
    if statistics.cross_table.is_empty() {
        return String::new();
    }
    let best: Vec<&Player> = first_pool(&statistics.players).take(MOST_IN_CROSS_TABLE).collect();
    let mut header = cells!["#", "player"];
    header.extend((1..=best.len()).map(|rank| rank.to_string()));
    let rows = (1..).zip(&best).map(|(rank, player)| {
        let mut row = cells![rank, player.name];
        row.extend(
            best.iter()
                .map(|opponent| statistics.encounter(&player.name, &opponent.name).map_or("-".into(), cell)),
        );
        row
    });
    section(&format!("Cross table of the first {}, as {what}", best.len()), listing("rl", header, rows))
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
