//! Wins by threats, reviews and puzzles.

use crate::common::{Scratch, brief};

const DOUBLE_THREE: &str = "h8 a1 i8 a15 j9 o1 j10 o15";

#[test]
fn a_proof_is_a_tree_whose_every_line_is_a_record() {
    let scratch = Scratch::with("game.txt", format!("{DOUBLE_THREE} j8 j7\n"));
    let row =
        scratch.run("analyze game.txt --rule standard --ply 8 --vct --shortest --format jsonl").ok().json();
    assert_eq!((row["vct"]["line"][0].as_str(), row["vct"]["length"].as_u64()), (Some("j8"), Some(2)));
    scratch.run("analyze game.txt --rule standard --ply 8 --vct --shortest --proof -o proof.sgf").ok();
    let lines = scratch.run("convert proof.sgf --variations --to jsonl").ok().rows();
    assert!(lines.len() > 3 && lines.iter().all(|line| line["moves"][0] == "j8"), "{lines:?}");
    scratch.run("analyze game.txt --rule standard --ply 1 --vct --proof").says("no proof").exits(1);
}

#[test]
fn a_finished_game_is_not_live() {
    let scratch = Scratch::with("game.txt", "h8 a1 i8 a2 j8 a3 k8 a4 l8\n");
    assert_eq!(
        brief(&scratch.run("analyze game.txt --rule standard --format jsonl").ok().rows(), "wins"),
        ["-"]
    );
    let text = scratch.run("analyze game.txt --rule standard --vct").ok().out;
    assert!(text.contains("the game is over") && text.contains("1 record\n"), "{text}");
}

#[test]
fn a_puzzle_has_its_solution_and_still_reads_as_a_position() {
    let scratch = Scratch::with("game.txt", DOUBLE_THREE);
    scratch.run("analyze game.txt --rule standard --vct --shortest --puzzles -o puzzles.sgf").ok();
    let tags = &scratch.run("convert puzzles.sgf --to jsonl").ok().json()["tags"];
    assert_eq!(brief(std::slice::from_ref(tags), "difficulty source_game"), ["2 game.txt #0, after move 8"]);
    assert_eq!(scratch.run("analyze puzzles.sgf --vct --format jsonl").ok().json()["vct"]["status"], "win");
    assert!(scratch.judge("puzzles.sgf --variations").len() > 3);
}

#[test]
fn a_review_adds_to_the_comments_and_variations_that_a_game_has() {
    let tree = "(;SZ[15]RU[standard]PB[Ann]PW[Bob];B[hh];W[hg];B[ih];W[ig];B[jh](;W[ao]C[Oops];B[kh];W[lh];B[gh])(;W[aa]))";
    let scratch = Scratch::with("game.sgf", tree);
    let text = scratch.run("review game.sgf --budget 400000").ok().out;
    assert!(text.contains("move 6: White's a1 loses to") && text.contains("1 with a losing move"), "{text}");
    scratch.run("review game.sgf --budget 400000 -o reviewed.sgf").ok();
    let game = scratch.run("convert reviewed.sgf --to jsonl").ok().json();
    assert!(game["annotations"][0]["comment"].as_str().unwrap().starts_with("Oops\n\nWhite's a1 loses"));
    let reviewed = String::from_utf8(scratch.read("reviewed.sgf")).unwrap();
    assert!(
        reviewed.contains("(;W[aa])") && reviewed.contains("C[The win]") && !reviewed.contains("(("),
        "{reviewed}"
    );
}

#[test]
fn a_second_review_replaces_the_first_and_keeps_what_people_wrote() {
    let review = |budget: u32, sgf: &str| {
        Scratch::new().pipe(&format!("review --format sgf --budget {budget}"), sgf).ok().out
    };
    let start = "(;SZ[15]RU[standard]RE[B+R];B[hh];W[hg];B[ih];W[ig];B[jh]";
    for end in ["(;W[ao]C[Oops];B[kh];W[lh];B[gh])(;W[aa]))", ";W[ao])"] {
        let game = format!("{start}{end}");
        let once = review(400_000, &game);
        assert_eq!(once.matches("a1 loses").count(), 1, "{once}");
        assert_eq!(review(400_000, &once), once);
        assert_eq!(review(1, &once), review(1, &game));
        let edited = once.replace("C[The win]", "C[My find]");
        assert!(review(400_000, &edited).contains("C[My find]"));
    }
}

#[test]
fn a_disputed_win_is_converted_only_if_the_board_is_trusted() {
    let game =
        r#"{"moves":"h8 a1 i8 a3 j8 o15 k8 g8 l8","black":"e","white":"f","result":"0-1","rule":"renju"}"#;
    for (trust, converted) in [("", 0), ("--trust board", 1)] {
        let totals =
            Scratch::new().pipe(&format!("review --summary --format json --budget 100000 {trust}"), game);
        assert_eq!(totals.ok().json()["players"]["e"]["converted"], converted);
    }
}

#[test]
fn puzzles_say_where_the_budget_ran_out() {
    let scratch = Scratch::with("a.txt", DOUBLE_THREE);
    scratch
        .run("analyze a.txt --rule standard --puzzles --vct --budget 3 -o b.sgf")
        .ok()
        .says("1 position where the budget");
    assert!(
        !scratch.run("analyze a.txt --rule standard --puzzles --vct -o b.sgf").ok().err.contains("budget")
    );
}
