//! Solves a renju puzzle: the side to move wins by playing a four on every move.
//!
//!     cargo run --example solve -- 'h8 g8 i8 a1 j8 a3 k9 a15 k10 o1'

use fivescan::{Game, Result, Rule, Size, Solution, Solver};

fn main() -> Result<()> {
    let moves = std::env::args().nth(1).expect("give the moves that lead to the puzzle");
    let mut game = Game::parse(&moves, Size::STANDARD, Rule::Renju)?;
    let attacker = game.to_move();
    match Solver::new().budget(100_000).win_by_fours(&game) {
        Solution::Win { line, .. } => {
            print!("{attacker} wins by");
            for point in line {
                game.play(point)?;
                print!(" {point}");
            }
            print!("\n{}", game.board());
        }
        Solution::None => println!("{attacker} has no win by fours"),
        Solution::Unknown => println!("the budget ran out"),
    }
    Ok(())
}
