//! The verdicts of random and generated games.

use std::collections::BTreeSet;

use fastrand::Rng;
use fivescan::{By, Colour, Filter, Move, Rule};

use crate::{
    cases::{Case, agreed_in, generated_games, generated_positions, packed, scan},
    geometry::{points, size},
    reference::Ruling,
};

/// Play in one corner, so that runs come about, with no regard for whether the game has ended. Some games
/// have set-up stones; some have passes, moves out of turn and illegal moves.
pub fn random_game(random: &mut Rng) -> Case {
    let sizes = ["3", "5", "6", "7x9", "15", "15", "19", "20", "1x63", "8x63", "63x8", "63"];
    let size = size(sizes[random.usize(..sizes.len())]);
    let [top, left] = [size.rows(), size.cols()].map(|length| length.saturating_sub(8) * random.usize(..2));
    let mut corner: Vec<_> = (0..64).filter_map(|cell| size.point(top + cell / 8, left + cell % 8)).collect();
    random.shuffle(&mut corner);
    corner.truncate(random.usize(1..80));

    let set_up = if random.u8(..4) == 0 { random.usize(..30) } else { 0 };
    let is_untidy = random.bool();
    let off_the_board = points("a0 bl1 a64 cz99");
    let mut setup = Vec::new();
    let mut moves = Vec::new();
    for (&point, &colour) in corner.iter().zip(Colour::ALL.iter().cycle()) {
        match random.u8(..100) {
            _ if setup.len() < set_up => setup.push(Move::play(colour, point)),
            0..4 if is_untidy => moves.push(Move::pass(colour)),
            4..10 if is_untidy => moves.push(Move::play(colour.other(), point)),
            10 if is_untidy => moves.push(Move::play(colour, corner[0])),
            11 if is_untidy => moves.push(Move::play(colour, off_the_board[random.usize(..4)])),
            _ => moves.push(Move::play(colour, point)),
        }
    }
    let rule = Some(Rule::ALL[random.usize(..Rule::ALL.len())]);
    Case { rule, moves: Some(moves).filter(|moves| !moves.is_empty()), ..Case::position(size, setup) }
}

#[test]
fn random_games_of_mixed_sizes_and_rules_end_as_the_plain_judge_says() {
    let mut random = Rng::with_seed(3);
    let mut endings = BTreeSet::new();
    for _ in 0..8 {
        let cases: Vec<_> = (0..1000).map(|_| random_game(&mut random)).collect();
        let file = packed(&cases);
        for rule in Rule::ALL.iter().copied().map(Some).chain([None]) {
            endings.extend(agreed_in(&file, &cases, rule).iter().filter_map(|ruling| ruling.by));
        }
    }
    assert_eq!(Vec::from_iter(endings), By::ALL);
}

/// So few records are judged without the kernels.
#[test]
fn the_few_records_that_a_filter_leaves_end_as_the_plain_judge_says() {
    let mut random = Rng::with_seed(4);
    let mut cases: Vec<_> = (0..8000).map(|_| random_game(&mut random)).collect();
    for case in cases.iter_mut().step_by(20) {
        case.players = Some(["Ann".into(), "Bo".into()]);
    }
    let mut found = Vec::new();
    let file = packed(&cases);
    scan(&file)
        .filter(Filter::new().player("ann"))
        .for_each(|record| found.push(Ruling::from(record.verdict())))
        .unwrap();
    let expected: Vec<_> = cases.iter().step_by(20).map(|case| case.ruling(case.rule.unwrap())).collect();
    assert_eq!(found, expected);
}

#[test]
fn generated_records_end_as_the_plain_judge_says_under_their_own_rule_and_any_other() {
    for &played_by in Rule::ALL {
        let games = ["15", "19", "6x9"].map(|size| generated_games(150, size, played_by));
        for cases in games.into_iter().chain([generated_positions(150, "15", played_by)]) {
            let file = packed(&cases);
            assert!(agreed_in(&file, &cases, None).iter().any(|ruling| ruling.line.is_some()));
            for &rule in Rule::ALL {
                agreed_in(&file, &cases, Some(rule));
            }
        }
    }
}
