//! Saves White's quick and faultless wins as SGF.
//!
//!     cargo run --example filter_to_sgf -- data/games.jsonl quick-wins.sgf

use fivescan::{Filter, Format, Outcome, Result, Scan, Writer};

fn main() -> Result<()> {
    let [_, input, output] = &std::env::args().collect::<Vec<_>>()[..] else {
        panic!("give an input and an output")
    };
    let scan = Scan::new([input]).filter(Filter::new().result(Outcome::White).max_plies(40).clean());
    scan.check_output(output)?;

    let mut writer = Writer::create(output, Format::Sgf)?;
    scan.write(&mut writer)?;
    let written = writer.finish()?;
    println!("wrote {} games", written.records);
    for loss in written.losses {
        println!("SGF has no place for {loss}");
    }
    Ok(())
}
