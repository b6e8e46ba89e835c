//! Help, completions and the man page.

use crate::common::Scratch;

#[test]
fn every_subcommand_has_an_example_a_completion_and_a_page() {
    let scratch = Scratch::new();
    let help = scratch.run("--help").ok().out;
    let listed =
        help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let names =
        listed.filter(|line| !line.starts_with("   ")).filter_map(|line| line.split_whitespace().next());
    let names: Vec<&str> = names.filter(|&name| name != "help").collect();
    assert_eq!(names.len(), 21);
    let completions = scratch.run("completions zsh").ok().out;
    scratch.run("man --dir pages").ok();
    for name in names {
        let help = scratch.run(&format!("{name} --help")).ok().out;
        assert!(help.split_once("Example").unwrap().1.contains(&format!("fivescan {name} ")), "{name}");
        assert!(completions.contains(&format!("({name})")), "{name}");
        assert!(String::from_utf8_lossy(&scratch.read(&format!("pages/fivescan-{name}.1"))).contains(".TH"));
    }
    assert!(scratch.run("man").ok().out.contains(".TH fivescan 1"));
}
