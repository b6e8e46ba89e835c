//! The description of an input option or a filter, from which a program makes its flag, parameter or keyword.

use crate::error::{Error, Result, bail, quoted};

/// Something that [`Scan::with`](crate::Scan::with) takes. [`Topic::settings`](crate::Topic::settings) lists them.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct Setting {
    /// Such as `min-plies`.
    pub name: &'static str,
    /// What follows the name.
    pub takes: Takes,
    /// One line that says what it does.
    pub help: &'static str,
    /// All the values that it may have, if they are few.
    pub choices: &'static [&'static str],
    /// Another setting, without which it means nothing.
    pub needs: Option<&'static str>,
}

/// The values of a [`Setting`], with the word that stands for one in a help text.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Takes {
    /// None: it is a switch.
    Nothing,
    /// One, which replaces any before it.
    One(&'static str),
    /// One each time that it is given.
    Many(&'static str),
    /// Likewise, or several with commas between them.
    List(&'static str),
}

impl Setting {
    pub(crate) const fn new(name: &'static str, takes: Takes, help: &'static str) -> Self {
        Self { name, takes, help, choices: &[], needs: None }
    }

    pub(crate) const fn among(self, choices: &'static [&'static str]) -> Self {
        Self { choices, ..self }
    }

    pub(crate) const fn needing(self, other: &'static str) -> Self {
        Self { needs: Some(other), ..self }
    }

    /// The values that `text` gives it. A switch has one if it is on.
    pub(crate) fn values_in<'a>(&self, text: &'a str) -> Result<Vec<&'a str>> {
        Ok(match (self.takes, text) {
            (Takes::Nothing, "false") => Vec::new(),
            (Takes::Nothing, "" | "true") | (Takes::One(_) | Takes::Many(_), _) => vec![text],
            (Takes::Nothing, _) => bail!("{} is neither true nor false", quoted(text)),
            (Takes::List(_), _) => text.split(',').collect(),
        })
    }
}

pub(crate) fn whole_number(text: &str) -> Result<usize> {
    text.trim().parse().map_err(|_| Error::invalid(format!("{} is no whole number from 0 up", quoted(text))))
}
