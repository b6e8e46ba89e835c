//! Choosing records by their details and verdicts.

use std::str::FromStr;

use crate::{
    board::Colour,
    error::{Error, Result, bail, quoted},
    formats::{date_of, read_moves},
    record::{Batch, Builder, Detail, Draft, Finding, Judge, Record},
    rules::{Move, Outcome},
    stats::{Opening, RenjuOpening, Trust},
};

/// A record must pass every test that is given. Within a list, any one value is enough.
#[derive(Debug, Default, Clone, PartialEq)]
#[cfg_attr(feature = "cli", derive(clap::Args), command(next_help_heading = "Filters", about = None, long_about = None))]
pub(crate) struct Filter {
    /// Only games of this player, in any letter case; repeat for any of several
    #[cfg_attr(feature = "cli", arg(long, value_name = "NAME", allow_hyphen_values = true))]
    pub player: Vec<String>,
    /// Only records with this outcome on the board
    #[cfg_attr(feature = "cli", arg(long, value_delimiter = ',', ignore_case = true))]
    pub outcome: Vec<Outcome>,
    /// Only records with this result: black, white or draw
    #[cfg_attr(feature = "cli", arg(long, value_delimiter = ',', value_parser = result))]
    pub result: Vec<Outcome>,
    /// Only records with this finding
    #[cfg_attr(feature = "cli", arg(long, value_delimiter = ',', ignore_case = true))]
    pub finding: Vec<Finding>,
    /// Only records without any finding
    #[cfg_attr(feature = "cli", arg(long, conflicts_with = "finding"))]
    pub clean: bool,
    /// Only games that begin so: a renju opening such as Kagetsu or D4, `other`, or first moves
    #[cfg_attr(feature = "cli", arg(long))]
    pub opening: Vec<Start>,
    /// Only games of at least this many moves
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub min_plies: Option<usize>,
    /// Only games of at most this many moves
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub max_plies: Option<usize>,
    /// Only games from this date on: 2021, 2021-06 or 2021-06-30
    #[cfg_attr(feature = "cli", arg(long, value_name = "DATE", value_parser = date))]
    pub since: Option<[u16; 3]>,
    /// Only games up to and including this date
    #[cfg_attr(feature = "cli", arg(long, value_name = "DATE", value_parser = date))]
    pub until: Option<[u16; 3]>,
    /// Which gives a game's result where both have one [default: record]
    #[cfg_attr(feature = "cli", arg(long))]
    pub trust: Option<Trust>,
}

fn result(text: &str) -> Result<Outcome> {
    crate::formats::result_of(text)?.ok_or_else(|| Error::invalid("a result is black, white or draw"))
}

fn date(text: &str) -> Result<[u16; 3]> {
    let parts = text.split(['-', '.', '/']).count();
    match date_of(text).filter(|date| text.starts_with(&format!("{:04}", date[0]))) {
        Some(date) if date.iter().take_while(|&&part| part > 0).count() >= parts => Ok(date),
        _ => bail!("{} is not a date such as 2021, 2021-06 or 2021-06-30", quoted(text)),
    }
}

/// How a game begins.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Start {
    /// One of the 26, or none of them.
    Renju(Option<RenjuOpening>),
    Moves(Vec<Move>),
}

impl FromStr for Start {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut draft = Draft::new();
        match text.parse() {
            Ok(opening) => Ok(Self::Renju(Some(opening))),
            Err(_) if text.eq_ignore_ascii_case("other") => Ok(Self::Renju(None)),
            Err(error) if read_moves(text.as_bytes(), &mut draft).is_err() || draft.moves.is_empty() => {
                Err(error)
            }
            Err(_) if draft.moves.len() > Opening::LONGEST => {
                bail!("an opening has at most {} moves; use --position", Opening::LONGEST)
            }
            Err(_) => Ok(Self::Moves(draft.moves)),
        }
    }
}

impl Filter {
    pub fn trust(&self) -> Trust {
        self.trust.unwrap_or(Trust::Record)
    }

    pub fn accepts(&self, row: &Record) -> bool {
        fn any<T>(wanted: &[T], test: impl Fn(&T) -> bool) -> bool {
            wanted.is_empty() || wanted.iter().any(test)
        }
        let folded = |name: &str| name.trim().to_lowercase();
        let begins = |start: &Start| match start {
            Start::Renju(opening) => row.raw.flags.is_game() && RenjuOpening::of(&row.raw) == *opening,
            Start::Moves(moves) => Opening::of(row.size(), moves, moves.len())
                .is_some_and(|start| Some(start) == Opening::of(row.size(), row.raw.moves, moves.len())),
        };
        // Dates are compared as far as both go, so that 2021 is neither before nor after 2021-06.
        let compare = |limit: [u16; 3]| {
            let date = date_of(row.raw.text(Detail::Date))?;
            let known = date.iter().zip(limit).take_while(|&(&a, b)| a > 0 && b > 0).count();
            Some(date[..known].cmp(&limit[..known]))
        };
        any(&self.player, |name| {
            Colour::ALL.iter().any(|&colour| row.player(colour).map(folded) == Some(folded(name)))
        }) && any(&self.outcome, |&outcome| row.verdict.outcome == outcome)
            && any(&self.result, |&result| self.trust().result(row) == Some(result))
            && any(&self.finding, |&finding| row.findings.contains(finding))
            && (!self.clean || row.findings.is_empty())
            && any(&self.opening, begins)
            && self.min_plies.is_none_or(|least| row.plies().is_some_and(|plies| plies >= least))
            && self.max_plies.is_none_or(|most| row.plies().is_some_and(|plies| plies <= most))
            && self.since.is_none_or(|since| compare(since).is_some_and(|order| order.is_ge()))
            && self.until.is_none_or(|until| compare(until).is_some_and(|order| order.is_le()))
    }

    /// Calls `job` with a batch of the records that pass, if there are any.
    pub fn apply(&self, judge: &Judge, batch: &Batch, job: impl FnOnce(&Batch) -> Result<()>) -> Result<()> {
        if *self == (Self { trust: self.trust, ..Self::default() }) {
            return job(batch);
        }
        let mut builder = Builder::default();
        judge.judge(batch)?.rows().filter(|row| self.accepts(row)).for_each(|row| builder.push(&row.raw));
        builder.finish().map_or(Ok(()), |chosen| job(&chosen.lend()))
    }
}
