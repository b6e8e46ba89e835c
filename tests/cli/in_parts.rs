//! Jobs that are cut into shards, or that spill to stay within a limit of memory.

use crate::common::{Scratch, brief};

/// Games on a board so small that their final boards often repeat, and some that repeat whole.
fn with_duplicates() -> Scratch {
    let scratch = Scratch::new();
    scratch.run("generate --count 9000 --size 5 -o a.five").ok();
    scratch.run("generate --count 3000 --size 5 -o b.jsonl").ok();
    scratch.run("generate --count 1000 --size 5 --seed 7 -o c.sgf").ok();
    scratch
}

#[test]
fn dedupe_writes_and_says_the_same_within_a_limit_of_memory() {
    let scratch = with_duplicates();
    for options in ["", "--by position", "--by moves --result black"] {
        let dedupe = |limit: &str| {
            let run =
                scratch.run(&format!("dedupe a.five b.jsonl c.sgf --list -o out.five {options} {limit}"));
            (run.ok().out, scratch.read("out.five"))
        };
        let expected = dedupe("");
        assert!(expected.0.lines().count() > 100, "{options}");
        assert!(dedupe("--memory 64M") == expected, "{options}");
    }
    scratch.run("dedupe a.five -o out.five --memory 1M").fails("32 MiB");
}

#[test]
fn dedupe_within_a_limit_reads_standard_input() {
    let scratch = with_duplicates();
    let twice = scratch.read("b.jsonl").repeat(2);
    let [free, limited] = ["", "--memory 32M"].map(|limit| {
        let said = scratch.pipe(&format!("dedupe --list -o out.jsonl {limit}"), &twice).ok().out;
        (said, scratch.read("out.jsonl"))
    });
    assert!(free == limited && free.0.contains("of 6,000 records"));
}

#[test]
fn the_shards_of_dedupe_keep_between_them_what_the_whole_does() {
    let scratch = with_duplicates();
    let kept = |shard: &str| {
        scratch.run(&format!("dedupe a.five b.jsonl c.sgf -o out.five {shard}")).ok();
        brief(&scratch.judge("out.five"), "source index")
    };
    let shards = ["--shard 1/3", "--shard 2/3 --memory 32M", "--shard 3/3"].map(kept);
    assert!(shards.iter().all(|shard| shard.len() > 2000));
    let [mut together, mut whole] = [shards.concat(), kept("")];
    together.sort();
    whole.sort();
    assert!(together == whole);
}

#[test]
fn a_merge_names_a_part_that_is_missing_doubled_or_foreign() {
    let scratch = with_duplicates();
    for (name, args) in [
        ("1", "a.five --shard 1/3"),
        ("2", "a.five --shard 2/3"),
        ("3", "a.five --shard 3/3"),
        ("of-other-input", "b.jsonl --shard 3/3"),
        ("of-other-filter", "a.five --shard 3/3 --result black"),
        ("of-other-names", "a.five --shard 3/3 --alias bot-a=A"),
        ("of-other-opening-rule", "a.five --shard 3/3 --opening-rule pro"),
        ("of-four", "a.five --shard 3/4"),
        ("no-shard", "c.sgf"),
    ] {
        scratch.run(&format!("stats --partial {args} -o {name}")).ok();
    }
    let merge = |parts: &str| scratch.run(&format!("stats --merge --format json {parts}"));
    merge("1 3").fails(r#"lack shard 2/3 of "a.five""#).says("--partial");
    merge("1 2 3 2").fails(r#"shard 2/3 of "a.five", which an earlier part has too"#);
    for foreign in ["of-other-input", "of-other-filter", "of-other-names", "of-other-opening-rule", "of-four"]
    {
        merge(&format!("1 2 {foreign}")).fails("does not belong").says(foreign);
    }
    assert_eq!(merge("3 no-shard 1 2 no-shard").ok().json()["records"], 11_000);

    scratch.run("stats --merge --partial 1 3 -o stage").ok();
    merge("stage 2 3").fails("shard 3/3");
    assert!(merge("2 stage").ok().out == scratch.run("stats a.five --format json").ok().out);
}

#[test]
fn folders_whose_files_differ_only_in_content_are_told_apart() {
    let scratch = Scratch::new();
    for (shard, player) in [(1, "a"), (2, "b")] {
        std::fs::create_dir(scratch.path(player)).unwrap();
        scratch.write(&format!("{player}/1.sgf"), format!("(;GM[4]PB[{player}];B[hh])"));
        scratch.run(&format!("stats {player} --shard {shard}/2 --partial -o {shard}")).ok();
    }
    scratch.run("stats --merge 1 2").fails("does not belong");
}
