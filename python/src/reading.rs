//! A scan, from the arguments that Python has gathered.

use std::{cell::RefCell, collections::HashMap, fs::File, ops::ControlFlow, path::PathBuf};

use fivescan::{
    Aliases, Colour, Event, Filter, Outcome, Scan,
    search::{Pattern, Position},
};
use pyo3::{prelude::*, pybacked::PyBackedBytes};

use crate::convert::{SizeArgument, hint_words, message, parse, parse_optional, raise};

/// The fields of `fivescan._reading.Reading`.
#[derive(FromPyObject)]
pub struct Reading {
    paths: Vec<PathBuf>,
    /// A file in memory, in place of the paths: its name and its content.
    data: Option<(String, PyBackedBytes)>,
    rule: Option<String>,
    default_rule: Option<String>,
    size: Option<SizeArgument>,
    format: Option<String>,
    encoding: Option<String>,
    variations: bool,
    pairs: Option<String>,
    event: Option<String>,
    date: Option<String>,
    opening_rule: Option<String>,
    aliases: Vec<(String, String)>,
    alias_file: Option<PathBuf>,
    trust: String,
    #[pyo3(attribute("where"))]
    filter: Option<FilterFields>,
    threads: usize,
    shard: Option<(usize, usize)>,
    memory: Option<u64>,
    pub skip_bad: bool,
}

/// One value, or a list of which any is enough.
#[derive(FromPyObject)]
enum OneOrAny {
    One(String),
    Any(Vec<String>),
}

impl OneOrAny {
    fn all(&self) -> &[String] {
        match self {
            Self::One(value) => std::slice::from_ref(value),
            Self::Any(values) => values,
        }
    }
}

fn each(values: &Option<OneOrAny>) -> &[String] {
    values.as_ref().map_or(&[], OneOrAny::all)
}

/// The fields of `fivescan.Filter`.
#[derive(FromPyObject)]
struct FilterFields {
    player: Option<OneOrAny>,
    opponent: Option<OneOrAny>,
    black: Option<OneOrAny>,
    white: Option<OneOrAny>,
    event: Option<OneOrAny>,
    source: Option<OneOrAny>,
    termination: Option<OneOrAny>,
    tags: Option<HashMap<String, OneOrAny>>,
    rule: Option<OneOrAny>,
    size: Option<SizeArgument>,
    outcome: Option<OneOrAny>,
    result: Option<OneOrAny>,
    finding: Option<OneOrAny>,
    clean: bool,
    opening: Option<OneOrAny>,
    min_plies: Option<usize>,
    max_plies: Option<usize>,
    since: Option<String>,
    until: Option<String>,
    dates: Option<String>,
    position: Option<String>,
    contains: bool,
    pattern: Option<String>,
    either_colour: bool,
}

impl FilterFields {
    fn filter(&self) -> PyResult<Filter> {
        let mut filter = Filter::new()
            .min_plies(self.min_plies)
            .max_plies(self.max_plies)
            .since(parse_optional(self.since.as_deref())?)
            .until(parse_optional(self.until.as_deref())?)
            .date_order(parse_optional(self.dates.as_deref())?);
        type Add = fn(Filter, &str) -> Filter;
        let by_text: [(_, Add); 6] = [
            (&self.player, Filter::player),
            (&self.opponent, Filter::opponent),
            (&self.black, |filter, name| filter.player_with(Colour::Black, name)),
            (&self.white, |filter, name| filter.player_with(Colour::White, name)),
            (&self.event, Filter::event),
            (&self.source, Filter::source),
        ];
        for (texts, add) in by_text {
            filter = each(texts).iter().fold(filter, |filter, text| add(filter, text));
        }
        for (name, values) in self.tags.iter().flatten() {
            filter = values.all().iter().fold(filter, |filter, value| filter.tag(name, value));
        }
        for termination in each(&self.termination) {
            filter = filter.termination(parse(termination)?);
        }
        for rule in each(&self.rule) {
            filter = filter.rule(parse(rule)?);
        }
        if let Some(size) = self.size {
            filter = filter.size(size.size()?);
        }
        for outcome in each(&self.outcome) {
            filter = filter.outcome(parse(outcome)?);
        }
        for result in each(&self.result) {
            filter = filter.result(Outcome::from_result(result).map_err(raise)?);
        }
        for finding in each(&self.finding) {
            filter = filter.finding(parse(finding)?);
        }
        for opening in each(&self.opening) {
            filter = filter.opening(parse(opening)?);
        }
        if self.clean {
            filter = filter.clean();
        }
        if let Some(position) = parse_optional::<Position>(self.position.as_deref())? {
            filter = filter.position(if self.contains { position.among_other_stones() } else { position });
        }
        if let Some(pattern) = parse_optional::<Pattern>(self.pattern.as_deref())? {
            filter = filter.pattern(if self.either_colour { pattern.in_either_colour() } else { pattern });
        }
        Ok(filter)
    }
}

/// A job's result, and the messages to warn of.
pub type Warned<T> = (T, Vec<String>);

impl Reading {
    /// A scan without a listener.
    pub fn scan(&self) -> PyResult<Scan<'_>> {
        let input = match &self.data {
            Some((name, bytes)) => Scan::from_bytes(name, bytes),
            None => Scan::new(&self.paths),
        };
        let mut scan = input
            .rule(parse_optional(self.rule.as_deref())?)
            .default_rule(parse_optional(self.default_rule.as_deref())?)
            .size(self.size.map(SizeArgument::size).transpose()?)
            .format(parse_optional(self.format.as_deref())?)
            .pairs(parse_optional(self.pairs.as_deref())?)
            .default_event(self.event.as_deref().unwrap_or_default())
            .map_err(raise)?
            .trust(parse(&self.trust)?)
            .opening_rule(parse_optional(self.opening_rule.as_deref())?)
            .aliases(self.aliases().map_err(raise)?)
            .threads(self.threads)
            .hint_words(hint_words);
        if self.variations {
            scan = scan.variations();
        }
        if let Some(date) = &self.date {
            scan = scan.default_date(parse(date)?);
        }
        if let Some(fields) = &self.filter {
            scan = scan.filter(fields.filter()?);
        }
        if let Some(label) = &self.encoding {
            scan = scan.encoding(label).map_err(raise)?;
        }
        if let Some(bytes) = self.memory {
            scan = scan.memory(bytes).map_err(raise)?;
        }
        if let Some((index, count)) = self.shard {
            scan = scan.shard(index, count).map_err(raise)?;
        }
        Ok(scan)
    }

    fn aliases(&self) -> fivescan::Result<Aliases> {
        let mut aliases = Aliases::default();
        if let Some(path) = &self.alias_file {
            aliases.read(File::open(path)?)?;
        }
        self.aliases.iter().try_for_each(|(old, new)| aliases.add(old, new))?;
        Ok(aliases)
    }

    /// Gives `warn` the message of a note or of an error that is skipped. Any other error stops the scan.
    pub fn hear(&self, event: &Event, warn: impl FnOnce(String)) -> ControlFlow<()> {
        match event {
            Event::Error(_) if !self.skip_bad => return ControlFlow::Break(()),
            Event::Error(error) => warn(message(error)),
            Event::Note(note) => warn((*note).to_owned()),
            _ => {}
        }
        ControlFlow::Continue(())
    }

    /// Runs `job` without the GIL. Ctrl-C stops it.
    pub fn run<T: Send>(
        &self,
        py: Python,
        job: impl FnOnce(Scan) -> fivescan::Result<T> + Send,
    ) -> PyResult<Warned<T>> {
        py.detach(|| {
            let messages = RefCell::new(Vec::new());
            let interrupt = RefCell::new(None);
            let scan = self.scan()?.on_event(|event| {
                if matches!(event, Event::Progress { .. })
                    && let Err(signal) = Python::attach(|py| py.check_signals())
                {
                    interrupt.replace(Some(signal));
                    return ControlFlow::Break(());
                }
                self.hear(&event, |message| messages.borrow_mut().push(message))
            });
            let result = job(scan).map_err(|error| interrupt.take().unwrap_or_else(|| raise(error)))?;
            Ok((result, messages.take()))
        })
    }
}
