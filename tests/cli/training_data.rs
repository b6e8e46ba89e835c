//! The files of trainers: what is taken for one, and that what is written is what Rapfi's readers take.

use serde_json::json;

use crate::common::{Run, Scratch, brief, npy, pipe, zip};

const H8: u16 = 7 << 5 | 7;
const I9: u16 = 8 << 5 | 6;

/// A drawn freestyle sample of `bin`, on 15×15.
fn sample(stones: &[u16], next: u16) -> Vec<u8> {
    let header = [1 | (stones.len() as u16) << 2 | 15 << 11, next << 3];
    header.iter().chain(stones).flat_map(|word| word.to_le_bytes()).collect()
}

#[test]
fn white_s_move_is_read_with_or_without_its_colour_bit_and_comes_back_as_it_was() {
    let bytes = [sample(&[], H8), sample(&[H8], I9 | 1 << 10), sample(&[H8], I9)].concat();
    let scratch = Scratch::with("a.bin", &bytes);
    let rows = scratch.run("convert a.bin --to jsonl").ok().rows();
    let moves: Vec<_> = rows.iter().map(|row| &row["annotations"][0]["candidates"][0]["move"]).collect();
    assert_eq!(moves, ["h8", "i9", "i9"]);
    for between in ["a.bin", "b.five", "b.jsonl", "b.csv"] {
        if between != "a.bin" {
            scratch.run(&format!("convert a.bin -o {between}")).ok();
        }
        assert!(!scratch.run(&format!("convert {between} -o back.bin")).ok().err.contains("tags"));
        assert_eq!(scratch.read("back.bin"), bytes, "{between}");
    }
}

#[test]
fn rapfi_s_code_for_a_pass_is_read() {
    let scratch = Scratch::with("a.bin", [sample(&[H8], 0x1fff), sample(&[H8, u16::MAX], I9)].concat());
    assert_eq!(brief(&scratch.judge("a.bin"), "plies"), ["1", "2"]);
}

#[test]
fn another_program_s_file_yields_no_game() {
    let binpack = |entries: &[u32]| {
        [15, (entries.len() as u32) << 14].iter().chain(entries).flat_map(|word| word.to_le_bytes()).collect()
    };
    let files: [(&str, Vec<u8>); 9] = [
        ("a.bin", sample(&[H8, 0x1ccf], 0)),
        ("a.bin", sample(&[H8, 20], 0)),
        ("a.bin", sample(&[0; 30], 1)),
        ("a.bin", sample(&[H8], 31)),
        ("a.bin", [sample(&[], 0), vec![0; 64]].concat()),
        ("a.bin", [sample(&[], 0), vec![1]].concat()),
        ("a.binpack", b"BINP\x10\0\0\0\x01\x02\x03".into()),
        ("a.binpack", binpack(&[0, 0])),
        ("a.binpack", binpack(&[3 | 31 << 6])),
    ];
    for (name, bytes) in files {
        let scratch = Scratch::with(name, bytes);
        let run = scratch.run(&format!("judge {name} --format jsonl")).fails("no self-play data").says(name);
        assert!(run.rows().is_empty());
        scratch.write("b.moves", "h8\n");
        assert_eq!(scratch.run("judge . --format jsonl").ok().says("hold no games (1").rows().len(), 1);
    }
}

#[test]
fn damage_after_the_first_records_is_an_error_also_in_a_folder() {
    for (rest, cause) in [(sample(&[H8, H8], I9), "taken point"), (vec![0; 8], "no record starts at byte 18")]
    {
        let scratch = Scratch::with("a.bin", [sample(&[H8], I9).repeat(3), rest].concat());
        assert_eq!(scratch.run("judge . --format jsonl").fails(cause).rows().len(), 3);
    }
}

/// Writes a game that White has won, and reads it back.
fn written(fields: &str, format: &str) -> (Run, Vec<serde_json::Value>) {
    let scratch = Scratch::with("a.jsonl", format!(r#"{{"rule":"freestyle","result":"0-1",{fields}}}"#));
    let run = scratch.run(&format!("convert a.jsonl -o a.{format}"));
    (run, scratch.run(&format!("convert a.{format} --to jsonl")).rows())
}

#[test]
fn a_game_is_written_as_far_as_rapfi_takes_it() {
    for (fields, format, left_out, expected) in [
        (r#""moves":"h8 i9 pass j9""#, "bin", "passes and the moves after them", &["- -", "h8 -"][..]),
        (r#""moves":"h8 i9 h8""#, "bin", "illegal moves", &["- -", "h8 -"]),
        (r#""moves":"h8 pass i9""#, "binpack", "", &["h8,--,i9 -"]),
        (r#""moves":"h8 pass i9 j9","book_plies":3"#, "binpack", "from the book", &["h8,--,i9,j9 1"]),
        (r#""moves":"h8 i9 j9","book_plies":3"#, "binpack", "from the book", &["h8,i9,j9 2"]),
        (r#""moves":"h8 i9 h8","book_plies":2"#, "binpack", "from the book", &["h8,i9 1"]),
    ] {
        let (run, rows) = written(fields, format);
        run.ok().says(left_out);
        assert_eq!(brief(&rows, "moves book_plies"), expected, "{fields}");
    }
    let weighed = r#""moves":"h8 i9","annotations":[{"ply":2,"candidates":[{"move":"i9"},{"move":"h8"}]}]"#;
    let (run, rows) = written(weighed, "binpack");
    run.ok().says("candidate moves");
    assert!(rows[0]["annotations"].is_null());
}

#[test]
fn what_rapfi_would_not_take_is_refused() {
    let sample = |moves: &str, next: &str| {
        format!(
            r#""moves":"{moves}","sample":true,"annotations":[{{"ply":3,"candidates":[{{"move":"{next}"}}]}}]"#
        )
    };
    for format in ["bin", "binpack"] {
        for (fields, cause) in [
            (r#""moves":"h8 i9","sample":true"#.into(), "a sample without a move"),
            (r#""moves":"h8 i9 w23","size":23"#.into(), "to 22x22"),
            (r#""moves":[]"#.into(), "move"),
            (sample("h8 i9", "h8"), "taken point"),
            (sample("h8 h8", "i9"), "taken point"),
            (sample("h8 pass", "i9"), "a pass"),
        ] {
            written(&fields, format).0.fails(cause);
        }
    }
    written(&sample("h8 i9", "--"), "bin").0.fails("a pass");
    written(r#""moves":"pass h8""#, "bin").0.fails("a pass");
}

/// One sample of KataGomo's on 6×6 arrays, with a board of `side`. The mover has won, and played on the cell 8.
fn katagomo(side: usize, own: &[usize], opponents: &[usize], inputs: &[(usize, f32)]) -> Vec<u8> {
    let board: Vec<usize> = (0..36).filter(|cell| cell / 6 < side && cell % 6 < side).collect();
    let mut planes = [0; 22 * 5];
    for (plane, cells) in [&board, own, opponents, &[20]].into_iter().enumerate() {
        cells.iter().for_each(|cell| planes[5 * plane + cell / 8] |= 0x80 >> (cell % 8));
    }
    let floats = |length: usize, set: &[(usize, f32)]| -> Vec<u8> {
        let value = |column| set.iter().find(|&&(at, _)| at == column).map_or(0.0, |&(_, value)| value);
        (0..length).map(value).flat_map(f32::to_le_bytes).collect()
    };
    let mut weights = [0; 2 * 2 * 37];
    (weights[2 * 8], weights[2 * (37 + 9)]) = (40, 90);
    zip([
        ("binaryInputNCHWPacked", npy("|u1", "1,22,5", &planes)),
        ("globalInputNC", npy("<f4", "1,39", &floats(39, inputs))),
        ("globalTargetsNC", npy("<f4", "1,64", &floats(64, &[(0, 1.0), (25, 1.0)]))),
        ("policyTargetsNCMove", npy("<i2", "1,2,37", &weights)),
        ("scoreDistrN", npy("|i1", "1,2", &[0, 0])),
    ])
}

#[test]
fn katagomo_states_the_rule_and_only_under_renju_the_mover() {
    let convert = |bytes| pipe("convert --to jsonl", bytes);
    let read = |bytes| brief(&convert(bytes).ok().rows(), "size rule black white to_move recorded");
    assert_eq!(read(katagomo(6, &[0], &[7], &[])), ["6 freestyle a6 b5 black black"]);
    assert_eq!(read(katagomo(6, &[], &[7], &[(3, 1.0)])), ["6 standard b5 - white white"]);
    assert_eq!(read(katagomo(5, &[0], &[7], &[(4, 1.0), (5, 1.0)])), ["5 renju b4 a5 white white"]);
    let sample = convert(katagomo(5, &[], &[], &[])).ok().json();
    assert_eq!(sample["annotations"][0]["candidates"], json!([{"move": "c4", "weight": 40}]));
    convert(katagomo(6, &[0, 1], &[7], &[])).fails("after a pass");
    convert(katagomo(6, &[], &[], &[(4, 1.0)])).fails("side to move is 0");
    convert(katagomo(6, &[], &[], &[(23, 1.0)])).fails("vcnrule");
    convert(katagomo(0, &[], &[], &[])).fails("does not mark a board");
}

#[test]
fn labels_beside_boards_are_passed_over_unless_they_are_named() {
    let labels = [
        ("value.npy", npy("|i1", "2,", &[1, 0])),
        ("column.npy", npy("|i1", "2, 1", &[1, 0])),
        ("policy.npy", npy("|u1", "2, 225", &[0; 450])),
        ("map.npy", npy("<f4", "2, 5, 5", &0.04_f32.to_le_bytes().repeat(50))),
        ("names.npy", npy("|O", "2,", b"\x80\x04.")),
        ("legal.npy", npy("|b1", "2, 5, 5", &[1; 50])),
    ];
    let all = || labels.iter().cloned().chain([("boards.npy", npy("|i1", "2, 5, 5", &[0; 50]))]);
    let scratch = Scratch::with("a.npz", zip(all()));
    all().for_each(|(name, bytes)| scratch.write(&format!("a/{name}"), bytes));
    for input in ["a", "a.npz"] {
        assert_eq!(
            scratch.run(&format!("judge {input} --format jsonl")).ok().says("no games (6").rows().len(),
            2
        );
    }
    for name in ["value.npy", "policy.npy", "map.npy", "names.npy"] {
        scratch.run(&format!("judge a/{name}")).fails(name);
    }
    scratch.write("a/cut.npy", npy("|i1", "2, 5, 5", &[0; 30]));
    scratch.run("judge a").fails("cut short");
}
