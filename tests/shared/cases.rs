//! Small inputs of every kind that users have, each with its answer.

use serde_json::Value;

use crate::{
    common::{Run, brief, json_lines},
    scratch, shared, truth,
};

fn meets(run: &Run, case: &Value) -> bool {
    let is_refused = run.code == Some(2) && run.err.contains(case["file"].as_str().unwrap());
    let Some(expected) = case["rows"].as_array() else { return is_refused && run.out.is_empty() };
    let has_fields = |(row, fields): (&Value, &Value)| {
        fields.as_object().unwrap().iter().all(|(name, value)| row[name] == *value)
    };
    let rows = run.rows();
    let is_answered =
        run.code == Some(0) && rows.len() == expected.len() && rows.iter().zip(expected).all(has_fields);
    is_answered || (case["or_error"] == true && is_refused)
}

#[test]
fn every_case_gives_its_answer() {
    assert_answers_hold("cases");
    assert_answers_hold("failing");
}

fn assert_answers_hold(folder: &str) {
    let cases = json_lines(&std::fs::read_to_string(shared(folder).join("answers.jsonl")).unwrap());
    assert!(cases.len() >= 35);
    let scratch = scratch();
    let mut faults = String::new();
    for case in cases {
        let command = case["command"].as_str().unwrap_or("judge");
        let format = if command == "convert" { "--to" } else { "--format" };
        let args = case["args"].as_array().into_iter().flatten().filter_map(Value::as_str);
        let file = shared(folder).join(case["file"].as_str().unwrap());
        let run = Run::of(scratch.command(&format!("{command} {format} jsonl")).arg(file).args(args));
        if !meets(&run, &case) {
            faults += &format!("{case}\n{run:?}\n");
        }
    }
    assert!(faults.is_empty(), "{faults}");
}

#[test]
fn terminations_are_those_of_the_managers_log() {
    let scratch = scratch();
    let fields = "index black_player white_player recorded termination";
    let expected = brief(&truth("match.jsonl"), fields);
    assert_eq!(expected.len(), 240);
    let games = "corpus/match/ab.sgf corpus/match/faults.sgf";
    scratch.run(&format!("pack {games} -o a.five")).ok();
    for input in [games, "a.five"] {
        assert_eq!(brief(&scratch.judge(input), fields), expected);
    }
}

#[test]
fn samples_come_back_byte_for_byte() {
    let scratch = scratch();
    for (file, format) in [("samples.bin", "bin"), ("samples.csv", "samples"), ("book-offset.txt", "offset")]
    {
        for between in ["a.five", "a.jsonl", "a.csv"] {
            scratch.run(&format!("convert corpus/match/{file} -o {between}")).ok();
            scratch.run(&format!("convert {between} --to {format} -o back")).ok();
            assert!(
                scratch.read("back") == scratch.read(&format!("corpus/match/{file}")),
                "{file} {between}"
            );
        }
    }
}

#[test]
fn a_game_has_one_orientation_whichever_file_it_came_from() {
    let scratch = scratch();
    let moves = |file: &str| {
        brief(&scratch.run(&format!("convert corpus/match/{file} --to jsonl")).ok().rows(), "moves")
    };
    for (games, starts) in
        [("faults.sgf", "samples.csv"), ("ab.sgf", "samples.bin"), ("ab.sgf", "book-offset.txt")]
    {
        let games = moves(games);
        assert!(
            moves(starts).iter().take(20).all(|start| games.iter().any(|game| game.starts_with(start))),
            "{starts}"
        );
    }
}

#[test]
fn libraries_have_their_numbers_of_lines_also_as_sgf_and_when_merged_again() {
    let scratch = scratch();
    for (name, lines) in [("130317", 39), ("111127", 510), ("120317", 1631)] {
        let library = format!("corpus/renlib/{name}.lib");
        scratch.run(&format!("convert {library} -o tree.sgf")).ok();
        scratch.run(&format!("convert {library} --variations --merge-tree -o merged.sgf")).ok();
        let read = |input: &str| scratch.run(&format!("convert {input} --variations --to jsonl")).ok().rows();
        assert_eq!(read(&library).len(), lines);
        assert!(read("tree.sgf") == read(&library) && read("merged.sgf") == read(&library), "{name}");
    }
}

#[test]
fn libraries_come_back_whole_from_lib() {
    let scratch = scratch();
    for name in ["130317", "111127", "120317"] {
        let library = format!("corpus/renlib/{name}.lib");
        scratch.run(&format!("convert {library} -o tree.sgf")).ok();
        for input in [&library, "tree.sgf"] {
            scratch.run(&format!("convert {input} -o again.lib")).ok();
            scratch.run("convert again.lib -o again.sgf").ok();
            assert!(scratch.read("again.sgf") == scratch.read("tree.sgf"), "{name} from {input}");
        }
    }
}
