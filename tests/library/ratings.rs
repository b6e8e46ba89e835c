//! Scores and ratings, in cases with known answers.

use std::{collections::BTreeMap, fmt::Write};

use fastrand::Rng;
use fivescan::{Scan, stats::Statistics};

/// The statistics of games given as Black, White, a result, and how many there were.
fn statistics_of<Name: std::fmt::Display>(
    games: impl IntoIterator<Item = (Name, Name, &'static str, usize)>,
) -> Statistics {
    let mut csv = String::from("black_player,white_player,result,moves\n");
    for (black, white, result, count) in games {
        (0..count).for_each(|_| writeln!(csv, "{black},{white},{result},h8").unwrap());
    }
    Scan::from_bytes("games.csv", csv.as_bytes()).statistics().unwrap()
}

#[test]
fn the_interval_of_a_score_is_wilsons() {
    let games =
        [("black", 7), ("white", 1), ("draw", 2), ("", 5)].map(|(result, count)| ("a", "b", result, count));
    let score = statistics_of(games).overview.black_score.unwrap();
    assert_eq!(
        [score.score, score.low, score.high].map(|share| (share * 1e4).round()),
        [8000.0, 4902.0, 9433.0]
    );
    assert_eq!(statistics_of([("a", "b", "", 5)]).overview.black_score, None);
}

#[test]
fn a_perfect_score_is_finite_and_each_pool_has_its_own_mean() {
    let statistics = statistics_of([
        ("a", "d", "1-0", 100_000),
        ("b", "e", "1-0", 3),
        ("b", "e", "0-1", 3),
        ("c", "", "1-0", 1),
    ]);
    // With the pair's two extra draws, the odds are 100,002 to 2.
    let half_lead = (2000.0 * 50_001_f64.log10()).round() / 10.0;
    let expected = [
        ("a", Some((1600.0 + half_lead, 1))),
        ("b", Some((1600.0, 2))),
        ("e", Some((1600.0, 2))),
        ("d", Some((1600.0 - half_lead, 1))),
        ("c", None),
    ];
    assert_eq!(statistics.players.len(), expected.len());
    for (player, (name, rating)) in statistics.players.iter().zip(expected) {
        assert_eq!((&player.name[..], player.pool), (name, rating.map(|(_, pool)| pool)));
        if let Some((elo, _)) = rating {
            assert!(
                (player.elo.unwrap() - elo).abs() < 0.01 && player.elo_high.unwrap().is_finite(),
                "{player:?}"
            );
        }
    }
}

#[test]
fn fifty_thousand_players_get_the_ratings_that_explain_their_scores() {
    const PLAYERS: usize = 50_000;
    let mut random = Rng::with_seed(1);
    let mut games = Vec::new();
    for black in (0..PLAYERS).cycle().take(3 * PLAYERS) {
        let white = (black + random.usize(1..PLAYERS)) % PLAYERS;
        games.extend([(black, white, "1-0", random.usize(1..5)), (black, white, "0-1", random.usize(..3))]);
    }
    let statistics = statistics_of(games);
    let players: BTreeMap<_, _> = statistics.players.iter().map(|player| (&player.name, player)).collect();

    // At the maximum of the likelihood, everyone has just the wins that the ratings expect.
    let mut surplus = BTreeMap::<_, f64>::new();
    for met in &statistics.cross_table {
        let player = players[&met.player];
        let opponent = players[&met.opponent];
        let games = (met.score.wins + met.score.losses) as f64;
        let extra_draws = games / player.games as f64 + games / opponent.games as f64;
        let expected_share = 1.0 / (1.0 + 10_f64.powf((opponent.elo.unwrap() - player.elo.unwrap()) / 400.0));
        *surplus.entry(&met.player).or_default() +=
            met.score.wins as f64 + extra_draws - (games + 2.0 * extra_draws) * expected_share;
    }
    // Ratings are rounded to a tenth, which is worth up to 0.00015 wins a game.
    assert!(surplus.len() == PLAYERS && surplus.values().all(|surplus| surplus.abs() < 0.01));
    let mean = statistics.players.iter().map(|player| player.elo.unwrap()).sum::<f64>() / PLAYERS as f64;
    assert!((mean - 1600.0).abs() < 0.01);
}
