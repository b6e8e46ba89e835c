//! Dealing games to the parts of a data set, so that no position is in two.
//!
//! Each game goes whole to one part. A position that several parts have stays in the first of them, and is left out
//! of the others. So `train` loses nothing, and can be read without knowing the rest.

use std::{
    path::{Path, PathBuf},
    str::FromStr,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
};

use hashbrown::HashTable;

use super::{
    key::Key,
    line::Line,
    random::{as_share, mix},
};
use crate::{
    error::{Error, Result, bail, quoted},
    formats::Compression,
    names::named,
};

named! {
    /// A part of a data set. Without a split, all of it is `Train`.
    pub enum Part ("part") {
        /// What is learnt from.
        Train = "train",
        /// What training is watched on.
        Valid = "valid",
        /// What the result is measured on.
        Test = "test",
    }
}

impl Part {
    /// The name of this part's file: `data.train.bin.lz4` for `data.bin.lz4`.
    pub fn file_beside(self, path: &Path) -> PathBuf {
        let compression = Compression::named_by(path).and(path.extension());
        let plain = if compression.is_some() { path.with_extension("") } else { path.into() };
        let mut name = plain.with_extension("").into_os_string();
        for extension in [Some(self.name().as_ref()), plain.extension(), compression].into_iter().flatten() {
            name.extend([".".as_ref(), extension]);
        }
        name.into()
    }
}

/// The share of the games that each [`Part`] gets. It is read from proportions such as `80,10,10`; two are those of
/// `train` and `test`.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Split([f64; 3]);

impl FromStr for Split {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let number =
            |text: &str| text.trim().parse().ok().filter(|&number: &f64| (0.0..=1e18).contains(&number));
        let shares = match text.split([',', '/', ':']).map(number).collect::<Option<Vec<_>>>().as_deref() {
            Some(&[train, test]) if train > 0.0 => [train, 0.0, test],
            Some(&[train, valid, test]) if train > 0.0 => [train, valid, test],
            _ => bail!(
                "{} is no split; write the shares of train, valid and test, such as 80,10,10",
                quoted(text)
            ),
        };
        Ok(Self(shares.map(|share| share / shares.iter().sum::<f64>())))
    }
}

impl Split {
    /// Those whose share is not 0.
    pub(super) fn parts(self) -> impl Iterator<Item = Part> {
        Part::ALL.iter().copied().filter(move |&part| self.0[part as usize] > 0.0)
    }

    pub(super) fn part_of(self, line: &Line, seed: u64) -> Part {
        let [_, valid, test] = self.0;
        match as_share(mix(line.key_of_game().short() ^ mix(seed))) {
            drawn if drawn < test => Part::Test,
            drawn if drawn < test + valid => Part::Valid,
            _ => Part::Train,
        }
    }
}

/// For each held-out position, the first part that has it.
///
/// An entry is 62 bits of the key, above the part. Two positions that share those count as one, which can only leave out
/// one more than was needed.
#[derive(Default)]
pub(crate) struct Owners(HashTable<AtomicU64>);

const PART_BITS: u64 = 3;

impl Owners {
    fn hash(entry: u64) -> u64 {
        mix(entry & !PART_BITS)
    }

    fn find(&self, key: Key) -> Option<&AtomicU64> {
        self.0.find(Self::hash(key.short()), |entry| entry.load(Relaxed) ^ key.short() <= PART_BITS)
    }

    /// Adds a position, which is the last part's until another claims it.
    pub fn add(&mut self, key: Key) {
        if self.find(key).is_none() {
            let entry = key.short() & !PART_BITS | Part::Test as u64;
            self.0.insert_unique(Self::hash(entry), entry.into(), |entry| Self::hash(entry.load(Relaxed)));
        }
    }

    /// Notes that `part` has the position. The order of the claims makes no difference.
    pub(super) fn claim(&self, key: Key, part: Part) {
        let claim = key.short() & !PART_BITS | part as u64;
        // The commonest positions are claimed by every thread, and only reading them shares their cache line.
        if let Some(entry) = self.find(key).filter(|entry| entry.load(Relaxed) > claim) {
            entry.fetch_min(claim, Relaxed);
        }
    }

    pub(super) fn is_owner(&self, key: Key, part: Part) -> bool {
        self.find(key).is_some_and(|entry| entry.load(Relaxed) & PART_BITS == part as u64)
    }
}
