//! Points, tie-breaks, ranks and performances against a plain recount.

use std::cmp::Reverse;

use fivescan::{
    Scan,
    stats::{RatingSettings, Settings, Statistics, Tally, TieBreak},
};

/// One line of a club's sheet. White is `None` in a bye.
#[derive(Clone, Copy)]
struct Line {
    round: usize,
    black: usize,
    white: Option<usize>,
    /// Black's, from 0 to 2.
    half_points: Option<i64>,
    is_played: bool,
}

fn rating(player: usize) -> f64 {
    1400.0 + 70.0 * player as f64
}

fn tournament(random: &mut fastrand::Rng) -> Vec<Line> {
    let mut players: Vec<usize> = (0..random.usize(3..10)).collect();
    let mut lines = Vec::new();
    for round in 1..=random.usize(1..12) {
        random.shuffle(&mut players);
        for pair in players.chunks(2) {
            let is_played = pair.len() == 2 && random.u8(..6) > 0;
            let half_points = Some(random.i64(0..=2)).filter(|_| !is_played || random.u8(..12) > 0);
            lines.push(Line { round, black: pair[0], white: pair.get(1).copied(), half_points, is_played });
        }
    }
    lines
}

fn sheet(lines: &[Line]) -> String {
    let row = |line: &Line| {
        let white = line.white.map_or(["BYE", "", "bye"][line.round % 3].into(), |white| format!("p{white}"));
        let result = line.half_points.map_or("", |half| ["0-1", "1/2-1/2", "1-0"][half as usize]);
        let moves = if line.is_played { "h8 i9 j8" } else { "" };
        let ratings = [line.black, line.white.unwrap_or(0)].map(rating);
        format!("{},p{},{white},{result},{moves},{},{}\n", line.round, line.black, ratings[0], ratings[1])
    };
    format!(
        "Round,black,white,result,moves,Black Elo,white_rating\n{}",
        lines.iter().map(row).collect::<String>()
    )
}

/// For each result of `player`: the opponent if they played, and the half points.
fn results(lines: &[Line], player: usize) -> Vec<(Option<usize>, i64)> {
    let own = |line: &Line| {
        let (opponent, half) = match line.half_points? {
            half if line.black == player => (line.white, half),
            half if line.white == Some(player) => (Some(line.black), 2 - half),
            _ => return None,
        };
        Some((opponent.filter(|_| line.is_played), half))
    };
    lines.iter().filter_map(own).collect()
}

fn half_points(lines: &[Line], player: usize) -> i64 {
    results(lines, player).iter().map(|own| own.1).sum()
}

/// Buchholz in half points, and the others in quarters or in games.
fn value(lines: &[Line], player: usize, tie_break: TieBreak, tied: &[usize]) -> i64 {
    let own = results(lines, player).into_iter();
    let points_of = |opponent: Option<usize>| half_points(lines, opponent.unwrap_or(player));
    let have_met = |a: usize, b: usize| a == b || results(lines, a).iter().any(|own| own.0 == Some(b));
    match tie_break {
        TieBreak::Buchholz => own.map(|(opponent, _)| points_of(opponent)).sum(),
        TieBreak::Berger => own.map(|(opponent, half)| points_of(opponent) * half).sum(),
        TieBreak::Wins => own.filter(|&(opponent, half)| opponent.is_some() && half == 2).count() as i64,
        _ if !tied.iter().all(|&a| tied.iter().all(|&b| have_met(a, b))) => 0,
        _ => own
            .filter(|own| own.0.is_some_and(|opponent| tied.contains(&opponent)))
            .map(|own| own.1 - 1)
            .sum(),
    }
}

fn rank(lines: &[Line], all: &[usize], player: usize, tie_breaks: &[TieBreak]) -> usize {
    let (mut ahead, mut tied) = (0, all.to_vec());
    let mut narrow = |value: &dyn Fn(usize, &[usize]) -> i64| {
        let before = tied.clone();
        ahead += before.iter().filter(|&&other| value(other, &before) > value(player, &before)).count();
        tied.retain(|&other| value(other, &before) == value(player, &before));
        tied.len() < before.len()
    };
    narrow(&|other, _| half_points(lines, other));
    for &tie_break in tie_breaks {
        while narrow(&|other, tied| value(lines, other, tie_break, tied)) && tie_break == TieBreak::Direct {}
    }
    ahead + 1
}

fn tally(lines: &[Line]) -> Tally {
    Scan::from_bytes("club.csv", sheet(lines).as_bytes()).tally(&Settings::default().profiles()).unwrap()
}

fn check_rounds(lines: &[Line], statistics: &Statistics) {
    let player =
        |number: usize| statistics.players.iter().find(|player| player.name == format!("p{number}")).unwrap();
    for line in lines {
        let signs = if line.is_played || line.white.is_none() { ["0", "½", "1"] } else { ["-", "=", "+"] };
        let sign = line.half_points.map_or("*", |half| signs[half as usize]);
        let cell = line.white.map_or(format!("bye {sign}"), |white| format!("{}b{sign}", player(white).rank));
        assert_eq!(player(line.black).in_round(&line.round.to_string()), cell);
    }
    assert!(statistics.rounds.iter().map(|round| round.parse::<usize>().unwrap()).is_sorted());
}

#[test]
fn the_table_is_that_of_a_plain_recount() {
    let mut shared_ranks = 0;
    for seed in 0..300 {
        let mut random = fastrand::Rng::with_seed(seed);
        let lines = tournament(&mut random);
        let mut tie_breaks = TieBreak::ALL.to_vec();
        random.shuffle(&mut tie_breaks);
        tie_breaks.truncate(random.usize(..=4));
        let statistics =
            tally(&lines).statistics(5, &RatingSettings::default().tie_breaks(tie_breaks.clone())).unwrap();
        let all: Vec<usize> =
            statistics.players.iter().map(|player| player.name[1..].parse().unwrap()).collect();
        for (player, &number) in statistics.players.iter().zip(&all) {
            assert_eq!(2.0 * player.points, half_points(&lines, number) as f64, "{seed}");
            assert_eq!(
                2.0 * player.buchholz,
                value(&lines, number, TieBreak::Buchholz, &[]) as f64,
                "{seed}"
            );
            assert_eq!(4.0 * player.berger, value(&lines, number, TieBreak::Berger, &[]) as f64, "{seed}");
            assert_eq!(player.rank as usize, rank(&lines, &all, number, &tie_breaks), "{seed}");
            shared_ranks += statistics.players.iter().filter(|other| other.rank == player.rank).count() - 1;

            let opponents: Vec<f64> =
                results(&lines, number).iter().filter_map(|own| own.0).map(rating).collect();
            let expected: f64 = opponents
                .iter()
                .map(|other| 1.0 / (1.0 + 10_f64.powf((other - rating(number)) / 400.0)))
                .sum();
            let found = player.performance.as_ref().and_then(|performance| performance.expectation);
            assert_eq!(found.map_or(0, |found| found.games), opponents.len() as u64);
            assert!((found.map_or(0.0, |found| found.expected) - expected).abs() < 0.006, "{seed}");
        }
        let played = lines.iter().filter(|line| line.is_played).count() as u64;
        assert_eq!((statistics.overview.games, statistics.overview.results.games()), (played, played));
        assert_eq!(statistics.openings.renju.iter().map(|opening| opening.games).sum::<u64>(), played);
        assert_eq!(statistics.overview.byes, lines.iter().filter(|line| line.white.is_none()).count() as u64);
        check_rounds(&lines, &statistics);
    }
    assert!(shared_ranks > 50);
}

#[test]
fn byes_and_forfeits_change_no_rating_and_parts_merge_exactly() {
    for seed in 0..40 {
        let mut lines = tournament(&mut fastrand::Rng::with_seed(seed));
        let work_out = |tally: &Tally| tally.statistics(5, &RatingSettings::default()).unwrap();
        let whole = work_out(&tally(&lines));
        lines.sort_by_key(|line| Reverse(line.is_played));
        let saved: String = lines.chunks(3).map(|part| tally(part).to_json()).collect();
        let merged = work_out(&Tally::read(saved.as_bytes()).unwrap());
        assert_eq!(serde_json::json!(merged), serde_json::json!(whole), "{seed}");

        lines.retain(|line| line.is_played);
        let ratings = |statistics: &Statistics| -> Vec<_> {
            statistics.players.iter().filter_map(|player| Some((player.name.clone(), player.elo?))).collect()
        };
        assert_eq!(ratings(&work_out(&tally(&lines))), ratings(&whole), "{seed}");
    }
}
