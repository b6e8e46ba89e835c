//! The commands that write files, for the tests of what may go wrong meanwhile.

use crate::common::Scratch;

/// Each way to write a file from standard input, with the file's name last.
pub const WRITERS: [&str; 16] = [
    "pack -o a.five",
    "convert -o a.sgf",
    "convert -o a.npy",
    "convert -o a.parquet",
    "judge -o a.csv",
    "judge -o a.parquet",
    "show --index 4999 -o a.svg",
    "stats -o a.json",
    "stats --partial -o a.json",
    "report -o a.html",
    "find --position h8 -o a.five",
    "find --position h8 --format csv -o a.csv",
    "explore -o a.txt",
    "dedupe -o a.five",
    "analyze --rule standard -o a.jsonl",
    "analyze --rule standard --puzzles --min-length 0 -o a.sgf",
];

/// A folder in which the output of `writer` exists already.
pub fn with_old_output(writer: &str) -> Scratch {
    Scratch::with(writer.rsplit(' ').next().unwrap(), "old")
}

#[track_caller]
pub fn assert_only_the_old_output_is_there(scratch: &Scratch, writer: &str) {
    let name = writer.rsplit(' ').next().unwrap();
    assert_eq!((scratch.names(), scratch.read(name)), (vec![name.into()], b"old".into()), "{writer}");
}

/// More than a batch of games, each with a win for Black to find.
pub fn many_games() -> String {
    "h8 a1 i8 a3 j8 a5\n".repeat(5000)
}
