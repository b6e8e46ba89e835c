//! Tables of how often each player's games ended in each way.

use fivescan::{Termination, WonBy, stats::Player};

pub struct Breakdown {
    pub title: &'static str,
    /// Only those that some player has.
    pub ways: Vec<&'static str>,
    /// For each player, a count for each way.
    pub rows: Vec<Vec<u64>>,
}

impl Breakdown {
    fn of<Way: Copy>(
        title: &'static str,
        players: &[&Player],
        (ways, name): (&[Way], fn(Way) -> &'static str),
        count: fn(&Player, Way) -> Option<u64>,
    ) -> Option<Self> {
        let is_used = |&way: &Way| players.iter().any(|player| count(player, way) > Some(0));
        let ways: Vec<Way> = ways.iter().copied().filter(is_used).collect();
        let row = |player: &&Player| ways.iter().map(|&way| count(player, way).unwrap_or(0)).collect();
        let rows = players.iter().map(row).collect();
        (!ways.is_empty()).then(|| Self { title, ways: ways.iter().copied().map(name).collect(), rows })
    }
}

/// Those that are not empty.
pub fn breakdowns(players: &[&Player]) -> Vec<Breakdown> {
    let tables = [
        Breakdown::of("What each player won by", players, (WonBy::ALL, WonBy::name), |player, way| {
            player.won_by.get(&way).copied()
        }),
        Breakdown::of("What each player lost to", players, (WonBy::ALL, WonBy::name), |player, way| {
            player.lost_by.get(&way).copied()
        }),
        Breakdown::of(
            "How each player lost",
            players,
            (Termination::ALL, Termination::name),
            |player, how| Some(player.terminations.get(&how)?.losses),
        ),
    ];
    tables.into_iter().flatten().collect()
}
