//! Rates the players of a tournament.
//!
//!     cargo run --example ratings -- data/games.jsonl

use fivescan::{Result, Scan, printable};

fn main() -> Result<()> {
    let statistics = Scan::new(std::env::args_os().skip(1)).statistics()?;
    for player in &statistics.players {
        let rating = player.elo.map_or("-".into(), |elo| format!("{elo:.0}"));
        let total = player.total;
        println!(
            "{rating:>4}  +{} -{} ={}  {}",
            total.wins,
            total.losses,
            total.draws,
            printable(&player.name)
        );
    }
    Ok(())
}
