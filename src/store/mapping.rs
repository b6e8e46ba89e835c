//! A mapped file, which can be named by an address within it.

use std::{
    collections::BTreeMap,
    fs::File,
    sync::{Mutex, MutexGuard, PoisonError},
};

use memmap2::Mmap;

/// The name of each mapping, by its address.
fn names() -> MutexGuard<'static, BTreeMap<usize, String>> {
    static NAMES: Mutex<BTreeMap<usize, String>> = Mutex::new(BTreeMap::new());
    NAMES.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The file behind the address of a bus error.
#[cfg(unix)]
pub(crate) fn mapped_at(address: usize) -> Option<String> {
    names().range(..=address).next_back().map(|(_, name)| name.clone())
}

pub(super) struct Mapping(Mmap);

impl Mapping {
    #[allow(unsafe_code)]
    pub fn of(file: &File, name: &str) -> std::io::Result<Self> {
        // SAFETY: the bytes are only ever read as plain integers, behind bounds checks. fivescan replaces a
        // file by renaming, which leaves a mapping of the old one whole. If another program writes into the
        // file the checksums fail, and if it cuts the file short the process gets SIGBUS.
        let map = unsafe { Mmap::map(file) }?;
        names().insert(map.as_ptr().addr(), name.into());
        Ok(Self(map))
    }
}

impl std::ops::Deref for Mapping {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.0
    }
}

impl Drop for Mapping {
    fn drop(&mut self) {
        names().remove(&self.0.as_ptr().addr());
    }
}
