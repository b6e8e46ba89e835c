//! Each figure means what its label says.

use serde_json::{Value, json};

use crate::common::{Scratch, brief, pipe};

const BLACK_FIVE: &str = "h8 a1 i8 a3 j8 a5 k8 a7 l8";

fn game(black: &str, white: &str, result: &str, moves: &str) -> String {
    format!(
        "{}\n",
        json!({"black": black, "white": white, "result": result, "moves": moves, "rule": "renju"})
    )
}

fn figures(command: &str, games: &str) -> Value {
    pipe(&format!("{command} --format json"), games).ok().json()
}

fn list(value: &Value, fields: &str) -> Vec<String> {
    brief(value.as_array().unwrap(), fields)
}

#[test]
fn a_refuted_result_counts_for_nobody_until_trust_settles_it() {
    let games = game("Ann", "Bo", "0-1", BLACK_FIVE) + &game("Bo", "Ann", "1/2-1/2", "h8 a1 i8");
    for (trust, results, of_ann) in
        [("", "0 0 1 1", "0 0"), ("--trust record", "0 1 1 0", "0 1"), ("--trust board", "1 0 1 0", "1 0")]
    {
        for job in ["stats", "explore"] {
            let all = figures(&format!("{job} {trust}"), &games);
            assert_eq!(
                brief(&[all["results"].clone()], "black white draw disputed"),
                [results],
                "{job} {trust}"
            );
        }
        let in_stats = figures(&format!("stats --player Ann {trust}"), &games)["player_results"].clone();
        let in_match = figures(&format!("match {trust}"), &games);
        assert_eq!(brief(&[in_stats, in_match], "wins losses"), [of_ann, of_ann]);
    }
    assert_eq!(figures("match", &games)["disputed"], 1);
    let run = pipe("convert --to samples", &games).fails("refute its recorded result");
    assert_eq!(run.out.lines().count(), 3);
}

#[test]
fn a_name_is_one_player_in_any_letter_case() {
    let games: String = [("Ann", "Bo"), ("bo", "ann"), ("ANN", "Bo"), ("Bo", "Ann")]
        .map(|(black, white)| game(black, white, "1-0", "h8 i9 j8"))
        .concat();
    let all = figures("stats --by player", &games);
    assert_eq!(list(&all["players"], "name games wins"), ["Ann 4 2", "Bo 4 2"]);
    assert_eq!(list(&all["groups"], "keys.player records"), ["Ann 4", "Bo 4"]);
    assert_eq!(figures("match", &games)["pentanomial"], json!([0, 0, 2, 0, 0]));
    assert_eq!(figures("openings", &games)["openings"][0]["pairs"]["black"], 2);
    assert_eq!(figures("review --summary", &games)["players"]["Ann"]["games"], 4);
}

#[test]
fn with_a_player_every_score_is_theirs_and_their_rating_is_the_tournaments() {
    let games = [
        game("Ann", "Bo", "1-0", "h8 i9 j8").repeat(2),
        game("Bo", "Ann", "0-1", "h8 i9 j8").repeat(5),
        game("Cy", "Ann", "1-0", "h8 i9 j8"),
        game("Bo", "Cy", "1-0", "h8 i9 j8").repeat(9),
    ]
    .concat();
    let own = figures("stats --player ann --by month", &games);
    let next = figures("explore --player ann --position h8", &games);
    let book = figures("openings --player ann", &games);
    for score in [
        &own["player_score"],
        &own["groups"][0]["player_score"],
        &own["openings"]["common"][0]["player_score"],
        &next["score"],
        &next["moves"][0]["score"],
        &book["openings"][0]["player_score"],
    ] {
        assert_eq!(score["score"], 7.0 / 8.0);
    }
    let ratings = |all: &Value| list(&all["players"], "name elo elo_low elo_high");
    assert_eq!(ratings(&own), ratings(&figures("stats", &games)));
    assert_eq!(list(&own["players"], "name games"), ["Ann 8", "Bo 7", "Cy 1"]);
}

#[test]
fn with_a_player_only_their_misses_are_listed_and_made_puzzles() {
    // Black's open three is shut in after move 7, and White's after move 18.
    let moves = "h8 a1 i8 o1 j8 a15 o15 k8 g8 f8 a8 c3 o8 d3 h1 e3 h15 o5 f3 o11";
    let scratch = Scratch::with("a.jsonl", game("Ann", "Bo", "", moves));
    for (player, missed, puzzles) in [("Ann", "7", "black"), ("Bo", "18", "white")] {
        let run = scratch.run(&format!("analyze a.jsonl --missed --player {player} --format jsonl")).ok();
        assert_eq!(brief(&run.rows(), "missed"), [missed]);
        scratch
            .run(&format!("analyze a.jsonl --missed --puzzles --min-length 1 --player {player} -o p.jsonl"))
            .ok();
        let rows = scratch.run("analyze p.jsonl --format jsonl").ok().rows();
        assert_eq!(brief(&rows, "to_move").join(" "), puzzles);
    }
}

#[test]
fn no_table_ranks_one_pool_against_another() {
    let games = [
        game("A", "B", "1-0", "h8").repeat(6),
        game("B", "A", "1-0", "h8").repeat(5),
        game("B", "C", "1/2-1/2", "h8").repeat(5),
        game("X", "Y", "1-0", "h8").repeat(9),
    ]
    .concat();
    assert_eq!(list(&figures("stats", &games)["players"], "pool"), ["1", "1", "1", "2", "2"]);
    assert!(pipe("stats", &games).ok().out.contains("Cross table of the first 3,"));
}

/// Games with this many wins of Black and of White, from an opening of their own for each `number`.
fn opening(number: usize, black_wins: usize, white_wins: usize) -> String {
    let moves = format!("a2 {}{} o14", char::from(b'b' + (number % 12) as u8), 1 + number / 12);
    game("A", "B", "1-0", &moves).repeat(black_wins) + &game("A", "B", "0-1", &moves).repeat(white_wins)
}

#[test]
fn an_opening_favours_a_side_or_is_balanced_only_beyond_chance() {
    let favoured = |games: &str| {
        let all = list(&figures("stats --top 200", games)["openings"]["common"], "games favours");
        all.into_iter().filter(|opening| !opening.ends_with('-')).collect::<Vec<_>>()
    };
    // 15 to 5 comes about once in 25 tries, and 25 to 1 once in a million.
    assert_eq!(favoured(&opening(0, 15, 5)), ["20 black"]);
    let fair: String = (2..100).map(|number| opening(number, 10, 10)).collect();
    assert_eq!(favoured(&[opening(0, 15, 5), opening(1, 1, 25), fair].concat()), ["26 white"]);

    let games = [opening(0, 1, 1), opening(1, 60, 60), opening(2, 70, 52)].concat();
    assert_eq!(list(&figures("openings --balanced", &games)["openings"], "games"), ["120"]);
}

#[test]
fn an_instant_reply_makes_no_opening_and_the_given_length_wins() {
    let scratch = Scratch::new();
    let short = "8,8,0\n9,9,0\n";
    let long = "8,8,0\n9,9,0\n7,7,0\n";
    // Two real openings, of which one begins with the other; and in the last pair, an instant third move.
    for (number, (book, black, white)) in [
        (short, "a", "b"),
        (short, "b", "a"),
        (long, "a", "b"),
        (long, "b", "a"),
        ("8,8,0\n9,9,0\n6,9,0\n", "a", "c"),
        (short, "c", "a"),
    ]
    .into_iter()
    .enumerate()
    {
        let text = format!(
            "Piskvorky 15x15, 11:11, 0\n{book}1,1,50\n2,2,50\n{black}.zip\n{white}.zip\n-1\n0,Renju2\n"
        );
        scratch.write(&format!("cup/{number}.psq"), text);
    }
    let openings = |flags| {
        let all = scratch.run(&format!("openings cup --format json {flags}")).ok().json();
        list(&all["openings"], "moves games")
    };
    assert_eq!(openings(""), ["h8 i7 4", "h8 i7 g9 2"]);
    assert_eq!(openings("--opening-plies 1"), ["h8 6"]);
    assert_eq!(scratch.run("match cup --player a --format json").ok().json()["pentanomial"][2], 3);

    let row = &scratch.run("convert cup/0.psq --set event=Cup --to jsonl").ok().rows()[0];
    assert_eq!((&row["event"], &row["tags"]["league"]), (&json!("Cup"), &json!("Renju2")));
}

#[test]
fn training_output_stops_before_a_foul_an_illegal_move_and_the_end() {
    let games = [
        game("A", "B", "0-1", "h8 a1 h9 a3 i10 a5 j10 a7 h10"),
        game("A", "B", "0-1", "h8 a1 h8"),
        game("A", "B", "1-0", &format!("{BLACK_FIVE} a9 b2")),
    ];
    let scratch = Scratch::with("a.jsonl", games.concat());
    for output in ["a.bin", "a.npz", "a.samples"] {
        scratch.run(&format!("convert a.jsonl -o {output}")).ok().says("wrote 19 samples from 3 records");
        let all = scratch.run(&format!("stats {output} --format json")).ok().json();
        assert_eq!(brief(&[all], "samples games positions"), ["19 0 0"]);
    }
    scratch.run("convert a.jsonl -o a.binpack").ok();
    assert_eq!(brief(&scratch.judge("a.binpack"), "plies recorded"), ["8 white", "2 white", "9 black"]);
}

#[test]
fn a_ply_that_a_game_lacks_and_a_day_that_a_month_lacks_give_no_answer() {
    let games = game("A", "B", "", "h8 i9") + &game("A", "B", "", "h8 i9 j8");
    let run =
        pipe("analyze --ply 3 --format jsonl", &games).ok().says("left out 1 game with fewer than 3 moves");
    assert_eq!(brief(&run.rows(), "index"), ["1"]);
    for date in ["2021-02-31", "20210231", "2021-02-29"] {
        pipe(&format!("stats --since {date}"), &games).fails("is not a date");
    }
    pipe("stats --since 2020-02-29", &games).ok();
}

#[test]
fn check_tells_of_a_finding_after_its_reader_has_left() {
    let games = game("A", "B", "1-0", BLACK_FIVE).repeat(20_000) + &game("A", "B", "0-1", BLACK_FIVE);
    let scratch = Scratch::with("a.jsonl", games);
    for format in ["text", "csv"] {
        let mut child = scratch.start(&format!("judge a.jsonl --check --format {format}"));
        drop(child.stdout.take());
        assert_eq!(child.wait().unwrap().code(), Some(1), "{format}");
    }
}
