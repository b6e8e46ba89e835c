//! Scores and ratings, in cases with known answers.

use std::{collections::BTreeMap, fmt::Write};

use fastrand::Rng;
use fivescan::{
    Scan,
    stats::{RatingSettings, Settings, Statistics},
};

/// The statistics of games given as Black, White, a result, and how many there were.
fn statistics_of<Name: std::fmt::Display>(
    games: impl IntoIterator<Item = (Name, Name, &'static str, usize)>,
) -> Statistics {
    statistics(games, &RatingSettings::default())
}

fn statistics<Name: std::fmt::Display>(
    games: impl IntoIterator<Item = (Name, Name, &'static str, usize)>,
    ratings: &RatingSettings,
) -> Statistics {
    let mut csv = String::from("black_player,white_player,result,moves\n");
    for (black, white, result, count) in games {
        (0..count).for_each(|_| writeln!(csv, "{black},{white},{result},h8").unwrap());
    }
    Scan::from_bytes("games.csv", csv.as_bytes())
        .tally(&Settings::default())
        .unwrap()
        .statistics(0, ratings)
        .unwrap()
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
        ("d", Some((1600.0 - half_lead, 1))),
        ("b", Some((1600.0, 2))),
        ("e", Some((1600.0, 2))),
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

fn elo_of(statistics: &Statistics, name: &str) -> f64 {
    statistics.players.iter().find(|player| player.name == name).unwrap().elo.unwrap()
}

#[test]
fn a_chain_of_players_gets_its_closed_form() {
    const PLAYERS: usize = 20_000;
    let mut random = Rng::with_seed(3);
    let scores: Vec<[usize; 2]> = (1..PLAYERS).map(|_| [random.usize(1..5), random.usize(..3)]).collect();
    let links = scores.iter().enumerate();
    let statistics = statistics_of(
        links.flat_map(|(a, &[wins, losses])| [(a, a + 1, "1-0", wins), (a, a + 1, "0-1", losses)]),
    );
    let ratings: BTreeMap<usize, f64> =
        statistics.players.iter().map(|player| (player.name.parse().unwrap(), player.elo.unwrap())).collect();

    // In a chain, each lead is the odds of that pair alone.
    let games_in = |link: usize| scores.get(link).map_or(0, |[wins, losses]| wins + losses) as f64;
    let mut expected = ratings[&0];
    for (link, &[wins, losses]) in scores.iter().enumerate() {
        let games = games_in(link);
        let extra = games / (games + games_in(link.wrapping_sub(1))) + games / (games + games_in(link + 1));
        expected -= 400.0 * ((wins as f64 + extra) / (losses as f64 + extra)).log10();
        assert!((ratings[&(link + 1)] - expected).abs() < 0.11, "player {link}");
    }
    assert!(statistics.notes.iter().all(|note| !note.contains("converge")));
}

#[test]
fn uncertainty_adds_up_along_a_chain_from_an_anchor() {
    let games =
        [("a", "b"), ("b", "c")].into_iter().flat_map(|(x, y)| [(x, y, "1-0", 500), (x, y, "0-1", 500)]);
    let statistics = statistics(games, &RatingSettings::default().anchor("A", 2000.0).unwrap());
    // A link is 1,000 games and 1.5 extra draws, each of which counts as two games.
    let margin_of_link = 1.96 * 400.0 / 10_f64.ln() / (1003.0_f64 / 4.0).sqrt();
    for player in &statistics.players {
        let links = f64::from(player.name.as_bytes()[0] - b'a');
        assert_eq!(player.elo, Some(2000.0));
        assert!((player.elo_high.unwrap() - 2000.0 - margin_of_link * links.sqrt()).abs() < 0.06);
    }
}

#[test]
fn the_first_move_advantage_is_told_from_strength() {
    // Black wins three games in four whoever it is, and `a` mostly has Black.
    let games =
        [("a", "b", "1-0", 9000), ("a", "b", "0-1", 3000), ("b", "a", "1-0", 3000), ("b", "a", "0-1", 1000)];
    assert!(elo_of(&statistics_of(games), "a") > 1640.0);
    let fitted = statistics(games, &RatingSettings::default().first_move_advantage());
    assert!((elo_of(&fitted, "a") - 1600.0).abs() < 0.2);
    assert!((fitted.first_move_advantage.unwrap().elo - 400.0 * 3_f64.log10()).abs() < 0.5);
}

#[test]
fn players_with_too_few_games_are_provisional() {
    let statistics = statistics_of([("a", "b", "1-0", 9), ("a", "b", "0-1", 1), ("a", "once", "1-0", 1)]);
    let provisional = statistics.players.iter().filter(|player| player.provisional);
    assert_eq!(provisional.map(|player| &player.name).collect::<Vec<_>>(), ["once"]);
}
