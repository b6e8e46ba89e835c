//! A mapped file, which can be named by an address within it.

use std::{
    collections::BTreeMap,
    fs::File,
    sync::{Mutex, MutexGuard, PoisonError},
};

use memmap2::Mmap;

/// The length and the name of each mapping, by its address.
fn mappings() -> MutexGuard<'static, BTreeMap<usize, (usize, String)>> {
    static MAPPINGS: Mutex<BTreeMap<usize, (usize, String)>> = Mutex::new(BTreeMap::new());
    MAPPINGS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The name of the record file that is mapped at `address`.
///
/// If another program cuts a record file short during a scan, the system ends the process with a bus error.
/// This turns the error's address into a name for the message.
pub fn mapped_file_at(address: usize) -> Option<String> {
    let mappings = mappings();
    let (start, (length, name)) = mappings.range(..=address).next_back()?;
    (address - start < *length).then(|| name.clone())
}

/// Asking the system to populate the mapping, for huge pages or for sequential reading makes a scan no faster. Nor
/// does `pread` into a buffer that stays in the cache: the copy costs what the paging does.
pub(crate) struct Mapping(Mmap);

impl Mapping {
    #[allow(unsafe_code)]
    pub fn of(file: &File, name: &str) -> std::io::Result<Self> {
        // SAFETY: this is sound only while no program changes or shortens the file, and nothing here can
        // enforce that. fivescan never does either: it replaces a file by renaming, which leaves the old one
        // whole. For other programs it is a condition that `Scan` and `RecordFile` state to their callers.
        // The checksums do not help, as a write may come after they have been compared.
        let map = unsafe { Mmap::map(file) }?;
        mappings().insert(map.as_ptr().addr(), (map.len(), name.into()));
        Ok(Self(map))
    }

    /// Takes the pages of `range` out of the process. They stay in the system's cache, and come back if they are read again.
    #[allow(unsafe_code)]
    pub fn free_pages(&self, range: std::ops::Range<usize>) {
        #[cfg(unix)]
        if range.end <= self.0.len() {
            // SAFETY: the mapping is shared and read-only, so a page that is read again has the same bytes.
            unsafe {
                self.0.unchecked_advise_range(memmap2::UncheckedAdvice::DontNeed, range.start, range.len())
            }
            .ok();
        }
        let _ = range;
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
        mappings().remove(&self.0.as_ptr().addr());
    }
}
