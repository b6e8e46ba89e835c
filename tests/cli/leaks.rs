//! What must not reach the reader of a published file, or a terminal.

use crate::common::{Scratch, repository};

#[test]
fn nothing_for_publishing_names_a_folder() {
    let scratch = Scratch::new();
    for name in ["games.jsonl", "audit.csv"] {
        scratch.write(&format!("private/{name}"), std::fs::read(repository("data").join(name)).unwrap());
    }
    scratch.write("private/bad.sgf", "(;B[hh]");
    let folder = scratch.path("private").display().to_string();
    for (args, output, name) in [
        (format!("show {folder}/audit.csv"), "a.svg", "audit.csv #0"),
        (format!("report {folder}"), "a.html", "bad.sgf:1"),
        (format!("report {folder}/audit.csv"), "b.html", "\"audit.csv\""),
        (format!("analyze {folder}/games.jsonl --puzzles"), "a.sgf", "games.jsonl #"),
        (format!("review {folder}/audit.csv"), "b.sgf", "south"),
    ] {
        scratch.run(&format!("{args} -o {output}"));
        let text = String::from_utf8(scratch.read(output)).unwrap();
        assert!(text.contains(name) && !text.contains("private"), "{args}");
    }
}

/// `script` of util-linux gives the command a terminal.
#[cfg(target_os = "linux")]
#[test]
fn a_terminal_gets_no_control_characters_and_a_pipe_gets_the_text_as_it_is() {
    use crate::common::{FIVESCAN, Run};

    let name = "a\u{1b}[2J\u{7}\u{7f}\u{9b}z";
    let game = format!("(;RU[renju]RE[B+]PB[{name}]PW[Bo];B[hh]C[\t{name}])\n");
    let scratch = Scratch::with("a.sgf", game.repeat(2));
    let on_terminal = |args: &str| {
        let mut script = std::process::Command::new("script");
        script.args(["-qec", &format!("{FIVESCAN} {args} a.sgf -q"), "/dev/null"]);
        Run::of(script.current_dir(scratch.path(""))).ok().out.replace("\r\n", "\n")
    };
    for args in [
        "convert --to sgf",
        "convert --to jsonl",
        "convert --to csv",
        "judge --format json",
        "judge --format csv",
        "stats --format json",
        "stats --format csv",
        "match --format json",
        "review --format sgf",
        "review --summary --format json",
    ] {
        let shown = on_terminal(args);
        assert!(
            shown.contains("[2J") && !shown.replace('\n', "").contains(char::is_control),
            "{args}: {shown:?}"
        );
    }
    let statistics: serde_json::Value = serde_json::from_str(&on_terminal("stats --format json")).unwrap();
    assert_eq!(statistics, scratch.run("stats --format json a.sgf").ok().json());
    assert_eq!(scratch.run("convert --to sgf a.sgf").ok().out.matches(name).count(), 4);
}
