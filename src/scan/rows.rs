//! The jobs that give the verdict of each record, in bulk.

use std::io::{self, Seek, Write};

use super::{
    Scan,
    held::HeldBatch,
    run::{Grain, Reach},
};
use crate::{
    error::Result,
    formats::array_of_bytes_header,
    parallel::Pool,
    record::{Batch, Judge, spread},
    rows::{PositionRows, RowWriter, Rows},
    rules::Outcome,
    search::Filter,
};

impl Scan<'_> {
    /// Gives `writer` the [row](crate::rows) of each record, and returns how many of the records have findings.
    ///
    /// # Errors
    /// If the output fails, or as [`Self::on_event`] says.
    pub fn write_rows(&self, writer: &mut RowWriter<impl Write + Send>) -> Result<u64> {
        let judge = &self.judge;
        let filter = &self.filter;
        let style = writer.style();
        let position_rows = Pool::default();
        let spare_rows = Pool::default();
        let add = |(rows, flawed): &mut (Option<Rows>, u64), held: HeldBatch| {
            let batch = held.lend()?;
            let rows = rows.get_or_insert_with(|| spare_rows.take_or(|| Rows::new(style)));
            if filter.passes_all() {
                let mut known = position_rows.take_or(PositionRows::default);
                let written = known.write(judge, &batch, rows);
                position_rows.put_back(known);
                if let Some(with_findings) = written? {
                    *flawed += with_findings;
                    return Ok(());
                }
            }
            if let Some((records, selection)) = filter.select(judge, &batch)? {
                for record in selection.iter(&records) {
                    rows.push(&record);
                    *flawed += u64::from(record.has_findings());
                }
            }
            Ok(())
        };
        let mut all_flawed = 0;
        self.run(self.pass(self.grain_for_listing(), Reach::Bare), &add, &mut |(rows, flawed)| {
            all_flawed += flawed;
            let Some(mut rows) = rows else { return Ok(()) };
            writer.put(&mut rows)?;
            spare_rows.put_back(rows);
            Ok(())
        })?;
        Ok(all_flawed)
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
        self.run(self.pass(Grain::Coarse, Reach::Bare), &add, &mut |codes| {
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
