//! Random boards, every placement of a run, and forbidden points.

use std::collections::BTreeSet;

use fastrand::Rng;
use rayon::prelude::*;

use super::{Move, Plain, agreed, batch, draft};
use crate::{
    Board, By, Colour, Direction, Outcome, Rule, Size, forbidden_points, judge_board, judge_boards,
    testing::every_size,
};

/// Scattered stones, from few to a full board, over runs of four to seven that are often shut in.
fn random_stones(size: Size, random: &mut Rng) -> Vec<Move> {
    let mut cells = vec![None; size.area()];
    for _ in 0..random.usize(..4) {
        let first = size.at(random.usize(..size.rows()), random.usize(..size.cols()));
        let (colour, direction) = (Colour::after(random.usize(..2)), Direction::ALL[random.usize(..4)]);
        let length = random.i32(4..8);
        for steps in -random.i32(0..2)..length + random.i32(0..2) {
            let point = first.step(direction, steps);
            if size.contains(point) {
                cells[size.cell(point)] =
                    Some(if (0..length).contains(&steps) { colour } else { colour.other() });
            }
        }
    }
    let percent = [0, 5, 20, 40, 100][random.usize(..5)];
    let stone = |(point, cell): (_, Option<Colour>)| {
        let scattered = (random.u32(..100) < percent).then(|| Colour::after(random.usize(..2)));
        Some(Move::set_up(cell.or(scattered)?, point))
    };
    size.points().zip(cells).filter_map(stone).collect()
}

fn board(size: Size, stones: &[Move]) -> Board {
    let mut board = Board::new(size);
    stones.iter().for_each(|stone| board.place(stone.target(), stone.colour()).unwrap());
    board
}

#[test]
fn every_kernel_equals_the_plain_judge_on_every_size_under_every_rule() {
    let outcomes = |size: Size| {
        let mut random = Rng::with_seed((size.rows() * 64 + size.cols()) as u64);
        // Small boards are cheap, and more than 64 reach the totals that are taken a word at a time.
        let boards = if size.area() <= 400 { 70 } else { 9 };
        let batch = batch((0..boards).map(|_| draft(size, None, random_stones(size, &mut random))));
        Rule::ALL
            .iter()
            .flat_map(|&rule| agreed(&batch, Some(rule)))
            .map(|v| v.outcome)
            .collect::<BTreeSet<_>>()
    };
    let seen: BTreeSet<_> = every_size().par_bridge().flat_map(outcomes).collect();
    assert_eq!(Vec::from_iter(seen), Outcome::ALL);
}

const SIZES: [&str; 16] = [
    "1x63", "63x1", "4", "5", "6", "7", "9", "15", "16", "19", "20", "6x31", "6x32", "7x63", "63x7", "21x10",
];

#[test]
fn every_placement_of_four_five_and_six_is_judged_by_its_length() {
    SIZES.par_iter().for_each(|size| {
        let size: Size = size.parse().unwrap();
        for (length, &colour) in (4..=6).flat_map(|length| Colour::ALL.iter().map(move |c| (length, c))) {
            let runs: Vec<Vec<_>> = size
                .points()
                .flat_map(|first| {
                    Direction::ALL.iter().map(move |&way| (0..length).map(move |n| first.step(way, n)))
                })
                .map(Iterator::collect)
                .filter(|run: &Vec<_>| run.iter().all(|&point| size.contains(point)))
                .collect();
            if runs.is_empty() {
                continue;
            }
            let batch =
                batch(runs.iter().map(|run| draft(size, None, run.iter().map(|&p| Move::set_up(colour, p)))));
            for &rule in Rule::ALL {
                let six_wins = matches!(
                    (rule, colour),
                    (Rule::Freestyle | Rule::Caro6, _) | (Rule::Renju, Colour::White)
                );
                for (verdict, run) in agreed(&batch, Some(rule)).into_iter().zip(&runs) {
                    let line: Option<Vec<_>> = verdict.line.map(|line| line.points().collect());
                    assert_eq!(
                        line.as_ref(),
                        (length == 5 || length == 6 && six_wins).then_some(run),
                        "{size} {rule}"
                    );
                }
            }
        }
    });
}

#[test]
fn no_run_wraps_from_the_end_of_a_row_into_any_other_row() {
    for size in ["9", "15", "19", "20", "12x31", "10x63"] {
        let size: Size = size.parse().unwrap();
        let mut drafts = Vec::new();
        for (row, below, split) in
            (0..size.rows() - 4).flat_map(|r| (1..5).flat_map(move |b| (1..5).map(move |s| (r, b, s))))
        {
            let end = (0..split).map(|n| size.at(row, size.cols() - 1 - n));
            let start = (0..5 - split).map(|n| size.at(row + below, n));
            drafts.push(draft(size, None, end.chain(start).map(|point| Move::set_up(Colour::Black, point))));
        }
        let verdicts = agreed(&batch(drafts), Some(Rule::Freestyle));
        assert!(verdicts.iter().all(|verdict| verdict.outcome == Outcome::Unfinished), "{size}");
    }
}

#[test]
fn a_slice_of_mixed_sizes_is_judged_as_each_board_alone() {
    let mut random = Rng::with_seed(2);
    let mut boards = Vec::new();
    while boards.len() < 1500 {
        let size = SIZES[random.usize(..SIZES.len())].parse().unwrap();
        boards.extend((0..random.usize(1..20)).map(|_| board(size, &random_stones(size, &mut random))));
    }
    for &rule in Rule::ALL {
        let outcomes = judge_boards(&boards, rule);
        assert_eq!(outcomes.len(), boards.len());
        for (board, outcome) in boards.iter().zip(outcomes) {
            let plain = Plain::of(board.stones()).judge_position(rule);
            assert_eq!((outcome, judge_board(board, rule)), (plain.outcome, plain), "{rule}{board:?}");
        }
    }
    assert_eq!(judge_boards(&[], Rule::Renju), []);
}

#[test]
fn fast_and_plain_renju_forbid_the_same_points_of_dense_positions() {
    let fouls = |seed: u64| {
        let mut random = Rng::with_seed(seed);
        let size: Size =
            ["15", "15", "9", "20", "10x63", "63x10", "1x63", "63"][seed as usize % 8].parse().unwrap();
        // A cluster at either edge or in the middle, each way.
        let mut span = |length: usize| {
            let first = length.saturating_sub(10) * random.usize(..3) / 2;
            first..first + 10
        };
        let (rows, cols) = (span(size.rows()), span(size.cols()));
        let (black, white) = (random.u32(15..50), random.u32(..15));
        let mut board = Board::new(size);
        for point in size.points().filter(|&p| rows.contains(&size.row(p)) && cols.contains(&p.col.into())) {
            let roll = random.u32(..100);
            if roll < black + white {
                board.place(point, if roll < black { Colour::Black } else { Colour::White }).unwrap();
            }
        }
        let fast = forbidden_points(&board);
        assert_eq!(fast, Plain::of(board.stones()).forbidden_points(), "{board:?}");
        fast.into_iter().map(|(_, foul)| foul).collect::<Vec<_>>()
    };
    let seen: BTreeSet<By> = (0..3000_u64).into_par_iter().flat_map(fouls).collect();
    assert_eq!(Vec::from_iter(seen), [By::Overline, By::DoubleFour, By::DoubleThree]);
}
