//! Counts one player's wins in an archive that is held in memory, as after an upload.
//!
//!     cargo run --example wins_in_zip -- tournament.zip bot-a

use fivescan::{Colour, Filter, Record, Result, Scan};

fn has_won(record: &Record, name: &str) -> bool {
    Colour::ALL
        .iter()
        .any(|&colour| record.player(colour) == Some(name) && record.result() == Some(colour.into()))
}

fn main() -> Result<()> {
    let [_, path, name] = &std::env::args().collect::<Vec<_>>()[..] else {
        panic!("give an archive and a name")
    };
    let archive: Vec<u8> = std::fs::read(path)?;

    let scan = Scan::from_bytes("upload.zip", &archive).filter(Filter::new().player(name));
    let wins =
        scan.fold(|| 0, |wins, record| *wins += u64::from(has_won(&record, name)), |all, part| *all += part)?;
    println!("{name} won {wins} of {} games", scan.summary()?.records());
    Ok(())
}
