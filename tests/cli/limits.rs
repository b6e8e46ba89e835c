//! Up to each limit of the manual the input is read. Past it the refusal is clear, and takes little memory and
//! little time, however much more there is.

use std::io::Write;

use crate::common::{Run, Scratch, brief, gzip, tar};

/// Judges `content` in 400 MB of address space, and a minute of CPU time to catch what would never end.
fn judged(content: impl AsRef<[u8]>) -> Run {
    let scratch = Scratch::with("a", content);
    Run::of(&mut scratch.limited("ulimit -v 400000 && ulimit -t 60", "judge a --format jsonl --threads 1"))
}

/// A small file that unpacks to `start`, 200 MiB of `filler`, and `end`.
fn stuffed(start: &[u8], filler: &str, end: &str) -> Vec<u8> {
    let mebibyte = gzip(filler.repeat((1 << 20) / filler.len()).as_bytes());
    [gzip(start), mebibyte.repeat(200), gzip(end.as_bytes())].concat()
}

fn rif(games: &str) -> String {
    format!("<database><games>{games}</games></database>")
}

#[test]
fn each_limit_is_where_the_manual_says() {
    let nested =
        |depth: usize| format!("{{\"moves\":{}\"h8\"{}}}", "[".repeat(depth - 1), "]".repeat(depth - 1));
    let named = |length| tar(&[(&"a".repeat(length), b"(;B[hh])".into())]);
    type Input<'a> = &'a dyn Fn(usize) -> Vec<u8>;
    let cases: [(usize, Input, &str); 8] = [
        (63, &|size| format!("{{\"size\":{size},\"moves\":[]}}").into(), "a board of 64x64"),
        (10_000, &|moves| format!("(;{})", ";B[]".repeat(moves)).into(), "limit of 10000 moves"),
        (10_000, &|points| format!("(;AE{})", "[aa]".repeat(points)).into(), "limit of 10000 points"),
        (1024, &|length| format!("(;PB[{}])", "a".repeat(length)).into(), "limit of 1024 bytes"),
        (1 << 20, &|length| format!("h8\nh8{}\n", " ".repeat(length - 2)).into(), "limit of 1 MiB"),
        (127, &|depth| nested(depth).into(), "limit of 127"),
        (8, &|depth| (0..depth).fold(b"h8 i9\n".to_vec(), |inner, _| gzip(&inner)), "limit of 8"),
        (4096, &named, "limit of 4096 bytes"),
    ];
    for (limit, input, message) in cases {
        assert!(!judged(input(limit)).ok().rows().is_empty(), "{message}");
        judged(input(limit + 1)).fails(message);
    }
}

#[test]
fn an_endless_line_or_field_is_refused_in_every_format() {
    let starts = [
        "h8 i9\nh8",
        "x..\n...\n...\n\nx",
        "{\"moves\":[],\"a\":\"",
        "moves,event\nh8,\"",
        "(;GM[4]C[",
        "Piskvorky 15x15, 11:11, 0\n8,8,0\n",
        "[GameType \"61,15\"]\n1. h8",
        "{[C5][a][b][][][];B(H,8)",
        "0,0, 1,1\n0,0, 1,2\n0,0,",
        "h8,i9,0\nh8,i9,0\nh8",
        "<database><games><game a=\"",
        "<database><games><!--",
    ];
    for start in starts {
        let input = [gzip(start.as_bytes()), gzip(&vec![b'a'; 1 << 20]).repeat(8)].concat();
        judged(input).fails("longer than the limit of 1 MiB");
    }
    judged(stuffed(b"h8 i9\nh8", "a", "\n")).fails("a:2: this line is longer than the limit of 1 MiB");
}

#[test]
fn an_endless_tree_is_refused_where_its_lines_are_wanted() {
    let run = |content: Vec<u8>| {
        let scratch = Scratch::with("a", content);
        Run::of(&mut scratch.limited("ulimit -v 600000 && ulimit -t 60", "judge a --variations --threads 1"))
    };
    run(stuffed(b"(;GM[4](;B[hh])(;C[", "a", "]))")).fails("this tree is larger than the limit of 64 MiB");
    run(stuffed(b"\xffRenLib\xff", "a", "")).fails("this library is larger than the limit of 64 MiB");
}

#[test]
fn a_zstd_window_past_the_limit_is_named() {
    // The header of a frame with a window of 2 GiB.
    judged([0x28, 0xb5, 0x2f, 0xfd, 0, 21 << 3, 1, 0, 0]).fails("limit of 128 MiB");
}

#[test]
fn an_endless_tar_header_is_refused() {
    let mut header = tar::Header::new_gnu();
    header.set_entry_type(tar::EntryType::GNULongName);
    header.set_size(1 << 32);
    header.set_cksum();
    judged(stuffed(header.as_bytes(), "a", "")).fails("this tar header is longer than the limit");
}

#[test]
fn a_compression_bomb_is_refused() {
    let mut encoder = zstd::Encoder::new(Vec::new(), 1).unwrap();
    (0..64).for_each(|_| encoder.write_all(&vec![b' '; 1 << 20]).unwrap());
    let terabyte =
        [zstd::encode_all(&b"h8 i9\n"[..], 1).unwrap(), encoder.finish().unwrap().repeat(16_384)].concat();
    let bomb = zstd::encode_all(&zstd::encode_all(&terabyte[..], 1).unwrap()[..], 1).unwrap();
    judged(bomb).fails("more than the limit of 20000 times its size");
}

#[test]
fn a_header_that_promises_much_is_not_believed() {
    let shape = "{'descr': '|i1', 'fortran_order': False, 'shape': (999999999999, 15, 15), }";
    judged([b"\x93NUMPY\x01\0", &[shape.len() as u8, 0][..], shape.as_bytes()].concat()).fails("cut short");
    judged(b"\x93NUMPY\x02\0\xff\xff\xff\xff{").fails("cut short");
}

#[test]
fn an_sgf_game_may_be_one_nested_variation_per_move() {
    let moves = ["B[hh]", "W[aa]", "B[ih]", "W[ab]", "B[jh]", "W[ac]", "B[kh]", "W[ad]", "B[lh]"];
    let nested = |moves: &[&str]| format!("(;GM[4](;{}){}", moves.join("(;"), ")".repeat(moves.len()));
    let run = judged(nested(&moves) + &nested(&["B[]", "W[]"].repeat(5000))).ok();
    assert_eq!(brief(&run.rows(), "outcome plies"), ["black 9", "unfinished 10000"]);
    assert!(!run.err.contains("variations"));
}

#[test]
fn what_is_passed_over_may_nest_to_any_depth() {
    let deep = |open: &str, close: &str| open.repeat(400_000) + &close.repeat(400_000);
    let inputs = [
        format!("(;GM[4](;B[hh]){})", deep("(;C[]", ")")),
        format!("{{\"moves\":\"h8\",\"a\":{}}}", deep("[", "]")),
        rif(&format!("<game>{}<move>h8</move></game>", deep("<info>", "</info>"))),
    ];
    inputs.iter().for_each(|input| assert_eq!(brief(&judged(input).ok().rows(), "plies"), ["1"]));
}

#[test]
fn entities_that_a_file_declares_are_never_expanded() {
    let laughs: String =
        (1..10).map(|n| format!("<!ENTITY e{n} \"{}\">", format!("&e{};", n - 1).repeat(10))).collect();
    let start = format!("<!DOCTYPE database [<!ENTITY e0 \"h8 \">{laughs}<!ENTITY file SYSTEM \"a\">]>");
    let games = rif(
        "<game><move>&e9;</move></game><game><move>&file;</move></game><game><move>h8&#32;i9</move></game>",
    );
    let run = judged(start + &games).fails("\"&e9\"").says("\"&file\"");
    assert_eq!(brief(&run.rows(), "index plies"), ["2 2"]);
}
