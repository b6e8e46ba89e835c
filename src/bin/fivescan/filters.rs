//! The flags that choose records.

use fivescan::{Date, DateOrder, Filter, Finding, Outcome, Scan, Trust, search::Opening};

use crate::{args::one_of, failure::Result};

#[derive(clap::Args)]
#[command(next_help_heading = "Filters")]
pub struct Filters {
    /// Only games of this player, in any letter case; repeat for any of several
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    player: Vec<String>,
    /// Only records with this outcome on the board
    #[arg(long, value_delimiter = ',', ignore_case = true, value_parser = one_of(Outcome::ALL, Outcome::name))]
    outcome: Vec<Outcome>,
    /// Only records with this result: black, white or draw
    #[arg(long, value_delimiter = ',', value_parser = Outcome::from_result)]
    result: Vec<Outcome>,
    /// Only records with this finding
    #[arg(long, value_delimiter = ',', ignore_case = true, value_parser = one_of(Finding::ALL, Finding::name))]
    finding: Vec<Finding>,
    /// Only records without any finding
    #[arg(long, conflicts_with = "finding")]
    clean: bool,
    /// Only games that begin so: a renju opening such as Kagetsu or D4, `other`, or first moves
    #[arg(long, value_parser = opening)]
    opening: Vec<Opening>,
    /// Only games of at least this many moves
    #[arg(long, value_name = "N")]
    min_plies: Option<usize>,
    /// Only games of at most this many moves
    #[arg(long, value_name = "N")]
    max_plies: Option<usize>,
    /// Only games from this date on: 2021, 2021-06 or 2021-06-30
    #[arg(long, value_name = "DATE")]
    since: Option<Date>,
    /// Only games up to and including this date
    #[arg(long, value_name = "DATE")]
    until: Option<Date>,
    /// How --since and --until read a record's date such as 01/02/2024
    #[arg(long, value_name = "ORDER", value_parser = one_of(DateOrder::ALL, DateOrder::name))]
    dates: Option<DateOrder>,
    /// Which gives a game's result where both have one [default: record]
    #[arg(long, value_parser = one_of(Trust::ALL, Trust::name))]
    trust: Option<Trust>,
}

/// Parses with the library, and puts its hint into the message.
fn opening(text: &str) -> Result<Opening> {
    Ok(text.parse()?)
}

impl Filters {
    pub fn apply<'a>(&self, scan: Scan<'a>) -> Scan<'a> {
        self.apply_with(Filter::new(), scan)
    }

    /// Has `scan` take the records that pass both `filter` and these flags.
    pub fn apply_with<'a>(&self, mut filter: Filter, scan: Scan<'a>) -> Scan<'a> {
        filter = self.player.iter().fold(filter, |filter, name| filter.player(name));
        filter = self.outcome.iter().copied().fold(filter, Filter::outcome);
        filter = self.result.iter().copied().fold(filter, Filter::result);
        filter = self.finding.iter().copied().fold(filter, Filter::finding);
        filter = self.opening.iter().cloned().fold(filter, Filter::opening);
        filter = filter
            .min_plies(self.min_plies)
            .max_plies(self.max_plies)
            .since(self.since)
            .until(self.until)
            .date_order(self.dates);
        if self.clean {
            filter = filter.clean();
        }
        scan.filter(filter).trust(self.trust.unwrap_or_default())
    }
}
