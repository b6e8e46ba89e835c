//! Referees a renju game move by move.
//!
//!     cargo run --example referee -- h8 a1 h9 a3 i10 a5 j10 j10 a7 h10

use fivescan::{Game, Record, Result, Rule, Size};

fn main() -> Result<()> {
    let mut game = Game::new(Size::STANDARD, Rule::Renju);
    for name in std::env::args().skip(1) {
        let player = game.to_move();
        if game.rule().restricts(player) {
            for (point, foul) in game.forbidden_points() {
                println!("{player} must not play {point}, a {foul}");
            }
        }
        match game.play(name.parse()?) {
            Ok(_) => println!("{}. {player} plays {name}", game.moves().len()),
            Err(refusal) => println!("{player} cannot play {name}: {refusal}"),
        }
    }
    println!("{}{}", game.board(), Record::new(&game).describe());
    Ok(())
}
