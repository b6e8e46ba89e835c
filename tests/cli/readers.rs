//! Each format, and the traps that it has.

use crate::{
    common::{Scratch, brief, npy, pipe},
    fixture, verdicts,
};

const WON: &str = "black five 9 9 h8,i8,j8,k8,l8";

#[test]
fn every_text_format_is_known_by_its_content() {
    let renju = format!("15 15 renju {WON} black Zoë south -");
    let cases: [(&str, &[&str]); 14] = [
        ("diagram.txt", &["6 6 - black five - - a5,b4,c3,d2,e1 - - - -"]),
        ("digits.txt", &["6 6 - white five - - b2,c3,d4,e5,f6 - - - -"]),
        ("game.one-game", &[&format!("15 15 - {WON} black - - -")]),
        ("game.sav", &[&format!("15 15 - {WON} - - - -")]),
        ("games.renju", &[&format!("15 15 - {WON} black - - -"), "15 15 - unfinished - - 2 - draw - - -"]),
        ("games.xml", &[&renju, "15 15 renju unfinished - - 3 - - east west -"]),
        ("game.psq", &[&renju]),
        ("game.rec", &[&format!("20 20 - {WON} - Zoë south -")]),
        ("games.csv", &[&renju, "19 19 standard unfinished - - 3 - draw east west -"]),
        (
            "games.jsonl",
            &[
                &renju,
                "6 8 - unfinished - - 3 - - - - -",
                "9 9 - white five - - b5,b4,b3,b2,b1 - - - impossible-count",
            ],
        ),
        ("games.moves", &[&format!("15 15 - {WON} - - - -"), "15 15 - unfinished - - 3 - - - - -"]),
        ("games.rif", &[&renju, "15 15 standard unfinished - - 0 - draw south Zoë -"]),
        ("games.sgf", &[&renju, "6 8 - unfinished - - 2 - - - - -"]),
        (
            "playok.txt",
            &[
                &format!("15 15 standard {WON} black Zoë south -"),
                "15 15 standard unfinished - - 4 - black east west -",
            ],
        ),
    ];
    for (name, expected) in cases {
        assert_eq!(verdicts(fixture(name)), expected, "{name}");
        let misnamed = Scratch::with("games.sgf", fixture(name));
        assert_eq!(misnamed.judge("games.sgf").len(), expected.len(), "{name}");
    }
}

#[test]
fn json_may_be_one_array_over_many_lines() {
    let lines = fixture("games.jsonl");
    let array = serde_json::to_string_pretty(&crate::common::json_lines(&lines)).unwrap();
    assert_eq!(verdicts(array), verdicts(lines));
}

#[test]
fn grids_follow_each_other_when_the_size_is_given() {
    let rows = pipe("judge --size 2x5 --format jsonl", "xxxxx\n-----\n_+_+_\nooooo\n").ok().rows();
    assert_eq!(brief(&rows, "index outcome"), ["0 black", "1 white"]);
}

#[test]
fn a_grid_as_tall_as_several_boards_gets_a_note() {
    pipe("judge", "000000000000000\n".repeat(30)).ok().says("give --size");
}

#[test]
fn a_psq_result_comes_from_the_name_and_a_guessed_one_raises_no_mismatch() {
    let scratch = Scratch::with("0_1_2_2.psq", fixture("game.psq"));
    scratch.write("renamed.psq", fixture("game.psq").replace("2,Renju", "1,Renju"));
    assert_eq!(brief(&scratch.judge("."), "recorded findings"), ["white result-mismatch", "- -"]);
}

#[test]
fn a_psq_header_gives_width_before_height_and_who_began() {
    let game = fixture("game.psq").replace("15x15, 11:11, 0", "20x16, 11:11, 1");
    assert_eq!(verdicts(game), ["16 20 renju black five 9 9 h9,i9,j9,k9,l9 black south Zoë -"]);
}

#[test]
fn sgf_counts_its_variations_and_refuses_go() {
    pipe("judge", fixture("games.sgf")).ok().says("--variations reads each line (1");
    pipe("judge", "(;GM[1]SZ[19]KM[6.5]RU[Japanese];B[pd])").fails("a game of Go");
    assert_eq!(verdicts("(;GM[5]RU[9]RE[白胜];B[hh])"), ["15 15 caro unfinished - - 1 - white - - -"]);
}

#[test]
fn a_playok_game_without_moves_does_not_merge_with_the_next() {
    let games = format!("[Event \"?\"]\n[GameType \"61,15\"]\n\n{}", fixture("playok.txt"));
    assert_eq!(brief(&pipe("judge --format jsonl", games).ok().rows(), "plies"), ["0", "9", "4"]);
}

#[test]
fn rif_expands_no_entity_that_the_file_declares() {
    let declaration = "<!DOCTYPE database [<!ENTITY name SYSTEM \"name.txt\">]>\n<database>";
    let scratch = Scratch::with(
        "a.rif",
        fixture("games.rif").replace("<database>", declaration).replace("Zoë", "&name;"),
    );
    scratch.write("name.txt", "expanded");
    assert_eq!(scratch.judge("a.rif")[0]["black_player"], "&name;");
}

#[test]
fn npy_holds_cells_or_planes() {
    let white = ["1 6 - white five - - b1,c1,d1,e1,f1 - - - impossible-count"];
    assert_eq!(verdicts(npy("|u1", "1, 1, 6", &[1, 2, 2, 2, 2, 2])), white);
    assert_eq!(
        verdicts(npy(">i2", "1, 1, 6", &[1_i16, -1, -1, -1, -1, -1].map(i16::to_be_bytes).concat())),
        white
    );
    assert_eq!(verdicts(npy("|b1", "1, 2, 1, 6", &[1, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1])), white);
    pipe("judge", npy("|u1", "1, 1, 2", &[0, 3])).fails("b1 holds 3");
    pipe("judge", npy("|u1", "2, 1, 2", &[0, 1, 0])).fails("cut short");
    pipe("judge", npy("|b1", "1, 2, 1, 1", &[1, 1])).fails("two stones on a1");
}

/// The game of the fixtures, as self-play points.
fn self_play_points() -> [u16; 9] {
    std::array::from_fn(|ply| (7 + ply as u16 / 2) << 5 | (7 - ply as u16 % 2))
}

#[test]
fn a_bin_result_is_for_the_side_to_move() {
    let position = |result: u16, stones: usize| {
        let words = [&[result | (stones as u16) << 2 | 15 << 11, 4], &self_play_points()[..stones]].concat();
        words.into_iter().flat_map(u16::to_le_bytes).collect::<Vec<_>>()
    };
    let bytes = [position(0, 9), position(0, 4), position(1, 3)].concat();
    let scratch = Scratch::with("a.bin", &bytes);
    let expected =
        [&format!("renju {WON} black"), "renju unfinished - - 4 - white", "renju unfinished - - 3 - draw"];
    assert_eq!(brief(&scratch.judge("a.bin"), "rule outcome by ply plies line recorded"), expected);
    scratch.write("a.bin", &bytes[..bytes.len() - 1]);
    assert_eq!(scratch.run("judge a.bin --format jsonl").fails("cut short").rows().len(), 2);
}

#[test]
fn of_a_binpack_s_candidates_only_the_first_was_played() {
    let points = self_play_points();
    let mut bytes = [15 | 1 << 5 | 9 << 12 | 3 << 22, 12 << 14].map(u32::to_le_bytes).concat();
    bytes.extend(points[..3].iter().flat_map(|point| point.to_le_bytes()));
    bytes.extend(points[3..].iter().flat_map(|point| [point << 6 | 1, 50, 2, 40]).flat_map(u16::to_le_bytes));
    let rows = Scratch::with("a.binpack", bytes).judge("a.binpack");
    assert_eq!(brief(&rows, "rule outcome by ply plies line recorded"), [format!("standard {WON} black")]);
}
