//! Random boards, every placement of a run, and forbidden points.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use fivescan::{
    Board, BoardArray, By, Colour, Move, Outcome, Point, Rule, Size, forbidden_points, judge_board,
    judge_boards,
};
use rayon::prelude::*;

use crate::{
    cases::{Case, agreed, agreed_in, packed},
    geometry::{DIRECTIONS, random_colour, random_point, size, step},
    reference::Plain,
};

const SIZES: [&str; 16] = [
    "1x63", "63x1", "4", "5", "6", "7", "9", "15", "16", "19", "20", "6x31", "6x32", "7x63", "63x7", "21x10",
];

/// Scattered stones, from few to a full board, over runs of four to seven that are often shut in.
pub fn random_position(size: Size, random: &mut Rng) -> Case {
    let mut stones = BTreeMap::new();
    let percent = [0, 5, 20, 40, 100][random.usize(..5)];
    for point in size.points() {
        if random.u32(..100) < percent {
            stones.insert(point, random_colour(random));
        }
    }
    for _ in 0..random.usize(..4) {
        let first = random_point(size, random);
        let colour = random_colour(random);
        let direction = DIRECTIONS[random.usize(..4)];
        let length = random.i32(4..8);
        for steps in -random.i32(0..2)..length + random.i32(0..2) {
            let stone = if (0..length).contains(&steps) { colour } else { colour.other() };
            stones.extend(step(size, first, direction, steps).map(|point| (point, stone)));
        }
    }
    Case::position(size, stones.into_iter().map(|(point, colour)| Move::play(colour, point)).collect())
}

fn position_of(size: Size, colour: Colour, points: impl IntoIterator<Item = Point>) -> Case {
    Case::position(size, points.into_iter().map(|point| Move::play(colour, point)).collect())
}

#[test]
fn every_kernel_equals_the_plain_judge_on_every_size_under_every_rule() {
    let outcomes = |number: usize| {
        let size = Size::new(number / 63 + 1, number % 63 + 1).unwrap();
        let mut random = Rng::with_seed(number as u64);
        // Small boards are cheap, and more than 64 reach the totals that are taken a word at a time.
        let boards = if size.area() <= 400 { 70 } else { 9 };
        let cases: Vec<_> = (0..boards).map(|_| random_position(size, &mut random)).collect();
        let file = packed(&cases);
        let rulings = Rule::ALL.iter().flat_map(|&rule| agreed_in(&file, &cases, Some(rule)));
        rulings.map(|ruling| ruling.outcome).collect::<BTreeSet<_>>()
    };
    let seen: BTreeSet<_> = (0..63 * 63).into_par_iter().flat_map(outcomes).collect();
    assert_eq!(Vec::from_iter(seen), Outcome::ALL);
}

/// Every way to put `length` stones in a row on the board.
fn all_runs(size: Size, length: i32) -> Vec<Vec<Point>> {
    let run = |first, direction| (0..length).map(|steps| step(size, first, direction, steps)).collect();
    size.points()
        .flat_map(|first| DIRECTIONS.into_iter().filter_map(move |direction| run(first, direction)))
        .collect()
}

#[test]
fn every_placement_of_four_five_and_six_is_judged_by_its_length() {
    let check = |size: Size, length: i32, colour: Colour| {
        let runs = all_runs(size, length);
        let cases: Vec<_> = runs.iter().map(|run| position_of(size, colour, run.clone())).collect();
        let file = packed(&cases);
        for &rule in Rule::ALL.iter().filter(|_| !runs.is_empty()) {
            let six_wins =
                matches!((rule, colour), (Rule::Freestyle | Rule::Caro6, _) | (Rule::Renju, Colour::White));
            let wins = length == 5 || length == 6 && six_wins;
            for (ruling, run) in agreed_in(&file, &cases, Some(rule)).into_iter().zip(&runs) {
                assert_eq!(ruling.line.as_ref(), wins.then_some(run), "{size} {rule}");
            }
        }
    };
    SIZES.par_iter().for_each(|text| {
        for length in 4..=6 {
            Colour::ALL.iter().for_each(|&colour| check(size(text), length, colour));
        }
    });
}

#[test]
fn no_run_wraps_from_the_end_of_a_row_into_any_other_row() {
    for size in ["9", "15", "19", "20", "12x31", "10x63"].map(size) {
        let mut cases = Vec::new();
        for row in 0..size.rows() - 4 {
            for other_row in row + 1..row + 5 {
                for at_the_end in 1..5 {
                    let end = (size.cols() - at_the_end..size.cols()).flat_map(|col| size.point(row, col));
                    let start = (0..5 - at_the_end).flat_map(|col| size.point(other_row, col));
                    cases.push(position_of(size, Colour::Black, end.chain(start)));
                }
            }
        }
        assert!(
            agreed(&cases, Rule::Freestyle).iter().all(|ruling| ruling.outcome == Outcome::Unfinished),
            "{size}"
        );
    }
}

#[test]
fn a_slice_of_mixed_sizes_is_judged_as_each_board_alone() {
    let mut random = Rng::with_seed(2);
    let mut cases = Vec::new();
    while cases.len() < 1500 {
        let size = size(SIZES[random.usize(..SIZES.len())]);
        cases.extend((0..random.usize(1..20)).map(|_| random_position(size, &mut random)));
    }
    let boards: Vec<Board> = cases.iter().map(Case::board).collect();
    for &rule in Rule::ALL {
        let outcomes = judge_boards(&boards, rule);
        assert_eq!(outcomes.len(), boards.len());
        for ((case, board), outcome) in cases.iter().zip(&boards).zip(outcomes) {
            let expected = case.ruling(rule);
            assert_eq!(outcome, expected.outcome, "{rule}{board:?}");
            assert_eq!(expected, judge_board(board, rule).into(), "{rule}{board:?}");
        }
    }
    assert_eq!(judge_boards(&[], Rule::Renju), []);
}

#[test]
fn an_array_of_cells_is_judged_as_each_board_alone() {
    let mut random = Rng::with_seed(5);
    let size = size("7x9");
    let mut boards: Vec<Plain> = (0..5000).map(|_| random_position(size, &mut random).plain_at(0)).collect();
    let cells_of = |board: &Plain| {
        size.points().map(|point| board.get(point).map_or(0, |stone| stone as i8 + 1)).collect()
    };
    let cells = boards.iter().map(cells_of).collect::<Vec<Vec<i8>>>().concat();
    let array = BoardArray::new(&cells, size).unwrap().threads(2);

    let outcomes: Vec<_> = boards.iter().map(|board| board.judge_position(Rule::Caro).outcome).collect();
    assert_eq!(array.judge(Rule::Caro).unwrap(), outcomes);
    for (board, mask) in
        boards.iter_mut().zip(array.forbidden_points().unwrap().chunks(size.area())).step_by(10)
    {
        let forbidden: Vec<_> =
            size.points().map(|point| board.is_free(point) && board.foul(point).is_some()).collect();
        assert_eq!(mask, forbidden);
    }
}

/// A crowd of mostly black stones at either edge or in the middle, each way.
fn dense_board(size: Size, random: &mut Rng) -> Board {
    let [top, left] =
        [size.rows(), size.cols()].map(|length| length.saturating_sub(10) * random.usize(..3) / 2);
    let percent_black = random.u32(15..50);
    let percent_white = random.u32(..15);
    let mut board = Board::new(size);
    for point in (0..100).filter_map(|cell| size.point(top + cell / 10, left + cell % 10)) {
        let roll = random.u32(..100);
        if roll < percent_black + percent_white {
            board.place(point, if roll < percent_black { Colour::Black } else { Colour::White }).unwrap();
        }
    }
    board
}

#[test]
fn fast_and_plain_renju_forbid_the_same_points_of_dense_positions() {
    let fouls = |seed: usize| {
        let size = size(["15", "15", "9", "20", "10x63", "63x10", "1x63", "63"][seed % 8]);
        let board = dense_board(size, &mut Rng::with_seed(seed as u64));
        let fast = forbidden_points(&board);
        assert_eq!(fast, Plain::of(&board).forbidden_points(), "{board:?}");
        fast.into_iter().map(|(_, foul)| foul).collect::<Vec<_>>()
    };
    let seen: BTreeSet<By> = (0..3000).into_par_iter().flat_map(fouls).collect();
    assert_eq!(Vec::from_iter(seen), [By::Overline, By::DoubleFour, By::DoubleThree]);
}
