//! Other names for players.

use std::io::{BufRead, Read};

use foldhash::HashMap;

use crate::{
    error::{Error, Result, bail, quoted},
    formats::decoded,
    record::{LONGEST_DETAIL, check_details, comparable},
};

/// New names for players, which a [`Scan`](crate::Scan) gives them before anything else sees a record.
///
/// An old name matches a whole name, in any letter case. A `*` in it stands for any text, and each `*` in the new
/// name for what one of those stood for, in order. A name takes its own alias, or else that of the first pattern
/// that fits, whose result may have an alias of its own.
///
/// ```
/// let mut aliases = fivescan::Aliases::default();
/// aliases.add("* (*)", "*")?;
/// aliases.add("ann", "Ann Lee")?;
/// assert_eq!(aliases.rename("Ann (1400)").as_deref(), Some("Ann Lee"));
/// # Ok::<(), fivescan::Error>(())
/// ```
#[derive(Debug, Default, Clone)]
pub struct Aliases {
    /// By the comparable form of the old name.
    exact: HashMap<String, String>,
    patterns: Vec<Pattern>,
    /// The old names that a user has typed, and so expects to be there. A file may well list more than are.
    pub(super) expected: Vec<String>,
}

#[derive(Debug, Clone)]
struct Pattern {
    /// What stands before, between and after the stars, in lower case.
    pieces: Vec<String>,
    new: String,
}

impl Aliases {
    /// Gives the players who match `old` the name `new`.
    ///
    /// # Errors
    /// If a name is empty or too long, or `old` has another alias already.
    pub fn add(&mut self, old: &str, new: &str) -> Result<()> {
        self.insert(old, new)?;
        self.expected.extend(Some(old.to_owned()).filter(|old| !old.contains('*')));
        Ok(())
    }

    /// Adds an alias that is written `OLD=NEW`.
    ///
    /// # Errors
    /// If it has no `=`, or as [`Self::add`].
    pub(crate) fn add_text(&mut self, text: &str) -> Result<()> {
        let (old, new) = split(text)?;
        self.add(old, new)
    }

    /// Adds the aliases of a text with one `OLD=NEW` on each line. Blank lines and those that begin with `#` are
    /// skipped.
    ///
    /// # Errors
    /// If a line has no `=`, or as [`Self::add`]. The error names the line.
    pub fn read(&mut self, mut text: impl Read) -> Result<()> {
        const LONGEST_LINE: u64 = 4 * LONGEST_DETAIL as u64;
        let mut text = decoded(&mut text);
        let mut line = Vec::new();
        for number in 1.. {
            line.clear();
            if (&mut text).take(LONGEST_LINE).read_until(b'\n', &mut line)? == 0 {
                break;
            }
            let line = String::from_utf8_lossy(&line);
            if !line.trim().is_empty() && !line.trim().starts_with('#') {
                split(&line)
                    .and_then(|(old, new)| self.insert(old, new))
                    .map_err(|error| error.at_line(number))?;
            }
        }
        Ok(())
    }

    fn insert(&mut self, old: &str, new: &str) -> Result<()> {
        let old = old.trim();
        let new = new.trim();
        check_details([old, new].into_iter())?;
        if old.is_empty() || new.is_empty() {
            bail!("an alias needs a name on each side, as in OLD=NEW");
        }
        if old.contains('*') {
            let pieces = old.split('*').map(str::to_ascii_lowercase).collect();
            self.patterns.push(Pattern { pieces, new: new.into() });
        } else if let Some(other) =
            self.exact.insert(comparable(old), new.into()).filter(|other| other != new)
        {
            bail!("{} has two aliases, {} and {}", quoted(old), quoted(other), quoted(new));
        }
        Ok(())
    }

    /// The old and the new names, in an order that is the same in every run.
    pub(super) fn in_order(&self) -> Vec<(String, &str)> {
        let mut all: Vec<_> = self.exact.iter().map(|(old, new)| (old.clone(), &**new)).collect();
        all.sort_unstable();
        all.extend(self.patterns.iter().map(|pattern| (pattern.pieces.join("*"), &*pattern.new)));
        all
    }

    pub(super) fn is_empty(&self) -> bool {
        self.exact.is_empty() && self.patterns.is_empty()
    }

    /// The new name of the player `name`, if they get one.
    pub fn rename(&self, name: &str) -> Option<String> {
        let own_alias = |name: &str| self.exact.get(&comparable(name)).cloned();
        own_alias(name).or_else(|| {
            let made = self.patterns.iter().find_map(|pattern| pattern.rename(name))?;
            Some(own_alias(&made).unwrap_or(made))
        })
    }
}

fn split(text: &str) -> Result<(&str, &str)> {
    text.rsplit_once('=')
        .ok_or_else(|| Error::invalid(format!("{} is no alias; write OLD=NEW", quoted(text.trim()))))
}

impl Pattern {
    /// A pattern does not fit where it would make a name that no record could hold.
    fn rename(&self, name: &str) -> Option<String> {
        let mut captures = self.captures(name)?.into_iter();
        let mut pieces = self.new.split('*');
        let mut new = pieces.next()?.to_owned();
        pieces.for_each(|piece| new.extend([captures.next().unwrap_or("*"), piece]));
        Some(new.trim().to_owned()).filter(|new| (1..=LONGEST_DETAIL).contains(&new.len()))
    }

    /// What each star stands for. Earlier stars take as much as they can.
    fn captures<'a>(&self, name: &'a str) -> Option<Vec<&'a str>> {
        let [first, middle @ .., last] = &self.pieces[..] else { return None };
        // This keeps every byte in its place.
        let lower = name.to_ascii_lowercase();
        let start = first.len();
        let mut end = start + lower.strip_prefix(first)?.strip_suffix(last)?.len();
        let mut captures = Vec::new();
        for piece in middle.iter().rev() {
            let at = start + lower[start..end].rfind(piece)?;
            captures.push(&name[at + piece.len()..end]);
            end = at;
        }
        captures.push(&name[start..end]);
        captures.reverse();
        Some(captures)
    }
}
