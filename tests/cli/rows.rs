//! Every job's rows, in every format of rows.

use serde_json::Value;

use crate::common::Scratch;

const GAMES: &str = r#"{"rule":"renju","black_player":"=Ann, B","moves":"h8 a1 h9 a3 i10 a5 j10 a7"}
{"rule":"standard","moves":"h8 h9 i8 i9 j8 a1 k8 l8 g8"}
{"rule":"freestyle","moves":"h8 a1 i8 a3 j8 a15 o1 k8"}
"#;
const JOBS: [&str; 4] =
    ["judge", "find --position h8", "analyze --vcf --vct --missed --budget 20000", "review --budget 20000"];

/// What a table has for a JSON row in the column `name`, which may join the keys of nested objects.
fn cell_of<'a>(row: &'a Value, name: &str) -> &'a Value {
    let Some(object) = row.as_object() else { return &Value::Null };
    let within =
        |(key, inner): (&String, &'a Value)| Some(cell_of(inner, name.strip_prefix(&format!("{key}_"))?));
    object
        .get(name)
        .or_else(|| object.iter().find_map(within))
        .unwrap_or_else(|| panic!("{row} has no {name}"))
}

fn is_spelled_as(value: &Value, cell: &str) -> bool {
    let plain = |value: &Value| value.as_str().map_or_else(|| value.to_string(), String::from);
    match value {
        Value::Null => cell.is_empty(),
        _ if cell.starts_with(['[', '{']) => cell.parse::<Value>().is_ok_and(|json| json == *value),
        Value::Array(items) => items.iter().map(plain).collect::<Vec<_>>().join(" ") == cell,
        _ => plain(value) == cell.trim_start_matches('\''),
    }
}

#[test]
fn csv_and_json_hold_the_rows_of_jsonl_for_every_job() {
    let scratch = Scratch::with("a.jsonl", GAMES);
    for job in JOBS {
        let print = |format: &str| scratch.run(&format!("{job} a.jsonl --format {format}")).ok();
        let rows = print("jsonl").rows();
        assert_eq!((rows.len(), print("json").json()), (3, Value::from(rows.clone())), "{job}");
        let table = print("csv").out;
        let mut table = csv::Reader::from_reader(table.as_bytes());
        let names = table.headers().unwrap().clone();
        for key in rows[0].as_object().unwrap().keys() {
            assert!(names.iter().any(|name| name.starts_with(key)), "{job} lacks {key}");
        }
        let lines: Vec<_> = table.records().map(Result::unwrap).collect();
        assert_eq!(lines.len(), 3);
        for (row, line) in rows.iter().zip(lines) {
            for (name, cell) in names.iter().zip(&line) {
                assert!(is_spelled_as(cell_of(row, name), cell), "{job}: {name} is {cell} in {row}");
            }
        }
    }
}

#[test]
fn without_rows_a_table_still_has_its_columns() {
    let scratch = Scratch::with("a.jsonl", GAMES);
    for job in JOBS {
        let header = |filter| {
            scratch.run(&format!("{job} a.jsonl --format csv {filter}")).out.lines().next().map(String::from)
        };
        assert_eq!(header("--min-plies 99"), header(""));
    }
}

#[test]
fn every_command_takes_every_filter() {
    let scratch = Scratch::with("a.jsonl", GAMES);
    let records =
        |filter| scratch.run(&format!("stats a.jsonl --format json {filter}")).ok().json()["records"].clone();
    let filters = [
        "--source a.jsonl",
        "--source b.jsonl",
        "--position h8a1",
        "--position h8a1i8j8 --contains",
        "--pattern xxxx",
    ];
    assert_eq!(filters.map(records), [3, 0, 2, 0, 1]);
    scratch.run("judge a.jsonl --min-plies many").fails("--min-plies: ").says("no whole number");
}
