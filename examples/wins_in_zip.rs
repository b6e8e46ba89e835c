//! Counts one player's wins in an archive that is held in memory, as after an upload.
//!
//!     cargo run --example wins_in_zip -- tournament.zip bot-a

use fivescan::{Filter, Record, Result, Scan};

/// A record's side is the colour of the filter's player, however the file spells their name.
fn has_won(record: &Record) -> bool {
    record.side().is_some_and(|colour| record.result() == Some(colour.into()))
}

fn main() -> Result<()> {
    let [_, path, name] = &std::env::args().collect::<Vec<_>>()[..] else {
        panic!("give an archive and a name")
    };
    let archive: Vec<u8> = std::fs::read(path)?;

    let scan = Scan::from_bytes("upload.zip", &archive).filter(Filter::new().player(name));
    let wins =
        scan.fold(|| 0, |wins, record| *wins += u64::from(has_won(&record)), |all, part| *all += part)?;
    println!("{name} won {wins} of {} games", scan.summary()?.records());
    Ok(())
}
