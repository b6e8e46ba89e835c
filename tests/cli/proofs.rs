//! `--prove`, trying a move, and going on with a review.

use crate::common::{Scratch, brief, pipe};

/// A draw that Black had won, a resignation that stands, a forced foul without a result, a quiet game and a five.
const GAMES: &str = "black,white,result,rule,termination,moves
new,old,1/2-1/2,renju,,h8 a1 i8 a3 j8 a5
old,new,1-0,renju,resign,h8 a1 i8 a3 j8 a5 k8
new,old,,renju,,h8 d14 h9 e13 i10 f12 j10 a1 c15 g11
old,new,0-1,renju,time,h8 i9
new,old,1-0,renju,,h8 a1 i8 a3 j8 a5 k8 l8 g8
";

#[test]
fn an_unfinished_record_gets_its_simplest_proof_and_a_line() {
    let scratch = Scratch::with("a.csv", GAMES);
    assert_eq!(
        brief(&scratch.judge("a.csv --prove"), "recorded proved proof proof_line proof_open"),
        [
            "draw black vcf k8 false",
            "black black unstoppable g8,l8 false",
            "- white forced-foul h10 false",
            "white - - - false",
            "black - - - -"
        ]
    );
    let totals = scratch.run("judge a.csv --prove --summary --format json").ok().json();
    assert_eq!(brief(&[totals], "unfinished proved_black proved_white proof_none"), ["4 2 1 1"]);
    assert!(
        scratch.run("judge a.csv --prove").ok().out.contains("k8; but the record says that it was a draw")
    );
    assert_eq!(brief(&scratch.judge("a.csv --prove --budget 0"), "proof_open")[3], "true");
    pipe("judge --prove --format jsonl", "h8 i9").fails("--set rule=");
}

#[test]
fn what_needs_no_search_is_always_told_with_the_files_own_ending() {
    let scratch = Scratch::with("a.csv", GAMES);
    for (index, words) in [
        (
            1,
            "Black wins, as White is to move and cannot stop five at both g8 and l8; the file says that it was resigned",
        ),
        (2, "White wins by a forced foul, as Black must block at h10, which is a forbidden double three"),
        (3, "nothing on the board ends the game; the file says that it was lost on time"),
    ] {
        let shown = scratch.run(&format!("show a.csv --index {index}")).ok().out;
        assert!(shown.contains(words), "{shown}");
    }
    scratch.write(
        "b.csv",
        format!("{GAMES}a,b,0-1,renju,foul,h8 i9\na,b,,renju,,h8 a1 h9 a3 i10 a5 j10 a7 h10\n"),
    );
    assert_eq!(brief(&scratch.judge("b.csv --foul any"), "index"), ["2", "5", "6"]);
}

#[test]
fn figures_say_what_the_proofs_would_change_and_change_it_only_if_asked() {
    let scratch = Scratch::with("a.csv", GAMES);
    let of = |args: &str, fields: &str| {
        brief(&[scratch.run(&format!("{args} --format json")).ok().json()], fields).concat()
    };
    let fields =
        "wins losses draws proofs.contradicted proofs.new_results proofs.wins proofs.losses proofs.draws";
    assert_eq!(of("match a.csv --player new --prove", fields), "2 1 1 1 1 3 2 0");
    assert_eq!(of("match a.csv --player new --prove --trust proof", fields), "3 2 0 1 1 3 2 0");
    let fields = "player_results.wins results.draw proofs.proved proofs.contradicted proofs.player_results.wins proofs.results.white";
    assert_eq!(of("stats a.csv --player new --prove", fields), "2 1 3 1 3 2");
    assert_eq!(of("stats a.csv --player new --prove --trust proof", fields), "3 0 3 1 3 2");
    assert!(scratch.run("stats a.csv --prove").ok().out.contains("3-2-0"));
    scratch.run("stats a.csv --prove --partial -o part.json").ok();
    assert_eq!(of("stats --merge part.json part.json", "proofs.proved"), "6");
    scratch.run("stats a.csv --trust proof").fails("--prove");
}

#[test]
fn convert_gives_a_result_only_to_games_without_one_and_marks_it() {
    let scratch = Scratch::with("a.csv", GAMES);
    let results = |options: &str| {
        scratch.run(&format!("convert a.csv --prove {options} -o b.sgf")).ok();
        brief(&scratch.judge("b.sgf"), "recorded termination").join(", ")
    };
    assert_eq!(results(""), "draw -, black resign, white adjudication, white time, black -");
    assert_eq!(
        results("--trust proof"),
        "black adjudication, black resign, white adjudication, white time, black -"
    );
    let rows = scratch.run("convert a.csv --prove --trust proof --to jsonl").ok().rows();
    assert_eq!(brief(&rows[..1], "tags.proof tags.overruled"), ["vcf k8 draw"]);
}

#[test]
fn a_move_that_is_tried_wins_holds_or_loses() {
    let status = |moves: &str, point: &str| {
        brief(
            &pipe(&format!("analyze --rule renju --try {point} --format jsonl"), moves).ok().rows(),
            "tried.status",
        )
        .concat()
    };
    assert_eq!(status("h8 a1 i8 a3 j8 a5", "k8"), "wins");
    assert_eq!(status("h8 a1 i8 a3 j8", "a5"), "loses");
    assert_eq!(status("h8 a1 h9 a3 i10 a5 j10 a7", "h10"), "loses");
    assert_eq!(status("h8", "h9"), "holds");
    assert_eq!(status("h8", "h8"), "-");
}

#[test]
fn a_review_goes_on_from_its_journal_even_if_that_was_cut_short() {
    let scratch = Scratch::with("a.csv", GAMES);
    let review = "review a.csv --budget 50000 --threads 1";
    let whole = scratch.run(&format!("{review} --format jsonl --journal kept")).ok().out;
    let journal = scratch.read("kept");
    #[cfg(unix)]
    assert_eq!(std::os::unix::fs::MetadataExt::mode(&scratch.path("kept").metadata().unwrap()) & 0o077, 0);
    scratch.write("b.jsonl.journal", &journal[..journal.len() - 5]);
    scratch.run(&format!("{review} -o b.jsonl")).says("took 4 of the reviews").ok();
    assert_eq!((scratch.read("b.jsonl"), scratch.names().len()), (whole.into(), 3));
    assert!(!scratch.run("review a.csv --budget 40000 --journal kept").ok().err.contains("took"));
    scratch.run(&format!("{review} --journal b.jsonl")).fails("no journal");
    scratch.write("folder/a.csv", GAMES);
    scratch.write("folder/b.sgf.journal", journal);
    assert_eq!(scratch.judge("folder").len(), 5);
}
