//! What scripts rely on, byte for byte. After a deliberate addition: `UPDATE_EXPECT=1 cargo test snapshots`.

use expect_test::expect_file;

use crate::common::{Scratch, brief, repository};

/// A foul, a wrong result, a win that was let go, a position, and a repeat with another result.
const GAMES: &str = r#"{"size":7,"rule":"renju","moves":"d4 a1 d5 a3 e6 a5 f6 a7 d6","result":"1-0","black":"Zoë","white":"=south","event":"Cup","date":"2024-05-01"}
{"size":7,"rule":"standard","moves":"b4 a1 c4 a3 d4 a7 g7 g1 e4 g2 f4 g3","result":"1-0","black":"=south","white":"Zoë"}
{"size":7,"rule":"renju","black":["d4","d5","e6","f6"],"white":["a1","a3","b7","g1"],"to_move":"black"}
{"size":7,"rule":"renju","moves":"d4 a1 d5 a3 e6 a5 f6 a7 d6","result":"0-1"}
"#;

/// Compares each command and what it prints with the file `name`.
fn check(name: &str, commands: impl IntoIterator<Item = String>) {
    let scratch = Scratch::with("games.jsonl", GAMES);
    scratch.run("pack games.jsonl -o games.five").ok();
    let transcript = |args: String| {
        let run = crate::common::Run::of(scratch.command(&args).env("COLUMNS", "100"));
        format!("$ fivescan {args}\n{}[exit {}]\n\n", rounded(&run.out), run.code.unwrap())
    };
    expect_file![repository("tests/cli/snapshots").join(name)]
        .assert_eq(&commands.into_iter().map(transcript).collect::<String>());
}

/// Without the digits past the ninth decimal, in which platforms may differ.
fn rounded(text: &str) -> String {
    let mut decimals = None;
    let is_kept = |&c: &char| {
        decimals = if c == '.' { Some(0) } else { decimals.filter(|_| c.is_ascii_digit()).map(|n| n + 1) };
        decimals <= Some(9)
    };
    text.chars().filter(is_kept).collect()
}

fn in_formats(command: &str, formats: &str) -> Vec<String> {
    formats.split(' ').map(|format| format!("{command} {format}")).collect()
}

#[test]
fn help() {
    let names = "judge show stats report match openings find explore dedupe analyze review positions convert pack verify info generate bench completions man";
    check(
        "help.txt",
        ["--help".into()].into_iter().chain(names.split(' ').map(|name| format!("{name} --help"))),
    );
}

#[test]
fn verdicts() {
    let commands = [
        in_formats("judge games.five --format", "jsonl json csv baekjoon xo"),
        in_formats("judge games.five --summary --format", "json csv"),
        in_formats("judge games.five --summary --check --format", "json csv"),
        in_formats("info games.five --format", "json"),
    ];
    check("verdicts.txt", commands.concat());
}

#[test]
fn searches() {
    let commands = [
        in_formats("find games.five --position d4a1 --format", "jsonl json csv"),
        in_formats("explore games.five --position d4 --format", "json"),
        in_formats("dedupe games.five -o unique.five --format", "json"),
        in_formats("analyze games.five --vcf --missed --format", "jsonl json"),
        in_formats("analyze games.five --vct --ply 6 --format", "jsonl"),
        in_formats("review games.five --format", "jsonl sgf"),
        in_formats("review games.five --summary --format", "json"),
        in_formats("positions games.five --min-plies 10 --with stones,vcf --format", "jsonl csv"),
    ];
    check("searches.txt", commands.concat());
}

#[test]
fn statistics() {
    let commands = [
        in_formats("stats games.five --by player --format", "json csv"),
        in_formats("stats games.five", "--partial"),
        in_formats("stats games.five --by player,colour --format", "wide"),
        in_formats("match games.five --sprt 0,5 --format", "json"),
        in_formats("openings games.five --format", "json csv"),
    ];
    check("statistics.txt", commands.concat());
}

#[test]
fn conversions() {
    let commands = [
        in_formats("convert games.five --to", "jsonl csv sgf grid"),
        in_formats("convert games.five --min-plies 10 --to", "moves psq"),
    ];
    check("conversions.txt", commands.concat());
}

#[test]
fn benchmark_fields() {
    let report = Scratch::new().run("bench --count 9 --runs 1 --format json").ok().json();
    let fields =
        |value: &serde_json::Value| value.as_object().unwrap().keys().cloned().collect::<Vec<_>>().join(" ");
    assert_eq!(fields(&report), "cpu size workloads");
    let workloads = report["workloads"].as_array().unwrap();
    assert_eq!(
        brief(workloads, "rule kind records").join(", "),
        "renju games 1, freestyle games 1, standard games 1, caro games 1, caro6 games 1, standard boards 9"
    );
    assert_eq!(fields(&workloads[0]), "bytes kind moves rates records rule");
    assert_eq!(fields(&workloads[0]["rates"][0]), "job kernel of_bare_read per_second threads times_plain");
}

#[test]
#[cfg(feature = "parquet")]
fn parquet_columns() {
    let scratch = Scratch::with("a", GAMES);
    let mut schemas = String::new();
    for command in ["judge", "convert", "positions"] {
        scratch.run(&format!("{command} a -o a.parquet")).ok();
        let file = std::fs::File::open(scratch.path("a.parquet")).unwrap();
        let metadata = parquet::file::metadata::ParquetMetaDataReader::new().parse_and_finish(&file).unwrap();
        for column in metadata.file_metadata().schema().get_fields() {
            schemas += &format!("{command}: {} {}\n", column.name(), arrow_type(column));
        }
    }
    expect_file![repository("tests/cli/snapshots/parquet.txt")].assert_eq(&schemas);
}

/// The type of a column, as Arrow names it.
#[cfg(feature = "parquet")]
fn arrow_type(column: &parquet::schema::types::Type) -> String {
    use parquet::basic::{LogicalType, Type};

    assert!(column.is_optional());
    match column.get_basic_info().logical_type_ref() {
        Some(LogicalType::String) => "Utf8".into(),
        Some(LogicalType::List) => {
            let item = &column.get_fields()[0].get_fields()[0];
            assert_eq!(item.name(), "item");
            format!("List({})", arrow_type(item))
        }
        None if column.get_physical_type() == Type::INT32 => "Int32".into(),
        None if column.get_physical_type() == Type::INT64 => "Int64".into(),
        _ => format!("{column:?}"),
    }
}
