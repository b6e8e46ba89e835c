//! Records that name no rule.

use crate::common::{Scratch, brief};

/// A plain five, Black's double three, an overline, a five that is shut in, and an overline with a rule.
const GAMES: &str = r#"{"moves":"h8 a1 i8 a3 j8 a5 k8 a7 l8","result":"1-0"}
{"moves":"h8 a1 h9 a3 i10 a5 j10 a7 h10","result":"0-1"}
{"moves":"c8 a1 d8 a3 e8 a5 g8 a7 h8 a9 f8","result":"0-1"}
{"moves":"c8 b8 d8 h8 e8 a5 g8 a7 f8","result":"1-0"}
{"moves":"c8 a1 d8 a3 e8 a5 g8 a7 h8 a9 f8","rule":"freestyle"}
"#;

fn games() -> Scratch {
    Scratch::with("a.jsonl", GAMES)
}

#[test]
fn only_a_verdict_that_every_rule_gives_is_given_and_one_error_counts_the_rest() {
    let scratch = games();
    scratch.run("pack a.jsonl -o a.five").ok();
    for input in ["a.jsonl", "a.five"] {
        let run = scratch.run(&format!("judge {input} --format jsonl")).fails("3 records name no rule");
        assert_eq!(brief(&run.rows(), "index rule outcome"), ["0 - black", "4 freestyle black"]);
        assert_eq!(run.says("fit renju; give --set rule=renju").err.lines().count(), 1);
        for job in ["judge --summary", "stats", "stats --by size --min-plies 1"] {
            let run = scratch.run(&format!("{job} {input} --format json")).fails("3 records name no rule");
            assert_eq!(run.json()["records"], 2, "{job}");
        }
        assert_eq!(
            scratch.run(&format!("explore {input} --format json")).fails("3 records").json()["games"],
            2
        );
        scratch.run(&format!("show {input} --index 1")).fails("record 1 (the 2nd) names no rule");
        assert!(scratch.run(&format!("show {input} --index 0")).ok().out.contains("any rule"));
    }
}

#[test]
fn set_fills_in_the_rule_and_rule_overrides_it() {
    let rows = |flags| brief(&games().judge(&format!("a.jsonl {flags}")), "rule outcome");
    assert_eq!(
        rows("--set rule=renju"),
        ["renju black", "renju white", "renju white", "renju black", "freestyle black"]
    );
    assert_eq!(rows("--set rule=renju --rule standard")[3..], ["standard black", "standard unfinished"]);
    assert_eq!(rows("--only-rule freestyle"), ["freestyle black"]);
}

#[test]
fn a_copy_needs_no_rule_and_gains_none() {
    let scratch = games();
    for job in ["convert", "dedupe", "find --pattern xx"] {
        for output in ["b.five", "b.sgf", "b.csv", "b.json"] {
            scratch.run(&format!("{job} a.jsonl -o {output}")).ok();
            let copied = scratch.run(&format!("convert {output} --to jsonl")).ok().rows();
            assert_eq!(brief(&copied, "rule"), ["-", "-", "-", "-", "freestyle"], "{job} {output}");
        }
    }
    scratch.run("convert a.jsonl -o b.parquet").fails("3 records name no rule");
    assert_eq!(brief(&scratch.judge("b.parquet"), "rule"), ["-", "freestyle"]);
}

#[test]
fn searches_and_formats_that_need_a_rule_ask_for_it() {
    for job in ["analyze", "review", "analyze --puzzles -o b.sgf", "convert -o b.bin", "convert -o b.binpack"]
    {
        let run = games().run(&format!("{job} a.jsonl")).fails("4 records name no rule");
        assert_eq!(run.err.matches("no rule").count(), 1, "{job}");
    }
}

#[test]
fn samples_are_copied_whatever_the_rule_would_say() {
    const SAMPLE: &str = "h8a1h9a3i10a5j10a7h10,a9,0\n";
    let scratch = Scratch::with("a.samples", SAMPLE);
    assert_eq!(scratch.run("convert a.samples --to samples").ok().out, SAMPLE);
    scratch.run("convert a.samples -o a.npz").ok();
}

#[test]
fn without_a_rule_the_verdict_is_that_of_all_five_or_there_is_none() {
    let scratch = Scratch::new();
    for (seed, kind) in ["--rule caro", "--rule renju", "--rule standard --positions"].into_iter().enumerate()
    {
        scratch.run(&format!("generate --count 1500 --size 9 --seed {seed} {kind} -o a.jsonl")).ok();
        let without_rule = |mut row: serde_json::Value| {
            row.as_object_mut().unwrap().remove("rule");
            format!("{row}\n")
        };
        let rows = scratch.run("convert a.jsonl --to jsonl").rows();
        scratch.write("b.jsonl", rows.into_iter().map(without_rule).collect::<String>());
        let verdicts = |flags: &str| {
            let run = scratch.run(&format!("judge b.jsonl --format jsonl {flags}"));
            brief(&run.rows(), "index outcome by ply line")
        };
        let by_rule = ["freestyle", "standard", "renju", "caro", "caro6"]
            .map(|rule| verdicts(&format!("--rule {rule}")));
        let is_agreed = |&place: &usize| by_rule.iter().all(|rows| rows[place] == by_rule[0][place]);
        let agreed: Vec<String> =
            (0..1500).filter(is_agreed).map(|place| by_rule[0][place].clone()).collect();
        assert!((100..1490).contains(&agreed.len()));
        assert_eq!(verdicts(""), agreed, "{kind}");
    }
}
