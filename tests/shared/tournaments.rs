//! `stats` and `match` against the tables that organisers and managers published.

use serde_json::Value;

use crate::{RENJU, common::brief, scratch};

/// Runs `check` on each tournament's figures and the text of one of its files.
fn each_tournament(file: &str, check: impl Fn(&Value, &str)) {
    let scratch = scratch();
    for folder in RENJU.split(' ') {
        let figures = scratch.run(&format!("stats {folder} --format json")).ok().json();
        check(&figures, &String::from_utf8(scratch.read(&format!("{folder}/{file}"))).unwrap());
    }
}

fn players(figures: &Value) -> &[Value] {
    figures["players"].as_array().unwrap()
}

#[test]
fn wins_losses_and_draws_equal_the_published_results() {
    each_tournament("_result.txt", |figures, text| {
        let lines: Vec<&str> = text.lines().collect();
        let published = lines.windows(2).filter(|pair| pair[1].trim().starts_with("wins:")).map(|pair| {
            // `wins: 102+91, losses: 2+13, draws: 4+4`
            let sum = |part: &str| {
                part.split([':', '+']).skip(1).map(|n| n.trim().parse::<u64>().unwrap()).sum::<u64>()
            };
            let sums: Vec<String> = pair[1].split(',').map(|part| sum(part).to_string()).collect();
            format!("{} {}", pair[0].split(' ').nth(1).unwrap(), sums.join(" "))
        });
        assert_eq!(brief(players(figures), "name wins losses draws"), published.collect::<Vec<_>>());
    });
}

#[test]
fn the_cross_table_equals_the_published_one() {
    each_tournament("_table.html", |figures, text| {
        let cells = |line: &str| -> Vec<String> {
            line.split('<')
                .filter_map(|part| Some(part.split_once('>')?.1.trim().to_owned()))
                .filter(|cell| !cell.is_empty())
                .collect()
        };
        let rows: Vec<_> = text.lines().filter(|line| line.starts_with("<TR><TD>")).map(cells).collect();
        let mut published = Vec::new();
        for row in &rows {
            let scores = rows.iter().zip(&row[4..]).filter(|(_, score)| *score != "-");
            published.extend(
                scores.map(|(other, score)| format!("{} {} {}", row[1], other[1], score.replace(':', " "))),
            );
        }
        published.sort();
        assert!(published.len() >= 90);
        assert_eq!(
            brief(figures["cross_table"].as_array().unwrap(), "player opponent wins losses"),
            published
        );
    });
}

#[test]
fn every_rating_is_within_1_of_the_published_one() {
    each_tournament("ratings.txt", |figures, text| {
        let rows: Vec<Vec<&str>> =
            text.lines().skip(1).map(|line| line.split_whitespace().collect()).collect();
        assert_eq!(rows.len(), players(figures).len());
        for (row, player) in rows.iter().zip(players(figures)) {
            assert_eq!(player["name"], row[1].split_once('#').unwrap().1);
            assert!(
                (player["elo"].as_f64().unwrap() - row[2].parse::<f64>().unwrap()).abs() <= 1.0,
                "{player} {row:?}"
            );
        }
    });
}

#[test]
fn every_likelihood_of_superiority_is_within_two_thousandths_of_the_published_one() {
    each_tournament("los.txt", |figures, text| {
        let names: Vec<&Value> = players(figures).iter().map(|player| &player["name"]).collect();
        let cross_table = figures["cross_table"].as_array().unwrap();
        assert_eq!(cross_table.len(), names.len() * (names.len() - 1));
        let lines: Vec<&str> = text.lines().collect();
        // Each cell takes four characters, and the header ends with the last one.
        let first_cell = lines[0].trim_end().len() - 4 * names.len();
        for met in cross_table {
            let [row, column] =
                ["player", "opponent"].map(|side| names.iter().position(|&name| *name == met[side]).unwrap());
            let published: f64 = lines[row + 1][first_cell + 4 * column..][..4].trim().parse().unwrap();
            assert!((1000.0 * met["los"].as_f64().unwrap() - published).abs() <= 2.0, "{met} {published}");
        }
    });
}

#[test]
fn a_real_match_has_the_counts_of_its_managers_log() {
    let result = scratch().run("match corpus/match/ab.sgf --player new --format json").ok().json();
    assert_eq!(
        brief(&[result], "games wins losses draws pentanomial unpaired"),
        ["200 62 45 93 2,23,36,34,5 0"]
    );
}

#[test]
fn gomocup_2021_has_its_twelve_openings_and_all_their_pairs() {
    let scratch = scratch();
    let all = scratch.run("openings corpus/gomocup-2021-renju --format json").ok().json();
    let pairs = |opening: &serde_json::Value| {
        opening["pairs"].as_object().unwrap().values().flat_map(|count| count.as_u64()).sum()
    };
    assert_eq!(all["openings"].as_array().unwrap().iter().map(pairs).collect::<Vec<u64>>(), [66; 12]);
    for player in ["PELA17", "XL", "CARBON17", "GOFIVE", "WHOSE19", "YIXIN18"] {
        let run = scratch.run(&format!("match corpus/gomocup-2021-renju --player {player} --format json"));
        assert_eq!(run.ok().json()["unpaired"], 0, "{player}");
    }
}

#[test]
fn the_forced_fouls_that_gomocup_leaves_out_of_its_records_are_found() {
    for (year, games) in [(2020, 70), (2021, 141)] {
        let args = format!("corpus/gomocup-{year}-renju --won-by forced-foul --outcome unfinished");
        assert_eq!(scratch().judge(&args).len(), games);
    }
}

#[test]
fn a_proof_names_those_forced_fouls_and_the_drawn_games_that_were_won() {
    let proofs =
        |args: &str| brief(&scratch().judge(&format!("{args} --outcome unfinished --prove")), "proved proof");
    for (year, games) in [(2020, 70), (2021, 141)] {
        let proofs = proofs(&format!("corpus/gomocup-{year}-renju --budget 1000"));
        assert_eq!(proofs.iter().filter(|proof| *proof == "white forced-foul").count(), games);
    }
    let drawn = proofs("corpus/match/ab.sgf --result draw");
    assert!(drawn.iter().filter(|proof| proof.starts_with(['b', 'w'])).count() >= 24);
}
