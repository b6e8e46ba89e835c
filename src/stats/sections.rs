//! The order in which players are shown.

use super::Player;

/// Players who can be compared, the best first.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Section<'a> {
    /// Its heading, such as `Pool 2`.
    pub title: String,
    /// Whether its players have enough games for their order to mean something.
    pub is_ranked: bool,
    /// Its players.
    pub players: Vec<&'a Player>,
}

pub(super) fn by_rank(players: &[Player]) -> Vec<Section<'_>> {
    let mut players: Vec<&Player> = players.iter().collect();
    players.sort_by_key(|player| (player.rank, &player.name));
    let section = Section { title: "Players".into(), is_ranked: true, players };
    if section.players.is_empty() { Vec::new() } else { vec![section] }
}

pub(super) fn by_rating(players: &[Player]) -> Vec<Section<'_>> {
    let (mut ranked, others): (Vec<&Player>, Vec<&Player>) =
        players.iter().partition(|player| player.pool.is_some() && !player.provisional);
    ranked.sort_by_key(|player| player.pool);
    let mut pools: Vec<&[&Player]> = ranked.chunk_by(|a, b| a.pool == b.pool).collect();
    pools.sort_by_key(|pool| std::cmp::Reverse(pool.len()));
    let has_pools = players.iter().any(|player| player.pool > Some(1));
    let title_of = |pool: &[&'_ Player]| match pool[0].pool {
        Some(number) if has_pools => format!("Pool {number}"),
        _ => "Players".into(),
    };
    let mut sections: Vec<Section> = pools
        .into_iter()
        .map(|pool| Section { title: title_of(pool), is_ranked: true, players: pool.into() })
        .collect();
    if !others.is_empty() {
        sections.push(Section {
            title: "Too few games for a rating".into(),
            is_ranked: false,
            players: others,
        });
    }
    sections
}
