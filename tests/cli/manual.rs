//! The manual's commands work, and print what it shows.

use std::{path::Path, process::Command};

use crate::common::{FIVESCAN, Run, Scratch, repository};

/// The code blocks in `language` of a page.
fn blocks(page: &Path, language: &str) -> Vec<String> {
    let text = std::fs::read_to_string(page).unwrap();
    let blocks = text.split("```").skip(1).step_by(2);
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
fn the_samples_give_what_the_manual_shows() {
    let scratch = with_samples();
    let pages = std::fs::read_dir(repository("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = pages.chain([repository("README.md")]).filter(|page| page.extension().unwrap() == "md");
    let transcripts = format!("\n{}", pages.flat_map(|page| blocks(&page, "console")).collect::<String>());
    let examples: Vec<_> = transcripts.split("\n$ ").skip(1).collect();
    assert!(examples.len() >= 15);
    for example in examples {
        let (line, shown) = example.split_once('\n').unwrap_or((example, ""));
        let run = shell(&scratch, line);
        assert!(run.code < Some(2) || shown.starts_with("error: "), "{line}: {}", run.err);
        assert_eq!(run.out.trim_end(), shown.trim_end(), "{line}");
    }
}

#[test]
#[ignore = "it judges ten million boards; `.ci/run` runs it"]
fn the_other_commands_of_the_readme_succeed() {
    let scratch = with_samples();
    let script = blocks(&repository("README.md"), "sh").concat();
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
