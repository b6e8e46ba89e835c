//! Ending well when the process is interrupted, or a mapped file is cut short under it.
//!
//! A handler may do next to nothing, so it only stops files from being put in place. A thread then removes the
//! unfinished ones and exits.
#![allow(unsafe_code)]

use std::io::{self, Write};

use fivescan::{files, printable};
use libc::{SIGBUS, SIGHUP, SIGINT, SIGTERM, SIGXFSZ, c_int, siginfo_t};
use signal_hook::{
    iterator::{SignalsInfo, exfiltrator::WithRawSiginfo},
    low_level,
};

use crate::ERROR_STATUS;

pub fn catch() -> io::Result<()> {
    // SAFETY: these take plain numbers, and install no code of ours.
    unsafe {
        // A write past `ulimit -f` then fails like one to a full disk.
        libc::signal(SIGXFSZ, libc::SIG_IGN);
        // `signal_hook` first calls the handler that it replaces. Rust's own for this signal would restore the
        // default, which ends the process without a word.
        libc::signal(SIGBUS, libc::SIG_DFL);
    }
    let wanted: Vec<c_int> =
        [SIGINT, SIGTERM, SIGHUP, SIGBUS].into_iter().filter(|&signal| !is_ignored(signal)).collect();
    let mut signals = SignalsInfo::<WithRawSiginfo>::new(&wanted)?;
    std::thread::Builder::new().spawn(move || signals.forever().next().map(|signal| end(&signal)))?;
    for signal in wanted {
        // SAFETY: the action is one atomic store, which is allowed in a handler.
        unsafe { low_level::register(signal, files::begin_shutdown) }?;
    }
    Ok(())
}

/// Whether `nohup`, or a shell's `&`, has asked for the signal to be ignored.
fn is_ignored(signal: c_int) -> bool {
    // SAFETY: all zeros are a valid `sigaction`, and without a new action the call only fills it in.
    unsafe {
        let mut current: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut current);
        current.sa_sigaction == libc::SIG_IGN
    }
}

fn end(signal: &siginfo_t) -> ! {
    files::remove_unfinished();
    if signal.si_signo != SIGBUS {
        // Only by dying of the signal does a command stop the shell script that runs it.
        low_level::emulate_default_handler(signal.si_signo).ok();
        low_level::exit(128 + signal.si_signo);
    }
    // SAFETY: the system fills in the address for a bus error, and here it is only a number.
    let address = unsafe { signal.si_addr() }.addr();
    let message = match files::mapped_file_at(address) {
        Some(name) => {
            format!("{name}: this record file was cut short, or its disk failed, while it was being read")
        }
        None => "bus error".into(),
    };
    writeln!(io::stderr(), "error: {}", printable(&message)).ok();
    low_level::exit(ERROR_STATUS.into())
}
