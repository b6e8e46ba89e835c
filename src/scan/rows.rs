//! The jobs that give the verdict of each record, in bulk.

use std::{
    io::{self, Seek, Write},
    sync::{Mutex, PoisonError},
};

use super::{
    Scan,
    held::HeldBatch,
    run::{CallersError, Grain, Reach},
};
use crate::{
    error::{Error, Result},
    formats::array_of_bytes_header,
    record::{Batch, Judge, spread},
    rows::{PositionRows, Style},
    rules::Outcome,
    search::Filter,
};

/// Some lines, and how many of their records have findings.
#[derive(Default)]
struct Lines {
    bytes: Vec<u8>,
    flawed: u64,
}

impl Scan<'_> {
    /// Gives `deliver` the [`rows`](crate::rows) of all records in order, many whole lines at a time and without a header.
    /// Returns how many of the records have findings.
    ///
    /// # Errors
    /// That of `deliver`, or as [`Self::on_event`] says.
    pub fn write_rows<E: From<Error>>(
        &self,
        style: Style,
        mut deliver: impl FnMut(&[u8]) -> Result<(), E>,
    ) -> Result<u64, E> {
        let judge = &self.judge;
        let filter = &self.filter;
        let position_rows = Pool::<PositionRows>::default();
        let buffers = Pool::<Vec<u8>>::default();
        let add = |lines: &mut Lines, held: HeldBatch| {
            let batch = held.lend()?;
            if lines.bytes.is_empty() {
                lines.bytes = buffers.take();
            }
            if filter.passes_all() {
                let mut rows = position_rows.take();
                let flawed = rows.write(style, judge, &batch, &mut lines.bytes);
                position_rows.put_back(rows);
                if let Some(flawed) = flawed? {
                    lines.flawed += flawed;
                    return Ok(());
                }
            }
            if let Some((records, selection)) = filter.select(judge, &batch)? {
                for record in selection.iter(&records) {
                    style.write_line(&record, &mut lines.bytes);
                    lines.flawed += u64::from(record.has_findings());
                }
            }
            Ok(())
        };
        let mut flawed = 0;
        let mut failure = CallersError::new();
        let scanned = self.run(self.grain_for_listing(), Reach::Bare, &add, &mut |mut lines| {
            flawed += lines.flawed;
            failure.keep(deliver(&lines.bytes))?;
            lines.bytes.clear();
            buffers.put_back(lines.bytes);
            Ok(())
        });
        failure.or(scanned).map(|_| flawed)
    }

    /// Writes a NumPy array with a byte for each record: 0 if it is unfinished, 1 if Black has won, 2 if White has, 3 for
    /// a draw, and 4 if both have five. Returns their number.
    ///
    /// # Errors
    /// If the output fails, or as [`Self::on_event`] says.
    pub fn write_outcomes(&self, mut out: impl Write + Seek) -> Result<u64> {
        let judge = &self.judge;
        let filter = &self.filter;
        let add = |codes: &mut Vec<u8>, held: HeldBatch| add_codes(judge, filter, &held.lend()?, codes);
        let start = out.stream_position()?;
        out.write_all(&array_of_bytes_header(0))?;
        let mut count = 0;
        self.run(Grain::Coarse, Reach::Bare, &add, &mut |codes| {
            count += codes.len();
            Ok(out.write_all(&codes)?)
        })?;
        out.seek(io::SeekFrom::Start(start))?;
        out.write_all(&array_of_bytes_header(count))?;
        out.seek(io::SeekFrom::End(0))?;
        out.flush()?;
        Ok(count as u64)
    }
}

fn code_of(outcome: Outcome) -> u8 {
    match outcome {
        Outcome::Unfinished => 0,
        Outcome::Black => 1,
        Outcome::White => 2,
        Outcome::Draw => 3,
        Outcome::Both => 4,
    }
}

fn add_codes(judge: &Judge, filter: &Filter, batch: &Batch, codes: &mut Vec<u8>) -> Result<()> {
    if filter.passes_all()
        && let Some(rule) = judge.rule_of_positions(batch)?
        && let [wins] = &judge.wins(batch, rule)?.1[..]
    {
        let end = codes.len() + batch.len;
        codes.reserve(8 * wins.black.len());
        for ((&black, &white), &full) in wins.black.iter().zip(&wins.white).zip(&wins.full) {
            let draw = full & !(black | white);
            let eight = spread(black & !white | draw)
                | spread(white & !black | draw) << 1
                | spread(black & white) << 2;
            codes.extend_from_slice(&eight.to_le_bytes());
        }
        codes.truncate(end);
    } else if let Some((records, numbers)) = filter.passing(judge, batch)? {
        codes.extend(judge.outcomes(&records, numbers.into_iter()).flatten().map(code_of));
    }
    Ok(())
}

/// Things that are dear to make, for any thread to use again.
#[derive(Default)]
struct Pool<T>(Mutex<Vec<T>>);

impl<T: Default> Pool<T> {
    fn take(&self) -> T {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).pop().unwrap_or_default()
    }

    fn put_back(&self, thing: T) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).push(thing);
    }
}
