//! `stats`, its filters, and its parts.

use serde_json::{Value, json};
use unicode_width::UnicodeWidthStr;

use crate::common::{Scratch, brief, pipe};
use crate::report::data_of;

const CLUB: &str = r#"{"moves":"h8 h9 i9 a1 j10 a2 k11 a3 l12","black_player":"Ann","white_player":"Bo","date":"2020-12-31","event":"Cup"}
{"moves":"h8 g7 i7","black_player":"Bo","white_player":"Ann","recorded":"draw","date":"2021-06-15","event":"Cup"}
{"moves":"h8 h7 g7 a1 f6 a2 e5 a3 d4","black_player":"Cy","white_player":"Ann","recorded":"white","date":"2021"}
{"moves":"a1 a2 a3 a4","black_player":"Di","white_player":"Ed","recorded":"black","size":9,"rule":"renju"}
{"black":["h8"],"white":[]}
"#;

fn list(value: &Value, fields: &str) -> Vec<String> {
    brief(value.as_array().unwrap(), fields)
}

#[test]
fn each_filter_chooses_the_same_records_in_every_command() {
    let scratch = Scratch::with("a.jsonl", CLUB);
    for (filter, expected) in [
        ("--player ann", "0 1 2"),
        ("--player Cy --player Ed", "2 3"),
        ("--outcome black", "0 2"),
        ("--result black,draw", "0 1 3"),
        ("--result black --trust board", "0 2 3"),
        ("--finding result-mismatch", "2"),
        ("--clean", "0 1 3 4"),
        ("--opening kagetsu", "0 2"),
        ("--opening I7", "1"),
        ("--opening other", "3"),
        ("--opening h8g8", "0 2"),
        ("--min-plies 4", "0 2 3"),
        ("--max-plies 4", "1 3"),
        ("--since 2021-07", "2"),
        ("--until 2021-06-14", "0 2"),
        ("--player Bo --since 2021", "1"),
    ] {
        let run = |command: &str| scratch.run(&format!("{command} a.jsonl {filter}")).ok();
        let found = brief(&run("find --format jsonl").rows(), "index");
        assert_eq!(found.join(" "), expected, "{filter}");
        assert_eq!(run("stats --format json").json()["records"], found.len(), "{filter}");
        assert_eq!(run("convert --to jsonl").rows().len(), found.len(), "{filter}");
        let totals = run("dedupe -o a.five --format json").rows().pop().unwrap();
        assert_eq!(totals["records"], found.len(), "{filter}");
        run("report -o a.html");
        let report = data_of(&String::from_utf8(scratch.read("a.html")).unwrap());
        assert_eq!(report["statistics"]["records"], found.len(), "{filter}");
    }
    assert_eq!(scratch.run("explore a.jsonl --player Bo --format json").ok().json()["games"], 2);
    scratch.run("stats a.jsonl --since 2021-13").fails("is not a date");
    scratch.run("stats a.jsonl --opening Sicilian").fails("is no renju opening");
}

#[test]
fn by_groups_the_records_under_each_key() {
    for (key, expected) in [
        ("rule", "- 4, renju 1"),
        ("size", "15x15 4, 9x9 1"),
        ("source", "a.jsonl 5"),
        ("event", "- 3, Cup 2"),
        ("year", "- 2, 2020 1, 2021 2"),
        ("player", "- 1, Ann 3, Bo 2, Cy 1, Di 1, Ed 1"),
        ("opening", "Hogetsu 1, Kagetsu 2, other 2"),
    ] {
        let figures = Scratch::with("a.jsonl", CLUB)
            .run(&format!("stats a.jsonl --by {key} --format json"))
            .ok()
            .json();
        assert_eq!(list(&figures["groups"], &format!("keys.{key} records")).join(", "), expected);
    }
}

#[test]
fn results_follow_the_trusted_side_and_odd_ratings_get_a_note() {
    let figures = pipe("stats --format json", CLUB).ok().json();
    assert_eq!(figures["results"], json!({"black": 2, "white": 0, "draw": 1, "unknown": 1, "disputed": 1}));
    assert_eq!(brief(&[figures["lengths"].clone()], "min p25 median p75 max mean"), ["3 3 4 9 9 6.25"]);
    assert!(list(&figures["players"], "name games wins losses draws pool").contains(&"Ann 3 1 0 1 1".into()));
    let notes = figures["notes"].to_string();
    assert!(notes.contains("2 pools") && notes.contains("won or lost every game"), "{notes}");
    assert_eq!(pipe("stats --format json --trust board", CLUB).ok().json()["results"]["black"], 3);
    assert!(pipe("stats --format csv", CLUB).ok().out.contains("\nplayers,Ann,wins,1\n"));
}

/// Several chunks of games and of positions, and some small files.
fn mixed() -> Scratch {
    let scratch = Scratch::with("in/club.jsonl", CLUB);
    scratch.run("generate --count 13000 --rule renju -o in/games.five").ok();
    scratch.run("generate --count 9000 --size 9x12 --positions -o in/boards.five").ok();
    scratch.run("generate --count 50 --seed 2 -o in/more.sgf").ok();
    scratch
}

#[test]
fn the_figures_are_the_same_on_any_threads_and_kernel() {
    let scratch = mixed();
    let stats = |options: &str| scratch.run(&format!("stats in --format json {options}")).ok();
    let expected = stats("--threads 1 --kernel portable");
    assert_eq!(expected.json()["records"], 22_055);
    for (kernel, threads) in fivescan::Kernel::available().zip([7, 2, 3, 4]) {
        assert!(stats(&format!("--threads {threads} --kernel {kernel}")).out == expected.out, "{kernel}");
    }
}

#[test]
fn shards_hold_every_record_once_and_their_parts_merge_into_the_whole() {
    let scratch = mixed();
    let sorted = |mut places: Vec<String>| {
        places.sort();
        places
    };
    let places = |shard: &str| brief(&scratch.judge(&format!("in {shard}")), "source index");
    let all = sorted(places(""));
    let whole = scratch.run("stats in --by player --format json").ok().out;
    for (first, count) in [(1, 3), (0, 7)] {
        let shards: Vec<_> = (first..first + count).map(|index| format!("--shard {index}/{count}")).collect();
        assert!(sorted(shards.iter().flat_map(|shard| places(shard)).collect()) == all);
        let parts: String = shards
            .iter()
            .map(|shard| scratch.run(&format!("stats in --by player --partial {shard}")).ok().out)
            .collect();
        assert!(scratch.pipe("stats --merge --format json", parts).ok().out == whole);
    }
    scratch.run("judge in --shard 4/3").fails("I at most N");
}

#[test]
fn merge_refuses_what_is_no_part_and_parts_made_differently() {
    let [plain, grouped] = ["", "--by rule"].map(|by| pipe(&format!("stats --partial {by}"), CLUB).ok().out);
    pipe("stats --merge", CLUB).fails("not what `stats --partial`");
    pipe("stats --merge", &plain[..plain.len() / 2]).fails("not what `stats --partial`");
    pipe("stats --merge", plain + &grouped).fails("another --by");
}

#[test]
fn hostile_names_stay_text_and_columns_line_up() {
    let names = ["<script>alert(1)</script>", "=1+1", "\u{1b}[31mred\u{7}", "a \"b\", 'c'", "김철수"];
    let game = |n: usize| {
        json!({"moves": "h8 h8", "black_player": names[n], "white_player": names[(n + 1) % 5]}).to_string()
            + "\n"
    };
    let scratch = Scratch::with("a.jsonl", (0..5).map(game).collect::<String>());
    for command in
        ["stats --by player", "stats --format csv", "find", "find --format csv", "analyze", "show --index 2"]
    {
        let out = scratch.run(&format!("{command} a.jsonl --rule renju")).ok().out;
        assert!(out.contains("[31mred") && !out.contains(['\u{1b}', '\u{7}']), "{command}");
    }

    let text = scratch.run("stats a.jsonl --by player").ok().out;
    for title in ["By player", "Players", "Cross table"] {
        let rows = text.split("\n\n").find(|section| section.starts_with(title)).unwrap().lines().skip(1);
        let widths: Vec<usize> = rows.map(UnicodeWidthStr::width).collect();
        assert_eq!(widths, [widths[0]; 6], "{text}");
    }

    let csv = scratch.run("stats a.jsonl --format csv --by player").ok().out;
    let rows: Vec<_> = csv::Reader::from_reader(csv.as_bytes()).records().map(Result::unwrap).collect();
    assert!(rows.iter().flatten().all(|field| !field.starts_with(['=', '+', '@'])));
    for name in [names[0], "'=1+1", names[3], names[4]] {
        assert!(rows.iter().any(|row| row.iter().eq(["players", name, "wins", "1"])), "{name}");
    }

    scratch.run("report a.jsonl --title </title><script> -o a.html").ok();
    let page = String::from_utf8(scratch.read("a.html")).unwrap();
    assert!(page.matches("<script").count() == 3 && !page.contains('\u{1b}') && page.contains(names[4]));

    for (index, name) in names.iter().enumerate() {
        scratch.run(&format!("show a.jsonl --index {index} -o a.svg")).ok();
        let svg = String::from_utf8(scratch.read("a.svg")).unwrap();
        let title = svg.split_once("<title>").unwrap().1.split_once('<').unwrap().0;
        let expected = name.replace('\u{1b}', "\\u{1b}").replace('\u{7}', "\\u{7}");
        assert!(quick_xml::escape::unescape(title).unwrap().contains(&format!("({expected} v ")), "{title}");
    }
}
