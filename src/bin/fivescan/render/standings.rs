//! The tables of the players as text.

use fivescan::stats::{Advantage, Encounter, Player, Section, StandingsOrder, Statistics, TieBreak};

use super::{
    numbers::{counted, dashed},
    table::{cells, listing, section},
};

/// The players as they are shown.
pub fn in_order(statistics: &Statistics) -> impl Iterator<Item = &Player> {
    statistics.standings().into_iter().flat_map(|section| section.players)
}

/// Those who can be set against the very first: by rating, only the players of its pool.
pub fn comparable(statistics: &Statistics) -> impl Iterator<Item = &Player> {
    let pool = in_order(statistics).next().and_then(|first| first.pool);
    in_order(statistics)
        .take_while(move |player| statistics.order == StandingsOrder::Rank || player.pool == pool)
}

pub fn players(statistics: &Statistics) -> String {
    const MOST_POOLS: usize = 10;
    let (pools, unranked): (Vec<_>, Vec<_>) =
        statistics.standings().into_iter().partition(|part| part.is_ranked);
    let mut text: String = pools.iter().take(MOST_POOLS).map(|pool| table_of(pool, statistics)).collect();
    if pools.len() > MOST_POOLS {
        let rest = counted((pools.len() - MOST_POOLS) as u64, "smaller pool");
        text += &format!("\nand {rest}, which --format json and wide list\n");
    }
    text.extend(unranked.iter().map(|others| table_of(others, statistics)));
    if let Some(Advantage { elo, elo_low, elo_high, .. }) = statistics.first_move_advantage {
        text += &format!("\nHaving Black is worth {elo:+.0} Elo (95%: {elo_low:+.0} to {elo_high:+.0}).\n");
    }
    text
}

/// Its title, whether it is shown, and its cell.
type Column = (&'static str, bool, fn(&Player) -> String);

fn table_of(part: &Section, statistics: &Statistics) -> String {
    let by_rank = statistics.order == StandingsOrder::Rank;
    let breaks_ties = |tie_break| by_rank && statistics.tie_breaks.contains(&tie_break);
    let columns: [Column; 14] = [
        ("points", by_rank, |player| player.points.to_string()),
        ("Buchholz", breaks_ties(TieBreak::Buchholz), |player| player.buchholz.to_string()),
        ("Berger", breaks_ties(TieBreak::Berger), |player| player.berger.to_string()),
        ("Elo", true, |player| {
            player
                .elo
                .map_or("-".into(), |elo| format!("{elo:.0}{}", if player.provisional { "?" } else { "" }))
        }),
        ("95%", true, |player| {
            player.interval().map_or(String::new(), |(low, high)| format!("{low:.0}–{high:.0}"))
        }),
        ("games", true, |player| player.games.to_string()),
        ("wins", true, |player| player.total.wins.to_string()),
        ("losses", true, |player| player.total.losses.to_string()),
        ("draws", true, |player| player.total.draws.to_string()),
        ("as Black", true, |player| dashed(player.as_black)),
        ("as White", true, |player| dashed(player.as_white)),
        ("forfeits", part.players.iter().any(|player| player.forfeits.games() > 0), |player| {
            dashed(player.forfeits)
        }),
        ("byes", part.players.iter().any(|player| player.byes.games() > 0), |player| {
            player.byes.games().to_string()
        }),
        (
            "pool",
            (by_rank || !part.is_ranked) && statistics.players.iter().any(|player| player.pool > Some(1)),
            |player| player.pool.map_or(String::new(), |pool| pool.to_string()),
        ),
    ];
    let columns: Vec<Column> = columns.into_iter().filter(|&(_, is_shown, _)| is_shown).collect();
    let header =
        ["#", "player"].into_iter().chain(columns.iter().map(|column| column.0)).map(String::from).collect();
    let rows = (1..).zip(&part.players).map(|(place, &player)| {
        let place = if by_rank { player.rank } else { place };
        let first = cells![if part.is_ranked { place.to_string() } else { "-".into() }, player.name];
        first.into_iter().chain(columns.iter().map(|column| column.2(player))).collect()
    });
    let order = statistics.tie_breaks.iter().fold("points".to_owned(), |all, next| format!("{all}, {next}"));
    let title = if by_rank { format!("{}, by {order}", part.title) } else { part.title.clone() };
    section(&title, listing("rl", header, rows))
}

/// The table that Swiss events publish.
pub fn rounds(statistics: &Statistics) -> String {
    let mut players: Vec<&Player> =
        statistics.players.iter().filter(|_| !statistics.rounds.is_empty()).collect();
    players.sort_by_key(|player| (player.rank, &player.name));
    let header = [cells!["#", "player"], statistics.rounds.clone(), cells!["points"]].concat();
    let rows = players.into_iter().map(|player| {
        let rounds = statistics.rounds.iter().map(|round| player.in_round(round)).collect();
        [cells![player.rank, player.name], rounds, cells![player.points]].concat()
    });
    section(
        "Rounds: the opponent's rank, the colour and the result; + and - are forfeits",
        listing("rl", header, rows),
    )
}

pub fn performances(statistics: &Statistics) -> String {
    let header =
        cells!["player", "games", "opponents", "performance", "own rating", "points", "expected", "gain"];
    let rows = in_order(statistics).filter_map(|player| {
        let all = player.performance.as_deref()?;
        let mut row = cells![
            player.name,
            all.games,
            format!("{:.0}", all.opponents_rating),
            format!("{:.0}", all.rating)
        ];
        row.extend(all.expectation.into_iter().flat_map(|both| {
            let gain = format!("{:+.2}", both.points - both.expected);
            cells![format!("{:.0}", both.own_rating), both.points, format!("{:.2}", both.expected), gain]
        }));
        Some(row)
    });
    section("Against the ratings in the files", listing("l", header, rows))
}

pub fn cross_tables(statistics: &Statistics) -> String {
    let chance = |met: &Encounter| met.los.map_or("?".into(), |los| format!("{:.1}", 100.0 * los));
    cross_table(statistics, "wins-losses-draws", |met| dashed(met.score))
        + &cross_table(statistics, "the percent chance to be the stronger", chance)
}

/// The best players against one another, with `cell` for those who met.
fn cross_table(statistics: &Statistics, what: &str, cell: fn(&Encounter) -> String) -> String {
    const MOST_PLAYERS: usize = 16;
    if statistics.cross_table.is_empty() {
        return String::new();
    }
    let best: Vec<&Player> = comparable(statistics).take(MOST_PLAYERS).collect();
    let mut header = cells!["#", "player"];
    header.extend((1..=best.len()).map(|place| place.to_string()));
    let rows = (1..).zip(&best).map(|(place, player)| {
        let mut row = cells![place, player.name];
        row.extend(
            best.iter()
                .map(|opponent| statistics.encounter(&player.name, &opponent.name).map_or("-".into(), cell)),
        );
        row
    });
    section(&format!("Cross table of the first {}, as {what}", best.len()), listing("rl", header, rows))
}
