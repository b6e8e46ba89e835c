//! RenLib's labels, old comments and extracted branches, and writing a library.

use serde_json::json;

use crate::common::{Scratch, brief, pipe};

fn library(nodes: &[&[u8]]) -> Vec<u8> {
    [&b"\xffRenLib\xff\x03\x04"[..], &[0xff; 10], &nodes.concat()].concat()
}

#[track_caller]
fn lines(nodes: &[&[u8]]) -> Vec<String> {
    brief(&pipe("convert --variations --to jsonl", library(nodes)).ok().rows(), "moves")
}

#[test]
fn a_label_is_text_on_its_parent_s_position_and_no_line() {
    let nodes: [&[u8]; 8] = [
        b"\x11\xc3\0\x01R\0",
        b"\x78\0",
        b"\x22\xc3\0\x01A\0",
        b"\x68\x80",
        b"\x33\x5b\0\x01why\0B\0",
        b"\x69\x80",
        b"\x5a\x40",
        b"\x99\x43\0\x01C\0",
    ];
    assert_eq!(lines(&nodes), ["h8,h9", "h8,i9,j10"]);
    let sgf = pipe("convert --to sgf", library(&nodes)).ok().out;
    assert!(sgf.contains("LB[ab:R]"), "{sgf}");
    assert!(sgf.ends_with(";B[hh]LB[bc:A][ij:C](;W[hg]C[c12: why]LB[cd:B]MA[cd])(;W[ig];B[jf]))\n"), "{sgf}");
}

#[test]
fn an_old_comment_ends_at_its_eighth_bit_and_is_swedish() {
    let nodes: [&[u8]; 3] = [b"\x78\x20p\xfd", b"\x68\x21\0\x01\\l\x08x\xf9\x99A\0", b"\x69\x40"];
    let game = pipe("convert --to jsonl", library(&nodes)).ok().json();
    assert_eq!(game["moves"], json!(["h8", "h9", "i9"]));
    assert_eq!(brief(game["annotations"].as_array().unwrap(), "ply comment"), ["1 på", "2 Öl\nxy"]);
    pipe("judge", library(&[b"\x78\x60open"])).fails("cut short");
}

#[test]
fn an_extracted_branch_is_read_and_most_cut_files_are_not() {
    let leading: &[u8] = b"\x78\0\x68\x80\x69\x80";
    assert_eq!(lines(&[leading]), ["h8,h9,i9"]);
    assert_eq!(lines(&[leading, b"\x11\xc0\x12\x40"]), ["h8,h9,i9,a14", "h8,h9,i9,b14"]);
    pipe("judge", library(&[leading])).ok().says("extracted branches");
    for cut in [&b"\x11\xc0"[..], b"\x11\xc0\x12\0", b"\x11\xc0\x12\x80\x13\x40", b"\x11"] {
        pipe("judge", library(&[leading, cut])).fails("cut short");
    }
    assert!(!pipe("judge", library(&[b"\x78\x40"])).ok().err.contains("extracted"));
}

#[test]
fn endless_nodes_and_labels_are_refused() {
    pipe("judge", library(&[&b"\x78\0".repeat(8_000_001)])).fails("limit of 8000000 nodes");
    pipe("judge", library(&[b"\x78\0", &b"\x11\xc2".repeat(225), b"\x11\x42"])).fails("more labels");
}

#[test]
fn comments_labels_and_marks_come_back_whole_in_a_code_page() {
    let study = "(;SZ[15]RU[renju];C[入门]LB[aa:R];B[hh]C[花月\nsecond\nthird \\] line]LB[hh:1][bc:甲]HO[1]\
        (;W[hg]MA[cd][ee]START[];B[]N[tenuki])(;W[ig]C[ok];B[jf]))";
    let scratch = Scratch::with("study.sgf", study);
    let said = scratch.run("convert study.sgf --to-encoding gbk -o study.lib").ok().err;
    assert!(!said.contains("leaves out"), "{said}");
    assert!(scratch.read("study.lib").windows(5).any(|bytes| bytes == b"\xbb\xa8\xd4\xc2\x08"));
    let as_sgf = |args: &str| scratch.run(&format!("convert {args} --to sgf")).ok().out;
    assert_eq!(as_sgf("study.lib --encoding gbk"), as_sgf("study.sgf"));
    scratch.run("convert study.lib --encoding gbk -o again.lib").ok();
    assert_eq!(scratch.read("again.lib"), scratch.read("study.lib"));
    scratch.run("convert study.sgf --to-encoding windows-1251 -o again.lib").fails("cannot hold the text");
    assert_eq!(scratch.read("again.lib"), scratch.read("study.lib"));
    scratch.run("convert study.sgf -o plain.lib").ok().says("--to-encoding");
    scratch.run("convert study.sgf --to-encoding gbk -o x.sgf").fails("always UTF-8");
}

#[test]
fn games_become_one_library_which_says_what_it_cannot_hold() {
    let scratch = Scratch::with(
        "a.sgf",
        "(;PB[Ann];B[hh]TR[aa];W[ii])(;B[hh])(;B[hh];W[hi])(;B[hh];B[ii])(;SZ[19];B[hh])",
    );
    let run = scratch.run("convert a.sgf -o a.lib").fails("out of turn").says("empty 15x15");
    run.says("players; marks other than one label and one cross on a point; games that only repeat");
    assert_eq!(
        brief(&scratch.run("convert a.lib --variations --to jsonl").ok().rows(), "moves"),
        ["h8,i7", "h8,h7"]
    );
}

#[test]
fn a_comment_that_sgf_would_read_as_the_book_or_a_time_stays_a_comment() {
    let nodes: [&[u8]; 3] = [b"\x78\x08opening move\0\0", b"\x68\xc812ms\0\0", b"\x69\x483ms\0"];
    let scratch = Scratch::with("a.lib", library(&nodes));
    let game = scratch.run("convert a.lib --to jsonl").ok().json();
    assert_eq!(brief(game["annotations"].as_array().unwrap(), "ply comment"), ["1 opening move", "2 12ms"]);
    assert!(!scratch.run("convert a.lib -o again.lib").ok().err.contains("leaves out"));
    assert!(scratch.read("again.lib").ends_with(&nodes.concat()));
}
