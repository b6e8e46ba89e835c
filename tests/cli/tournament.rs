//! The organiser's table, and the opening tree, as the command gives them.

use crate::common::{Scratch, brief, pipe};

const SWISS: &str = "event,round,black,white,result,moves,BlackElo,WhiteElo,date
Cup,1,Ann,Bo,1-0,h8 i9 j10,1800,1600,2024-03-01
Cup,1,Cy,BYE,1-0,,,,2024-03-01
Cup,2,Cy,Ann,0-1,,1500,1800,2024-03-02
,2,,Bo,1/2-1/2,,,,
Cup,10,Bo,Cy,1/2-1/2,h8 h9 h10,1600,1500,2024-04-01
Cup,10,Bo,Ann,0-1,h8 h9 h10,1600,1800,2024-04-01
";

#[track_caller]
fn has_line(text: &str, words: &str) {
    let is_it = |line: &str| line.split_whitespace().collect::<Vec<_>>().join(" ").starts_with(words);
    assert!(text.lines().any(is_it), "{words:?} is not in\n{text}");
}

#[test]
fn one_event_is_shown_by_rank_with_its_rounds() {
    let text = pipe("stats", SWISS).ok().out;
    has_line(&text, "6 records: 3 games, 0 positions, 1 forfeit, 2 byes");
    has_line(&text, "Players, by points, buchholz, berger, direct, wins");
    has_line(&text, "# player 1 2 10 points");
    has_line(&text, "1 Ann 3b1 2w+ 3w1 3");
    has_line(&text, "3 Bo 1w0 bye ½ 1b0 2b½ 1");
    has_line(&text, "These have more than one game in a round: Bo in round 10.");
    has_line(&text, "Ann 2 1600 2400 1800 2 1.52 +0.48");
    assert!(!text.contains("BYE"));
    let wide = pipe("stats --format wide", SWISS).ok().out;
    assert!(wide.lines().next().unwrap().ends_with("expected_points,round_1,round_2,round_10"), "{wide}");
    assert!(wide.lines().nth(2).unwrap().ends_with(",bye 1,1b-,\"3w½\""), "{wide}");
    assert!(pipe("stats --format csv", SWISS).ok().out.contains("players.rounds,Ann / 2 v Cy,text,2w+\n"));
    assert_eq!(pipe("match --player Ann", SWISS).ok().out.matches("1 forfeit").count(), 1);
    assert_eq!(brief(&pipe("judge --play bye --format jsonl", SWISS).ok().rows(), "index"), ["1", "3"]);
    assert_eq!(pipe("explore --format json", SWISS).ok().json()["games"], 3);
}

#[test]
fn a_mixed_collection_is_shown_by_rating_unless_the_other_is_asked_for() {
    let mixed = format!("{SWISS}Open,1,Ann,Cy,1-0,h8,,,\n");
    let figures = |args: &str, text: &str| {
        brief(&[pipe(&format!("stats --format json {args}"), text).ok().json()], "order rounds")
    };
    assert_eq!(figures("", &mixed), ["rating -"]);
    assert_eq!(figures("--order rank", &mixed), ["rank -"]);
    assert_eq!(figures("--event open", &mixed), ["rank 1"]);
    assert_eq!(figures("--order rating", SWISS), ["rating 1,2,10"]);
    let unequal = "(;PB[a]PW[b]RE[B+];B[hh])".repeat(11) + "(;PB[c]PW[b]RE[B+];B[hh])";
    assert!(pipe("stats", &unequal).ok().out.contains("from 1 to 12 games"));
    assert!(!pipe("stats --order rating", &unequal).ok().out.contains("from 1 to 12 games"));
    pipe("stats --tie-breaks luck", SWISS).fails("luck");
    let numbered: String = (0..101).map(|game| format!("(;RO[{game}]PB[a]PW[b];B[hh])")).collect();
    assert!(pipe("stats", numbered).ok().out.contains("over 100 rounds"));
}

#[test]
fn every_format_gives_the_same_table() {
    let scratch = Scratch::with("cup.csv", SWISS);
    let players =
        |file: &str| scratch.run(&format!("stats {file} --format json")).ok().json()["players"].clone();
    for file in ["cup.five", "cup.sgf", "cup.jsonl", "cup.parquet"] {
        scratch.run(&format!("convert cup.csv -o {file}")).ok();
        assert_eq!(players(file), players("cup.csv"), "{file}");
    }
    let rif = r#"<database><players><player id="1" name="Ann" rating="2000"/><player id="2" name="Bo" rating="1900"/>
        </players><games><game id="1" round="4" black="1" white="2" bresult="1"><move>h8</move></game></games></database>"#;
    for text in [rif, "(;RO[4 (final)]PB[Ann]BR[2000]PW[Bo]WR[1900]RE[B+];B[hh])"] {
        let ann = pipe("stats --format json", text).ok().json()["players"][0].clone();
        assert_eq!(
            (&ann["rounds"][0]["round"], &ann["performance"]["rating"]),
            (&"4".into(), &2700.0.into())
        );
    }
}

#[test]
fn a_player_s_profile_is_from_their_side_and_their_rank_from_all_games() {
    let text = pipe("stats --player bo", SWISS).ok().out;
    has_line(&text, "3 Bo 1 ");
    has_line(&text, "2024-03-01 1 0-1-0 0.0%");
    has_line(&text, "2024-04-01 2 0-1-1 25.0%");
    has_line(text.split("Bo's worst openings").nth(1).unwrap(), "Black h8 h9 h10 Kansei 2 0-1-1");
    assert!(!text.contains("Ann's form"));
}

const OPENINGS: &str = "h8 i9 j8 1-0\nh8 g9 f8 0-1\nj8 i9 h8 1-0\nh8 h9 1/2-1/2\n";

#[test]
fn a_tree_points_to_the_commonest_way_in_every_format() {
    let scratch = Scratch::with("games.moves", OPENINGS);
    let text = scratch.pipe("explore --depth 3", OPENINGS).ok().out;
    has_line(&text, "3. h10 3 2 2 1 0 66.7%");
    has_line(&text, "3. h8 3 1 2 1 0 66.7% (20.8–93.9) continued at h8 i9 h10");
    let sgf = scratch.run("explore games.moves --depth 3 --format sgf").ok().out;
    assert!(
        sgf.contains("1 came by this move\nContinued at h8 i9 h10]") && sgf.contains("LB[ig:A][hg:B]"),
        "{sgf}"
    );
    scratch.run("explore games.moves --depth 3 -o tree.lib --book book.txt").ok();
    let lines = |file: &str| {
        brief(&scratch.run(&format!("convert {file} --variations --to jsonl")).ok().rows(), "moves")
    };
    assert_eq!(lines("tree.lib"), ["h8,i9,h10", "h8,h9", "h10,i9,h8"]);
    assert_eq!(lines("book.txt"), ["h8,i9,h10", "h8,h9"]);
    assert_eq!(
        scratch.run("explore games.moves --depth 3 --min-games 3 --format json").ok().json()["positions"],
        2
    );
    scratch.run("explore games.moves --depth 61").fails("limit of 60");
    scratch.run("explore games.moves -o tree.sgf").fails("give --depth");
}

#[test]
fn only_balanced_lines_go_into_a_balanced_book() {
    let games = ["h8 i9 1-0\nh8 i9 0-1\n".repeat(60), "h8 h9 1-0\n".repeat(120)].concat();
    let scratch = Scratch::with("games.moves", games);
    scratch.run("explore games.moves --depth 2 --book book.moves --balanced").ok();
    assert_eq!(brief(&scratch.run("convert book.moves --to jsonl").ok().rows(), "moves"), ["h8,i9"]);
}

#[test]
fn a_comparison_names_each_new_move_and_replaces_no_input() {
    let scratch = Scratch::with("other.txt", "h8 g7\n");
    let text = scratch.pipe("explore --against other.txt", OPENINGS).ok().out;
    has_line(&text, "4 records against 1: 0 differences beyond chance, and 4 games");
    assert!(["3. j8", "3. f8", "1. j8", "2. h9"].iter().all(|new| text.contains(new)), "{text}");
    scratch.pipe("explore --against other.txt -o other.txt", OPENINGS).fails("one of the inputs");
}

#[test]
fn rounds_with_a_word_before_their_number_are_in_its_order() {
    let games = "round,black,white,result,moves\n第10轮,A,B,1-0,h8\n第２轮,A,B,1-0,h8\n3,A,B,1-0,h8\n";
    assert_eq!(
        pipe("stats --format json", games).ok().json()["rounds"],
        serde_json::json!(["3", "第2轮", "第10轮"])
    );
}

#[test]
fn a_game_against_oneself_is_in_the_profile_from_both_sides() {
    let games =
        "black,white,result,moves,date\nEd,Ed,1-0,h8 i9 j8,2024-01-01\nEd,Bo,1-0,h8 i9 j8,2024-01-01\n";
    let statistics = pipe("stats --player Ed --format json", games).ok().json();
    let own =
        |list: &str, fields| brief(statistics["players"][0]["profile"][list].as_array().unwrap(), fields);
    assert_eq!(statistics["players"][0]["games"], 3);
    assert_eq!(own("form", "games wins losses"), ["3 2 1"]);
    assert_eq!(own("openings", "colour wins losses"), ["black 2 0", "white 0 1"]);
}
