//! Matches, aliases, opening rules, and the filters for one player's games.

use std::{
    fs::OpenOptions,
    io::{BufRead, BufReader, Write},
};

use crate::common::{Run, Scratch, brief};

const CLUB: &str = "black,white,result,event,termination,round,rule,size,date,moves
Ann (1500),Bob,1-0,Cup,resign,1,renju,15,31.01.2024,h8 h9 i9 a1
Bob,Ann (1520),1-0,Cup,time,2,renju,15,,h8 h9 i9 a2
Ann (1490),Cy,1/2-1/2,League,,1,standard,15,,h8 i9 l12
Cy,Bob,0-1,League,resign,2,standard,19,,a1 b2 c3
";

fn club() -> Scratch {
    let scratch = Scratch::with("club.csv", CLUB);
    scratch.write("names.txt", "# The site appends ratings.\n* (*)=*\n");
    scratch.run("pack club.csv --aliases names.txt -o club.five").ok();
    scratch
}

#[test]
fn each_filter_takes_its_games_in_every_command() {
    let scratch = club();
    for (filter, indices) in [
        ("--black ann", "0 2"),
        ("--white Bob", "0 3"),
        ("--player Bob --opponent Ann", "0 1"),
        ("--event league", "2 3"),
        ("--termination resign,time", "0 1 3"),
        ("--tag round=2", "1 3"),
        ("--only-rule renju", "0 1"),
        ("--only-size 19", "3"),
    ] {
        scratch.run(&format!("pack club.five {filter} -o some.five")).ok();
        for args in [
            format!("judge club.five {filter}"),
            format!("analyze club.five {filter}"),
            "judge some.five".into(),
        ] {
            let rows = scratch.run(&format!("{args} --format jsonl")).ok().rows();
            assert_eq!(brief(&rows, "index").join(" "), indices, "{args}");
        }
    }
    assert!(scratch.run("stats club.five --event Cup").ok().out.contains("Filtered by"));
    scratch.run("stats club.five --player Anne").says("did you mean");
}

#[test]
fn a_player_has_their_own_score_and_repertoire() {
    let scratch = club();
    let table = scratch.run("stats club.five --player Ann --by colour --format wide").ok().out;
    let starts: Vec<String> =
        table.lines().map(|line| line.split(',').take(6).collect::<Vec<_>>().join(" ")).collect();
    assert_eq!(starts, ["colour records wins losses draws score", "black 2 1 0 1 0.75", "white 1 0 1 0 0.0"]);

    let next = scratch.run("explore club.five --player Ann --position h8 --format json").ok().json();
    assert_eq!(brief(next["repertoire"].as_array().unwrap(), "colour games"), ["black 2", "white 1"]);
    assert_eq!(
        brief(next["moves"][0]["examples"].as_array().unwrap(), "source index"),
        ["club.csv 0", "club.csv 1"]
    );
}

#[test]
fn what_find_prints_opens_the_game_in_a_packed_file() {
    let scratch = club();
    scratch.write("more.txt", "o15 n14\nk11 k12\n");
    scratch.run("pack club.csv more.txt -o all.five").ok();
    let found = scratch.run("find all.five --position k11 --format jsonl").ok().rows();
    assert_eq!(brief(&found, "source index"), ["more.txt 1"]);
    assert!(scratch.run("show all.five --source more.txt --index 1").ok().out.contains("more.txt #1"));
}

#[test]
fn an_opening_rule_is_checked_only_when_it_is_asked_for() {
    let games = "h8 h9 j10 k11\nh8 h9 j10 l12\nh8 a1 k8\nh8 a1 l8\ng8 h8\n";
    let scratch = Scratch::with("games.txt", games);
    for (option, breakers) in [
        ("", ""),
        ("--opening-rule swap2", ""),
        ("--opening-rule rif", "2 3 4"),
        ("--opening-rule taraguchi", "1 2 3 4"),
        ("--opening-rule pro", "0 1 4"),
        ("--opening-rule long-pro", "0 1 2 4"),
    ] {
        let rows = scratch.judge(&format!("games.txt --finding opening-rule {option}"));
        assert_eq!(brief(&rows, "index").join(" "), breakers, "{option}");
    }
}

#[test]
fn balanced_openings_become_a_book() {
    let games =
        "black,white,result,moves\na,b,1-0,h8 h9 i9\nb,a,1-0,h8 h9 i9\na,b,1-0,h8 h7 i7\nb,a,0-1,h8 h7 i7\n";
    let scratch = Scratch::with("match.csv", games);
    let all = scratch.run("openings match.csv --format json").ok().json();
    let pairs: Vec<_> =
        all["openings"].as_array().unwrap().iter().map(|opening| opening["pairs"].clone()).collect();
    assert_eq!(brief(&pairs, "black level white"), ["1 0 0", "0 1 0"]);
    scratch.write("match.csv", format!("{games}{}", "a,b,1/2-1/2,h8 h7 i7\n".repeat(100)));
    scratch.run("openings match.csv --balanced --book fair.txt").ok();
    assert_eq!(scratch.run("convert fair.txt --to moves").ok().out.replace(' ', ""), "h8h7i7\n");
}

#[test]
fn by_default_dedupe_drops_only_the_same_game() {
    let games = "black,white,rule,result,date,moves
        Ann,Bo,renju,1-0,2024-03-09,h8 h9 i8
        ANN,bo,renju,1-0,9 March 2024,h8 h7 i8
        Cy,Bo,renju,1-0,2024-03-09,h8 h9 i8
        Bo,Ann,renju,1-0,2024-03-09,h8 h9 i8
        Ann,Bo,standard,1-0,2024-03-09,h8 h9 i8
        Ann,Bo,renju,0-1,2024-03-09,h8 h9 i8
        Ann,Bo,renju,1-0,2024-03-10,h8 h9 i8
        Ann,Bo,renju,1-0,2024-03-09 18:00,h8 h9 i8
        Ann,Bo,renju,1-0,2024-03-09,i8 h9 h8\n";
    let scratch = Scratch::with("games.csv", games);
    let totals = |options: &str| {
        let rows =
            scratch.run(&format!("dedupe games.csv -o unique.five --format json {options}")).ok().rows();
        brief(&rows[rows.len() - 1..], "kept other_players more_by_moves more_by_position").remove(0)
    };
    assert_eq!(["", "--by moves", "--by position"].map(totals), ["8 0 6 7", "2 2 0 1", "1 2 0 0"]);
    assert_eq!(
        scratch.run("dedupe games.csv -o unique.five").ok().out,
        "kept 8 of 9 records; dropped 1 duplicate\n--by moves would drop 6 more\n--by position would drop 7 more\n"
    );
}

#[test]
fn tables_have_the_opening_and_the_iso_date() {
    let table = club().run("convert club.five --to csv").ok().out;
    let lines: Vec<&str> = table.lines().collect();
    assert!(lines[0].ends_with(",opening,iso_date") && lines[1].ends_with(",Kagetsu,2024-01-31"), "{table}");
}

#[test]
fn a_match_is_followed_until_its_test_ends() {
    let pair = "new,old,1-0,h8 h9 i9\nold,new,0-1,h8 h9 i9\n";
    let scratch = Scratch::with("match.csv", format!("black,white,result,moves\n{pair}"));
    let mut child = scratch.start("match match.csv --sprt 0,50 --follow --format json");
    let mut notes = BufReader::new(child.stderr.as_mut().unwrap()).lines();
    assert!(notes.any(|note| note.unwrap().contains("2 games")));
    let mut file = OpenOptions::new().append(true).open(scratch.path("match.csv")).unwrap();
    file.write_all(pair.repeat(40).as_bytes()).unwrap();
    assert_eq!(brief(&[Run::after(child).ok().json()], "games verdict"), ["82 h1"]);
    scratch.run("match match.csv --shard 1/2").fails("shards would part them");
}

#[test]
fn a_match_refuses_names_that_cannot_be_meant_and_claims_nothing_from_one_game() {
    let scratch = Scratch::with("a.csv", "black,white,result,moves\nnew,old,1-0,h8\n");
    scratch.run("match a.csv --follow --player new --opponent NEW").fails("the same name");
    scratch.run("match a.csv --player nwe").fails(r#"did you mean "new""#);
    assert!(!scratch.run("match a.csv").ok().out.contains("likely"));
}

#[test]
fn next_moves_name_their_filter_and_a_player_has_one_anchor() {
    let scratch = Scratch::with("a.csv", "black,white,result,moves\nnew,old,1-0,h8\n");
    let next = scratch.run("explore a.csv --player new --format json").ok().json();
    assert!(next["filter"].as_str().unwrap().contains("new"));
    scratch.run("stats a.csv --anchor new=2000 --anchor new=1000").fails("two anchors");
}
