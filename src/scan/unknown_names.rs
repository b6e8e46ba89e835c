//! Noticing that a name in a filter or an alias is nobody's.

use std::sync::{Mutex, PoisonError};

use super::held::HeldBatch;
use crate::{error::Result, record::Nearest};

/// The names that no record has had so far.
pub(super) struct UnknownNames(Mutex<Vec<Sought>>);

struct Sought {
    nearest: Nearest,
    /// Whether it is the old name of an alias. Any other is looked for among the new names.
    is_old: bool,
}

impl UnknownNames {
    /// Each name is compared with every player's, so only this many are looked for.
    const MOST: usize = 32;

    pub fn new<'a>(in_filter: impl Iterator<Item = &'a str>, in_aliases: &[String]) -> Self {
        let new = in_filter.map(|name| Sought { nearest: Nearest::new(name), is_old: false });
        let old = in_aliases.iter().map(|name| Sought { nearest: Nearest::new(name), is_old: true });
        Self(Mutex::new(new.chain(old).take(Self::MOST).collect()))
    }

    pub fn see(&self, held: &HeldBatch) -> Result<()> {
        let mut unknown = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if unknown.is_empty() {
            return Ok(());
        }
        for [old, new] in held.lend()?.players()? {
            for sought in unknown.iter_mut() {
                sought.nearest.see(if sought.is_old { old } else { new });
            }
        }
        unknown.retain(|sought| sought.nearest.found().is_none());
        Ok(())
    }

    pub fn complaints(self) -> impl Iterator<Item = String> {
        let unknown = self.0.into_inner().unwrap_or_else(PoisonError::into_inner);
        unknown.into_iter().map(|sought| sought.nearest.complaint())
    }
}
