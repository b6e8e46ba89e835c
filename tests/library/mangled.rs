//! The fuzzer's checks, on a few inputs that need no fuzzer.

use std::{fs, path::Path};

use crate::fuzz_checks::{check, reseal::reseal};

fn read(path: &str) -> Vec<u8> {
    fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join(path)).unwrap()
}

#[test]
fn record_files_that_are_changed_and_resealed_cause_no_panic() {
    let mut random = fastrand::Rng::with_seed(8);
    for name in ["v1-mixed.five", "v1-boards.five"] {
        let whole = read(&format!("tests/cli/released/{name}"));
        let mut resealed = whole.clone();
        assert!(reseal(&mut resealed).is_some() && resealed == whole);
        for _ in 0..150 {
            let mut bytes = whole.clone();
            // Most of a file is boards; what describes them lies at its ends.
            let near = random.usize(..whole.len().min(3000));
            bytes[if random.bool() { near / 4 } else { whole.len() - 1 - near }] ^= 1 << random.u8(..8);
            check("five", &bytes);
        }
    }
}

#[test]
fn the_fuzzers_seeds_pass_its_checks() {
    for (target, name) in
        [("sgf", "games.sgf"), ("jsonl", "games.jsonl"), ("any", "games.csv"), ("grid", "digits.txt")]
    {
        let mut bytes = read(&format!("tests/cli/fixtures/{name}"));
        // The length picks the options, and whether the slow checks run.
        for _ in 0..40 {
            check(target, &bytes);
            bytes.push(b'\n');
        }
    }
    for text in ["h8 i9 -- b:j10", ".xx./?oo?", "Kagetsu", "2021-06-30", "15x20"] {
        check("query", text.as_bytes());
    }
}
