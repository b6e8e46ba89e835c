//! A record's row with more fields after it.

use fivescan::{Record, rows};

/// Appends one JSON object with the fields of the record's row, and then those of the struct `more`.
pub fn write_row_and(record: &Record, more: &impl serde::Serialize, out: &mut Vec<u8>) {
    rows::write_json(record, out);
    // Where the two objects meet, `}{` becomes a comma.
    out.pop();
    let seam = out.len();
    serde_json::to_writer(&mut *out, more).expect("the command's own structs serialize");
    out[seam] = b',';
}
