//! Text as programs write it takes quick ways through the readers. Each test writes random records, sound and
//! faulty, once in that form and once with a harmless change that only the general reader follows.

use std::{cell::Cell, ops::ControlFlow};

use fastrand::Rng;
use fivescan::{Event, Format, Kernel, Rule, Scan};

use crate::{
    cases::{generated_games, generated_positions, packed, scan, written},
    reference::Ruling,
};

const CASES: u64 = 3000;

/// All that was read, as JSON, and the number of errors.
fn read(text: &str, format: Format) -> (String, usize) {
    let errors = Cell::new(0);
    let listen = |event: Event| {
        errors.set(errors.get() + usize::from(matches!(event, Event::Error(_))));
        ControlFlow::Continue(())
    };
    let mut json = Vec::new();
    let mut writer = fivescan::Writer::new(&mut json, Format::Jsonl).unwrap();
    let scan = Scan::from_bytes("a", text.as_bytes())
        .with("from", format.name())
        .unwrap()
        .threads(1)
        .on_event(listen);
    scan.write(&mut writer).unwrap();
    drop(writer.finish());
    (String::from_utf8(json).unwrap(), errors.get())
}

#[track_caller]
fn assert_same_both_ways(format: Format, texts: impl Fn(&mut Rng) -> [String; 2]) {
    let mut sound = 0;
    for seed in 0..CASES {
        let [quick, general] = texts(&mut Rng::with_seed(seed));
        let records = read(&quick, format);
        assert_eq!(records, read(&general, format), "{quick:?} and {general:?}");
        sound += u64::from(records.1 == 0);
    }
    assert!((CASES / 4..CASES * 19 / 20).contains(&sound), "{sound}");
}

fn one_of<'a>(random: &mut Rng, texts: &[&'a str]) -> &'a str {
    texts[random.usize(..texts.len())]
}

/// Two or more points, with now and then something that is nearly one.
fn points(random: &mut Rng) -> Vec<String> {
    const ODD: [&str; 21] = [
        "p16", "h08", "h0", "h00", "H8", "z99", "h64", "h100", "--", "pass", "b:h8", "8h", "é1", "h", "`8",
        "{8", "h/", "h:", "h1:", "hh8", "h8i9",
    ];
    let count = random.usize(2..40);
    let point = |_| match random.usize(..2 * count) {
        0 => one_of(random, &ODD).to_owned(),
        _ => format!("{}{}", random.char('a'..='o'), random.u8(1..=15)),
    };
    (0..count).map(point).collect()
}

#[test]
fn a_list_with_even_gaps_reads_as_one_with_uneven_gaps() {
    assert_same_both_ways(Format::Moves, |random| {
        let points = points(random);
        let gap = one_of(random, &[" ", ", ", ","]);
        [points.join(gap), points.join(&format!("{gap}  "))]
    });
}

#[test]
fn a_flat_object_reads_as_any_other() {
    const FIELDS: [&str; 22] = [
        r#""size":15"#,
        r#""size": 9"#,
        r#""size":015"#,
        r#""size":15.0"#,
        r#""size":"19""#,
        r#""size":12345678901"#,
        r#""rule":"renju""#,
        r#""rule":null"#,
        r#""rule":nullx"#,
        r#""result":"black""#,
        r#""result":1"#,
        r#""black":"Ann""#,
        r#""black":["a1","b2"]"#,
        r#""white":[]"#,
        r#""white_player":"김, [철]수""#,
        r#""event":"""#,
        r#""round":3"#,
        r#""round":"3""#,
        r#""round":["a1"]"#,
        r#""black_stones":["a]"]"#,
        r#""moves":"h8 i9""#,
        r#""date":"2024-01-31""#,
    ];
    assert_same_both_ways(Format::Jsonl, |random| {
        let gap = one_of(random, &["\",\"", "\", \""]);
        let mut fields = vec![format!("\"moves\":[\"{}\"]", points(random).join(gap))];
        fields.extend((0..random.usize(..4)).map(|_| one_of(random, &FIELDS).to_owned()));
        random.shuffle(&mut fields);
        let fields = fields.join(one_of(random, &[",", ", "]));
        [format!("{{{fields}}}\n"), format!("{{  {fields}}}\n")]
    });
}

#[test]
fn a_row_without_quotes_reads_as_one_with_them() {
    assert_same_both_ways(Format::Csv, |random| {
        let delimiter = one_of(random, &[",", ";", "\t"]);
        let mut cells = vec![
            one_of(random, &["Ann", "", " Ann ", "'=1", "김철수", "Total", "black"]).to_owned(),
            points(random).join(" "),
            one_of(random, &["1-0", "", " draw", "white", "who"]).to_owned(),
            one_of(random, &["", "3", "round"]).to_owned(),
        ];
        cells.resize([4, 4, 4, 4, 3, 5][random.usize(..6)], one_of(random, &["", "more"]).to_owned());
        let quoted = cells.iter().map(|cell| format!("\"{cell}\"")).collect();
        let header = ["black", "moves", "result", "round"].join(delimiter);
        [cells, quoted].map(|cells| format!("{header}\n{}\n", cells.join(delimiter)))
    });
}

#[test]
fn bare_moves_of_sgf_read_as_spaced_ones() {
    const ODD: [&str; 12] = [
        ";B[]",
        ";W[tt]",
        ";B[zz]",
        ";B[AA]",
        ";B[a]",
        ";B[`a]",
        ";X[aa]",
        ";B[aa]C[good]",
        ";B[aa]W[bb]",
        ";",
        ";AB[aa]",
        ";C[late]",
    ];
    assert_same_both_ways(Format::Sgf, |random| {
        let root = format!("(;FF[4]GM[4]SZ[{}]", one_of(random, &["15", "15", "19", "15:20", "30"]));
        let count = random.usize(1..20);
        let node = |_| match random.usize(..count) {
            0 => one_of(random, &ODD).to_owned(),
            _ => format!(
                ";{}[{}{}]",
                one_of(random, &["B", "W"]),
                random.char('a'..='o'),
                random.char('a'..='o')
            ),
        };
        let nodes: Vec<_> = (0..count).map(node).collect();
        ["", " "].map(|gap| format!("{root}{})\n", nodes.join(gap)))
    });
}

#[test]
fn a_plain_board_reads_as_one_with_spaces_after_its_rows() {
    assert_same_both_ways(Format::Grid, |random| {
        let symbols = one_of(random, &["xo..", "XO..", "xOXo", "1200"]).as_bytes();
        let gap = one_of(random, &["", " "]);
        let [rows, cols] = [random.usize(4..22), random.usize(4..22)];
        let mut cell = |_| match random.usize(..5 * rows * cols) {
            0 => one_of(random, &["", "..", "?", "3", "x", "1", "é"]).to_owned(),
            _ => char::from(symbols[random.usize(..4)]).to_string(),
        };
        let mut row = |_| (0..cols).map(&mut cell).collect::<Vec<_>>().join(gap);
        let lines: Vec<_> = (0..3 * rows).map(&mut row).collect();
        let boards = |end: &str| lines.chunks(rows).map(|board| board.join(end) + end).collect::<Vec<_>>();
        ["\n", "  \n"].map(|end| boards(end).join("\n"))
    });
}

#[test]
fn each_text_format_gets_the_plain_judges_verdicts_on_every_kernel() {
    let games = generated_games(200, "15", Rule::Renju);
    let positions = generated_positions(200, "15", Rule::Renju);
    for format in [Format::Sgf, Format::Jsonl, Format::Csv, Format::Moves, Format::Grid] {
        let cases = if format == Format::Grid { &positions } else { &games };
        let expected: Vec<_> = cases.iter().map(|case| case.ruling(Rule::Renju)).collect();
        let text = written(&scan(&packed(cases)), format);
        for kernel in Kernel::available() {
            let mut rulings = Vec::new();
            let scan = Scan::from_bytes("a", &text).rule(Rule::Renju).kernel(kernel);
            scan.for_each(|record| rulings.push(Ruling::from(record.verdict()))).unwrap();
            assert!(rulings == expected, "{format}, {kernel}");
        }
    }
}
