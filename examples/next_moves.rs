//! Lists what was played from a position, and how it scored.
//!
//!     cargo run --example next_moves -- data/games.jsonl 'h8 i9'

use fivescan::{Result, Scan};

fn main() -> Result<()> {
    let [_, input, moves] = &std::env::args().collect::<Vec<_>>()[..] else {
        panic!("give an input and some moves")
    };
    let next = Scan::new([input]).next_moves(&moves.parse()?)?;
    println!("{} games; {} to move", next.games, next.to_move);
    for choice in next.moves {
        let score = choice.score.map_or("no result".into(), |score| format!("{:.0}%", 100.0 * score.score));
        println!("{:<4} {:>5} games  {score}", choice.played, choice.games);
    }
    Ok(())
}
