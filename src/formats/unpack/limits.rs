//! How far a file may unpack.

use std::cell::Cell;

use crate::error::{Result, bail, quoted};

/// The most archives and compressed streams within one another.
const DEEPEST: u32 = 8;
/// The most bytes in the name of an archive's member.
const LONGEST_NAME: usize = 4096;

pub(crate) fn check_depth(depth: u32) -> Result<()> {
    if depth > DEEPEST {
        bail!(Limit, "archives lie within one another deeper than the limit of {DEEPEST}");
    }
    Ok(())
}

pub(crate) fn check_name(name: &str) -> Result<()> {
    if name.len() > LONGEST_NAME {
        bail!(Limit, "the name {} is longer than the limit of {LONGEST_NAME} bytes", quoted(name));
    }
    Ok(())
}

/// The bytes that have gone into unpacking a file, and those that have come out. The readers of all its
/// layers count here at once, hence the cells.
#[derive(Default)]
pub(crate) struct Expansion {
    packed: Cell<u64>,
    unpacked: Cell<u64>,
}

impl Expansion {
    /// Any file may unpack to this many bytes.
    const ALWAYS_ALLOWED: u64 = 256 << 20;
    /// Beyond that, it may unpack to this many times its size.
    const RATIO: u64 = 20_000;

    pub fn add_packed(&self, bytes: u64) {
        self.packed.set(self.packed.get() + bytes);
    }

    pub fn set_packed(&self, bytes: u64) {
        self.packed.set(bytes);
    }

    /// Fails once the limit is passed.
    pub fn add_unpacked(&self, bytes: u64) -> Result<()> {
        self.unpacked.set(self.unpacked.get() + bytes);
        self.check()
    }

    pub fn check(&self) -> Result<()> {
        let allowed = self.packed.get().saturating_mul(Self::RATIO).max(Self::ALWAYS_ALLOWED);
        if self.unpacked.get() > allowed {
            bail!(Limit, "this unpacks to more than the limit of {} times its size", Self::RATIO);
        }
        Ok(())
    }
}
