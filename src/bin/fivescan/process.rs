//! Settings of the whole process, which are the command's to make and not the library's.

/// Tasks allocate and free buffers of about a megabyte. By default glibc hands each back to the system,
/// and faulting it in again takes a quarter of the time of reading text.
#[allow(unsafe_code)]
pub fn keep_freed_memory() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: `mallopt` takes plain numbers, and no other thread has started to allocate.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, 8 << 20);
        libc::mallopt(libc::M_TRIM_THRESHOLD, 16 << 20);
    }
}

/// Has temporary files removed when the process is interrupted.
pub fn catch_signals() {
    // Without a handler the signal still ends the process, so a failure here is no error.
    #[cfg(unix)]
    crate::signals::catch().ok();
    #[cfg(not(unix))]
    ctrlc::set_handler(|| {
        fivescan::files::remove_unfinished();
        std::process::exit(130);
    })
    .ok();
}
