//! Text that could be taken for something else than it says.

use serde_json::json;

use crate::{
    common::{Scratch, brief, pipe, zip},
    fixture,
};

/// Some fields of each record, as `convert` writes them.
#[track_caller]
fn read(flags: &str, content: impl AsRef<[u8]>, fields: &str) -> Vec<String> {
    brief(&pipe(&format!("convert --to jsonl {flags}"), content).ok().rows(), fields)
}

#[test]
fn a_space_within_a_row_never_joins_the_stones_beside_it() {
    for board in [
        "xx xxx.\n.. ....\n.. ....\n",
        "xx xxx.\n......\n......\n",
        "xxx xx\n. ....\n.... .\n",
        "x x   x x x\n. .   . . .\n. .   . . .\n",
    ] {
        pipe("judge", board).fails("<stdin>:1: a space in this row");
    }
    assert_eq!(
        brief(&pipe("judge --format jsonl", "xxxxx.\n.. ....\n......\n").ok().rows(), "outcome"),
        ["black"]
    );
}

#[test]
fn a_move_on_each_line_is_one_game_unless_the_points_repeat() {
    for game in [
        "h8\ni9\nj10\nk11\n",
        "1. h8\n2. i9\n3. j10\n4. k11\n",
        "1. h8 i9\n2. j10 k11\n",
        "Club night\nH8\n\nI9\nJ10\nK11",
    ] {
        assert_eq!(read("", game, "moves"), ["h8,i9,j10,k11"], "{game}");
    }
    assert_eq!(read("--pairs row-col-0", "7,7\n6,8\n5,9\n", "moves"), ["h8,i9,j10"]);
    assert_eq!(read("", "h8\nh8\ng7\nh8\n", "moves").len(), 4);
    assert_eq!(read("--from moves", "h8\ni9\nj10\n", "moves").len(), 3);
    pipe("judge", "h8\ni9\nj\nk11\nl12\n").fails("<stdin>:3: ");
    assert_eq!(read("", "h8_i9_j10\n", "moves"), ["h8,i9,j10"]);
}

#[test]
fn numbers_are_pairs_only_where_they_come_in_pairs() {
    for cells in
        [r#"{"moves":[112,98]}"#, r#"{"moves":[3,7]}"#, "id,moves\n1,112 98\n", "id,moves\n1,\"[112, 98]\"\n"]
    {
        pipe("judge --pairs row-col-0", cells).fails("numbers of cells");
    }
    assert_eq!(read("--pairs cell-0", r#"{"moves":[112,98,0]}"#, "moves"), ["h8,i9,a15"]);
    pipe("judge --pairs cell-0", r#"{"moves":[112,300]}"#).fails("has no cell 300");
    pipe("judge --pairs cell-0", r#"{"moves":[[7,7],[6,8]]}"#).fails("not numbers of cells");
    pipe("judge --pairs row-col-0", r#"{"moves":[[7,7,1],[6,8,2]]}"#).fails("two numbers");
}

#[test]
fn the_keys_of_a_move_give_its_axes_and_pairs_gives_the_origin() {
    for (moves, way) in [
        (json!([{"row": 7, "col": 7}, {"row": 6, "col": 9}]), "col-row-0"),
        (json!([{"X": 8, "Y": 8, "player": 0}, {"x": 10, "y": 7, "player": 1}]), "row-col-1"),
    ] {
        let game = json!({ "moves": moves }).to_string();
        assert_eq!(read(&format!("--pairs {way}"), &game, "moves"), ["h8,j9"]);
        pipe("judge", game).fails("from 0 or from 1");
    }
    let game = r#"{"moves":[{"x":0,"y":0,"color":"white","time":3},{"x":1,"y":0,"color":"white"}]}"#;
    let row = pipe("convert --to jsonl --pairs col-row-0", game).ok().json();
    assert_eq!(
        (&row["moves"], &row["annotations"][0]["marks"]["time"]),
        (&json!(["w:a15", "w:b15"]), &json!("3"))
    );
    pipe("judge --pairs col-row-0", r#"{"moves":[{"x":1,"z":2}]}"#).fails("move 1: it has neither");
}

#[test]
fn a_book_without_spaces_is_no_board() {
    assert_eq!(read("", "0,0,1,1,2,1\n0,0,-1,1,1,1\n", "moves"), ["h8,i7,j7", "h8,g7,i7"]);
    assert_eq!(read("", "0,0,1,1\n0,0,0,1,1,1\n", "moves"), ["h8,i7", "h8,h7,i7"]);
    let either = "0,0,1,1,0,1\n0,0,1,0,2,1\n";
    pipe("judge", either).fails("say which with --from");
    assert_eq!(read("--from offset", either, "moves").len(), 2);
    pipe("judge", "0 0 2\n0 -1 0\n1 0 0\n").fails("both 2 and -1");
}

#[test]
fn a_rule_is_read_by_all_its_words_and_another_game_is_refused() {
    let game = |root: &str| format!("(;GM[5]SZ[15]{root};B[hh])");
    for (root, rule) in [
        ("RU[Gomoku Renju]", "renju"),
        ("RU[gomoku - caro]", "caro"),
        ("RU[Gomoku Free-style]", "freestyle"),
        ("RU[Gomoku - Swap 2]", "standard"),
        ("RU[Gomoku Deluxe]", "-"),
        ("RU[Yamasyrv-8]", "renju"),
        ("RU[LianHuan]", "renju"),
        ("RU[Swap-5 free]", "renju"),
        ("RU[basicruleSTANDARDvcnruleNOVCfirstpasswin0maxmoves0]", "standard"),
        ("GN[a-b(B) : Sakata Rule]", "renju"),
        ("GN[Round 4: rule]", "-"),
    ] {
        assert_eq!(read("", game(root), "rule"), [rule], "{root}");
    }
    for (rule, cause) in [
        ("Ninuki Renju", "Ninuki"),
        ("Keryo-Pente", "Pente"),
        ("basicruleRENJUvcnruleVC2Wfirstpasswin0maxmoves0", "vcnrule"),
        ("basicruleRENJUvcnruleNOVCfirstpasswin1maxmoves0", "firstpasswin"),
        ("basicruleRENJUvcnruleNOVCfirstpasswin0maxmoves90", "maxmoves"),
    ] {
        pipe("judge --rule renju", game(&format!("RU[{rule}]"))).fails(cause).says("another game");
        pipe("judge", json!({"moves": "h8", "rule": rule}).to_string()).fails("another game");
    }
}

#[test]
fn the_orc_servers_draws_and_fifth_moves_are_what_they_are() {
    let games = "(;5A[gg][ii]RE[B+Draw];B[hh])(;RE[w+DRAW]5A[g7 j9];B[hh])";
    for sgf in [games.into(), pipe("convert --to sgf", games).ok().out] {
        assert_eq!(read("", &sgf, "moves recorded"), ["h8 draw", "h8 draw"]);
        assert_eq!(pipe("convert --to jsonl", sgf).rows()[0]["tags"]["5A"], json!(["gg", "ii"]));
    }
}

#[test]
fn a_list_of_months_and_a_tournament_without_a_day_keep_their_month() {
    let sgf = pipe("convert --to sgf --since 1996-05-20", "(;DT[1996-05,06];B[hh])").ok().out;
    assert!(sgf.contains("DT[1996-05,06]") && !sgf.contains("05-06"), "{sgf}");
    let rif = r#"<database><tournaments><tournament id="1" year="1994" month="8" start="0000-00-00"/></tournaments>
        <games><game tournament="1"><move>h8</move></game></games></database>"#;
    assert_eq!(read("", rif, "date"), ["1994-08"]);
    assert_eq!(read("", fixture("games.xml"), "date termination"), ["2024-01-31 -", "- resign"]);
}

#[test]
fn piskvorks_end_codes_say_who_lost() {
    let psq = |side: usize, moves: usize, code: i8| {
        let moves: String = (0..moves).map(|cell| format!("{},{},9\n", 1 + cell % 3, 1 + cell / 3)).collect();
        format!("Piskvorky {side}x{side}, 11:11, 0\n{moves}a.exe\nb.exe\n{code}\n")
    };
    for (game, expected) in [
        (psq(15, 3, 15), "black time"),
        (psq(15, 4, -2), "white crash"),
        (psq(6, 11, 0), "draw adjudication"),
        (psq(6, 10, 0), "- -"),
    ] {
        assert_eq!(read("", &game, "recorded termination"), [expected]);
        assert_eq!(read("", pipe("convert --to psq", game).ok().out, "recorded termination"), [expected]);
    }
    let other_loser = pipe("convert --to psq", r#"{"moves":"h8","result":"W+T"}"#).ok().out;
    assert_eq!(read("", other_loser, "recorded"), ["-"]);
}

#[test]
fn a_binary_pos_is_told_from_a_book_by_its_length() {
    let scratch = Scratch::with("club/a.pos", [3, 112, 98, 0]);
    // Nine moves near the centre are a tab and nine letters.
    scratch.write("club/b.POS", b"\tpqrabcRST");
    let moves =
        |input: &str| brief(&scratch.run(&format!("convert {input} --to jsonl")).ok().rows(), "moves");
    assert_eq!(moves("club"), ["h8,i9,a15", "h8,i8,j8,h9,i9,j9,h10,i10,j10"]);
    scratch.write("book.pos", "\nh8i9j10k1\n");
    assert_eq!(moves("book.pos"), ["h8,i7,j6,k15"]);
    for (bytes, cause) in [(&[4, 112, 98][..], "cut short"), (&[2, 112, 225], "225 is no point")] {
        scratch.write("bad.pos", bytes);
        scratch.run("judge bad.pos").fails(cause);
    }
}

#[test]
fn the_new_text_formats_name_what_is_wrong_with_them() {
    for (name, content, cause) in [
        ("a.sav", "15\n15\n3\n7 7\n7 8\n".into(), "counts 3 moves, but 2 follow"),
        ("a.sav", "15\n15\n2\n7 7\n7\n".into(), "a.sav:5: "),
        ("a.sav", format!("15\n15\n2\n{}", "7 7\n".repeat(300_000)), "limit of 1 MiB"),
        ("a.renju", "black h8 j9\nwhite h8 i9\n".into(), "a.renju:2: i9 is no point"),
        ("a.xml", fixture("games.xml").replace("</root>", ""), "cut short"),
        ("a.xml", fixture("games.xml").replace("<id>2", &"<a/>".repeat(2_000_000)), "limit of 1 MiB"),
    ] {
        Scratch::with(name, content).run(&format!("judge {name}")).fails(cause);
    }
    assert_eq!(read("", "9\n12\n1\n0 11\n", "rows cols moves"), ["9 12 l9"]);
}

#[test]
fn a_folder_or_an_archive_without_games_is_an_error_that_says_what_it_has() {
    let scratch = Scratch::new();
    for name in ["in/a.docx", "in/b.DOCX", "in/notes"] {
        scratch.write(name, "nothing to see");
    }
    scratch.write("a.zip", zip([("x.gbn", b"?".to_vec())]));
    scratch.run("judge in").fails("in: no file here").says("2 \".docx\", 1 without an extension");
    scratch.run("stats a.zip").fails("1 \".gbn\"");
    scratch.write("in/game.sgf", "(;B[hh])");
    scratch.run("judge in").ok();
}

#[test]
fn a_packed_tree_has_the_lines_of_its_sgf() {
    let scratch = Scratch::with(
        "a.sgf",
        "(;PB[a];B[hh](;W[ii]C[x];B[jj])(;W[hi](;B[aa])(;B[bb])))(;B[gg])(;B[aa](;W[bb])(;W[cc]))",
    );
    scratch.write("b.jsonl", r#"{"moves":"h8","sample":true}"#);
    scratch.run("pack a.sgf b.jsonl -o a.five").ok();
    for job in ["convert --to jsonl", "judge --format csv"] {
        let lines = |inputs| scratch.run(&format!("{job} {inputs} --variations")).ok().out;
        assert!(lines("a.five").lines().count() >= 7);
        assert_eq!(lines("a.five"), lines("a.sgf b.jsonl"));
    }
    assert!(scratch.run("show a.five --variations --index 2").ok().out.contains("3 moves"));
}
