//! Players' names as users type them.

use std::cmp::Reverse;

use foldhash::{HashMap, HashSet};

use crate::error::quoted;

/// What is equal for two names that differ only in letter case or in the spaces around them.
pub(crate) fn comparable(name: &str) -> String {
    name.trim().to_lowercase()
}

/// The search for a name that may be mistyped.
#[derive(Debug, Clone)]
pub(crate) struct Nearest {
    typed: String,
    wanted: String,
    /// The most similar name so far, and how similar it is, up to 1.
    best: Option<(f64, String)>,
}

impl Nearest {
    /// Below this, a name is no likely guess.
    const LEAST_SIMILARITY: f64 = 0.7;
    /// Comparing takes the product of two lengths, so only this many characters count.
    const LONGEST: usize = 64;

    pub fn new(typed: &str) -> Self {
        Self { typed: typed.into(), wanted: comparable(typed), best: None }
    }

    pub fn among<'a>(typed: &str, names: impl IntoIterator<Item = &'a str>) -> Self {
        let mut nearest = Self::new(typed);
        names.into_iter().for_each(|name| nearest.see(name));
        nearest
    }

    pub fn see(&mut self, name: &str) {
        let similarity = self.similarity_to(&comparable(name));
        let is_better = self.best.as_ref().is_none_or(|(best, known)| (similarity, &**known) > (*best, name));
        if similarity >= Self::LEAST_SIMILARITY && is_better {
            self.best = Some((similarity, name.into()));
        }
    }

    fn similarity_to(&self, name: &str) -> f64 {
        if name == self.wanted {
            return 1.0;
        }
        let start = |text: &str| text.chars().take(Self::LONGEST).collect::<String>();
        // A surname alone, or an engine without its version, is the commonest slip.
        let is_part = name.contains(&self.wanted);
        let name = start(name);
        let wanted = start(&self.wanted);
        let is_one_slip_away = wanted.len() >= 3 && strsim::osa_distance(&name, &wanted) == 1;
        let least = if is_part || is_one_slip_away { 0.9 } else { 0.0 };
        strsim::jaro_winkler(&name, &wanted).clamp(least, 0.99)
    }

    /// Those of `names` that are a likely guess, the likeliest first, each in one spelling.
    pub fn ranked(&self, names: impl IntoIterator<Item = String>) -> impl Iterator<Item = String> {
        let likely = |name: String| {
            let key = comparable(&name);
            let similarity = self.similarity_to(&key);
            let order = (!key.starts_with(&self.wanted), Reverse((similarity * 1e6) as u32), key);
            (similarity >= Self::LEAST_SIMILARITY).then_some((order, name))
        };
        let mut names: Vec<_> = names.into_iter().filter_map(likely).collect();
        names.sort_unstable();
        names.dedup_by(|a, b| a.0 == b.0);
        names.into_iter().map(|(_, name)| name)
    }

    /// The name as the records have it, if one is the same.
    pub fn found(&self) -> Option<&str> {
        self.best.as_ref().filter(|(similarity, _)| *similarity == 1.0).map(|(_, name)| &**name)
    }

    /// What to say if none is.
    pub fn complaint(&self) -> String {
        let guess = self.best.as_ref().map(|(_, name)| format!("; did you mean {}?", quoted(name)));
        format!("no player is named {}{}", quoted(&self.typed), guess.unwrap_or_default())
    }
}

/// One spelling for each name that is written in several ways: the commonest, and of those the first in order. It
/// does not depend on the order of the input.
#[derive(Default)]
pub(crate) struct Spellings(HashMap<String, String>);

impl Spellings {
    /// From names and how often each was met. A name may come several times.
    pub fn of<'a>(names: impl Iterator<Item = (&'a str, u64)>) -> Self {
        let mut counts = HashMap::<&str, u64>::default();
        names.for_each(|(name, count)| *counts.entry(name).or_default() += count);
        let mut names: Vec<_> = counts.into_iter().collect();
        names.sort_unstable_by_key(|&(name, count)| (count, Reverse(name)));
        let mut seen = HashSet::default();
        let keyed = names.into_iter().map(|(name, _)| (comparable(name), name));
        Self(
            keyed
                .filter(|(key, _)| !seen.insert(key.clone()))
                .map(|(key, name)| (key, name.into()))
                .collect(),
        )
    }

    /// Whether every name has one spelling already.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn get<'a>(&'a self, name: &'a str) -> &'a str {
        if self.is_empty() {
            return name;
        }
        self.0.get(&comparable(name)).map_or(name, String::as_str)
    }
}
