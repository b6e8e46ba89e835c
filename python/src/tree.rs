//! The opening tree and the comparison of two collections, which go to Python as JSON.

use std::path::PathBuf;

use fivescan::{Format, Writer, search::TreeSettings};
use pyo3::prelude::*;

use crate::{
    convert::{parse, parse_optional, raise, to_json},
    jobs::{format_for, loss_messages, note_on_other_sizes},
    reading::{Reading, Warned},
};

/// The position, the depth and the fewest games.
type Shape = (String, usize, u64);

fn settings_of((position, depth, min_games): Shape) -> PyResult<TreeSettings> {
    Ok(TreeSettings::new(parse(&position)?, depth).map_err(raise)?.min_games(min_games))
}

/// `output` has its code page with it, and `book` its format and the margin of balanced lines.
#[pyfunction]
pub fn opening_tree(
    py: Python,
    reading: Reading,
    shape: Shape,
    output: Option<(PathBuf, Option<String>)>,
    book: Option<(PathBuf, Option<String>, Option<f64>)>,
) -> PyResult<Warned<String>> {
    let settings = settings_of(shape)?;
    let format = output.as_ref().map(|(path, _)| format_for(path, None)).transpose()?;
    let book_format: Option<Format> = parse_optional(book.as_ref().and_then(|book| book.1.as_deref()))?;
    let mut notes = Vec::new();
    let (tree, mut messages) = reading.run(py, |scan| {
        let create = |path, format| scan.check_output(path).and_then(|()| Writer::create(path, format));
        let tree = scan.opening_tree(&settings)?;
        notes.extend(note_on_other_sizes(tree.on_other_sizes, tree.size));
        if let (Some((path, code_page)), Some(format)) = (&output, format) {
            let mut writer = reading.in_code_page(create(path, format)?, code_page.as_deref())?;
            writer.write(&tree.to_record().record())?;
            notes.extend(loss_messages(format, &writer.finish()?));
        }
        if let Some((path, _, margin)) = &book {
            let lines = tree.book(*margin);
            if lines.is_empty() {
                notes.push("no opening is left, so no book was written".into());
                return Ok(tree);
            }
            let mut writer = create(path, book_format.map_or_else(|| Format::for_book(path), Ok)?)?;
            lines.iter().try_for_each(|line| writer.write(&line.record()))?;
            writer.finish()?;
        }
        Ok(tree)
    })?;
    messages.extend(notes);
    Ok((to_json(&tree)?, messages))
}

#[pyfunction]
pub fn compare(py: Python, reading: Reading, other: Reading, shape: Shape) -> PyResult<Warned<String>> {
    let settings = settings_of(shape)?;
    let (inner, mut messages) =
        reading.run(py, |scan| Ok(other.run_detached(|other| scan.compare(&other, &settings))))?;
    let (comparison, others_messages) = inner?;
    messages.extend(others_messages);
    messages.extend(note_on_other_sizes(comparison.on_other_sizes, comparison.size));
    Ok((to_json(&comparison)?, messages))
}
