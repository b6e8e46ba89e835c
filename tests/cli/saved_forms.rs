//! Files as editors and spreadsheets save them give what the clean file gives.

use encoding_rs::{BIG5, EUC_KR, GBK, SHIFT_JIS, WINDOWS_1251, WINDOWS_1252};

use crate::{
    FIXTURES,
    common::{Scratch, VERDICT, brief, pipe},
    fixture, verdicts,
};

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

#[test]
fn line_ends_marks_encodings_and_stray_space_change_nothing() {
    for name in FIXTURES {
        let text = fixture(name);
        let forms: [(&str, Vec<u8>); 13] = [
            ("CRLF", text.replace('\n', "\r\n").into()),
            ("CR", text.replace('\n', "\r").into()),
            ("CRCRLF", text.replace('\n', "\r\r\n").into()),
            ("BOM", format!("\u{feff}{text}").into()),
            ("UTF-16LE", utf16(&format!("\u{feff}{text}").replace('\n', "\r\n"), u16::to_le_bytes)),
            ("UTF-16BE", utf16(&format!("\u{feff}{text}"), u16::to_be_bytes)),
            ("UTF-16 without a mark", utf16(&text, u16::to_le_bytes)),
            ("no last newline", text.trim_end().into()),
            ("blank lines around", format!("\n\n{text}\n\n").into()),
            ("double spacing", text.replace('\n', "\n\n").into()),
            ("spaces around lines", format!("  {}", text.replace('\n', " \t\n  ")).into()),
            ("no-break spaces", text.replace(' ', "\u{a0}").into()),
            ("DOS end mark", format!("{text}\x1a").into()),
        ];
        let clean = verdicts(&text);
        for (form, bytes) in forms {
            let run = pipe("judge --format jsonl", bytes);
            assert_eq!(
                (&brief(&run.rows(), VERDICT), run.code),
                (&clean, Some(0)),
                "{name}, {form}: {}",
                run.err
            );
        }
    }
}

#[test]
fn letter_case_changes_only_names() {
    let lower = |text: String| verdicts(text).join("\n").to_lowercase();
    for name in FIXTURES {
        assert_eq!(lower(fixture(name).to_uppercase()), lower(fixture(name)), "{name}");
        assert_eq!(lower(fixture(name).to_lowercase()), lower(fixture(name)), "{name}");
    }
}

#[test]
fn semicolons_and_tabs_stand_for_commas() {
    for (name, clean) in
        [("games.csv", ","), ("game.psq", ","), ("game.rec", ","), ("digits.txt", " "), ("games.moves", " ")]
    {
        for delimiter in [",", ";", "\t", ", "] {
            assert_eq!(
                verdicts(fixture(name).replace(clean, delimiter)),
                verdicts(fixture(name)),
                "{name} {delimiter:?}"
            );
        }
    }
}

#[test]
fn a_grid_may_be_printed_by_numpy() {
    let text = fixture("digits.txt");
    let spelled = |cells: [&str; 3]| -> String {
        text.chars()
            .map(|c| c.to_digit(3).map_or(c.to_string(), |digit| cells[digit as usize].into()))
            .collect()
    };
    let printed = format!("[[{}]]", spelled(["0.", "1.", "-1."]).trim_end().replace('\n', "]\n ["));
    for form in [
        spelled(["0", "1", "-1"]),
        spelled(["0.0", "1.0", "2.0"]),
        spelled(["0.000e+00", "1.000e+00", "2.000e+00"]),
        printed,
    ] {
        assert_eq!(verdicts(&form), verdicts(&text), "{form}");
    }
}

#[test]
fn the_dot_after_a_row_number_is_no_cell() {
    let text = fixture("digits.txt");
    let numbered: String =
        (1..).zip(text.lines()).map(|(number, row)| format!("{number}. {row}\n")).collect();
    assert_eq!(verdicts(numbered), verdicts(text));
}

#[test]
fn psq_moves_in_quotes_or_with_spaces_are_no_players() {
    for moves in ["\"8,8,0\"\n\"8,7,0\"", "8 8 0\n8 7 0"] {
        assert_eq!(
            verdicts(format!("Piskvorky 15x15, 11:11, 0\n{moves}")),
            ["15 15 - unfinished - - 2 - - - - -"]
        );
    }
}

#[test]
fn a_title_is_passed_over() {
    for name in ["games.csv", "games.moves", "games.sgf", "playok.txt", "diagram.txt", "digits.txt"] {
        assert_eq!(
            verdicts(format!("Club evening in March\n{}", fixture(name))),
            verdicts(fixture(name)),
            "{name}"
        );
    }
}

#[test]
fn a_spreadsheet_s_own_rows_are_no_games() {
    let text = fixture("games.csv");
    assert_eq!(verdicts(format!("sep=,\n{text},,,,,,\n{text}")), [verdicts(&text), verdicts(&text)].concat());
    let run = pipe("judge --format jsonl", format!("{text}Total,,,,34,,\n")).ok().says("a row of totals");
    assert_eq!(run.rows().len(), 2);
}

#[test]
fn legacy_encodings_are_declared_or_given() {
    let names = [
        (GBK, "中国五子棋全国锦标赛冠军"),
        (BIG5, "許功蓋臺灣連珠協會的比賽"),
        (SHIFT_JIS, "ソフトの連珠表ゾーンです"),
        (EUC_KR, "대한민국 오목 협회 선수"),
        (WINDOWS_1251, "Чемпионат России по рэндзю"),
        (WINDOWS_1252, "Équipe française de Besançon"),
    ];
    for (encoding, name) in names {
        let player = |args: &str, text: String| {
            let run = pipe(&format!("judge --format jsonl {args}"), encoding.encode(&text).0).ok();
            assert_eq!(
                brief(&run.rows(), "black_player plies"),
                [format!("{name} 1")],
                "{}",
                encoding.name()
            );
        };
        let mislabelled = format!("(;CA[UTF-8]\r\nPB[{name}];B[hh])");
        pipe("judge", encoding.encode(&mislabelled).0)
            .fails(":2: this line is not valid UTF-8")
            .says("--encoding");
        player(&format!("--encoding {}", encoding.name()), mislabelled);
        player("", format!("(;CA[{}]PB[{name}];B[hh])", encoding.name()));
        player(&format!("--encoding {}", encoding.name()), format!("black,moves\n{name},h8\n"));
    }
}

#[test]
fn a_byte_that_is_not_valid_is_an_error_at_its_line_in_every_format() {
    for name in FIXTURES {
        let text = fixture(name);
        let lines: Vec<&str> = text.lines().collect();
        for good in [1, lines.len()] {
            let (before, after) = (lines[..good].join("\n"), lines[good..].join("\n"));
            let scratch =
                Scratch::with(name, [before.as_bytes(), b"\n\xcd\xf5\n", after.as_bytes()].concat());
            scratch
                .run(&format!("judge {name}"))
                .fails(&format!("{name}:{}: this line is not valid UTF-8", good + 1));
        }
    }
    let late = ["h8 i9\n".repeat(100_000).as_bytes(), b"\xff"].concat();
    pipe("stats --encoding gbk", late).fails(":100001: this line is not valid GBK");
}

#[test]
fn a_file_in_a_folder_needs_an_encoding_only_if_it_holds_games() {
    let scratch = Scratch::with("club/a.sgf", "(;PB[王芳];B[hh])");
    scratch.write("club/photo.png", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR");
    scratch.write("club/readme.txt", GBK.encode("比赛说明").0);
    scratch.run("judge club").ok().says("passed over files that are not Unicode");
    scratch.write("club/b.sgf", GBK.encode("(;PB[王芳];B[hh])").0);
    scratch.run("judge club").fails("b.sgf:1: ");
    assert_eq!(brief(&scratch.judge("club --encoding gbk"), "black_player"), ["王芳", "王芳"]);
}

#[test]
fn a_second_byte_that_is_a_bracket_or_a_backslash_ends_no_sgf_value() {
    for (encoding, first) in [(GBK, 0x81), (BIG5, 0xb3), (SHIFT_JIS, 0x83)] {
        let name = [first, b']', first, b'\\'];
        let game = [b"(;CA[", encoding.name().as_bytes(), b"]PB[", &name, b"]PW[south];B[hh])"].concat();
        let rows = pipe("judge --format jsonl", game).ok().rows();
        assert_eq!(
            brief(&rows, "black_player white_player"),
            [format!("{} south", encoding.decode(&name).0)]
        );
    }
}

#[test]
fn utf_8_that_claims_to_be_gbk_is_read_as_utf_8() {
    assert_eq!(
        pipe("judge --format jsonl", "(;CA[gb2312]PB[黑方棋手];B[hh])").ok().rows()[0]["black_player"],
        "黑方棋手"
    );
}
