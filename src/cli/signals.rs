//! Ending well when the process is interrupted, or a mapped file is cut short under it.
//!
//! A handler may do next to nothing, so it wakes a thread, which removes the temporary files and exits.
#![allow(unsafe_code)]

use std::{
    io::{Read, Write},
    os::fd::IntoRawFd,
    ptr,
    sync::atomic::{AtomicI32, AtomicUsize, Ordering::SeqCst},
};

use libc::{SIGBUS, SIGHUP, SIGINT, SIGTERM, c_int};

use crate::{
    Error,
    formats::escape::visible,
    store::{mapped_at, temporary},
};

/// The pipe by which a handler tells the thread its signal.
static PIPE: AtomicI32 = AtomicI32::new(-1);
/// The address of a bus error.
static FAULT: AtomicUsize = AtomicUsize::new(0);

extern "C" fn on_signal(signal: c_int, info: *mut libc::siginfo_t, _: *mut libc::c_void) {
    temporary::begin_ending();
    // SAFETY: the system passes a valid `info`, and `write` and `pause` may be called in a handler.
    unsafe {
        if signal == SIGBUS {
            FAULT.store((*info).si_addr() as usize, SeqCst);
        }
        libc::write(PIPE.load(SeqCst), [signal as u8].as_ptr().cast(), 1);
        if signal == SIGBUS {
            // Returning would repeat the read that failed.
            loop {
                libc::pause();
            }
        }
    }
}

fn end(signal: c_int) -> ! {
    temporary::discard_all();
    if signal == SIGBUS {
        let error =
            Error::invalid("this record file was cut short, or its disk failed, while it was being read");
        let error =
            mapped_at(FAULT.load(SeqCst)).map_or(Error::invalid("bus error"), |name| error.in_file(name));
        writeln!(std::io::stderr(), "error: {}", visible(&error.to_string())).ok();
    }
    // SAFETY: these take plain numbers.
    unsafe {
        // Only by dying of the signal does a command stop the shell script that runs it.
        if signal != SIGBUS {
            libc::signal(signal, libc::SIG_DFL);
            libc::raise(signal);
        }
        libc::_exit(if signal == SIGBUS { 2 } else { 128 + signal })
    }
}

/// If this fails, the signals still end the process, so that is no error.
pub(super) fn catch() -> std::io::Result<()> {
    let (mut reader, writer) = std::io::pipe()?;
    PIPE.store(writer.into_raw_fd(), SeqCst);
    std::thread::Builder::new().spawn(move || {
        let mut signal = [0];
        reader.read_exact(&mut signal).map(|()| end(signal[0].into()))
    })?;
    // SAFETY: all zeros are a valid `sigaction`, and the handler has the type that `SA_SIGINFO` asks for.
    unsafe {
        // A write past `ulimit -f` then fails like one to a full disk.
        libc::signal(libc::SIGXFSZ, libc::SIG_IGN);
        for signal in [SIGINT, SIGTERM, SIGHUP, SIGBUS] {
            let mut action: libc::sigaction = std::mem::zeroed();
            libc::sigaction(signal, ptr::null(), &mut action);
            // `nohup`, or a shell's `&`, has asked for the signal to be ignored.
            if action.sa_sigaction != libc::SIG_IGN {
                action.sa_sigaction = on_signal as *const () as libc::sighandler_t;
                action.sa_flags = libc::SA_SIGINFO | libc::SA_RESTART;
                libc::sigaction(signal, &action, ptr::null_mut());
            }
        }
    }
    Ok(())
}
