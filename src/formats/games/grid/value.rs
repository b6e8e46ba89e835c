//! A board that is the value of a field.

use serde_json::Value;

use super::{
    blanks::{Blanks, PITCH_IS_GUESSED, is_cell},
    cells::{Whites, is_separator, plain_digits},
};
use crate::{
    error::{Remark, Result, bail},
    record::Draft,
};

/// A line for each row, from rows between line ends or slashes, a list of rows, or all the cells of a square in one row.
pub(super) fn as_lines(text: &str, draft: &mut Draft) -> Result<String> {
    if text.trim_start().starts_with("[[[") {
        bail!("this is a list of boards, and not of rows; give each board a line of its own");
    }
    let rows = with_marks_for_blanks(rows_of_json(text).unwrap_or_else(|| rows_of_text(text)), draft);
    let mut whites = Whites::default();
    rows.iter().for_each(|row| whites.see(row));
    whites.check()?;
    let rows = rows.iter().map(|row| plain_digits(row.trim_matches(is_separator)));
    let mut rows: Vec<String> = rows.filter(|row| !row.is_empty()).map(String::from).collect();
    if let [only] = &rows[..] {
        let cells: Vec<char> = only.chars().filter(|&c| !is_separator(c)).collect();
        let side = Some(cells.len().isqrt()).filter(|&side| side >= 5 && side * side == cells.len());
        if let Some(width) = if draft.size_is_assumed { side } else { Some(draft.size.cols()) } {
            rows = cells.chunks(width).map(String::from_iter).collect();
        }
    }
    if rows.is_empty() || (!draft.size_is_assumed && rows.len() != draft.size.rows()) {
        bail!("it has {} rows, but should have {}", rows.len(), draft.size.rows());
    }
    Ok(rows.join("\n"))
}

/// Whether a line is a whole board, as a list of rows.
pub(super) fn is_list_of_rows(line: &str) -> bool {
    let inside = line.trim().strip_prefix("[[").and_then(|rest| rest.strip_suffix("]]"));
    inside.is_some_and(|inside| inside.contains('[') && !inside.contains('\n'))
}

fn rows_of_json(text: &str) -> Option<Vec<String>> {
    let items: Vec<Value> = serde_json::from_str(text).ok()?;
    let is_one_cell = |item: &Value| !item.is_array() && item.as_str().is_none_or(is_one_cell_or_space);
    if items.iter().all(is_one_cell) {
        return Some(vec![row_of_cells(&items)]);
    }
    let row = |item: &Value| match item {
        Value::Array(cells) => row_of_cells(cells),
        Value::String(row) => row.clone(),
        other => other.to_string(),
    };
    Some(items.iter().map(row).collect())
}

fn is_one_cell_or_space(text: &str) -> bool {
    text == " " || is_cell(text)
}

fn row_of_cells(cells: &[Value]) -> String {
    let text = |cell: &Value| match cell {
        Value::String(text) if !text.trim().is_empty() => text.clone(),
        Value::String(_) | Value::Null => "0".into(),
        other => other.as_f64().map_or_else(|| other.to_string(), |number| number.to_string()),
    };
    cells.iter().map(text).collect::<Vec<_>>().join(" ")
}

/// A list here is one as Python or NumPy prints it, in which a row may go on over several lines.
fn rows_of_text(text: &str) -> Vec<String> {
    let text = if text.trim_start().starts_with('[') {
        text.replace('\n', "").replace("None", "0")
    } else {
        text.into()
    };
    text.split(['\n', '\r', '/', ']']).filter(|row| !row.is_empty()).map(String::from).collect()
}

/// The ends of a row are as plain here as if bars stood there.
fn with_marks_for_blanks(rows: Vec<String>, draft: &mut Draft) -> Vec<String> {
    let framed: String = rows.iter().map(|row| format!("|{row}|\n")).collect();
    let bare = rows.join("\n");
    match Blanks::of(&framed) {
        blanks @ Blanks::Framed { .. } => {
            draft.remarks.push(Remark::new(PITCH_IS_GUESSED));
            framed.lines().map(|row| blanks.fill(row).into()).collect()
        }
        _ => Blanks::of(&bare).fill_all(&bare).lines().map(String::from).collect(),
    }
}
