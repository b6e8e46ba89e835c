//! The verdicts of random and generated games.

use std::collections::BTreeSet;

use fastrand::Rng;
use fivescan::{By, Colour, Filter, Move, Point, Rule, Size};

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

/// A tidy game in which Black's stones crowd at a corner, along an edge or across the wrap of two edges, so that threes,
/// fours and overlines are cut short there. It stops at a random ply: mostly before any five, as real games do.
pub fn crowded_game(size: Size, random: &mut Rng) -> Case {
    let mut window = |length: usize| {
        let start = [0, length.saturating_sub(7), length - 3, random.usize(..length)][random.usize(..4)];
        (start..start + 7.min(length)).map(|at| at % length).collect::<Vec<_>>()
    };
    let (rows, cols) = (window(size.rows()), window(size.cols()));
    let is_near =
        |point: &Point| size.row_col(*point).is_some_and(|at| rows.contains(&at.0) && cols.contains(&at.1));
    let (mut near, mut far): (Vec<_>, Vec<_>) = size.points().partition(is_near);
    random.shuffle(&mut near);
    random.shuffle(&mut far);
    // A long start elsewhere moves the crowd to late plies, which the kernels reach in later rounds.
    let quiet_start = [0, 0, 0, random.usize(..60), random.usize(..300)][random.usize(..5)];
    let mut moves = Vec::new();
    for (ply, &colour) in Colour::ALL.iter().cycle().enumerate().take(quiet_start + 70) {
        let plays_near = ply >= quiet_start && (colour == Colour::Black || random.u8(..4) == 0);
        let next =
            if plays_near { near.pop().or_else(|| far.pop()) } else { far.pop().or_else(|| near.pop()) };
        moves.extend(next.map(|point| Move::play(colour, point)));
    }
    let mut game = Case { rule: Some(Rule::Renju), ..Case::game(size, moves) };
    let end = game.ruling(Rule::Renju).ply.map_or(game.played().len(), |ply| ply as usize);
    game.moves.as_mut().unwrap().truncate((end + random.usize(..4)).saturating_sub(1).max(1));
    game
}

#[test]
fn crowded_games_at_the_edges_and_in_the_corners_end_as_the_plain_judge_says() {
    let mut random = Rng::with_seed(5);
    for (text, count) in
        [("15", 1500), ("16", 500), ("20", 500), ("17", 200), ("9", 200), ("8x16", 200), ("31x12", 100)]
    {
        let cases: Vec<_> = (0..count).map(|_| crowded_game(size(text), &mut random)).collect();
        let file = packed(&cases);
        let endings: BTreeSet<_> =
            agreed_in(&file, &cases, None).iter().filter_map(|ruling| ruling.by).collect();
        assert!(endings.contains(&By::DoubleThree) && endings.contains(&By::DoubleFour), "{text}");
        agreed_in(&file, &cases, Some(Rule::Caro));
    }
}
