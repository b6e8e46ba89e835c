//! Every input option. An entry here is a flag of the command, a parameter of the routes and a keyword in Python.

use super::Scan;
use crate::{
    error::{Result, bail},
    formats::{self, Format, Pairs},
    record::{Date, Trust, check_details},
    rules::{OpeningRule, Rule},
    search::FILTERS,
    setting::{
        Setting,
        Takes::{Many, Nothing, One},
    },
};

/// Gives a scan one value.
type Apply = fn(&mut Scan, &str) -> Result<()>;

#[rustfmt::skip]
const READING: &[(Setting, Apply)] = &[
    (
        Setting::new("size", One("N|ROWSxCOLS"), "The size of boards that state none [default: 15]"),
        |scan, size| size.parse().map(|size| scan.options.size = Some(size)),
    ),
    (
        Setting::new("from", One("FORMAT"), "The format of the inputs [default: detected]").among(Format::NAMES),
        |scan, format| format.parse().map(|format| scan.options.format = Some(format)),
    ),
    (
        Setting::new("encoding", One("NAME"), "The encoding of text that is not Unicode, such as gbk or windows-1251 [default: what the file declares]"),
        |scan, label| formats::encoding_named(label).map(|encoding| scan.options.encoding = Some(encoding)),
    ),
    (
        Setting::new("variations", Nothing, "Read each line of an SGF tree or a RenLib library as a record"),
        |scan, _| { scan.options.reads_variations = true; Ok(()) },
    ),
    (
        Setting::new("pairs", One("WAY"), "How to read moves that are numbers, counted from the top left").among(Pairs::NAMES),
        |scan, way| way.parse().map(|way| scan.options.pairs = Some(way)),
    ),
];

#[rustfmt::skip]
const JUDGING: &[(Setting, Apply)] = &[
    (
        Setting::new("rule", One("RULE"), "The rule for every record [default: the record's own]").among(Rule::NAMES),
        |scan, rule| rule.parse().map(|rule| scan.judge.rules.for_all = Some(rule)),
    ),
    (
        Setting::new("set", Many("KEY=VALUE"), "Fill in what a record does not name: rule=renju, event=TEXT or date=2021-06-30"),
        fill_in,
    ),
    (
        Setting::new("alias", Many("OLD=NEW"), "Give a player another name; * stands for any text, as in '* (*)=*'"),
        |scan, alias| scan.view.aliases.add_text(alias),
    ),
    (
        Setting::new("opening-rule", One("PROTOCOL"), "Raise the finding opening-rule where a game's first moves break this protocol").among(OpeningRule::NAMES),
        |scan, protocol| protocol.parse().map(|protocol| scan.judge.opening_rule = Some(protocol)),
    ),
    (
        Setting::new("trust", One("SOURCE"), "Which gives a game's result where the moves, or with `proof` a proof, refute the record [default: neither, and it counts for nobody]").among(Trust::NAMES),
        |scan, source| source.parse().map(|source| scan.judge.trust = source),
    ),
];

fn fill_in(scan: &mut Scan, text: &str) -> Result<()> {
    match text.split_once('=') {
        Some(("rule", rule)) => scan.judge.rules.for_the_rest = Some(rule.parse()?),
        Some(("date", date)) => scan.view.date = date.parse::<Date>()?.to_string(),
        Some(("event", event)) => {
            check_details([event].into_iter())?;
            scan.view.event = event.trim().into();
        }
        _ => bail!("write rule=NAME, event=TEXT or date=2021-06-30"),
    }
    Ok(())
}

/// What a [`Setting`] is about.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Topic {
    /// How files become records.
    Reading,
    /// How records are judged, and what is filled in or renamed in them.
    Judging,
    /// Which records are taken.
    Filters,
}

impl Topic {
    /// Its settings, in the order of the command's help.
    pub fn settings(self) -> Vec<Setting> {
        match self {
            Self::Reading => READING.iter().map(|entry| entry.0).collect(),
            Self::Judging => JUDGING.iter().map(|entry| entry.0).collect(),
            Self::Filters => FILTERS.iter().map(|entry| entry.0).collect(),
        }
    }
}

impl Scan<'_> {
    /// Takes any input option or filter of the command, by the name of its flag. A switch is on with `"true"`.
    ///
    /// ```
    /// let scan = fivescan::Scan::new(["data/games.jsonl"]).with("set", "rule=renju")?.with("result", "white,draw")?;
    /// assert_eq!(scan.current_filter().to_string(), "result white or draw");
    /// # Ok::<(), fivescan::Error>(())
    /// ```
    ///
    /// # Errors
    /// If no [setting](Topic::settings) has that name, or `value` does not suit it.
    pub fn with(mut self, name: &str, value: &str) -> Result<Self> {
        let Some((setting, apply)) = READING.iter().chain(JUDGING).find(|entry| entry.0.name == name) else {
            return Ok(Self { filter: self.filter.with(name, value)?, ..self });
        };
        for value in setting.values_in(value)? {
            apply(&mut self, value)?;
            self.given.insert((setting.name, value.into()));
        }
        Ok(self)
    }

    /// Judges every record under `rule`, whatever it says itself.
    #[must_use]
    pub fn rule(self, rule: Rule) -> Self {
        self.with("rule", rule.name()).expect("any rule suits this option")
    }
}
