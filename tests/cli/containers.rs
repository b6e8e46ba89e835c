//! Folders, archives and compression.

use std::io::Write;

use crate::{
    FIXTURES,
    common::{Scratch, VERDICT, brief, gzip, pipe, tar, zip},
    fixture, verdicts,
};

fn zstd(bytes: &[u8]) -> Vec<u8> {
    zstd::encode_all(bytes, 1).unwrap()
}

fn lz4(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = lz4_flex::frame::FrameEncoder::new(Vec::new());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

type Compressor = fn(&[u8]) -> Vec<u8>;
const COMPRESSORS: [(&str, Compressor); 3] = [("gz", gzip), ("zst", zstd), ("lz4", lz4)];

/// Every fixture, and what else lies in a tournament's folder.
fn members() -> Vec<(&'static str, Vec<u8>)> {
    let others = [
        ("result.pgn", "[White \"a\"]\n[Black \"b\"]\n[Result \"1-0\"]\n\n1. d4 d5 1-0\n"),
        ("table.csv", "name,moves\nnorth,31\n"),
        ("x/log.txt", "Round 1 has begun\n"),
    ];
    let games = FIXTURES.into_iter().map(|name| (name, fixture(name).into()));
    games.chain(others.map(|(name, text)| (name, text.into()))).collect()
}

#[test]
fn folders_and_archives_give_their_games_in_order_and_count_other_files() {
    let expected: Vec<_> = FIXTURES.into_iter().flat_map(|name| verdicts(fixture(name))).collect();
    let scratch = Scratch::with("a.zip", zip(members().into_iter().rev()));
    members().iter().for_each(|(name, content)| scratch.write(&format!("a/{name}"), content));
    scratch.write("a.tar", tar(&members()));
    COMPRESSORS
        .iter()
        .for_each(|(end, compress)| scratch.write(&format!("a.tar.{end}"), compress(&tar(&members()))));
    for name in ["a", "a.zip", "a.tar", "a.tar.gz", "a.tar.zst", "a.tar.lz4"] {
        let rows = scratch.run(&format!("judge {name} --format jsonl")).ok().says("hold no games (3").rows();
        assert_eq!(brief(&rows, VERDICT), expected, "{name}");
        assert_eq!(rows[0]["source"], format!("{name}/book.txt"));
    }
    assert_eq!(verdicts(scratch.read("a.zip")), expected);
}

#[test]
fn compressed_streams_may_be_joined_and_may_hold_a_record_file() {
    let text = fixture("games.moves");
    let scratch = Scratch::new();
    scratch.pipe("pack -o a.five", &text).ok();
    for (_, compress) in COMPRESSORS {
        assert_eq!(verdicts(compress(text.as_bytes()).repeat(2)), verdicts(text.repeat(2)));
        assert_eq!(verdicts(compress(&scratch.read("a.five"))), verdicts(&text));
    }
}

#[test]
fn a_compressed_file_cut_anywhere_is_an_error() {
    let text = fixture("games.moves");
    let zipped: (_, Compressor) = ("zip", |bytes| zip([("a", bytes.to_vec())]));
    for (end, compress) in COMPRESSORS.into_iter().chain([zipped]) {
        let whole = compress(text.as_bytes());
        for length in 1..whole.len() {
            let run = Scratch::with(&format!("a.{end}"), &whole[..length]).run(&format!("judge a.{end}"));
            assert_eq!(run.code, Some(2), "{end} cut to {length} of {}: {}", whole.len(), run.err);
        }
    }
    pipe("judge", &tar(&[("a.moves", text.into())])[..530]).fails("cut short");
}

#[test]
fn skippable_frames_may_stand_anywhere_among_those_of_zstd_and_lz4() {
    let skippable =
        |length: u32| [&b"\x5a\x2a\x4d\x18"[..], &length.to_le_bytes(), &vec![4; length as usize]].concat();
    for compress in [zstd, lz4] {
        let frames = [
            skippable(20_000),
            skippable(0),
            compress(b"h8 i9\n"),
            skippable(3),
            compress(b"h8 a1\n"),
            skippable(5),
        ];
        let bytes = frames.concat();
        assert_eq!(verdicts(&bytes), verdicts("h8 i9\nh8 a1\n"));
        for length in [6, 1000, bytes.len() - 1, bytes.len() - 7] {
            pipe("judge", &bytes[..length]).exits(2);
        }
    }
    pipe("judge", [skippable(1), b"h8 i9\n".into()].concat()).fails("neither zstd nor LZ4");
}

#[test]
fn a_v7_tar_is_known_by_its_checksum() {
    let mut archive = tar::Builder::new(Vec::new());
    for (name, content) in [("cup/", ""), ("cup/a.moves", "h8 i9\n")] {
        let mut header = tar::Header::new_old();
        header.set_size(content.len() as u64);
        archive.append_data(&mut header, name, content.as_bytes()).unwrap();
    }
    let mut bytes = archive.into_inner().unwrap();
    assert!(!pipe("judge", &bytes).ok().err.contains("passed over"));
    assert_eq!(verdicts(gzip(&bytes)), verdicts("h8 i9\n"));
    bytes[0] += 1;
    Scratch::with("a.tar", bytes).run("judge a.tar").fails("damaged");
}

#[test]
fn a_link_in_an_archive_is_passed_over_with_a_note() {
    let mut archive = tar::Builder::new(Vec::new());
    let mut header = tar::Header::new_gnu();
    header.set_entry_type(tar::EntryType::Link);
    header.set_size(0);
    archive.append_link(&mut header, "b.psq", "a.psq").unwrap();
    pipe("judge", archive.into_inner().unwrap()).ok().says("passed over links");
}

#[test]
fn a_large_file_without_games_costs_a_tar_no_later_member() {
    let archive = tar(&[("film.mp4", vec![0; 3 << 20]), ("a.moves", b"h8 i9\n".to_vec())]);
    assert_eq!(verdicts(archive).len(), 1);
}
