//! Ordinary ways to write a board, a move or a detail.

use crate::common::{Scratch, brief, pipe, zip};

#[track_caller]
fn read(args: &str, content: &str, fields: &str) -> Vec<String> {
    brief(&pipe(&format!("convert --to jsonl {args}"), content).ok().rows(), fields)
}

#[test]
fn a_blank_cell_is_an_empty_point() {
    for board in [
        "|x| |o|\n| | | |\n| |x| |\n",
        "+---+---+---+\n| x |   | o |\n+---+---+---+\n|   |   |   |\n+---+---+---+\n|   | x |   |\n+---+---+---+\n",
        " x |   | o\n---+---+---\n   |   |\n---+---+---\n   | x |\n",
        "    a   b   c\n3 | X |   | O |\n2 |   |   |   |\n1 |   | X |   |\n",
        "┌─┬─┬─┐\n│●│ │○│\n├─┼─┼─┤\n│ │ │ │\n├─┼─┼─┤\n│ │●│ │\n└─┴─┴─┘\n",
        "║ x ║   ║ o ║\n║   ║   ║   ║\n║   ║ x ║   ║\n",
        "+-------+\n| x   o |\n|       |\n|   x   |\n+-------+\n",
        "[['x', ' ', 'o'], [' ', ' ', ' '], [' ', 'x', ' ']]\n",
        "[[1,0,-1],[0,0,0],[0,1,0]]\n",
        r#"{"board":[[1.0,null,-1.0],[null,null,null],[null,1.0,null]]}"#,
        r#"{"board":"x   o/     /  x  "}"#,
        "[x][ ][o]\n[ ][ ][ ]\n[ ][x][ ]\n",
        "[['x', ' ', 'o'],\n [' ', ' ', ' '],\n ['', 'x', '']]\n",
        r#"{"board":[["x","","o"],[null,null,null],[" ","x",""]]}"#,
        r#"{"board":"[['x', '', 'o'], ['', '', ''], ['', 'x', '']]"}"#,
        r#"{"size":3,"board":["x","","o","","","","","x",""]}"#,
        "1,,2\n,,\n,1,\n",
        ";A;B;C\n1;x;;o\n2;;;\n3;;x;\n",
        "B\t\tW\n\t\t\n\tB\t\n",
        "1,,-1\n,,\n,1,\n",
        "Bob\nB.W\n...\n.b.\n",
        "3\nx.o\n...\n.x.\n",
        "1\n3\n102\n000\n010\n",
        r#"{"board":"x.o/.../.x."}"#,
        r#"{"board":["x.o","...",".x."]}"#,
        r#"{"board":[[1,0,-1],[0,0,0],[0,1,0]]}"#,
        r#"{"size":3,"board":"102000010"}"#,
    ] {
        assert_eq!(read("", board, "size black white"), ["3 a3,b1 c3"], "{board}");
    }
    for board in
        ["+------+\n|xx xxx|\n|      |\n|o     |\n+------+\n", r#"{"board":["xx xxx","      ","o     "]}"#]
    {
        assert_eq!(read("", board, "black white"), ["a3,b3,d3,e3,f3 a1"], "{board}");
    }
    pipe("judge", "[[[1,0,0],[0,0,0]],[[2,0,0],[0,0,0]]]").fails("a list of boards");
    pipe("judge", "3\n3 4\nx...\n....\n....\n").fails("promises 3 boards, but 1 follow");
}

#[test]
fn moves_may_have_dashes_a_result_or_numbers_for_names() {
    for line in ["h8-i9 0-1", "1. h8 - i9 W+R", "h8–i9 (0:1)", "h8, i9, white wins"] {
        assert_eq!(read("", line, "moves recorded"), ["h8,i9 white"], "{line}");
    }
    for content in ["7,7 6,8", "[[7,7],[6,8]]", r#"{"moves":[[7,7],[6,8]]}"#, "moves\n\"(7,7) (6,8)\""] {
        pipe("judge", content).fails("--pairs");
        assert_eq!(read("--pairs row-col-0", content, "moves"), ["h8,i9"]);
        assert_eq!(read("--pairs col-row-1", content, "moves"), ["g9,f8"]);
    }
    for gap in ["null", "\"\""] {
        pipe("judge", format!(r#"{{"moves":["h8",{gap},"i9"]}}"#)).fails("a move is missing");
    }
    assert_eq!(read("--from pos", "h7i8\n", "moves book_plies"), ["h9,i8 2"]);
    assert_eq!(read("--size 20", "0,0, 1,-2\n", "moves"), ["k10,l12"]);
    assert_eq!(read("", "0,0,1,-2\n", "moves"), ["h8,i10"]);
}

#[test]
fn the_order_of_a_date_is_noted_or_given_wherever_it_is_used() {
    let games = "date,moves\n01/02/2024,h8\n";
    for job in ["convert --to csv", "convert --to sgf", "stats --by month --format csv"] {
        assert!(!pipe(job, games).ok().says("--dates").out.contains("2024-0"));
        let run = pipe(&format!("{job} --dates day-first"), games).ok();
        assert!(run.out.contains("2024-02") && !run.err.contains("--dates"), "{job}: {}", run.out);
    }
}

#[test]
fn a_column_that_only_has_the_name_of_one_of_ours_is_kept() {
    let row = pipe("convert --to jsonl", "moves,opening,iso_date\nh8,line 7,2020-01-02\n").ok().json();
    assert_eq!(row["tags"], serde_json::json!({"opening": "line 7", "iso_date": "2020-01-02"}));
}

#[test]
fn long_names_of_rules_are_known() {
    for (name, rule) in [
        ("Taraguchi-10", "renju"),
        ("Swap gomoku + Taraguchi-10", "renju"),
        ("Classic", "renju"),
        ("Gomoku - Swap2", "standard"),
        ("basicruleSTANDARDvcnruleNOVC", "standard"),
        ("basicruleFREESTYLEvcnruleNOVC", "freestyle"),
    ] {
        assert_eq!(read("", &format!("(;RU[{name}];B[hh])"), "rule"), [rule], "{name}");
        assert_eq!(read("", &format!("rule,moves\n{name},h8"), "rule"), [rule], "{name}");
    }
}

#[test]
fn columns_of_other_programs_are_read_or_kept() {
    let table =
        "black,white,winner,termination,elo,moves\nAnn,Bo,bo,Time forfeit,1500,h8\nAnn,Bo,2,normal,,h8\n";
    assert_eq!(
        read("", table, "recorded termination tags"),
        [
            r#"white time {"elo":"1500","termination":"Time forfeit"}"#,
            r#"- other {"termination":"normal","winner":"2"}"#
        ]
    );
    assert_eq!(
        read("", "result,winner,moves\n1-0,white,h8\n", "recorded tags"),
        [r#"- {"stated_result":"black","winner":"white"}"#]
    );
    let scratch = Scratch::with("rule=renju/event=A%20B/size=large/a.csv", "moves\nh8\n");
    let rows = scratch.run("convert . --to jsonl").ok().rows();
    assert_eq!(brief(&rows, "rule event size tags"), [r#"renju A B 15 {"size":"large"}"#]);
}

#[test]
fn piskvork_gives_the_book_the_times_and_the_ending() {
    let game = |code: i8| format!("north\nsouth\n7,7,0\n8,8,0\n9,9,250\n{code}\n");
    let times = r#"{"milliseconds":250,"ply":3}"#;
    for (code, termination) in [(-1, "-"), (15, "time"), (-2, "crash"), (0, "-")] {
        assert_eq!(
            read("", &game(code), "termination book_plies annotations"),
            [format!("{termination} 2 {times}")]
        );
    }
    let scratch = Scratch::new();
    ["0102AlBi01.rec", "0102AlBi02.rec", "0x1-42(2).rec"]
        .iter()
        .for_each(|name| scratch.write(name, game(-1)));
    assert_eq!(brief(&scratch.judge("."), "black_player"), ["north", "south", "north"]);
}

#[test]
fn both_zip_members_of_one_name_are_read() {
    let mut archive = zip([("a.sgf", b"(;B[hh])".into()), ("b.sgf", b"(;B[hh];W[aa])".into())]);
    while let Some(at) = archive.windows(5).position(|name| name == b"b.sgf") {
        archive[at] = b'a';
    }
    assert_eq!(brief(&Scratch::with("a.zip", archive).judge("a.zip"), "plies"), ["1", "2"]);
}

#[test]
fn a_library_keeps_its_comments_and_labels_in_any_code_page() {
    let comment = encoding_rs::GBK.encode("\x08中国五子棋全国锦标赛冠军").0;
    let nodes = [&[0x78, 0x09, 0, 1][..], &comment, b"\0A\0", &[0x68, 0xd0, 0x69, 0x40]].concat();
    let library = [&b"\xffRenLib\xff\x03\x04"[..], &[0xff; 10], &nodes].concat();
    let sgf = pipe("convert --to sgf --encoding gbk", &library).ok().out;
    pipe("convert --to sgf", &library).fails("--encoding");
    assert!(sgf.ends_with(";B[hh]C[中国五子棋全国锦标赛冠军]LB[hh:A](;W[hg]HO[1])(;W[ig]))\n"), "{sgf}");
    pipe("judge --encoding gbk", &library[..library.len() - 2]).fails("cut short");
}
