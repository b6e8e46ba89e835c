//! The program that tunes the [`Weights`], by a local search for the least work on some positions:
//!
//! ```sh
//! FIVESCAN_TUNE=positions.jsonl cargo test --release --lib -- --ignored --nocapture tune_the_weights
//! ```
//!
//! The file has a JSON object on each line, with `rule`, `size`, `to_move`, and the lists of stones `black` and `white`.
//! Each better set of weights is printed, to be pasted into `guess.rs`. Check it on positions that it was not tuned on.

use rayon::prelude::*;

use super::{Solver, guess::Weights};
use crate::{
    board::{Board, Colour, Point, Size},
    game::Game,
    rules::Rule,
};

const NUMBERS: usize = size_of::<Weights>() / size_of::<i32>();

/// The mean logarithm of the work, so that the hardest positions do not outweigh all others.
fn cost(weights: Weights, positions: &[Game], budget: u64) -> f64 {
    let work = |solver: &mut Solver, position: &Game| {
        solver.search.weights = weights;
        solver.forced_win(position);
        ((1 + budget - solver.search.fours.work_left) as f64).ln()
    };
    let works: Vec<f64> = positions.par_iter().map_init(|| Solver::new().budget(budget), work).collect();
    works.iter().sum::<f64>() / works.len() as f64
}

/// Moves each number up and down by each of the `steps`, and keeps what lowers the cost.
fn tune(start: Weights, positions: &[Game], budget: u64, steps: &[i32], mut tell: impl FnMut(Weights, f64)) {
    let (mut best, mut least) = (start, cost(start, positions, budget));
    tell(best, least);
    for &step in steps {
        for (number, change) in (0..NUMBERS).flat_map(|number| [(number, step), (number, -step)]) {
            let mut tried = best;
            bytemuck::cast_mut::<_, [i32; NUMBERS]>(&mut tried)[number] += change;
            let its_cost = cost(tried, positions, budget);
            if its_cost < least {
                (best, least) = (tried, its_cost);
                tell(best, least);
            }
        }
    }
}

#[derive(serde::Deserialize)]
struct Position {
    rule: Rule,
    size: usize,
    to_move: Colour,
    black: Vec<Point>,
    white: Vec<Point>,
}

#[test]
#[ignore = "it is a program, and takes hours"]
fn tune_the_weights() {
    let path = std::env::var("FIVESCAN_TUNE").expect("FIVESCAN_TUNE names the file of positions");
    let read = |line: &str| {
        let Position { rule, size, to_move, black, white } = serde_json::from_str(line).unwrap();
        let mut board = Board::new(Size::new(size, size).unwrap());
        black.into_iter().for_each(|point| board.place(point, Colour::Black).unwrap());
        white.into_iter().for_each(|point| board.place(point, Colour::White).unwrap());
        Game::from_position(board, rule, to_move)
    };
    let positions: Vec<Game> = std::fs::read_to_string(path).unwrap().lines().map(read).collect();
    assert!(!positions.is_empty());
    let print = |weights, cost: f64| println!("{:.0} steps in the geometric mean: {weights:?}", cost.exp());
    tune(Weights::TUNED, &positions, Solver::DEFAULT_REVIEW_BUDGET / 8, &[8, 4, 4, 2, 2, 1], print);
}

#[test]
fn tuning_lowers_the_work_of_weights_that_know_nothing() {
    let position = |moves| Game::parse(moves, Size::STANDARD, Rule::Standard).unwrap();
    let positions = ["h8 a1 i8 a15 j9 o1 j10 o15", "h8 a1 i9 a15 i7 o1"].map(position);
    let mut costs = Vec::new();
    tune(bytemuck::Zeroable::zeroed(), &positions, 20_000, &[16], |_, cost| costs.push(cost));
    assert!(costs[costs.len() - 1] < costs[0] - 0.5, "{costs:?}");
}
