//! Tar archives.

use std::{
    cell::Cell,
    io::{self, Read},
};

use super::{member::Member, observed::ObservedReader};
use crate::error::{Result, bail};

/// The most bytes in the headers of one member.
const LONGEST_HEADERS: u64 = 1 << 20;

/// Whether a file that begins with `start` is a tar. The oldest form, v7, has no signature, and is known by the
/// checksum of its first header.
pub(super) fn is_tar(start: &[u8]) -> bool {
    start.get(257..262) == Some(b"ustar") || start.first_chunk().is_some_and(has_checksum)
}

/// The checksum is the sum of a header's bytes, with its own counted as spaces.
fn has_checksum(header: &[u8; 512]) -> bool {
    let sum = || {
        header[..148].iter().chain(&[b' '; 8]).chain(&header[156..]).map(|&byte| u32::from(byte)).sum::<u32>()
    };
    // A zero pads or ends some field of every header, and is in no text.
    header.contains(&0) && tar::Header::from_byte_slice(header).cksum().is_ok_and(|stated| stated == sum())
}

/// Visits the members in their stored order.
pub(crate) fn for_each_in_tar(
    stream: &mut dyn Read,
    visit: &mut dyn FnMut(Member) -> Result<()>,
) -> Result<()> {
    // The library holds a member's headers in memory, however long they claim to be. So between members it
    // may read only this many bytes.
    let allowance = Cell::new(LONGEST_HEADERS);
    let limited = ObservedReader::new(stream, |bytes| spend(&allowance, bytes));
    let mut archive = tar::Archive::new(limited);
    for entry in archive.entries()? {
        let mut entry = entry?;
        allowance.set(u64::MAX);
        visit_entry(&mut entry, visit)?;
        let unread = skip_rest(&mut entry)?;
        allowance.set(unread.saturating_add(LONGEST_HEADERS));
    }
    // The checksum of a compressed archive comes after its last member.
    allowance.set(u64::MAX);
    io::copy(&mut archive.into_inner(), &mut io::sink())?;
    Ok(())
}

fn spend(allowance: &Cell<u64>, bytes: u64) -> Result<()> {
    let Some(left) = allowance.get().checked_sub(bytes) else {
        bail!(Limit, "this tar header is longer than the limit of 1 MiB");
    };
    allowance.set(left);
    Ok(())
}

fn visit_entry(entry: &mut tar::Entry<impl Read>, visit: &mut dyn FnMut(Member) -> Result<()>) -> Result<()> {
    let kind = entry.header().entry_type();
    // In v7, a folder is an empty file whose name ends in a slash.
    let is_folder = kind.is_dir() || (entry.size() == 0 && entry.path_bytes().ends_with(b"/"));
    if is_folder || kind.is_pax_global_extensions() {
        return Ok(());
    }
    if !kind.is_file() && !kind.is_contiguous() {
        return visit(Member::Special);
    }
    let name = String::from_utf8_lossy(&entry.path_bytes()).into_owned();
    // The library ends a member that is cut short as it ends a whole one, so count its bytes.
    let mut missing = entry.size();
    let mut content = ObservedReader::new(entry, |bytes| {
        missing = missing.saturating_sub(bytes);
        if bytes == 0 && missing > 0 {
            bail!(Damaged, "the archive is cut short");
        }
        Ok(())
    });
    visit(Member::File { name: &name, content: &mut content })
}

/// Reads to the end of an entry. Returns how many of its bytes are left for the library to skip.
fn skip_rest(entry: &mut tar::Entry<impl Read>) -> io::Result<u64> {
    // Reading a sparse file would fill in its holes, which may be endless.
    if entry.header().entry_type().is_gnu_sparse() {
        return entry.header().entry_size();
    }
    io::copy(entry, &mut io::sink())?;
    Ok(0)
}
