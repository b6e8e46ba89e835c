//! The rows of bare positions, pieced together.
//!
//! Two such rows of one file differ only in their index and in their verdict, of which there are a few thousand. So
//! what follows the index is written once for each verdict, in the usual way, and then copied.

use super::writer::{Rows, Style};
use crate::{
    board::Size,
    error::Result,
    record::{Batch, Column, Detail, Flags, Judge, Record, VerdictKeys},
};

#[derive(Default)]
pub(crate) struct PositionRows {
    /// What all the rows that `endings` are for have in common.
    kind: Option<(Size, Flags)>,
    /// By the key of its verdict.
    endings: Vec<Ending>,
    bytes: Vec<u8>,
}

/// What follows the index of a row. It is empty until it has been written.
#[derive(Default, Clone, Copy)]
struct Ending {
    start: u32,
    length: u16,
    has_findings: bool,
}

/// A row up to the end of its index. Mostly only its last two digits differ from one row to the next.
struct Beginning {
    bytes: Vec<u8>,
    before_index: usize,
    /// The digits before those two, which `bytes` ends with.
    hundreds: u64,
}

impl Beginning {
    fn new(bytes: Vec<u8>) -> Self {
        Self { before_index: bytes.len(), bytes, hundreds: 0 }
    }

    #[inline]
    fn write(&mut self, index: u64, out: &mut Vec<u8>) {
        if self.hundreds != index / 100 {
            self.hundreds = index / 100;
            self.bytes.truncate(self.before_index);
            if self.hundreds > 0 {
                self.bytes.extend_from_slice(itoa::Buffer::new().format(self.hundreds).as_bytes());
            }
        }
        out.extend_from_slice(&self.bytes);
        let digit = |value: u64| b'0' + (value % 10) as u8;
        if index < 10 {
            out.push(digit(index))
        } else {
            out.extend_from_slice(&[digit(index / 10), digit(index)])
        }
    }
}

impl PositionRows {
    /// Appends the batch's rows and returns how many have findings, if it has only bare positions of one size and source.
    pub fn write(&mut self, judge: &Judge, batch: &Batch, rows: &mut Rows) -> Result<Option<u64>> {
        let style = rows.style();
        let has_details = [Column::BlackPlayer, Column::WhitePlayer, Column::Facts]
            .into_iter()
            .any(|column| batch.has_column(column));
        let Some(rule) = judge.rule_of_positions(batch)?.filter(|_| !has_details && style != Style::Parquet)
        else {
            return Ok(None);
        };
        let (boards, wins) = judge.wins(batch, rule)?;
        let ([group], [wins]) = (&boards.groups[..], &wins[..]) else { return Ok(None) };
        let records = batch.records()?;
        if !records.shares(Detail::Source) || !records.get(0).has_source() {
            return Ok(None);
        }
        let kind = Some((group.size, records.flags.get(0)));
        if self.kind != kind {
            *self = Self {
                kind,
                endings: vec![Ending::default(); VerdictKeys::count(*group)],
                bytes: Vec::new(),
            };
        }
        let mut beginning = Beginning::new(before_index(style, judge.judge_position(&records, 0, rule)));
        let mut flawed = 0;
        for (number, key) in VerdictKeys::of(judge.kernel, *group, wins).keys.into_iter().enumerate() {
            let Some(&(mut ending)) = self.endings.get(key as usize) else {
                let record = judge.judge_position(&records, number, rule);
                flawed += u64::from(record.has_findings());
                rows.push(&record);
                continue;
            };
            if ending.length == 0 {
                let record = judge.judge_position(&records, number, rule);
                ending = self.add_ending(style, record, beginning.before_index);
                self.endings[key as usize] = ending;
            }
            beginning.write(records.index(number), &mut rows.text);
            rows.text.extend_from_slice(&self.bytes[ending.start as usize..][..ending.length.into()]);
            flawed += u64::from(ending.has_findings);
        }
        Ok(Some(flawed))
    }

    #[cold]
    fn add_ending(&mut self, style: Style, record: Record, before: usize) -> Ending {
        let row = with_index(style, record, 0);
        let ending = &row[before + 1..];
        let start = self.bytes.len() as u32;
        self.bytes.extend_from_slice(ending);
        Ending { start, length: ending.len() as u16, has_findings: record.has_findings() }
    }
}

fn with_index(style: Style, record: Record, index: u64) -> Vec<u8> {
    let mut row = Rows::new(style);
    row.push(&record.with_source(record.source(), index));
    row.text
}

fn before_index(style: Style, record: Record) -> Vec<u8> {
    let pairs = with_index(style, record, 0).into_iter().zip(with_index(style, record, 1));
    pairs.take_while(|(a, b)| a == b).map(|(same, _)| same).collect()
}
