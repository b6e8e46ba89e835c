//! The errors and panics of the `parquet` crate, as errors of ours.

use std::{
    cell::Cell,
    io,
    panic::{self, AssertUnwindSafe},
    sync::Once,
};

use parquet::errors::ParquetError;

use crate::error::{Error, ErrorKind, Result};

pub(super) fn damaged() -> Error {
    Error::new(ErrorKind::Damaged, "this Parquet file is damaged")
}

pub(super) fn write_failed(error: ParquetError) -> Error {
    of_stream(&error).unwrap_or_else(|| match io_cause(&error) {
        Some(cause) => io::Error::new(cause.kind(), cause.to_string()).into(),
        None => Error::new(ErrorKind::Io, error.to_string()),
    })
}

fn io_cause(error: &ParquetError) -> Option<&io::Error> {
    let ParquetError::External(cause) = error else { return None };
    cause.downcast_ref()
}

fn read_failed(error: ParquetError) -> Error {
    let text = error.to_string();
    // The crate reports a compression that it was built without only in the words of a general error.
    if let Some((_, compression)) = text.split_once("Disabled feature at compile time: ") {
        let cause = format!("{compression} is not read; save the table with snappy, zstd, gzip or lz4");
        return Error::new(ErrorKind::Unsupported, cause);
    }
    let is_unsupported = matches!(error, ParquetError::NYI(_));
    let kind = if is_unsupported { ErrorKind::Unsupported } else { ErrorKind::Damaged };
    of_stream(&error).unwrap_or_else(|| Error::new(kind, text))
}

/// The failure of the file or the output itself, if `error` wraps one.
fn of_stream(error: &ParquetError) -> Option<Error> {
    let cause = io_cause(error)?;
    match cause.raw_os_error() {
        Some(code) => Some(io::Error::from_raw_os_error(code).into()),
        None => cause.get_ref()?.downcast_ref::<Error>().cloned(),
    }
}

thread_local! {
    /// Whether this thread is within [`guarded`].
    static IS_GUARDED: Cell<bool> = const { Cell::new(false) };
}

/// Runs a step of reading. The crate panics on some damaged files; that becomes an error, and the panic's own
/// message is held back.
pub(super) fn guarded<T>(step: impl FnOnce() -> Result<T, ParquetError>) -> Result<T> {
    static HOOK: Once = Once::new();
    HOOK.call_once(silence_guarded_panics);
    IS_GUARDED.set(true);
    let outcome = panic::catch_unwind(AssertUnwindSafe(step));
    IS_GUARDED.set(false);
    match outcome {
        Ok(result) => result.map_err(read_failed),
        Err(_) => Err(damaged()),
    }
}

fn silence_guarded_panics() {
    let report = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        if !IS_GUARDED.get() {
            report(panic);
        }
    }));
}
