//! The order in which players are shown.

use fivescan::stats::Player;

/// Players whose ratings compare, the best first.
pub struct Section<'a> {
    pub title: String,
    /// Whether its players have enough games for a rank.
    pub is_ranked: bool,
    pub players: Vec<&'a Player>,
}

/// Each pool by itself, the largest first, and after them the players who have too few games.
pub fn sections(players: &[Player]) -> Vec<Section<'_>> {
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
            title: "Too few games for a rank".into(),
            is_ranked: false,
            players: others,
        });
    }
    sections
}

/// The players who can be set against the very first: those of its pool, in the order of the sections.
pub fn first_pool(players: &[Player]) -> impl Iterator<Item = &Player> {
    let mut in_order = sections(players).into_iter().flat_map(|section| section.players).peekable();
    let pool = in_order.peek().and_then(|first| first.pool);
    in_order.take_while(move |player| player.pool == pool)
}
