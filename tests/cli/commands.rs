//! What the commands print, and how they exit.

use serde_json::json;

use crate::common::{Scratch, brief, pipe};

const FAULTY: &str = r#"{"moves":"h8 h9 i8 i9 j8 j9 k8 k9 l8","recorded":"white"}
{"moves":"h8 h9 i8 i9 j8 j9 k8 k9 l8 l9"}
{"moves":"h8 h8"}
{"moves":"h8 b:h9"}
{"black":["a1","a2","a3","a4","a5"],"white":["b1","b2","b3","b4","b5"]}
{"black":[],"white":["a1"]}
{"moves":"h8 h9","recorded":"white"}
"#;

#[test]
fn check_names_every_finding_and_exits_with_1() {
    let codes =
        ["result-mismatch", "played-on", "illegal-move", "out-of-turn", "both-five", "impossible-count", "-"];
    assert_eq!(brief(&pipe("judge --format jsonl", FAULTY).ok().rows(), "findings"), codes);
    let totals = pipe("judge --check --summary --format json", FAULTY).exits(1).json();
    assert_eq!(brief(&[totals["findings"].clone()], &codes.join(" ")), ["1 1 1 1 1 1 -"]);
    let text = pipe("judge --check", FAULTY).exits(1).out;
    assert!(
        text.contains("#2: illegal-move: Black won at move 2, as White's h8 is on a point that is taken"),
        "{text}"
    );
    pipe("judge --check", "h8 h9").ok();
    pipe("judge --check", format!("{FAULTY}{{")).exits(2);
}

#[test]
fn the_summary_has_exactly_the_totals() {
    let totals =
        json!({"records": 7, "black": 3, "white": 0, "draw": 0, "unfinished": 3, "both": 1, "errors": 0});
    assert_eq!(pipe("judge --summary --format json", FAULTY).ok().json(), totals);
}

#[test]
fn json_and_csv_hold_the_rows_of_jsonl() {
    let rows = pipe("judge --format jsonl", FAULTY).rows();
    assert_eq!(pipe("judge --format json", FAULTY).json(), json!(rows));
    let csv = pipe("judge --format csv", FAULTY).out;
    let mut reader = csv::Reader::from_reader(csv.as_bytes());
    let fields = reader.headers().unwrap().iter().collect::<Vec<_>>().join(" ");
    let cells = |row: csv::StringRecord| {
        row.iter()
            .map(|cell| if cell.is_empty() { "-".into() } else { cell.replace(' ', ",") })
            .collect::<Vec<_>>()
            .join(" ")
    };
    let lines: Vec<_> = reader.records().map(|row| cells(row.unwrap())).collect();
    assert_eq!(lines, brief(&rows, &fields));
}

#[test]
fn output_is_the_same_for_any_threads_and_kernel() {
    let scratch = Scratch::new();
    scratch.run("generate --count 9000 --seed 5 --threads 1 -o a.five").ok();
    scratch.run("generate --count 9000 --seed 5 --threads 3 -o b.five").ok();
    assert!(scratch.read("a.five") == scratch.read("b.five"));
    scratch.run("generate --count 9000 --seed 6 -o b.five").ok();
    assert!(scratch.read("a.five") != scratch.read("b.five"));
    scratch.run("convert a.five -o a.moves").ok();
    let rows = |options: &str| {
        scratch.run(&format!("judge a.five a.moves --set rule=freestyle --format csv {options}")).ok().out
    };
    let expected = rows("--threads 1");
    assert_eq!(expected.lines().count(), 18_001);
    for (kernel, threads) in fivescan::Kernel::available().zip(2..) {
        assert!(rows(&format!("--kernel {kernel} --threads {threads}")) == expected, "{kernel}");
    }
}

#[test]
fn analyze_gives_forbidden_and_winning_points() {
    let rows = pipe("analyze --rule renju --format jsonl", "h8 a1 h9 a2 i10 a3 j10 a4 o1\n").ok().rows();
    assert_eq!(brief(&rows, "forbidden wins"), [r#"{"h10":"double-three"} a5"#]);
}

#[test]
fn show_marks_forbidden_points_at_the_ply_asked_for() {
    let show = |args: &str| pipe(&format!("show {args}"), "a1\nh8 a1 h9 a3 i10 a5 j10 a7\n");
    assert!(show("--index 1 --rule renju").ok().out.contains("h10"));
    assert!(!show("--index 1 --rule renju --ply 6").ok().out.contains("h10"));
    show("--index 2").exits(2);
}
