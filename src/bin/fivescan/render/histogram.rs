//! The lengths of games, in bins for a chart.

use fivescan::stats::Lengths;

/// The games of `first` to `last` moves.
#[derive(serde::Serialize)]
pub struct Bin {
    pub first: u32,
    pub last: u32,
    pub games: u64,
}

/// At most `most` bins, of a round width if one fits.
pub fn bins(lengths: &Lengths, most: u32) -> Vec<Bin> {
    const ROUND_WIDTHS: [u32; 8] = [2, 4, 10, 20, 50, 100, 200, 500];
    let Some((min, max)) = lengths.min.zip(lengths.max) else { return Vec::new() };
    let width =
        ROUND_WIDTHS.into_iter().find(|width| max / width - min / width < most).unwrap_or(max / most + 1);
    let bin = |number: u32| {
        let first = number * width;
        let last = first + width - 1;
        Bin { first, last, games: lengths.histogram.range(first..=last).map(|(_, games)| games).sum() }
    };
    (min / width..=max / width).map(bin).collect()
}
