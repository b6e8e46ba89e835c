//! One player's form, colours and openings as text.

use fivescan::{
    printable,
    stats::{OwnOpening, Player, Profile, Statistics, WinsLossesDraws},
};

use super::{
    numbers::{counted, dashed, score, spaced, thousands},
    standings::in_order,
    table::{cells, listing, section},
};

/// Those of the filter's players.
pub fn profiles(statistics: &Statistics) -> String {
    const MOST_PLAYERS: usize = 3;
    let mut all = in_order(statistics).filter_map(|player| Some(profile(player, player.profile.as_deref()?)));
    let text: String = all.by_ref().take(MOST_PLAYERS).collect();
    match all.count() {
        0 => text,
        more => format!(
            "{text}\nand {}, which --format json and csv list\n",
            counted(more as u64, "more profile")
        ),
    }
}

fn profile(player: &Player, profile: &Profile) -> String {
    let name = printable(&player.name);
    let figures =
        |games: u64, total: WinsLossesDraws| cells![thousands(games), dashed(total), score(total.score())];
    let header = |first: Vec<String>| [first, cells!["games", "wins-losses-draws", "score"]].concat();
    let colours = [("Black", player.as_black), ("White", player.as_white)]
        .map(|(colour, total)| [cells![colour], figures(total.games(), total)].concat());
    let form = (profile.form.iter())
        .map(|period| [cells![period.period], figures(period.results.games, period.results.total)].concat());
    let openings = |list: &[OwnOpening]| {
        let rows = list.iter().map(|opening| {
            let first =
                cells![opening.colour.title(), spaced(&opening.moves), opening.name.unwrap_or_default()];
            [first, figures(opening.results.games, opening.results.total)].concat()
        });
        listing("lll", header(cells!["as", "moves", ""]), rows)
    };
    let commonest =
        format!("{name}'s commonest openings, of {}", thousands(profile.distinct_openings as u64));
    [
        section(
            &format!("{name}'s results by colour"),
            listing("l", header(cells!["as"]), colours.into_iter()),
        ),
        section(&format!("{name}'s form"), listing("l", header(cells!["when"]), form)),
        section(&commonest, openings(&profile.openings)),
        section(&format!("{name}'s worst openings"), openings(&profile.worst_openings)),
    ]
    .concat()
}
