//! Tags, annotations, trees and samples on their way through the command.

use serde_json::json;

use crate::common::{Run, Scratch, brief, pipe};

const TREE: &str = "(;GM[4]SZ[15]RO[3]BR[2d]C[start];B[hh]LB[ih:a][ig:b](;W[ih]C[direct];B[gi])(;W[ig](;B[ii])(;B[jf]TE[1])))";

#[test]
fn sgf_keeps_its_tree_through_a_record_file_and_other_formats_say_that_they_do_not() {
    let scratch = Scratch::with("a.sgf", TREE);
    scratch.run("pack a.sgf -o a.five").ok();
    let written = scratch.run("convert a.five --to sgf").ok().out;
    assert_eq!(written.trim(), TREE.replace("GM[4]", "FF[4]GM[4]CA[UTF-8]"));
    let run = scratch.run("convert a.five --to jsonl").ok().says("leaves out: variations");
    assert_eq!(run.json()["tags"], json!({"RO": "3", "BR": "2d"}));
    let annotations = json!([{"ply": 0, "comment": "start"}, {"ply": 1, "marks": {"LB": ["ih:a", "ig:b"]}}, {"ply": 2, "comment": "direct"}]);
    assert_eq!(run.json()["annotations"], annotations);
    let lines = scratch.run("convert a.sgf --variations --to moves").ok();
    assert_eq!(lines.out, "h8i8g7\nh8i9i7\nh8i9j10\n");
    lines.says("tags; comments and marks");
}

#[test]
fn a_merged_tree_shares_moves_and_gives_every_game_back() {
    let games =
        "black,result,round,moves\nAnn,1-0,1,h8 i9 j8\nBo,0-1,2,h8 i9\nCy,,3,h8 h9\nAnn,1-0,4,h8 i9 j8\n";
    let tree = pipe("convert --merge-tree", games).ok().out;
    assert_eq!(
        [tree.matches("B[hh]").count(), tree.matches("W[ig]").count(), tree.matches("FF[").count()],
        [1, 1, 1]
    );
    let sorted = |run: Run| {
        let mut rows = brief(&run.ok().rows(), "tags black_player recorded moves");
        rows.sort();
        rows
    };
    let rewritten = pipe("convert --to sgf", &tree).ok().out;
    for tree in [tree, rewritten] {
        assert_eq!(
            sorted(pipe("convert --variations --to jsonl", tree)),
            sorted(pipe("convert --to jsonl", games))
        );
    }
}

#[test]
fn each_game_of_a_merged_tree_keeps_its_own_comments() {
    let games = "(;RU[renju]C[intro];B[hh]C[so\\]lid: yes]LB[aa:A];W[ii]C[agreed];B[jj]C[last])
        (;RU[renju];B[hh]C[dull];W[ii]C[agreed];B[kk])
        (;RU[renju];B[hh]C[opening move];W[hi]C[12ms])
        (;RU[renju];B[hh];W[hi]C[7ms])";
    let tree = pipe("convert --merge-tree", games).ok().out;
    assert_eq!(["B[hh]", "W[hi]", "W[ii]C[agreed]"].map(|text| tree.matches(text).count()), [1; 3], "{tree}");
    assert!(tree.contains("C[Move 1: dull]") && !tree.contains("B[hh]C"), "{tree}");
    let rewritten = pipe("convert --to sgf", &tree).ok().out;
    let merged_again = pipe("convert --variations --merge-tree", &tree).ok().out;
    let said = |run: Run| brief(&run.ok().rows(), "moves annotations book_plies");
    for tree in [tree, rewritten, merged_again] {
        assert_eq!(
            said(pipe("convert --variations --to jsonl", tree)),
            said(pipe("convert --to jsonl", games))
        );
    }
}

#[test]
fn a_date_is_written_to_sgf_as_iso_and_still_comes_back_as_it_was() {
    let sgf = pipe("convert --to sgf", "date,moves\n31 Jan 2024,h8\n").ok().out;
    assert!(sgf.contains("DT[2024-01-31]"), "{sgf}");
    assert_eq!(pipe("convert --to jsonl", sgf).json()["date"], "31 Jan 2024");
    pipe("find --since 2024-02", "date,moves\n01/02/2024,h8\n").ok().says("cannot be told apart");
    pipe("find --since 2024-02 --dates month-first", "date,moves\n01/02/2024,h8\n").exits(1);
}

#[test]
fn training_data_goes_round_plain_and_compressed() {
    let scratch = Scratch::new();
    scratch.run("generate --count 20 --rule renju -o games.five").ok();
    let stats = |input: &str| scratch.run(&format!("stats {input} --format json")).ok().json();
    let is_foul = |row: &serde_json::Value| !matches!(row["by"].as_str(), None | Some("five" | "full"));
    let sound_moves = |row: &serde_json::Value| row["plies"].as_u64().unwrap() - u64::from(is_foul(row));
    let moves: u64 = scratch.judge("games.five").iter().map(sound_moves).sum();
    for name in ["a.bin", "a.bin.lz4", "a.npz", "a.samples"] {
        scratch.run(&format!("convert games.five -o {name}")).ok().says("each move becomes a sample");
        assert_eq!(stats(name)["samples"], moves, "{name}");
    }
    assert!(scratch.read("a.bin.lz4").starts_with(&[0x04, 0x22, 0x4d, 0x18]));
    scratch.run("convert games.five -o a.binpack").ok();
    for name in ["a.bin", "a.npz", "a.binpack"] {
        scratch.run(&format!("pack {name} -o b.five")).ok();
        scratch.run(&format!("convert b.five -o b{name}")).ok();
        assert!(scratch.read(&format!("b{name}")) == scratch.read(name), "{name}");
    }
    pipe("convert --to samples", "h8 i9").fails("without a result");
}

#[test]
fn an_extension_gets_its_format_or_an_error() {
    let scratch = Scratch::with("a.txt", "h8 i9 1-0\n");
    for args in [
        "dedupe a.txt -o b.pgn",
        "convert a.txt -o b.rif",
        "pack a.txt -o b.sgf",
        "judge a.txt -o b.npz",
        "report a.txt -o b.pdf",
        "pack a.txt -o b/",
        "judge a.txt -o b/",
        "convert a.txt --to csv -o b/",
    ] {
        scratch.run(args).fails("b");
        assert_eq!(scratch.names(), ["a.txt"], "{args}");
    }
    scratch.run("convert a.txt --to sgf -o games/").ok();
    assert!(scratch.read("games/00000000.sgf").starts_with(b"(;"));
}

#[test]
fn appending_keeps_the_old_file_until_the_new_one_is_whole() {
    let scratch = Scratch::new();
    scratch.pipe("pack --append -o a.five --set event=Cup", "h8\n").ok();
    scratch
        .pipe("pack --append -o a.five --set event=Open --set date=2024-05", "event,moves\nOwn,h8 i9\n,a1\n")
        .ok();
    let rows = scratch.run("convert a.five --to jsonl").rows();
    assert_eq!(brief(&rows, "event date moves"), ["Cup - h8", "Own 2024-05 h8,i9", "Open 2024-05 a1"]);
    let before = scratch.read("a.five");
    scratch.pipe("pack --append -o a.five", "h8 i9\nh8 ??\n").fails("not written");
    assert!(scratch.read("a.five") == before);
    scratch.write("b.txt", "h8 i9\n");
    let appenders: Vec<_> = (0..4).map(|_| scratch.start("pack b.txt --append -o a.five")).collect();
    appenders.into_iter().for_each(|child| drop(Run::after(child).ok()));
    assert_eq!(scratch.run("verify a.five").ok().out, "a.five: ok, 7 records\n");
}

#[test]
fn tricky_boards_come_with_the_answers_that_judge_gives() {
    let scratch = Scratch::new();
    for format in ["baekjoon", "xo"] {
        scratch.run(&format!("generate --tricky --to {format} -o {format}/")).ok();
        let cases = scratch.path(format).read_dir().unwrap().count() / 2;
        let all = |extension: &str| {
            (0..cases)
                .flat_map(|case| scratch.read(&format!("{format}/{case:08}.{extension}")))
                .collect::<Vec<_>>()
        };
        assert_eq!(pipe(&format!("judge --format {format}"), all("in")).ok().out.as_bytes(), all("out"));
    }
    scratch.run("generate --tricky --rule standard -o a.jsonl").ok();
    scratch.run("judge a.jsonl --check").ok();
    let tags: Vec<_> =
        scratch.run("convert a.jsonl --to jsonl").rows().iter().map(|row| row["tags"].clone()).collect();
    let cases = brief(&tags, "case answer");
    for case in [
        "five along the top edge black",
        "an overline of six, across unfinished",
        "a full board draw",
        "a full board with a five black",
    ] {
        assert!(cases.contains(&case.into()), "{case}: {cases:?}");
    }
    assert!(scratch.judge("a.jsonl").iter().any(|row| row["rows"] != row["cols"]));
}

#[test]
fn tricky_boards_are_refused_once_where_they_or_their_answers_would_be_wrong() {
    let scratch = Scratch::new();
    scratch.run("generate --tricky --to xo --rule caro -o cases/").fails("go by freestyle");
    assert_eq!(scratch.run("generate --tricky --size 63 -o a.sgf").fails("52x52").err.lines().count(), 1);
    assert!(scratch.names().is_empty());
}
