//! Settings of the whole process, which are the command's to make and not the library's.

use crate::store::Output;

/// Tasks allocate and free buffers of about a megabyte. By default glibc hands each back to the system,
/// and faulting it in again takes a quarter of the time of reading text.
#[allow(unsafe_code)]
pub(super) fn keep_freed_memory() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: `mallopt` takes plain numbers, and no other thread has started to allocate.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, 8 << 20);
        libc::mallopt(libc::M_TRIM_THRESHOLD, 16 << 20);
    }
}

/// Ends well when the process is interrupted, or a mapped file is cut short under it.
pub(super) fn catch_signals() {
    // Without the handler the default action still ends the process, so a failure here is no error.
    ctrlc::set_handler(|| {
        Output::discard_all();
        std::process::exit(130);
    })
    .ok();
    #[cfg(unix)]
    catch_faults();
}

#[cfg(unix)]
#[allow(unsafe_code)]
fn catch_faults() {
    extern "C" fn on_bus_error(_: libc::c_int) {
        const MESSAGE: &str =
            "error: a record file was cut short, or its disk failed, while it was being read\n";
        // SAFETY: `write` and `_exit` may be called in a signal handler, and the message is static.
        unsafe {
            libc::write(libc::STDERR_FILENO, MESSAGE.as_ptr().cast(), MESSAGE.len());
            libc::_exit(2);
        }
    }
    // SAFETY: the handler has the type that `signal` expects, and does only what a handler may.
    unsafe {
        libc::signal(libc::SIGBUS, on_bus_error as *const () as libc::sighandler_t);
        // A write past `ulimit -f` then fails like one to a full disk.
        libc::signal(libc::SIGXFSZ, libc::SIG_IGN);
    }
}
