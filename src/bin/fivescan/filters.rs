//! The flags that choose records.

use fivescan::{
    Colour, Date, DateOrder, Filter, Finding, Outcome, Rule, Scan, Size, Termination, Trust, search::Opening,
};

use crate::{
    args::one_of,
    failure::{Result, fail},
};

#[derive(clap::Args)]
#[command(next_help_heading = "Filters")]
pub struct Filters {
    /// Only games of this player, in any letter case; repeat for any of several
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    pub player: Vec<String>,
    /// Only games against this player
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    pub opponent: Vec<String>,
    /// Only games in which this player had Black
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    black: Vec<String>,
    /// Only games in which this player had White
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    white: Vec<String>,
    /// Only games of this event, in any letter case
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    event: Vec<String>,
    /// Only games that ended so, as their files say
    #[arg(long, value_delimiter = ',', ignore_case = true, value_parser = one_of(Termination::ALL, Termination::name))]
    termination: Vec<Termination>,
    /// Only records with this tag, such as RO=3
    #[arg(long, value_name = "KEY=VALUE", value_parser = tag)]
    tag: Vec<(String, String)>,
    /// Only records of this rule
    #[arg(long, value_name = "RULE", value_delimiter = ',', ignore_case = true, value_parser = one_of(Rule::ALL, Rule::name))]
    only_rule: Vec<Rule>,
    /// Only boards of this size
    #[arg(long, value_name = "N|ROWSxCOLS", value_delimiter = ',')]
    only_size: Vec<Size>,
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
    /// How to read a record's date such as 01/02/2024
    #[arg(long, value_name = "ORDER", value_parser = one_of(DateOrder::ALL, DateOrder::name))]
    dates: Option<DateOrder>,
    /// Which gives a game's result where the moves refute the record [default: neither, and it counts for nobody]
    #[arg(long, value_parser = one_of(Trust::ALL, Trust::name))]
    pub trust: Option<Trust>,
}

/// Parses with the library, and puts its hint into the message.
fn opening(text: &str) -> Result<Opening> {
    Ok(text.parse()?)
}

fn tag(text: &str) -> Result<(String, String)> {
    let Some((name, value)) = text.split_once('=') else {
        fail!("write a tag's name and its value, as in RO=3")
    };
    Ok((name.into(), value.into()))
}

impl Filters {
    pub fn apply<'a>(&self, scan: Scan<'a>) -> Scan<'a> {
        self.apply_with(Filter::new(), scan)
    }

    /// Has `scan` take the records that pass both `filter` and these flags.
    pub fn apply_with<'a>(&self, mut filter: Filter, scan: Scan<'a>) -> Scan<'a> {
        filter = self.player.iter().fold(filter, |filter, name| filter.player(name));
        filter = self.opponent.iter().fold(filter, |filter, name| filter.opponent(name));
        filter = self.black.iter().fold(filter, |filter, name| filter.player_with(Colour::Black, name));
        filter = self.white.iter().fold(filter, |filter, name| filter.player_with(Colour::White, name));
        filter = self.event.iter().fold(filter, |filter, event| filter.event(event));
        filter = self.tag.iter().fold(filter, |filter, (name, value)| filter.tag(name, value));
        filter = self.termination.iter().copied().fold(filter, Filter::termination);
        filter = self.only_rule.iter().copied().fold(filter, Filter::rule);
        filter = self.only_size.iter().copied().fold(filter, Filter::size);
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
