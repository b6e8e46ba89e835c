//! The size of the report, and what it says. `tests/browser` opens it.

use std::collections::HashSet;

use serde_json::{Value, json};

use crate::common::Scratch;

fn page(scratch: &Scratch, code: i32, args: &str) -> String {
    scratch.run(&format!("report {args} -o a.html")).exits(code);
    String::from_utf8(scratch.read("a.html")).unwrap()
}

pub fn data_of(page: &str) -> Value {
    let (_, rest) = page.split_once(r#"id="data">"#).unwrap();
    serde_json::from_str(rest.split_once("</script>").unwrap().0).unwrap()
}

#[test]
fn the_worst_input_gives_under_3_mb_and_the_counts_of_what_was_left_out() {
    let name = |n: usize| format!("{}{n}{}", "\"'/<".repeat(20), "<".repeat(900));
    let mut random = fastrand::Rng::with_seed(1);
    let mut text = String::new();
    let size = fivescan::Size::new(63, 63).unwrap();
    let mut points: Vec<_> = (0..63 * 63).map(|n| size.point(n / 63, n % 63).unwrap().to_string()).collect();
    let mut add = |size, moves: &[String], black, white| {
        let game = json!({"size": size, "moves": moves, "black_player": name(black), "white_player": name(white), "recorded": "black"});
        text += &format!("{game}\n");
    };
    // Full boards that are played on, a first move and a winning stone on every point, and many players.
    for n in 0..110 {
        random.shuffle(&mut points);
        add(63, &points, n, n + 1);
    }
    for n in 0..63 * 63 {
        let row = n / 63;
        let col = n % 63;
        let along = |step: usize, row: usize| {
            size.point(row, if col < 59 { col + step } else { col - step }).unwrap().to_string()
        };
        let moves: Vec<_> = (0..9).map(|ply| along(ply / 2, (row + ply % 2) % 63)).collect();
        add(63, &moves, n, n % 30);
    }
    for (n, size) in (5..63).enumerate() {
        add(size, &["a1".into()], n, n + 1);
    }
    let scratch = Scratch::with("a.jsonl", text + &"{\"moves\":\"<<<<\"}\n".repeat(50));
    let args = "a.jsonl --opening-plies 9 --rule freestyle --trust record";
    let [page, of_short_games] =
        ["", "--max-plies 9"].map(|more| page(&scratch, 2, &format!("{args} {more}")));

    // Games are listed until the next has no room, and a full board takes about 20 kB.
    for page in [&page, &of_short_games] {
        assert!((2_900_000..3_000_000).contains(&page.len()), "{}", page.len());
    }
    let data = data_of(&page);
    let (statistics, length) = (&data["statistics"], |list: &Value| list.as_array().unwrap().len());
    let names = statistics["shown"]["names"].as_array().unwrap();
    assert_eq!(names.iter().collect::<HashSet<_>>().len(), names.len());
    assert_eq!(statistics["player_count"], 3969);
    assert!((40..=500).contains(&length(&statistics["players"])));
    assert!(statistics["shown"]["sizes"] == 59 && length(&statistics["heatmaps"]) < 5);
    assert!(statistics["errors"] == 50 && length(&data["errors"]) == 10);
    assert!((90..110).contains(&length(&data["games"]["rows"])));
    assert!((100..4000).contains(&length(&data_of(&of_short_games)["games"]["rows"])));
}

#[test]
fn a_report_is_made_of_one_game_or_none_but_not_of_nothing() {
    let scratch = Scratch::with("a.moves", "h8 i9 j10");
    assert!(page(&scratch, 0, "a.moves").contains(r#""moves":"h8 i9 j10""#));
    assert_eq!(data_of(&page(&scratch, 0, "a.moves --min-plies 9"))["statistics"]["records"], 0);
    scratch.run("report missing.sgf -o b.html").fails("nothing could be read");
    assert!(!scratch.path("b.html").exists());
}

#[test]
fn a_report_names_no_path_above_a_games_folder() {
    let scratch = Scratch::with("private/round1/games.moves", "h8 i9 h8\n");
    scratch.run("report private/round1 -o page.html").ok();
    let page = String::from_utf8(scratch.read("page.html")).unwrap();
    assert!(page.contains(r#""games.moves""#) && !page.contains("private"));
}
