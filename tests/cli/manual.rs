//! The README's commands work, and print what it shows.

use std::{path::Path, process::Command};

use crate::common::{FIVESCAN, Run, Scratch, repository};

/// The README's code blocks in `language`.
fn blocks(language: &str) -> Vec<String> {
    let readme = std::fs::read_to_string(repository("README.md")).unwrap();
    let blocks = readme.split("```").skip(1).step_by(2);
    blocks.filter_map(|block| Some(block.strip_prefix(language)?.strip_prefix('\n')?.into())).collect()
}

fn shell(scratch: &Scratch, line: &str) -> Run {
    let path =
        format!("{}:{}", Path::new(FIVESCAN).parent().unwrap().display(), std::env::var("PATH").unwrap());
    Run::of(Command::new("sh").args(["-c", line]).env("PATH", path).current_dir(scratch.path("")))
}

fn with_samples() -> Scratch {
    let scratch = Scratch::new();
    std::os::unix::fs::symlink(repository("data"), scratch.path("data")).unwrap();
    scratch
}

#[test]
fn the_samples_give_what_the_readme_shows() {
    let scratch = with_samples();
    let transcripts = format!("\n{}", blocks("console").concat());
    let examples: Vec<_> = transcripts.split("\n$ ").skip(1).collect();
    assert!(examples.len() >= 3);
    for example in examples {
        let (line, shown) = example.split_once('\n').unwrap_or((example, ""));
        let run = shell(&scratch, line);
        assert!(run.code < Some(2), "{line}: {}", run.err);
        assert_eq!(run.out.trim_end(), shown.trim_end(), "{line}");
    }
}

#[test]
#[ignore = "it judges ten million boards; `.ci/run` runs it"]
fn the_other_commands_of_the_readme_succeed() {
    let scratch = with_samples();
    let script = blocks("sh").concat();
    let script = script.replace("cargo run --release --", "fivescan");
    // `serve` never ends, and `tests/browser` runs it.
    let lines: Vec<_> =
        script.lines().filter(|line| line.starts_with("fivescan ") && !line.contains(" serve ")).collect();
    assert!(lines.len() >= 5);
    for line in lines {
        let run = shell(&scratch, line);
        assert_eq!(run.code, Some(0), "{line}: {}", run.err);
    }
}
